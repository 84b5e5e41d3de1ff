"""Which events a step sets off, and for which boats. All is settled before any of them runs."""

from collections.abc import Set as AbstractSet
from typing import NamedTuple, assert_never

from sublang.rules.model.event_rules import EventRule, Trigger
from sublang.rules.model.steps import Step
from sublang.rules.model.vocabulary import ACTIONS, MOVING
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.outcomes import Countered, Reported
from sublang.rules.referee.position import Boat, Position


class Occasion(NamedTuple):
    event: EventRule
    boat: Boat
    hit_by: str | None = None  # The team whose step it was, if a `when hit` is met.


class _Part(NamedTuple):
    """What one boat had to do with a step."""

    boat: Boat
    did: str | None  # The kind of the step, if it was its own.
    used: str | None
    struck_by: AbstractSet[str]  # The systems of the explosions that hit it.


def occasions_of(position: Position, step: Step) -> list[Occasion]:
    """In the order in which they run, once the step has been applied."""
    parts, occasions = _parts(position, step), []
    for event in position.mode.events:
        position.event_lines += len(event.when) * len(parts)
        for part in parts:
            if met := [when.kind for when in event.when if _is_met(position, when, part)]:
                occasions.append(Occasion(event, part.boat, step.team if "hit" in met else None))
    return occasions


def _parts(position: Position, step: Step) -> list[_Part]:
    used, struck_by, chain = {}, {}, Chain()
    if step.kind in ACTIONS:
        used[step.team] = position.boats[step.team].systems[step.system].id
    for outcome in position.outcomes:
        if isinstance(outcome, Chain):
            chain = outcome
        elif isinstance(outcome, Countered):
            used[outcome.team] = outcome.system
        elif isinstance(outcome, Reported) and outcome.report in ("direct", "indirect"):
            hits = (each for each in chain.explosions if each.blast.cells & outcome.spot)
            struck_by[outcome.team] = {each.system.id for each in hits}
    return [
        _Part(
            boat,
            step.kind if name == step.team else None,
            used.get(name),
            struck_by.get(name, set()),
        )
        for name, boat in position.boats.items()
        if name == step.team or name in used or name in struck_by
    ]


def _is_met(position: Position, when: Trigger, part: _Part) -> bool:
    match when.kind:
        case "move" | "surface":
            return part.did == when.kind
        case "enter":
            is_there = position.marks.get(when.marker, 0) & part.boat.spot
            return part.did in MOVING and bool(is_there)
        case "use":
            return part.used in (when.systems or ())
        case "hit":
            weapons = part.struck_by if when.systems is None else when.systems
            return not part.struck_by.isdisjoint(weapons)
        case "start" | "after" | "every":
            return False  # They are the clock's.
        case _:
            assert_never(when.kind)
