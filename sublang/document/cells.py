"""Cells in a document: by name and by number, so that a reader needs no arithmetic."""

from typing import Any

from sublang.model.geometry import Board, Cell, Cells

Json = dict[str, Any]


def cell_document(cell: Cell) -> Json:
    return {"cell": cell.name, "x": cell.x, "y": cell.y}


def cells_document(board: Board, cells: Cells) -> list[Json]:
    return [cell_document(cell) for cell in board.cells(cells)]
