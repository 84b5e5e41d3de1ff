"""A map as a sea chart, in its frame."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from math import ceil, dist, sqrt
from zlib import crc32

from sublang.base.text.labels import column_label
from sublang.compiler.describe import svg
from sublang.compiler.describe.svg import INK, WHITE, Picture, element, path, rectangle
from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.model.scenario import Map
from sublang.tools.render.areas import outlines, signed_cells
from sublang.tools.render.coast import coastline, shores
from sublang.tools.render.symbols import CELL, disc, faint

_BAND = 5  # The chequered band of the frame.
_MARGIN = 36
_MOST_SINGLE_SIGNS = 4096
_CLOSE_VIEW = 26  # Cells a side, up to which a sign between four dots can be read on a page.


def is_far(board: Board) -> bool:
    """Whether the map is so large that a page shows it from afar, with bolder lines and dots."""
    return max(board.width, board.height) > _CLOSE_VIEW


def sector_sign(name: str, size: float, *, far: bool) -> str:
    if far:
        return svg.label(name, 0, 0, size, fill=svg.DEEP, fill_opacity=0.35, font_weight="bold")
    return disc(11.5, svg.DEEP) + svg.label(name, 0, 0, size, fill=WHITE, font_weight="bold")


def chart(sea: Map, symbols: dict[str, str], wandering: Collection[str] = ()) -> Picture:
    """The chart, on which the markers that are `wandering` are faint and leave the dot free."""
    beside_the_dot = {id: faint(svg.placed(symbols[id], 8, -8, 0.62)) for id in wandering}
    board, far = sea.board, is_far(sea.board)
    width, height = board.width * CELL, board.height * CELL
    stacks: dict[Cell, list[str]] = defaultdict(list)
    for marker in sea.markers:
        for cell in board.cells(signed_cells(board, marker)):
            stacks[cell].append(marker.id)
    lasting = {cell for cell, names in stacks.items() if any(id not in wandering for id in names)}
    unmarked = [cell for cell in board.cells(board.water) if cell not in lasting]
    stacked = [cell for cell, names in stacks.items() if len(names) > 1]
    taken = board.islands | board.bits(stacks)
    sectors = enumerate(sea.sector_corners, 1)
    layers = [
        rectangle(0, 0, width, height, fill=svg.SEA),
        land(board),
        outlines(sea, wandering),
        _sector_lines(sea, 3.4 if far else 1.5),
        dots(unmarked, 9 if far else 5.4),
        *_markers(stacks, symbols | beside_the_dot),
        dots(stacked, 9.4, WHITE),
        dots(stacked, 5.4),
        *(_sector_number(str(n), *ends, board, taken) for n, ends in sectors),
    ]
    # A nested viewport keeps the shallows of a border island inside the frame.
    body = element("svg", "\n".join(layers), width=width, height=height)
    body += _frame(board) + _coordinates(board, 20 if far else 17)
    return Picture(width + 2 * _MARGIN, height + 2 * _MARGIN, svg.placed(body, _MARGIN, _MARGIN))


def land(board: Board, *, shallows: bool = True) -> str:
    loops = shores(board)
    if not loops:
        return ""
    coast = coastline(loops, CELL, -0.02, 0.17)
    name = _id(coast)
    outline = element("defs", element("path", id=name, d=coast, stroke_linejoin="round"))
    coats = (("none", svg.SHELF, 25), ("none", svg.SHALLOWS, 11), (svg.LAND, svg.SHORE, 1.5))
    for fill, stroke, width in coats if shallows else coats[-1:]:
        outline += element("use", href=f"#{name}", fill=fill, stroke=stroke, stroke_width=width)
    return outline + path(coastline(loops, CELL, 0.22, 0.15), svg.SHORE, 0.35, svg.UPLAND)


def dots(cells: list[Cell], size: float, colour: str = INK) -> str:
    marks = "".join(f"M{x * CELL + CELL // 2} {y * CELL + CELL // 2}h.01" for x, y in cells)
    return path(marks, colour, size, stroke_linecap="round")


def _id(drawing: str) -> str:
    """An SVG id made from the content, so that two charts in one web page cannot mix theirs up."""
    return f"s{crc32(drawing.encode()):x}"


def _markers(stacks: dict[Cell, list[str]], symbols: dict[str, str]) -> Iterator[str]:
    ids = {name: _id(symbol) for name, symbol in symbols.items()}
    yield element("defs", "".join(element("g", symbols[name], id=ids[name]) for name in ids))
    uses = {name: element("use", href=f"#{ids[name]}") for name in ids}
    if sum(map(len, stacks.values())) > _MOST_SINGLE_SIGNS:
        yield from _tiled(stacks, uses)
        return
    for cell, names in stacks.items():
        for name, (x, y, scale) in zip(names, _slots(len(names)), strict=True):
            yield svg.placed(uses[name], cell.x * CELL + x, cell.y * CELL + y, scale)


@cache
def _slots(count: int) -> list[tuple[float, float, float]]:
    """Where each of so many signs stands in their cell, and its scale."""
    across = ceil(sqrt(count))
    slots = [(index % across, index // across) for index in range(count)]
    pitch, scale = CELL * 0.94 / across, 1 / across
    if count == 2:
        slots, pitch, scale = [(0, 1), (1, 0)], CELL * 0.42, 0.62
    first = CELL / 2 - (across - 1) / 2 * pitch
    return [(first + column * pitch, first + row * pitch, scale) for column, row in slots]


def _tiled(stacks: dict[Cell, list[str]], uses: dict[str, str]) -> Iterator[str]:
    """The markers' signs as SVG patterns, which a renderer draws once instead of on each cell."""
    areas: dict[tuple[str, tuple[float, float, float]], list[str]] = defaultdict(list)
    for cell, names in stacks.items():
        corner = f"M{cell.x * CELL} {cell.y * CELL}"
        for sign in zip(names, _slots(len(names)), strict=True):
            areas[sign].append(corner)
    together = defaultdict(list)
    for sign, corners in areas.items():
        together[tuple(corners)].append(sign)
    for shared, signs in together.items():
        tile = "".join(svg.placed(uses[name], *slot) for name, slot in signs)
        # Filling is the slow part, so of each cell only the part that has these signs is filled.
        xs, ys, scales = zip(*(slot for _, slot in signs), strict=True)
        half = CELL * scales[0] / 2
        left, top = round(min(xs) - half), round(min(ys) - half)
        across, down = round(max(xs) + half) - left, round(max(ys) + half) - top
        box = f"m{left} {top}h{across}v{down}h-{across}z"
        key = _id(tile)
        yield element(
            "pattern", tile, id=key, width=CELL, height=CELL, patternUnits="userSpaceOnUse"
        )
        yield element("path", d=box.join(shared) + box, fill=f"url(#{key})")


