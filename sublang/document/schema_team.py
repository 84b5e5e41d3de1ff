"""The schema's definitions for a team and its systems."""

from sublang.document.schema_parameters import parameter_field, parameter_fields
from sublang.document.shapes import (
    BOOLEAN,
    NAME,
    NAMES,
    STRING,
    SYMBOL_ID,
    TEXT,
    array,
    const,
    enum,
    integer,
    nullable,
    record,
    ref,
    union,
)
from sublang.language.table import BLOCKS
from sublang.model.scenario import Json
from sublang.model.vocabulary import ACTIONS, OUTCOMES, POLICIES, SPEEDS, SYMBOL_KINDS, Action

_SYSTEM, _TEAM, _SURFACING = BLOCKS["system"], BLOCKS["team"], BLOCKS["surfacing"]
_VICTORY = BLOCKS["victory"]
_LISTS = {
    "targets": "The ids of the enemy systems whose gauge it can empty.",
    "stops": "The ids of the systems whose attack it cancels.",
}
_SURFACING_FIELDS = parameter_fields("surfacing") | {
    "safe_markers": (NAMES, "The ids of the markers where it does no damage; a map may lack them."),
    "free_turns": (nullable(integer()), f"{_SURFACING['free-turns'].help} Null in real time."),
}


def _system(action: Action) -> Json:
    fields = {}
    for name, field in parameter_fields("system", action).items():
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
        role=parameter_field(_SYSTEM["role"]),
        action=(const(action), _SYSTEM["action"].help),
        gauge_id=(NAME, "Its own id, or 'scenario'. Systems with one gauge_id share their marks."),
        gauge=(integer(1), "The boxes to fill before a use, in this mode."),
        speed=(nullable(enum(SPEEDS)), "The speed that its gauge comes from, for information."),
        **fields,
    )


_SYSTEMS = {f"{action.title().replace('-', '')}System": _system(action) for action in ACTIONS}
_KIND = "Which kind of line this is."
_VICTORIES = {
    "SinkVictory": record(
        "Wins by sinking.",
        kind=(const("sink"), _KIND),
        teams=(NAMES, "The ids of the teams that must all be sunk."),
    ),
    "ReachVictory": record(
        _VICTORY["reach"].help,
        kind=(const("reach"), _KIND),
        marker=(NAME, "The id of the marker."),
        surfaced=(BOOLEAN, "Whether the boat must surface there."),
    ),
    "AfterVictory": record(
        _VICTORY["after"].help,
        kind=(const("after"), _KIND),
        turns=(nullable(integer(1)), "The turns that each team gets; null in real time."),
        minutes=(nullable(integer(1)), "The minutes of play; null turn-by-turn."),
        outcome=(enum(OUTCOMES), "This team wins, it is a draw, or the least damaged wins."),
    ),
}

TEAM_DEFINITIONS: dict[str, Json] = {
    "Team": record(
        "One crew and its boat.",
        id=(NAME, "The name by which lists of teams refer to it."),
        title=(TEXT, _TEAM["title"].help),
        allies=(NAMES, "The ids of the other teams that it wins with."),
        hull=parameter_field(_TEAM["hull"]),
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
