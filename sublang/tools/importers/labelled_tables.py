"""Tables whose labels say where the map is, or what each column holds."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.rules.model.geometry import Cell
from sublang.tools.importers.cell_records import PLACE_KEYS, record_point, whole_number
from sublang.tools.importers.grids import sketch_rows
from sublang.tools.importers.lines import as_title
from sublang.tools.importers.points import COLUMN_KEYS, ROW_KEYS, sketch_points
from sublang.tools.importers.refusals import Unimportable, require_fit
from sublang.tools.importers.rulers import FEWEST_LABELS, are_labels, label_run, relabelling
from sublang.tools.importers.sketch import EMPTY, Candidate, Options, Sketch
from sublang.tools.importers.tables import IN_ORDER, Area, Table, in_reading_order, left_out


def find_labelled(table: Table) -> list[Candidate]:
    if records := _records(table):
        return [records]
    areas = list(_areas(table))
    places = (say("from {cell}", cell=area.corner.name) for area in areas)
    reads = (partial(_read, table, area, areas) for area in areas)
    return list(map(Candidate, places, reads))


def _records(table: Table) -> Candidate | None:
    """The map of a table that has a row for each cell, under headings such as x and y."""
    across = [cell for cell, text in table.texts.items() if text.lower() in COLUMN_KEYS]
    down = {cell.y for cell, text in table.texts.items() if text.lower() in ROW_KEYS}
    named = [cell for cell, text in table.texts.items() if text.lower() in PLACE_KEYS]
    top = next((cell.y for cell in [*(c for c in across if c.y in down), *named]), None)
    if top is None or sum(cell.y == top for cell in table.texts) > 12:
        return None  # With more, x and y are column letters.
    rows: dict[int, dict[str, str]] = {}
    for (x, y), text in table.texts.items():
        if y > top:
            rows.setdefault(y, {})[table.texts.get(Cell(x, top), EMPTY)] = text
    by_row = {y: record_point(row) for y, row in rows.items()}
    if not (points := [point for point in by_row.values() if point]):
        return None
    if broken := [y for y, point in by_row.items() if not point]:
        message = say("row {row} of the table does not give a column and a row", row=broken[0] + 1)
        raise Unimportable(message)
    return Candidate("", partial(sketch_points, points, None))


def _areas(table: Table) -> Iterator[Area]:
    """The area below each run of column labels that has row labels at its left."""
    starts = (cell for cell, text in table.texts.items() if text in ("A", "a", "0", "1"))
    for start in in_reading_order(starts):
        width = label_run(table.along(start, "east"))
        is_lettered = not table.texts[start].isdigit()
        if width < FEWEST_LABELS - is_lettered:
            continue
        side = start.towards("west").towards("south")
        height = label_run(table.along(side, "south"))
        if height < 2 and (first := whole_number(table.texts.get(side))) and first > 0:
            falling = zip(table.along(side, "south"), map(str, range(first, -1, -1)), strict=False)
            run = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], falling))
            height = run if run >= first else 0
        is_spaced = _resumes(table, start, "east", width) or _resumes(table, side, "south", height)
        if height >= FEWEST_LABELS - is_lettered and not is_spaced:
            yield Area(start.towards("south"), (width, height))


def _resumes(table: Table, start: Cell, direction: str, length: int) -> bool:
    """Whether the labels go on after an empty row or column, as between sectors."""
    steps = (*range(length), length + 1)
    return are_labels([table.texts.get(start.towards(direction, n), EMPTY) for n in steps])


def sketch_labelled(table: Table, across: list[Cell], down: list[Cell], options: Options) -> Sketch:
    """The cells below the labels `across` and beside the labels `down`."""
    require_fit((len(across), len(down)))
    rows = [[table.symbol(Cell(x, y)) for x, _ in across] for _, y in down]
    sketch = sketch_rows(table.form, rows, options, labelled=True)
    sketch.notes.append(say("its edges are those of the labels"))
    sketch.notes += relabelling([table.texts[across[0]]], [table.texts[down[0]]])
    return sketch


def _read(table: Table, area: Area, areas: list[Area], options: Options) -> Sketch:
    (left, top), (width, height) = area
    across = [Cell(left + x, top - 1) for x in range(width)]
    down = [Cell(left - 1, top + y) for y in range(height)]
    sketch = sketch_labelled(table, across, down, options)
    # Labels may be repeated on the far sides.
    labels = {Cell(c.x, y): table.texts[c] for c in across for y in (top - 1, top + height)}
    labels |= {Cell(x, c.y): table.texts[c] for c in down for x in (left - 1, left + width)}
    others = [each for each in areas[: limits.MAP_SIDE] if each != area]
    outside = [
        cell
        for cell in in_reading_order(table.texts)
        if not area.holds(cell)
        and cell != (left - 1, top - 1)
        and labels.get(cell) != table.texts[cell]
        and not any(each.holds(cell, 1) for each in others)
    ]
    symbols = {symbol for stack in sketch.cells.values() for symbol in stack}
    if stray := next((c for c in outside if _goes_on(area, c, table.texts[c], symbols)), None):
        message = say("{text} in the table's cell {cell} lies beyond the labels", cell=stray.name)
        raise Unimportable(message.fill(text=quote(table.texts[stray])), IN_ORDER)
    floor = max((each.corner.y + each.size[1] for each in others if each.corner.y < top), default=0)
    above = (
        cell
        for cell in outside
        if floor <= cell.y < top - 1 and (not others or -1 <= cell.x - left < width)
    )
    if title := next(above, None):
        sketch.title = as_title(table.texts[title])
        outside.remove(title)
    if outside and not others:
        sketch.notes.append(left_out(outside))
    return sketch


def _goes_on(area: Area, cell: Cell, text: str, symbols: set[str]) -> bool:
    """Whether a cell outside the area is a label out of turn, or a piece of map with no label."""
    (width, height), x, y = area.size, cell.x - area.corner.x, cell.y - area.corner.y
    is_label = len(text) < 3 and text.isalnum() and text not in symbols
    if (x, y) in ((width, -1), (-1, height)):
        return is_label or whole_number(text) is not None
    if (x, y) == (width + 1, -1) or (x == -1 and height < y <= height + 2):
        return is_label and (x > 0 or (whole_number(text) or 0) > height)
    return area.holds(cell, 1) and min(x, y) >= 0 and text in symbols
