"""What each effect does to a boat or to the sea. None sets off an event, or meets a marker."""

from typing import assert_never

from sublang.base import limits
from sublang.rules.model.event_rules import Effect, EventRule
from sublang.rules.model.geometry import Cells, index_of, lowest_cell, next_cell
from sublang.rules.model.marker_moves import shifted, stepped_toward
from sublang.rules.model.vocabulary import PANEL_ORDER, SEA
from sublang.rules.referee import moves
from sublang.rules.referee.outcomes import Jumped, MarkerChanged, MarkerReshaped, Revealed
from sublang.rules.referee.position import Boat, Position, TooMuchWork


def actor(boat: Boat, event: EventRule) -> str:
    """The team in an event's outcomes: the sea, though it borrows a boat, or else the boat's."""
    return SEA if event.happens_to == "sea" else boat.id


def take_effect(position: Position, boat: Boat, effect: Effect, event: EventRule) -> None:
    board, team = position.board, actor(boat, event)
    cells, others = position.marks.get(effect.marker, 0), position.marks.get(effect.other_marker, 0)
    amount = limits.NUMBER if effect.amount is None else effect.amount  # Which fills anything.
    match effect.kind:
        case "damage":
            position.hurt(boat, amount, event)
        case "repair":
            position.mend(boat, amount, event.id)
        case "gain" | "lose":
            assert effect.track
            position.add_to_track(boat, effect.track, amount * effect.traits.sign, team)
        case "charge" | "empty":
            system = boat.systems.get(effect.system)
            if system and boat.has_aboard(system):
                marks = min(boat.charge(system) + amount, system.gauge)
                boat.charges[system.gauge_id] = marks if effect.traits.sign > 0 else 0
        case "break":
            _break(position, boat, effect.symbol_kind)
        case "clear":
            boat.breakdowns = 0
        case "jump":
            assert effect.marker
            _jump(position, boat, effect.marker)
        case "reveal":
            assert effect.reveals
            if boat.spot:
                position.outcomes.append(Revealed(boat.id, effect.reveals, boat.spot))
        case "remove" | "place":
            assert effect.marker
            present = effect.traits.sign > 0
            if boat.spot and position.is_on(boat, [effect.marker]) != present:
                position.set_mark(effect.marker, boat.spot, present=present)
                position.outcomes.append(MarkerChanged(boat.id, present, effect.marker, boat.spot))
        case "place-on":
            _reshape(position, team, effect, cells | others)
        case "remove-on":
            _reshape(position, team, effect, cells & ~others)
        case "remove-all":
            _reshape(position, team, effect, 0)
        case "remove-hit":
            _reshape(position, team, effect, cells & ~position.chain.blast.direct)
        case "spread":
            _reshape(position, team, effect, cells | board.neighbours(cells) & board.water)
        case "move":
            assert effect.direction
            _reshape(position, team, effect, shifted(board, cells, effect.direction))
        case "move-toward":
            cells, distance = stepped_toward(board, cells, others)
            position.event_lines += distance
            if position.event_lines > position.most_event_lines:
                raise TooMuchWork
            _reshape(position, team, effect, cells)
        case _:
            assert_never(effect.kind)


def _reshape(position: Position, team: str, effect: Effect, cells: Cells) -> None:
    assert effect.marker
    if cells != (before := position.marks.get(effect.marker, 0)):
        position.lay_marker(effect.marker, cells)
        position.outcomes.append(MarkerReshaped(team, effect.marker, before, cells))


def _break(position: Position, boat: Boat, kind: str | None) -> None:
    sheet = boat.sheet
    free = sheet.kinds.get(kind, 0) & ~boat.breakdowns
    for direction in PANEL_ORDER:
        if found := free & sheet.panels.get(direction, 0):
            first = sheet.symbols[index_of(lowest_cell(found))]
            return moves.mark_breakdown(position, boat, first.id)
    return None


def _jump(position: Position, boat: Boat, marker: str) -> None:
    spot = boat.spot
    to = next_cell(position.marks.get(marker, 0), spot)
    if not (spot and to and boat.is_afloat) or to == spot:
        return
    refusal = moves.judge_entry(position, boat, to)
    position.outcomes.append(Jumped(boat.id, marker, spot, refusal or to))
    if not refusal:
        boat.route, boat.spot = (boat.route | spot) & ~to, to
        position.arrive(boat, surfaced=False)
