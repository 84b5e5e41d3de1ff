"""Lark's saved parsers and the shapes of the rules, so that no run of sublang has to build them."""

import json

from sublang.compiler.syntax.grammar import PARSER_FILE, SHAPES_FILE, fresh_shapes, saved_parsers


def generate():
    return {
        f"grammar/{SHAPES_FILE}": json.dumps(fresh_shapes(), separators=(",", ":")) + "\n",
        f"grammar/{PARSER_FILE}": saved_parsers(),
    }
