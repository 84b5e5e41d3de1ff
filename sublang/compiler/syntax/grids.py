"""The rows of a drawing: labels, glyphs, and where each glyph stands in the source."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from unicodedata import category

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, Edit, Fix, Location, declare, replacement, span
from sublang.base.text.labels import column_index, column_label
from sublang.base.text.messages import joined, say, say_count
from sublang.base.text.phrases import describe_character
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.compiler.syntax.slips import hash_comment
from sublang.compiler.syntax.tree import Grid, Row, Statement


def _grid(*rows: str) -> str:
    body = "".join(f"    {row}\n" for row in rows)
    return f"map {{\n  sector-size 3x2\n  grid {{\n{body}  }}\n}}"


ELLIPSIS = declare(
    "ellipsis",
    "error",
    say("Dots were turned into the single character …."),
    why=say("Word processors do this as you type. In a grid it hides three cells of water."),
    bad=_grid(".#.", "…"),
    good=_grid(".#.", "..."),
)
UNKNOWN_GLYPH = declare(
    "unknown-glyph",
    "error",
    say("A grid holds a character that is not water, an island or a marker's glyph."),
    why=say(
        "Each character of a row is one cell, so an unknown or invisible one cannot be skipped."
    ),
    bad=_grid(". I .", ". . ."),
    good=_grid(". # .", ". . ."),
)
RAGGED_GRID = declare(
    "ragged-grid",
    "error",
    say("The rows of a grid differ in length."),
    why=say("A cell too many or too few moves every island to its right."),
    bad=_grid(". # .", ". ."),
    good=_grid(". # .", ". . ."),
)
GRID_LABEL_MISMATCH = declare(
    "grid-label-mismatch",
    "error",
    say("The letters above a grid, or its row numbers, do not match its cells."),
    why=say(
        "Stale labels usually mean that a row or column was added or lost, and they would have "
        "you read the wrong coordinates off the drawing."
    ),
    bad=_grid("  A B C", "1 . # .", "3 . . ."),
    good=_grid("  A B C", "1 . # .", "2 . . ."),
)

WATER_GLYPHS = ".~"
ISLAND_GLYPHS = "#xX"
MARKER_SYMBOLS = "*+@%&!?^<>="
GLYPH_HELP = say("draw water as . and an island as #; any other glyph needs a 'marker' that has it")

_DIGITS = "0123456789"
_PLAIN_GLYPHS = re.compile(rf"[A-Za-z{re.escape(WATER_GLYPHS + ISLAND_GLYPHS + MARKER_SYMBOLS)}]*")
_LETTERS_ONLY = re.compile(r"[A-Za-z\s,]+")
_ONLY_DIGITS = re.compile(r"[0-9][0-9\s,]{2,}")
_JOINER = "\u200d"


def is_marker_glyph(glyph: str) -> bool:
    if len(glyph) != 1 or glyph in ISLAND_GLYPHS:
        return False
    return glyph.isalpha() or glyph in MARKER_SYMBOLS


def row_number(row: Row) -> str:
    return row.text[: len(row.text) - len(row.text.lstrip(_DIGITS))]


def locate_row(path: str, row: Row) -> Location:
    return span(path, row.line, row.column, len(row.text))


def locate_glyph(path: str, row: Row, x: int) -> Location:
    """The place of the glyph of column `x`, or of the row's last if it is shorter."""
    found = list(_clusters(row))[: x + 1]
    if not found:
        return locate_row(path, row)
    return span(path, row.line, row.column + found[-1][0], len(found[-1][1]))


