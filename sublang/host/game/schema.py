"""The JSON Schema of views, choices, announcements and the lines of `sublang referee`."""

from typing import Any, get_args

from sublang.compiler.document.schema import with_definitions
from sublang.compiler.document.schema_examples import STEP_SHAPES
from sublang.compiler.document.schema_mode import CELL_FIELDS
from sublang.compiler.document.shapes import (
    CELLS,
    NAME,
    NAMES,
    SECTOR_ID,
    STRING,
    SYMBOL_ID,
    WHEN_USED,
    Field,
    array,
    enum,
    integer,
    nullable,
    record,
    ref,
    union,
    variant,
    variants,
)
from sublang.host.game.choices import Asked
from sublang.host.game.plain_json import CHOICE_FIELDS, HEARD_FIELDS, PUBLIC_FIELDS, REVEALED_FIELDS
from sublang.host.game.protocol import Fault
from sublang.rules.model.scenario import Json
from sublang.rules.model.steps import Report

_ROUND = ({"type": "integer", "minimum": 0}, "The round; 0 in set-up.")
_UPGRADE = (nullable(NAME), "The id of the upgrade; null for none.")
_FIELDS: dict[Any, Field] = STEP_SHAPES | {
    "team": (NAME, "The id of the speaker."),
    "round": _ROUND,
    ("equip", "system"): _UPGRADE,
    "system": (NAME, "The id of the system."),
    "symbol": (SYMBOL_ID, "The breakdown that is marked."),
    "sector": (SECTOR_ID, "The id of the sector."),
    "answers": (
        array(ref("Answer")),
        "What a crew says of its position, in the order row, column, sector.",
    ),
    "report": (enum(r for r in get_args(Report) if r != "sector"), "Of a blast or a question."),
    "damage": (integer(), "The boat's new total."),
    "track": (NAME, "The id of the track."),
    "value": (integer(), "How much the boat now has on it."),
    "marker": (NAME, "The id of the marker."),
}
_OPTIONAL = {"use": PUBLIC_FIELDS, "reveal": REVEALED_FIELDS}
_FIELDS |= {
    (kind, name): (shape | {WHEN_USED: True}, f"{description} Only if that is announced.")
    for kind, names in _OPTIONAL.items()
    for name, (shape, description) in _FIELDS.items()
    if name in names
}
_ANNOUNCED = {k: ("team", "round", *f, *_OPTIONAL.get(k, ())) for k, f in HEARD_FIELDS.items()}
_CHOICES = variants("Choice", "A choice", CHOICE_FIELDS, _FIELDS)
_HEARD = variants("Announcement", "An announcement", _ANNOUNCED, _FIELDS)
_REQUESTS = {
    "StateRequest": variant("state", "Asks how the game stands."),
    "ViewRequest": variant("view", "Asks what a crew knows.", team=(NAME, "The id of its team.")),
    "ChooseRequest": variant(
        "choose",
        "Chooses for the crew that is waited for. The reply is the new state.",
        choice=(ref("Choice"), "One of the choices in its view."),
    ),
    "RecordRequest": variant("record", "Asks for the game so far."),
}
_REPLIES = {
    "StateReply": variant(
        "state",
        "How the game stands. It is also the first line, unasked.",
        teams=(NAMES, "The ids of all teams."),
        round=_ROUND,
        waiting_for=(nullable(NAME), "The id of the team that must choose; null at the end."),
        winners=(nullable(NAMES), "Their ids; empty for a draw, null while the game goes on."),
    ),
    "ViewReply": variant("view", "For one crew's eyes.", view=(ref("View"), "What it knows.")),
    "RecordReply": variant(
        "record", "It holds every secret.", record=(ref("Example"), "The game so far.")
    ),
    "ErrorReply": variant(
        "error",
        "The line was not taken, and nothing has changed.",
        reason=(enum(get_args(Fault)), "Why, for programs."),
        message=(STRING, "Why, for people."),
    ),
}
_DEFINITIONS: dict[str, Json] = {
    "View": record(
        "All that one crew knows.",
        team=(NAME, "The id of its team."),
        round=_ROUND,
        asked=(nullable(enum(get_args(Asked))), "What it must decide; null unless waited for."),
        choices=(array(ref("Choice")), "All that it may choose; empty unless waited for."),
        boat=(ref("Boat"), "Its own boat, after the last complete step."),
        heard=(array(ref("Announcement")), "Every announcement so far, the same for all crews."),
        attack=(nullable(ref("Attack")), "Null unless it is asked to counter."),
    ),
    "Boat": record(
        "A crew's own sheets.",
        **{
            name: (nullable(shape), f"{description} Null until it has dived.")
            for name, (shape, description) in CELL_FIELDS.items()
        },
        route=(CELLS, "The cells that it has left since it last surfaced, in reading order."),
        carries=_UPGRADE,
        charges=({"type": "object", "additionalProperties": integer()}, "Marks, by gauge id."),
        damage=(integer(), "How much it has."),
        breakdowns=(array(SYMBOL_ID), "The symbols that are marked."),
        mines=(array(ref("Mine")), "Its mines on the map."),
        tracks=(
            {"type": "object", "additionalProperties": integer(), WHEN_USED: True},
            "How much it has, by track id. Only in a scenario with tracks.",
        ),
    ),
    "Mine": record("A mine that a crew has laid.", **CELL_FIELDS, system=_FIELDS["system"]),
    "Attack": record(
        "What a defender knows of an attack.",
        team=(NAME, "The id of the attacker."),
        system=_FIELDS["system"],
    ),
    "Choice": union("Something that a crew may decide, by kind.", _CHOICES),
    **_CHOICES,
    "Announcement": union("Something that everyone hears, by kind.", _HEARD),
    **_HEARD,
    "Request": union("A line to sublang referee, by kind.", _REQUESTS),
    **_REQUESTS,
    "Reply": union("A line from sublang referee, by kind.", _REPLIES),
    **_REPLIES,
}


def game_schema() -> Json:
    names = "View", "Choice", "Announcement", "Example", "Request", "Reply"
    root = {"description": "Any value of a hosted game.", "anyOf": [ref(name) for name in names]}
    return with_definitions("Game", root, _DEFINITIONS)
