"""A language in which every message is in wide letters, so that any plain word stands out."""

import re

from sublang.base.text.catalogues import Catalogue
from sublang.base.text.messages import PLACEHOLDER

_WIDE = {code: code + 0xFEE0 for code in range(128) if chr(code).isalpha()}


class _Sentences(dict):
    def get(self, sentence):
        kept = re.split(f"({PLACEHOLDER.pattern})", sentence)
        words, values = kept[::4], [*kept[1::4], ""]
        return ["".join(a.translate(_WIDE) + b for a, b in zip(words, values, strict=True))]


class _Contexts(dict):
    def get(self, context, default):
        return _Sentences()


PSEUDO = Catalogue(_Contexts(), int)


def is_marked(text):
    return any(ord(letter) - 0xFEE0 in _WIDE for letter in text)


def plain_words(text):
    """Not the names of cells, columns and symbols, nor glyphs."""
    words = re.findall(r"(?<![\w\\])[A-Za-z][a-z]+(?:-[a-z]+)*(?![^\W\d])", text)
    return {word.lower() for word in words}
