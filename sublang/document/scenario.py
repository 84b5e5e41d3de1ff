"""A scenario as the JSON that frontends read."""

from collections.abc import Iterable
from typing import Any

from sublang.describe.changes import Change, team_changes
from sublang.document.cells import cells_document
from sublang.document.examples import line_document
from sublang.language.table import BLOCKS
from sublang.model.examples import Example
from sublang.model.scenario import (
    After,
    Engineer,
    Map,
    Mode,
    Reach,
    Scenario,
    Sink,
    System,
    Team,
    Text,
    Victory,
)
from sublang.model.scenario import Json as Json
from sublang.model.vocabulary import ACTIONS
from sublang.text.labels import column_label

SCENARIO_FORMAT = "sublang.scenario"
FORMAT_VERSION = 1
VICTORIES: dict[str, type[Victory]] = {"sink": Sink, "reach": Reach, "after": After}

# The parameters that only some actions have, each action's under its own name.
ACTION_PARAMETERS = {
    action: [p for p in BLOCKS["system"].values() if action in p.actions and p.actions != ACTIONS]
    for action in ACTIONS
}


def text_document(text: Text, language: str, fallback: str | None = None) -> dict[str, str]:
    """Always has `language`: failing that `de` for `de-CH`, English, the fallback, or any."""
    nearest = (text[tag] for tag in (language, language.partition("-")[0], "en") if tag in text)
    in_language = next(nearest, fallback)
    first = next(iter(text.values())) if in_language is None else in_language
    return {language: first} | {tag: text[tag] for tag in sorted(text) if tag != language}


def scenario_document(scenario: Scenario, printed: Scenario) -> Json:
    """`printed` is the game by the built-in rulesets, which departures are measured from."""
    language = scenario.language
    return {
        "format": SCENARIO_FORMAT,
        "format_version": FORMAT_VERSION,
        "requires": sorted({name for mode in scenario.modes for name in mechanisms(mode)}),
        "id": scenario.id,
        "language": language,
        "title": text_document(scenario.title, language, scenario.id),
        "briefing": text_document(scenario.briefing, language) if scenario.briefing else None,
        "notes": _notes(scenario.notes, language),
        "authors": list(scenario.authors),
        "rulesets": list(scenario.rulesets),
        "data": {key: list(scenario.data[key]) for key in sorted(scenario.data)},
        "modes": [_mode(mode, printed, language) for mode in scenario.modes],
        "examples": [example_document(example, scenario) for example in scenario.examples],
    }


def example_document(example: Example, scenario: Scenario) -> Json:
    mode = scenario.mode(example.mode)
    assert mode
    return {
        "title": {scenario.language: example.title},
        "mode": example.mode,
        "map": map_document(example.map, scenario.language) if example.map else None,
        "script": [line_document(line, (example.map or mode.map).board) for line in example.script],
    }


def mechanisms(mode: Mode) -> set[str]:
    used = {
        "marker:entry-damage": any(marker.entry_damage for marker in mode.map.markers),
        "marker:push": any(marker.push for marker in mode.map.markers),
        "start:marker": any(team.start_marker for team in mode.teams),
        "surfacing:damage": any(team.surfacing.damage for team in mode.teams),
        "teams:allies": any(team.allies for team in mode.teams),
        "teams:more-than-two": len(mode.teams) > 2,
    }
    for team in mode.teams:
        used |= {f"victory:{_victory(line)['kind']}": True for line in team.victory}
        for system in team.systems:
            used[f"action:{system.action}"] = True
            used[f"aim:{system.aim}"] = used[f"blast:{system.blast}"] = system.aim is not None
    return {name for name, is_used in used.items() if is_used}


def _notes(notes: Iterable[Text], language: str) -> list[dict[str, str]]:
    return [text_document(note, language) for note in notes]


def _mode(mode: Mode, printed: Scenario, language: str) -> Json:
    printed_mode = printed.mode(mode.id)
    assert printed_mode
    return {
        "id": mode.id,
        "map": map_document(mode.map, language),
        "movement": {
            "blocked_by": list(mode.movement.blocked_by),
            "move_between_uses": mode.movement.move_between_uses,
        },
        "teams": [
            _team(team, team_changes(printed_mode, printed_mode.teams[0], mode, team), language)
            for team in mode.teams
        ],
    }


def map_document(chart: Map, language: str) -> Json:
    board = chart.board
    columns = [column_label(x) for x in range(board.width)]
    rows = [str(y + 1) for y in range(board.height)]
    return {
        "width": board.width,
        "height": board.height,
        "column_labels": columns,
        "row_labels": rows,
        "rows": board.rows(),
        "islands": cells_document(board, board.islands),
        "sectors": [
            {
                "id": str(number),
                "bounds": {
                    "x": first.x,
                    "y": first.y,
                    "width": chart.sector_width,
                    "height": chart.sector_height,
                },
                "cells": [
                    column + row
                    for row in rows[first.y : last.y + 1]
                    for column in columns[first.x : last.x + 1]
                ],
            }
            for number, (first, last) in enumerate(chart.sector_corners, 1)
        ],
        "markers": [
            {
                "id": marker.id,
                "title": text_document(marker.title, language, marker.id),
                "notes": _notes(marker.notes, language),
                "glyph": marker.glyph,
                "entry_damage": marker.entry_damage,
                "push": marker.push,
                "cells": cells_document(board, marker.cells),
            }
            for marker in chart.markers
        ],
    }


def _plain(record: Any) -> Json:
    """A record of the model whose fields are numbers, words and lists of words."""
    fields = record._asdict().items()
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields}


def _team(team: Team, departures: Iterable[Change], language: str) -> Json:
    return {
        "id": team.id,
        "title": text_document(team.title, language, team.id),
        "allies": list(team.allies),
        "hull": team.hull,
        "start_marker": team.start_marker,
        "surfacing": _plain(team.surfacing),
        "victory": [_victory(line) for line in team.victory],
        "engineer": _engineer(team.engineer) if team.engineer else None,
        "equipment": _plain(team.equipment),
        "systems": [_system(system, language) for system in team.systems],
        "departures": [_departure(change, language) for change in departures],
    }


def _victory(line: Victory) -> Json:
    kind = "reach" if isinstance(line, Reach) else "after" if isinstance(line, After) else "sink"
    return {"kind": kind, **_plain(line)}


def _engineer(engineer: Engineer) -> Json:
    panels = [
        {"direction": panel.direction, "symbols": [_plain(symbol) for symbol in panel.symbols]}
        for panel in engineer.panels
    ]
    return {"panels": panels, "circuits": [list(circuit) for circuit in engineer.circuits]}


def _system(system: System, language: str) -> Json:
    document: Json = {
        "id": system.id,
        "title": text_document(system.title, language, system.id),
        "notes": _notes(system.notes, language),
        "aliases": list(system.aliases),
        "role": system.role,
        "action": system.action,
        "gauge_id": system.gauge_id,
        "gauge": system.gauge,
        "speed": system.speed,
        "blocked_by": system.blocked_by,
        "uses": system.uses,
    }
    for parameter in ACTION_PARAMETERS[system.action]:
        value = getattr(system, parameter.field)
        document[parameter.field] = list(value) if isinstance(value, tuple) else value
        if parameter.name == "aim":
            document["aim_marker"] = system.aim_marker
    return document


def _departure(change: Change, language: str) -> Json:
    system = change.system
    return {
        "block": change.block,
        "system": system.id if system else None,
        "title": text_document(system.title, language, system.id) if system else None,
        "parameter": change.parameter,
        "before": list(change.before),
        "after": list(change.after),
    }
