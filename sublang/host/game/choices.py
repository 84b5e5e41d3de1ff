"""What a crew may choose, listed by the referee's own rules."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from sublang.rules.model.geometry import DIRECTIONS
from sublang.rules.model.scenario import System, Team
from sublang.rules.model.steps import ANSWER_KINDS, Answer, Choice, Step
from sublang.rules.referee import moves
from sublang.rules.referee.actions import ask_position, ask_sector
from sublang.rules.referee.position import Boat, Position

Asked = Literal["equip", "dive", "move", "charge", "break", "act", "counter", "answer"]
INTERRUPTIONS: tuple[Asked, ...] = ("counter", "answer")  # What another crew's step asks for.
MARKS: tuple[Asked, ...] = ("charge", "break")
OFFERED = (*MARKS, *INTERRUPTIONS)  # The host lists their choices.

END, PASS, SURFACE = Choice("end"), Choice("pass"), Choice("surface")
MOVES = {direction: Choice("move", direction=direction) for direction in DIRECTIONS}


def upgrades(team: Team) -> list[str | None]:
    """The ids of the upgrades that a team may carry, with None if it may carry none."""
    return [*team.equipment.options, *[None] * team.equipment.optional]


def surfacings(team: Team) -> list[Choice]:
    swaps = upgrades(team) if team.equipment.swap else ()
    return [SURFACE, *(Choice("surface", system=name, swap=True) for name in swaps)]


def open_gauges(boat: Boat, emptied: str | None = None) -> list[str]:
    """The systems that can take a mark. `emptied` is the gauge that a dash spends first."""
    return [each.id for each in boat.team.systems if not moves.judge_charge(boat, each.id, emptied)]


def open_symbols(boat: Boat, direction: str) -> list[str]:
    free = boat.sheet.panels.get(direction, 0) & ~boat.breakdowns
    return [name for name, bit in boat.sheet.bits.items() if bit & free]


def next_marks(boat: Boat, step: Step) -> list[Choice]:
    """The gauges, or else the symbols, of which a move or dash has yet to mark one."""
    assert step.direction
    emptied = boat.systems[step.system].gauge_id if step.system else None
    if not step.charge and (gauges := open_gauges(boat, emptied)):
        return [Choice("charge", system=gauge) for gauge in gauges]
    symbols = () if step.symbol else open_symbols(boat, step.direction)
    return [Choice("break", symbol=symbol) for symbol in symbols]


def answers(position: Position, boat: Boat, detector: System) -> Iterator[Choice]:
    truth = ask_position.true_answers(position.mode.map, boat.spot)
    truths = {kind: Answer(kind, truth[kind]) for kind in truth if kind in (detector.kinds or ())}
    if ask_sector.is_hidden(position, boat, detector):
        yield Choice("answer")
    elif detector.answer_count == 1:
        yield from (Choice("answer", answers=(answer,)) for answer in truths.values())
    else:
        lies = {
            kind: [Answer(kind, number) for number in numbers if number != truth[kind]]
            for kind, numbers in ask_position.answer_numbers(position).items()
        }
        for one, other in combinations(truths.values(), 2):
            yield from (Choice("answer", answers=(one, lie)) for lie in lies[other.kind])
            yield from (Choice("answer", answers=(lie, other)) for lie in lies[one.kind])


def is_answer(position: Position, boat: Boat, detector: System, said: tuple[Answer, ...]) -> bool:
    """Whether `answers` would list what was said."""
    numbers, kinds = ask_position.answer_numbers(position), [kind for kind, _ in said]
    return (
        kinds == [kind for kind in ANSWER_KINDS if kind in kinds]
        and all(number in numbers[kind] for kind, number in said)
        and not ask_position.judge_answers(position, boat, detector, said)
    )
