"""Coordinates as written, and the one way of counting that puts them all on the map."""

from functools import reduce
from itertools import product
from typing import Literal, NamedTuple

from sublang.base import limits
from sublang.base.text.messages import Message, listing, say
from sublang.rules.model.geometry import Cell
from sublang.tools.importers.refusals import Question, Unimportable, require_fit, size_needed
from sublang.tools.importers.sketch import WATER, Options, Size, Sketch, dimensions
from sublang.tools.importers.vocabulary import named_terrain, usual_meaning

XY, ROW_COL = ORDERS = ("xy", "row-col")
ISLANDS = "islands"  # The symbol of what a list holds unless it says otherwise.
_UNLISTED = "unlisted"
COLUMN_KEYS = ("x", "col", "column", "colonne", "spalte")
ROW_KEYS = ("y", "row", "ligne", "zeile")


class Point(NamedTuple):
    """Two numbers as written; `known` is what their notation fixes."""

    first: int
    second: int
    known: Literal["nothing", "habit", "order", "cell"]
    symbol: str = ISLANDS
    line: int | None = None
    fault: Message | None = None  # Why its list cannot be read.

    def cell(self, order: str, base: int) -> Cell:
        if self.known == "cell":
            return Cell(self.first, self.second)
        x, y = self.first - base, self.second - base
        return Cell(y, x) if order == ROW_COL and self.known != "order" else Cell(x, y)

    def __str__(self) -> str:
        if self.known == "cell":
            return Cell(self.first, self.second).name
        return f"({self.first}, {self.second})"


def sketch_points(points: list[Point], declared: Size | None, options: Options) -> Sketch:
    for point in points:
        if point.fault:
            raise Unimportable(point.fault, line=point.line)
    size = options.size or declared or _size_of_full_list(points, options)
    least = max((max(point[:2]) + (point.known == "cell") for point in points), default=10)
    least += any(0 in point[:2] for point in points if point.known != "cell")
    if size is None:
        _fitting(points, (limits.MAP_SIDE, limits.MAP_SIDE), options, None)
        raise size_needed(say("a list of cells does not say how large its map is"), (least, least))
    if points and not options.size and (max(size) > limits.MAP_SIDE or min(size) >= 2 * least):
        message = say("the size {size} is far larger than these cells need, and may be in pixels")
        raise size_needed(message.fill(size=dimensions(size)), (least, least))
    require_fit(size)
    order, base = _reading(points, size, options)
    cells: dict[Cell, list[str]] = {}
    for point in points:
        cells.setdefault(point.cell(order, base), []).append(point.symbol)
    numeric = next((point for point in points if point.known != "cell"), None)
    notes = [_counting_note(numeric, order, base)] if numeric else []
    # A list that is called something else may hold anything.
    plain = ("true", "false", "none", "null", "empty")
    names = {p.symbol for p in points if p.symbol.isalpha() and len(p.symbol) > 2} - {*plain}
    stated = {name: named_terrain(name) for name in names}
    kinds = {stated.get(point.symbol) or usual_meaning(point.symbol) for point in points}
    if kinds == {WATER}:  # What a list of the water leaves out is hardly water too.
        every = (Cell(x, y) for x in range(size[0]) for y in range(size[1]))
        cells |= {cell: [_UNLISTED] for cell in every if cell not in cells}
        stated[_UNLISTED] = None
    return Sketch(say("a list of cells"), size, cells, notes, stated=stated)


def _counting_note(point: Point, order: str, base: int) -> Message:
    """The note that says how the pairs were counted, with an example."""
    note = say("(column, row) counted from {base}: {pair} is {cell}")
    if order == ROW_COL and point.known != "order":
        note = say("(row, column) counted from {base}: {pair} is {cell}")
    return note.fill(base=base, pair=str(point), cell=point.cell(order, base).name)


def _size_of_full_list(points: list[Point], options: Options) -> Size | None:
    """The size of a list that gives every cell, the water too; None for any other."""
    cells = {point.cell(options.order or XY, 0) for point in points}
    width, height = len({cell.x for cell in cells}), len({cell.y for cell in cells})
    is_full = len(cells) == width * height and len({point.symbol for point in points}) > 1
    is_ordered = options.order or all(point.known != "nothing" for point in points)
    return (width, height) if is_full and is_ordered and min(width, height) > 2 else None


def _fitting(
    points: list[Point], size: Size, options: Options, help: Message | None
) -> list[tuple[str, int]]:
    """The orders and bases under which every point lies on the map."""
    is_open = any(point.known == "nothing" for point in points)
    orders = [options.order] if options.order else ORDERS if is_open else [XY]
    bases = (0, 1) if options.base is None else [options.base]

    def outside(order: str, base: int) -> list[Point]:
        cells = ((point, point.cell(order, base)) for point in points)
        return [point for point, (x, y) in cells if not (0 <= x < size[0] and 0 <= y < size[1])]

    misses = {reading: outside(*reading) for reading in product(orders, bases)}
    fitting = [reading for reading, missed in misses.items() if not missed]
    if not fitting:
        point = min(misses.values(), key=len)[0]
        message = say("{point} is off a map of {size}", point=str(point), size=dimensions(size))
        raise Unimportable(message, help, point.line, Question(size=size) if help else None)
    return fitting


def _reading(points: list[Point], size: Size, options: Options) -> tuple[str, int]:
    fitting = _fitting(points, size, options, say("check the size (columns by rows) and the flags"))
    results = {frozenset((p.cell(*reading), p.symbol) for p in points) for reading in fitting}
    if len(results) < 2:
        return fitting[0]
    if len({base for _, base in fitting}) < 2:
        doubt = say("these coordinates could be (x, y) or (row, column): {pair} could be {cells}")
        help = say("add --order xy or --order row-col")
    elif len({order for order, _ in fitting}) < 2:
        doubt = say("these coordinates could count from 0 or from 1: {pair} could be {cells}")
        help = say("add --base 0 or --base 1")
    else:
        doubt = say(
            "these coordinates could be (x, y) or (row, column), and could count from 0 or "
            "from 1: {pair} could be {cells}"
        )
        help = say("add --order xy or --order row-col, and --base 0 or --base 1")
    sample = max(points, key=lambda point: len({point.cell(*reading) for reading in fitting}))
    names = dict.fromkeys(sample.cell(*reading).name for reading in fitting)
    cells = reduce(lambda others, last: listing([others, last]), names)
    choices = [
        (_counting_note(sample, order, base), Options(order=order, base=base))
        for order, base in fitting
    ]
    question = Question(choices=choices)
    raise Unimportable(doubt.fill(pair=str(sample), cells=cells), help, question=question)
