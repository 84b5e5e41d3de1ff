"""Edits of the lines of a map that list cells: `island`, `water`, `mark` and `unmark`."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from sublang.base.diagnostics import Edit, Location, span
from sublang.compiler.language.layer import Area, Marking, Section
from sublang.compiler.syntax.tree import Tree
from sublang.rules.model.geometry import Board, Cells
from sublang.tools.edits import statements

_LINE_LENGTH = 96


def rectangles(board: Board, cells: Cells) -> Iterator[str]:
    """These cells as a few words such as `B2` and `C3..E4`, which name each cell once."""
    while cells:
        corner = far = board.first(cells)
        for direction in ("east", "south"):
            while board.holds(further := far.towards(direction)) and not (
                board.rectangle(corner, further) & ~cells
            ):
                far = further
        cells &= ~board.rectangle(corner, far)
        yield corner.name if far == corner else f"{corner.name}..{far.name}"


def lines_of(block: Section, keyword: str, marker: str | None = None) -> list[Marking]:
    """The block's lines with this keyword and marker that list some cell."""
    lines: Sequence[Marking] = block.values(keyword)
    return [line for line in lines if line.areas and (line.marker and line.marker.word) == marker]


def cells_of(board: Board, area: Area) -> Cells:
    return board.rectangle(area.corner, area.opposite)


def strike_out(
    tree: Tree, board: Board, lines: Sequence[Marking], cells: Cells, idle: Cells = 0
) -> Iterator[Edit]:
    """Takes cells out of one list. What is left of a rectangle is dropped if it is all `idle`."""
    listed = 0
    for area in (area for line in lines for area in line.areas):
        listed |= 0 if cells_of(board, area) & cells else cells_of(board, area)
    for line in lines:
        words = {}
        for area in line.areas:
            if cells_of(board, area) & cells:
                left = cells_of(board, area) & ~cells & ~listed & ~idle
                words[area] = list(rectangles(board, left))
                listed |= left
        if words:
            yield _reworded(tree, line, words)


def add(
    tree: Tree, board: Board, block: Section, keyword: str, marker: str | None, cells: Cells
) -> Edit:
    """The edit that adds cells to a list: on its last line if there is room, or on new ones."""
    words = list(rectangles(board, cells))
    last = None
    if lines := lines_of(block, keyword, marker):
        last = lines[-1].areas[-1].place.statement
        more = "".join(_gap(tree, lines[-1]) + word for word in words)
        if last.extent.end_column + len(more) <= _LINE_LENGTH:
            is_lower = lines[-1].areas[-1].place.first.text.islower()
            end = span(tree.path, last.line, last.extent.end_column)
            return Edit(end, more.lower() if is_lower else more)
    opening = f"{keyword} {marker} " if marker else f"{keyword} "
    new = [opening + line for line in wrap(" ".join(words), max(_LINE_LENGTH - len(opening), 16))]
    return statements.add_to_block(tree, block.opener.statement, new, last)


def _gap(tree: Tree, line: Marking) -> str:
    """The separator for a line's cells: with a comma where the line has commas."""
    first, last = line.areas[0].place, line.areas[-1].place
    text = tree.lines[first.statement.line - 1]
    return ", " if "," in text[first.first.column : last.last.end_column - 1] else " "


def _reworded(tree: Tree, line: Marking, words: dict[Area, list[str]]) -> Edit:
    statement = line.areas[0].place.statement
    text, gap = tree.lines[statement.line - 1], _gap(tree, line)
    start = end = line.areas[0].place.first.column
    pieces: list[str] = []
    for area in line.areas:
        before = text[end - 1 : area.place.first.column - 1]
        end = area.place.last.end_column
        if kept := gap.join(words.get(area, [text[area.place.first.column - 1 : end - 1]])):
            pieces.append(before + kept if pieces else kept)
    if not pieces:
        return statements.remove(tree, statement, among_others=True)
    return Edit(Location(tree.path, statement.line, start, statement.line, end), "".join(pieces))
