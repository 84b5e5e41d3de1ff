"""An attack on a cell."""

from sublang.model.scenario import System
from sublang.model.steps import Step
from sublang.referee import aiming
from sublang.referee.attacks import attack
from sublang.referee.position import Boat, Position

offers, judge = aiming.offers, aiming.judge


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.cell
    aiming.take_aim(position, system, step.cell)
    attack(position, boat, system, step)
