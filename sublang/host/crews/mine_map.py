"""Where one boat's mines may lie."""

from typing import NamedTuple

from sublang.host.crews.gear import Gear
from sublang.host.crews.tracking import Tracker
from sublang.rules.model.geometry import Cells, has_index

_MOST_WATCHED = 12  # Only a boat's latest mines are followed.
_TOO_VAGUE = 48  # A mine that could be on more cells steers nobody.


class Laid(NamedTuple):
    gear: Gear
    moment: int  # From `Tracker.remember`.
    cell: Cells  # Empty unless it was announced.


class MineMap:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._ever: list[Laid] = []
        self._live: list[Laid] = []  # A guess: nobody says which of several went off.

    def lay(self, gear: Gear, cell: Cells) -> None:
        laid = Laid(gear, self._tracker.remember(), cell)
        self._ever.append(laid)
        self._live = [*self._live[1 - _MOST_WATCHED :], laid]

    def explode(self, gear: Gear, index: int) -> None:
        """Forgets a mine that went off, and tells the tracker where its boat once was."""
        origins = -1 if gear.aims_from_afar else gear.aim(index)
        moments = [laid.moment for laid in self._ever if laid.gear is gear]
        self._tracker.keep_if_it_was(origins, moments)
        for laid in self._live:
            if laid.gear is gear and has_index(self._cells(laid), index):
                self._live.remove(laid)
                break

    def erase(self) -> None:
        """Forgets the mines that a swap of upgrades erases."""
        self._live = [laid for laid in self._live if not laid.gear.system.erased_on_swap]

    def fields(self) -> list[tuple[Gear, Cells, int]]:
        """The system, possible cells and number of those cells of each mine that is not vague."""
        fields = []
        for laid in self._live:
            if 0 < (count := (cells := self._cells(laid)).bit_count()) <= _TOO_VAGUE:
                fields.append((laid.gear, cells, count))
        return fields

    def _cells(self, laid: Laid) -> Cells:
        return laid.cell or laid.gear.aim_from(self._tracker.cells_at(laid.moment))
