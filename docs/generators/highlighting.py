"""The TextMate grammar, with its words taken from the Lark grammar."""

import json
import re

from sublang.compiler.language.table import BLOCKS
from sublang.compiler.syntax.grids import ISLAND_GLYPHS, MARKER_SYMBOLS, WATER_GLYPHS
from sublang.compiler.syntax.shapes import rule
from sublang.rules.model.vocabulary import FILE_KINDS, MODES

PARAMETERS = [parameter for table in BLOCKS.values() for parameter in table.values()]

_STATEMENT_START = r"(?:^|(?<=\{))[\s,]*"
_WORD = r'(?:[^\s,{}"/]|/(?!/))+'
_WORD_START = r'(?<![^\s,{}"])'
_WORD_END = r'(?=[\s,{}"]|//|$)'
_CELL = "[a-z]{1,2}[0-9]{1,2}"


def _names(kind):
    return [each.name for each in PARAMETERS if each.kind == kind]


def _any_of(words):
    return "|".join(sorted(set(words)))


def _scopes(*names):
    return {str(group): {"name": f"{name}.sublang"} for group, name in enumerate(names, 1)}


def _match(scope, pattern):
    return {"name": f"{scope}.sublang", "match": pattern}


def _word(scope, pattern):
    return _match(scope, f"(?i){_WORD_START}(?:{pattern}){_WORD_END}")


def _statement(scope, pattern):
    return {"match": f"(?i){_STATEMENT_START}({pattern}){_WORD_END}", "captures": _scopes(scope)}


def _include(*names):
    return [{"include": f"#{name}"} for name in names]


def _block(keyword, scope, patterns):
    """A block whose lines are not statements."""
    return {
        "begin": rf"(?i){_STATEMENT_START}({keyword})\s*(\{{)",
        "beginCaptures": _scopes(scope, "punctuation.section.block"),
        "end": r"(\})",
        "endCaptures": _scopes("punctuation.section.block"),
        "patterns": patterns,
    }


def _drawing():
    return [
        *_include("comment"),
        _match("constant.numeric.column", r"(?i)^[\s,]*a[\s,]*b[a-z\s,]*(?=//|$)"),
        _match("constant.numeric.row", "[0-9]+"),
        _match("keyword.control.island", f"[{re.escape(ISLAND_GLYPHS)}]+"),
        _match("punctuation.water", f"[{re.escape(WATER_GLYPHS)}]+"),
        _match("entity.name.type.marker", rf"[\p{{L}}{MARKER_SYMBOLS}]"),
    ]


def _values():
    leaves = [leaf for parameter in PARAMETERS for leaf in parameter.shape.leaves()]
    constants = [word for leaf in leaves for word in leaf.words]
    return [
        *_include("comment"),
        {
            "name": "string.quoted.triple.sublang",
            "begin": r'"""\s*(//.*)?$',
            "beginCaptures": _scopes("comment.line.double-slash"),
            "end": r'^\s*"""(?=\s*(?://|\}|$))',
        },
        _match("string.quoted.double", r'"[^"\n]*"?'),
        _word("storage.modifier.mode", _any_of(MODES)),
        _word("variable.other.enummember", _any_of(constants)),
        _word("constant.numeric", "[0-9]+(?: ?[x×] ?[0-9]+)?"),
        _word("constant.numeric.cell", rf"{_CELL}(?:\.\.{_CELL})?"),
    ]


def textmate_grammar():
    openers = [*FILE_KINDS, *(each.name for each in PARAMETERS if each.opens), "grid"]
    named = [*FILE_KINDS, *(each.name for each in PARAMETERS if each.usage.startswith("NAME "))]
    keywords = (each.name for each in PARAMETERS if each.kind != "step")
    steps, facts = _any_of(_names("step")), _any_of(_names("fact"))
    of_the_game = f"(?:{_any_of(rule('game_fact').words)}){_WORD_END}"
    return {
        "comment": "Written by docs/generators/highlighting.py; 'make docs' writes it again.",
        "name": "sublang",
        "scopeName": "source.sublang",
        "fileTypes": ["sonar"],
        "patterns": [
            _block("grid", "keyword.control", _drawing()),
            _block(
                "data",
                "keyword.control",
                [_statement("variable.other.key", _WORD), *_include("values")],
            ),
            {
                "match": rf"(?i){_STATEMENT_START}({_any_of(named)})[\s,]+({_WORD})",
                "captures": _scopes("keyword.control", "entity.name.type"),
            },
            {
                "match": rf"(?i){_STATEMENT_START}({facts})[\s,]+(?!{of_the_game})({_WORD})",
                "captures": _scopes("keyword.other", "variable.other.team"),
            },
            _statement("keyword.control", _any_of(openers)),
            _statement("keyword.other", _any_of(keywords)),
            {
                "match": rf"(?i){_STATEMENT_START}({_WORD})[\s,]+({steps}){_WORD_END}",
                "captures": _scopes("variable.other.team", "keyword.other"),
            },
            _match("punctuation.section.block", "[{}]"),
            *_include("values"),
        ],
        "repository": {
            "comment": _match("comment.line.double-slash", "//.*"),
            "values": {"patterns": _values()},
        },
    }


def generate():
    text = json.dumps(textmate_grammar(), indent=2, ensure_ascii=False)
    return {"grammar/vscode/sublang.tmLanguage.json": text + "\n"}
