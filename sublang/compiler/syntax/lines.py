"""One line of text, split into words and braces by Lark, with the rule `line`."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from lark import Token, Tree, UnexpectedInput, UnexpectedToken

from sublang.compiler.syntax.grammar import lark_parser
from sublang.compiler.syntax.tree import Value

LONGEST_CACHED = 400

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


def _column(token: Token) -> int:
    return (token.start_pos or 0) + 1


def _value(token: Token) -> Value:
    text, column = str(token), _column(token)
    if token.type == "SHORT_TEXT":
        return Value(normalize("NFC", text[1:-1]), "", column, column + len(text))
    return word_value(text, column)


def _build(rule: str, parts: list[Any]) -> Phrase | Line:
    """The phrase or line for a node of Lark's tree, from its tokens and its inner phrases."""
    match rule:
        case "words":
            return Phrase(_value(parts[0]), tuple(map(_value, parts[1:])))
        case "text_opening":
            text = Value("", "", _column(parts[1]), _column(parts[1]) + 3)
            return Phrase(parts[0].keyword, (*parts[0].values, text), "text")
        case "block_opening":
            return Phrase(parts[0].keyword, parts[0].values, "block")
        case "grid_opening":
            return Phrase(_value(parts[0]), (), "grid")
        case "short_block" | "short_grid":
            opening, *inner, close = parts
            held = None if not inner else inner[0] if rule == "short_block" else _value(inner[0])
            return Phrase(opening.keyword, opening.values, opening.ending, held, _column(close) + 1)
    phrase, closes_at, comment_at = None, 0, 0
    for part in parts:
        if isinstance(part, Phrase):
            phrase = part
        elif part.type == "CLOSE":
            closes_at = _column(part) + 1
        else:
            comment_at = _column(part)
    return Line(phrase, closes_at, comment_at)


def _read(text: str) -> Line | int:
    try:
        tree = lark_parser("line").parse(text, "line")
    except UnexpectedInput as error:
        ends_early = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        return len(text.rstrip()) if ends_early else error.pos_in_stream or 0
    built: dict[int, Any] = {}
    for node in tree.iter_subtrees():  # From the leaves up, and so without recursion.
        parts = [built[id(each)] if isinstance(each, Tree) else each for each in node.children]
        built[id(node)] = _build(node.data, parts)
    line: Line = built[id(tree)]
    return line


# Files share most of their lines, and an editor sends the same ones again at every key.
_read_cached = lru_cache(maxsize=4096)(_read)


def read_line(text: str) -> Line | int:
    """The line's phrase, brace and comment, or the offset at which Lark refuses it."""
    return _read_cached(text) if len(text) <= LONGEST_CACHED else _read(text)
