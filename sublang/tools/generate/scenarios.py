"""The source of a whole scenario, made to order."""

import math
import random
from collections.abc import Callable

from sublang.compiler.language.table import BLOCKS
from sublang.compiler.syntax.writer import block_lines, map_lines, text_lines
from sublang.rules.model.geometry import Board, Cells
from sublang.tools.generate.boards import Generated, generate_board, open_stealth
from sublang.tools.generate.drawing import Pen, chart_of
from sublang.tools.generate.orders import PRESETS, Order, Share

_CELLS_A_HOLE = 75
_CELLS_A_MINE = 19
_MOODS = "Amber Ashen Bitter Broken Cold Drowned Far Grey Hollow Iron Lost Pale Quiet Salt Still"
_PLACES = "Approaches Banks Basin Channel Deeps Narrows Passage Reach Reefs Roads Shoals Skerries"
_ICE = block_lines("surfacing", ["damage 1", "safe hole"])
_MINEFIELD = ["system archer { enabled yes }"]


def _stealth_for(order: Order, mode: str | None) -> float | Share:
    """The stealth to order for one mode's map.

    A figure is for the first map. A smaller second one gets the same share of open water's.
    """
    first, own = order.size_for(order.modes[0]), order.size_for(mode)
    if isinstance(order.stealth, str):
        return PRESETS[order.stealth]
    return order.stealth if own == first else Share(min(order.stealth / open_stealth(*first), 1))


def _holes(pen: Pen, board: Board) -> Cells:
    """Pools of two by two cells, spread out, and clear of the shore where there is room."""
    holes = 0
    wanted = 4 * max(1, round(board.width * board.height / _CELLS_A_HOLE))
    while holes.bit_count() < wanted:
        free = board.water & ~pen.around(holes)
        wide = free & board.shift(free, "west")
        corners = wide & board.shift(wide, "north")
        room = corners & ~pen.around(board.border) or corners or free
        if not (corner := pen.far_from(holes, room, 8)):
            break
        pool = corner | board.shift(corner, "east")
        holes |= pen.reflected((pool | board.shift(pool, "south")) & free)
    return holes


def _mines(pen: Pen, board: Board, taken: Cells) -> Cells:
    """Cells for mines, spread out and never side by side."""
    area, mines = board.width * board.height, 0
    while mines.bit_count() < max(area / _CELLS_A_MINE, 0.8 * math.sqrt(area)):
        free = board.water & ~taken & ~pen.around(mines)
        if not (mine := pen.far_from(mines, free & ~board.border or free, 6)):
            break
        mines |= pen.reflected(mine)
    return mines


def _map(order: Order, mode: str | None, made: Generated) -> list[str]:
    board = made.board
    pen = Pen(Board(board.width, board.height), order.symmetry, random.Random(order.command))
    holes = _holes(pen, board) if order.holes else 0
    mines = _mines(pen, board, holes) if order.mines else 0
    rows = [list(row) for row in board.rows()]
    for glyph, cells in (("o", holes), ("*", mines)):
        for x, y in board.cells(cells):
            rows[y][x] = glyph
    chart = chart_of(board)
    sectors = (chart.sector_width, chart.sector_height)
    usual = sectors == BLOCKS["map"]["sector-size"].default
    return [
        f"// Stealth as generated: {made.stealth:.1f}. After an edit, run 'sublang analyze'.",
        *map_lines(["".join(row) for row in rows], mode, None if usual else sectors),
    ]


def _name(order: Order) -> str:
    chance = random.Random(order.command)
    return f"{chance.choice(_MOODS.split())} {chance.choice(_PLACES.split())}"


def scenario_id(order: Order) -> str:
    return f"{_name(order).lower().replace(' ', '-')}-{order.seed}"


def generate_scenario(order: Order, advance: Callable[[], None] = lambda: None) -> str:
    """A scenario's source, which depends on the order alone. Raises Unreachable."""
    header = [
        f"// Made with: {order.command}",
        f"scenario {scenario_id(order)}",
        *text_lines("title", f"The {_name(order)}"),
    ]
    parts = [header]
    for index, mode in enumerate(order.modes):
        seed = f"{order.seed} {mode}" if index else order.seed
        stealth = _stealth_for(order, mode)
        made = generate_board(*order.size_for(mode), stealth, seed, order.symmetry, advance)
        parts.append(_map(order, mode, made))
    parts += [_ICE] * order.holes + [_MINEFIELD] * order.mines
    return "\n\n".join("\n".join(part) for part in parts) + "\n"
