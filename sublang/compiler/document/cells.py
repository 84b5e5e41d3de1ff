"""Cells in a document: by name and by number, so that a reader needs no arithmetic."""

from functools import lru_cache

from sublang.base import limits
from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.model.scenario import Json


@lru_cache(maxsize=limits.MAP_SIDE**2)
def name_of(cell: Cell) -> str:
    """A cell's name, cached because each marker may list every cell again."""
    return cell.name


def cell_document(cell: Cell) -> Json:
    return {"cell": name_of(cell), "x": cell.x, "y": cell.y}


def cell_of(written: Json) -> Cell:
    return Cell(written["x"], written["y"])


def cells_document(board: Board, cells: Cells) -> list[Json]:
    return [cell_document(cell) for cell in board.cells(cells)]
