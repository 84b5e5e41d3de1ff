"""Islands as a person draws them: rocks, ridges and small groups, around a basin of open water."""

import math
import random
from collections.abc import Iterator

from sublang.rules.model.geometry import Board, Cell, Cells, fitting_sector_sides, lowest_cell
from sublang.rules.model.scenario import Map

_MOST_LAND = 0.33  # Under the share at which `check` remarks on it.
_SECTOR_SIDE = 5
_ISLAND_SIZES = (1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5)
_LANDMARK_SIZES, _LANDMARK_SHARE = (4, 5, 6, 7), 0.04
_CELLS_A_BASIN = 260
_PATIENCE = 25  # Islands in a row that may fail to fit before the sea counts as full.


def chart_of(board: Board) -> Map:
    """The board as a map, with the sectors that come closest to the printed ones."""
    across, down = (fitting_sector_sides(side, _SECTOR_SIDE)[0] for side in board[:2])
    return Map(board, across, down)


class Pen:
    """Draws random islands on an empty board of some size."""

    def __init__(self, empty: Board, symmetry: str | None, chance: random.Random) -> None:
        self.empty, self.symmetry, self.chance = empty, symmetry, chance
        self.sectors = chart_of(empty).sectors
        self.all_cells = list(empty.cells(empty.everything))

    def reflected(self, cells: Cells) -> Cells:
        """These cells and their images under the symmetry."""
        if not self.symmetry:
            return cells
        board, turns = self.empty, self.symmetry == "rotate"
        return cells | board.bits(
            Cell(board.width - 1 - x, board.height - 1 - y if turns else y)
            for x, y in board.cells(cells)
        )

    def around(self, cells: Cells) -> Cells:
        """These cells and all that touch them, at a corner too."""
        board = self.empty
        cells |= board.shift(cells, "east") | board.shift(cells, "west")
        return cells | board.shift(cells, "north") | board.shift(cells, "south")

    def pick(self, cells: Cells) -> Cells:
        """One of these cells at random, or 0 if there is none."""
        if not cells:
            return 0
        # Few enough tries that a sparse set is listed instead.
        for cell in self.chance.choices(self.all_cells, k=8):
            if bit := self.empty.bit(cell) & cells:
                return bit
        return self.empty.bit(self.chance.choice(list(self.empty.cells(cells))))

    def far_from(self, taken: Cells, room: Cells, tries: int) -> Cells:
        """The cell farthest from those taken, among a few random cells of `room`."""
        picks = 0
        for _ in range(tries):
            picks |= self.pick(room)
        while taken and picks & ~(taken := self.around(taken)):
            picks &= ~taken
        return self.pick(picks)

    def is_sound(self, board: Board) -> bool:
        """Whether the water is one body, in every sector, with no new dead end or too much land."""
        water = board.water
        return (
            board.islands.bit_count() <= _MOST_LAND * board.width * board.height
            and not board.dead_ends() & ~self.empty.dead_ends()
            and all(water & sector for sector in self.sectors)
            and board.connected(lowest_cell(water), water) == water
        )

    def _basins(self, share: float) -> Cells:
        """Ovals that cover about this share of the map."""
        board, chance = self.empty, self.chance
        count = max(1, round(len(self.all_cells) / _CELLS_A_BASIN))
        area = share * len(self.all_cells) / count / (2 if self.symmetry else 1)
        basins = 0
        for _ in range(count):
            stretch = chance.uniform(0.7, 1.4)
            across = max(math.sqrt(area / math.pi) * stretch, 0.5)
            down = max(math.sqrt(area / math.pi) / stretch, 0.5)
            middle = board.first(self.far_from(basins | board.border, board.everything, 2))
            basins |= board.bits(
                cell
                for cell in self.all_cells
                if ((cell.x - middle.x) / across) ** 2 + ((cell.y - middle.y) / down) ** 2 <= 1
            )
        return self.reflected(basins)

    def _island(self, land: Cells, room: Cells) -> Cells:
        board, chance = self.empty, self.chance
        # Most keep off the edge. Some stand alone, and some beside others, to make a group.
        inland = room & ~board.border
        room = inland if inland and chance.random() < 0.8 else room
        beside = room & self.around(self.around(land))
        if beside and chance.random() < 0.3:
            island = tip = self.pick(beside)
        else:
            island = tip = self.far_from(land, room, 4)
        # A map starts from a landmark or two, as far as it has room for them.
        large = land.bit_count() < _LANDMARK_SHARE * len(self.all_cells) - _LANDMARK_SIZES[0]
        for _ in range(chance.choice(_LANDMARK_SIZES if large else _ISLAND_SIZES) - 1):
            free, style = room & ~island, chance.random()
            shore = board.neighbours(island)
            if style < 0.2:
                wanted = self.around(tip) & ~shore  # A reef, joined at a corner.
            elif style < 0.7:
                east_west = board.shift(island, "east") | board.shift(island, "west")
                north_south = board.shift(island, "north") | board.shift(island, "south")
                wanted = east_west & north_south or self.around(island ^ tip) & shore  # Rounder.
            else:
                wanted = board.neighbours(tip)
            tip = self.pick(wanted & free or shore & free)
            island |= tip
        return self.reflected(island)

    def stages(self, openness: float) -> Iterator[Board]:
        """The map after each new island, from empty to full. The basins are filled last."""
        board = self.empty
        yield board
        for spared in (self._basins(openness), 0):
            failures = 0
            while failures < _PATIENCE and (room := board.water & ~self.around(board.islands)):
                island = self._island(board.islands, room & ~spared)
                fuller = board._replace(islands=board.islands | island)
                failures += 1
                if island and self.is_sound(fuller):
                    board, failures = fuller, 0
                    yield board

    def retouched(self, board: Board, more_land: bool) -> Board | None:
        """The board with one island cell added, removed or moved; None if that spoils the map."""
        land, style = board.islands, self.chance.random()
        if not more_land or style < 0.3:
            land &= ~self.reflected(self.pick(land))
        if more_land or style < 0.5:
            shore = board.neighbours(land) & ~land if self.chance.random() < 0.7 else 0
            cell = self.pick(shore or board.everything & ~self.around(land))
            own = board.connected(cell, land)
            if self.around(cell) & land & ~own:
                return None  # It would join two islands.
            land |= self.reflected(cell)
        changed = board._replace(islands=land)
        return changed if changed != board and self.is_sound(changed) else None