def read_grid(statement: Statement, rows: list[Row], found: list[Diagnostic]) -> Grid:
    path = statement.path
    if len(rows) > 2 * limits.MAP_SIDE:
        return _oversized(statement, found)
    if rows and _ONLY_DIGITS.fullmatch(rows[0].text):
        message = say("a grid has letters above its columns, and no digits but the row numbers")
        help = joined([GLYPH_HELP, say("'sublang import' converts other drawings")], "; ")
        found.append(UNKNOWN_GLYPH.at(locate_row(path, rows[0]), message, help))
        return Grid(None, (), (), 0, False)
    header = rows[0] if rows and _is_header(rows[0]) else None
    rows = rows[1:] if header else rows
    glyphs = [_glyphs(row) for row in rows]
    width = _likeliest_width(glyphs, header)
    if set(map(len, glyphs)) - {width}:
        rows = [row for whole in rows if (row := _without_comment(path, whole, width, found)).text]
        glyphs = [_glyphs(row) for row in rows]
        width = _likeliest_width(glyphs, header)
    if max(len(rows), width) > limits.MAP_SIDE:
        return _oversized(statement, found)
    if not width:
        help = say("draw a line of . and # for each row, or give the map a 'size' instead")
        found.append(RAGGED_GRID.at(statement.locate(), say("this grid has no cells"), help))
        return Grid(header, (), (), 0, False)
    sound = True
    reported: set[str] = set()
    is_plain = _PLAIN_GLYPHS.fullmatch("".join(glyphs))
    for y, (row, drawn) in enumerate(zip(rows, glyphs, strict=True)):
        if "…" in row.text:
            found.append(_ellipsis(path, row))
        if not is_plain and _report_strangers(path, row, reported, found):
            sound = False
        elif len(drawn) != width:
            found.append(_ragged(path, row, y, len(drawn), width))
            sound = False
    if sound:
        found += _stale_letters(path, header, rows, width)
        found += _stale_numbers(path, rows)
    return Grid(header, tuple(rows), tuple(glyphs), width, sound, "".join(reported))


def _oversized(statement: Statement, found: list[Diagnostic]) -> Grid:
    message = say("this grid has more than {limit:,} rows or columns", limit=limits.MAP_SIDE)
    found.append(LIMIT_EXCEEDED.at(statement.locate(), message))
    return Grid(None, (), (), 0, False)


def _glyphs(row: Row) -> str:
    return "".join(row.text.lstrip(_DIGITS).replace(",", "").split()).replace("…", "...")


def _clusters(row: Row) -> Iterator[tuple[int, str]]:
    """Each glyph with its offset. An emoji made of several code points is one glyph."""
    text = row.text
    start = len(row_number(row))
    while start < len(text):
        end = start + 1
        while not text[start].isascii() and end < len(text) and _continues(text[end - 1 : end + 1]):
            end += 1
        if not text[start].isspace() and text[start] != ",":
            yield start, text[start:end]
        start = end


def _continues(pair: str) -> bool:
    if pair[1].isascii():
        return False
    is_flag = all("\U0001f1e6" <= half <= "\U0001f1ff" for half in pair)
    return _JOINER in pair or is_flag or category(pair[1]) in ("Mn", "Me", "Sk")


def _header_letters(header: Row) -> list[str]:
    words = header.text.upper().replace(",", " ").split()
    packed = len(words) == 1 or any(len(word) > 2 for word in words)
    return list("".join(words)) if packed else words


@cache
def _labels(width: int) -> list[str]:
    return [column_label(x) for x in range(width)]


def _is_header(row: Row) -> bool:
    """Whether a row is column letters, mostly in alphabetical order, unlike `x` and `o`."""
    if not _LETTERS_ONLY.fullmatch(row.text):
        return False
    letters = _header_letters(row)[: 2 * limits.MAP_SIDE]
    if letters == _labels(len(letters)):
        return True
    if set(letters) <= {"W", "X", "Y"}:
        return False
    in_order = sum(column_index(b) - column_index(a) == 1 for a, b in pairwise(letters))
    return in_order > 0 and in_order * 3 >= len(letters) - 1


def _likeliest_width(glyphs: list[str], header: Row | None) -> int:
    lengths = list(map(len, glyphs))
    if len(set(lengths)) < 2:
        return lengths[0] if lengths else 0
    votes = Counter([len(_header_letters(header)), *lengths] if header else lengths)
    return votes.most_common(1)[0][0]


def _without_comment(path: str, row: Row, width: int, found: list[Diagnostic]) -> Row:
    """Cuts `# words` off a row, where what is left is a whole row or nothing."""
    if len(_glyphs(row)) == width:
        return row
    for mark in re.finditer(r"(?<!\S)#(?=\s*[^\W\d_])", row.text[: 8 * limits.MAP_SIDE]):
        kept = row._replace(text=row.text[: mark.start()].rstrip())
        remark = row.text[mark.end() :]
        is_prose = re.search(r"[^\W\d_]{3}", remark) and len(set(filter(str.isalpha, remark))) > 2
        if not kept.text:
            # A packed row may start with an island and markers; prose has a space and no water.
            is_prose = is_prose and " " in remark and ".." not in remark
        if is_prose and (not kept.text or len(_glyphs(kept)) == width):
            found.append(hash_comment(span(path, row.line, row.column + mark.start(), 1)))
            return kept
    return row


