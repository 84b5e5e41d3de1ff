"""What every format reports on."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sublang.diagnostics import Diagnostic
from sublang.phrases import counted, listing


class Findings(NamedTuple):
    files: Sequence[str]  # All that were checked, the clean ones too.
    diagnostics: Sequence[Diagnostic]
    lines_of: Callable[[str], list[str]]
    colour: bool = False

    def summary(self) -> str:
        counts = Counter(found.severity for found in self.diagnostics)
        parts = [
            counted(counts[name], name) for name in ("error", "warning", "hint") if counts[name]
        ]
        return (
            f"Checked {counted(len(self.files), 'file')}: {listing(parts, 'and') or 'all clear'}."
        )
