"""Finding the maps among the values of a JSON or source file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.tools.importers.cell_records import record_point, record_symbol, whole_number
from sublang.tools.importers.drawings import find_boxes, find_drawings
from sublang.tools.importers.grids import flat_size, sketch_flat, sketch_rows
from sublang.tools.importers.lines import as_size, stated_numbers
from sublang.tools.importers.lists import bare_pairs, group_lists, kinds_together, named_cells
from sublang.tools.importers.literals import PRINT_IT, Code, Items, Quoted, Value, parse_literals
from sublang.tools.importers.points import ISLANDS, ROW_COL, XY, Point, could_be_rows, sketch_points
from sublang.tools.importers.refusals import Question, Unimportable, require_at_most
from sublang.tools.importers.sketch import ISLAND, Candidate, Options, Size, Sketch
from sublang.tools.importers.vocabulary import named_terrain, usual_meaning

_WIDTH_KEYS = ("width", "w", "cols", "columns", "largeur", "breite")
_HEIGHT_KEYS = ("height", "h", "rows", "hauteur", "höhe")
_MOST_MAPS = 1_000
_NOT_A_GRID = (0, 0)  # A size that keeps pairs of 0 and 1 from being taken for rows.


class _Scope(NamedTuple):
    """What a value takes over from those around it."""

    options: Options
    size: Size | None = None
    owner: str = ""
    is_code: bool = False


def find_structures(text: str, options: Options) -> list[Candidate]:
    value = parse_literals(text)
    # The file's own level is a list of one, unless rows or pairs stand there without brackets.
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    found = list(islice(_among([("", value)], _Scope(options)), _MOST_MAPS + 1))
    require_at_most(len(found), _MOST_MAPS, say("this file holds more than {limit:,} maps"))
    return found


def _among(entries: list[tuple[str, Value]], scope: _Scope) -> Iterator[Candidate]:
    fields = {key.lower().removeprefix("map_").removeprefix("grid_"): v for key, v in entries}
    scope = scope._replace(size=_stated_size(fields) or scope.size)
    title = next((v for key in ("title", "name") if isinstance(v := fields.get(key), Quoted)), None)
    lists: dict[str, list[Point]] = {}
    names: dict[str, str] = {}
    grids: list[Candidate] = []
    nested: list[Iterator[Candidate]] = []
    for key, value in entries:
        if key.lower() in ("size", "dimensions", "sectors"):
            continue
        inner = scope._replace(owner=key or scope.owner or getattr(value, "receiver", ""))
        line = getattr(value, "line", None)
        if (points := _points(value, key, scope)) is not None:
            name = key if key not in lists else f"{key} {len(lists) + 1}"
            names[name] = inner.owner
            lists[name] = [point._replace(line=line) for point in points]
        elif drawn := _grids(value, scope):
            grids += [Candidate(inner.owner, partial(_read_at, each, line), line) for each in drawn]
        else:
            nested.append(_inside(value, inner))
    if not any(lists.values()) and not scope.size and (scope.is_code or not scope.options.size):
        lists = {}
    if len(grids) == 1 and lists and all(lists):
        read = partial(_overlaid, grids[0], kinds_together(lists), scope.options)
        own = [grids[0]._replace(read=read)]
    else:
        own = [*grids, *group_lists(lists, scope.size, scope.options)]
    for each in own:
        name = (title or scope.owner) if len(own) == 1 else ""
        label = name or names.get(each.name, each.name)
        yield each._replace(name=label and quote(label), title=title if len(own) == 1 else None)
    yield from chain.from_iterable(nested)


def _inside(value: Value, scope: _Scope) -> Iterator[Candidate]:
    if isinstance(value, list):
        # As in Map("Reef", [...]).
        names = [item for item in value if isinstance(item, Quoted)]
        scope = scope._replace(owner=names[0] if len(names) == 1 else scope.owner)
        for item in value:
            if not isinstance(item, str) or isinstance(item, Quoted):
                yield from _among([("", item)], scope)
    elif isinstance(value, dict):
        yield from _among(list(value.items()), scope)
    elif isinstance(value, Code):
        yield from _among(value.parts, scope._replace(is_code=True))


def _read_at(grid: Candidate, line: int | None) -> Sketch:
    try:
        return grid.read()
    except Unimportable as fault:
        # A drawing counts its lines from its own start, not the file's.
        fault.line = line if grid.line else fault.line or line
        raise


def _overlaid(grid: Candidate, points: list[Point], options: Options) -> Sketch:
    sketch = grid.read()
    marks = sketch_points(points, None, options._replace(size=sketch.size))
    for cell, symbols in marks.cells.items():
        sketch.cells[cell] += symbols
    sketch.notes += marks.notes
    sketch.stated = marks.stated
    return sketch


def _stated_size(fields: dict[str, Value]) -> Size | None:
    width, height = (
        next((n for key in keys if (n := whole_number(fields.get(key))) is not None), None)
        for keys in (_WIDTH_KEYS, _HEIGHT_KEYS)
    )
    if width is not None and height is not None:
        return width, height
    size = fields.get("size", fields.get("dimensions"))
    if isinstance(size, dict):
        return _stated_size({key.lower(): value for key, value in size.items()})
    if isinstance(size, list) and len(size) == 2 and size[0] == size[1]:
        size = size[0]  # Two different numbers could be either way round.
    numbers = stated_numbers(size) if isinstance(size, str) else []
    return as_size(numbers * 2)


def _points(value: Value, key: str, scope: _Scope) -> list[Point] | None:
    says_islands = named_terrain(key) == ISLAND
    if isinstance(value, str):
        return (named_cells(value) or None) if says_islands else None
    if not isinstance(value, list) or not value:
        return [] if value == [] and says_islands else None
    points: list[Point] = []
    strays = []
    for number, item in enumerate(value, 1):
        found = _item_points(item)
        if found is None and says_islands and isinstance(item, list):  # A stretch of land.
            found = _points(item, "", _Scope(Options(), _NOT_A_GRID))
        if found is None:
            strays.append(number)
        points += found or []
    if len(strays) * 2 >= len(value):
        return None
    if not says_islands:
        # Programs are full of other pairs: steps, pixels, and arguments such as (x1, y1).
        is_off = not all(0 <= n <= limits.MAP_SIDE for point in points for n in point[:2])
        has_variables = any(type(item) is str and item.islower() for item in value)
        is_stray = scope.is_code and not key and (has_variables or bool(strays) or len(points) < 3)
        if is_stray or (is_off and (scope.is_code or key)):
            return None
        if could_be_rows(points, scope.options.size or scope.size):
            return None
    if strays:
        message = say("item {item} of this list is not a cell like the others", item=strays[0])
        raise Unimportable(message, line=value.line)
    return points


def _item_points(item: Value) -> list[Point] | None:
    if isinstance(item, dict):
        point = record_point(item)
        return [point] if point else None
    if isinstance(item, str):
        return named_cells(item) or (bare_pairs(item) if item.count(",") == 1 else None)
    if isinstance(item, list) and len(item) == 2 and all(isinstance(part, str) for part in item):
        first, second = map(whole_number, item)
        if first is not None and second is not None:
            return [Point(first, second, "nothing")]
        if second is not None and str(item[0]).isalpha():
            return named_cells(f"{item[0]}{second}")
    return None


def _grids(value: Value, scope: _Scope) -> list[Candidate]:
    if isinstance(value, Quoted):
        rows = value.strip("\n").split("\n")
        return _drawings(rows, scope) if len(rows) > 1 else _flat(rows[0], scope)
    if not isinstance(value, list) or len(value) < 2:
        return []
    texts = [item.rstrip("\n") for item in value if isinstance(item, str)]
    if len(texts) == len(value):
        are_rows = any(len(text) > 2 for text in texts) and (
            not scope.is_code or isinstance(value[0], Quoted)
        )
        return _flat(texts, scope) or (_drawings(texts, scope) if are_rows else [])
    lists = [item for item in value if isinstance(item, list) and item and _is_row(item)]
    if len(lists) * 2 < len(value) or all(_are_long(row) for row in lists):
        return []
    cells = [cell for row in lists for cell in row if isinstance(cell, str)]
    is_slight = max(map(len, lists)) < 3 or len({*cells}) * 2 > len(cells)
    if scope.is_code and is_slight and not all(map(usual_meaning, cells)):
        return []
    return [Candidate("", partial(_matrix, value, scope.size, scope.options))]


def _flat(cells: Sequence[str], scope: _Scope) -> list[Candidate]:
    """The map, if any, whose rows all stand one after another in these cells."""
    size = scope.options.size or scope.size
    is_sized = size and min(size) > 1 and len(cells) == size[0] * size[1]
    is_likely = flat_size(cells) and all(len(cell) < 3 or usual_meaning(cell) for cell in cells)
    if not is_likely and (isinstance(cells, str) or not is_sized):
        return []
    return [Candidate("", partial(sketch_flat, say("a flat list"), cells, size, scope.options))]


def _drawings(rows: list[str], scope: _Scope) -> list[Candidate]:
    glyphs = Counter("".join(rows))
    commonest = sum(count for _, count in glyphs.most_common(3))
    if glyphs.total() < 3 * len(glyphs) or commonest * 2 < glyphs.total():
        return []  # Rows repeat a few glyphs, unlike names and sentences.
    return find_boxes(rows, scope.options) or find_drawings(rows, scope.options)


def _is_row(items: list[Value]) -> bool:
    records = [item for item in items if isinstance(item, dict)]
    if len(records) == len(items):
        return len(items) > 1 and any(record_symbol(record) != ISLANDS for record in records)
    return sum(isinstance(item, str) for item in items) * 2 > len(items)


def _are_long(items: list[Value]) -> bool:
    """Whether these are themselves the rows, or the cell names, of a map."""
    texts = [item for item in items if isinstance(item, str) and whole_number(item) is None]
    return len(items) == sum(bool(named_cells(t) or (t[2:] and not t.isalpha())) for t in texts)


def _matrix(value: Items, size: Size | None, options: Options) -> Sketch:
    rows = []
    for number, row in enumerate(value, 1):
        if not isinstance(row, list) or any(isinstance(item, list | Code) for item in row):
            message = say("row {n} is not a plain list of cells, and code is never run", n=number)
            raise Unimportable(message, PRINT_IT, getattr(row, "line", None))
        rows.append(
            [record_symbol(i) if isinstance(i, dict) else str(i).replace("\ufe0f", "") for i in row]
        )
    shape = len(rows), len(rows[0])
    note = say("each inner list is a row")
    if options.order == XY and len({*map(len, rows)}) == 1:
        rows = [list(column) for column in zip(*rows, strict=True)]
        note = say("each inner list is a column")
    elif not options.order and shape[0] != shape[1] and (options.size or size) == shape:
        message = say("by the size given, these {n} lists would be columns, not rows", n=len(rows))
        help = say("add --order xy, or turn the size round")
        choices = [
            (say("Each list is a column"), Options(order=XY)),
            (say("Each list is a row"), Options(order=ROW_COL, size=(shape[1], shape[0]))),
        ]
        raise Unimportable(message, help, value.line, Question(choices=choices))
    sketch = sketch_rows(say("a matrix"), rows, options, declared=size)
    sketch.notes.append(note)
    return sketch