def _ellipsis(path: str, row: Row) -> Diagnostic:
    return ELLIPSIS.at(
        span(path, row.line, row.column + row.text.index("…"), 1),
        say("three dots of water were joined into the one character '…'"),
        say("write ... again; a plain text editor will leave the dots alone"),
        fix=replacement(
            locate_row(path, row), row.text.replace("…", "..."), say("Write three dots")
        ),
    )


def _report_strangers(path: str, row: Row, reported: set[str], found: list[Diagnostic]) -> bool:
    """Names, once for a grid, each character that no marker could ever have as its glyph."""
    strange = False
    for offset, glyph in _clusters(row):
        if glyph in (*WATER_GLYPHS, *ISLAND_GLYPHS, "…") or is_marker_glyph(glyph):
            continue
        strange = True
        if glyph not in reported and len(reported) < limits.DIAGNOSTICS_PER_FILE:
            # Numbers down the right side are one habit, not a mistake for each digit.
            reported.update(_DIGITS if glyph in _DIGITS else [glyph])
            location = span(path, row.line, row.column + offset, len(glyph))
            help = (
                say("delete this invisible character")
                if category(glyph[0])[0] == "C"
                else GLYPH_HELP
            )
            message = say(
                "{character} cannot stand in a grid", character=describe_character(glyph[:16])
            )
            found.append(UNKNOWN_GLYPH.at(location, message, help))
    return strange


def _ragged(path: str, row: Row, y: int, length: int, width: int) -> Diagnostic:
    message = say_count(
        "row {row} has {n:,} cell, but the grid is {width} wide",
        "row {row} has {n:,} cells, but the grid is {width} wide",
        length,
        row=y + 1,
        width=width,
    )
    help = say_count("add {n:,} cell", "add {n:,} cells", width - length)
    if length > width:
        help = say_count("remove {n:,} cell", "remove {n:,} cells", length - width)
    return RAGGED_GRID.at(locate_glyph(path, row, width), message, help)


def _stale_letters(
    path: str, header: Row | None, rows: Sequence[Row], width: int
) -> Iterator[Diagnostic]:
    expected = _labels(width)
    if header is None or (letters := _header_letters(header)) == expected:
        return
    whole = locate_row(path, header)
    x = next((x for x, (a, b) in enumerate(zip(letters, expected, strict=False)) if a != b), None)
    if x is None:
        location = whole
        above = say_count("{n:,} letter", "{n:,} letters", len(letters))
        message = say_count(
            "there are {letters} above {n:,} column",
            "there are {letters} above {n:,} columns",
            width,
            letters=above,
        )
    else:
        location = locate_glyph(path, header, sum(map(len, letters[:x])))
        message = say("column {column} is lettered {letter}", column=expected[x], letter=letters[x])
    packed = width <= 26 and _glyphs(rows[0]) in rows[0].text
    fix = replacement(
        whole,
        ("" if packed else " ").join(expected),
        say("Letter the columns again"),
        certain=False,  # The letters may be right, and a column lost.
    )
    help = say(
        "check that no column was lost or added, then letter them A to {last}", last=expected[-1]
    )
    yield GRID_LABEL_MISMATCH.at(location, message, help, fix=fix)


def _stale_numbers(path: str, rows: Sequence[Row]) -> Iterator[Diagnostic]:
    edits = [
        Edit(span(path, row.line, row.column, len(number)), str(y))
        for y, row in enumerate(rows, 1)
        if not row.text.startswith(f"{y} ")
        and (number := row_number(row))
        and number.lstrip("0") != str(y)
    ]
    if edits:
        first = edits[0]
        row = next(row for row in rows if row.line == first.location.line)
        written = row_number(row).lstrip("0") or "0"
        yield GRID_LABEL_MISMATCH.at(
            first.location,
            say("row {row} is numbered {written}", row=first.text, written=written[:8]),
            say(
                "check that no row was lost or added, then number them 1 to {last}", last=len(rows)
            ),
            # The numbers may be right, and a row lost.
            fix=Fix(say("Number the rows again"), tuple(edits), certain=False),
        )
