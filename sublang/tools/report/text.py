"""Diagnostics for people: with the source line and a caret, or a line each."""

from collections.abc import Iterator
from functools import lru_cache

from sublang.base.diagnostics import Diagnostic, Location
from sublang.base.text.catalogues import translate
from sublang.base.text.messages import say_in
from sublang.base.text.phrases import coloured, printable
from sublang.tools.report.findings import Findings

_STYLES = {"error": "1;31", "warning": "1;33", "hint": "1;36", "gutter": "1;34", "message": "1"}
SEVERITY_WORDS = {
    "error": say_in("severity", "error"),
    "warning": say_in("severity", "warning"),
    "hint": say_in("severity", "hint"),
}
_WIDEST_LINE = 200
_CONTEXT = 60


def full(findings: Findings) -> str:
    painter = _Painter(findings)
    return "".join("\n".join(painter.diagnostic(found)) + "\n\n" for found in findings.diagnostics)


def concise(findings: Findings) -> str:
    """One line for each finding. Editors match these by their severity, so that stays English."""
    painter = _Painter(findings)
    lines = (
        f"{_place(d.location)}: {painter.headline(d, d.severity)}\n" for d in findings.diagnostics
    )
    return "".join(lines)


def _place(location: Location) -> str:
    return f"{printable(location.path)}:{location.line}:{location.column}"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


class _Painter:
    def __init__(self, findings: Findings) -> None:
        self.colour, self.help_of = findings.colour, findings.help_of
        self.severities = {
            key: translate(word, findings.language) for key, word in SEVERITY_WORDS.items()
        }
        self.lines_of = lru_cache(maxsize=8)(findings.lines_of)

    def paint(self, text: str, style: str) -> str:
        return coloured(text, _STYLES[style], self.colour)

    def headline(self, found: Diagnostic, severity: str) -> str:
        label = self.paint(f"{severity}[{found.check}]", found.severity)
        return f"{label}: {self.paint(printable(found.message), 'message')}"

    def diagnostic(self, found: Diagnostic) -> Iterator[str]:
        last_line = max([found.line, *(related.location.line for related in found.related)])
        margin = max(len(str(last_line)), 2)
        yield self.headline(found, self.severities[found.severity])
        yield from self.excerpt(found.location, margin, "-->", "^", found.severity)
        for message, location in found.related:
            yield from self.excerpt(location, margin, "==>", "-", "gutter", printable(message))
        if found.help:
            first, *further = self.help_of(found)
            yield f"{'':{margin}} {self.paint('=', 'gutter')} {printable(first)}"
            hanging = margin + 3 + len(first) - len(found.help.partition("\n")[0])
            yield from (f"{'':{hanging}}{printable(line)}".rstrip() for line in further)

    def excerpt(
        self, location: Location, margin: int, arrow: str, mark: str, style: str, label: str = ""
    ) -> Iterator[str]:
        yield f"{'':{margin}}{self.paint(arrow, 'gutter')} {_place(location)}"
        lines = self.lines_of(location.path)
        line = lines[location.line - 1] if location.line <= len(lines) else ""
        if not line.strip():
            return
        start = location.column - 1
        end = location.end_column - 1 if location.end_line == location.line else len(line)
        before, marked, after = line[:start], line[start:end], line[end:]
        if len(line) > _WIDEST_LINE:
            before = "..." * (len(before) > _CONTEXT) + before[-_CONTEXT:]
            after = "" if len(marked) > _CONTEXT else after[:_CONTEXT]
            marked = marked[:_CONTEXT]
            after += "..." * (start + len(marked) + len(after) < len(line))
        before, marked, after = map(printable, (before, marked, after))
        bar = self.paint(f"{'':{margin}} |", "gutter")
        carets = self.paint(f"{mark * max(_width(marked), 1)} {label}".rstrip(), style)
        yield bar
        number = self.paint(f"{location.line:{margin}} |", "gutter")
        yield f"{number} {before}{marked}{after}".rstrip()
        yield f"{bar} {' ' * _width(before)}{carets}"
