"""The grammar as anyone would load it, with none of the product's code."""

import re
from functools import cache

from lark import Lark, UnexpectedInput
from support import ROOT

from sublang.compiler.language.table import BLOCKS
from sublang.compiler.syntax import statement_parser
from sublang.compiler.syntax.grammar import build_parser

GRAMMAR = (ROOT / "grammar" / "sublang.lark").read_text("utf-8")


@cache
def plain_lark(parser="lalr", start="start"):
    return Lark(GRAMMAR, parser=parser, start=start)


def is_in_grammar(source, parser="lalr"):
    try:
        plain_lark(parser).parse(source)
    except UnexpectedInput:
        return False
    return True


@cache
def _with_inner_surfacing(blocks):
    starts = rf"(?m)^(?:{'|'.join(blocks)}):"
    return build_parser(
        re.sub(starts, r'\g<0> "surfacing"i MODE? block{surfacing} |', GRAMMAR), "common"
    )


def allow_surfacing_in(monkeypatch, *blocks):
    """Adds that block to these, in the grammar and in the table, until the test ends."""
    for block in blocks:
        monkeypatch.setitem(BLOCKS[block], "surfacing", BLOCKS["scenario"]["surfacing"])
    monkeypatch.setattr(statement_parser, "lark_parser", lambda _: _with_inner_surfacing(blocks))
    monkeypatch.setattr(statement_parser, "_parse_cached", statement_parser._parse)
