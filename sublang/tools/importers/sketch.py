"""What every reader takes and gives: the user's flags, and a map whose symbols mean nothing yet."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sublang.base.text.messages import Message
from sublang.rules.model.geometry import Cell

Size = tuple[int, int]

# Any other meaning of a symbol is the name of a marker.
WATER, ISLAND = "water", "island"
EMPTY = ""


class Options(NamedTuple):
    meanings: tuple[tuple[str, str], ...] = ()  # A flag's value as typed, and what that means.
    size: Size | None = None
    order: str | None = None
    base: int | None = None
    map: int | None = None
    others: str | None = None  # The meaning of every symbol that no other flag names.


@dataclass
class Sketch:
    form: Message
    size: Size
    cells: dict[Cell, list[str]]  # Symbols from the bottom up. A cell without any is water.
    notes: list[Message] = field(default_factory=list)
    title: str | None = None
    # What the format itself says of a symbol; None where only the user can say.
    stated: Mapping[str, str | None] = field(default_factory=dict)
    legend: Collection[tuple[str, str]] = ()  # What words elsewhere in the file seem to say.
    is_layered: bool = False  # Water may then cover an island.

    def is_island(self, cell: Cell, meanings: Mapping[str, str]) -> bool:
        terrain = [meanings[s] for s in self.cells[cell] if meanings[s] in (WATER, ISLAND)]
        return ISLAND in (terrain[-1:] if self.is_layered else terrain)


Read = Callable[[Options], Sketch]


class Candidate(NamedTuple):
    """One map of a file, found without the flags, so that none can change its number.

    It is read only once chosen, so a broken one spoils no other.
    """

    name: str
    read: Read
    line: int | None = None
    title: str | None = None
    is_sure: bool = True  # Or else it has to be chosen, even where it is the only one.
    whole: Read | None = None  # Reads all the candidates as the parts of one map.


def dimensions(size: Size) -> str:
    return f"{size[0]}x{size[1]}"
