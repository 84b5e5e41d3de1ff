"""Diagnostics as workflow commands, which GitHub Actions shows on the changed lines."""

from sublang.base.diagnostics import Diagnostic
from sublang.base.text.phrases import inert, printable
from sublang.tools.report.findings import Findings

_COMMANDS = {"error": "error", "warning": "warning", "hint": "notice"}
_IN_MESSAGE = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
_IN_PROPERTY = _IN_MESSAGE | {ord(character): f"%{ord(character):02X}" for character in ":,"}


def annotations(findings: Findings) -> str:
    return "".join(_annotation(findings, found) for found in findings.diagnostics)


def _annotation(findings: Findings, found: Diagnostic) -> str:
    properties: dict[str, object] = {
        "title": f"sublang ({found.check})",
        "file": findings.from_root(found.path),
        "line": found.line,
        "endLine": found.end_line,
    }
    if found.end_line == found.line:  # GitHub refuses columns on a span of several lines.
        properties |= {"col": found.column, "endColumn": found.end_column}
    listed = ",".join(f"{key}={str(v).translate(_IN_PROPERTY)}" for key, v in properties.items())
    # The job's log shows the message alone, and only the first few become annotations.
    message = f"{findings.place(found.location)}: " + "\n".join(findings.explanation(found))
    message = inert(message)
    return f"::{_COMMANDS[found.severity]} {printable(listed)}::{message.translate(_IN_MESSAGE)}\n"
