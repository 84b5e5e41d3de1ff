"""Where a finding shows besides its own place: on the map, or in a file that inherits it."""

from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic, Location, cells_of, modes_of
from sublang.compiler.language.layer import Layer, Section
from sublang.compiler.project.loader import Loader
from sublang.compiler.project.stacking import stack_of
from sublang.compiler.resolve.drafts import Draft
from sublang.compiler.syntax.grids import locate_glyph
from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.model.vocabulary import BRUSHES
from sublang.tools.queries.names import named_source, start_of


def cells_of_finding(found: Diagnostic, mode: str, draft: Draft) -> Cells:
    """The cells that a finding is about on this mode's map, or else points at in its blocks."""
    if draft.board and modes_of(found):
        return draft.board.bits(Cell(*cell) for cell in cells_of(found, mode))
    for block in draft.blocks:
        opener, board = block.opener.statement, draft.board
        if board and opener.path == found.path and opener.line <= found.line <= opener.end_line:
            named = board.bits(Cell(*cell) for cell in cells_of(found))
            return named or board.bits(_pointed_at(found, board, block))
    return 0


def _pointed_at(found: Diagnostic, board: Board, block: Section) -> Iterator[Cell]:
    for line in (line for keyword in BRUSHES for line in block.values(keyword)):
        if line.areas and line.areas[0].place.statement.line == found.line:
            for area in (each for each in line.areas if each.place.location == found.location):
                yield from board.cells(board.rectangle(area.corner, area.opposite))
    if drawn := block.plain("grid"):
        for y, (row, glyphs) in enumerate(zip(drawn.value.rows, drawn.value.glyphs, strict=True)):
            for x in range(board.width) if row.line == found.line else ():
                # In a row of the wrong length, no one cell is to blame.
                if len(glyphs) != board.width or locate_glyph(found.path, row, x) == found.location:
                    yield Cell(x, y)


def link_to(loader: Loader, own: Layer, other: str) -> Location:
    """The value of `rules` or `extends` that brings another file in, or else the first line."""
    settings = filter(None, map(own.setting, ("rules", "extends")))
    for place in (place for setting in settings for place in setting.items):
        if linked := named_source(loader, place):
            layers = stack_of(loader, linked, []).layers
            if loader.identity(other) in (loader.identity(layer.path) for layer in layers):
                return place.location
    return start_of(own)
