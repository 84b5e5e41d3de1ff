"""What `fmt --diff` prints: a unified diff."""

import os
from collections.abc import Iterator
from difflib import unified_diff

from sublang.phrases import printable
from sublang.syntax.decoding import BOM, Decoded
from sublang.syntax.edits import lines_with_ends

_COLOURS = {"+": "32", "-": "31", "@": "36"}


def _lines(path: str, old: str, new: str) -> Iterator[str]:
    name = printable(path.replace(os.sep, "/"))
    name += "\t" * (" " in name)  # Tells `patch` where the name ends.
    for line in unified_diff(lines_with_ends(old), lines_with_ends(new), name, name):
        yield line if line.endswith("\n") else f"{line}\n"
        if not line.endswith(("\n", "\r")):
            yield "\\ No newline at end of file\n"


def exact_patch(path: str, old: Decoded, new: str) -> bytes:
    """With the file's own bytes, so that `patch` takes it; UTF-16 is shown as UTF-8."""
    mark = BOM if old.mark and old.encoding == "utf-8" else ""
    encoding = "cp1252" if old.encoding == "cp1252" else "utf-8"
    lines = list(_lines(path, mark + old.text, mark + new))
    return "".join(lines[:2]).encode() + "".join(lines[2:]).encode(encoding)


def shown_patch(path: str, old: Decoded, new: str, *, colour: bool) -> str:
    """For a terminal, which must not act on anything in the file."""
    lines = (printable(line.rstrip("\r\n")) for line in _lines(path, old.text, new))
    return "".join(f"{signed(line, colour)}\n" for line in lines)


def signed(text: str, colour: bool) -> str:
    """In green if it starts with +, and in red with -."""
    code = _COLOURS.get(text[:1])
    return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text
