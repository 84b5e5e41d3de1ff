"""An event's body runs from top to bottom, and stops at the first condition that fails."""

from collections.abc import Iterable
from typing import assert_never

from sublang.rules.model.event_rules import Condition
from sublang.rules.referee.event_rules.effects import take_effect
from sublang.rules.referee.event_rules.occasions import Occasion
from sublang.rules.referee.outcomes import EventRan, EventStopped
from sublang.rules.referee.position import Boat, Position


def run_events(position: Position, occasions: Iterable[Occasion]) -> None:
    for occasion in occasions:
        if occasion.boat.is_afloat or occasion.hit_by:
            _run(position, occasion)


def _run(position: Position, occasion: Occasion) -> None:
    event, boat, hit_by = occasion
    has_happened = False
    position.event_lines += 1
    for index, line in enumerate(event.body):
        position.event_lines += 1
        if isinstance(line, Condition):
            if holds(position, boat, line) == line.unless:
                position.outcomes.append(EventStopped(boat.id, event, index))
                return
            continue
        if not has_happened:
            has_happened = True
            position.outcomes.append(EventRan(boat.id, event))
        if not line.attacker:
            take_effect(position, boat, line, event)
        elif hit_by and not position.judge_enemy(boat, hit_by):
            take_effect(position, position.boats[hit_by], line, event)
    if not has_happened:  # It has only its note to say what happens.
        position.outcomes.append(EventRan(boat.id, event))


def holds(position: Position, boat: Boat, condition: Condition) -> bool:
    """Whether the condition is true of the boat, leaving its `unless` aside."""
    match condition.kind:
        case "on":
            return bool(position.marks.get(condition.marker, 0) & boat.spot)
        case "team":
            return boat.id in condition.teams
        case "have":
            assert condition.track
            return boat.tracks[condition.track] >= condition.amount
        case "damage":
            return boat.damage >= condition.amount
        case _:
            assert_never(condition.kind)
