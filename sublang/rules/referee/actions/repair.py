"""Damage is taken away, perhaps at the price of another system."""

from collections.abc import Iterator

from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Step
from sublang.rules.referee.outcomes import Refusal
from sublang.rules.referee.position import Boat, Position


def offers(position: Position, boat: Boat, system: System) -> Iterator[Step]:
    spares = None, *(each.id for each in boat.team.systems)
    steps = (Step(system.action, system=system.id, target=spare) for spare in spares)
    return (step for step in steps if not judge(position, boat, system, step))


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    if not boat.damage:
        return Refusal("no-damage", boat.id)
    if not system.sacrifice:
        return Refusal("invalid-target", boat.id, fault="unwanted") if step.target else None
    target = boat.systems.get(step.target)
    if not target or target.role != "standard" or target is system:
        return Refusal("invalid-target", boat.id, fault="no-sacrifice")
    if target.id in boat.disabled:
        return Refusal("invalid-target", boat.id, target.id, fault="given-up")
    return None


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    if system.sacrifice:
        boat.disabled |= {boat.systems[step.target].id}
    position.mend(boat, system.amount or 0, system.id)
