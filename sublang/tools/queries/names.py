"""The names that a file can use, and where each is defined."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from sublang.base.diagnostics import Location, span
from sublang.base.text.catalogues import ENGLISH
from sublang.base.text.messages import say
from sublang.compiler.describe.parameters import spoken
from sublang.compiler.language.builtin import builtin_layer, builtin_names, builtin_title
from sublang.compiler.language.layer import Layer, Place
from sublang.compiler.project.loader import Loader
from sublang.compiler.project.pipeline import Examined, Project
from sublang.compiler.resolve.engineer import build_engineer
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.rules.model.scenario import in_language
from sublang.rules.model.vocabulary import MODES
from sublang.tools.commands.reference import checks
from sublang.tools.queries.cursor import Spot
from sublang.tools.queries.expectation import expected_at
from sublang.tools.queries.subjects import Subject, key_of, named_blocks, subject_at

# The statements that give names, and to what.
_DEFINES = {
    "define": "system", "alias": "system", "marker": "marker", "teams": "team", "track": "track",
    "event": "event", "deck": "deck",
}  # fmt: skip


class Name(NamedTuple):
    kind: str
    word: str
    summary: str = ""
    definition: Location | None = None
    block: Merged | None = None
    about: str = ""


def named_source(loader: Loader, place: Place) -> Layer | None:
    """The file or built-in ruleset that a value of `rules` or `extends` names."""
    if not place.first.quoted:
        return builtin_layer(place.word) if place.word in builtin_names() else None
    path = os.path.join(os.path.dirname(place.path), place.first.text)
    return loader.shared_layer(os.path.realpath(path)) if loader.exists(path) else None


def start_of(layer: Layer) -> Location:
    return layer.header.location if layer.header else span(layer.path)


def origins_of(examined: Examined) -> Origins:
    """The origins of a file's rules; for a pack, which has none, those of the default game."""
    if examined.resolved:
        return examined.resolved.origins
    return Project({"s": "scenario s\nmap { size 5x5 }"}).examine_alone("s").playable().origins


def rules_at(origins: Origins, spot: Spot) -> dict[tuple[str, str | None], Rules]:
    """The rules that hold at a spot, by mode and team. Inside `team`, only that team's."""
    team = spot.enclosing_name("team")
    found = {
        key: rules
        for key, rules in origins.rules.items()
        if spot.mode in (None, key[0]) and team in (None, key[1])
    }
    return found or origins.rules


def _text(block: Merged, name: str, language: str) -> str:
    """A block's title or notes: in the language of the server's own words, if it has that."""
    value = block.settings[name].value if name in block.settings else ()
    texts = value if isinstance(value, tuple) else (value,)
    return " ".join(in_language(text, ENGLISH, reader=language) for text in texts)


def names_of(
    kind: str, project: Project, examined: Examined, spot: Spot, language: str
) -> Iterator[Name]:
    if kind == "check":
        yield from (Name(kind, each.name, each.summary, about=each.why) for each in checks())
    elif kind == "ruleset":
        for word in builtin_names():
            yield Name(kind, word, builtin_title(word, language), start_of(builtin_layer(word)))
    elif kind == "scenario":
        for path in project.packs.members(os.path.dirname(examined.path)):
            layer = project.loader.shared_layer(path)
            if layer.kind == kind and layer.header:
                yield Name(kind, layer.id, os.path.basename(path), layer.header.location)
    else:
        yield from _names_in_rules(kind, origins_of(examined), spot, language)


def _names_in_rules(kind: str, origins: Origins, spot: Spot, language: str) -> Iterator[Name]:
    in_force = rules_at(origins, spot)
    (mode, _), rules = next(iter(in_force.items()))
    if (blocks := named_blocks(rules, kind)) is not None:
        for word, block in blocks.items():
            definition = block.opener.location if block.opener else None
            # A change for one mode or team alone may have outdated the note there.
            twins = map(Subject(kind, word).within, in_force.values())
            is_true = all("note" in twin.settings for twin in twins if twin)
            note = _text(block, "note", language) if is_true else ""
            yield Name(kind, word, _text(block, "title", language), definition, block, note)
    elif kind == "team":
        listed = {place.word: place.location for place in rules.block().items("teams")}
        for (each, team), own in origins.rules.items():
            if team and each == mode:
                yield Name(
                    kind, team, _text(own.block("team", team), "title", language), listed.get(team)
                )
    elif kind == "symbol" and (sheet := rules.blocks.get("engineer")):
        built = build_engineer(sheet)
        for panel in built.panels:
            definition = sheet.settings[f"panel {panel.direction}"].place.location
            for symbol in panel.symbols:
                summary = say("{kind}, {side} panel")
                summary = summary.fill(kind=spoken(symbol.kind), side=spoken(panel.direction))
                yield Name(kind, symbol.id, summary, definition)


def name_at(
    project: Project, examined: Examined, spot: Spot, language: str = ENGLISH
) -> Name | None:
    """What the word at a spot names, or defines."""
    word = spot.place.word
    if not word or word in MODES:
        return None
    kinds = expected_at(spot, examined.resolved).kinds
    if spot.parameter and spot.parameter.name in _DEFINES and not spot.on_keyword:
        kinds += (_DEFINES[spot.parameter.name],)
    names = [name for kind in kinds for name in names_of(kind, project, examined, spot, language)]
    exact = (name for name in names if name.word.lower() == word)
    systems = (name for name in names if name.kind == "system")
    aliased = (name for name in systems if name.block and word in name.block["alias"])
    return next(exact, None) or next(aliased, None)


def definitions(project: Project, examined: Examined, spot: Spot) -> Iterator[Location | None]:
    """Where the name or file at a spot is defined; for a parameter, the lines it overrides."""
    if spot.parameter and spot.parameter.kind == "sources" and not spot.on_keyword:
        if layer := named_source(project.loader, spot.place):
            yield start_of(layer)
    elif name := name_at(project, examined, spot):
        yield name.definition
    elif examined.resolved and (subject := subject_at(spot)):
        for block in map(subject.within, rules_at(examined.resolved.origins, spot).values()):
            setting = block.settings.get(key_of(spot)) if block else None
            if setting and setting.place.statement is spot.statement and setting.replaces:
                yield setting.replaces.place.statement.locate()
