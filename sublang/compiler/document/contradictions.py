"""Finds the contradictions between the parts of a compiled scenario, which no schema can."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sublang.base import limits
from sublang.base.text.labels import column_label
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.document.cells import cell_of, name_of
from sublang.compiler.document.positions import Steps
from sublang.compiler.document.to_model import board_of, corners_of
from sublang.rules.model.event_rules import (
    Condition,
    Deck,
    Effect,
    EventRule,
    Trigger,
    unshared_track,
)
from sublang.rules.model.event_traits import EXTENDING
from sublang.rules.model.examples import CELL_FACTS
from sublang.rules.model.geometry import DIRECTIONS, Board
from sublang.rules.model.scenario import (
    After,
    Engineer,
    Have,
    Json,
    LoseAt,
    Mode,
    Scenario,
    Sink,
    Team,
    sharing_conflicts,
)
from sublang.rules.model.vocabulary import FEWEST_TEAMS, MODES, MOST_TEAMS, REAL_TIME

Contradiction = tuple[Steps, Message]  # In the message, `{path}` is still to be filled in.
Found = Iterator[Contradiction]  # Only the first is sure: the others may follow from it.

_RUNS = say("{path} must run from {first} to {last}")
_NO_TEAM = say("{path} names {name}, which is no team")
_NO_TRACK = say("{path} names {name}, which is no track")
_ONE_UNIT = say("{path} must have either turns or minutes")
_NO_BOAT = say("{path} is about a boat, but its event happens to the sea")
_ENTRIES = say("{path} must have {least} to {most} entries, not {count}")


def contradictions_in_modes(document: Json, scenario: Scenario) -> Found:
    yield from _in_list(("modes",), document["modes"], 1, len(MODES))
    for number, (written, mode) in enumerate(zip(document["modes"], scenario.modes, strict=True)):
        yield from _in_map(("modes", number, "map"), written["map"])
        at = ("modes", number, "teams")
        yield from _in_list(at, written["teams"], FEWEST_TEAMS, MOST_TEAMS)
        for index, team in enumerate(written["teams"]):
            yield from _in_list((*at, index, "systems"), team["systems"], 0, limits.SYSTEMS)
            yield from _in_team((*at, index), mode.teams[index], mode)
            yield from _in_list((*at, index, "tracks"), team.get("tracks", []), 0, limits.TRACKS)
            yield from _in_tracks((*at, index), mode.teams[index], mode)
        for track, parameter, _ in sharing_conflicts(mode.teams):
            message = say("{path} share {track}, but differ in its {parameter}")
            yield at, message.fill(track=quote(track), parameter=parameter)
        at = ("modes", number, "decks")
        yield from _in_list(at, written.get("decks", []), 0, limits.DECKS)
        for index, deck in enumerate(mode.decks):
            yield from _in_deck((*at, index), deck, mode)
        at = ("modes", number, "events")
        yield from _in_list(at, written.get("events", []), 0, limits.EVENTS)
        for index, event in enumerate(mode.events):
            yield from _in_event((*at, index), event, mode)


def contradictions_in_example(at: Steps, example: Json, scenario: Scenario) -> Found:
    if (mode := scenario.mode(example["mode"])) is None:
        yield (*at, "mode"), say("{path} is not among the modes")
        return
    if example["map"]:
        yield from _in_map((*at, "map"), example["map"])
    board = board_of(example["map"]) if example["map"] else mode.map.board
    for index, line in enumerate(example["script"]):
        name = {"given": "fact", "expect": "expectation"}.get(line["kind"])
        if name and line[name]["kind"] in CELL_FACTS:
            yield from _in_cells((*at, "script", index, name, "cells"), line[name]["cells"], board)
        if line["kind"] == "after" and (line["turns"] is None) == (line["minutes"] is None):
            yield (*at, "script", index), _ONE_UNIT


def _in_list(at: Steps, things: list[Json], least: int, most: int) -> Found:
    if not least <= len(things) <= most:
        yield at, _ENTRIES.fill(least=least, most=most, count=len(things))
    if len({thing["id"] for thing in things}) < len(things):
        yield at, say("{path} has one id twice")


def _in_map(at: Steps, sea: Json) -> Found:
    width, height = sea["width"], sea["height"]
    if len(sea["rows"]) != height:
        message = say("{path} has {rows} rows, but the height is {height}")
        yield (*at, "rows"), message.fill(rows=len(sea["rows"]), height=height)
    for y, row in enumerate(sea["rows"]):
        if len(row) != width or row.strip(".#"):
            message = say("{path} must be {n} cells of . and #, by the width", n=width)
            yield (*at, "rows", y), message
    for name, labels in (
        ("column_labels", [column_label(x) for x in range(width)]),
        ("row_labels", [str(y + 1) for y in range(height)]),
    ):
        if sea[name] != labels:
            yield (*at, name), _RUNS.fill(first=labels[0], last=labels[-1])
    board = board_of(sea)
    listed = {(cell["cell"], cell_of(cell)) for cell in sea["islands"]}
    if odd := {(cell.name, cell) for cell in board.cells(board.islands)} ^ listed:
        yield (*at, "islands"), say("{path} and rows disagree about {cell}", cell=min(odd)[0])
    yield from _in_list((*at, "markers"), sea["markers"], 0, limits.MARKERS)
    for index, marker in enumerate(sea["markers"]):
        yield from _in_cells((*at, "markers", index, "cells"), marker["cells"], board)
    yield from _in_sectors((*at, "sectors"), sea["sectors"], board)


@lru_cache(maxsize=4)
def _water_of(board: Board) -> set[tuple[int, int, str]]:
    return {(*cell, name_of(cell)) for cell in board.cells(board.water)}


def _in_cells(at: Steps, cells: list[Json], board: Board) -> Found:
    listed = {(each["x"], each["y"], each["cell"]) for each in cells}
    if len(listed) == len(cells) and listed <= _water_of(board):
        return
    if len(set(map(cell_of, cells))) < len(cells):
        yield at, say("{path} has one cell twice")
    for index, written in enumerate(cells):
        if (cell := cell_of(written)).name != written["cell"]:
            message = say("{path} has {name} with the x and y of {cell}")
            yield (*at, index), message.fill(name=written["cell"], cell=cell.name)
        if not board.is_water(cell):
            message = say("{path} has {cell}, which is no water of this map", cell=cell.name)
            yield (*at, index), message


def _in_sectors(at: Steps, sectors: list[Json], board: Board) -> Found:
    covered = 0
    for index, sector in enumerate(sectors):
        first, last = corners_of(sector)
        cells = board.rectangle(first, last)
        if sector["id"] != str(index + 1):
            yield (*at, index, "id"), say("{path} must be {number}", number=index + 1)
        if not board.holds(last) or cells & covered:
            yield (*at, index, "bounds"), say("{path} leaves the map or overlaps another sector")
        if set(sector["cells"]) != {cell.name for cell in board.cells(cells)}:
            yield (*at, index, "cells"), say("{path} are not the cells of its bounds")
        covered |= cells
    if left_out := covered ^ board.everything:
        yield at, say("{path} leave out {cell}", cell=board.first(left_out).name)


def _in_team(at: Steps, team: Team, mode: Mode) -> Found:
    teams = {other.id for other in mode.teams}
    upgrades = {system.id for system in team.systems if system.role == "upgrade"}
    if odd := upgrades ^ set(team.equipment.options):
        message = say("{path} and the upgrades in systems disagree about {name}")
        yield (*at, "equipment", "options"), message.fill(name=quote(min(odd)))
    if not mode.map.start_cells(team):
        yield (*at, "start_marker"), say("{team} has no cell to start on", team=team.id)
    if odd := set(team.allies) - teams:
        yield (*at, "allies"), _NO_TEAM.fill(name=quote(min(odd)))
    for index, line in enumerate(team.victory):
        if isinstance(line, Sink) and (odd := set(line.teams) - teams):
            yield (*at, "victory", index, "teams"), _NO_TEAM.fill(name=quote(min(odd)))
        if isinstance(line, After) and (line.turns is None) == (line.minutes is None):
            yield (*at, "victory", index), _ONE_UNIT
        is_loss = isinstance(line, LoseAt) or (isinstance(line, After) and line.outcome == "lose")
        if is_loss and not mode.is_mission:
            yield (*at, "victory", index), say("{path} is only for a game of one side")
    for index, system in enumerate(team.systems):
        if (system.aim == "marker") != bool(system.aim_marker):
            yield (*at, "systems", index, "aim"), say("{path} and its aim_marker disagree")
        if system.kinds is not None and len(set(system.kinds)) < system.answer_count:
            yield (*at, "systems", index, "kinds"), say("{path} are too few for its answers")
    if team.engineer:
        yield from _in_engineer((*at, "engineer"), team.engineer)


def _in_tracks(at: Steps, team: Team, mode: Mode) -> Found:
    ids = {track.id for track in team.tracks}
    if odd := ids ^ {track.id for track in mode.teams[0].tracks}:
        message = say("{path} and the first team disagree about the track {name}")
        yield at, message.fill(name=quote(min(odd)))
    for index, track in enumerate(team.tracks):
        if track.start > track.max:
            message = say("{path} must be at most {most}, not {value}")
            yield (*at, "tracks", index, "start"), message.fill(most=track.max, value=track.start)
        if track.secret and track.shared == "all":
            yield (*at, "tracks", index), say("{path} is shared by all, and so cannot be secret")
    for index, system in enumerate(team.systems):
        if system.costs and system.costs.track not in ids:
            yield (*at, "systems", index, "costs"), _NO_TRACK.fill(name=quote(system.costs.track))
    for index, line in enumerate(team.victory):
        if isinstance(line, After) and (line.outcome == "most") != bool(line.track):
            yield (
                (*at, "victory", index),
                say("{path} must have a track just if its outcome is most"),
            )
        if isinstance(line, (After, Have, LoseAt)) and line.track and line.track not in ids:
            yield (*at, "victory", index, "track"), _NO_TRACK.fill(name=quote(line.track))


def _in_lines(at: Steps, lines: Sequence[Trigger | Condition | Effect], least: int) -> Found:
    if not least <= len(lines) <= limits.EVENT_LINES:
        yield at, _ENTRIES.fill(least=least, most=limits.EVENT_LINES, count=len(lines))
    for index, line in enumerate(lines):
        is_timed = "turns" in line.traits.fields
        if is_timed and not isinstance(line, Effect) and bool(line.turns) == bool(line.minutes):
            yield (*at, index), _ONE_UNIT


def _in_deck(at: Steps, deck: Deck, mode: Mode) -> Found:
    yield from _in_lines((*at, "when"), deck.when, 1)
    for index, when in enumerate(deck.when):
        if when.traits.needs_boat or when.deck:
            yield (*at, "when", index), say("{path} must be a time")
    if not mode.cards(deck.id):
        yield at, say("{path} has no card")


def _in_event(at: Steps, event: EventRule, mode: Mode) -> Found:
    yield from _in_lines((*at, "when"), event.when, 1)
    yield from _in_lines((*at, "body"), event.body, 0)
    for index, when in enumerate(event.when):
        if when.deck and all(deck.id != when.deck for deck in mode.decks):
            message = say("{path} names {name}, which is no deck", name=quote(when.deck))
            yield (*at, "when", index), message
        if event.is_of_the_sea and when.traits.needs_boat:
            yield (*at, "when", index), _NO_BOAT
    for index, line in enumerate(event.body):
        is_about_boat = line.traits.needs_boat or unshared_track(line, mode.teams[0].tracks)
        if event.is_of_the_sea and is_about_boat:
            yield (*at, "body", index), _NO_BOAT
        if isinstance(line, Condition) and (line.turns if mode.id == REAL_TIME else line.minutes):
            yield (*at, "body", index), say("{path} is in the unit of the other mode")
        if line.track and not mode.teams[0].track(line.track):
            yield (*at, "body", index), _NO_TRACK.fill(name=quote(line.track))
        for name in line.teams if isinstance(line, Condition) else ():
            if not mode.team(name):
                yield (*at, "body", index), _NO_TEAM.fill(name=quote(name))
        if line.kind in EXTENDING and all(each.id != line.marker for each in mode.map.markers):
            yield (*at, "body", index), say("{path} places a marker that the map does not list")


def _in_engineer(at: Steps, engineer: Engineer) -> Found:
    if sorted(panel.direction for panel in engineer.panels) != sorted(DIRECTIONS):
        yield (*at, "panels"), say("{path} must have each direction once")
    unwired = set()
    for index, (direction, symbols) in enumerate(engineer.panels):
        here, initial = (*at, "panels", index, "symbols"), direction[0].upper()
        yield from _in_list(here, [each._asdict() for each in symbols], 1, limits.PANEL_SYMBOLS)
        ids = [symbol.id for symbol in symbols]
        if ids != [f"{initial}{place + 1}" for place in range(len(ids))]:
            yield here, say("{path} must be numbered from {first}", first=f"{initial}1")
        unwired.update(ids)
    for index, circuit in enumerate(engineer.circuits):
        if not circuit:
            yield (*at, "circuits", index), say("{path} is empty")
        for name in circuit:
            if name not in unwired:
                message = say("{path} names {name}, which is on no panel or already wired")
                yield (*at, "circuits", index), message.fill(name=name)
            unwired.discard(name)
