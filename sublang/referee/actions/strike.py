"""An attack on a cell."""

from collections.abc import Iterator

from sublang.model.scenario import System
from sublang.model.steps import Step
from sublang.referee.aiming import barred_cells, cell_offers, judge_aim, take_aim
from sublang.referee.attacks import attack
from sublang.referee.events import Refusal
from sublang.referee.position import Boat, Position


def offers(position: Position, boat: Boat, system: System) -> Iterator[Step]:
    return cell_offers(position, system, barred_cells(position, boat, system))


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    return judge_aim(position, boat, step, barred_cells(position, boat, system))


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.cell
    take_aim(position, system, step.cell)
    attack(position, boat, system, step)
