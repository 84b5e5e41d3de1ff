"""The schema's definitions for a mode: its map, its teams, and the parameters in the table."""

from sublang.base import limits
from sublang.compiler.document.shapes import (
    BOOLEAN,
    CELL_NAME,
    CELLS,
    NAME,
    NAMES,
    SECTOR_ID,
    STRING,
    SYMBOL_ID,
    TEXT,
    WHEN_USED,
    Field,
    array,
    const,
    enum,
    if_used,
    integer,
    nullable,
    pattern,
    record,
    ref,
    union,
    variant,
)
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.parameter_blocks import default_of, rows_of
from sublang.rules.model.geometry import DIRECTIONS
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import ACTIONS, OUTCOMES, POLICIES, SPEEDS, SYMBOL_KINDS, Action

_WEAPON = "aim min-range range blast damage splash radius on-mine splash-on-mine"
# What the first release wrote, by block or action. This never grows: any other parameter has a
# default in the schema, for the documents that are older than it.
_ALWAYS_THERE = {
    "marker": "glyph entry-damage push",
    "surfacing": "damage safe free-turns",
    "movement": "blocked-by move-between-uses",
    "system": "role action gauge blocked-by uses",
    "strike": _WEAPON,
    "lay": f"{_WEAPON} trigger-blocked-by glyph erased-on-swap",
    "dash": "min-range range",
    "hack": "targets repeat",
    "counter": "stops",
    "repair": "amount sacrifice",
}


def _parameter_fields(block: str, action: str | None = None) -> dict[str, Field]:
    always = " ".join(_ALWAYS_THERE.get(name or "", "") for name in (block, action)).split()
    fields = {}
    for name, row in rows_of(block, action).items():
        shape, description = _parameter_field(row)
        if row.name not in always and row.default is not None:
            default = default_of(row)
            default = list(default) if isinstance(default, tuple) else default
            shape = shape | {"default": default, WHEN_USED: row.when_used}
        fields[name] = shape, description
    return fields


def _parameter_field(row: Parameter) -> Field:
    """The schema's field for a parameter. The language's `any` and `none` are null."""
    if row.kind == "flag":
        return BOOLEAN, row.help
    if row.kind == "cost":
        return nullable(ref("Cost")), row.help
    words = [word for word in row.choices if word not in ("any", "none")]
    if row.repeats:
        return NAMES if row.refers_to or not words else array(enum(words)), row.help
    named = enum(words) if words else NAME if row.refers_to else STRING
    shape = integer(*row.bounds) if row.bounds else named
    if row.name in ("range", "min-range"):
        meaning = "no limit, or " if "any" in row.choices else ""
        return nullable(shape), f"{row.help} Null for {meaning}an aim that has no range."
    for word in {"any", "none"}.intersection(row.choices):
        return nullable(shape), f"{row.help} Null for {word}."
    return shape, row.help


_SIDE = integer(1, limits.MAP_SIDE)
_X = (integer(0, limits.MAP_SIDE - 1), "The column, from 0 in the west.")
_Y = (integer(0, limits.MAP_SIDE - 1), "The row, from 0 in the north.")
CELL_FIELDS = {"cell": (CELL_NAME, "Its name, as players say it."), "x": _X, "y": _Y}
_WIDTH, _HEIGHT = (_SIDE, "The number of columns."), (_SIDE, "The number of rows.")
_MARKER = BLOCKS["marker"]
_EFFECTS = _parameter_fields("marker") | {
    "glyph": (nullable(STRING), "The character that draws it, if it has one."),
    "push": (nullable(ref("Direction")), _MARKER["push"].help),
}

