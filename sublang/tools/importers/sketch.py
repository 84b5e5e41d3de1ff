"""What every reader takes and gives: the user's flags, and a map whose symbols mean nothing yet."""

from collections.abc import Callable, Mapping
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
    can_ask: bool = False  # A mild doubt is then raised too, and not merely noted.


@dataclass
class Sketch:
    form: Message
    size: Size
    cells: dict[Cell, list[str]]  # Symbols from the bottom up. A cell without any is water.
    notes: list[Message] = field(default_factory=list)
    title: str | None = None
    # What the format itself says of a symbol; None where only the user can say.
    stated: Mapping[str, str | None] = field(default_factory=dict)


class Candidate(NamedTuple):
    """One map of a file. It is read only once chosen, so a broken one spoils no other."""

    name: str
    read: Callable[[], Sketch]
    line: int | None = None
    title: str | None = None


def dimensions(size: Size) -> str:
    return f"{size[0]}x{size[1]}"
