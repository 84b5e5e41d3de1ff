"""The cells of a spreadsheet, and reading them from CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import count, takewhile
from typing import NamedTuple

from sublang.base import limits
from sublang.base.text.messages import Message, say, say_count
from sublang.rules.model.geometry import Cell
from sublang.tools.importers.refusals import Unimportable, require_at_most
from sublang.tools.importers.sketch import EMPTY, WATER, Size
from sublang.tools.importers.vocabulary import usual_meaning

IN_ORDER = say("label every column and row, in order")
_DELIMITERS = {
    ";": say("a table with semicolons"),
    "\t": say("a table with tabs"),
    ",": say("a table with commas"),
    "|": say("a table with bars"),
}


class Table(NamedTuple):
    """A spreadsheet's cells: only those that the file has, so one far away costs nothing."""

    form: Message
    texts: dict[Cell, str]
    fills: dict[Cell, str]  # A colour, or EMPTY for a cell that is only ruled or delimited.
    is_sheet: bool = False
    backdrop: Callable[[Cell], str | None] | None = None  # The fill of a cell's row or column.

    def symbol(self, cell: Cell) -> str:
        """A cell's text or colour. A colour counts over a dot or a zero, but under other text."""
        text, fill = self.texts.get(cell, EMPTY), self.fills.get(cell)
        if fill is None and self.backdrop:
            fill = self.backdrop(cell)
        return fill if fill and usual_meaning(text) == WATER else text

    def along(self, start: Cell, direction: str) -> Iterator[str]:
        words = (self.texts.get(start.towards(direction, step), EMPTY) for step in count())
        return takewhile(bool, words)


class Area(NamedTuple):
    corner: Cell
    size: Size

    def holds(self, cell: Cell, margin: int = 0) -> bool:
        return all(
            start - margin <= at < start + length + margin
            for at, start, length in zip(cell, self.corner, self.size, strict=True)
        )

    def rows(self, table: Table) -> list[list[str]]:
        (left, top), (width, height) = self
        return [
            [table.symbol(Cell(left + x, top + y)) for x in range(width)] for y in range(height)
        ]


def bounds(cells: Iterable[Cell]) -> Area:
    xs, ys = zip(*cells, strict=True)
    return Area(Cell(min(xs), min(ys)), (max(xs) - min(xs) + 1, max(ys) - min(ys) + 1))


def in_reading_order(cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: (cell.y, cell.x))


@lru_cache(maxsize=256)
def cell_text(value: str) -> str:
    """A cell's text without what spreadsheets add: padding, decimals, a leading apostrophe."""
    text = re.sub(r"^'(?=.)", "", value.strip().replace("\ufe0f", ""))
    if re.fullmatch(r"-?\d{1,9}([.,]\d{1,9})?([eE][-+]?\d\d?)?", text):
        number = float(text.replace(",", "."))
        if number.is_integer() and not (text.isdigit() and len(text) > 2):  # 0010 is a drawing.
            return str(int(number))
    return text


def left_out(cells: list[Cell]) -> Message:
    return say_count(
        "left out: {n:,} cell outside the map, at {cell}",
        "left out: {n:,} cells outside the map, from {cell}",
        len(cells),
    ).fill(cell=cells[0].name)


def require_small(cells: int) -> None:
    require_at_most(cells, limits.VALUES, say("this table has more than {limit:,} cells"))


def read_delimited(texts: list[str]) -> Table | None:
    """The lines as a table, if they are one."""
    delimiter: str | None
    if (told := re.fullmatch(r'"?sep=(.)"?\s*', texts[0])) and told[1] in _DELIMITERS:
        delimiter, texts = told[1], texts[1:]
    else:
        written = [text for text in texts if text.strip()]
        likely = [d for d in _DELIMITERS if _is_delimiter(d, written)]
        delimiter = max(likely, key="".join(written).count, default=None)
    if delimiter is None:
        return None
    if not any(texts[1::2]):
        texts = texts[::2]  # Python's csv module doubles the line ends on Windows.
    if delimiter == "|":
        texts = [row.strip().removeprefix("|").removesuffix("|") for row in _without_rules(texts)]
    table = Table(_DELIMITERS[delimiter], {}, {})
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    try:
        for y, row in enumerate(reader):
            require_small(len(table.fills) + len(row))
            for x, text in enumerate(map(cell_text, row)):
                table.fills[Cell(x, y)] = EMPTY
                if text:
                    table.texts[Cell(x, y)] = text
    except csv.Error:
        message = say("a field is far too long; a quotation mark may be left open")
        raise Unimportable(message, line=reader.line_num) from None
    return table


def _without_rules(texts: list[str]) -> list[str]:
    return [text for text in texts if "--" not in text or text.strip("-+=:| ")]


def _is_delimiter(delimiter: str, texts: list[str]) -> bool:
    """Whether this character parts the fields of a table.

    It may instead indent a drawing's rows, box them in, or be one of its glyphs.
    """
    texts = _without_rules(texts) if delimiter == "|" else texts
    using = [text for text in texts if delimiter in text]
    if len(using) < 2 or len(using) * 3 < len(texts):
        return False
    counts = Counter(text.count(delimiter) for text in using)
    is_uneven = len(counts) > 1 or len(texts) - len(using) > 1
    if len({*map(len, texts)}) == 1 and is_uneven and delimiter != "\t":
        return False
    if delimiter == "|" and max(counts) < 3:
        return False
    require_small(sum(marks * lines for marks, lines in counts.items()))
    fields = Counter(field for text in using for field in text.split(delimiter))
    drawn = sum(times for field, times in fields.items() if _is_drawn(field.strip(' "')))
    return drawn * 2 < len(using)


def _is_drawn(field: str) -> bool:
    """Whether a field is several glyphs in a row, rather than a word or a number."""
    if len(cell_text(field)) < 3 or usual_meaning(field):
        return False
    return len({*field} - {" "}) < 3 or not any(map(str.isalnum, field.strip("xXoOI")))
