"""What every format reports on."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sublang.diagnostics import Diagnostic, Location
from sublang.text.messages import listing
from sublang.text.phrases import counted, printable


class Findings(NamedTuple):
    files: Sequence[str]  # All that were checked, the clean ones too.
    diagnostics: Sequence[Diagnostic]
    lines_of: Callable[[str], list[str]]
    colour: bool = False
    strict: bool = False
    root: str = os.curdir  # CI services want paths from the top of the repository.

    def summary(self) -> str:
        counts = Counter(found.severity for found in self.diagnostics)
        parts = [
            counted(counts[name], name) for name in ("error", "warning", "hint") if counts[name]
        ]
        return (
            f"Checked {counted(len(self.files), 'file')}: {listing(parts, 'and') or 'all clear'}."
        )

    def fails(self, found: Diagnostic) -> bool:
        return found.severity == "error" or (self.strict and found.severity == "warning")

    def from_root(self, path: str) -> str:
        try:
            return os.path.relpath(path, self.root).replace(os.sep, "/")
        except ValueError:  # On another drive.
            return path.replace(os.sep, "/")

    def place(self, location: Location) -> str:
        return f"{printable(self.from_root(location.path))}:{location.line}:{location.column}"

    def explanation(self, found: Diagnostic, *, related: bool = True) -> list[str]:
        """The message, further places and help, as lines that are safe to show."""
        places = [f"{self.place(at)}: {message}" for message, at in found.related if related]
        help = [f"help: {found.help}"] if found.help else []
        return [printable(line) for line in "\n".join([found.message, *places, *help]).split("\n")]
