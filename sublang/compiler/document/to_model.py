"""A document that fits the schema, as records of the model. Only known fields are read."""

import re
from typing import Any, TypeVar

from sublang.compiler.document.cells import cell_of
from sublang.compiler.document.event_lines import body_line_of, trigger_of
from sublang.compiler.document.examples import line_of
from sublang.compiler.resolve.parameter_blocks import RECORDS, default_of, foreign_fields, rows_of
from sublang.rules.model import scenario as model
from sublang.rules.model.event_rules import Cost, Deck, EventRule, Track
from sublang.rules.model.geometry import Board, Cell
from sublang.rules.model.scenario import (
    VICTORIES,
    Example,
    Json,
    Map,
    Scenario,
    Victory,
    in_language,
)
from sublang.rules.model.vocabulary import OUTCOMES

_Record = TypeVar("_Record")
# The fields that hold plain records, or lists of them.
_RECORD_FIELDS: dict[str, type] = {
    "modes": model.Mode,
    "movement": model.Movement,
    "teams": model.Team,
    "surfacing": model.Surfacing,
    "engineer": model.Engineer,
    "panels": model.Panel,
    "symbols": model.Symbol,
    "equipment": model.Equipment,
    "systems": model.System,
    "costs": Cost,
    "tracks": Track,
    "events": EventRule,
    "decks": Deck,
    "scenarios": model.PackEntry,
}


def _value(field: str, written: Any) -> Any:
    if isinstance(written, list):
        return tuple(_value(field, item) for item in written)
    if not isinstance(written, dict):
        return written
    if field == "victory":
        return _record(VICTORIES[written["kind"]], written)
    if field in _RECORD_FIELDS:
        return _record(_RECORD_FIELDS[field], written)
    return _READERS[field](written) if field in _READERS else written


def _record(kind: type[_Record], written: Json, **parts: Any) -> _Record:
    """A record of the model from its JSON. `parts` are the fields that the caller has read."""
    fields: tuple[str, ...] = kind._fields  # type: ignore[attr-defined]
    names = set(fields).difference(parts)
    if block := RECORDS.get(kind):
        action = written["action"] if kind is model.System else None
        written = {name: default_of(row) for name, row in rows_of(block, action).items()} | written
        names -= foreign_fields(action)
    return kind(**{name: _value(name, written[name]) for name in names if name in written}, **parts)


def index_of(index: Json) -> model.PackIndex:
    return model.PackIndex(_record(model.PackInfo, index), _value("scenarios", index["scenarios"]))


def scenario_of(document: Json) -> Scenario:
    """A document's scenario without its examples, which can only be read against its modes."""
    data = {key: tuple(values) for key, values in document["data"].items()}
    return _record(Scenario, document, data=data, examples=())


def example_of(example: Json, scenario: Scenario) -> Example:
    mode, chart = scenario.mode(example["mode"]), example["map"] and _map(example["map"])
    assert mode
    script = tuple(line_of(line, (chart or mode.map).board) for line in example["script"])
    return Example(in_language(example["title"], scenario.language), mode.id, chart, script)


def board_of(sea: Json) -> Board:
    terrain = "".join("1" if glyph == "#" else "0" for row in sea["rows"] for glyph in row)
    return Board(sea["width"], sea["height"], int("0" + terrain[::-1], 2))


def corners_of(sector: Json) -> tuple[Cell, Cell]:
    bounds = sector["bounds"]
    first = cell_of(bounds)
    return first, Cell(first.x + bounds["width"] - 1, first.y + bounds["height"] - 1)


def _map(sea: Json) -> Map:
    board, corners = board_of(sea), tuple(map(corners_of, sea["sectors"]))
    markers = (
        _record(model.Marker, m, cells=board.bits(map(cell_of, m["cells"]))) for m in sea["markers"]
    )
    first = sea["sectors"][0]["bounds"] if corners else sea
    chart = Map(board, first["width"], first["height"], tuple(markers))
    return chart if chart.sector_corners == corners else chart._replace(uneven_sectors=corners)


def _departure(departure: Json) -> model.Departure:
    sides = tuple(
        tuple(_victory(line) for line in departure[side] if line != "none")
        for side in ("before", "after")
    )
    is_victory = (departure["block"], departure["parameter"]) == ("team", "victory")
    victories = sides if is_victory and all(map(all, sides)) else None
    return _record(model.Departure, departure, victories=victories)


def _victory(line: str) -> Victory | None:
    """The victory line that a departure spells in the words of the language, or None."""
    match line.split():
        case ["sink", *teams]:
            return model.Sink(tuple(teams))
        case ["reach", marker, *surfaced]:
            return model.Reach(marker, bool(surfaced))
        case ["have" | "lose-at" as kind, track, count] if re.fullmatch("[0-9]{1,4}", count):
            return (model.Have if kind == "have" else model.LoseAt)(int(count), track)
        case ["after", count, "turns" | "minutes" as unit, outcome, *tracks]:
            is_whole = outcome in OUTCOMES and len(tracks) == (outcome == "most")
            if re.fullmatch("[0-9]{1,4}", count) and is_whole:
                turns, minutes = (int(count), None) if unit == "turns" else (None, int(count))
                return model.After(turns, minutes, outcome, *tracks)
    return None


_READERS = {"map": _map, "departures": _departure, "when": trigger_of, "body": body_line_of}
