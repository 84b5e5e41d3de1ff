"""Why a file is not imported, and the limits that several readers share."""

from sublang import limits
from sublang.importers.sketch import Size, dimensions
from sublang.text.messages import Message, say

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
