"""One line of text, split into words and braces by the grammar's rule `line`."""

import re
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from sublang.compiler.syntax.grammar import tables
from sublang.compiler.syntax.tree import Value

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


def _value(token: re.Match[str]) -> Value:
    kind = token.lastgroup or 0
    text, column = token[kind], token.start(kind) + 1
    if kind == "SHORT_TEXT":
        return Value(normalize("NFC", text[1:-1]), "", column, column + len(text))
    return word_value(text, column)


def _build(rule: str, parts: list[Any]) -> Phrase | Line:
    """What a rule stands for, from its tokens and from what its inner rules stood for."""
    match rule:
        case "words":
            return Phrase(_value(parts[0]), tuple(map(_value, parts[1:])))
        case "text_opening":
            text = Value("", "", parts[1].end() - 2, parts[1].end() + 1)
            return Phrase(parts[0].keyword, (*parts[0].values, text), "text")
        case "block_opening":
            return Phrase(parts[0].keyword, parts[0].values, "block")
        case "grid_opening":
            return Phrase(_value(parts[0]), (), "grid")
        case "short_block" | "short_grid":
            opening, *inner, close = parts
            held = None if not inner else inner[0] if rule == "short_block" else _value(inner[0])
            return Phrase(opening.keyword, opening.values, opening.ending, held, close.end() + 1)
    phrase, closes_at, comment_at = None, 0, 0
    for part in parts:
        if isinstance(part, Phrase):
            phrase = part
        elif part.lastgroup == "CLOSE":
            closes_at = part.end() + 1
        else:
            comment_at = part.start("COMMENT") + 1
    return Line(phrase, closes_at, comment_at)


@cache
def _lexer(state: int) -> re.Pattern[str]:
    """Skips a gap, and takes a terminal that may come in this state, if one is there."""
    patterns = tables()["patterns"]
    options = [f"(?P<{n}>{patterns[n]})" for n in tables()["line"][state] if n in patterns]
    return re.compile(f"(?:{patterns['_GAP']})?(?:{'|'.join(options)}|)")


def _read(text: str) -> Line | int:
    """Follows Lark's LALR table. Importing Lark to do that would slow every run by a quarter."""
    table, offset = tables()["line"], 0
    parts: list[Any] = []  # Tokens, and what the rules that are complete stand for.
    stack = [(0, 0)]  # Each state, and where the parts of the symbol that led to it start.
    while True:
        token: Any = _lexer(stack[-1][0]).match(text, offset)
        offset = token.end()
        symbol = token.lastgroup or ("$END" if offset == len(text) else "")
        while isinstance(action := table[stack[-1][0]].get(symbol), list):
            rule, length = action
            start = stack[-length][1] if length else len(parts)
            del stack[len(stack) - length :]
            if rule[0] != "_":
                if isinstance(made := _build(rule, parts[start:]), Line):
                    return made
                parts[start:] = [made]
            stack.append((table[stack[-1][0]][rule], start))
        if symbol == "$END":
            return len(text.rstrip())
        if action is None:
            return int(token.start(symbol)) if symbol else offset
        stack.append((action, len(parts)))
        if symbol[0] != "_":
            parts.append(token)


# Files share most of their lines, and an editor sends the same ones again at every key.
_read_cached = lru_cache(maxsize=4096)(_read)


def read_line(text: str) -> Line | int:
    """The line, or the offset at which it stops making sense."""
    return _read_cached(text) if len(text) <= _LONGEST_CACHED else _read(text)
