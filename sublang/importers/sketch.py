"""What every reader takes and gives: the user's flags, and a map whose symbols mean nothing yet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sublang import limits
from sublang.model.geometry import Cell
from sublang.text.messages import Message, say

Size = tuple[int, int]

# Any other meaning of a symbol is the name of a marker.
WATER, ISLAND = "water", "island"
EMPTY = ""
XML_ENTITIES = say("this file declares XML entities, which are never read")
OWN_FILE = say("copy the map into a file of its own")
_MOST_ROWS, _MOST_DRAWN = 5_000, 200_000


class Unimportable(Exception):
    """The file is damaged, too large, or can be read in more than one way."""

    def __init__(
        self, message: Message, help: Message | None = None, line: int | None = None
    ) -> None:
        super().__init__(message, help, line)
        self.message, self.help, self.line = message, help, line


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


class Candidate(NamedTuple):
    """One map of a file. It is read only once chosen, so a broken one spoils no other."""

    name: str
    read: Callable[[], Sketch]
    line: int | None = None
    title: str | None = None


def dimensions(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def require_at_most(count: int, limit: int, message: Message) -> None:
    if count > limit:
        raise Unimportable(message.fill(limit=limit))


def require_fit(size: Size, line: int | None = None) -> None:
    if min(size) < 1:
        raise Unimportable(say("this map has no cells"), line=line)
    if max(size) > limits.MAP_SIDE:
        message = say("this map is {size}; the largest is {side}x{side}", side=limits.MAP_SIDE)
        raise Unimportable(message.fill(size=dimensions(size)), line=line)


def wrong_size(size: Size, asked: Size, line: int | None = None) -> Unimportable:
    message = say("this map is {size}, but --size says {asked}", size=dimensions(size))
    help = say("a size is columns by rows; this map needs none")
    return Unimportable(message.fill(asked=dimensions(asked)), help, line)


def are_few_rows(texts: list[str]) -> bool:
    """Enough for a line for each cell of the largest map, or for hundreds of drawn maps."""
    return len(texts) <= _MOST_ROWS and sum(map(len, texts)) <= _MOST_DRAWN


def require_few_rows(texts: list[str]) -> None:
    if not are_few_rows(texts):
        message = say("this file has more than {lines:,} lines or {characters:,} characters")
        raise Unimportable(message.fill(lines=_MOST_ROWS, characters=_MOST_DRAWN), OWN_FILE)


def size_needed(cause: Message, least: Size) -> Unimportable:
    require_fit((max(least[0], 1), max(least[1], 1)))  # Or no size would help.
    side = min(-(-max(*least, 1) // 5) * 5, limits.MAP_SIDE)
    help = say("give its columns and rows, as in --size {side}x{side}", side=side)
    return Unimportable(cause, help)