_MAP_DEFINITIONS: dict[str, Json] = {
    "SeaMap": record(
        "A map. Every list of cells is in reading order.",
        width=_WIDTH,
        height=_HEIGHT,
        column_labels=(array(pattern("[A-Z]{1,2}")), "The letters of the columns, by x."),
        row_labels=(array(pattern("[1-9][0-9]?")), "The numbers of the rows, by y."),
        rows=(array(pattern("[.#]+")), "The terrain alone, by y and x: . is water, # an island."),
        islands=(CELLS, "The same islands as in rows."),
        sectors=(array(ref("Sector")), "The sectors, row by row from the north-west."),
        markers=(
            array(ref("Marker")),
            "The markers that lie on this map, or that an event places. They may share cells.",
        ),
    ),
    "Cell": record("A cell.", **CELL_FIELDS),
    "Sector": record(
        "A part of the map, as drones, sonars and surfacing name it.",
        id=(SECTOR_ID, "Its number, as players say it."),
        bounds=(ref("Bounds"), "The rectangle around it, for drawing."),
        cells=(array(CELL_NAME), "Its cells, islands included. This list is authoritative."),
    ),
    "Bounds": record(
        "A rectangle, by its north-west cell.", x=_X, y=_Y, width=_WIDTH, height=_HEIGHT
    ),
    "Direction": {"description": "A heading; north is towards row 1.", **enum(DIRECTIONS)},
    "Marker": record(
        "A kind of marked cell, with the water that it lies on.",
        id=(NAME, "The name by which teams and systems refer to it."),
        title=(TEXT, _MARKER["title"].help),
        notes=(array(TEXT), "Its rules that people, not programs, enforce."),
        **_EFFECTS,
        cells=(CELLS, "Where it lies at the start."),
    ),
}

_SYSTEM, _TEAM, _SURFACING = BLOCKS["system"], BLOCKS["team"], BLOCKS["surfacing"]
_VICTORY = BLOCKS["victory"]
_LISTS = {
    "targets": "The ids of the enemy systems whose gauge it can empty.",
    "stops": "The ids of the systems whose attack it cancels.",
}
_SURFACING_FIELDS = _parameter_fields("surfacing") | {
    "safe_markers": (NAMES, "The ids of the markers where it does no damage; a map may lack them."),
    "free_turns": (nullable(integer()), f"{_SURFACING['free-turns'].help} Null in real time."),
}


def _system(action: Action) -> Json:
    fields = {}
    for name, field in _parameter_fields("system", action).items():
        if name not in ("role", "action", "gauge"):
            fields[name] = (NAMES, _LISTS[name]) if name in _LISTS else field
        if name == "aim":
            fields["aim_marker"] = nullable(NAME), "The marker's id for the aim marker, else null."
    return record(
        f"A system whose action is {action}.",
        id=(NAME, "The name by which lists of systems refer to it."),
        title=(TEXT, _SYSTEM["title"].help),
        notes=(array(TEXT), _SYSTEM["note"].help),
        aliases=(NAMES, _SYSTEM["alias"].help),
        role=_parameter_field(_SYSTEM["role"]),
        action=(const(action), _SYSTEM["action"].help),
        gauge_id=(NAME, "Its own id, or 'scenario'. Systems with one gauge_id share their marks."),
        gauge=(integer(), "The boxes to fill before a use, in this mode."),
        speed=(nullable(enum(SPEEDS)), "The speed that its gauge comes from, for information."),
        **fields,
    )


_SYSTEMS = {f"{action.title().replace('-', '')}System": _system(action) for action in ACTIONS}
_COUNT = {"amount": (integer(1), "How much."), "track": (NAME, "The id of the track.")}
_VICTORIES = {
    "SinkVictory": variant(
        "sink", "Wins by sinking.", teams=(NAMES, "The ids of the teams that must all be sunk.")
    ),
    "ReachVictory": variant(
        "reach",
        _VICTORY["reach"].help,
        marker=(NAME, "The id of the marker."),
        surfaced=(BOOLEAN, "Whether the boat must surface there."),
    ),
    "AfterVictory": variant(
        "after",
        _VICTORY["after"].help,
        turns=(nullable(integer(1)), "The turns that each team gets; null in real time."),
        minutes=(nullable(integer(1)), "The minutes of play; null turn-by-turn."),
        outcome=(
            enum(OUTCOMES),
            "This team wins, it is a draw, the least damaged wins, or who has most on a track; or "
            "a mission is lost.",
        ),
        track=(if_used(nullable(NAME), None), "The id of the track, where the outcome is most."),
    ),
    "HaveVictory": variant("have", _VICTORY["have"].help, **_COUNT),
    "LoseAtVictory": variant("lose-at", _VICTORY["lose-at"].help, **_COUNT),
}

