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
from sublang.tools.importers.changes import PRINT_IT, Program
from sublang.tools.importers.drawings import find_boxes, find_drawings
from sublang.tools.importers.grids import Rows, flat_sizes, sketch_flat, sketch_rows
from sublang.tools.importers.lines import as_size, stated_numbers
from sublang.tools.importers.lists import bare_pairs, group_lists, kinds_together, named_cells
from sublang.tools.importers.literals import Code, Items, Quoted, Value, parse_literals
from sublang.tools.importers.points import ISLANDS, ROW_COL, XY, Point, sketch_points
from sublang.tools.importers.refusals import Question, Unimportable, require_at_most
from sublang.tools.importers.sketch import ISLAND, Candidate, Options, Read, Size, Sketch
from sublang.tools.importers.vocabulary import named_terrain, usual_meaning

# A width and a height may be in pixels, so they come last. The first of each are LDtk's and Ogmo's.
_WIDTH_KEYS = ("__cwid", "gridcellsx", "cols", "columns", "width", "w", "largeur", "breite")
_HEIGHT_KEYS = ("__chei", "gridcellsy", "rows", "height", "h", "hauteur", "höhe")
_TITLE_KEYS = ("title", "name", "identifier")
_MOST_MAPS = 1_000


class _Scope(NamedTuple):
    """What a value takes over from those around it."""

    program: Program
    size: Size | None = None
    owner: str = ""
    names: tuple[str, ...] = ()  # By which code can reach it.
    is_code: bool = False
    is_operand: bool = False


def find_structures(text: str) -> list[Candidate]:
    value, program = parse_literals(text)
    # The file's own level is a list of one, unless rows or pairs stand there without brackets.
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    found = list(islice(_among([("", value)], _Scope(program)), _MOST_MAPS + 1))
    require_at_most(len(found), _MOST_MAPS, say("this file holds more than {limit:,} maps"))
    return found


def _among(entries: list[tuple[str, Value]], scope: _Scope) -> Iterator[Candidate]:
    fields = {key.lower().removeprefix("map_").removeprefix("grid_"): v for key, v in entries}
    scope = scope._replace(size=_stated_size(fields) or scope.size)
    title = next((v for key in _TITLE_KEYS if isinstance(v := fields.get(key), Quoted)), None)
    lists: dict[str, list[Point]] = {}
    scopes: dict[str, tuple[_Scope, int | None]] = {}
    grids: list[Candidate] = []
    nested: list[Iterator[Candidate]] = []
    for key, value in entries:
        if key.lower() in ("size", "dimensions", "sectors"):
            continue
        inner = scope._replace(
            owner=key or scope.owner or getattr(value, "receiver", ""),
            names=(*scope.names, key) if key else scope.names,
            is_operand=scope.is_operand or getattr(value, "is_operand", False),
        )
        line = getattr(value, "line", None)
        if (points := _points(value, key, scope.is_code)) is not None:
            name = key if key not in lists else f"{key} {len(lists) + 1}"
            scopes[name] = inner, line
            lists[name] = [point._replace(line=line) for point in points]
        elif drawn := _grids(value, scope):
            grids += [_placed(each, inner, line) for each in drawn]
        else:
            nested.append(_inside(value, inner._replace(owner=title or inner.owner)))
    if not any(lists.values()) and not scope.size and scope.is_code:
        lists = {}
    if len(grids) == 1 and lists and all(lists):
        read = partial(_overlaid, grids[0], kinds_together(lists))
        own = [grids[0]._replace(read=partial(_unchanged, read, [*scopes.values()]))]
    else:
        listed = list(group_lists(lists, scope.size))
        own = [*grids, *(_named(each, scopes, len(listed) == 1) for each in listed)]
    for each in own:
        label = (title or scope.owner or each.name) if len(own) == 1 else each.name
        yield each._replace(name=label and quote(label), title=title if len(own) == 1 else None)
    yield from chain.from_iterable(nested)


def _inside(value: Value, scope: _Scope) -> Iterator[Candidate]:
    if isinstance(value, list):
        # As in Map("Reef", [...]).
        names = [item for item in value if isinstance(item, Quoted) and "\n" not in item]
        scope = scope._replace(owner=names[0] if len(names) == 1 else scope.owner)
        for item in value:
            if not isinstance(item, str) or isinstance(item, Quoted):
                yield from _among([("", item)], scope)
    elif isinstance(value, dict):
        yield from _among(list(value.items()), scope)
    elif isinstance(value, Code):
        yield from _among(value.parts, scope._replace(is_code=True))


def _placed(grid: Candidate, scope: _Scope, line: int | None) -> Candidate:
    def placed(read: Read, options: Options) -> Sketch:
        try:
            return read(options)
        except Unimportable as fault:
            # A drawing counts its lines from its own start, not the file's.
            fault.line = line if grid.line else fault.line or line
            raise

    def guarded(read: Read) -> Read:
        return partial(_unchanged, partial(placed, read), [(scope, line)])

    return Candidate(
        scope.owner, guarded(grid.read), line, whole=grid.whole and guarded(grid.whole)
    )


def _named(
    cells: Candidate, scopes: dict[str, tuple[_Scope, int | None]], is_alone: bool
) -> Candidate:
    scope, _ = scopes[cells.name]
    read = partial(_unchanged, cells.read, [*scopes.values()] if is_alone else [scopes[cells.name]])
    is_sure = cells.is_sure
    if not cells.name and (scope.is_code or scope.names):  # An argument, or one of many values.
        is_sure = named_terrain(scope.owner) == ISLAND
    return cells._replace(name=scope.owner, read=read, is_sure=is_sure)


