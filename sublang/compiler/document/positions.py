"""Finds the line and column of a value in a JSON text."""

import json
import re
from bisect import bisect
from collections.abc import Iterable
from functools import cache

from sublang.base.diagnostics import Location, span
from sublang.compiler.syntax.decoding import LINE_END

Steps = tuple[str | int, ...]  # The keys and indexes that lead to a value.

_PUNCTUATION = re.compile(r"[\s,:]*")
_read = json.JSONDecoder().raw_decode


class Positions:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.members = cache(self._members)
        self.line_starts = cache(lambda: [0, *(end.end() for end in LINE_END.finditer(text))])

    def at(self, offset: int, length: int = 1) -> Location:
        line = bisect(self.line_starts(), offset)
        return span(self.path, line, offset - self.line_starts()[line - 1] + 1, length)

    def locate(self, steps: Iterable[str | int]) -> Location:
        offset = self._skip(0)
        for step in steps:
            offset = self.members(offset).get(step, offset)
        end = offset + 1 if self.text[offset] in "{[" else _read(self.text, offset)[1]
        return self.at(offset, end - offset)

    def _skip(self, offset: int) -> int:
        gap = _PUNCTUATION.match(self.text, offset)
        return gap.end() if gap else offset

    def _members(self, start: int) -> dict[str | int, int]:
        """The offset of each member of the object or list at `start`, by key or index."""
        offsets: dict[str | int, int] = {}
        offset = self._skip(start + 1)
        while self.text[start] in "{[" and self.text[offset] not in "}]":
            key = len(offsets)
            if self.text[start] == "{":
                key, offset = _read(self.text, offset)
            offsets[key] = offset = self._skip(offset)
            offset = self._skip(_read(self.text, offset)[1])
        return offsets
