"""Lists of coordinates: cell names, pairs of numbers, and records with an x and a y."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import Literal, NamedTuple

from sublang import limits
from sublang.importers.lines import stated_numbers, stated_size
from sublang.importers.sketch import (
    ISLAND,
    Candidate,
    Options,
    Size,
    Sketch,
    Unimportable,
    dimensions,
    require_fit,
    size_needed,
)
from sublang.importers.vocabulary import named_terrain
from sublang.model.geometry import Cell, parse_cell
from sublang.text.messages import Message, listing, say
from sublang.text.phrases import quote

XY, ROW_COL = ORDERS = ("xy", "row-col")
ISLANDS = "islands"  # The symbol of what a list holds unless it says otherwise.
COLUMN_KEYS = ("x", "col", "column", "colonne", "spalte")
ROW_KEYS = ("y", "row", "ligne", "zeile")

_GAPS = re.compile(r"[\s,;\"']+")
_CELL = r"\b([A-Za-z]{1,2}[0-9]{1,4})\b"
_CELLS = re.compile(rf"{_CELL}(?:(?:\.\.|[-–:]){_CELL})?")
_HEADING = re.compile(r"\s*([^\W\d][^:=,;]{2,40}?)\s*[:=]")
_NUMBER = r"(-?(?:0?[0-9]|[1-9][0-9]{1,2}))"
_PAIR = re.compile(rf"{_NUMBER}(?: *[,;/\t] *| +){_NUMBER}")


class Point(NamedTuple):
    """Two numbers as written; `known` is what their notation fixes."""

    first: int
    second: int
    known: Literal["nothing", "habit", "order", "cell"]
    symbol: str = ISLANDS

    def cell(self, order: str, base: int) -> Cell:
        if self.known == "cell":
            return Cell(self.first, self.second)
        x, y = self.first - base, self.second - base
        return Cell(y, x) if order == ROW_COL and self.known != "order" else Cell(x, y)

    def __str__(self) -> str:
        if self.known == "cell":
            return Cell(self.first, self.second).name
        return f"({self.first}, {self.second})"


def named_cells(text: str) -> list[Point] | None:
    """'d1, h2 E5..F6', if that is all that the text holds."""
    points = []
    for word in filter(None, _GAPS.split(text.strip().rstrip("."))):
        if not (match := _CELLS.fullmatch(word)):
            return None
        columns, rows = _spanned(match)
        points += [Point(x, y, "cell") for y in rows for x in columns]
    return points


def _spanned(match: re.Match[str]) -> tuple[range, range]:
    corners = [cell for name in match.groups() if name and (cell := parse_cell(name))]
    (left, right), (top, bottom) = map(sorted, zip(corners[0], corners[-1], strict=True))
    if max(right, bottom) >= limits.MAP_SIDE:
        left, top = right, bottom  # Off any map: one cell is enough to say so.
    return range(left, right + 1), range(top, bottom + 1)


def require_few_cells(text: str) -> None:
    """Before any is made, since a few characters can name thousands."""
    total = 0
    for columns, rows in map(_spanned, _CELLS.finditer(text)):
        if (total := total + len(columns) * len(rows)) > limits.VALUES:
            raise Unimportable(
                say("this file lists more than {limit:,} cells", limit=limits.VALUES)
            )


def bare_pairs(text: str) -> list[Point] | None:
    """'3,0' or '(3, 0) (7, 1)', if that is all that the text holds."""
    bracketed = re.findall(r"[(\[]([^()\[\]]*)[)\]]", text)
    if bracketed and re.sub(r"[(\[][^()\[\]]*[)\]]", "", text).strip(" ,;\t"):
        return None
    text = text.strip(" ,;\t")
    parts = bracketed or ([text] if _PAIR.fullmatch(text) else re.split(r";\s*|\s+", text))
    matches = [match for part in parts if (match := _PAIR.fullmatch(part.strip()))]
    if len(matches) < len(parts):
        return None
    return [Point(int(match[1]), int(match[2]), "nothing") for match in matches]


def list_symbol(name: str) -> str:
    return ISLANDS if named_terrain(name) == ISLAND else name


def find_lists(texts: list[str], options: Options) -> list[Candidate]:
    """Lines of coordinates, which headings such as 'holes:' may sort into kinds or into maps."""
    lists: dict[str, list[Point]] = {}
    axes: list[str] = []
    heading, headers, stray, listed = "", [], [], 0
    for number, text in enumerate(texts, 1):
        if not text.strip(" ,;\t"):
            continue
        if re.search("[x×:=]", text.lower()) and stated_numbers(text):
            headers.append(text)
            continue
        if len(names := [*filter(None, _GAPS.split(text.lower()))]) == 2 and (
            {*names} & {*COLUMN_KEYS} and {*names} & {*ROW_KEYS}
        ):
            axes = names
            continue
        text = re.sub(r"^\s*[-*•] ", "", text)
        match = _HEADING.match(text)
        rest = text[match.end() :] if match else text
        points = (named_cells(rest) or bare_pairs(rest.replace('"', ""))) if rest.strip() else []
        if points is None:
            stray.append((number, text))
            word = text.strip(" ,;\t\"'")
            heading = word if word.isalpha() and (lists or named_terrain(word)) else heading
            continue
        heading = match[1] if match else heading
        points = [_under(axes, point) for point in points]
        lists.setdefault(heading, []).extend(points)
        listed += bool(points)
    every = [point for points in lists.values() for point in points]
    broken = [(number, text) for number, text in stray if not _is_remark(text)]
    # One pair above several other lines is the size of a drawing.
    is_header = len(every) == 1 and every[0].known == "nothing" and len(stray) > 1
    if not every or is_header or listed <= len(broken) or _is_narrow_grid(every, options):
        return []
    if broken:
        message = say(
            "{text} is not a list of cells like the other lines", text=quote(broken[0][1].strip())
        )
        raise Unimportable(message, say("write cells as C2, or pairs as 2,1"), broken[0][0])
    notes = [say("words, not cells: line {number}", number=number) for number, _ in stray[:5]]
    filled = {name: points for name, points in lists.items() if points}
    return list(group_lists(filled, stated_size(headers), options, notes))


def _under(axes: list[str], point: Point) -> Point:
    """A pair below a heading such as 'x,y' or 'row col'."""
    if not axes or point.known != "nothing":
        return point
    x, y = point[:2] if axes[0] in COLUMN_KEYS else point[1::-1]
    return Point(x, y, "habit" if "x" in axes else "order")


def _is_remark(text: str) -> bool:
    has_cells = re.search(r"\b[A-Za-z]{1,2}[0-9]+\b|[0-9][,;] ?[0-9]", text)
    is_comment = text.lstrip().startswith(("# ", "//"))
    return bool(re.search(r"[^\W\d_]{3}", text) and (is_comment or not has_cells))


def _is_narrow_grid(points: list[Point], options: Options) -> bool:
    is_binary = all(p.known == "nothing" and {p.first, p.second} <= {0, 1} for p in points)
    return is_binary and options.size in (None, (2, len(points))) and options.base is None


def group_lists(
    lists: dict[str, list[Point]],
    declared: Size | None,
    options: Options,
    notes: Sequence[Message] = (),
) -> Iterator[Candidate]:
    """Beside a list of islands, the others are markers. Without one, each list is a map."""

    def candidate(name: str, points: list[Point]) -> Candidate:
        def read() -> Sketch:
            sketch = sketch_points(points, declared, options)
            sketch.notes += notes
            return sketch

        return Candidate(name, read)

    islands = [name for name in lists if not name or named_terrain(name) == ISLAND]
    if len(islands) == 1:
        yield candidate(islands[0], kinds_together(lists))
        return
    for name, points in lists.items():
        is_marked = named_terrain(name) or name.lower().rstrip("s") in ("hole", "mine")
        yield candidate(name, kinds_together({name: points}) if is_marked else points)


def kinds_together(lists: dict[str, list[Point]]) -> list[Point]:
    named = [
        point._replace(symbol=list_symbol(name)) if name and point.symbol == ISLANDS else point
        for name, points in lists.items()
        for point in points
    ]
    return sorted(named, key=lambda point: point.symbol == ISLANDS)


def sketch_points(points: list[Point], declared: Size | None, options: Options) -> Sketch:
    size = options.size or declared or _size_of_full_list(points, options)
    if size is None:
        least = max((max(point.first, point.second) for point in points), default=9) + 1
        raise size_needed(say("a list of cells does not say how large its map is"), (least, least))
    require_fit(size)
    order, base = _reading(points, size, options)
    cells: dict[Cell, list[str]] = {}
    for point in points:
        cells.setdefault(point.cell(order, base), []).append(point.symbol)
    notes = []
    if numeric := next((point for point in points if point.known != "cell"), None):
        note = say("(column, row) counted from {base}: {pair} is {cell}")
        if order == ROW_COL and numeric.known != "order":
            note = say("(row, column) counted from {base}: {pair} is {cell}")
        notes.append(note.fill(base=base, pair=str(numeric), cell=numeric.cell(order, base).name))
    # A list that is called something else may hold anything.
    stated = {p.symbol: None for p in points if p.symbol.isalpha() and len(p.symbol) > 2}
    terrain = {symbol: named_terrain(symbol) for symbol in stated}
    plain = ("true", "false", "none", "null", "empty")
    return Sketch(
        say("a list of cells"),
        size,
        cells,
        notes,
        stated={s: terrain[s] for s in stated if s not in plain},
    )


def _size_of_full_list(points: list[Point], options: Options) -> Size | None:
    """A list that gives the water too shows its own size."""
    cells = {point.cell(options.order or XY, 0) for point in points}
    width, height = len({cell.x for cell in cells}), len({cell.y for cell in cells})
    is_full = len(cells) == width * height and len({point.symbol for point in points}) > 1
    is_ordered = options.order or all(point.known != "nothing" for point in points)
    return (width, height) if is_full and is_ordered and min(width, height) > 2 else None


def _reading(points: list[Point], size: Size, options: Options) -> tuple[str, int]:
    """The one order and base under which every point lies on the map."""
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
        help = say("check --size (columns by rows)")
        if point.known != "cell":
            help = say("check --size (columns by rows), --order and --base")
        raise Unimportable(
            say("{point} is off a map of {size}", point=str(point), size=dimensions(size)), help
        )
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
    raise Unimportable(doubt.fill(pair=str(sample), cells=cells), help)
