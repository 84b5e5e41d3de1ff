"""What may stand at a spot: what the grammar expects after the values before it."""

from contextlib import suppress
from typing import NamedTuple

from sublang.base import limits
from sublang.compiler.examples.lines import read_line
from sublang.compiler.examples.names import ScriptLine
from sublang.compiler.language.arguments import Unreadable
from sublang.compiler.language.parameter import REFERENCES
from sublang.compiler.language.parsing import LineParser
from sublang.compiler.resolve.scenario import Resolved
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.geometry import Board
from sublang.rules.model.scenario import Map
from sublang.rules.model.vocabulary import MODES
from sublang.tools.queries.cursor import Spot

_KINDS = REFERENCES | {"CELL": "cell", "CELLS": "cell"}
_SAMPLE_LANGUAGES = ("en", "fr", "de")
_OPEN_SEA = Map(Board(limits.MAP_SIDE, limits.MAP_SIDE), 1, 1)  # No cell on it stops the parser.


class Expectation(NamedTuple):
    words: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()  # Of names: system, marker, team, check, ruleset, cell...
    qualifiers: tuple[str, ...] = ()
    among: list[str] | None = None  # The only systems that fit, where an example's fact says.


def expected_at(spot: Spot, resolved: Resolved | None) -> Expectation:
    """The words and kinds of name that may stand at a value, or as the team that starts a step."""
    real, parameter = spot.statement, spot.parameter
    if spot.on_keyword:
        return Expectation(kinds=("team",) * spot.in_script)
    typed = Statement(real.path, real.line, real.keyword, spot.before)
    if spot.in_script and resolved:
        mode = resolved.scenario.mode(spot.mode or "") or resolved.scenario.modes[0]
        script = ScriptLine(typed, mode._replace(map=_OPEN_SEA), resolved.origins)
        with suppress(Unreadable):
            read_line(script)
        expected = _expected_by(script)
        return expected._replace(among=script.fitting if "system" in expected.kinds else None)
    if spot.in_script or not parameter:
        return Expectation()
    line = LineParser(typed, parameter)
    line.index += parameter.qualifier == "mode" and line.next_word in MODES
    with suppress(Unreadable):
        line.parse(parameter.shape)
    offered = {"language": _SAMPLE_LANGUAGES, "mode": () if spot.mode else MODES}
    qualifiers = () if spot.before else offered.get(parameter.qualifier or "", ())
    return _expected_by(line)._replace(qualifiers=qualifiers)


def _expected_by(line: LineParser) -> Expectation:
    values = dict.fromkeys(value for shape in line.expected for value in shape.values)
    words = [
        word
        for shape in line.expected
        for word in shape.words
        # No optional part stands twice, and `start none` only says `start any`.
        if not (shape.kind == "optional" and word in line.keywords)
        and not (word == "none" and "MARKER" in shape.values and "any" in shape.words)
    ]
    words += _SAMPLE_LANGUAGES * ("TAG" in values)
    return Expectation(tuple(words), tuple(_KINDS[value] for value in values if value in _KINDS))
