"""Many adjoining cells of one marker, drawn as one hatched area with a few signs in it."""

from collections.abc import Collection, Iterator
from itertools import combinations

from sublang.base.text.messages import Message, say
from sublang.compiler.describe import svg
from sublang.compiler.describe.sea import wandering_markers
from sublang.rules.model.event_traits import EXTENDING, RESHAPING
from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.model.scenario import Map, Marker, Mode
from sublang.tools.render.coast import coastline, shores
from sublang.tools.render.symbols import CELL, faint

_SMALLEST_AREA = 8
_SIGN_GAP = 2  # Cells without a sign between two that have one.
# Strokes in a tile of 10 by 10: alone, then in pairs, then bolder, for as many as a map can have.
_STROKES = ("M0 10 10 0", "M0 0 10 10", "M2.5 5h5", "M5 2.5v5", "M1 1h2v2H1Z", "M5 9l2-3 2 3")
_HATCHINGS = [
    ("".join(strokes), weight)
    for weight in (0.7, 1.6)
    for count in (1, 2)
    for strokes in combinations(_STROKES, count)
]


def _areas(board: Board, marker: Marker) -> list[Cells]:
    return [body for body in board.bodies(marker.cells) if body.bit_count() >= _SMALLEST_AREA]


def drawing_remarks(mode: Mode, marker: Marker) -> Iterator[Message]:
    """The sentences on how to read a marker on a printed chart, and how to keep it up to date."""
    effects = (each for event in mode.events for each in event.effects if each.marker == marker.id)
    if _areas(mode.map.board, marker):
        yield say("Every cell with this hatching counts.")
    if marker.id in wandering_markers(mode):
        yield say("It is printed faintly where it starts: pencil in where it lies now.")
    elif any(each.kind in RESHAPING & EXTENDING for each in effects):
        yield say("Pencil it in on each cell that it comes to.")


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


def outlines(sea: Map, wandering: Collection[str]) -> str:
    """The markers' areas in SVG, each hatched in its own way.

    Each outline lies a little further in than the last, for areas that overlap.
    """
    drawn = ""
    lasting = [_look(sea.board, marker) for marker in sea.markers if marker.id not in wandering]
    for number, (cells, colour) in enumerate(_looks(sea)):
        loops = shores(sea.board._replace(islands=cells))
        area = _hatched(coastline(loops, CELL, 0.05 + number % 3 * 0.06, 0), number, colour)
        drawn += area if (cells, colour) in lasting else faint(area)
    return drawn


def legend_signs(sea: Map, symbols: dict[str, str]) -> dict[str, str]:
    """The markers' signs for a legend: one that has an area stands on a patch of its hatching."""
    signs, looks = dict(symbols), _looks(sea)
    for marker in sea.markers:
        if (look := _look(sea.board, marker)) in looks:
            patch = _hatched("M-19-19H19V19H-19Z", looks.index(look), look[1])
            signs[marker.id] = patch + svg.placed(symbols[marker.id], -5, -5, 0.8)
    return signs


def _look(board: Board, marker: Marker) -> tuple[Cells, str]:
    colour = svg.RED if marker.entry_damage else svg.DEEP if marker.push else svg.VIOLET
    return sum(_areas(board, marker)), colour


def _looks(sea: Map) -> list[tuple[Cells, str]]:
    """The cells and colour of each area. Markers that coincide share one."""
    looks = dict.fromkeys(_look(sea.board, marker) for marker in sea.markers)
    return [(cells, colour) for cells, colour in looks if cells]


def _hatched(edge: str, number: int, colour: str) -> str:
    strokes, weight = _HATCHINGS[number]
    name = f"hatch{number}{colour[1:]}"  # Equal ids in one web page then mean equal patterns.
    tile = svg.path(strokes, colour, weight, stroke_opacity=0.6)
    return (
        svg.element("pattern", tile, id=name, width=10, height=10, patternUnits="userSpaceOnUse")
        + svg.path(edge, colour, 1.6, colour, fill_opacity=0.08)
        + svg.element("path", d=edge, fill=f"url(#{name})")
    )
