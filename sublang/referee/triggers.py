"""A crew sets off one of its own mines."""

from sublang.model.geometry import Cells
from sublang.model.scenario import System
from sublang.model.steps import Step
from sublang.referee.attacks import attack, judge_counter
from sublang.referee.events import Refusal
from sublang.referee.position import Boat, Position
from sublang.referee.uses import judge_breakdowns


def judge(position: Position, boat: Boat, step: Step) -> Refusal | None:
    assert step.cell
    if not (system := mine_at(boat, position.board.bit(step.cell))):
        return Refusal("no-mine", boat.id)
    return judge_mines(boat, system) or judge_counter(position, boat, system, step)


def judge_mines(boat: Boat, system: System) -> Refusal | None:
    if system.id in boat.disabled:
        return Refusal("disabled", boat.id, system.id)
    return judge_breakdowns(boat, system, system.trigger_blocked_by)


def apply(position: Position, boat: Boat, step: Step) -> None:
    assert step.cell
    system = mine_at(boat, spot := position.board.bit(step.cell))
    assert system
    boat.set_mines(system.id, boat.mines[system.id] ^ spot)
    attack(position, boat, system, step)


def mine_at(boat: Boat, spot: Cells) -> System | None:
    return next((boat.systems[name] for name, cells in boat.mines.items() if cells & spot), None)
