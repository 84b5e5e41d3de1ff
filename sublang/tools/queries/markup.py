"""Hover text in Markdown or plain, in which a user's words stay mere words."""

import re
from typing import NamedTuple

from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.phrases import printable

_LONGEST = 600
# Inline marks; what makes a bare address a link or an icon; what starts a list or a rule.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&~|#$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^\d+(?=[.)])")


class Markup(NamedTuple):
    is_markdown: bool
    language: str = ENGLISH

    def text(self, words: str) -> str:
        line = _one_line(translate(words, self.language))
        if not self.is_markdown:
            return line
        return _NUMBERED.sub(r"\g<0>\\", _ACTIVE.sub(r"\\\g<0>", line))

    def code(self, words: str) -> str:
        line = _one_line(words)
        if not self.is_markdown:
            return line
        fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
        return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def _one_line(words: str) -> str:
    line = printable(" ".join(words.split()))
    return line if len(line) <= _LONGEST else line[: _LONGEST - 3] + "..."
