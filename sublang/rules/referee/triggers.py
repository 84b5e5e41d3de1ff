"""A crew sets off one of its own mines."""

from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Step
from sublang.rules.referee.attacks import attack, judge_counter
from sublang.rules.referee.outcomes import Refusal
from sublang.rules.referee.position import Boat, Position
from sublang.rules.referee.uses import judge_breakdowns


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
