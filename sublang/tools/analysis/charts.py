"""The curve and the heat maps, in characters. They read the same without colour."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from click import style, unstyle

from sublang.base.text.catalogues import translate
from sublang.base.text.messages import joined, say
from sublang.compiler.describe.text_chart import grid_lines
from sublang.rules.model.geometry import Board, Cell
from sublang.rules.stealth.figures import STEALTH_MOVES
from sublang.tools.analysis import captions
from sublang.tools.analysis.captions import Scale, figure
from sublang.tools.analysis.report import ModeReport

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


def curve_lines(report: ModeReport, language: str) -> list[str]:
    """A bar for each move, with figures below."""
    columns: list[list[str]] = [[say("move"), say("cells"), say("margin")]]
    for moves, point in list(enumerate(report.curve))[::_TICK]:
        if not point:
            columns.append([str(moves), "-", ""])
        else:
            sampled = say("±{margin:.2f}", margin=point.margin)
            margin = say("exact") if moves <= report.exact_moves else sampled
            columns.append([str(moves), figure(point.mean), margin])
    labels, *ticks = ([translate(cell, language) for cell in column] for column in columns)
    indent = max(map(len, labels)) + 1
    means = [point.mean if point else 0 for point in report.curve]
    heights = [max(round(8 * _CURVE_ROWS * mean / max(means)), 1) if mean else 0 for mean in means]
    lines = []
    for row in reversed(range(_CURVE_ROWS)):
        bars = [_EIGHTHS[min(max(height - 8 * row, 0), 8)] * 2 for height in heights]
        if bars[STEALTH_MOVES].strip():
            bars[STEALTH_MOVES] = style(bars[STEALTH_MOVES], fg=208)
        lines.append(" " * indent + "".join(bars))
    for label, *cells in zip(labels, *ticks, strict=True):
        lines.append(label.ljust(indent) + "".join(cell.ljust(2 * _TICK) for cell in cells))
    return lines


def _grid(board: Board, draw: Callable[[Cell], object]) -> list[str]:
    def drawn(cell: Cell) -> str:
        return str(draw(cell)) if board.is_water(cell) else _ISLAND

    return grid_lines(range(board.width), range(board.height), drawn, width=2, gap="")


def starts_lines(report: ModeReport) -> list[str]:
    if not (scale := Scale.of(report.starts, len(_STARTS))):
        return []

    def draw(cell: Cell) -> object:
        value = report.starts.get(cell)
        return " ." if value is None else _STARTS[scale.band(value)]

    shades = joined([figure(scale.least), "".join(map(str, _STARTS)), figure(scale.most)])
    legend = [joined([shades, "  #", captions.ISLAND])]
    board = report.mode.map.board
    if len(report.starts) < board.water.bit_count():
        legend.append(joined([" .", captions.NO_ROOM]))
    return [captions.STARTS_TITLE, *_grid(board, draw), *legend]


def traps_lines(report: ModeReport) -> list[str]:
    board = report.mode.map.board

    def draw(cell: Cell) -> object:
        if board.bit(cell) & report.dead_ends:
            return _DEAD_END
        if board.bit(cell) & report.chokepoints:
            return _CHOKEPOINT
        level = captions.risk(report, cell)
        return _RISKY[level - 1] if level else " ."

    traps = joined(
        [joined([_DEAD_END, captions.DEAD_END]), joined([_CHOKEPOINT, captions.CHOKEPOINT])], "  "
    )
    risks = joined(map(joined, zip(_RISKY, captions.RISK_LABELS, strict=True)), "  ")
    return [captions.TRAPS_TITLE, *_grid(board, draw), traps, risks, captions.RISK_TITLE]


def sector_lines(report: ModeReport, language: str) -> list[str]:
    """The stealth of each sector, laid out as on the map."""
    chart = report.mode.map
    across = chart.board.width // chart.sector_width
    figures = [translate(figure(value), language) for value in report.sectors]
    digits, widest = len(str(len(figures))), max(map(len, figures))
    cells = [f"{n:>{digits}}: {text:>{widest}}" for n, text in enumerate(figures, 1)]
    return ["   ".join(cells[first : first + across]) for first in range(0, len(cells), across)]


def side_by_side(left: list[str], right: list[str], columns: int, language: str) -> list[str]:
    """Two blocks of lines beside each other, or one under the other where they do not fit."""
    left, right = ([translate(line, language) for line in lines] for lines in (left, right))
    if not left:
        return right
    widths = [max(len(unstyle(line)) for line in lines) for lines in (left, right)]
    if sum(widths) + _GUTTER > columns:
        return [*left, "", *right]
    return [
        one + " " * (widths[0] + _GUTTER - len(unstyle(one))) + other
        for one, other in zip_longest(left, right, fillvalue="")
    ]
