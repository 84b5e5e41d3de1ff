"""A scenario as the JSON that frontends read."""

from collections.abc import Callable, Iterator
from typing import Any

from sublang.base.text.labels import column_label
from sublang.compiler.describe.changes import team_changes
from sublang.compiler.document.cells import cells_document
from sublang.compiler.document.examples import line_document
from sublang.compiler.resolve.parameter_blocks import (
    RECORDS,
    Record,
    default_of,
    foreign_fields,
    rows_in,
    used_rows,
)
from sublang.compiler.resolve.scenario import Printed
from sublang.rules.model.event_rules import Condition, Effect, EventRule, Track, Trigger
from sublang.rules.model.geometry import Cell
from sublang.rules.model.scenario import (
    VICTORIES,
    After,
    Example,
    Json,
    Map,
    Mode,
    Scenario,
    System,
    Team,
    Text,
    in_language,
)

SCENARIO_FORMAT = "sublang.scenario"
FORMAT_VERSION = 1
# The mechanisms that are neither a word of the language nor a parameter with `when_used`.
FEATURES: dict[str, Callable[[Mode], bool]] = {
    "marker:entry-damage": lambda mode: any(marker.entry_damage for marker in mode.map.markers),
    "marker:push": lambda mode: any(marker.push for marker in mode.map.markers),
    "start:marker": lambda mode: any(team.start_marker for team in mode.teams),
    "surfacing:damage": lambda mode: any(team.surfacing.damage for team in mode.teams),
    "teams:allies": lambda mode: any(team.allies for team in mode.teams),
    "teams:more-than-two": lambda mode: len(mode.teams) > 2,
    "teams:one-side": lambda mode: mode.is_mission,
    "team:briefing": lambda mode: any(team.briefing or team.notes for team in mode.teams),
    "tracks": lambda mode: any(team.tracks for team in mode.teams),
    "tracks:secret": lambda mode: any(each.secret for team in mode.teams for each in team.tracks),
    "tracks:shared": lambda mode: any(each.shared != "no" for each in mode.teams[0].tracks),
    "decks": lambda mode: bool(mode.decks),
    "events:sea": lambda mode: any(event.is_of_the_sea for event in mode.events),
    "events": lambda mode: bool(mode.events),
    "events:attacker": lambda mode: any(e.attacker for each in mode.events for e in each.effects),
    "system:no-gauge": lambda mode: any(not s.gauge for team in mode.teams for s in team.systems),
    "victory:most": lambda mode: any(
        isinstance(line, After) and line.track for team in mode.teams for line in team.victory
    ),
    "victory:lose": lambda mode: any(
        isinstance(line, After) and line.outcome == "lose"
        for team in mode.teams
        for line in team.victory
    ),
    "victory:secret": lambda mode: any(team.victory_is_secret for team in mode.teams),
    "victory:note": lambda mode: any(team.victory_notes for team in mode.teams),
}
# The fields that are no parameters, and are written only where they are not their default.
_WHEN_USED: dict[type, tuple[str, ...]] = {
    Mode: ("events", "decks"),
    Team: ("tracks", "victory_notes", "briefing", "notes", "victory_is_secret"),
    Track: ("shared",),
    EventRule: ("happens_to",),
    After: ("track",),
}

_VICTORY_KINDS: dict[type, str] = {record: kind for kind, record in VICTORIES.items()}


def text_document(text: Text, language: str, otherwise: str | None = None) -> dict[str, str]:
    """A text as JSON, by language tag. `language` is always there, and comes first."""
    first = text.get(language) or in_language(text, language, otherwise=otherwise)
    return {language: first} | {tag: text[tag] for tag in sorted(text) if tag != language}


