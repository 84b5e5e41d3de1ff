"""Where a weapon can be aimed, and which cells its blast hits."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from sublang.rules.model.geometry import (
    DIRECTIONS,
    STEPS,
    Board,
    Cell,
    Cells,
    cells_after,
    cells_before,
)
from sublang.rules.model.scenario import Map, System
from sublang.rules.model.vocabulary import ATTACKS


class Blast(NamedTuple):
    """The cells of a direct hit, and those of an indirect one. No cell is in both."""

    direct: Cells
    indirect: Cells

    @property
    def cells(self) -> Cells:
        return self.direct | self.indirect


def aim_cells(chart: Map, system: System, origin: Cell) -> Cells:
    """The cells that a weapon can be aimed at from `origin`, by the map alone.

    Only an attack with `aim anywhere` may name an island. What a game adds (routes, mines, spent
    markers) is for the referee.
    """
    board = chart.board
    if system.aim == "anywhere":
        return board.everything if system.action in ATTACKS else board.water
    if system.aim == "marker":
        return chart.marked(system.aim_marker)
    if system.aim == "sector":
        return board.rectangle(*chart.sector_corners[chart.sector_of(origin) - 1]) & board.water
    if system.aim == "around":
        return square(board, origin, 1) & board.water & ~board.bit(origin)
    return _in_range(board, system.aim, system.min_range or 0, system.range, origin)


@lru_cache(maxsize=4096)
def _in_range(board: Board, aim: str | None, least: int, most: int | None, origin: Cell) -> Cells:
    here = board.bit(origin)
    if aim == "line":
        rays = _cross(board, origin)
        rays &= board.everything if most is None else square(board, origin, most)
        return rays & ~square(board, origin, least - 1) if least else rays
    if aim in ("path", "distance"):
        through = board.water if aim == "path" else board.everything
        rings = [here, *islice(board.spread(here, through), most)]
        return sum(rings[least:]) & board.water
    return 0


def blast_cells(board: Board, system: System, cell: Cell) -> Blast:
    """The cells hit when a weapon goes off on `cell`. An area covers islands; a cross stops."""
    if system.blast == "cross":
        return Blast(_cross(board, cell), 0)
    here = board.bit(cell)
    return Blast(here, square(board, cell, system.radius or 0) & ~here)


@lru_cache(maxsize=4096)
def _cross(board: Board, cell: Cell) -> Cells:
    return board.bit(cell) | sum(ray(board, cell, direction) for direction in DIRECTIONS)


def ray(board: Board, origin: Cell, direction: str) -> Cells:
    """The water in a straight line from `origin`, itself left out, up to an island or the edge."""
    dx, dy = STEPS[direction]
    length = max(board.width, board.height)
    x, y = origin
    line = board.rectangle(Cell(x + dx, y + dy), Cell(x + dx * length, y + dy * length))
    if not (islands := line & board.islands):
        return line
    return cells_before(line, islands) if dx + dy > 0 else cells_after(line, islands)


@lru_cache(maxsize=4096)
def square(board: Board, centre: Cell, radius: int) -> Cells:
    x, y = centre
    return board.rectangle(Cell(x - radius, y - radius), Cell(x + radius, y + radius))
