"""Diagnostics to text for people and for CI."""

from importlib import import_module

from sublang.report.findings import Findings

__all__ = ["FORMATS", "Findings", "write_report"]

# Each format's module and function, loaded only when it is asked for.
FORMATS = {
    "full": ("text", "full"),
    "concise": ("text", "concise"),
    "json": ("records", "json_array"),
    "sarif": ("sarif", "sarif_log"),
    "github": ("github", "annotations"),
    "gitlab": ("gitlab", "code_quality"),
    "junit": ("junit", "junit_xml"),
}


def write_report(format_name: str, findings: Findings) -> str:
    module, function = FORMATS[format_name]
    report: str = getattr(import_module(f"{__name__}.{module}"), function)(findings)
    return report