def scenario_document(scenario: Scenario, printed: Printed | None = None) -> Json:
    """A scenario as JSON, with its departures from `printed`. A loaded one has its own."""
    language = scenario.language
    modes = [_with_departures(mode, printed) if printed else mode for mode in scenario.modes]
    return {
        "format": SCENARIO_FORMAT,
        "format_version": FORMAT_VERSION,
        "requires": sorted({name for mode in modes for name in _mechanisms(mode)}),
        **_record(
            scenario,
            language,
            data={key: list(scenario.data[key]) for key in sorted(scenario.data)},
            modes=[_record(mode, language) for mode in modes],
            examples=[example_document(example, scenario) for example in scenario.examples],
        ),
    }


def _with_departures(mode: Mode, printed: Printed) -> Mode:
    usual = printed.scenario.mode(mode.id)
    assert usual
    changes = (team_changes(usual, usual.teams[0], mode, t, printed.systems) for t in mode.teams)
    pairs = zip(mode.teams, changes, strict=True)
    return mode._replace(teams=tuple(team._replace(departures=(*own,)) for team, own in pairs))


def example_document(example: Example, scenario: Scenario) -> Json:
    mode = scenario.mode(example.mode)
    assert mode
    script = [line_document(line, (example.map or mode.map).board) for line in example.script]
    title = {scenario.language: example.title}
    return _record(example, scenario.language, title=title, script=script)


def _mechanisms(mode: Mode) -> Iterator[str]:
    yield from (name for name, is_used_in in FEATURES.items() if is_used_in(mode))
    records: list[Record] = [mode.movement, *mode.map.markers]
    for team in mode.teams:
        records += [team.surfacing, *team.systems]
        yield from (f"victory:{_VICTORY_KINDS[type(line)]}" for line in team.victory)
        for system in team.systems:
            yield f"action:{system.action}"
            yield from (f"aim:{system.aim}", f"blast:{system.blast}") if system.aim else ()
    for record in records:
        yield from (f"{RECORDS[type(record)]}:{row.name}" for row in used_rows(record))
    yield from (f"when:{trigger.kind}" for deck in mode.decks for trigger in deck.when)
    for event in mode.events:
        yield from (f"when:{trigger.kind}" for trigger in event.when)
        for line in event.body:
            yield f"{'effect' if isinstance(line, Effect) else 'if'}:{line.kind}"


def _value(value: Any, language: str) -> Any:
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, Map):
        return map_document(value, language)
    if isinstance(value, (Trigger, Condition, Effect)):
        from sublang.compiler.document.event_lines import event_line_document

        return event_line_document(value)
    if type(value) is tuple:
        return [_value(item, language) for item in value]
    return _record(value, language) if isinstance(value, tuple) else text_document(value, language)


def _record(record: Any, language: str, **parts: object) -> Json:
    """A record's fields as JSON, in the model's order. `parts` are those already written."""
    written: Json = {"kind": kind} if (kind := _VICTORY_KINDS.get(type(record))) else {}
    unwritten = {"victories", *(foreign_fields(record.action) if type(record) is System else ())}
    optional, defaults = _WHEN_USED.get(type(record), ()), record._field_defaults
    unwritten.update(field for field in optional if getattr(record, field) == defaults[field])
    for field, row in rows_in(record).items() if type(record) in RECORDS else ():
        if row.when_used and getattr(record, field) == default_of(row):
            unwritten.add(field)
    for field, value in zip(record._fields, record, strict=True):
        if field in parts:
            written[field] = parts[field]
        elif field == "title" and value is not None:
            name = record.id if "id" in record._fields else record.system
            written[field] = text_document(value, language, name)
        elif field not in unwritten:
            written[field] = _value(value, language)
        if field == "action":
            written["gauge_id"] = record.gauge_id
    return written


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
                "bounds": _bounds(first, last),
                "cells": [
                    column + row
                    for row in rows[first.y : last.y + 1]
                    for column in columns[first.x : last.x + 1]
                ],
            }
            for number, (first, last) in enumerate(chart.sector_corners, 1)
        ],
        "markers": [
            _record(marker, language, cells=cells_document(board, marker.cells))
            for marker in chart.markers
        ],
    }


def _bounds(first: Cell, last: Cell) -> Json:
    return first._asdict() | {"width": last.x + 1 - first.x, "height": last.y + 1 - first.y}