def _unchanged(read: Read, places: list[tuple[_Scope, int | None]], options: Options) -> Sketch:
    """Reads a map, unless the program makes something else of the lists at these places."""
    for scope, line in places:
        if scope.is_operand:
            message = say("the map is computed from this list, and code is never run")
            raise Unimportable(message, PRINT_IT, line)
    names = {name for scope, _ in places for name in scope.names}
    places[0][0].program.require_unchanged(names, places[0][1])
    return read(options)


def _overlaid(grid: Candidate, points: list[Point], options: Options) -> Sketch:
    # An order that the pairs need does not turn the grid as well, unless its size says so.
    is_for_pairs = any(point.known == "nothing" for point in points)
    try:
        sketch = grid.read(options._replace(order=None) if is_for_pairs else options)
    except Unimportable:
        sketch = grid.read(options)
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


def _points(value: Value, key: str, is_code: bool) -> list[Point] | None:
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
            found = _points(item, "", is_code=False)
        if found is None:
            strays.append(number)
        points += found or []
    if len(strays) * 2 >= len(value):
        return None
    if not says_islands:
        # Programs are full of other pairs: steps, pixels, and arguments such as (x1, y1).
        is_off = not all(0 <= n <= limits.MAP_SIDE for point in points for n in point[:2])
        has_variables = any(type(item) is str and item.islower() for item in value)
        is_stray = is_code and not key and (has_variables or bool(strays) or len(points) < 3)
        if is_stray or (is_off and (is_code or key)):
            return None
    if strays:
        message = say("item {item} of this list is not a cell like the others", item=strays[0])
        return [point._replace(fault=message) for point in points]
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
        return _drawings(rows) if len(rows) > 1 else _flat(rows[0], scope.size)
    if not isinstance(value, list) or len(value) < 2:
        return []
    texts = [item.rstrip("\n") for item in value if isinstance(item, str)]
    if len(texts) == len(value):
        if any("\n" in text for text in texts):
            return []  # Each is a map of its own.
        # Bare words among strings are names, and 0x1F is a number.
        is_bare = not scope.is_code and not any(
            isinstance(item, Quoted) or str(item).startswith(("0x", "0b")) for item in value
        )
        is_written = is_bare or all(isinstance(item, Quoted) for item in value)
        are_rows = is_written and any(len(text) > 2 for text in texts)
        drawn = _flat(texts, scope.size) or (_drawings(texts) if are_rows else [])
        return _rows_or_maps(texts, drawn, scope.size)
    lists = [item for item in value if isinstance(item, list) and item and _is_row(item)]
    if len(lists) * 2 < len(value) or all(_are_long(row) for row in lists):
        return []
    plain = [[cell for cell in row if isinstance(cell, str)] for row in lists]
    cells = [*chain.from_iterable(plain)]
    is_slight = max(map(len, lists)) < 3 or len({*cells}) * 2 > len(cells)
    if scope.is_code and is_slight and not all(map(usual_meaning, cells)):
        return []
    return _rows_or_maps(plain, [Candidate("", partial(_matrix, value, scope.size))], scope.size)


def _rows_or_maps(rows: Rows, drawn: list[Candidate], size: Size | None) -> list[Candidate]:
    """The drawn map; or a map for each row, if the rows are few and each could hold a whole map."""
    width, height = len(rows[0]), len(rows)
    is_long = width > limits.MAP_SIDE or width in (25, 36, 49) or (width > 25 and height < 4)
    is_each = size and size[0] * size[1] == width
    if not is_each and (size or not is_long or height * 2 > width):
        return drawn
    maps = [flat for row in rows for flat in _flat([*row], size)]
    whole = drawn[0].read if len(drawn) == 1 else None
    return [each._replace(whole=whole) for each in maps] if len(maps) == height else drawn


def _flat(cells: Sequence[str], size: Size | None) -> list[Candidate]:
    """The map, if any, whose rows all stand one after another in these cells."""
    is_sized = size and min(size) > 1 and len(cells) == size[0] * size[1]
    if isinstance(cells, str):
        is_likely = _repeats(cells) and 1 < len({*cells}) < 6 and (is_sized or flat_sizes(cells))
    else:
        are_cells = all(len(cell) < 3 or cell.isalnum() for cell in cells)
        is_likely = is_sized or (are_cells and flat_sizes(cells))
    return [Candidate("", partial(sketch_flat, say("a flat list"), cells, size))] * bool(is_likely)


def _repeats(text: str) -> bool:
    """Whether a text repeats a few glyphs as rows do, unlike names and sentences."""
    glyphs = Counter(text)
    commonest = sum(count for _, count in glyphs.most_common(3))
    return len(text) >= 3 * len(glyphs) and commonest * 2 >= len(text)


def _drawings(rows: list[str]) -> list[Candidate]:
    alike = max(Counter(map(len, rows)).values())
    are_words = all(map(str.isalnum, rows)) and alike * 3 <= len(rows) * 2
    if are_words or not _repeats("".join(rows)):
        return []
    return find_boxes(rows) or find_drawings(rows)


def _is_row(items: list[Value]) -> bool:
    records = [item for item in items if isinstance(item, dict)]
    if len(records) == len(items):
        return len(items) > 1 and any(record_symbol(record) != ISLANDS for record in records)
    return sum(isinstance(item, str) for item in items) * 2 > len(items)


def _are_long(items: list[Value]) -> bool:
    """Whether these are themselves the rows, or the cell names, of a map."""
    texts = [item for item in items if isinstance(item, str) and whole_number(item) is None]
    rows = (t for t in texts if t[2:] and (not t.isalpha() or len({*t}) * 2 < len(t)))
    return len(items) == max(sum(1 for _ in rows), sum(bool(named_cells(t)) for t in texts))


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
