"""What the use of any system needs and costs, whatever its action."""

from sublang.rules.model.scenario import System
from sublang.rules.referee.outcomes import Refusal
from sublang.rules.referee.position import Boat, Position


def judge_use(position: Position, boat: Boat, name: str | None) -> Refusal | None:
    system = boat.systems.get(name)
    if not (system and boat.has_aboard(system)):
        return Refusal("not-aboard", boat.id, system.id if system else name)
    if refusal := judge_spending(position, boat, system):
        return refusal
    return Refusal("move-first", boat.id) if boat.must_move else None


def judge_spending(position: Position, boat: Boat, system: System) -> Refusal | None:
    if system.id in boat.disabled:
        return Refusal("disabled", boat.id, system.id)
    if boat.has_used_up(system):
        return Refusal("used-up", boat.id, system.id)
    if boat.charge(system) < system.gauge:
        return Refusal("not-charged", boat.id, system.id)
    if refusal := judge_breakdowns(boat, system, system.blocked_by):
        return refusal
    if system.costs and boat.tracks[system.costs.track] < system.costs.amount:
        return Refusal("cannot-pay", boat.id, system.id)
    if system.only_on and not position.is_on(boat, system.only_on):
        return Refusal("not-here", boat.id, system.id)
    return None


def judge_breakdowns(boat: Boat, system: System, colour: str | None) -> Refusal | None:
    blocking = boat.breakdowns & boat.sheet.kinds.get(colour, 0)
    return Refusal("breakdown", boat.id, system.id, symbols=blocking) if blocking else None


def spend(position: Position, boat: Boat, system: System) -> None:
    count_use(boat, system)
    if system.costs:
        position.add_to_track(boat, system.costs.track, -system.costs.amount)


def count_use(boat: Boat, system: System) -> None:
    boat.charges[system.gauge_id] = 0
    boat.uses[system.id] = boat.uses.get(system.id, 0) + 1
