"""Lark's parser for grammar/sublang.lark, and the shapes of the grammar's rules.

Building either takes longer than a whole `check`, so `make grammar` saves both beside the grammar.
What does not fit the grammar or the installed Lark is built again, in memory.
"""

import json
import os
import re
import zlib
from functools import cache
from io import BytesIO
from typing import Any

import lark

_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
# A wheel has the grammar inside the package, and a checkout beside it.
_HOME = _PACKAGE if os.path.isdir(os.path.join(_PACKAGE, "grammar")) else os.path.dirname(_PACKAGE)
GRAMMAR_FOLDER = os.path.join(_HOME, "grammar")
GRAMMAR_FILE, SHAPES_FILE, PARSER_FILE = "sublang.lark", "shapes.json", "parser.pickle"


def _read(name: str) -> bytes:
    with open(os.path.join(GRAMMAR_FOLDER, name), "rb") as file:
        return file.read()


def _checksum() -> int:
    return zlib.crc32(_read(GRAMMAR_FILE))


def _stamp() -> bytes:
    """The first line of a saved parser: a pickle fits only the Lark that wrote it."""
    return f"grammar {_checksum()}, lark {lark.__version__}\n".encode()


def build_parser(text: str) -> lark.Lark:
    """A parser that can start at a header, a loose line, a step, or a statement of any block."""
    blocks = re.findall(r" \(?(?:block|lines)\{([a-z_]+)\}", text)
    steps = re.findall(r"^(\w+_step):", text, re.MULTILINE)
    starts = sorted({"file", "line", *blocks, *steps})
    return lark.Lark(text, parser="lalr", start=starts, keep_all_tokens=True)


def fresh_parser() -> lark.Lark:
    return build_parser(_read(GRAMMAR_FILE).decode())


@cache
def lark_parser() -> lark.Lark:
    saved = BytesIO(_read(PARSER_FILE))
    return lark.Lark.load(saved) if saved.readline() == _stamp() else fresh_parser()


def saved_parser() -> bytes:
    """The bytes of PARSER_FILE. Lark numbers its states anew each time, so a fit one is kept."""
    if (kept := _read(PARSER_FILE)).startswith(_stamp()):
        return kept
    saved = BytesIO()
    fresh_parser().save(saved)
    return _stamp() + saved.getvalue()


def fresh_shapes() -> dict[str, Any]:
    from sublang.compiler.syntax.rule_shapes import shapes_and_patterns

    return {"checksum": _checksum(), **shapes_and_patterns(fresh_parser())}


@cache
def shapes() -> dict[str, Any]:
    """Each rule as nested lists, under "shapes", and each terminal's regex, under "patterns"."""
    saved = _read(SHAPES_FILE)
    is_fit = saved.startswith(b'{"checksum":%d,' % _checksum())
    return json.loads(saved) if is_fit else fresh_shapes()


@cache
def terminal(name: str) -> re.Pattern[str]:
    """The grammar's own pattern for a kind of word."""
    return re.compile(shapes()["patterns"][name])
