"""The curve and the heat maps, in characters. They read the same without colour."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from click import style, unstyle

from sublang.analysis import wording
from sublang.analysis.figures import STEALTH_MOVES
from sublang.analysis.report import ModeReport
from sublang.analysis.wording import RISKS, Scale, figure
from sublang.describe.text_chart import grid_lines
from sublang.model.geometry import Board, Cell

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_CURVE_ROWS = 5
_TICK = 5  # Moves between two figures under the curve.
_ISLAND = " #"
_GUTTER = 5


class _Shade(NamedTuple):
    glyphs: str
    colour: int  # Of the terminal's 256.

    def __str__(self) -> str:
        return style(self.glyphs, fg=self.colour)


_STARTS = (_Shade("░░", 208), _Shade("▒▒", 179), _Shade("▓▓", 73), _Shade("██", 32))
_RISKY = (_Shade("░░", 208), _Shade("▒▒", 208))
_DEAD_END, _CHOKEPOINT = _Shade(" D", 160), _Shade(" C", 160)


def curve_lines(report: ModeReport) -> list[str]:
    """A bar for each move, with figures below."""
    means = [point.mean if point else 0 for point in report.curve]
    heights = [max(round(8 * _CURVE_ROWS * mean / max(means)), 1) if mean else 0 for mean in means]
    lines = []
    for row in reversed(range(_CURVE_ROWS)):
        bars = [_EIGHTHS[min(max(height - 8 * row, 0), 8)] * 2 for height in heights]
        if bars[STEALTH_MOVES].strip():
            bars[STEALTH_MOVES] = style(bars[STEALTH_MOVES], fg=208)
        lines.append(" " * 7 + "".join(bars))
    ticks = list(enumerate(report.curve))[::_TICK]
    margins = [
        "" if not point else "exact" if moves <= report.exact_moves else f"±{point.margin:.2f}"
        for moves, point in ticks
    ]
    for label, cells in (
        ("move", [str(moves) for moves, _ in ticks]),
        ("cells", [figure(point.mean) if point else "-" for _, point in ticks]),
        ("margin", margins),
    ):
        lines.append(f"{label:<7}" + "".join(cell.ljust(2 * _TICK) for cell in cells))
    return lines


def _grid(board: Board, draw: Callable[[Cell], object]) -> list[str]:
    def drawn(cell: Cell) -> str:
        return str(draw(cell)) if board.is_water(cell) else _ISLAND

    return grid_lines(range(board.width), range(board.height), drawn, width=2, gap="")


def starts_lines(report: ModeReport) -> list[str]:
    if not (scale := Scale.of(report.starts, len(_STARTS))):
        return []

    def draw(cell: Cell) -> object:
        value = report.starts[cell.y][cell.x]
        return " ." if value is None else _STARTS[scale.band(value)]

    legend = f"{figure(scale.least)} {''.join(map(str, _STARTS))} {figure(scale.most)}   # island"
    board = report.mode.map.board
    cramped = any(report.starts[y][x] is None for x, y in board.cells(board.water))
    return [
        wording.STARTS_TITLE,
        *_grid(board, draw),
        legend,
        *[" . no room for ten moves"] * cramped,
    ]


def traps_lines(report: ModeReport) -> list[str]:
    board = report.mode.map.board

    def draw(cell: Cell) -> object:
        if board.bit(cell) & report.dead_ends:
            return _DEAD_END
        if board.bit(cell) & report.chokepoints:
            return _CHOKEPOINT
        level = wording.risk(report, cell)
        return _RISKY[level - 1] if level else " ."

    risks = "  ".join(f"{shade} {risk:.0%}+" for shade, risk in zip(_RISKY, RISKS, strict=True))
    legend = [f"{_DEAD_END} dead end  {_CHOKEPOINT} chokepoint", risks, wording.RISK_TITLE]
    return [wording.TRAPS_TITLE, *_grid(board, draw), *legend]


def sector_lines(report: ModeReport) -> list[str]:
    """Laid out as on the map."""
    chart = report.mode.map
    across = chart.board.width // chart.sector_width
    figures = [figure(value) for value in report.sectors]
    digits, widest = len(str(len(figures))), max(map(len, figures))
    cells = [f"{n:>{digits}}: {text:>{widest}}" for n, text in enumerate(figures, 1)]
    return ["   ".join(cells[first : first + across]) for first in range(0, len(cells), across)]


def side_by_side(left: Sequence[str], right: Sequence[str], columns: int) -> list[str]:
    """One under the other, where they do not fit."""
    if not left:
        return list(right)
    widths = [max(len(unstyle(line)) for line in lines) for lines in (left, right)]
    if sum(widths) + _GUTTER > columns:
        return [*left, "", *right]
    return [
        one + " " * (widths[0] + _GUTTER - len(unstyle(one))) + other
        for one, other in zip_longest(left, right, fillvalue="")
    ]
