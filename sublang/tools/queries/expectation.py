"""What may stand at a spot: what the grammar expects after the values before it."""

from contextlib import suppress
from typing import NamedTuple

from sublang.base import limits
from sublang.compiler.examples.lines import read_line
from sublang.compiler.examples.script_line import ScriptLine
from sublang.compiler.language.arguments import Unreadable
from sublang.compiler.language.expected import inner_shapes
from sublang.compiler.language.parameter import REFERENCES
from sublang.compiler.language.parsed_line import ParsedLine
from sublang.compiler.language.table import start_rule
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
        script.is_unfinished = True
        with suppress(Unreadable):
            read_line(script)
        expected = _expected_by(script)
        if "system" in expected.kinds:
            script.note_fitting()
        return expected._replace(among=script.fitting if "system" in expected.kinds else None)
    if spot.in_script or not parameter:
        return Expectation()
    line = ParsedLine(typed, start_rule(spot.block, parameter), parameter)
    line.is_unfinished = True
    line.skip_mode()
    with suppress(Unreadable):
        line.read()
    offered = {"language": _SAMPLE_LANGUAGES, "mode": () if spot.mode else MODES}
    qualifiers = () if spot.before else offered.get(parameter.qualifier or "", ())
    return _expected_by(line)._replace(qualifiers=qualifiers)


def _expected_by(line: ParsedLine) -> Expectation:
    values = [each for each in line.expected if each.isupper()]
    optional = [each for each in inner_shapes(line.shape) if each.kind == "optional"]
    once = (word for each in optional if each.parts[0].kind != "choice" for word in each.words)
    # No optional part stands twice, and `start none` only says `start any`.
    needless = {word for word in once if word in line.keywords}
    needless |= {"none"} if {"MARKER", "any"} <= set(line.expected) else set()
    words = [each for each in line.expected if each.islower() and each not in needless]
    words += _SAMPLE_LANGUAGES * ("TAG" in values)
    return Expectation(tuple(words), tuple(_KINDS[value] for value in values if value in _KINDS))
