"""Changing a text in places, while all else stays as it was saved."""

import re
from collections import Counter
from collections.abc import Iterable

from sublang.base.diagnostics import Diagnostic, Edit, Fix, fix_of
from sublang.compiler.syntax.decoding import BOM, LINE_END


def certain_fix(found: Diagnostic) -> Fix | None:
    fix = fix_of(found)
    return fix if fix and fix.certain else None


def line_end_of(text: str) -> str:
    """The line end that a text mostly uses."""
    return Counter(LINE_END.findall(text)).most_common(1)[0][0] if "\r" in text else "\n"


def lines_with_ends(text: str) -> list[str]:
    return re.findall(rf"[^\r\n]*+(?:{LINE_END.pattern})|[^\r\n]++", text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text after some edits, whose places all refer to the text as it is now.

    A line break in an edit becomes the text's own kind. Insertions at one place keep their order.
    A place past the end of its line, or of the text, counts as that end. Raises ValueError if
    two edits overlap.
    """
    breaks = list(LINE_END.finditer(text))
    starts = [int(text.startswith(BOM)), *(found.end() for found in breaks)]
    ends = [*(found.start() for found in breaks), len(text)]

    def offset(line: int, column: int) -> int:
        if line > len(starts):
            return len(text)
        return min(starts[line - 1] + column - 1, ends[line - 1])

    stretches = [
        (offset(place.line, place.column), offset(place.end_line, place.end_column), new)
        for place, new in edits
    ]
    line_end = line_end_of(text)
    pieces, done = [], 0
    for start, end, new in sorted(stretches, key=lambda stretch: stretch[:2]):
        if start < done:
            raise ValueError("two edits overlap")
        pieces += [text[done:start], LINE_END.sub(line_end, new)]
        done = end
    return "".join([*pieces, text[done:]])
