"""Tables without labels on both sides, where the map's edges have to be worked out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from sublang.base import limits
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.rules.model.geometry import Cell
from sublang.tools.importers.cell_records import whole_number
from sublang.tools.importers.grids import require_labels_fit, sketch_rows
from sublang.tools.importers.labelled_tables import sketch_labelled
from sublang.tools.importers.lines import as_size, as_title, stated_numbers
from sublang.tools.importers.refusals import Question, Unimportable, offering, require_fit
from sublang.tools.importers.rulers import FEWEST_LABELS, are_labels, label_run, relabelling
from sublang.tools.importers.sketch import (
    EMPTY,
    WATER,
    Candidate,
    Options,
    Size,
    Sketch,
    dimensions,
)
from sublang.tools.importers.tables import IN_ORDER, Area, Table, bounds, in_reading_order, left_out
from sublang.tools.importers.vocabulary import usual_meaning


@dataclass
class _Block:
    top: int = 0  # The row below its captions or column labels.
    captions: list[str] = field(default_factory=list)
    ruler: list[Cell] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)


def find_bare(table: Table) -> list[Candidate]:
    rows: dict[int, list[Cell]] = {}
    for cell in in_reading_order({*table.texts, *table.fills}):
        rows.setdefault(cell.y, []).append(cell)
    usage = Counter(table.texts.values())
    is_dense = _draws_water(table, list(rows.values()))
    blocks = [_Block()]
    for y, cells in rows.items():
        worded = [cell for cell in cells if cell in table.texts]
        words = [table.texts[cell] for cell in worded]
        block = blocks[-1]
        ruler = _ruler(worded, words)
        if ruler or _is_caption(words, usage, is_first=len(blocks) == 1 and not block.ruler):
            if any(table.symbol(cell) for row in block.rows for cell in row) or block.ruler:
                blocks.append(block := _Block())
            block.top, block.ruler, block.rows = y + 1, ruler, []
            block.captions += [] if ruler else [" ".join(words)]
        elif not is_dense or any(map(table.symbol, cells)):
            has_gap = len(block.rows) > 1 and block.rows[-1][0].y < y - 1
            if has_gap and not block.ruler and (is_dense or not table.is_sheet):
                blocks.append(block := _Block(y))
            block.rows.append(cells)
    drawn = [b for b in blocks if any(table.symbol(cell) for row in b.rows for cell in row)]
    blocks = drawn or [block for block in blocks if len(block.rows) > 1]
    whole = None
    if len(blocks) > 1 and not any(block.captions or block.ruler for block in blocks[1:]):
        every_row = [row for block in blocks for row in block.rows]
        whole = partial(_read, table, replace(blocks[0], rows=every_row))
    places = [say("from row {row}", row=block.rows[0][0].y + 1) for block in blocks]
    return [
        Candidate(place, partial(_read, table, block), whole=whole)
        for place, block in zip(places, blocks, strict=True)
    ]


def _draws_water(table: Table, rows: list[list[Cell]]) -> bool:
    """Whether water has a symbol too, so that the map shows its own edges."""
    written = [cells for row in rows if (cells := [cell for cell in row if table.symbol(cell)])]
    if not written:
        return False
    symbols = {table.symbol(cell) for cells in written for cell in cells}
    length = sorted(map(len, written))[len(written) // 2]
    is_solid = [len(cells) == cells[-1].x - cells[0].x + 1 == length for cells in written]
    has_water = len(symbols) > 1 or usual_meaning(symbols.pop()) == WATER
    return has_water and length > 1 and sum(is_solid) * 2 > len(written) > 1


def _ruler(cells: list[Cell], words: list[str]) -> list[Cell]:
    for skipped in (0, 1):  # The corner may hold a word.
        labels = words[skipped:]
        fewest = FEWEST_LABELS + (bool(labels) and labels[0].isdigit())
        if len(labels) >= fewest and label_run(labels) == len(labels):
            return cells[skipped:]
    return []


def _is_caption(words: list[str], usage: Counter[str], *, is_first: bool) -> bool:
    if is_first and 0 < len(words) < 3 and min(as_size(stated_numbers(" ".join(words))) or [0]) > 3:
        return all(usage[word] < 3 for word in words)
    if any(usage[word] > 2 for word in words) or (not is_first and words and words[0].isdigit()):
        return False
    rare = [word for word in words if usage[word] == 1 and not usual_meaning(word)]
    is_wordy = any(re.search(r"[^\W\d]{3}", word) for word in rare) and len(rare) * 2 >= len(words)
    # A lone small word, such as 'wreck', is a cell of the map.
    return is_wordy and not all(word.islower() and word.isalpha() for word in rare)


def _require_order(words: list[str]) -> None:
    """Refuses a first row that is column labels out of order.

    No row of a map has so many different symbols, so these are labels.
    """
    if len({*words}) > max(5, len(words) - 3) and all(len(w) < 3 and w.isalnum() for w in words):
        run = label_run(words)
        message = say("the column labels are out of order here")
        if run < len(words):
            message = say("the column labels are out of order at {label}", label=quote(words[run]))
        raise Unimportable(message, IN_ORDER)


def _between_labels(table: Table, block: _Block, options: Options) -> Sketch | None:
    """The map of a table with labels on both sides, but empty rows or columns among them.

    None if it has no row labels.
    """
    cells = [cell for row in block.rows for cell in row]
    side = [cell for cell in cells if cell.x == block.ruler[0].x - 1 and cell in table.texts]
    if len(side) < FEWEST_LABELS:
        return None
    numbers = [table.texts[cell] for cell in side]
    if not are_labels(numbers):
        wrong = side[min(label_run(numbers), len(side) - 1)]
        message = say("the row labels are out of order at {label} in the table's cell {cell}")
        raise Unimportable(message.fill(label=quote(table.texts[wrong]), cell=wrong.name), IN_ORDER)
    sketch = sketch_labelled(table, block.ruler, side, options)
    xs, ys = [cell.x for cell in block.ruler], [cell.y for cell in side]
    within = (cell for cell in cells if cell in table.texts and xs[0] <= cell.x <= xs[-1] + 1)
    if stray := next((cell for cell in within if cell.x not in xs or cell.y not in ys), None):
        raise Unimportable(say("the table's cell {cell} has no label", cell=stray.name), IN_ORDER)
    return sketch


def _read(table: Table, block: _Block, options: Options) -> Sketch:
    _require_order([table.texts[cell] for cell in block.rows[0] if cell in table.texts])
    sketch = _between_labels(table, block, options) if block.ruler else None
    sketch = sketch or _by_its_cells(table, block, options)
    sketch.title = next((as_title(t) for t in block.captions if not stated_numbers(t)), None)
    return sketch


def _by_its_cells(table: Table, block: _Block, options: Options) -> Sketch:
    rows, numbers = _without_row_labels(table, block.rows)
    columns = [table.texts[cell] for cell in block.ruler]
    declared = next(filter(None, (as_size(stated_numbers(t)) for t in block.captions)), None)
    notes = relabelling(columns, [table.texts[cell] for cell in numbers])
    cells = [cell for row in rows for cell in row]
    written = [cell for cell in cells if table.symbol(cell)]
    if _draws_water(table, rows):
        rows = _without_legend(table, rows, notes)
        drawn = _dense_rows(table, rows, bounds(c for row in rows for c in row if table.symbol(c)))
    else:
        if _is_outlined(written):
            area = bounds(written)
        elif table.is_sheet and _is_outlined(cells):
            area = bounds(cells)
        else:
            area = _open_area(table, block, cells, numbers, options.size or declared)
        require_fit((max(area.size[0] - 2, 1), max(area.size[1] - 2, 1)))
        drawn = area.rows(table)
    drawn = _without_totals(drawn, options.size)
    sketch = sketch_rows(table.form, drawn, options, declared=declared, labelled=bool(columns))
    require_labels_fit(len(columns), sketch.size, options)
    sketch.notes += notes
    return sketch


def _without_totals(rows: list[list[str]], size: Size | None) -> list[list[str]]:
    """The rows without a last column or row of sums, if `size` says so. Asks if it says nothing."""
    if len({*map(len, rows)}) != 1:
        return rows
    outer = len(rows[0]), len(rows)
    inner = outer[0] - _end_in_sums(rows), outer[1] - _end_in_sums([*zip(*rows, strict=True)])
    if size == inner:
        return [row[: inner[0]] for row in rows[: inner[1]]]
    if size or inner == outer:
        return rows
    message = say("the last column or row adds up the others: it could be totals, or cells")
    help = say("add --size {inner} to leave it out, or --size {outer} to keep it")
    help = help.fill(inner=dimensions(inner), outer=dimensions(outer))
    raise Unimportable(message, help, question=offering([inner, outer]))


def _end_in_sums(lines: Sequence[Sequence[str]]) -> bool:
    numbers = [[whole_number(symbol) or 0 for symbol in line] for line in lines]
    totals = [sum(line[:-1]) for line in numbers]
    return sum(map(bool, totals)) > 1 and totals == [line[-1] for line in numbers]


def _without_row_labels(
    table: Table, rows: list[list[Cell]]
) -> tuple[list[list[Cell]], list[Cell]]:
    if not (texts := [cell for row in rows for cell in row if cell in table.texts]):
        return rows, []
    left = min(cell.x for cell in texts)
    labels = [cell for cell in texts if cell.x == left]
    if len(labels) <= FEWEST_LABELS or not are_labels([table.texts[cell] for cell in labels]):
        return rows, []
    return [rest for row in rows if (rest := [cell for cell in row if cell.x > left])], labels


def _without_legend(table: Table, rows: list[list[Cell]], notes: list[Message]) -> list[list[Cell]]:
    """Leaves out what stands beside a few rows, past an empty column."""
    written = [cells for row in rows if (cells := [cell for cell in row if table.symbol(cell)])]
    right = Counter(cells[-1].x for cells in written).most_common(1)[0][0]
    beside = [cell for cells in written for cell in cells if cell.x > right]
    if not beside or any(cell.x == right + 1 for cell in beside):
        return rows
    notes.append(left_out(beside))
    return [kept for row in rows if (kept := [cell for cell in row if cell.x <= right])]


def _dense_rows(table: Table, rows: list[list[Cell]], area: Area) -> list[list[str]]:
    """The symbols of each row. A row that stops short stays short, to be reported."""
    if max(area.size[0], len(rows)) > 2 * limits.MAP_SIDE:
        require_fit(area.size)
    drawn = [Area(Cell(area.corner.x, row[0].y), (area.size[0], 1)).rows(table)[0] for row in rows]
    for row in drawn:
        while row and row[-1] == EMPTY:
            row.pop()
    return [row for row in drawn if row]


def _is_outlined(cells: list[Cell]) -> bool:
    """Whether the cells run all round a rectangle that is large enough to be a map."""
    if not cells:
        return False
    area = bounds(cells)
    edge = sum(not area.holds(cell, -1) for cell in cells)
    return min(area.size) > 4 and edge == 2 * sum(area.size) - 4


def _open_area(
    table: Table, block: _Block, cells: list[Cell], numbers: list[Cell], size: Size | None
) -> Area:
    """The area of a map whose water is empty cells; refused where its edges are in doubt.

    Spreadsheets save nothing after their last used cell, so water there is lost.
    """
    if not cells:
        raise Unimportable(say("this table has labels, but no cells"))
    written = [cell for cell in cells if table.symbol(cell)]
    left = block.ruler[0].x if block.ruler else numbers[0].x + 1 if numbers else 0
    top = numbers[0].y if numbers else block.top
    extent = cells if not table.is_sheet or not written else written
    width = len(block.ruler) or max(cell.x for cell in extent) + 1 - left
    height = len(numbers) or max(cell.y for cell in extent) + 1 - top
    is_unanchored = block.captions and not block.ruler and not numbers
    if is_unanchored and written and written[0].y > top and not (size and size[1] == height):
        raise Unimportable(
            say("the empty rows below the title could be water or only a gap"),
            say("label the columns and rows, or take the title out"),
        )
    area = Area(Cell(left, top), size or (width, height))
    if stray := next((cell for cell in written if not area.holds(cell)), None):
        message = say("the table's cell {cell} lies outside a map of {size}", cell=stray.name)
        help = say("label the columns and rows, or correct the size")
        raise Unimportable(message.fill(size=dimensions(area.size)), help)
    is_cut = [
        not block.ruler and any(cell.x == left + width - 1 for cell in written),
        not numbers and any(cell.y == top + height - 1 for cell in written),
    ]
    is_saved_whole = not table.is_sheet and not block.ruler and not numbers and not all(is_cut)
    if not size and any(is_cut) and not is_saved_whole:
        require_fit(area.size)
        message = say("this table ends at its last island, so nothing shows where the water ends")
        help = say("add --size {size} if the map ends there too, or else its true size")
        question = Question(size=area.size)
        raise Unimportable(message, help.fill(size=dimensions(area.size)), question=question)
    return area
