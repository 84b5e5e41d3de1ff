"""A parsed line of an `event` block to its trigger, condition or effect."""

from typing import Any, NamedTuple

from sublang.compiler.language.layer import Place
from sublang.compiler.language.parsed_line import ParsedLine, Part
from sublang.rules.model.event_rules import Condition, Effect, Trigger
from sublang.rules.model.event_traits import EFFECTS, TRIGGERS

# The effects that share their keyword with another.
_BY_SPELLING = {(each.keyword, each.last_word): k for k, each in EFFECTS.items() if each.keyword}


class EventLine(NamedTuple):
    value: Trigger | Condition | Effect  # With its systems as they are written.
    place: Place  # The whole line.
    names: tuple[Part, ...]  # Still to be looked up.


def read_event_line(line: ParsedLine) -> EventLine:
    statement = line.statement
    names = tuple(part for part in line.parts if part.terminal not in ("", "N", "COUNT"))
    place = Place(statement, statement.keyword, statement.values[-1])
    return EventLine(_value(line, tuple(part.value for part in names)), place, names)


def _value(line: ParsedLine, names: tuple[str, ...]) -> Trigger | Condition | Effect:
    said = {part.terminal: part.value for part in line.parts}
    marker, track = said.get("MARKER"), said.get("TRACK")
    words: list[Any] = [line.statement.keyword.word, *line.keywords]
    match words:
        case ["when", kind, _] if "turns" in TRIGGERS[kind].fields:
            return Trigger(kind, None, None, *line.time())
        case ["when", kind]:
            return Trigger(kind, marker, names if "SYSTEM" in said else None)
        case ["if" | "unless" as word, kind]:
            teams = tuple(dict.fromkeys(names)) if "TEAM" in said else ()
            return Condition(kind, word == "unless", marker, teams, track, said.get("N", 0))
    keyword, *rest = words[(attacker := words[0] == "attacker") :]
    kind = _BY_SPELLING.get((keyword, *rest), keyword)
    fields = EFFECTS[kind].fields
    return Effect(
        kind,
        attacker,
        amount=said.get("N"),
        track=track,
        system=said.get("SYSTEM"),
        symbol_kind=rest[0] if "symbol_kind" in fields else None,
        marker=marker,
        reveals=rest[0] if "reveals" in fields else None,
    )
