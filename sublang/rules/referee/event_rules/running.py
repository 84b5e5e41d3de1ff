"""An event's body runs from top to bottom, and stops at the first condition that fails."""

from collections.abc import Iterable
from typing import assert_never

from sublang.rules.model.cues import due_round
from sublang.rules.model.event_rules import Condition, EventRule
from sublang.rules.model.reach import square
from sublang.rules.referee.event_rules.effects import actor, take_effect
from sublang.rules.referee.event_rules.occasions import Occasion
from sublang.rules.referee.outcomes import EventRan, EventStopped, Rolled
from sublang.rules.referee.position import Boat, Position


def run_events(position: Position, occasions: Iterable[Occasion]) -> None:
    for occasion in occasions:
        if occasion.boat.is_afloat or occasion.outlasts_boat:
            _run(position, occasion)


def _run(position: Position, occasion: Occasion) -> None:
    event, boat, hit_by, _ = occasion
    team, has_happened = actor(boat, event), False
    position.event_lines += 1
    for index, line in enumerate(event.body):
        position.event_lines += 1
        if isinstance(line, Condition):
            if _holds(position, boat, line, event) == line.unless:
                position.outcomes.append(EventStopped(team, event, index))
                return
            continue
        if not has_happened:
            has_happened = True
            position.outcomes.append(EventRan(team, event))
        if not line.attacker:
            take_effect(position, boat, line, event)
        elif hit_by and not position.judge_enemy(boat, hit_by):
            take_effect(position, position.boats[hit_by], line, event)
    if not has_happened:  # It has only its note to say what happens.
        position.outcomes.append(EventRan(team, event))


def _holds(position: Position, boat: Boat, condition: Condition, event: EventRule) -> bool:
    """Whether the condition is true of the boat, leaving its `unless` aside. It may roll a die."""
    board, cells = position.board, position.marks.get(condition.marker, 0)
    match condition.kind:
        case "on":
            return bool(cells & boat.spot)
        case "team":
            return boat.id in condition.teams
        case "have":
            assert condition.track
            return boat.tracks[condition.track] >= condition.amount
        case "damage":
            return boat.damage >= condition.amount
        case "after":
            return position.rounds_ended >= (due_round(position.mode, condition) or 0)
        case "near":
            return bool(
                boat.spot and cells & square(board, board.first(boat.spot), condition.amount)
            )
        case "meets":
            return bool(cells & position.marks.get(condition.other_marker, 0))
        case "roll":
            assert position.chance
            team = actor(boat, event)
            position.outcomes.append(rolled := Rolled(team, event, position.chance.roll(team)))
            return rolled.pips >= condition.amount
        case _:
            assert_never(condition.kind)
