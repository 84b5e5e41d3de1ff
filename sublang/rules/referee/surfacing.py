"""Surfacing, and the swap of an upgrade."""

from sublang.rules.model.scenario import SCENARIO_GAUGE
from sublang.rules.model.steps import Step
from sublang.rules.referee.outcomes import MinesErased, Refusal, Reported, Revealed
from sublang.rules.referee.position import Boat, Position


def judge(position: Position, boat: Boat, step: Step) -> Refusal | None:
    equipment = boat.team.equipment
    if step.swap and not equipment.swap:
        return Refusal("no-swap", boat.id)
    is_on_offer = step.system in equipment.options if step.system else equipment.optional
    return Refusal("not-on-offer", boat.id, step.system) if step.swap and not is_on_offer else None


def apply(position: Position, boat: Boat, step: Step) -> None:
    if step.swap and step.system != boat.carries:
        _swap(position, boat, step.system)
    boat.route = boat.breakdowns = 0
    if boat.spot:
        position.outcomes.append(Reported(boat.id, "sector", boat.spot))
    rules = boat.team.surfacing
    if boat.spot and rules.reveals == "cell":
        position.outcomes.append(Revealed(boat.id, "cell", boat.spot))
    if not position.is_on(boat, rules.safe_markers):
        position.hurt(boat, rules.damage, rules)
    position.arrive(boat, surfaced=True)


def _swap(position: Position, boat: Boat, name: str | None) -> None:
    boat.carries = name
    boxes = boat.systems[name].gauge if name else 0
    boat.charges[SCENARIO_GAUGE] = min(boat.charges.get(SCENARIO_GAUGE, 0), boxes)
    for system in boat.team.systems:
        if system.erased_on_swap and boat.mines.pop(system.id, 0):
            position.outcomes.append(MinesErased(boat.id, system.id))
