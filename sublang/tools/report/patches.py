"""What `fmt --diff` prints: a unified diff."""

import os
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher

from sublang.base.text.phrases import coloured, printable
from sublang.compiler.syntax.decoding import BOM, Decoded
from sublang.compiler.syntax.edits import lines_with_ends

_COLOURS = {"+": "32", "-": "31", "@": "36"}
_WINDOW = 150  # Lines; the largest grid fits twice.


class LineMatcher(SequenceMatcher[str]):
    """Matches a window of lines at a time: difflib alone takes minutes on the longest files."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(None, old, new)
        self.old, self.new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks: list[Match] = []
        i = j = 0
        while i < len(self.old) and j < len(self.new):
            window = SequenceMatcher(None, self.old[i : i + _WINDOW], self.new[j : j + _WINDOW])
            found = window.get_matching_blocks()[:-1]
            for a, b, size in found:
                if blocks and blocks[-1][:2] == (i + a - blocks[-1].size, j + b - blocks[-1].size):
                    blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + size)
                else:
                    blocks.append(Match(i + a, j + b, size))
            a, b, size = found[-1] if found else (0, 0, _WINDOW)
            i, j = i + a + size, j + b + size
        return [*blocks, Match(len(self.old), len(self.new), 0)]


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    def stretch(start: int, end: int) -> str:
        return f"{start + (end > start)},{end - start}"

    for group in LineMatcher(old, new).get_grouped_opcodes():
        first, last = group[0], group[-1]
        yield f"@@ -{stretch(first[1], last[2])} +{stretch(first[3], last[4])} @@\n"
        for tag, start, end, new_start, new_end in group:
            yield from ((" " if tag == "equal" else "-") + line for line in old[start:end])
            yield from (f"+{line}" for line in new[new_start:new_end] if tag != "equal")


def _lines(path: str, old: str, new: str) -> Iterator[str]:
    name = printable(path.replace(os.sep, "/"))
    name += "\t" * (" " in name)  # Tells `patch` where the name ends.
    yield from (f"--- {name}\n", f"+++ {name}\n")
    for line in _hunks(lines_with_ends(old), lines_with_ends(new)):
        yield line if line.endswith("\n") else f"{line}\n"
        if not line.endswith(("\n", "\r")):
            yield "\\ No newline at end of file\n"


def exact_patch(path: str, old: Decoded, new: str) -> bytes:
    """The diff in the file's own bytes, so that `patch` takes it; UTF-16 is shown as UTF-8."""
    mark = BOM if old.mark and old.encoding == "utf-8" else ""
    encoding = "cp1252" if old.encoding == "cp1252" else "utf-8"
    lines = list(_lines(path, mark + old.text, mark + new))
    return "".join(lines[:2]).encode() + "".join(lines[2:]).encode(encoding)


def shown_patch(path: str, old: Decoded, new: str, *, colour: bool) -> str:
    """The diff for a terminal, with control characters spelled out so that none acts on it."""
    lines = (printable(line.rstrip("\r\n")) for line in _lines(path, old.text, new))
    return "".join(f"{coloured_by_sign(line, colour)}\n" for line in lines)


def coloured_by_sign(text: str, colour: bool) -> str:
    """The text in green if it starts with +, in red with -, and in cyan with @."""
    return coloured(text, _COLOURS.get(text[:1]), colour)
