"""What a crew may choose, listed by the referee's own rules."""

from collections.abc import Iterator
from itertools import combinations, count, takewhile
from typing import Literal, NamedTuple, assert_never

from sublang.model.geometry import DIRECTIONS, Cell, Cells
from sublang.model.scenario import System, Team
from sublang.model.steps import ANSWER_KINDS, Answer, AnswerKind, Step, StepKind
from sublang.referee import aiming, moves, triggers
from sublang.referee.actions import ask_position, ask_sector, hack, lay, repair
from sublang.referee.position import Boat, Position

Asked = Literal["equip", "dive", "move", "charge", "break", "act", "counter", "answer"]
ChoiceKind = Literal[StepKind, "equip", "dive", "charge", "break", "end", "pass", "answer"]


class Choice(NamedTuple):
    """After `kind`, the fields of a `Step` in its order. Each kind uses only some of them.

    A move or dash may bring its `charge` and `symbol` along, which are then not asked for.
    """

    kind: ChoiceKind
    system: str | None = None  # The one that is used, charged, spent or taken aboard.
    cell: Cell | None = None
    direction: str | None = None
    distance: int = 1
    charge: str | None = None
    symbol: str | None = None
    swap: bool = False
    sector: int | None = None
    answers: tuple[Answer, ...] = ()
    target: str | None = None
    enemy: str | None = None


END, PASS, SURFACE = Choice("end"), Choice("pass"), Choice("surface")
MOVES = {direction: Choice("move", direction=direction) for direction in DIRECTIONS}


def upgrades(team: Team) -> list[str | None]:
    return [*team.equipment.options, *[None] * team.equipment.optional]


def surfacings(team: Team) -> list[Choice]:
    swaps = upgrades(team) if team.equipment.swap else ()
    return [SURFACE, *(Choice("surface", name, swap=True) for name in swaps)]


def open_directions(position: Position, boat: Boat) -> list[str]:
    return [way for way in DIRECTIONS if not moves.judge_course(position, boat, way, 1)]


def live_mines(boat: Boat) -> Cells:
    """Those that it can trigger now."""
    mines = boat.mines.items()
    return sum(cells for name, cells in mines if not triggers.judge_mines(boat, boat.systems[name]))


def open_gauges(boat: Boat, emptied: str | None = None) -> list[str]:
    """The systems that can take a mark. `emptied` is the gauge that a dash spends first."""
    return [each.id for each in boat.team.systems if not moves.judge_charge(boat, each.id, emptied)]


def open_symbols(boat: Boat, direction: str) -> list[str]:
    free = boat.sheet.panels.get(direction, 0) & ~boat.breakdowns
    return [name for name, bit in boat.sheet.bits.items() if bit & free]


def targets(position: Position, boat: Boat, system: System) -> Cells:
    """The cells that a strike or a mine may name."""
    rules = lay if system.action == "lay" else aiming
    cells = position.board.everything
    for _, barred in rules.barred_cells(position, boat, system):
        cells &= ~barred
    return cells


def enemies(position: Position, boat: Boat) -> list[str]:
    return [name for name in position.boats if not position.judge_enemy(boat, name)]


def uses(position: Position, boat: Boat, system: System) -> Iterator[Choice]:
    """Of a system that is ready. It asks nothing of other boats that is not public."""
    name, board = system.id, position.board
    match action := system.action:
        case "strike" | "lay":
            for cell in board.cells(targets(position, boat, system)):
                yield Choice(action, name, cell)
        case "ask-sector":
            for enemy in enemies(position, boat):
                for sector in range(1, len(position.mode.map.sector_corners) + 1):
                    yield Choice(action, name, sector=sector, enemy=enemy)
        case "ask-position":
            numbers = _numbers(position)
            can_be_false = any(len(numbers[kind]) > 1 for kind in system.kinds or ())
            if can_be_false or system.answer_count == 1:
                yield from (Choice(action, name, enemy=each) for each in enemies(position, boat))
        case "dash":
            for way in DIRECTIONS:
                for distance in _distances(position, boat, system, way):
                    yield Choice(action, name, None, way, distance)
        case "hack":
            for enemy in enemies(position, boat):
                for target in position.boats[enemy].team.systems:
                    step = Step(action, boat.id, name, target=target.id, enemy=enemy)
                    if not hack.judge(position, boat, system, step):
                        yield Choice(action, name, target=target.id, enemy=enemy)
        case "repair":
            for spare in (None, *(each.id for each in boat.team.systems)):
                if not repair.judge(position, boat, system, Step(action, boat.id, target=spare)):
                    yield Choice(action, name, target=spare)
        case "event":
            yield Choice(action, name)
        case "counter":
            return
        case _:
            assert_never(action)


def _distances(position: Position, boat: Boat, system: System, way: str) -> Iterator[int]:
    least = system.min_range or 0
    wanted = count(least) if system.range is None else range(least, system.range + 1)
    return takewhile(lambda cells: not moves.judge_course(position, boat, way, cells), wanted)


def _numbers(position: Position) -> dict[AnswerKind, range]:
    board, sectors = position.board, position.mode.map.sector_corners
    most = board.height, board.width, len(sectors)
    return {kind: range(1, last + 1) for kind, last in zip(ANSWER_KINDS, most, strict=True)}


def answers(position: Position, boat: Boat, detector: System) -> Iterator[Choice]:
    truth = ask_position.true_answers(position, boat)
    truths = {kind: Answer(kind, truth[kind]) for kind in truth if kind in (detector.kinds or ())}
    if ask_sector.is_hidden(position, boat, detector):
        yield Choice("answer")
    elif detector.answer_count == 1:
        yield from (Choice("answer", answers=(answer,)) for answer in truths.values())
    else:
        lies = {
            kind: [Answer(kind, number) for number in numbers if number != truth[kind]]
            for kind, numbers in _numbers(position).items()
        }
        for one, other in combinations(truths.values(), 2):
            yield from (Choice("answer", answers=(one, lie)) for lie in lies[other.kind])
            yield from (Choice("answer", answers=(lie, other)) for lie in lies[one.kind])


def is_answer(position: Position, boat: Boat, detector: System, said: tuple[Answer, ...]) -> bool:
    """Whether `answers` would list it."""
    numbers, kinds = _numbers(position), [kind for kind, _ in said]
    return (
        kinds == [kind for kind in ANSWER_KINDS if kind in kinds]
        and all(number in numbers[kind] for kind, number in said)
        and not ask_position.judge_answers(position, boat, detector, said)
    )
