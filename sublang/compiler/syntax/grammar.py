"""grammar/sublang.lark, as the tables that Lark has made of it."""

import json
import os
import re
import zlib
from functools import cache
from typing import Any

_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
# A wheel has the grammar inside the package, and a checkout beside it.
_HOME = _PACKAGE if os.path.isdir(os.path.join(_PACKAGE, "grammar")) else os.path.dirname(_PACKAGE)
GRAMMAR_FOLDER = os.path.join(_HOME, "grammar")


def _read(name: str) -> str:
    with open(os.path.join(GRAMMAR_FOLDER, name), encoding="utf-8") as file:
        return file.read()


def fresh_tables() -> dict[str, Any]:
    from sublang.compiler.syntax.compiling import compile_grammar

    text = _read("sublang.lark")
    return {"checksum": zlib.crc32(text.encode()), **compile_grammar(text)}


@cache
def tables() -> dict[str, Any]:
    """Those made ahead of time, unless the grammar has been edited since."""
    stored, checksum = _read("tables.json"), zlib.crc32(_read("sublang.lark").encode())
    return json.loads(stored) if stored.startswith(f'{{"checksum":{checksum},') else fresh_tables()


@cache
def terminal(name: str) -> re.Pattern[str]:
    """The grammar's own pattern for a kind of word."""
    return re.compile(tables()["patterns"][name])
