"""A mode's map as the crews use it."""

from collections.abc import Collection, Iterable
from copy import copy
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from sublang.host.crews.rulebook import Place, Rulebook
from sublang.rules.model.geometry import Cell, Cells, indexes, spot_at
from sublang.rules.model.scenario import Mode
from sublang.rules.model.steps import AnswerKind
from sublang.rules.referee.position import Position

CUT_OFF = 10_000  # More steps than any way has.
_SCATTERED = 20  # Among more cells than these, the shape is not looked at.


class Heading(NamedTuple):
    direction: str
    clear: Cells  # The water whose next cell this way is water.
    left: int  # A step is `cells << left >> right`.
    right: int


class Sea:
    def __init__(self, mode: Mode) -> None:
        self.chart, self.board = mode.map, mode.map.board
        board = self.board
        self.water, self.width, self.size = board.water, board.width, board.width * board.height
        self.route_blocks = "route" in mode.movement.blocked_by
        self.mines_block = "mines" in mode.movement.blocked_by
        self.is_move_or_use = mode.movement.is_move_or_use
        self.headings = {
            way: Heading(way, inside & self.water & self.water << right >> left, left, right)
            for way, (inside, left, right) in Position(mode).headings.items()
        }
        self._east, self._west = self.headings["east"].clear, self.headings["west"].clear
        self.cells = list(board.cells(board.everything))  # By index.
        right, bottom = board.width - 1, board.height - 1
        self.regions: dict[AnswerKind, list[Cells]] = {
            "row": [board.rectangle(Cell(0, y), Cell(right, y)) for y in range(bottom + 1)],
            "column": [board.rectangle(Cell(x, 0), Cell(x, bottom)) for x in range(right + 1)],
            "sector": mode.map.sectors,
        }
        self.sector_around = [self.regions["sector"][mode.map.sector_of(c) - 1] for c in self.cells]
        self._inner = board.everything & ~self.regions["column"][0]
        self.longest = max(board.width, board.height)
        self.discs_around = lru_cache(64)(lambda goal: self.ways(goal, self.water, self.water))
        self._square = lru_cache(4096)(lambda index: self.squares(spot_at(index), 1))
        self.neighbours = lru_cache(4096)(self.beside)
        self.bunching = lru_cache(20_000)(self._bunching)
        self.rules = Rulebook(mode)
        self.original = self  # The same in every copy, and so a key for caches.
        self.marks: dict[str | None, Cells] = {each.id: each.cells for each in mode.map.markers}
        for event in mode.events:  # It may name a marker that only another mode's map has.
            self.marks |= dict.fromkeys(sorted(event.markers - self.marks.keys()), 0)
        self.ever_marked = self.marks
        self.gates = self.rules.gates()
        self._survey()

    def for_one_game(self) -> "Sea":
        """A sea whose markers may be changed: a copy, if events place or remove any."""
        return copy(self) if self.rules.shifting else self

    def change_marker(self, marker: str, placed: Cells, removed: Cells) -> None:
        self.marks = self.marks | {marker: self.marks[marker] & ~removed | placed}
        self.ever_marked = self.ever_marked | {marker: self.ever_marked[marker] | placed}
        self._survey()

    def _survey(self) -> None:
        markers, marks = self.chart.markers, self.marks
        self.hazards = [(marks[m.id], m.entry_damage) for m in markers if m.entry_damage]
        self.harmful = self.marked([m.id for m in markers if m.entry_damage])
        self.blocked = self.marked([m.id for m in markers if m.blocks])
        self.currents: list[tuple[Cells, Heading]] = []  # No two share a cell.
        self.flowing: Cells = 0
        for marker in markers:
            if marker.push:
                heading = self.unblocked(self.headings[marker.push])
                self.currents.append((marks[marker.id] & ~self.flowing & heading.clear, heading))
                self.flowing |= marks[marker.id]

    def unblocked(self, heading: Heading) -> Heading:
        """The heading, without the cells from which it now leads into a blocked one."""
        if not self.blocked:
            return heading
        way, clear, left, right = heading
        return Heading(way, clear & ~(self.blocked << right >> left), left, right)

    def marked(self, markers: list[str] | tuple[str, ...]) -> Cells:
        cells = 0
        for marker in markers:
            cells |= self.marks.get(marker, 0)
        return cells

    def zones(
        self, places: Iterable[Place], marks: Collection[tuple[str | None, Cells]]
    ) -> list[Cells]:
        """The water in zones whose cells are on the same places. The last, on none, may be empty.

        A marker may stand in `marks` several times, for each way in which it may lie.
        """
        zones, rest = list[Cells](), self.water
        for marker, radius in places:
            for area in [self.squares(cells, radius) for name, cells in marks if name == marker]:
                parts = [part for zone in zones for part in (zone & area, zone & ~area)]
                zones, rest = [part for part in (*parts, rest & area) if part], rest & ~area
        return [*zones, rest]

    def hiding(self, detector: str | None) -> Cells:
        """The cells on which a boat is hidden from this detector."""
        return self.marked([each.id for each in self.chart.markers if detector in each.hides_from])

    def index_of(self, cell: Cell) -> int:
        return cell.y * self.width + cell.x

    def squares(self, cells: Cells, radius: int) -> Cells:
        """The water at most so many columns and rows from any of these cells."""
        width, inner = self.width, self._inner
        for _ in range(radius if radius < self.longest else self.longest):
            cells |= cells << 1 & inner | (cells & inner) >> 1
            cells |= cells << width | cells >> width
        return cells & self.water

    def _bunching(self, cells: Cells) -> float:
        """The share of its damage that the best shot does to a boat on one of these cells.

        That is for a weapon whose splash, on the eight cells around, does half.
        """
        if (count := cells.bit_count()) > _SCATTERED:
            return 4 / count
        around = (cells & self._square(index) for index in indexes(cells))
        return (max(map(int.bit_count, around), default=1) + 1) / (2 * count or 2)

    def harm_at(self, spot: Cells) -> int:
        """The damage to a boat that ends a move here."""
        return sum(damage for cells, damage in self.hazards if cells & spot)

    def carried(self, spot: Cells, free: Cells) -> Cells:
        """The cell to which a current carries a boat; its own if none does."""
        for cells, (_, _, left, right) in self.currents:
            if cells & spot:
                return spot << left >> right & free or spot
        return spot

    def beside(self, cells: Cells) -> Cells:
        headings = self.headings.values()
        return reduce(or_, ((cells & clear) << left >> right for _, clear, left, right in headings))

    def grown(self, cells: Cells) -> Cells:
        """These cells, and the water a step away."""
        sideways = (cells & self._east) << 1 | (cells & self._west) >> 1
        return cells | sideways | (cells << self.width | cells >> self.width) & self.water

    def room(self, spot: Cells, free: Cells, enough: int) -> int:
        """How many free cells can be reached from a spot, counted no further than `enough`."""
        east, west, width, free = self._east, self._west, self.width, free | spot
        while True:
            grown = spot | (spot & east) << 1 | (spot & west) >> 1 | spot << width | spot >> width
            grown &= free
            if (count := grown.bit_count() - 1) >= enough:
                return enough
            if grown == spot:
                return count
            spot = grown

    def discs(self, source: Cells, through: Cells, wanted: Cells) -> list[Cells]:
        """The cells within 0, 1, 2... steps of `source`, until they hold all of `wanted`."""
        discs, through = [source], through | source
        while wanted & ~source and (grown := self.grown(source) & through) != source:
            discs.append(source := grown)
        return discs

    def ways(self, goal: Cells, through: Cells, wanted: Cells) -> list[Cells]:
        """The `discs` around a goal, for a boat that each gate on its way makes jump."""
        if not (gates := self.gates):
            return self.discs(goal, through, wanted)
        discs, through, plain = [goal], through | goal, goal | ~sum(gates)
        while wanted & ~(near := discs[-1]):
            entries = near & plain | sum(gate for gate, to in gates.items() if to & near)
            if (grown := near | self.beside(entries & through) & through) == near:
                break
            discs.append(grown)
        return discs


def steps_to(discs: list[Cells], spot: Cells) -> int:
    """The steps between a spot and the source of `Sea.discs`, or CUT_OFF."""
    steps = len(discs)
    if not discs[-1] & spot:
        return CUT_OFF
    while steps and discs[steps - 1] & spot:
        steps -= 1
    return steps
