"""A mine is left on a cell."""

from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Step
from sublang.rules.referee import aiming
from sublang.rules.referee.position import Boat, Position

offers, judge = aiming.offers, aiming.judge


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.cell
    aiming.take_aim(position, system, step.cell)
    boat.set_mines(system.id, boat.mines.get(system.id, 0) | position.board.bit(step.cell))
