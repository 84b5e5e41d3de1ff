"""Lark's parsers for grammar/sublang.lark, and the shapes of the grammar's rules.

Building them takes longer than a whole `check`, so `make grammar` saves them beside the grammar.
What does not fit the grammar or the installed Lark is built again, in memory.
"""

import json
import os
import pickle
import re
import zlib
from functools import cache
from io import BytesIO
from typing import Any, Literal, get_args

import lark

_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
# A wheel has the grammar inside the package, and a checkout beside it.
_HOME = _PACKAGE if os.path.isdir(os.path.join(_PACKAGE, "grammar")) else os.path.dirname(_PACKAGE)
GRAMMAR_FOLDER = os.path.join(_HOME, "grammar")
GRAMMAR_FILE, SHAPES_FILE, PARSER_FILE = "sublang.lark", "shapes.json", "parser.pickle"

# A file is parsed line by line, so that one mistake hides no other. To the statement that opens
# it, a block therefore looks empty.
_LINE_BY_LINE = """
%override block{statement}: "{" "}"
%override lines{statement}:
"""
# Loading takes time too, and most files have no event or example. Those get a parser of their own.
Group = Literal["common", "scripts"]


def _read(name: str) -> bytes:
    with open(os.path.join(GRAMMAR_FOLDER, name), "rb") as file:
        return file.read()


def _saved(name: str) -> bytes:
    return _read(name) if os.path.exists(os.path.join(GRAMMAR_FOLDER, name)) else b""


def _checksum() -> int:
    return zlib.crc32(_read(GRAMMAR_FILE))


def _stamp() -> bytes:
    """The first line of a saved parser: a pickle fits only the Lark that wrote it."""
    return f"grammar {_checksum()}, lark {lark.__version__}\n".encode()


def group_of(start: str) -> Group:
    return "scripts" if start in ("event", "example") or start.endswith("_step") else "common"


def build_parser(text: str, group: Group) -> lark.Lark:
    """A parser that starts at a header, a loose line, a step, or a statement of a block."""
    blocks = re.findall(r" \(?(?:block|lines)\{([a-z_]+)\}", text)
    steps = re.findall(r"^(\w+_step):", text, re.MULTILINE)
    starts = sorted(each for each in {"file", "line", *blocks, *steps} if group_of(each) == group)
    return lark.Lark(
        text + _LINE_BY_LINE,
        parser="lalr",
        start=starts,
        keep_all_tokens=True,
        maybe_placeholders=False,
    )


def fresh_parser(group: Group) -> lark.Lark:
    return build_parser(_read(GRAMMAR_FILE).decode(), group)


@cache
def _parser(group: Group) -> lark.Lark:
    saved = BytesIO(_saved(PARSER_FILE))
    if saved.readline() != _stamp():
        return fresh_parser(group)
    return lark.Lark.load(BytesIO(pickle.load(saved)[group]))


def lark_parser(start: str) -> lark.Lark:
    """The parser that has this start rule."""
    return _parser(group_of(start))


def saved_parsers() -> bytes:
    """The bytes of PARSER_FILE. Lark numbers its states anew each time, so a fit file is kept."""
    if (kept := _saved(PARSER_FILE)).startswith(_stamp()):
        return kept
    saved = {}
    for group in get_args(Group):
        fresh_parser(group).save(file := BytesIO())
        saved[group] = file.getvalue()
    return _stamp() + pickle.dumps(saved)


def fresh_shapes() -> dict[str, Any]:
    from sublang.compiler.syntax.rule_shapes import shapes_and_patterns

    whole = lark.Lark(_read(GRAMMAR_FILE).decode(), parser="lalr", start=["start", "line"])
    return {"checksum": _checksum(), **shapes_and_patterns(whole)}


@cache
def shapes() -> dict[str, Any]:
    """Each rule as nested lists, under "shapes", and each terminal's regex, under "patterns"."""
    saved = _saved(SHAPES_FILE)
    is_fit = saved.startswith(b'{"checksum":%d,' % _checksum())
    return json.loads(saved) if is_fit else fresh_shapes()


@cache
def terminal(name: str) -> re.Pattern[str]:
    """The grammar's own pattern for a kind of word."""
    return re.compile(shapes()["patterns"][name])
