"""Cells in a document: by name and by number, so that a reader needs no arithmetic."""

from sublang.model.geometry import Board, Cell, Cells
from sublang.model.scenario import Json


def cell_document(cell: Cell) -> Json:
    return {"cell": cell.name, "x": cell.x, "y": cell.y}


def cell_of(written: Json) -> Cell:
    return Cell(written["x"], written["y"])


def cells_document(board: Board, cells: Cells) -> list[Json]:
    return [cell_document(cell) for cell in board.cells(cells)]
