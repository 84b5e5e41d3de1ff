"""The grammar's tables, so that no run of sublang has to wait for them."""

import json

from sublang.compiler.syntax.grammar import fresh_tables


def generate():
    return {"grammar/tables.json": json.dumps(fresh_tables(), separators=(",", ":")) + "\n"}
