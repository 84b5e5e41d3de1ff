"""One line of text, through the Lark grammar."""

import os
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from unicodedata import normalize

from sublang.syntax.tree import Value

if TYPE_CHECKING:
    from lark import Lark, Token

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
# A wheel has the grammar inside the package, and a checkout beside it.
_HOME = _PACKAGE if os.path.isdir(os.path.join(_PACKAGE, "grammar")) else os.path.dirname(_PACKAGE)
GRAMMAR_PATH = os.path.join(_HOME, "grammar", "sublang.lark")
_LONGEST_CACHED = 400

Ending = Literal["plain", "block", "grid", "text"]


class Phrase(NamedTuple):
    """A statement, as far as its own line shows it."""

    keyword: Value
    values: tuple[Value, ...] = ()
    ending: Ending = "plain"
    inner: "Phrase | Value | None" = None  # What a block or a grid holds, if closed on this line.
    closed_at: int = 0  # The column just past that closing brace.


class Line(NamedTuple):
    phrase: Phrase | None = None
    closes_at: int = 0  # The column just past a brace that stands alone.
    comment_at: int = 0


def word_value(text: str, column: int) -> Value:
    # Only ASCII is folded: the Kelvin sign would otherwise pass for a k.
    return Value(text, text.lower() if text.isascii() else text, column, column + len(text))


def _value(token: "Token") -> Value:
    text, column = token.value, (token.start_pos or 0) + 1
    if token.type == "TEXT":
        return Value(normalize("NFC", text[1:-1]), "", column, column + len(text))
    return word_value(text, column)


class _Builder:
    """Lark calls the method that is named like a rule as soon as it has read that rule."""

    def statement(self, parts: list[Any]) -> Phrase:
        return Phrase(_value(parts[0]), tuple(map(_value, parts[1:])))

    def text_opening(self, parts: list[Any]) -> Phrase:
        phrase, quotes = parts
        text = Value("", "", quotes.start_pos + 1, quotes.end_pos + 1)
        return Phrase(phrase.keyword, (*phrase.values, text), "text")

    def block_opening(self, parts: list[Any]) -> Phrase:
        return Phrase(parts[0].keyword, parts[0].values, "block")

    def grid_opening(self, parts: list[Any]) -> Phrase:
        return Phrase(_value(parts[0]), (), "grid")

    def short_block(self, parts: list[Any]) -> Phrase:
        opening, *inner, close = parts
        held = inner[0] if inner else None
        return Phrase(opening.keyword, opening.values, opening.ending, held, close.end_pos + 1)

    def short_grid(self, parts: list[Any]) -> Phrase:
        return self.short_block([parts[0], *map(_value, parts[1:-1]), parts[-1]])

    def line(self, parts: list[Any]) -> Line:
        phrase, closes_at, comment_at = None, 0, 0
        for part in parts:
            if isinstance(part, Phrase):
                phrase = part
            elif part.type == "CLOSE":
                closes_at = part.end_pos + 1
            else:
                comment_at = part.start_pos + 1
        return Line(phrase, closes_at, comment_at)


@cache
def _parser() -> "Lark":
    from lark import Lark

    with open(GRAMMAR_PATH, encoding="utf-8") as file:
        return Lark(file.read(), parser="lalr", start="line", transformer=_Builder())


@cache
def terminal(name: str) -> re.Pattern[str]:
    """The grammar's own pattern for a kind of word."""
    return re.compile(_parser().get_terminal(name).pattern.to_regexp())


def _read(text: str) -> Line | int:
    from lark import UnexpectedInput

    try:
        line: Any = _parser().parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        ended = token is not None and token.type == "$END"
        return len(text.rstrip()) if ended else error.pos_in_stream or 0
    assert isinstance(line, Line)
    return line


# Files share most of their lines, and an editor sends the same ones again at every key.
_read_cached = lru_cache(maxsize=4096)(_read)


def read_line(text: str) -> Line | int:
    """The line, or the offset at which it stops making sense."""
    return _read_cached(text) if len(text) <= _LONGEST_CACHED else _read(text)
