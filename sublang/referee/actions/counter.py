"""A defender stops an attack. That is part of the attack, and no step of its own."""

from sublang.model.scenario import System
from sublang.model.steps import Step
from sublang.referee.events import Countered, Refusal
from sublang.referee.position import Boat, Position
from sublang.referee.uses import judge_spending, spend


def counter_of(defender: Boat, attacking: str) -> System | Refusal:
    """The first system that stops the attack and can be spent, or why there is none."""
    refusals = []
    for system in defender.team.systems:
        if attacking in (system.stops or ()) and defender.has_aboard(system):
            if not (refusal := judge_spending(defender, system)):
                return system
            refusals.append(refusal)
    return refusals[0] if refusals else Refusal("cannot-counter", defender.id, attacking)


def judge_attempt(
    position: Position, boat: Boat, system: System, step: Step, *, is_attack: bool
) -> Refusal | None:
    if not step.countered_by:
        return None
    if refusal := position.judge_enemy(boat, step.countered_by):
        return refusal
    if not is_attack:
        return Refusal("cannot-counter", step.countered_by, system.id)
    found = counter_of(position.boats[step.countered_by], system.id)
    return found if isinstance(found, Refusal) else None


def stop(position: Position, defender: Boat, attacking: System) -> None:
    system = counter_of(defender, attacking.id)
    assert isinstance(system, System)
    spend(defender, system)
    position.events.append(Countered(defender.id, system.id, attacking.id))
