"""The schema's definitions for tracks, events and decks."""

from typing import get_args

from sublang.base import limits
from sublang.compiler.document.event_lines import CONDITION_FIELDS, EFFECT_FIELDS, TRIGGER_FIELDS
from sublang.compiler.document.shapes import (
    BOOLEAN,
    NAME,
    NAMES,
    TEXT,
    Field,
    array,
    enum,
    if_used,
    integer,
    nullable,
    record,
    ref,
    union,
    variant,
    variants,
)
from sublang.compiler.language.table import BLOCKS
from sublang.rules.model.event_traits import CONDITIONS, EFFECTS, HITS
from sublang.rules.model.scenario import Json
from sublang.rules.model.steps import RevealKind
from sublang.rules.model.vocabulary import DIE_SIDES, SYMBOL_KINDS

EVENT_MECHANISMS = (
    *(f"when:{kind}" for kind in TRIGGER_FIELDS),
    *(f"if:{kind}" for kind in CONDITION_FIELDS),
    *(f"effect:{kind}" for kind in EFFECT_FIELDS),
)
EVENT_SHAPES: dict[str, Field] = {
    "marker": (NAME, "The id of the marker; a map may lack it."),
    "other_marker": (NAME, "The id of the line's second marker; a map may lack it."),
    "direction": (ref("Direction"), "Where the marker's cells go."),
    "deck": (NAME, "The id of the deck."),
    "systems": (NAMES, "The ids of the systems."),
    "turns": (nullable(integer(1)), "The turns that each team has had; null in real time."),
    "minutes": (nullable(integer(1)), "The minutes of play; null turn-by-turn."),
    "teams": (NAMES, "The ids of the teams."),
    "track": (NAME, "The id of the track."),
    "amount": (integer(), "How much; in a condition, at least."),
    "attacker": (BOOLEAN, "Whether it acts on the enemy whose step hit the boat."),
    "system": (NAME, "The id of the system; a team may lack it."),
    "symbol_kind": (enum(SYMBOL_KINDS), "The kind of symbol that is marked."),
    "reveals": (enum(get_args(RevealKind)), "What the crew announces."),
}
_ALL = (nullable(integer()), "How much; null for as much as can be.")
_TRIGGER_SHAPES = EVENT_SHAPES | {
    (kind, "systems"): (nullable(NAMES), "The ids of the weapons; null for any.") for kind in HITS
}
_EFFECT_SHAPES = EVENT_SHAPES | {
    (kind, "amount"): _ALL for kind, traits in EFFECTS.items() if traits.last_word
}
_AMOUNTS: dict[str, Field] = {
    "surroundings": (integer(), "The most columns and rows between the boat and the marker."),
    "die": (integer(1, DIE_SIDES), "The least that the die must show."),
}
_CONDITION_SHAPES = EVENT_SHAPES | {
    (kind, "amount"): _AMOUNTS[each.reads]
    for kind, each in CONDITIONS.items()
    if each.reads in _AMOUNTS
}
_TRIGGERS = variants("Trigger", "Trigger", TRIGGER_FIELDS, _TRIGGER_SHAPES)
_CONDITIONS = variants("Condition", "Condition", CONDITION_FIELDS, _CONDITION_SHAPES)
_EFFECTS = variants("Effect", "Effect", EFFECT_FIELDS, _EFFECT_SHAPES)
_TRACK, _EVENT = BLOCKS["track"], BLOCKS["event"]
_TEXTS: dict[str, Field] = {
    "title": (TEXT, _EVENT["title"].help),
    "notes": (array(TEXT), "Its rules that people, not programs, enforce."),
}
_CONDITION = (ref("Condition"), "What is tested.")

EVENT_DEFINITIONS: dict[str, Json] = {
    "Track": record(
        "A number that a boat has, from 0 up.",
        id=(NAME, "The name by which events, costs and goals refer to it."),
        **_TEXTS,
        max=(integer(1, limits.TRACK_BOXES), _TRACK["max"].help),
        start=(integer(0, limits.TRACK_BOXES), _TRACK["start"].help),
        secret=(BOOLEAN, _TRACK["secret"].help),
        shared=(if_used(enum(_TRACK["shared"].choices), "no"), _TRACK["shared"].help),
    ),
    "Cost": record(
        "What a use takes from a track.",
        track=EVENT_SHAPES["track"],
        amount=(integer(1), "How much."),
    ),
    "GameEvent": record(
        BLOCKS["scenario"]["event"].help,
        id=(NAME, "Its name for programs."),
        **_TEXTS,
        when=(array(ref("Trigger")), _EVENT["when"].help),
        body=(array(ref("EventLine")), "Run in order, up to the first condition that fails."),
        happens_to=(if_used(enum(_EVENT["happens-to"].choices), "boat"), _EVENT["happens-to"].help),
    ),
    "Deck": record(
        BLOCKS["scenario"]["deck"].help,
        id=(NAME, "The name by which its cards refer to it."),
        **_TEXTS,
        when=(array(ref("Trigger")), "When a card is drawn: by start, after or every."),
    ),
    "Trigger": union("What sets an event off, by kind.", _TRIGGERS),
    **_TRIGGERS,
    "EventLine": union("A condition or an effect, by kind.", ["IfLine", "UnlessLine", *_EFFECTS]),
    "IfLine": variant("if", _EVENT["if"].help, condition=_CONDITION),
    "UnlessLine": variant("unless", _EVENT["unless"].help, condition=_CONDITION),
    "Condition": union("Something that holds or not, by kind.", _CONDITIONS),
    **_CONDITIONS,
    **_EFFECTS,
}
