"""Finding the maps among the values of a JSON or source file."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from sublang.importers.drawings import find_drawings
from sublang.importers.grids import sketch_rows
from sublang.importers.lines import as_size, stated_numbers
from sublang.importers.literals import Code, Value
from sublang.importers.points import (
    ISLANDS,
    XY,
    Point,
    bare_pairs,
    group_lists,
    kinds_together,
    named_cells,
    sketch_points,
)
from sublang.importers.records import record_point, record_symbol, whole_number
from sublang.importers.sketch import ISLAND, Candidate, Options, Size, Sketch, Unimportable
from sublang.importers.vocabulary import named_terrain
from sublang.text.messages import say
from sublang.text.phrases import quote

_WIDTH_KEYS = ("width", "w", "cols", "columns", "largeur", "breite")
_HEIGHT_KEYS = ("height", "h", "rows", "hauteur", "höhe")
_MOST_MAPS = 1_000
_NOT_A_GRID = (0, 0)  # A size that keeps pairs of 0 and 1 from being taken for rows.

Entries = list[tuple[str, Value]]


def find_structures(value: Value, options: Options) -> list[Candidate]:
    # The file's own level is a list of one, unless rows or pairs stand there without brackets.
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    found = list(islice(_among([("", value)], None, "", options), _MOST_MAPS + 1))
    if len(found) > _MOST_MAPS:
        raise Unimportable(say("this file holds more than {limit:,} maps", limit=_MOST_MAPS))
    return found


def _among(
    entries: Entries, size: Size | None, owner: str, options: Options
) -> Iterator[Candidate]:
    fields = {key.lower().removeprefix("map_").removeprefix("grid_"): v for key, v in entries}
    size = _stated_size(fields) or size
    title = next((v for key in ("title", "name") if isinstance(v := fields.get(key), str)), None)
    lists: dict[str, list[Point]] = {}
    grids: list[Candidate] = []
    nested: list[Iterator[Candidate]] = []
    for key, value in entries:
        if key.lower() in ("size", "dimensions", "sectors"):
            continue
        if (points := _points(value, key, size, options)) is not None:
            lists[key if key not in lists else f"{key} {len(lists) + 1}"] = points
        elif drawn := _grids(value, key or owner, size, options):
            grids += drawn
        elif not isinstance(value, str):
            nested.append(_inside(value, size, key or owner, options))
    if not any(lists.values()) and not size and not options.size:
        lists = {}
    if len(grids) == 1 and lists and all(lists):
        own = [grids[0]._replace(read=partial(_overlaid, grids[0], kinds_together(lists), options))]
    else:
        own = [*grids, *group_lists(lists, size, options)]
    for candidate in own:
        name = title if title and len(own) == 1 else None
        label = name or (owner if len(own) == 1 else "") or candidate.name
        yield Candidate(label and quote(label), partial(_titled, candidate, name))
    yield from chain.from_iterable(nested)


def _inside(value: Value, size: Size | None, owner: str, options: Options) -> Iterator[Candidate]:
    if isinstance(value, list):
        for item in value:
            if not isinstance(item, str):
                yield from _among([("", item)], size, owner, options)
    elif isinstance(value, dict):
        yield from _among(list(value.items()), size, owner, options)
    elif isinstance(value, Code):
        yield from _among(value.parts, size, owner, options)


def _titled(candidate: Candidate, title: str | None) -> Sketch:
    sketch = candidate.read()
    sketch.title = title or sketch.title
    return sketch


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


def _points(value: Value, key: str, size: Size | None, options: Options) -> list[Point] | None:
    says_islands = named_terrain(key) == ISLAND
    if isinstance(value, str):
        return (named_cells(value) or None) if says_islands else None
    if not isinstance(value, list) or not value:
        return [] if value == [] and says_islands else None
    points: list[Point] = []
    strays = []
    for number, item in enumerate(value, 1):
        found = _item_points(item)
        if found is None and says_islands and isinstance(item, list):
            found = _points(item, "", _NOT_A_GRID, options)  # A list for each stretch of land.
        if found is None:
            strays.append(number)
        points += found or []
    if len(strays) * 2 >= len(value):
        return None
    is_binary = all(p.known == "nothing" and {p.first, p.second} <= {0, 1} for p in points)
    if is_binary and not says_islands and (options.size or size) in (None, (2, len(value))):
        return None
    if strays:
        message = say("item {item} of this list is not a cell like the others")
        if key:
            message = say("item {item} of {name} is not a cell like the others", name=quote(key))
        raise Unimportable(message.fill(item=strays[0]))
    return points


def _item_points(item: Value) -> list[Point] | None:
    if isinstance(item, dict):
        point = record_point(item)
        return [point] if point else None
    if isinstance(item, str):
        return named_cells(item) or (
            bare_pairs(item) if "," in item and item.count(",") == 1 else None
        )
    if isinstance(item, list) and len(item) == 2 and all(isinstance(part, str) for part in item):
        first, second = map(whole_number, item)
        if first is not None and second is not None:
            return [Point(first, second, "nothing")]
        if second is not None and str(item[0]).isalpha():
            return named_cells(f"{item[0]}{second}")
    return None


def _grids(value: Value, name: str, size: Size | None, options: Options) -> list[Candidate]:
    if isinstance(value, str):
        rows = value.strip("\n").split("\n")
        return _drawings(rows, name, options) if len(rows) > 1 else []
    if not isinstance(value, list) or len(value) < 2:
        return []
    texts = [item for item in value if isinstance(item, str)]
    if len(texts) == len(value):
        shape = options.size or size
        if shape and min(shape) > 1 and len(texts) == shape[0] * shape[1]:
            flat = [texts[start : start + shape[0]] for start in range(0, len(texts), shape[0])]
            return [Candidate(name, partial(sketch_rows, say("a flat list"), flat, options))]
        rows = [text.rstrip("\n") for text in texts]
        return _drawings(rows, name, options) if any(len(row) > 2 for row in rows) else []
    lists = [item for item in value if isinstance(item, list) and item and _is_row(item)]
    if len(lists) * 2 < len(value) or all(_are_long(row) for row in lists):
        return []
    return [Candidate(name, partial(_matrix, value, size, options))]


def _drawings(rows: list[str], name: str, options: Options) -> list[Candidate]:
    glyphs = "".join(rows)
    if len(glyphs) < 3 * len({*glyphs}):
        return []  # Rows repeat a few glyphs, unlike names and sentences.
    return [candidate._replace(name=name) for candidate in find_drawings(rows, options)]


def _is_row(items: list[Value]) -> bool:
    if all(isinstance(item, dict) for item in items):
        return (
            len(items) > 1
            and len({record_symbol(i) for i in items if isinstance(i, dict)} - {ISLANDS}) > 0
        )
    return sum(isinstance(item, str) for item in items) * 2 > len(items)


def _are_long(items: list[Value]) -> bool:
    """Whether these are themselves the rows, or the cell names, of a map."""
    return all(
        isinstance(item, str)
        and (
            named_cells(item)
            or (len(item) > 2 and not item.isalpha() and whole_number(item) is None)
        )
        for item in items
    )


def _matrix(value: list[Value], size: Size | None, options: Options) -> Sketch:
    rows = []
    for number, row in enumerate(value, 1):
        if not isinstance(row, list) or any(isinstance(item, list | Code) for item in row):
            raise Unimportable(
                say(
                    "row {number} is not a plain list of cells, and code is never run",
                    number=number,
                ),
                say("write out every cell, or have the program print its finished map"),
                row.line if isinstance(row, Code) else None,
            )
        rows.append(
            [record_symbol(i) if isinstance(i, dict) else str(i).replace("\ufe0f", "") for i in row]
        )
    is_turned = options.order == XY and len({*map(len, rows)}) == 1
    if is_turned:
        rows = [list(column) for column in zip(*rows, strict=True)]
    elif (
        not options.order
        and len(rows) != len(rows[0])
        and (options.size or size) == (len(rows), len(rows[0]))
    ):
        raise Unimportable(
            say(
                "by the size given, these {count} lists would be columns rather than rows",
                count=len(rows),
            ),
            say("add --order xy if they are columns, or --order row-col if they are rows"),
        )
    sketch = sketch_rows(say("a matrix"), rows, options, declared=size)
    sketch.notes.append(
        say("each inner list is a column") if is_turned else say("each inner list is a row")
    )
    return sketch
