"""Strikes, mines, and the counters that stop them."""

from collections.abc import Iterable, Iterator

from sublang.model.geometry import Cell
from sublang.model.reach import aim_cells
from sublang.model.scenario import System
from sublang.model.steps import Step
from sublang.referee.blasts import Minefield, set_off, without_mine
from sublang.referee.moves import require_clear
from sublang.referee.position import with_entry
from sublang.referee.turn import Refused, Turn
from sublang.text.phrases import counted

_FROM_NO_CELL = ("anywhere", "marker")
_PATHS = {"path": "through water", "distance": "away", "line": "in a straight line over water"}


def strike(turn: Turn, step: Step, system: System) -> None:
    cell = _aim(turn, step, system)
    if not is_countered(turn, step, system):
        _explode(turn, system, cell)


def lay(turn: Turn, step: Step, system: System) -> None:
    cell = _aim(turn, step, system)
    require_clear(turn, cell, ("route", "mines"))
    mines = turn.boat.mines
    cells = mines.get(system.id, 0) | turn.board.bit(cell)
    turn.change(turn.team, mines=with_entry(mines, system.id, cells))


def trigger(turn: Turn, step: Step) -> None:
    assert step.cell
    team, spot = turn.team, turn.board.bit(step.cell)
    system = next((s for s in team.systems if turn.boat.mines.get(s.id, 0) & spot), None)
    if system is None:
        raise Refused("no-mine", f"{team.id} has no mine at {step.cell.name}")
    turn.require_working(team, system)
    turn.require_unbroken(team, system, system.trigger_blocked_by)
    if is_countered(turn, step, system):
        _keep(turn, without_mine(turn.board, _minefields(turn), team.id, system, step.cell))
    else:
        _explode(turn, system, step.cell)


def is_countered(turn: Turn, step: Step, system: System) -> bool:
    """Spends the first of the defender's counters that can stop the step."""
    if step.countered_by is None:
        return False
    defender = turn.enemy(step.countered_by)
    refusals = []
    for counter in filter(turn.boats[defender.id].has_aboard, defender.systems):
        if step.kind in ("strike", "trigger") and system.id in (counter.stops or ()):
            try:
                turn.discharge(defender, counter)
            except Refused as refused:
                refusals.append(refused)
            else:
                turn.events.append(f"{defender.id}'s {counter.id} stops it, so nothing is hit")
                return True
    what = f"the laying of {system.id}" if step.kind == "lay" else system.id
    message = f"{defender.id} has nothing aboard that stops {what}"
    raise refusals[0] if refusals else Refused("cannot-counter", message)


def range_words(system: System) -> str:
    if system.range is None:
        return f"at least {counted(system.min_range or 0, 'cell')}"
    return f"{system.min_range} to {counted(system.range, 'cell')}"


def _aim(turn: Turn, step: Step, system: System) -> Cell:
    cell, board = step.cell, turn.board
    assert cell
    origin = cell if system.aim in _FROM_NO_CELL else turn.cell_of(turn.team)
    spot = board.bit(cell)
    if spot & board.islands & ~(reach := aim_cells(turn.mode.map, system, origin)):
        raise Refused("island", f"{cell.name} is an island")
    if not spot & reach:
        raise Refused("out-of-range", f"{cell.name} is {_beyond(system, origin)}")
    if marker := system.aim_marker:
        spent = turn.spent.get(marker, 0)
        if spot & spent:
            raise Refused("marker-spent", f"the {marker} at {cell.name} has been used already")
        turn.spent = with_entry(turn.spent, marker, spent | spot)
    return cell


def _beyond(system: System, origin: Cell) -> str:
    if system.aim == "around":
        return f"not next to {origin.name}"
    if system.aim in _PATHS:
        reach = f"{range_words(system)} {_PATHS[system.aim]}"
        return f"out of range from {origin.name}: {system.id} goes {reach}"
    return f"not marked {system.aim_marker}" if system.aim_marker else "off the map"


def _minefields(turn: Turn) -> Iterator[Minefield]:
    for team in turn.mode.teams:
        mines = turn.boats[team.id].mines
        yield from (Minefield(team.id, s, mines[s.id]) for s in team.systems if s.id in mines)


def _keep(turn: Turn, fields: Iterable[Minefield]) -> None:
    left = [field for field in fields if field.cells]
    for team in turn.mode.teams:
        turn.change(team, mines={f.system.id: f.cells for f in left if f.team == team.id})


def _explode(turn: Turn, system: System, cell: Cell) -> None:
    chain = turn.chain = set_off(turn.board, turn.team.id, system, cell, _minefields(turn))
    _keep(turn, chain.left)
    for team in list(filter(turn.is_afloat, turn.mode.teams)):
        at = turn.boats[team.id].cell
        spot = turn.board.bit(at) if at else 0
        if spot & chain.blast.cells:
            turn.reports[team.id] = "direct" if spot & chain.blast.direct else "indirect"
            turn.hurt(team, chain.damage_at(spot))
        elif team is not turn.team:
            turn.reports[team.id] = "miss"
