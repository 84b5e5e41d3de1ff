"""Many adjoining cells of one marker, drawn as one outlined area with a few signs in it."""

from sublang.base.text.messages import Message, say
from sublang.compiler.describe import svg
from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.model.scenario import Marker
from sublang.tools.render.coast import coastline, shores
from sublang.tools.render.symbols import CELL

_SMALLEST_AREA = 8
_SIGN_GAP = 2  # Cells without a sign between two that have one.


def _areas(board: Board, marker: Marker) -> list[Cells]:
    return [body for body in board.bodies(marker.cells) if body.bit_count() >= _SMALLEST_AREA]


def area_remark(board: Board, marker: Marker) -> list[Message]:
    return [say("Every cell inside the outline counts.")] if _areas(board, marker) else []


def signed_cells(board: Board, marker: Marker) -> Cells:
    """The cells that show the marker's sign: all that are in no area, and a few in each area."""
    signed = marker.cells
    for area in _areas(board, marker):
        signed &= ~area
        inner = area & ~board.neighbours(board.everything & ~area) & ~board.border
        far_from_signs = area
        while far_from_signs:
            x, y = cell = board.first(far_from_signs & inner or far_from_signs)
            signed |= board.bit(cell)
            first = Cell(max(x - _SIGN_GAP, 0), max(y - _SIGN_GAP, 0))
            last = Cell(min(x + _SIGN_GAP, board.width - 1), min(y + _SIGN_GAP, board.height - 1))
            far_from_signs &= ~board.rectangle(first, last)
    return signed


def outlines(board: Board, markers: tuple[Marker, ...]) -> str:
    """The SVG outlines of the markers' areas.

    Each lies a little further in than the last, so that areas which overlap can be told apart.
    """
    drawn: dict[tuple[Cells, str], str] = {}  # Markers that coincide share one outline.
    for marker in markers:
        colour = svg.RED if marker.entry_damage else svg.DEEP if marker.push else svg.VIOLET
        if (cells := sum(_areas(board, marker))) and (cells, colour) not in drawn:
            edge = coastline(
                shores(board._replace(islands=cells)), CELL, 0.05 + len(drawn) % 3 * 0.06, 0
            )
            drawn[cells, colour] = svg.path(edge, colour, 1.6, colour, fill_opacity=0.13)
    return "".join(drawn.values())
