"""JSON or source code as the few kinds of token that lists are made of. Pygments lexes."""

import json
import re
import time
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pygments.lexers import get_lexer_by_name

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.tools.importers.refusals import OWN_FILE, Unimportable, require_at_most

# What gives away each way of writing comments and strings. JavaScript's is that of the C family.
_SIGNS = (
    ("python", r"^ *+(?:def \w++\(|class \w++.*:$|from \S++ import )"),
    ("lua", r"(?:^|[,{]) *+-- "),
    ("rust", r"\bfn \w++[(<]"),
    ("javascript", r"""(?:^|[]\[,;+{}()"'\w])[ \t]*+//|/\*|`|@\""""),
    ("jsx", "</|/>"),
    ("python", ""),
)
_CONDITION = re.compile(r"#(?:if|ifn?def|elif|else)\b")  # Of C, which is no comment.
_CURLY_QUOTES = re.compile("[“„]([^“”„\n]*+)[”“]|‘([^‘’\n]*+)’")
_QUOTED = re.compile(r"""[^"'`]*+("{3}|'{3}|.)(?:\\\n)?(.*)\1""", re.DOTALL)
# Over a letter for each piece: w a word, n a number, s a string, l one that ends its line.
_PHRASE = re.compile(
    r"""(?P<text> (?:s\+|l\+?)*[sl] ) | (?P<word> -?n | w(?:(?:\.|::)w)*+(?:!(?=[\[(]))? )
    | (?P<open> [\[({] ) | (?P<close> [\])}] ) | (?P<end> [,;] )
    | (?P<bind> => | :?=(?!=) | : ) | (?P<other> [=!<>]=++ | . )""",
    re.VERBOSE,
)
_MOST_PIECES = 2 * limits.VALUES  # A record for each cell of the largest map takes about 75,000.
_TOO_LONG = say("this file has more than {limit:,} values and signs")
_MOST_STEPS = 250_000  # Spaces, comments and parts of strings too, in all the languages tried.
_MOST_LEFT_OPEN = 50  # Comments. For each, the lexer has searched the rest of the file.
# A last resort for text made to stall the lexer. Ordinary code takes a tenth of this for a step.
_SECONDS, _SECONDS_A_STEP = 2, 50e-6


class Token(NamedTuple):
    kind: str  # The name of a group of _PHRASE.
    text: str
    line: int


class _Effort:
    """Limits the lexing of one file. Counts decide, so that every machine takes the same files."""

    def __init__(self) -> None:
        self.steps = self.left_open = 0
        self.deadline = time.process_time() + _SECONDS

    def step(self, *, is_left_open: bool) -> None:
        self.steps += 1
        self.left_open += is_left_open
        self.deadline += _SECONDS_A_STEP
        is_stalled = self.steps % 64 == 0 and time.process_time() > self.deadline
        if self.steps > _MOST_STEPS or self.left_open > _MOST_LEFT_OPEN or is_stalled:
            raise Unimportable(say("this code takes too long to read"), OWN_FILE)


def readings(text: str) -> Iterator[list[Token]]:
    """The tokens by each language that the text may be in, the likeliest first."""
    with suppress(ValueError, RecursionError):
        json.loads(text)
        yield _tokens(text, "json", None)
    text = _CURLY_QUOTES.sub(lambda match: f'"{match[1] or match[2] or ""}"', text)
    effort = _Effort()
    for language in {name: None for name, sign in _SIGNS if re.search(sign, text, re.MULTILINE)}:
        yield _tokens(text, language, effort)


def _tokens(text: str, language: str, effort: _Effort | None) -> list[Token]:
    breaks = [match.start() for match in re.finditer("\n", text)]
    letters, words, starts = [], [], []
    for letter, start, end in _pieces(text + "\n", language, effort):
        word = _unquoted(text[start:end]) if letter == "s" else text[start:end]
        letters.append("l" if word.endswith("\n") else letter)
        words.append(word)
        starts.append(start)
    tokens = []
    for match in _PHRASE.finditer("".join(letters)):
        parts = words[match.start() : match.end()]
        if match.lastgroup == "text":
            parts = [part for part, letter in zip(parts, match[0], strict=True) if letter != "+"]
        line = bisect(breaks, starts[match.start()]) + 1
        tokens.append(Token(str(match.lastgroup), "".join(parts), line))
    return tokens


def _pieces(text: str, language: str, effort: _Effort | None) -> list[tuple[str, int, int]]:
    """The letter and span of each piece of code but spaces and comments.

    A string that the lexer gives in several parts is joined.
    """
    pieces: list[tuple[str, int, int]] = []
    last_close = text.rfind("*/")
    for start, kind, piece in get_lexer_by_name(language).get_tokens_unprocessed(text):
        if effort:
            is_opener = piece == "/" and text.startswith("/*", start)
            effort.step(is_left_open=is_opener and start > last_close)
        if kind[:2] == ("Literal", "String") or (language, kind) == ("json", ("Name", "Tag")):
            letter = "s"
        elif _CONDITION.match(piece):
            letter = "?"
        elif kind[:1] == ("Comment",) or not piece.strip() or piece == "\\\n":
            continue
        elif kind[:2] == ("Literal", "Number"):
            letter = "n"
        elif piece[0].isalnum() or piece[0] == "_":
            letter = "w"
        else:
            signs = ((at, sign) for at, sign in enumerate(piece, start) if not sign.isspace())
            pieces += [("?" if sign.isalnum() else sign, at, at + 1) for at, sign in signs]
            letter = ""
        if letter and pieces and pieces[-1][::2] == (letter, start):
            pieces[-1] = (letter, pieces[-1][1], start + len(piece))
        elif letter:
            pieces.append((letter, start, start + len(piece)))
        require_at_most(len(pieces), _MOST_PIECES, _TOO_LONG)
    return pieces


def _unquoted(word: str) -> str:
    inner = match[2] if (match := _QUOTED.fullmatch(word)) else word
    with suppress(ValueError):
        inner = json.loads(f'"{inner}"', strict=False) if "\\" in inner else inner
    return inner.replace("\r\n", "\n")
