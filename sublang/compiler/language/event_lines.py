"""A parsed line of an event or a deck to its trigger, condition or effect."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sublang.compiler.language.layer import Place
from sublang.compiler.language.parameter import REFERENCES
from sublang.compiler.language.parsed_line import ParsedLine, Part
from sublang.rules.model.event_rules import Condition, Effect, Trigger
from sublang.rules.model.event_traits import EFFECTS, TRIGGERS

# The effects that share their keyword with another.
_BY_SPELLING = {
    (each.keyword, each.link or each.last_word): kind
    for kind, each in EFFECTS.items()
    if each.keyword
}


class EventLine(NamedTuple):
    value: Trigger | Condition | Effect  # With its systems as they are written.
    place: Place  # The whole line.
    names: tuple[Part, ...]  # Still to be looked up.


def read_event_line(line: ParsedLine) -> EventLine:
    statement = line.statement
    names = tuple(part for part in line.parts if part.terminal in REFERENCES)
    place = Place(statement, statement.keyword, statement.values[-1])
    return EventLine(_value(line, tuple(part.value for part in names)), place, names)


def kind_of(keywords: Sequence[str]) -> Any:
    """The kind of trigger, condition or effect whose line has these keywords, less `attacker`."""
    match keywords:
        case ["when", kind, *further]:
            return kind if kind in TRIGGERS else "-".join([kind, *further])
        case ["if" | "unless", kind, *_]:
            return kind
    return _BY_SPELLING.get((keywords[0], keywords[-1]), keywords[0])


def _value(line: ParsedLine, names: tuple[str, ...]) -> Trigger | Condition | Effect:
    said = {part.terminal: part.value for part in line.parts}
    marker, other, *_ = (
        *(part.value for part in line.parts if part.terminal == "MARKER"),
        None,
        None,
    )
    track, amount = said.get("TRACK"), said.get("N", said.get("PIPS"))
    turns, minutes = line.time() if "COUNT" in said else (None, None)
    words: list[Any] = [line.statement.keyword.word, *line.keywords]
    keyword, *rest = words[(attacker := words[0] == "attacker") :]
    kind = kind_of([keyword, *rest])
    match keyword:
        case "when":
            systems = names if "SYSTEM" in said else None
            return Trigger(kind, marker, systems, turns, minutes, said.get("DECK"))
        case "if" | "unless":
            teams = tuple(dict.fromkeys(names)) if "TEAM" in said else ()
            unless = keyword == "unless"
            return Condition(kind, unless, marker, teams, track, amount or 0, other, turns, minutes)
    fields = EFFECTS[kind].fields
    return Effect(
        kind,
        attacker,
        amount=amount,
        track=track,
        system=said.get("SYSTEM"),
        symbol_kind=rest[0] if "symbol_kind" in fields else None,
        marker=marker,
        reveals=rest[0] if "reveals" in fields else None,
        other_marker=other,
        direction=rest[0] if "direction" in fields else None,
    )
