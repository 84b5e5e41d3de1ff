"""What a system does, on a sample of sea. The cells come from the referee's own geometry."""

from typing import NamedTuple, assert_never

from sublang.base.text.messages import say
from sublang.compiler.describe import svg
from sublang.compiler.describe.svg import INK, WHITE, Picture, label, path, placed, rectangle
from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.model.reach import aim_cells, blast_cells
from sublang.rules.model.scenario import Map, Marker, System
from sublang.rules.model.vocabulary import RANGED_AIMS, traits
from sublang.tools.render.chart import dots, land
from sublang.tools.render.symbols import BEARINGS, CELL, boat, burst, disc

_WIDEST_VIEW = 8  # Cells from the centre. Arrows show that a reach or blast goes further.
_SECTOR = 5  # The side of a sample's sectors.
_REACHED, _DIRECT, _INDIRECT = "#8fc1dc", svg.RED, svg.PALE_RED


class Sample(NamedTuple):
    """A square of sea with the boat, or the impact, in the middle."""

    board: Board
    strong: Cells  # In reach, or hit directly.
    weak: Cells = 0  # Hit indirectly.
    goes_on: bool = False

    @property
    def centre(self) -> Cell:
        return Cell(self.board.width // 2, self.board.height // 2)


def _sea(view: int, *islands: tuple[int, int]) -> Board:
    board = Board(2 * view + 1, 2 * view + 1)
    return board._replace(islands=board.bits(Cell(view + x, view + y) for x, y in islands))


def reach_sample(system: System) -> Sample:
    system = system._replace(aim=system.aim or "line")  # A dash has no aim.
    ranged = system.aim in RANGED_AIMS
    endless = system.aim == "anywhere" or (ranged and system.range is None)
    view = (
        3 if endless or system.aim in ("marker", "sector") else min(system.range or 0, _WIDEST_VIEW)
    )
    view = min(max(view, 2, (system.min_range or 0) + endless), _WIDEST_VIEW)
    board = _sea(view, (2, 0), (2, -1))
    spots = board.bits(Cell(view + x, view + y) for x, y in ((-2, -2), (-1, 2), (3, 2)))
    marker = Marker(system.aim_marker or "", {}, (), None, 0, None, spots)
    cells = aim_cells(Map(board, _SECTOR, _SECTOR, (marker,)), system, Cell(view, view))
    return Sample(board, cells, 0, endless or (system.range or 0) > view)


def blast_sample(system: System) -> Sample:
    cross = system.blast == "cross"
    radius = 0 if cross else system.radius or 0
    view = 3 if cross else min(max(radius + 1, 2), _WIDEST_VIEW)
    board = _sea(view, (2, 0), (2, -1)) if cross else _sea(view)
    blast = blast_cells(board, system, Cell(view, view))
    return Sample(board, blast.direct, blast.indirect if radius else 0, cross or radius > view)


def _tiles(board: Board, cells: Cells, fill: str) -> str:
    squares = (f"M{x * CELL + 2} {y * CELL + 2}h36v36h-36Z" for x, y in board.cells(cells))
    return path("".join(squares), fill=fill)


def _framed(sample: Sample, body: str) -> Picture:
    side = sample.board.width * CELL
    body = rectangle(0, 0, side, side, fill=svg.SEA) + body
    body = svg.element("svg", body, width=side, height=side)
    scale = side / 200  # Every diagram is printed at one size, and its frame at one weight.
    dashes = {"stroke_dasharray": f"{svg.number(7 * scale)}"} if sample.goes_on else {}
    body += rectangle(0, 0, side, side, fill="none", stroke=INK, stroke_width=1.5 * scale, **dashes)
    if sample.goes_on:
        onward = path("M-10-103 0-115 10-103Z", fill=INK)
        board, last = sample.board, sample.board.width - 1
        east_edge = board.rectangle(Cell(last, 0), Cell(last, last))
        blocked = "east" if board.islands and not sample.strong & east_edge else ""
        turns = (turn for direction, turn in BEARINGS.items() if direction != blocked)
        body += "".join(placed(onward, side / 2, side / 2, scale, turn) for turn in turns)
    rim = 16 * scale
    return Picture(side + 2 * rim, side + 2 * rim, placed(body, rim, rim))


def _reach_diagram(system: System) -> Picture:
    sample = reach_sample(system)
    board, middle = sample.board, sample.board.width * CELL / 2
    body = _tiles(board, sample.strong & board.islands, _REACHED) + land(board, shallows=False)
    body += _tiles(board, sample.strong & board.water, _REACHED)
    body += dots(list(board.cells(board.water & ~board.bit(sample.centre))), 6)
    if system.aim == "sector":
        border, side = _SECTOR * CELL, board.width * CELL
        body += path(f"M{border} 0V{side}M0 {border}H{side}", svg.DEEP, 5)
    body += placed(disc(19, INK) + placed(boat(WHITE), 0.5, 1, 0.85), middle, middle)
    return _framed(sample, body)


def _blast_diagram(system: System) -> Picture:
    sample = blast_sample(system)
    board = sample.board
    body = land(board, shallows=False)
    for cells, damage, fill, ink in (
        (sample.strong, system.damage, _DIRECT, WHITE),
        (sample.weak, system.splash, _INDIRECT, INK),
    ):
        body += _tiles(board, cells, fill)
        size = min(32, 64 / len(str(damage)))
        for x, y in board.cells(cells):
            centre = (x + 0.5) * CELL, (y + 0.5) * CELL
            body += label(str(damage), *centre, size, fill=ink, font_weight="bold")
    body += dots(list(board.cells(board.water & ~sample.strong & ~sample.weak)), 5)
    return _framed(sample, body)


def diagrams(system: System) -> list[tuple[Picture, str]]:
    """A system's diagrams, each with its caption. An action without a reach has a pictogram."""
    board, reach = Board(6, 6), say("Reach")
    middle = board.width * CELL / 2
    match drawing := traits(system.action).drawing:
        case "blast":
            return [(_reach_diagram(system), reach), (_blast_diagram(system), say("Blast"))]
        case "reach":
            return [(_reach_diagram(system), reach)]
        case "sector":
            body = _tiles(board, board.rectangle(Cell(3, 0), Cell(5, 2)), _REACHED)
            body += path("M120 0V240M0 120H240", svg.DEEP, 3) + _question(180, 60)
        case "clues":
            row = board.rectangle(Cell(0, 4), Cell(5, 4))
            body = _tiles(board, row | board.rectangle(Cell(1, 0), Cell(1, 5)), _REACHED)
            body += _question(160, 80)
        case "gauge":
            body = _boxes(35, marked=3) + _boxes(155, marked=0)
            body += path("M120 98V138M104 124 120 140 136 124", INK, 6, stroke_linecap="round")
        case "shield":
            shield = path("M120 70Q180 70 200 135M120 70Q60 70 40 135", svg.DEEP, 9)
            body = placed(burst(), 170, 42, 2) + shield + placed(boat(), middle, 170, 3.6)
        case "mending":
            mended = f"+{system.amount}"
            size = min(100, 360 / len(mended))
            body = label(mended, middle, 70, size, fill=svg.GREEN, font_weight="bold")
            body += placed(boat(), middle, 175, 3.6)
        case "boat":
            body = placed(boat(), middle, middle, 3.6)
        case _:
            assert_never(drawing)
    return [(_framed(Sample(board, 0), body), "")]


def _question(x: float, y: float) -> str:
    return label("?", x, y, 100, font_weight="bold")


def _boxes(top: float, marked: int) -> str:
    body = ""
    for index in range(3):
        left = 33 + index * 62
        body += rectangle(left, top, 50, 50, rx=7, fill=WHITE, stroke=INK, stroke_width=3)
        body += path(f"M{left + 10} {top + 10}l30 30m0-30l-30 30" * (index < marked), svg.RED, 6)
    return body
