"""An enemy gives one true and one false answer about where it is."""

from sublang.model.scenario import System
from sublang.model.steps import AnswerKind, Step
from sublang.referee.actions import ask_sector
from sublang.referee.events import Refusal
from sublang.referee.position import Boat, Position


def true_answers(position: Position, boat: Boat) -> dict[AnswerKind, int]:
    x, y = position.board.first(boat.spot)
    return {"row": y + 1, "column": x + 1, "sector": position.sector_of(boat.spot)}


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    assert step.enemy
    if refusal := ask_sector.judge(position, boat, system, step):
        return refusal
    truth, (first, second) = true_answers(position, position.boats[step.enemy]), step.answers
    if first.kind == second.kind:
        return Refusal("same-kind", step.enemy)
    if (truth[first.kind] == first.number) == (truth[second.kind] == second.number):
        return Refusal("not-one-true", step.enemy)
    return None


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    """The answers are part of the step, so nothing more happens."""
