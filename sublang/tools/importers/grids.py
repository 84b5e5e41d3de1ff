"""Rows of symbols as a sketch: of one width, without their frame, and of the size promised."""

import re
from collections import Counter
from collections.abc import Sequence

from sublang.base.limits import MAP_SIDE
from sublang.base.text.messages import Message, listing, say, say_count
from sublang.rules.model.geometry import Cell
from sublang.tools.importers.meanings import describe
from sublang.tools.importers.refusals import (
    Question,
    Unimportable,
    offering,
    require_fit,
    wrong_size,
)
from sublang.tools.importers.sketch import ISLAND, WATER, Options, Size, Sketch, dimensions
from sublang.tools.importers.vocabulary import told_or_usual

Rows = Sequence[Sequence[str]]

_FEWEST_FLAT = 16


def sketch_rows(
    form: Message,
    rows: Rows,
    options: Options,
    *,
    lines: Sequence[int] = (),
    declared: Size | None = None,
    labelled: bool = False,
) -> Sketch:
    """The sketch of these rows, without any frame; refused if their lengths or size are wrong.

    `lines` are the rows' places in the file, and `declared` is the size that the file states.
    """
    first_line = lines[0] if lines else None
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    for y, row in enumerate(rows):
        if len(row) != width:
            message = say_count(
                "row {row} has {n:,} cell, but other rows have {width}",
                "row {row} has {n:,} cells, but other rows have {width}",
                len(row),
            ).fill(row=y + 1, width=width)
            _refuse_cell_numbers(rows, first_line)
            help = say("make all rows equally long")
            raise Unimportable(message, help, lines[y] if lines else None)
    outer = width, len(rows)
    notes = []
    if not labelled and _is_framed(rows, options, declared):
        notes.append(say("the outermost rows and columns are a frame, and were left out"))
        rows = [row[1:-1] for row in rows[1:-1]]
    size = (len(rows[0]) if rows else 0), len(rows)
    require_fit(size, first_line)
    if options.size and options.size not in (size, outer):
        raise wrong_size(size, options.size, first_line)
    if declared and not options.size and sorted(declared) not in (sorted(size), sorted(outer)):
        message = say("the file gives the size {declared}, but its map is {size}")
        raise _incomplete(message.fill(declared=dimensions(declared)), size, first_line)
    cells = {Cell(x, y): [symbol] for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    return Sketch(form, size, cells, notes)


def _refuse_cell_numbers(rows: Rows, line: int | None) -> None:
    """Refuses cells that are given by one number each, such as 6, 13, 18.

    Unlike the cells of a grid, they hardly repeat.
    """
    between = "" if all(len(cell) == 1 for row in rows for cell in row) else " "
    words = re.findall(r"[^\s,;\[\]]+", " ".join(map(between.join, rows)))
    if not all(re.fullmatch("0|[1-9][0-9]{0,3}", word) for word in words):
        return
    if len({*words}) > max(2, len(words) // 2) and len({*"".join(words)}) > 3:
        message = say("these look like cells given by one number each, which sublang does not read")
        raise Unimportable(message, say("write cells as C2, or pairs as 2,1"), line)


def flat_sizes(cells: Sequence[str]) -> list[Size]:
    """Each size that these cells fill if they are all the rows of a map, the squarest first."""
    if len(cells) < _FEWEST_FLAT or len({*cells}) * 2 > len(cells) or "[" in cells:
        return []
    sides = range(3, MAP_SIDE + 1)
    sizes = [(len(cells) // height, height) for height in sides if len(cells) % height == 0]
    return sorted((size for size in sizes if size[0] in sides), key=sum)


def sketch_flat(form: Message, cells: Sequence[str], size: Size | None, options: Options) -> Sketch:
    size = options.size or size
    if size and len(cells) == size[0] * size[1]:
        rows = [cells[start : start + size[0]] for start in range(0, len(cells), size[0])]
        return sketch_rows(form, rows, options)
    _refuse_cell_numbers([cells], None)
    if not (sizes := flat_sizes(cells)):
        raise Unimportable(say("this is a single line, not a map"))
    message = say("these {n:,} cells stand in one line, so nothing shows where a row ends")
    flags = listing((f"--size {dimensions(size)}" for size in sizes), most=len(sizes))
    help = say("add the one that is its columns by rows: {flags}", flags=flags)
    raise Unimportable(message.fill(n=len(cells)), help, question=offering(sizes))


def require_labels_fit(labels: int, size: Size, options: Options, line: int | None = None) -> None:
    if labels and labels != size[0] and not options.size:
        message = say("there are {labels} column labels, but the map is {size}", labels=labels)
        raise _incomplete(message, size, line)


def _incomplete(message: Message, size: Size, line: int | None) -> Unimportable:
    help = say("if no row or column is missing, add --size {size}", size=dimensions(size))
    question = offering([size], say("see first that no row or column is missing"))
    return Unimportable(message.fill(size=dimensions(size)), help, line, question)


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
    message = say("{symbol} runs all round this map: it could be a frame, or a coast of islands")
    help = say("add --size {inner} for a frame, or --size {outer} to keep it")
    sizes = {"inner": dimensions(inner), "outer": dimensions(outer)}
    choices = [
        (say("It is a frame: the map is {inner}", **sizes), Options(size=inner)),
        (say("It is a coast: the map is {outer}", **sizes), Options(size=outer)),
    ]
    message = message.fill(symbol=describe(side))
    raise Unimportable(message, help.fill(**sizes), question=Question(choices=choices))
