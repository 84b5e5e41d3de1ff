"""A mine is left on a cell."""

from collections.abc import Iterator

from sublang.model.scenario import System
from sublang.model.steps import Step
from sublang.referee import aiming
from sublang.referee.events import Refusal
from sublang.referee.position import Boat, Position


def barred_cells(position: Position, boat: Boat, system: System) -> aiming.Barred:
    by_aim = aiming.barred_cells(position, boat, system)
    return [*by_aim, ("own-route", boat.route), ("own-mine", boat.mined)]


def offers(position: Position, boat: Boat, system: System) -> Iterator[Step]:
    return aiming.cell_offers(position, system, barred_cells(position, boat, system))


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    return aiming.judge_aim(position, boat, step, barred_cells(position, boat, system))


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.cell
    aiming.take_aim(position, system, step.cell)
    boat.set_mines(system.id, boat.mines.get(system.id, 0) | position.board.bit(step.cell))
