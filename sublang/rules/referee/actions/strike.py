"""An attack on a cell."""

from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Step
from sublang.rules.referee import aiming
from sublang.rules.referee.attacks import attack
from sublang.rules.referee.position import Boat, Position

offers, judge = aiming.offers, aiming.judge


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.cell
    aiming.take_aim(position, system, step.cell)
    attack(position, boat, system, step)
