"""A reader for each kind of value in the table of parameters."""

from collections.abc import Callable
from typing import NamedTuple

from sublang import limits
from sublang.language.arguments import Arguments, Unreadable
from sublang.language.layer import Marking, Place
from sublang.language.parameter import Parameter
from sublang.model.geometry import DIRECTIONS, parse_cell
from sublang.model.scenario import After
from sublang.model.vocabulary import LEVELS, OUTCOMES, SUFFIX, SYMBOL_KINDS
from sublang.syntax.grids import MARKER_SYMBOLS, is_marker_glyph
from sublang.syntax.refusals import too_many
from sublang.text.phrases import quote


class Reading(NamedTuple):
    value: object  # A tuple wherever the statement may repeat, so that its lines add up.
    items: tuple[Place, ...] = ()
    subject: str = ""  # Tells statements with one keyword apart: `panel west`, `panel east`.


class Policy(NamedTuple):
    name: str
    optional: bool


class StealthRange(NamedTuple):
    mode: str | None
    least: int
    most: int
    place: Place


def _words(places: list[Place]) -> Reading:
    return Reading(tuple(place.word for place in places), tuple(places))


def _only(arguments: Arguments, word: str) -> bool:
    """Takes a word such as `none`, which cannot share its line with others."""
    for value in arguments.values[arguments.index :]:
        if value.word == word and arguments.remaining > 1:
            help = f"keep either '{word}' or the others"
            raise arguments.refuse(arguments.place(value), f"'{word}' must stand alone", help)
    return arguments.skip(word)


def _choice(arguments: Arguments, parameter: Parameter) -> Reading:
    return Reading(arguments.choice(parameter.choices, parameter.bounds))


def _flag(arguments: Arguments, parameter: Parameter) -> Reading:
    return Reading(arguments.choice(parameter.choices) == "yes")


def _name(arguments: Arguments, parameter: Parameter) -> Reading:
    if arguments.next_word in parameter.choices or arguments.next_word == "none":
        arguments.take("")
        return Reading(parameter.default)
    place = arguments.name(f"the name of a {parameter.refers_to}")
    return Reading(place.word, (place,))


def _names(arguments: Arguments, parameter: Parameter) -> Reading:
    if parameter.repeats and _only(arguments, "none"):
        return Reading(())
    if parameter.choices:
        return Reading(tuple(arguments.each(lambda: arguments.one_of(parameter.choices))))
    if kind := {"teams": "team", "alias": "system"}.get(parameter.name):
        return _words(arguments.each(lambda: arguments.new_name(kind)))
    return _words(arguments.each(arguments.name))


def _group(arguments: Arguments, parameter: Parameter) -> Reading:
    places = _names(arguments, parameter).items
    if len(places) == 1 and not arguments.problems:
        raise arguments.refuse(places[0], f"'{parameter.name}' needs at least two names")
    return Reading((places,) if places else (), places)


def _text(arguments: Arguments, parameter: Parameter) -> Reading:
    if arguments.remaining == 1 and parameter.name != "title" and arguments.skip("none"):
        return Reading(())
    place = arguments.text()
    return Reading((place.first.text,), (place,))


def _texts(arguments: Arguments, parameter: Parameter) -> Reading:
    places = arguments.each(arguments.text)
    return Reading(tuple(place.first.text for place in places), tuple(places))


def _label(arguments: Arguments, parameter: Parameter) -> Reading:
    return Reading(arguments.text().first.text)


def _language(arguments: Arguments, parameter: Parameter) -> Reading:
    return Reading(arguments.language())


def _glyph(arguments: Arguments, parameter: Parameter) -> Reading:
    if parameter.kind == "glyph" and arguments.skip("none"):
        return Reading(None)
    place = arguments.text()
    glyph = place.first.text
    if parameter.kind == "letter" and not (len(glyph) == 1 and glyph.isalpha()):
        raise arguments.refuse(place, f"{quote(glyph)} is not a single letter")
    if parameter.kind == "glyph" and not is_marker_glyph(glyph):
        help = f"use one letter other than x, or one of {' '.join(MARKER_SYMBOLS)}"
        raise arguments.refuse(place, f"{quote(glyph)} cannot be a marker's glyph", help)
    return Reading(glyph)


def _sources(arguments: Arguments, parameter: Parameter) -> Reading:
    def source() -> Place:
        if parameter.refers_to and arguments.next_word and "." not in arguments.next_word:
            return arguments.name()
        if arguments.next_word:
            place = arguments.take("")
            name = place.first.text.removesuffix(SUFFIX)[:48]
            raise arguments.refuse(place, "a file is named in quotes", f'write "{name}.sonar"')
        place = arguments.text()
        path = place.first.text
        if "\\" in path:
            raise arguments.refuse(place, "a path uses /, on Windows too", "replace each \\ with /")
        if path.startswith(("/", "~")) or ":" in path:
            help = 'name it from this file\'s folder, as in "../base.sonar"'
            raise arguments.refuse(place, "this path would only work on one computer", help)
        if not path.lower().endswith(SUFFIX) or not path.isprintable():
            raise arguments.refuse(place, f"{quote(path)} is not the name of a .sonar file")
        return place

    places = arguments.each(source) if parameter.name == "rules" else [source()]
    if len(places) > limits.CHAIN:
        raise Unreadable(too_many(places[limits.CHAIN].location, "'rules'", limits.CHAIN, "layers"))
    return _words(places)


