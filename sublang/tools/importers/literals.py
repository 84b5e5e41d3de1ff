"""The lists and records in JSON or in source code.

Nothing is evaluated. Every plain value becomes a string, and what is computed becomes `Code`.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, TypeAlias

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.tools.importers.changes import REARRANGING, Program
from sublang.tools.importers.refusals import Unimportable
from sublang.tools.importers.tokens import Token, readings
from sublang.tools.importers.vocabulary import named_terrain

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
# A letter for each kind of token, so that a pattern can tell a list from a record and from code.
_LETTERS = {"text": "v", "word": "v", "bind": "=", "end": ",", "other": "?"}
_COMPUTING = ("for", "if", "in", "range")
_ADDING = re.compile(r"(?:.*\.)?(?:add|append|push)\w*", re.IGNORECASE)
_DEEPEST = 2 * limits.BLOCK_DEPTH


class Quoted(str):
    """A string, as against a bare word or a number."""

    line: int
    is_operand = False


class Items(list["Value"]):
    def __init__(self, items: Iterable["Value"], line: int) -> None:
        super().__init__(items)
        self.line = line
        self.receiver = ""  # The function that is given this list.
        self.is_operand = False  # Whether the program computes something else from it.


class Code(NamedTuple):
    """Statements, with the values that stand whole among them, by the names given to them."""

    line: int
    parts: list[tuple[str, "Value"]]


Value: TypeAlias = "str | Items | dict[str, Value] | Code"


class _Node(NamedTuple):
    letter: str  # One of _LETTERS, or g for what stood in brackets.
    value: Value
    line: int
    word: str = ""  # A bare word in full, or the function that a group calls.

    @property
    def is_word(self) -> bool:
        return self.letter == "v" and bool(self.word)


class _Unbalanced(Unimportable):
    """Brackets that do not match, perhaps only because the text was lexed as another language."""


def parse_literals(text: str) -> tuple[Value, Program]:
    """The value of the whole text, as if it stood in brackets, and the code around its lists."""
    faults = []
    for tokens in readings(text):
        try:
            return _parse(tokens), Program(tokens)
        except _Unbalanced as fault:
            faults.append(fault)
    raise faults[0]


def _parse(tokens: list[Token]) -> Value:
    stack: list[tuple[Token, list[_Node]]] = [(Token("open", "", 1), [])]
    for token in tokens:
        if token.kind == "open":
            stack.append((token, []))
            if len(stack) > _DEEPEST:
                message = say("brackets are nested more than {limit} deep", limit=_DEEPEST)
                raise _Unbalanced(message, line=token.line)
        elif token.kind == "close":
            opener, inside = stack.pop()
            if _CLOSERS.get(opener.text) != token.text:
                message = say("this {sign} closes no bracket of its kind", sign=quote(token.text))
                raise _Unbalanced(message, line=token.line)
            _add_group(stack[-1][1], opener, _group(inside, opener.line))
        else:
            stack[-1][1].append(_leaf(token))
    opener, inside = stack.pop()
    if stack:
        message = say("this {bracket} is never closed", bracket=quote(opener.text))
        raise _Unbalanced(message, say("the end of the file may be missing"), opener.line)
    return _group(inside, 1)


def _leaf(token: Token) -> _Node:
    kind, text, line = token
    if kind == "text":
        string = Quoted(text)
        string.line = line
        return _Node("v", string, line)
    if kind != "word" or text in _COMPUTING:
        return _Node("?" if kind == "word" else _LETTERS[kind], text, line)
    # 1.0 is 1, and Cell.WATER is WATER.
    needless = r"\.0+$" if re.match("-?[0-9]", text) else r"^.*(?:\.|::)"
    return _Node("v", re.sub(needless, "", text), line, text)


def _add_group(nodes: list[_Node], opener: Token, value: Value) -> None:
    """Appends a bracketed value to the nodes.

    It drops what only says which type a list has: `new int[]{...}`, `Point(...)`, `vec![...]`.
    """
    while opener.text == "{" and nodes and nodes[-1][:2] == ("g", []):
        nodes.pop()
    words = []
    if opener.text != "[" or (nodes and nodes[-1].word.endswith("!")):
        while nodes and nodes[-1].is_word and nodes[-1].line == opener.line:
            words.append(nodes.pop().word)
    called = words[0] if words and opener.text == "(" else ""
    # array([...]) is its list, but List.of(Point(3, 0)) is a list of one pair.
    if called and isinstance(value, list) and len(value) == 1:
        inner = value[0]
        is_row = isinstance(inner, Quoted) and len(inner) > 3 and len({*inner}) < len(inner)
        is_list = isinstance(inner, list) and [isinstance(i, str) for i in inner] != [True, True]
        if is_row or is_list or _ADDING.fullmatch(called):
            value = inner
    if isinstance(value, Items):
        value.receiver = called or value.receiver
        value.is_operand |= bool(REARRANGING.search(called))
    nodes.append(_Node("g", value, opener.line, called))


def _group(nodes: list[_Node], line: int) -> Value:
    if any(map(_adder, nodes)):
        neighbours = zip([nodes[-1], *nodes], nodes, strict=False)
        nodes = list(
            _gathered([n for last, n in neighbours if n[:2] != (",", ";") or not _adder(last)])
        )
    letters = "".join(node.letter for node in nodes)
    # Values may go without commas, as NumPy prints them, but `row[0]` is no two values.
    if re.fullmatch("[vg,]*", letters) and "vg" not in letters:
        return Items((node.value for node in nodes if node.letter != ","), line)
    if re.fullmatch(",*(?:v=[vg],*)+", letters):
        starts = (match.start() for match in re.finditer("v=.", letters))
        pairs = [(str(nodes[at].value), nodes[at + 2].value) for at in starts]
        return dict(pairs) if len(dict(pairs)) == len(pairs) else Code(line, pairs)
    return Code(line, list(_parts(nodes, letters)))


def _adder(node: _Node) -> str:
    """The function that this node calls, if it may add a row or a cell to a map."""
    is_row = isinstance(node.value, Quoted) or (isinstance(node.value, list) and node.value[2:])
    is_adding = is_row or _ADDING.fullmatch(node.word) or named_terrain(node.word)
    return node.word if node.letter == "g" and is_adding else ""


def _gathered(nodes: list[_Node]) -> Iterator[_Node]:
    """The nodes, with each run of calls such as `rows.add(...)` as one list of that name."""
    for name, same in groupby(nodes, _adder):
        run = list(same)
        if name and len(run) > 1:
            line = run[0].line
            items = Items((node.value for node in run), line)
            owner, _, method = name.rpartition(".")
            label = method if named_terrain(method) else owner or name
            run = [_Node("v", label, line), _Node("=", "=", line), _Node("g", items, line)]
        yield from run


def _parts(nodes: list[_Node], letters: str) -> Iterator[tuple[str, Value]]:
    name = ""
    for index, node in enumerate(nodes):
        before, after = letters[index - 1 : index], letters[index + 1 : index + 2]
        beside = nodes[max(index - 1, 0) : index + 2]
        is_operand = any(other.letter == "?" and other.value in ("+", "*") for other in beside)
        is_sliced = before == "=" and after == "g" and nodes[index + 1].line == node.line
        if isinstance(node.value, Items | Quoted):
            node.value.is_operand |= is_operand or is_sliced or _is_rearranged(nodes, index)
        if node.value == []:
            pass
        elif before == "=" and node.letter in "vg":
            yield name, node.value
        elif node.letter == "g" or isinstance(node.value, Quoted):
            yield "", node.value
        is_value = before == "=" and nodes[index - 1].line == node.line  # And not after `def f():`.
        if node.letter == "v" and after in ("=", "g") and not is_value:
            name = str(node.value)


def _is_rearranged(nodes: list[_Node], index: int) -> bool:
    """Whether methods such as `.reverse()` or `.T` are chained to this node."""
    for at in range(index + 1, min(len(nodes) - 1, index + _DEEPEST), 2):
        if nodes[at][:2] != ("?", "."):
            break
        if REARRANGING.search(method := nodes[at + 1].word) or method.startswith("replace"):
            return True
    return False
