"""The cells that a strike or a mine may be aimed at."""

from collections.abc import Iterator

from sublang.rules.model.geometry import Cell, Cells
from sublang.rules.model.reach import aim_cells
from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Reason, Step
from sublang.rules.model.vocabulary import MINES
from sublang.rules.referee.outcomes import Refusal
from sublang.rules.referee.position import Boat, Position

# In the order of their refusals. The cells that may be named are those in none of them.
Barred = list[tuple[Reason, Cells]]


def _barred(position: Position, boat: Boat, system: System) -> Barred:
    board = position.board
    if not boat.spot and system.aim not in ("anywhere", "marker"):
        return [("no-position", board.everything)]
    if system.aim_marker:  # Events may have moved it.
        reach = position.marks.get(system.aim_marker, 0)
    else:
        reach = aim_cells(position.mode.map, system, board.first(boat.spot or 1))
    beyond = board.everything ^ reach
    barred: Barred = [("island", beyond & board.islands), ("out-of-range", beyond)]
    barred.append(("marker-spent", position.spent.get(system.aim_marker, 0)))
    if system.action in MINES:
        barred += [("own-route", boat.route), ("own-mine", boat.mined)]
    return barred


def targets(position: Position, boat: Boat, system: System) -> Cells:
    cells = position.board.everything
    for _, each in _barred(position, boat, system):
        cells &= ~each
    return cells


def offers(position: Position, boat: Boat, system: System) -> Iterator[Step]:
    cells = position.board.cells(targets(position, boat, system))
    return (Step(system.action, system=system.id, cell=cell) for cell in cells)


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    assert step.cell
    spot = position.board.bit(step.cell)
    for reason, cells in _barred(position, boat, system):
        if spot & cells:
            return Refusal(reason, boat.id, step.system, spot)
    return None if spot else Refusal("out-of-range", boat.id, step.system)


def take_aim(position: Position, system: System, cell: Cell) -> None:
    if marker := system.aim_marker:
        position.spent[marker] = position.spent.get(marker, 0) | position.board.bit(cell)