def _size(arguments: Arguments, parameter: Parameter) -> Reading:
    return Reading(arguments.size())


def _cells(arguments: Arguments, parameter: Parameter) -> Reading:
    if _only(arguments, "none"):
        return Reading((Marking(None, ()),) if parameter.name == "island" else ())
    areas = tuple(arguments.each(arguments.area))
    return Reading((Marking(None, areas, not arguments.problems),) if areas else ())


def _marks(arguments: Arguments, parameter: Parameter) -> Reading:
    cell_first = parse_cell(arguments.next_word.partition("..")[0]) is not None
    if parameter.name == "unmark" and cell_first:
        return _cells(arguments, parameter)
    marker = arguments.name("the name of a marker")
    if parameter.name == "unmark" and not arguments:
        return Reading((Marking(marker, ()),), (marker,))
    areas = tuple(arguments.each(arguments.area))
    return Reading((Marking(marker, areas, not arguments.problems),) if areas else (), (marker,))


def _aim(arguments: Arguments, parameter: Parameter) -> Reading:
    aim = arguments.one_of(parameter.choices)
    if aim != "marker":
        return Reading((aim, None))
    marker = arguments.name("the name of a marker")
    return Reading((aim, marker.word), (marker,))


def _equipment(arguments: Arguments, parameter: Parameter) -> Reading:
    policy = arguments.one_of(parameter.choices)
    if policy == "imposed":
        options = [arguments.name("the name of an upgrade")]
        if arguments:
            help = "a boat carries one upgrade; to let crews pick, use 'equipment choice'"
            raise arguments.refuse(arguments.rest(), "'imposed' takes just one upgrade", help)
    elif policy == "choice":
        options = arguments.each(lambda: arguments.name("the names of upgrades"), "optional")
    else:
        options = []
    optional = policy in ("any", "choice") and arguments.skip("optional")
    return Reading(Policy(policy, optional), tuple(options))


def _panel(arguments: Arguments, parameter: Parameter) -> Reading:
    direction = arguments.one_of(DIRECTIONS)
    if arguments.remaining > limits.PANEL_SYMBOLS:
        location = arguments.rest().location
        raise Unreadable(too_many(location, "this panel", limits.PANEL_SYMBOLS, "symbols"))
    return Reading(tuple(arguments.each(lambda: arguments.one_of(SYMBOL_KINDS))), (), direction)


def _sink(arguments: Arguments, parameter: Parameter) -> Reading:
    line = arguments.rest()
    names = () if _only(arguments, "all") else tuple(arguments.each(arguments.name))
    return Reading(((line, names),), names)


def _reach(arguments: Arguments, parameter: Parameter) -> Reading:
    marker = arguments.name("the name of a marker")
    return Reading(((marker, arguments.skip("surfaced")),), (marker,))


def _after(arguments: Arguments, parameter: Parameter) -> Reading:
    line = arguments.rest()
    count = arguments.number(1)
    singular = next((f"{unit}s" for unit in ("turn", "minute") if arguments.skip(unit)), None)
    unit = singular or arguments.one_of(("turns", "minutes"))
    arguments.skip("then")
    turns, minutes = (count, None) if unit == "turns" else (None, count)
    return Reading(((line, After(turns, minutes, arguments.one_of(OUTCOMES))),))


def _require(arguments: Arguments, parameter: Parameter) -> Reading:
    line = arguments.rest()
    subject = arguments.one_of(parameter.choices)
    if subject == "modes":
        return Reading(_words(arguments.each(arguments.mode)).value, (), subject)
    if subject == "languages":
        return Reading(tuple(arguments.each(arguments.language)), (), subject)
    mode = arguments.mode().word if arguments.next_word[:1].isalpha() else None
    least, most = arguments.number(), arguments.number()
    if least > most:
        help = f"write the lower figure first: {most} {least}"
        raise arguments.refuse(line, "this range runs backwards", help)
    return Reading((StealthRange(mode, least, most, line),), (), subject)


def _severity(arguments: Arguments, parameter: Parameter) -> Reading:
    check = arguments.name("the name of a check")
    return Reading(arguments.one_of(LEVELS), (check,), check.word)


READERS: dict[str, Callable[[Arguments, Parameter], Reading]] = {
    "after": _after,
    "aim": _aim,
    "cells": _cells,
    "choice": _choice,
    "equipment": _equipment,
    "flag": _flag,
    "glyph": _glyph,
    "group": _group,
    "label": _label,
    "language": _language,
    "letter": _glyph,
    "marks": _marks,
    "name": _name,
    "names": _names,
    "panel": _panel,
    "reach": _reach,
    "require": _require,
    "severity": _severity,
    "sink": _sink,
    "size": _size,
    "sources": _sources,
    "text": _text,
    "texts": _texts,
}
