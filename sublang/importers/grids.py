"""Rows of symbols as a sketch: of one width, without their frame, and of the size promised."""

from collections import Counter
from collections.abc import Sequence

from sublang.importers.meanings import describe
from sublang.importers.sketch import (
    ISLAND,
    WATER,
    Options,
    Size,
    Sketch,
    Unimportable,
    dimensions,
    require_fit,
    wrong_size,
)
from sublang.importers.vocabulary import told_or_usual
from sublang.model.geometry import Cell
from sublang.text.messages import Message, say, say_count

Rows = Sequence[Sequence[str]]


def sketch_rows(
    form: Message,
    rows: Rows,
    options: Options,
    *,
    lines: Sequence[int] = (),
    declared: Size | None = None,
    labelled: bool = False,
) -> Sketch:
    """`lines` are the rows' places in the file, and `declared` is the size that the file states."""
    first_line = lines[0] if lines else None
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    for y, row in enumerate(rows):
        if len(row) != width:
            raise Unimportable(
                say_count(
                    "row {row} has {n:,} cell, but other rows have {width}",
                    "row {row} has {n:,} cells, but other rows have {width}",
                    len(row),
                    row=y + 1,
                    width=width,
                ),
                say("make all rows equally long"),
                lines[y] if lines else None,
            )
    outer = width, len(rows)
    notes = []
    if not labelled and _is_framed(rows, options, declared):
        notes.append(say("the outermost rows and columns are a frame, and were left out"))
        rows = [row[1:-1] for row in rows[1:-1]]
    size = (len(rows[0]) if rows else 0), len(rows)
    require_fit(size, first_line)
    if options.size and options.size not in (size, outer):
        message = wrong_size(size, options.size)
        raise Unimportable(
            message, say("a size is columns by rows; a drawn map needs none"), first_line
        )
    if declared and not options.size and sorted(declared) not in (sorted(size), sorted(outer)):
        raise Unimportable(
            say(
                "the file gives the size {declared}, but its map is {size}",
                declared=dimensions(declared),
                size=dimensions(size),
            ),
            say("if no row or column is missing, add --size {size}", size=dimensions(size)),
            first_line,
        )
    cells = {Cell(x, y): [symbol] for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    return Sketch(form, size, cells, notes)


def require_labels_fit(labels: int, size: Size, options: Options, line: int | None = None) -> None:
    if labels and labels != size[0] and not options.size:
        message = say_count(
            "there are {labels} labels above {n:,} column",
            "there are {labels} labels above {n:,} columns",
            size[0],
            labels=labels,
        )
        raise Unimportable(
            message, say("if no column is missing, add --size {size}", size=dimensions(size)), line
        )


def has_ring(rows: Rows) -> bool:
    """Whether one symbol runs along the top and bottom, and one down both sides."""
    if len(rows) < 4 or any(len(row) != len(rows[0]) for row in rows) or len(rows[0]) < 4:
        return False
    sides = {symbol for row in rows[1:-1] for symbol in (row[0], row[-1])}
    return len(sides) == len({*rows[0][1:-1], *rows[-1][1:-1]}) == 1


def _is_framed(rows: Rows, options: Options, declared: Size | None) -> bool:
    if not has_ring(rows):
        return False
    outer = len(rows[0]), len(rows)
    inner = outer[0] - 2, outer[1] - 2
    if options.size in (inner, outer):
        return options.size == inner
    if declared and sorted(declared) == sorted(inner):
        return True
    side = rows[1][0]
    inside = Counter(symbol for row in rows[1:-1] for symbol in row[1:-1])
    symbols = {*inside, *rows[0], *rows[-1], side}
    meaning = told_or_usual(side, symbols, options)
    is_one_symbol = len({*rows[0], *rows[-1], side}) == 1
    if meaning == WATER or (side in inside and not is_one_symbol):
        return False
    within = {told_or_usual(symbol, symbols, options) for symbol in inside}
    if meaning != ISLAND:
        if side not in inside:
            return within != {ISLAND}
        if inside[side] + 2 * sum(inner) > outer[0] * outer[1] / 2:
            return False  # It is the sea.
    elif side not in inside and len(inside) > 1 and within & {ISLAND, None}:
        return True  # The islands have another glyph.
    # A header may count the frame, so one that gives the outer size settles nothing.
    raise Unimportable(
        say(
            "{symbol} runs all round this map: it could be a frame, or a coast of islands",
            symbol=describe(side),
        ),
        say(
            "add --size {inner} for a frame, or --size {outer} to keep it",
            inner=dimensions(inner),
            outer=dimensions(outer),
        ),
    )
