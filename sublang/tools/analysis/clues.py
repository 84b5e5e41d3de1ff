"""What one question or one silent dash does to the cells where a boat could be.

Each effect is exact for a given set of candidates, all taken as equally likely.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, islice
from operator import or_
from typing import NamedTuple

from sublang.rules.model.geometry import DIRECTIONS, Board, Cells
from sublang.rules.model.scenario import Map, System
from sublang.rules.model.steps import ANSWER_KINDS
from sublang.rules.model.vocabulary import DASHES, DETECTORS, Action
from sublang.rules.stealth.figures import STEALTH_MOVES
from sublang.rules.stealth.sampling import Sea, random_routes
from sublang.rules.stealth.tracking import HEADINGS, Offset, Tracker, displacement

_MOST_ROUTES = 300
# Routes with many candidates cost more and differ less, so fewer of them are taken.
_FEWEST_ROUTES, _ENOUGH_CANDIDATES = 16, 6_000


class Change(NamedTuple):
    before: float
    after: float


class Clue(NamedTuple):
    system: System
    alone: Change  # A question with nothing known yet; a dash from a known cell. Exact.
    tracked: Change | None  # After ten headings, on sampled routes.


class _Position(NamedTuple):
    candidates: Cells
    behind: frozenset[Offset]  # The cells that the boat may not enter, as seen from it.


def after_questions(
    chart: Map, candidates: Cells, named: Sequence[str] = ANSWER_KINDS, *, lies: bool = True
) -> dict[Action, float]:
    """The mean number of candidates that each kind of question leaves, by action.

    A clue is of the kinds `named`, and comes with a false one if the enemy `lies`.
    """
    board = chart.board
    cells = list(board.cells(candidates))
    total = len(cells)
    sectors = [chart.sector_of(cell) for cell in cells]
    # The listener asks for the sector that leaves fewest on average.
    by_sector = min(inside**2 + (total - inside) ** 2 for inside in Counter(sectors).values())

    def alike(*answers: list[int]) -> float:
        """How many candidates share these answers with an average one."""
        return sum(count**2 for count in Counter(zip(*answers, strict=True)).values()) / total

    kinds = [
        (answers, alike(answers), choices)
        for kind, answers, choices in (
            ("column", [cell.x for cell in cells], board.width),
            ("row", [cell.y for cell in cells], board.height),
            ("sector", sectors, len(chart.sector_corners)),
        )
        if kind in named
    ]
    # The enemy picks two kinds, and which to lie about and how, at random. Those candidates stay
    # that fit the truth or the lie, but not both.
    means = [] if lies else [true for _, true, _ in kinds]
    for one, other in combinations(kinds, 2) if lies else ():
        both = alike(one[0], other[0])
        for (_, true, _), (_, false, choices) in ((one, other), (other, one)):
            if choices > 1:
                means.append(true + (total - false - 2 * (true - both)) / (choices - 1))
    return {"ask-sector": by_sector / total, "ask-position": sum(means) / len(means)}


def _dashes(board: Board, position: _Position, direction: str) -> Iterator[Cells]:
    """Where the candidates are after 1, 2, 3... cells in one direction."""
    cells, offset = position.candidates, HEADINGS[direction]
    while offset not in position.behind and (cells := board.shift(cells, direction) & board.water):
        yield cells
        offset += HEADINGS[direction]


def _lengths(system: System) -> slice:
    return slice(system.min_range, None if system.range is None else system.range + 1)


def _positions(sea: Sea, seed: int) -> Iterator[_Position]:
    board, tracker, seen = sea.board, Tracker(sea.board), 0
    routes = islice(random_routes(sea, board.water, STEALTH_MOVES, seed), 20 * _MOST_ROUTES)
    lasting = (route.offsets for route in routes if len(route.offsets) == STEALTH_MOVES)
    for taken, route in enumerate(islice(lasting, _MOST_ROUTES), 1):
        *_, starts = tracker.follow(route, board.water)
        x, y = displacement(route[-1])
        distance = y * board.width + x  # The route fits from each start, so none leaves its row.
        behind = () if sea.crossing else (offset - route[-1] for offset in (0, *route))
        yield _Position(starts << max(distance, 0) >> max(-distance, 0), frozenset(behind))
        seen += starts.bit_count()
        if taken >= _FEWEST_ROUTES and seen >= _ENOUGH_CANDIDATES:
            return


class _Effects:
    """The candidates that a question or a dash leaves, summed over some positions.

    They are worked out once, however many systems ask.
    """

    def __init__(self, chart: Map, positions: list[_Position]) -> None:
        self.chart = chart
        self.before = sum(position.candidates.bit_count() for position in positions)
        self.positions = positions
        self.answers: dict[object, list[dict[Action, float]]] = {}
        self.by_length = [self._by_length(position) for position in positions]

    def _by_length(self, position: _Position) -> list[Cells]:
        reached = {0: position.candidates}
        for direction in DIRECTIONS:
            for length, cells in enumerate(_dashes(self.chart.board, position, direction), 1):
                reached[length] = reached.get(length, 0) | cells
        return list(reached.values())

    def after(self, system: System) -> float:
        if system.action in DASHES:
            # A boat that cannot dash stays where it is.
            ends = (reduce(or_, each[_lengths(system)], 0) or each[0] for each in self.by_length)
            return sum(map(int.bit_count, ends))
        key = kinds, lies = system.kinds or ANSWER_KINDS, system.answers != "one-true"
        if key not in self.answers:
            each = (position.candidates for position in self.positions)
            self.answers[key] = [after_questions(self.chart, c, kinds, lies=lies) for c in each]
        return sum(answer[system.action] for answer in self.answers[key])


def measure_clues(
    chart: Map, sea: Sea, systems: Sequence[System], stealth: float | None, seed: int
) -> list[Clue]:
    board, water = chart.board, chart.board.water.bit_count()
    systems = [s for s in systems if s.action in (*DASHES, *DETECTORS)]
    anywhere = _Position(board.water, frozenset())
    unknown = _Effects(chart, [anywhere])
    tracked = _Effects(chart, list(_positions(sea, seed)) if stealth and systems else [])
    # Each start that can dash so far in a direction ends on a cell of its own.
    ends = Counter({0: water})
    for direction in DIRECTIONS:
        ends.update(dict(enumerate(map(int.bit_count, _dashes(board, anywhere, direction)), 1)))

    def clue(system: System) -> Clue:
        if system.action in DASHES:
            # A dash can start wherever one can end. From any other cell the boat stays put.
            able = reduce(or_, unknown.by_length[0][_lengths(system)], 0).bit_count()
            alone = Change(1, (sum(list(ends.values())[_lengths(system)]) + water - able) / water)
        else:
            alone = Change(water, unknown.after(system))
        if not (stealth and tracked.before):
            return Clue(system, alone, None)
        after = stealth * tracked.after(system) / tracked.before
        return Clue(system, alone, Change(stealth, after))

    return [clue(system) for system in systems]
