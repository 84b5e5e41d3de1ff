"""Why a file is not imported, and the limits that several readers share."""

from collections.abc import Sequence
from typing import NamedTuple

from sublang.base import limits
from sublang.base.text.messages import Message, say
from sublang.tools.importers.sketch import Options, Size, dimensions

XML_ENTITIES = say("this file declares XML entities, which are never read")
OWN_FILE = say("copy the map into a file of its own")
_MOST_ROWS, _MOST_DRAWN = 5_000, 200_000


class Question(NamedTuple):
    """How a page, which has no flags or commands, puts a refusal whose words name them."""

    advice: Message | None = None  # In place of the help.
    choices: Sequence[tuple[Message, Options]] = ()  # Each adds to the options so far.
    size: Size | None = None  # A size is wanted, and this one is likely.
    symbols: Sequence[tuple[str, Message, str]] = ()  # With a description and a likely meaning.
    problem: Message | None = None  # In place of the message.


class Unimportable(Exception):
    """The file is damaged, too large, or can be read in more than one way."""

    def __init__(
        self,
        message: Message,
        help: Message | None = None,
        line: int | None = None,
        question: Question | None = None,
    ) -> None:
        super().__init__(message, help, line)
        self.message, self.help, self.line = message, help, line
        self.question = question
        self.notes: list[Message] = []  # On what was read so far.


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
    problem = say("this map is {size}, not {asked}", size=dimensions(size), asked=dimensions(asked))
    question = Question(size=size, problem=problem)
    return Unimportable(message.fill(asked=dimensions(asked)), help, line, question)


def are_few_rows(texts: list[str]) -> bool:
    """Whether a text is within the limits on lines and characters.

    They allow a line for each cell of the largest map, or hundreds of drawn maps.
    """
    return len(texts) <= _MOST_ROWS and sum(map(len, texts)) <= _MOST_DRAWN


def require_few_rows(texts: list[str]) -> None:
    if not are_few_rows(texts):
        message = say("this file has more than {lines:,} lines or {characters:,} characters")
        raise Unimportable(message.fill(lines=_MOST_ROWS, characters=_MOST_DRAWN), OWN_FILE)


def size_needed(cause: Message, least: Size) -> Unimportable:
    require_fit((max(least[0], 1), max(least[1], 1)))  # Or no size would help.
    side = min(-(-max(*least, 1) // 5) * 5, limits.MAP_SIDE)
    help = say("give its columns and rows, as in --size {side}x{side}", side=side)
    return Unimportable(cause, help, question=Question(size=(side, side)))


def offering(sizes: list[Size], advice: Message | None = None) -> Question:
    label = say("Read it as {size}")
    return Question(advice, [(label.fill(size=dimensions(s)), Options(size=s)) for s in sizes])
