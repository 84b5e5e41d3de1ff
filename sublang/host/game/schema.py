"""The JSON Schema of views, choices, announcements and saved games."""

from functools import cache
from typing import Any, get_args

from sublang.base import limits
from sublang.compiler.document.schema import with_definitions
from sublang.compiler.document.schema_examples import STEP_SHAPES
from sublang.compiler.document.schema_mode import CELL_FIELDS
from sublang.compiler.document.shapes import (
    BOOLEAN,
    CELLS,
    NAME,
    NAMES,
    SECTOR_ID,
    STRING,
    SYMBOL_ID,
    WHEN_USED,
    Field,
    array,
    const,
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
from sublang.host.game.plain_json import (
    CHOICE_FIELDS,
    FELT_FIELDS,
    HEARD_FIELDS,
    PUBLIC_FIELDS,
    REVEALED_FIELDS,
)
from sublang.rules.model.scenario import Json
from sublang.rules.model.steps import Report
from sublang.rules.model.vocabulary import DIE_SIDES, MODES

SAVE_FORMAT, SAVE_VERSION = "sublang.game", 1

COUNT: Json = {"type": "integer", "minimum": 0}
SECONDS: Json = {"type": "number", "minimum": 0, "maximum": limits.LIVE_SECONDS}
ROUND = (COUNT, "The round; 0 in set-up.")
MODE = (enum(MODES), "The id of the mode.")
TEAM = (NAME, "The id of the team.")
WINNERS = (nullable(NAMES), "Their ids; empty for a draw, null while the game goes on.")
TIME = (nullable(SECONDS), "The time that a live game has had; null in any other.")
SEED = (
    {"type": "integer"},
    "It decides the first team, rolls and cards, and guides the crews that advise.",
)
LIVE = (BOOLEAN, "Whether the game has no turns.")
DRILL = (SECONDS, "How long a surfacing takes in a live game.")
CHOICE = (ref("Choice"), "One of the choices in that crew's view.")
_UPGRADE = (nullable(NAME), "The id of the upgrade; null for none.")
_FIELDS: dict[Any, Field] = STEP_SHAPES | {
    "team": (NAME, "The id of the speaker."),
    "round": ROUND,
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
    "event": (NAME, "The id of the event."),
    "deck": (NAME, "The id of the deck."),
    ("roll", "value"): (integer(1, DIE_SIDES), "What the die shows."),
    "placed": (CELLS, "The cells that join the marker."),
    "removed": (CELLS, "The cells that leave it."),
    "number": (COUNT, "Its place in the crew's secret log, from 0."),
    "after": (COUNT, "How many announcements there were by the end of its step."),
}
_FIELDS |= {
    (kind, "team"): (nullable(NAME), "The id of the speaker; null for the sea.")
    for kind in ("track", "map", "event", "roll", "draw")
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
_NOTED = {kind: ("number", "round", "after", *names) for kind, names in FELT_FIELDS.items()}
_FELT = variants("Felt", "An entry of a crew's secret log", _NOTED, _FIELDS)
_ENTRIES = {
    "ChooseEntry": variant("choose", "A crew chose.", team=TEAM, choice=CHOICE),
    "TickEntry": variant("tick", "Time passed.", seconds=(SECONDS, "How much.")),
    "ResignEntry": variant("resign", "A crew gave up.", team=TEAM),
}


def by_id(shape: Json) -> Json:
    return {"type": "object", "additionalProperties": shape}


_KNOWN: dict[str, Field] = {
    "carries": _UPGRADE,
    "damage": (integer(), "How much it has."),
    "uses": (by_id(COUNT), "How often it has used each system, by id."),
    "spent": (NAMES, "The systems that it has used as often as a game allows."),
    "disabled": (NAMES, "The systems that it has given up for a repair."),
    "hacked": (NAMES, "The systems that have been hacked."),
    "waits": (
        SECONDS,
        "After a surfacing: how often its turn must come round before it plays, or in a live "
        "game the seconds left of its drill. Otherwise 0.",
    ),
}
DEFINITIONS: dict[str, Json] = {
    "View": record(
        "All that one crew knows.",
        team=(NAME, "The id of its team."),
        mode=MODE,
        round=ROUND,
        seconds=TIME,
        winners=WINNERS,
        decision=(COUNT, "How many choices this crew has made."),
        asked=(nullable(enum(get_args(Asked))), "What it must decide; null unless waited for."),
        choices=(array(ref("Choice")), "All that it may choose; empty unless waited for."),
        step=(nullable(ref("Choice")), "Its move or dash while it is asked for a mark, or null."),
        attack=(nullable(ref("Attack")), "Null unless it is asked to counter."),
        boat=(ref("Boat"), "Its own boat, after the last complete step."),
        others=(by_id(ref("OtherBoat")), "The other boats, by team id."),
        markers=(by_id(CELLS), "Where each marker lies now, by id."),
        spent_cells=(by_id(CELLS), "The cells that systems have used up, by marker id."),
        decks=(
            by_id(NAMES) | {WHEN_USED: True},
            "The cards that each deck has left, by id. Only in a scenario with decks.",
        ),
        since=(COUNT, "How many announcements `heard` leaves out."),
        heard=(array(ref("Announcement")), "The announcements, the same for all crews."),
        felt=(array(ref("Felt")), "Its secret log, less entries whose `after` is below `since`."),
    ),
    "Boat": record(
        "A crew's own sheets.",
        **{
            name: (nullable(shape), f"{description} Null until it has dived.")
            for name, (shape, description) in CELL_FIELDS.items()
        },
        route=(CELLS, "The cells that it has left since it last surfaced, in reading order."),
        **_KNOWN,
        charges=(by_id(integer()), "Marks, by gauge id."),
        breakdowns=(array(SYMBOL_ID), "The symbols that are marked."),
        mines=(array(ref("Mine")), "Its mines on the map."),
        tracks=(
            by_id(integer()) | {WHEN_USED: True},
            "How much it has, by track id. Only in a scenario with tracks.",
        ),
    ),
    "OtherBoat": record(
        "What everyone knows of a boat.",
        **_KNOWN,
        tracks=(by_id(integer()), "How much it has on each track that is not secret."),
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
    "Felt": union("Something that only one crew knows of its boat, by kind.", _FELT),
    **_FELT,
    "SavedGame": record(
        "A game with all its secrets. A frontend may keep its own data under `frontend`.",
        format=(const(SAVE_FORMAT), "Marks a saved game."),
        format_version=(const(SAVE_VERSION), "The version of this format."),
        scenario=(NAME, "The id of the scenario."),
        rules=(STRING, "A digest of the mode's rules and map, without their texts."),
        mode=MODE,
        seed=SEED,
        live=LIVE,
        drill=DRILL,
        first=(NAME, "The id of the team that the lot drew."),
        log=(array(ref("Entry")), "All that has happened, in order."),
    )
    | {"additionalProperties": True},
    "Entry": union("An entry of a saved game's log, by kind.", _ENTRIES),
    **_ENTRIES,
}
# What a crew can do without, since a frontend's own host need not give it.
_NEEDED = {
    "View": ["team", "round", "asked", "choices", "boat", "heard"],
    "Boat": [*CELL_FIELDS, "route", "carries", "charges", "damage", "breakdowns", "mines"],
}


@cache
def _validator(name: str) -> Any:
    from sublang.compiler.document.validation import validator_for

    lenient = {
        each: DEFINITIONS[each] | {"required": needed, "additionalProperties": True}
        for each, needed in _NEEDED.items()
    }
    return validator_for(with_definitions(name, ref(name), DEFINITIONS | lenient))


def first_misfit(name: str, value: object) -> str | None:
    """The first place in a value that does not fit the definition of this name, or None."""
    try:
        error = next(_validator(name).iter_errors(value), None)
    except RecursionError:  # Nothing that fits is nested so deeply.
        return "$"
    if error is None:
        return None
    needed = error.validator_value if error.validator == "required" else ()
    missing = [field for field in needed if field not in error.instance]
    return ".".join([error.json_path, *missing[:1]]).removeprefix("$.")