_TEAM_DEFINITIONS: dict[str, Json] = {
    "Team": record(
        "One crew and its boat.",
        id=(NAME, "The name by which lists of teams refer to it."),
        title=(TEXT, _TEAM["title"].help),
        allies=(NAMES, "The ids of the other teams that it wins with."),
        hull=_parameter_field(_TEAM["hull"]),
        start_marker=(nullable(NAME), "The id of the marker where it starts; null for any water."),
        surfacing=(ref("Surfacing"), _TEAM["surfacing"].help),
        victory=(array(ref("Victory")), "Any one of these wins, for its allies too."),
        engineer=(nullable(ref("Engineer")), "Its Engineer's sheet; null for no breakdowns."),
        equipment=(ref("Equipment"), "How it comes by an upgrade."),
        systems=(
            array(ref("System")),
            "All that it can ever use: standard systems, the scenario's own, and its equipment "
            "options, which are not aboard until picked.",
        ),
        departures=(
            array(ref("Departure")),
            "Where its rules differ from the built-in rulesets, for a briefing. Already applied.",
        ),
        tracks=(if_used(array(ref("Track")), []), "Its tracks. All teams have the same ids."),
        victory_notes=(if_used(array(TEXT), []), "Further goals, which people judge. Show them."),
        briefing=(if_used(nullable(TEXT), None), _TEAM["briefing"].help),
        notes=(if_used(array(TEXT), []), "Rules that only this crew reads."),
        victory_is_secret=(
            if_used(BOOLEAN, default=False),
            "Whether to keep victory, victory_notes and their departure from its enemies.",
        ),
    ),
    "Surfacing": record(_TEAM["surfacing"].help, **_SURFACING_FIELDS),
    "Victory": union("One way to end the game, by kind.", _VICTORIES),
    **_VICTORIES,
    "Engineer": record(
        "The Engineer's sheet.",
        panels=(array(ref("Panel")), "The four panels: west, north, south, east."),
        circuits=(array(array(SYMBOL_ID)), BLOCKS["engineer"]["circuit"].help),
    ),
    "Panel": record(
        "The symbols of which a move in one direction marks one.",
        direction=(ref("Direction"), "The heading of the move."),
        symbols=(array(ref("PanelSymbol")), "Its symbols, in order."),
    ),
    "PanelSymbol": record(
        "A possible breakdown.",
        id=(SYMBOL_ID, "Its panel's initial and its place."),
        kind=(enum(SYMBOL_KINDS), "The colour of the systems that it blocks, or radiation."),
    ),
    "Equipment": record(
        "The terms on which a crew carries one upgrade.",
        policy=(enum(POLICIES), "Picked from all or from a list, fixed, or none."),
        options=(NAMES, "The ids of the upgrades that it can carry."),
        optional=(BOOLEAN, "Whether it may take none."),
        swap=(BOOLEAN, "Whether it may change on surfacing."),
    ),
    "System": union("A system, by action.", _SYSTEMS),
    **_SYSTEMS,
    "Departure": record(
        "One value that differs from the built-in rulesets, in the words of the language.",
        block=(
            enum(("team", "system", "surfacing", "movement", "engineer")),
            "What it is part of.",
        ),
        system=(nullable(NAME), "The system's id, where the block is system."),
        title=(nullable(TEXT), "That system's title: one that is switched off is not in systems."),
        parameter=(STRING, "The statement, such as 'range', 'panel west' or 'enabled'."),
        before=(array(STRING), "Its values by the rulesets; empty where it did not apply."),
        after=(array(STRING), "Its values here; empty where it no longer applies."),
    ),
}

MODE_DEFINITIONS: dict[str, Json] = {
    "Mode": record(
        "The whole game in one mode.",
        id=(ref("ModeId"), "Which mode this is."),
        map=(ref("SeaMap"), "The sea."),
        movement=(ref("Movement"), "The rules of a move, the same for all teams."),
        teams=(array(ref("Team")), "The 1 to 8 teams, in playing order."),
        events=(
            if_used(array(ref("GameEvent")), []),
            "The events, in the order in which they run.",
        ),
        decks=(if_used(array(ref("Deck")), []), "The decks, in the order in which they are drawn."),
    ),
    "Movement": record(BLOCKS["scenario"]["movement"].help, **_parameter_fields("movement")),
    **_MAP_DEFINITIONS,
    **_TEAM_DEFINITIONS,
}
