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


def dimensions(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def require_fit(size: Size, line: int | None = None) -> None:
    if min(size) < 1:
        raise Unimportable(say("this map has no cells"), line=line)
    if max(size) > limits.MAP_SIDE:
        largest = dimensions((limits.MAP_SIDE, limits.MAP_SIDE))
        raise Unimportable(
            say(
                "this map is {size}; the largest is {largest}",
                size=dimensions(size),
                largest=largest,
            ),
            line=line,
        )


def wrong_size(size: Size, asked: Size) -> Message:
    return say(
        "this map is {size}, but --size says {asked}",
        size=dimensions(size),
        asked=dimensions(asked),
    )


def are_few_rows(texts: list[str]) -> bool:
    """Enough for a line for each cell of the largest map, or for hundreds of drawn maps."""
    return len(texts) <= _MOST_ROWS and sum(map(len, texts)) <= _MOST_DRAWN


def require_few_rows(texts: list[str]) -> None:
    if not are_few_rows(texts):
        message = say(
            "this file has more than {lines:,} lines or {characters:,} characters",
            lines=_MOST_ROWS,
            characters=_MOST_DRAWN,
        )
        raise Unimportable(message, say("copy the map into a file of its own"))


def is_usual(size: Size) -> bool:
    """Whether the printed game's 5x5 sectors tile it."""
    return size[0] % 5 == size[1] % 5 == 0


def size_needed(cause: Message, least: Size) -> Unimportable:
    rounded = min(-(-max(*least, 1) // 5) * 5, limits.MAP_SIDE)
    return Unimportable(
        cause, say("give its columns and rows, as in --size {side}x{side}", side=rounded)
    )
