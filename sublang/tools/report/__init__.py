"""Diagnostics to text for people and for CI."""

from functools import partial
from importlib import import_module

from sublang.base.diagnostics import in_words
from sublang.base.text.catalogues import translate
from sublang.tools.report.findings import Findings

__all__ = ["FORMATS", "Findings", "write_report"]

# Each format's module and function, loaded only when it is asked for.
FORMATS = {
    "full": ("text", "full"),
    "concise": ("text", "concise"),
    "json": ("findings_json", "json_array"),
    "sarif": ("sarif", "sarif_log"),
    "github": ("github", "annotations"),
    "gitlab": ("gitlab", "code_quality"),
    "junit": ("junit", "junit_xml"),
}


def write_report(format_name: str, findings: Findings) -> str:
    words = partial(translate, language=findings.language)
    findings = findings._replace(diagnostics=[in_words(d, words) for d in findings.diagnostics])
    module, function = FORMATS[format_name]
    report: str = getattr(import_module(f"{__name__}.{module}"), function)(findings)
    return report
