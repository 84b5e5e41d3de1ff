"""An enemy gives one true answer about where it is, and as a rule a false one too."""

from collections.abc import Iterator

from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Map, System
from sublang.rules.model.steps import ANSWER_KINDS, Answer, AnswerKind, Step
from sublang.rules.referee.actions import ask_sector
from sublang.rules.referee.outcomes import Refusal
from sublang.rules.referee.position import Boat, Position


def true_answers(chart: Map, spot: Cells) -> dict[AnswerKind, int]:
    cell = chart.board.first(spot)
    return {"row": cell.y + 1, "column": cell.x + 1, "sector": chart.sector_of(cell)}


def answer_numbers(position: Position) -> dict[AnswerKind, range]:
    most = position.board.height, position.board.width, len(position.mode.map.sector_corners)
    return {kind: range(1, last + 1) for kind, last in zip(ANSWER_KINDS, most, strict=True)}


def offers(position: Position, boat: Boat, system: System) -> Iterator[Step]:
    numbers = answer_numbers(position)
    can_be_false = any(len(numbers[kind]) > 1 for kind in system.kinds or ())
    for enemy in position.enemies(boat) if can_be_false or system.answer_count == 1 else ():
        yield Step(system.action, system=system.id, enemy=enemy)


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    assert step.enemy
    if refusal := ask_sector.judge(position, boat, system, step):
        return refusal
    return judge_answers(position, position.boats[step.enemy], system, step.answers)


def judge_answers(
    position: Position, boat: Boat, system: System, answers: tuple[Answer, ...]
) -> Refusal | None:
    due = 0 if ask_sector.is_hidden(position, boat, system) else system.answer_count
    kinds, truth = {kind for kind, _ in answers}, true_answers(position.mode.map, boat.spot)
    if len(answers) != due or not kinds.issubset(system.kinds or ()):
        return Refusal("wrong-kind", boat.id, system.id)
    if len(kinds) < due:
        return Refusal("same-kind", boat.id)
    if due and sum(truth[kind] == number for kind, number in answers) != 1:
        return Refusal("not-one-true", boat.id)
    return None


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    """Does nothing, since the answers are part of the step."""
