"""Moving and surfacing, with the gauges, the Engineer's sheet and the markers."""

from collections.abc import Set
from typing import NamedTuple

from sublang.model.geometry import Cell
from sublang.model.scenario import SCENARIO_GAUGE, Engineer
from sublang.model.steps import Step
from sublang.referee.turn import Refused, Turn


class Overload(NamedTuple):
    """Marks that cannot stay on a sheet."""

    name: str
    circuit: tuple[str, ...] = ()  # What erases itself; if nothing, the boat is damaged.


def overload(engineer: Engineer, marked: Set[str]) -> Overload | None:
    """The first that applies, so a repair wins and a panel with radiation counts once."""
    for circuit in engineer.circuits:
        if marked >= set(circuit):
            return Overload(f"the circuit {' '.join(circuit)}", circuit)
    radiation = set()
    for panel in engineer.panels:
        if all(symbol.id in marked for symbol in panel.symbols):
            return Overload(f"the whole {panel.direction} panel")
        radiation |= {symbol.id for symbol in panel.symbols if symbol.kind == "radiation"}
    return Overload("all the radiation") if radiation and marked >= radiation else None


def move(turn: Turn, step: Step) -> None:
    """A move, or the journey of a dash."""
    assert step.direction
    turn.cell_of(turn.team)
    for _ in range(step.distance):
        _advance(turn, step.direction)
    turn.change(turn.team, must_move=False)
    if step.charge:
        _mark_gauge(turn, step.charge)
    if step.symbol:
        _mark_breakdown(turn, step.direction, step.symbol)
    _meet_markers(turn)


def require_clear(turn: Turn, cell: Cell, obstacles: tuple[str, ...]) -> None:
    spot, team = turn.board.bit(cell), turn.team.id
    if "route" in obstacles and spot & turn.boat.route:
        raise Refused("own-route", f"{cell.name} is on {team}'s own route")
    if "mines" in obstacles and spot & turn.boat.mined:
        raise Refused("own-mine", f"{team}'s own mine lies at {cell.name}")


def _advance(turn: Turn, direction: str) -> None:
    board, here = turn.board, turn.cell_of(turn.team)
    there = here.towards(direction)
    if not board.holds(there):
        raise Refused("off-map", f"the map ends {direction} of {here.name}")
    if not board.is_water(there):
        raise Refused("island", f"{there.name} is an island")
    require_clear(turn, there, turn.mode.movement.blocked_by)
    route = (turn.boat.route | board.bit(here)) & ~board.bit(there)
    turn.change(turn.team, cell=there, route=route)


def _mark_gauge(turn: Turn, name: str) -> None:
    system = turn.aboard(name)
    turn.require_working(turn.team, system)
    marks = turn.boat.charge(system)
    if marks >= system.gauge:
        raise Refused("gauge-full", f"the gauge of {turn.team.id}'s {system.id} is already full")
    turn.set_charge(turn.team, system.gauge_id, marks + 1)


def _mark_breakdown(turn: Turn, direction: str, symbol: str) -> None:
    team, engineer = turn.team, turn.team.engineer
    panels = engineer.panels if engineer else ()
    panel = (each.id for p in panels if p.direction == direction for each in p.symbols)
    if not engineer or symbol not in panel:
        raise Refused("wrong-panel", f"{symbol} is not in the {direction} panel")
    if symbol in turn.boat.breakdowns:
        raise Refused("already-marked", f"{team.id} has already marked {symbol}")
    marked = turn.boat.breakdowns | {symbol}
    full = overload(engineer, marked)
    if full and full.circuit:
        marked -= set(full.circuit)
        turn.events.append(f"{symbol} completes {full.name}, which erases itself")
    elif full:
        marked = frozenset()
        turn.hurt(team, 1, f"for {full.name}, and its sheet is erased")
    turn.change(team, breakdowns=marked)


def _meet_markers(turn: Turn) -> None:
    team, cell = turn.team, turn.cell_of(turn.team)
    markers = [each for each in turn.mode.map.markers if each.cells & turn.board.bit(cell)]
    for marker in markers:
        turn.hurt(team, marker.entry_damage, f"from the {marker.id} at {cell.name}")
    turn.check_goals(surfaced=False)
    current = next((marker for marker in markers if marker.push), None)
    if not (current and current.push and turn.is_afloat(team)) or turn.arrived:
        return
    pushing = f"the {current.id} at {cell.name}"
    try:
        _advance(turn, current.push)
    except Refused as refused:
        turn.events.append(f"{pushing} cannot carry {team.id} on: {refused.refusal.message}")
    else:
        turn.events.append(f"{pushing} carries {team.id} on to {turn.cell_of(team).name}")
        turn.check_goals(surfaced=False)


def surface(turn: Turn, step: Step) -> None:
    team, chart, cell = turn.team, turn.mode.map, turn.boat.cell
    if step.swap:
        _swap(turn, step.system)
    turn.change(team, route=0, breakdowns=frozenset())
    if cell:
        turn.reports[team.id] = f"sector {chart.sector_of(cell)}"
    here = turn.board.bit(cell) if cell else 0
    if not any(chart.marked(marker) & here for marker in team.surfacing.safe_markers):
        turn.hurt(team, team.surfacing.damage, "for surfacing")
    turn.check_goals(surfaced=True)


def _swap(turn: Turn, name: str | None) -> None:
    team, boat = turn.team, turn.boat
    if not team.equipment.swap:
        raise Refused("no-swap", f"{team.id} may not change its equipment in this scenario")
    if name is None and not team.equipment.optional:
        raise Refused("not-on-offer", f"{team.id} may not go without an upgrade")
    if name and name not in team.equipment.options:
        raise Refused("not-on-offer", f"{name} is not on offer to {team.id}")
    if name == boat.carries:
        return
    boxes = next((system.gauge for system in team.systems if system.id == name), 0)
    turn.set_charge(team, SCENARIO_GAUGE, min(boat.charges.get(SCENARIO_GAUGE, 0), boxes))
    erased = [each.id for each in team.systems if each.erased_on_swap and each.id in boat.mines]
    turn.events += [f"the swap erases every {kind} that {team.id} has laid" for kind in erased]
    mines = {kind: cells for kind, cells in boat.mines.items() if kind not in erased}
    turn.change(team, carries=name, mines=mines)
