"""Edits of a drawn grid, in the way that it is drawn."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sublang.base.diagnostics import Edit
from sublang.base.text.labels import column_label
from sublang.compiler.syntax.grids import WATER_GLYPHS, locate_row, row_number
from sublang.compiler.syntax.tree import Grid, Row, Statement, Tree, walk
from sublang.compiler.syntax.writer import block_lines, grid_lines
from sublang.rules.model.geometry import Cell
from sublang.tools.edits import statements

_GLYPH = re.compile(r"[^\s,0-9]")


def spelling(grid: Grid, alternatives: str) -> str:
    """The glyph among `alternatives` that this grid uses most, or else the first."""
    counts = Counter("".join(grid.glyphs))
    return max(alternatives, key=lambda glyph: counts[glyph])


def redraw(path: str, grid: Grid, glyphs: Mapping[Cell, str]) -> Iterator[Edit]:
    for y in sorted({cell.y for cell in glyphs}):
        drawn = [glyphs.get(Cell(x, y), old) for x, old in enumerate(grid.glyphs[y])]
        row = grid.rows[y]
        yield Edit(locate_row(path, row), _with_glyphs(_text(row), drawn))


def relettered(tree: Tree, glyph: str, alternatives: str) -> Iterator[Edit]:
    """The edits that replace a glyph, in either case, in all the file's maps."""
    maps = [each for each in tree.statements if each.keyword.word == "map"]
    for grid in (each.grid for each in walk(maps) if each.grid):
        rows, old = enumerate(grid.glyphs), glyph.lower()
        cells = [Cell(x, y) for y, row in rows for x, g in enumerate(row) if g.lower() == old]
        yield from redraw(tree.path, grid, dict.fromkeys(cells, spelling(grid, alternatives)))


def resize(tree: Tree, statement: Statement, width: int, height: int) -> list[Edit]:
    """Cuts or adds water at the east and south edges."""
    grid = statement.grid
    assert grid
    water = spelling(grid, WATER_GLYPHS)
    drawn = [row[:width].ljust(width, water) for row in (*grid.glyphs, *[""] * height)[:height]]
    if statement.line == statement.end_line:
        return [statements.replace(tree, statement, block_lines("grid", drawn))]
    old = [*filter(None, [grid.header]), *grid.rows]
    lines = _laid_out(tree, grid, old, drawn)
    edits = []
    for index, row in enumerate(old):
        if index < len(lines):
            rest = tree.lines[row.line - 1][row.column - 1 + len(row.text) :]
            kept = [lines[index] + rest, *(lines[len(old) :] if row is old[-1] else ())]
        else:
            comments = statements.comments_in(tree, row.line, row.line)
            kept = [statements.indent_of(tree, row.line) + comment for comment in comments]
        edits.append(statements.replace_lines(tree, row.line, row.line, kept))
    return edits


def _laid_out(tree: Tree, grid: Grid, old: Sequence[Row], drawn: Sequence[str]) -> list[str]:
    """Whole lines without their comments: the letters if the grid has them, then each row."""
    margin = min((statements.indent_of(tree, row.line) for row in old), key=len)
    if [row.text for row in old] == [line.strip() for line in grid_lines(grid.glyphs)]:
        return [margin + line for line in grid_lines(drawn)]
    lines = []
    if grid.header:
        labels = [column_label(x) for x in range(len(drawn[0]))]
        gap = _gap(grid.header.text) or " " * (len(labels[-1]) > 1)
        letters = gap.join(labels).lower() if grid.header.text.islower() else gap.join(labels)
        same = len(labels) == grid.width
        indent = statements.indent_of(tree, grid.header.line)
        lines.append(indent + (grid.header.text if same else letters))
    for y, glyphs in enumerate(drawn):
        model = grid.rows[min(y, len(grid.rows) - 1)]
        line = statements.indent_of(tree, model.line) + _with_glyphs(_text(model), glyphs)
        if y >= len(grid.rows) and (number := row_number(model)):
            # A longer number grows into the indent, so that the columns stay in line.
            room = f" {{0,{max(len(str(y + 1)) - len(number), 0)}}}{number}"
            line = re.sub(room, str(y + 1).zfill(len(number)), line, count=1)
        lines.append(line)
    return lines


def _text(row: Row) -> str:
    return row.text.replace("…", "...")


def _gap(text: str) -> str:
    """What stands between the last two glyphs."""
    return _GLYPH.split(text)[1:-1][-1] if len(_GLYPH.findall(text)) > 1 else ""


def _with_glyphs(text: str, glyphs: Sequence[str]) -> str:
    """The row's number and spacing around other glyphs, of which there may be more or fewer."""
    gaps = [*_GLYPH.split(text)[:-1], *[_gap(text)] * len(glyphs)]
    return "".join(gap + glyph for gap, glyph in zip(gaps, glyphs, strict=False))
