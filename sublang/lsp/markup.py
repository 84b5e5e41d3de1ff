"""Hover text in Markdown or plain, in which a user's words stay mere words."""

import re
from collections.abc import Iterable

from lsprotocol import types

from sublang.text.phrases import printable

_LONGEST = 600
# Inline marks; what makes a bare address a link or an icon; what starts a list or a rule.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&~|#$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^\d+(?=[.)])")


class Markup:
    def __init__(self, formats: Iterable[types.MarkupKind] | None) -> None:
        self.is_markdown = types.MarkupKind.Markdown in (formats or ())

    def text(self, words: str) -> str:
        line = _one_line(words)
        if not self.is_markdown:
            return line
        return _NUMBERED.sub(r"\g<0>\\", _ACTIVE.sub(r"\\\g<0>", line))

    def code(self, words: str) -> str:
        line = _one_line(words)
        if not self.is_markdown:
            return line
        fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
        return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"

    def content(self, *paragraphs: str) -> types.MarkupContent:
        kind = types.MarkupKind.Markdown if self.is_markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n".join(filter(None, paragraphs)))


def _one_line(words: str) -> str:
    line = printable(" ".join(words.split()))
    return line if len(line) <= _LONGEST else line[: _LONGEST - 3] + "..."
