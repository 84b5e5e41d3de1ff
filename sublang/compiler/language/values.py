"""A parsed statement to its value, by the kind that the grammar gives it."""

from typing import NamedTuple

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.language.arguments import Unreadable
from sublang.compiler.language.layer import Marking, Place
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.parsed_line import ParsedLine, Part
from sublang.compiler.syntax.grids import MARKER_SYMBOLS, is_marker_glyph
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.rules.model.event_rules import Cost
from sublang.rules.model.scenario import After, Have, LoseAt


class Reading(NamedTuple):
    value: object  # A tuple wherever the statement may repeat, so that its lines add up.
    items: tuple[Place, ...] = ()
    subject: str = ""  # Tells statements with one keyword apart: `panel west`, `panel east`.


class Policy(NamedTuple):
    name: str
    optional: bool


class RequiredRange(NamedTuple):
    mode: str | None
    least: int
    most: int
    place: Place


def read_values(line: ParsedLine, parameter: Parameter) -> Reading:
    whole = line.rest()
    line.read()
    keywords = line.keywords
    said = [part for part in line.parts if part.terminal or part.value not in ("none", "any")]
    values = tuple([part.value for part in said])
    places = tuple([part.place for part in said if part.terminal])
    match parameter.kind:
        case "choice" | "language" | "label" | "size":
            return Reading(line.parts[0].value)
        case "flag":
            return Reading(keywords == ["yes"])
        case "name":
            return Reading(values[0] if places else parameter.default, places)
        case "names" | "text" | "texts":
            return Reading(values, () if parameter.choices else tuple(part.place for part in said))
        case "data":
            return Reading(values)
        case "grid":
            return Reading(line.statement.grid)
        case "cells" | "marks":
            return _marking(line, said)
        case "group":
            if len(places) == 1 and not line.problems:
                message = say("'{keyword}' needs at least two names", keyword=parameter.name)
                raise line.refuse(places[0], message)
            return Reading((places,) if places else (), places)
        case "glyph" | "letter":
            return Reading(_glyph(line, said[0]) if said else None)
        case "sources":
            if len(places) > limits.CHAIN:
                message = say("'rules' has more than {limit:,} layers", limit=limits.CHAIN)
                raise Unreadable(LIMIT_EXCEEDED.at(places[limits.CHAIN].location, message))
            return Reading(tuple(place.word for place in places), places)
        case "aim":
            return Reading((values[0], values[1] if places else None), places)
        case "equipment":
            if keywords[0] == "imposed" and line:
                help = say("a boat carries one upgrade; to let crews pick, use 'equipment choice'")
                raise line.refuse(line.rest(), say("'imposed' takes just one upgrade"), help)
            return Reading(Policy(keywords[0], "optional" in keywords), places)
        case "panel":
            if len(values) - 1 > (limit := limits.PANEL_SYMBOLS):
                message = say("this panel has more than {limit:,} symbols", limit=limit)
                symbols = whole._replace(first=said[1].place.first)
                raise Unreadable(LIMIT_EXCEEDED.at(symbols.location, message))
            return Reading(values[1:], (), values[0])
        case "sink":
            return Reading(((whole, places),), places)
        case "reach":
            return Reading(((places[0], "surfaced" in keywords),), places)
        case "after":
            after = After(*line.time(), keywords[-1], values[-1] if places[1:] else None)
            return Reading(((whole, after),), places[1:])
        case "have":
            return Reading(((whole, Have(values[1], values[0])),), places[:1])
        case "lose_at":
            return Reading(((whole, LoseAt(values[1], values[0])),), places[:1])
        case "cost":
            return Reading(Cost(*values) if values else "none", places[:1])
        case "when" | "body":
            from sublang.compiler.language.event_lines import read_event_line

            return Reading((read_event_line(line),))
        case "require":
            is_range = keywords[0] in ("stealth", "balance")
            required = (_range(line, whole),) if is_range else values[1:]
            return Reading(required, (), keywords[0])
        case "severity":
            return Reading(keywords[0], places, values[0])
    raise AssertionError(f"the grammar's kind '{parameter.kind}' makes no value")


def _marking(line: ParsedLine, said: list[Part]) -> Reading:
    markers = tuple(part.place for part in said[:1] if part.terminal == "MARKER")
    areas = tuple([part.value for part in said[len(markers) :]])
    # With no cells, `island none` and `unmark MARKER` clear what is inherited.
    if not areas and (line.problems or line.statement.keyword.word == "water"):
        return Reading((), markers)
    return Reading((Marking(markers[0] if markers else None, areas, not line.problems),), markers)


def _glyph(line: ParsedLine, part: Part) -> str:
    glyph: str = part.value
    if part.terminal == "LETTER" and not (len(glyph) == 1 and glyph.isalpha()):
        raise line.refuse(part.place, say("{text} is not a single letter", text=quote(glyph)))
    if part.terminal == "GLYPH" and not is_marker_glyph(glyph):
        message = say("{text} cannot be a marker's glyph", text=quote(glyph))
        help = say(
            "use one letter other than x, or one of {symbols}", symbols=" ".join(MARKER_SYMBOLS)
        )
        raise line.refuse(part.place, message, help)
    return glyph


def _range(line: ParsedLine, whole: Place) -> RequiredRange:
    said = {part.terminal: part.value for part in line.parts}
    least, most = said["LEAST"], said["MOST"]
    if least > most:
        help = say("write the lower figure first: {low} {high}", low=most, high=least)
        raise line.refuse(whole, say("this range runs backwards"), help)
    if line.keywords[0] == "balance" and most > 100:
        raise line.refuse(whole, say("a share of wins is a percentage, from 0 to 100"))
    return RequiredRange(said.get("MODE"), least, most, whole)
