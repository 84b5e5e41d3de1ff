"""The grammar as anyone would load it, with none of the product's code."""

from functools import cache

from lark import Lark, UnexpectedInput
from support import ROOT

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
