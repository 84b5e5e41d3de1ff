"""A move, or the journey of a dash, with its gauge, its symbol and the markers it meets."""

from sublang.rules.model.geometry import Cells
from sublang.rules.model.steps import Step
from sublang.rules.referee.outcomes import CircuitErased, Pushed, Refusal
from sublang.rules.referee.position import Boat, Position
from sublang.rules.referee.sheet import first_complete


def judge(position: Position, boat: Boat, step: Step, emptied: str | None = None) -> Refusal | None:
    """Why a move or a dash is refused, or None. A dash first spends the `emptied` gauge."""
    assert step.direction
    refusal = judge_course(position, boat, step.direction, step.distance)
    return refusal or judge_marks(boat, step.direction, step.charge, step.symbol, emptied)


def judge_marks(
    boat: Boat, direction: str, charge: str | None, symbol: str | None, emptied: str | None
) -> Refusal | None:
    if charge and (refusal := judge_charge(boat, charge, emptied)):
        return refusal
    return judge_symbol(boat, direction, symbol) if symbol else None


def judge_course(position: Position, boat: Boat, direction: str, distance: int) -> Refusal | None:
    if not (spot := boat.spot):
        return Refusal("no-position", boat.id)
    inside, left, right = position.headings[direction]
    for _ in range(distance):
        if not spot & inside:
            return Refusal("off-map", boat.id, None, spot)
        spot = spot << left >> right
        if spot & position.board.islands:
            return Refusal("island", boat.id, None, spot)
        may_be_barred = spot & boat.route or boat.mines or position.blocking
        if may_be_barred and (refusal := judge_entry(position, boat, spot)):
            return refusal
    return None


def judge_entry(position: Position, boat: Boat, spot: Cells) -> Refusal | None:
    """Why the boat may not enter this cell of water, or None."""
    blocked_by = position.mode.movement.blocked_by
    if position.blocking and spot & position.blocked:
        return Refusal("blocked", boat.id, None, spot)
    if spot & boat.route and "route" in blocked_by:
        return Refusal("own-route", boat.id, None, spot)
    if spot & boat.mined and "mines" in blocked_by:
        return Refusal("own-mine", boat.id, None, spot)
    return None


def judge_charge(boat: Boat, name: str, emptied: str | None = None) -> Refusal | None:
    system = boat.systems.get(name)
    if not (system and boat.has_aboard(system)):
        return Refusal("not-aboard", boat.id, system.id if system else name)
    if system.id in boat.disabled:
        return Refusal("disabled", boat.id, system.id)
    gauge = system.gauge_id
    if (0 if gauge == emptied else boat.charges.get(gauge, 0)) >= system.gauge:
        return Refusal("gauge-full", boat.id, system.id)
    return None


def judge_symbol(boat: Boat, direction: str, symbol: str) -> Refusal | None:
    bit = boat.sheet.bits.get(symbol, 0)
    if not bit & boat.sheet.panels.get(direction, 0):
        return Refusal("wrong-panel", boat.id)
    return Refusal("already-marked", boat.id) if bit & boat.breakdowns else None


def apply(position: Position, boat: Boat, step: Step) -> None:
    assert step.direction
    _advance(position, boat, step.direction, step.distance)
    boat.must_move = False
    if step.charge:
        gauge = boat.systems[step.charge].gauge_id
        boat.charges[gauge] = boat.charges.get(gauge, 0) + 1
    if step.symbol:
        mark_breakdown(position, boat, step.symbol)
    if boat.spot & position.marked:
        _meet_markers(position, boat)


def _advance(position: Position, boat: Boat, direction: str, distance: int) -> None:
    _, left, right = position.headings[direction]
    for _ in range(distance):
        boat.route |= boat.spot
        boat.spot = boat.spot << left >> right
    boat.route &= ~boat.spot


def mark_breakdown(position: Position, boat: Boat, symbol: str) -> None:
    boat.breakdowns |= boat.sheet.bits[symbol]
    overload = first_complete(boat.sheet.overloads_with[symbol], boat.breakdowns)
    if overload and overload.kind == "circuit":
        boat.breakdowns ^= overload.symbols
        position.outcomes.append(CircuitErased(boat.id, symbol, overload))
    elif overload:
        boat.breakdowns = 0
        position.hurt(boat, 1, overload)


def _meet_markers(position: Position, boat: Boat) -> None:
    spot = boat.spot
    markers = [marker for marker in position.mode.map.markers if position.marks[marker.id] & spot]
    for marker in markers:
        position.hurt(boat, marker.entry_damage, marker)
    if position.arrive(boat, surfaced=False) or not boat.is_afloat:
        return
    for marker in markers:
        if marker.push:
            if not (refusal := judge_course(position, boat, marker.push, 1)):
                _advance(position, boat, marker.push, 1)
            position.outcomes.append(Pushed(boat.id, marker.id, spot, refusal or boat.spot))
            position.arrive(boat, surfaced=False)
            return