def _sector_lines(sea: Map, weight: float) -> str:
    lines = ""
    for first, last in sea.sector_corners:
        x, y = first.x * CELL, first.y * CELL
        lines += f"M{x} {y}v{(last.y + 1) * CELL - y}" if x else ""
        lines += f"M{x} {y}h{(last.x + 1) * CELL - x}" if y else ""
    return path(lines, svg.DEEP, weight, stroke_dasharray="12 4 0.5 3.5", stroke_linecap="round")


def _sector_number(name: str, first: Cell, last: Cell, board: Board, taken: Cells) -> str:
    """A sector's number, drawn between the dots where no route runs.

    On a large map it stands faintly behind them.
    """
    (x, y), width, height = first, last.x + 1 - first.x, last.y + 1 - first.y
    if min(width, height) == 1:
        return svg.text(name, x * CELL + 2.5, y * CELL + 9, 8.5, fill=svg.DEEP, font_weight="bold")
    if is_far(board):
        size = CELL * min(5, height * 0.6, width * 1.2 / max(len(name), 2))
        middle = (x + width / 2) * CELL, (y + height / 2) * CELL
        return svg.placed(sector_sign(name, size, far=True), *middle)

    def awkwardness(corner: Cell) -> tuple[int, float]:
        around = board.rectangle(Cell(corner.x - 1, corner.y - 1), corner)
        off_centre = dist(corner, (x + width / 2, y + height / 2))
        return (around & taken).bit_count(), off_centre

    corners = (Cell(x + dx, y + dy) for dy in range(1, height) for dx in range(1, width))
    corner = min(corners, key=awkwardness)
    size = (17, 14, 10)[min(len(name), 3) - 1]
    return svg.placed(sector_sign(name, size, far=False), corner.x * CELL, corner.y * CELL)


def _frame(board: Board) -> str:
    width, height, half = board.width * CELL, board.height * CELL, _BAND / 2
    bars = f"M0 {-half}h{width}M0 {height + half}h{width}"
    bars += f"M{-half} 0v{height}M{width + half} 0v{height}"
    outer = (-_BAND, -_BAND, width + 2 * _BAND, height + 2 * _BAND)
    return (
        path(bars, WHITE, _BAND)
        + path(bars, INK, _BAND, stroke_dasharray=CELL)
        + rectangle(0, 0, width, height, fill="none", stroke=INK)
        + rectangle(*outer, fill="none", stroke=INK)
    )


def _coordinates(board: Board, size: float) -> str:
    out = (_MARGIN + _BAND) / 2
    labels = [
        svg.label(column_label(x), (x + 0.5) * CELL, y, size)
        for y in (-out, board.height * CELL + out)
        for x in range(board.width)
    ]
    labels += [
        svg.label(str(y + 1), x, (y + 0.5) * CELL, size)
        for x in (-out, board.width * CELL + out)
        for y in range(board.height)
    ]
    return element("g", "\n".join(labels), font_weight="bold")
