"""The lists and records in JSON or in source code of any C-like or Python-like language.

Nothing is evaluated. Every plain value becomes a string, and what is computed becomes `Code`.
"""

import json
import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from sublang import limits
from sublang.importers.sketch import Unimportable
from sublang.text.messages import say
from sublang.text.phrases import quote

_TOKEN = re.compile(
    r"""
      (?P<skip> \s++ | (?:\#|//|--\ )[^\n]*+ | /\*.*?(?:\*/|\Z) )
    | (?P<text> \"\"\".*?(?:\"\"\"|\Z) | '''.*?(?:'''|\Z) | `[^`]*+`
        | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | [“„][^“”„\n]*+[”“] | ‘[^‘’\n]*+’ )
    | (?P<word> -?\w++(?:(?:\.|::)\w++)*+!? )
    | (?P<open> [\[({] )
    | (?P<close> [\])}] )
    | (?P<bind> => | :?=(?!=) | : )
    | (?P<end> [,;] )
    | (?P<other> \\.|. )
    """,
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
# A letter for each kind of token, so that a pattern can tell a list from a record and from code.
_LETTERS = {"text": "v", "word": "v", "group": "g", "bind": "=", "end": ",", "other": "?"}
_COMPUTING = ("for", "if", "in", "range")
_MOST_TOKENS = 2 * limits.VALUES  # A record for each cell of the largest map takes about 75,000.
_DEEPEST = 2 * limits.BLOCK_DEPTH


class Code(NamedTuple):
    """Statements, with the values that stand whole among them, by the names given to them."""

    line: int
    parts: list[tuple[str, "Value"]]


Value: TypeAlias = "str | list[Value] | dict[str, Value] | Code"


class _Token(NamedTuple):
    kind: str
    value: Value
    line: int


def parse_literals(text: str) -> Value:
    """The whole text, as if it stood in brackets."""
    stack: list[tuple[_Token, list[_Token]]] = [(_Token("open", "", 1), [])]
    for token in _tokens(text):
        if token.kind == "open":
            stack.append((token, []))
            if len(stack) > _DEEPEST:
                message = say("brackets are nested more than {limit} deep", limit=_DEEPEST)
                raise Unimportable(message, line=token.line)
        elif token.kind == "close":
            opener, inside = stack.pop()
            if _CLOSERS.get(str(opener.value)) != token.value:
                message = say(
                    "this {bracket} closes no bracket of its kind", bracket=quote(str(token.value))
                )
                raise Unimportable(message, line=token.line)
            _add_group(stack[-1][1], opener, _group(inside, opener.line))
        else:
            stack[-1][1].append(token)
    opener, inside = stack.pop()
    if stack:
        message = say("this {bracket} is never closed", bracket=quote(str(opener.value)))
        raise Unimportable(message, say("the end of the file may be missing"), opener.line)
    return _group(inside, 1)


def _tokens(text: str) -> Iterator[_Token]:
    breaks = [match.start() for match in re.finditer("\n", text)]
    matches = (match for match in _TOKEN.finditer(text) if match.lastgroup != "skip")
    for count, match in enumerate(matches):
        if count > _MOST_TOKENS:
            raise Unimportable(
                say("this file has more than {limit:,} values and signs", limit=_MOST_TOKENS)
            )
        kind, word = str(match.lastgroup), match[0]
        if kind == "text":
            word = _unquoted(word)
        elif kind == "word" and word in _COMPUTING:
            kind = "other"
        elif kind == "word" and re.match("-?[0-9]", word):
            word = re.sub(r"\.0+$", "", word)
        elif kind == "word":
            word = re.split(r"\.|::", word)[-1]  # Cell.WATER
        yield _Token(kind, word, bisect(breaks, match.start()) + 1)


def _unquoted(word: str) -> str:
    if word.startswith(('"""', "'''")):
        return word[3:-3].removeprefix("\\")
    try:
        return str(json.loads(f'"{word[1:-1]}"')) if "\\" in word else word[1:-1]
    except ValueError:
        return word[1:-1]


def _add_group(tokens: list[_Token], opener: _Token, value: Value) -> None:
    """Drops what only says which type a list has: `new int[]{...}`, `Point(...)`, `vec![...]`."""
    while opener.value == "{" and tokens and tokens[-1][:2] == ("group", []):
        tokens.pop()
    is_call = False
    if opener.value != "[" or (
        tokens and tokens[-1].kind == "word" and str(tokens[-1].value)[-1] == "!"
    ):
        while tokens and tokens[-1].kind == "word" and tokens[-1].line == opener.line:
            tokens.pop()
            is_call = True
    # array([...]) is its list, but List.of(Point(3, 0)) is a list of one pair.
    if is_call and opener.value == "(" and isinstance(value, list) and len(value) == 1:
        inner = value[0]
        is_row = isinstance(inner, str) and len(inner) > 3 and len({*inner}) < len(inner) - 1
        if is_row or (isinstance(inner, list) and [*map(type, inner)] != [str, str]):
            value = inner
    tokens.append(_Token("group", value, opener.line))


def _group(tokens: list[_Token], line: int) -> Value:
    kinds = "".join(_LETTERS[token.kind] for token in tokens)
    # Values may go without commas, as NumPy prints them, but `row[0]` is no two values.
    if re.fullmatch("[vg,]*", kinds) and "vg" not in kinds:
        return [token.value for token in tokens if token.kind != "end"]
    if re.fullmatch(",*(?:v=[vg],*)+", kinds):
        pairs = [
            (str(tokens[m.start()].value), tokens[m.start() + 2].value)
            for m in re.finditer("v=.", kinds)
        ]
        return dict(pairs) if len(dict(pairs)) == len(pairs) else Code(line, pairs)
    return Code(line, list(_parts(tokens, kinds)))


def _parts(tokens: list[_Token], kinds: str) -> Iterator[tuple[str, Value]]:
    if changed := re.search("vgg=v", kinds):
        first = tokens[changed.start()]
        raise Unimportable(
            say("this line changes {name}, and code is never run", name=quote(str(first.value))),
            say("have the program print its finished map, and import that"),
            first.line,
        )
    name = ""
    for index, token in enumerate(tokens):
        before, after = kinds[index - 1 : index], kinds[index + 1 : index + 2]
        if before == "=" and kinds[index] in "vg":
            is_sliced = after == "g" and tokens[index + 1].line == token.line
            if not is_sliced and not _is_operand(tokens, index):
                yield name, token.value
        elif kinds[index] == "g" and not _is_operand(tokens, index):
            yield "", token.value
        if kinds[index] == "v" and after in ("=", "g") and before != "=":
            name = str(token.value)


def _is_operand(tokens: list[_Token], index: int) -> bool:
    beside = tokens[max(index - 1, 0) : index + 2]
    return any(token.kind == "other" and token.value in ("+", "*") for token in beside)
