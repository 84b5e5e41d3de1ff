"""One weapon goes off: its blast, and the chain of mines that follows."""

from collections.abc import Iterable
from typing import NamedTuple

from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.model.reach import Blast, blast_cells
from sublang.rules.model.scenario import System


class Minefield(NamedTuple):
    """The mines of one kind that one team has laid."""

    team: str
    system: System
    cells: Cells


class Explosion(NamedTuple):
    team: str
    system: System
    cell: Cell
    blast: Blast
    cause: int | None  # The index of the explosion that set it off; None for the first.

    def damage_at(self, spot: Cells) -> int:
        if spot & self.blast.direct:
            return self.system.damage or 0
        return (self.system.splash or 0) if spot & self.blast.indirect else 0

    def cells_that(self, effect: str) -> Cells:
        """The cells on which the explosion would `destroy` or `detonate` a mine."""
        direct = self.blast.direct if self.system.on_mine == effect else 0
        return direct | self.blast.indirect if self.system.splash_on_mine == effect else direct


class Chain(NamedTuple):
    explosions: tuple[Explosion, ...] = ()  # Each after its cause.
    blast: Blast = Blast(0, 0)  # All of them together, on water.
    destroyed: tuple[Minefield, ...] = ()  # Without going off.
    left: tuple[Minefield, ...] = ()

    def damage_at(self, spot: Cells) -> int:
        """The damage that the explosion does to a boat on `spot`."""
        if not spot & self.blast.cells:
            return 0
        return sum(explosion.damage_at(spot) for explosion in self.explosions)


def set_off(
    board: Board, team: str, system: System, cell: Cell, mines: Iterable[Minefield] = ()
) -> Chain:
    """The chain of explosions from a strike on `cell`, or the team's mine there, laid or not."""
    fields, unexploded = [], 0
    for owner, mine, cells in mines:
        cells &= ~board.bit(cell) if (owner, mine.id) == (team, system.id) else cells
        fields.append(Minefield(owner, mine, cells))
        unexploded |= cells
    explosions = [Explosion(team, system, cell, blast_cells(board, system, cell), None)]
    direct = indirect = swept = 0
    # The list grows while it is read, so a chain of any length needs no recursion.
    for index, explosion in enumerate(explosions):
        direct |= explosion.blast.direct
        indirect |= explosion.blast.indirect
        swept |= explosion.cells_that("destroy")
        if lit := explosion.cells_that("detonate") & unexploded:
            unexploded ^= lit
            explosions += [
                Explosion(owner, mine, spot, blast_cells(board, mine, spot), index)
                for owner, mine, cells in fields
                for spot in board.cells(cells & lit)
            ]
    return Chain(
        tuple(explosions),
        Blast(direct & board.water, indirect & ~direct & board.water),
        _within(fields, unexploded & swept),
        _within(fields, unexploded & ~swept),
    )


def _within(fields: list[Minefield], cells: Cells) -> tuple[Minefield, ...]:
    return tuple(field._replace(cells=both) for field in fields if (both := field.cells & cells))
