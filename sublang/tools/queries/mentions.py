"""Where a file's rules define or name a system, a marker, a track, an event, a deck or a team."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sublang.compiler.language.arguments import Unreadable
from sublang.compiler.language.expected import inner_shapes
from sublang.compiler.language.layer import Layer, Place
from sublang.compiler.language.parameter import REFERENCES, Parameter
from sublang.compiler.language.parsed_line import ParsedLine
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.syntax.tree import Statement


class Mention(NamedTuple):
    kind: str
    place: Place
    parameter: Parameter
    outer: tuple[Statement, ...]  # The blocks around it, the outermost first.
    is_new: bool  # The name is given here.
    fellows: tuple[Place, ...]  # All the names of its kind in a list, or else itself alone.


def mentions(layer: Layer) -> Iterator[Mention]:
    """Each place where the file gives or uses a name, in order.

    Examples can only be read against a game, and are left out.
    """
    return _within(layer.kind, layer.tree.statements, ())


def _within(
    block: str, statements: Sequence[Statement], outer: tuple[Statement, ...]
) -> Iterator[Mention]:
    for statement in statements:
        parameter = BLOCKS.get(block, {}).get(statement.keyword.word)
        if not parameter or parameter.qualifier == "language" or parameter.name == "example":
            continue
        line = ParsedLine(statement, block, parameter)
        line.skip_mode()
        with suppress(Unreadable):
            line.read()
        lists = (each for each in inner_shapes(parameter.shape) if each.kind == "repeated")
        listed = {terminal for each in lists for terminal in each.values}
        for terminal, _, place in line.parts:
            is_new = terminal.startswith("NEW_")
            if (
                kind := terminal.removeprefix("NEW_").lower()
                if is_new
                else REFERENCES.get(terminal)
            ):
                fellows = tuple(part.place for part in line.parts if part.terminal == terminal)
                fellows = fellows if terminal in listed else (place,)
                yield Mention(kind, place, parameter, outer, is_new, fellows)
        yield from _within(parameter.opens or "", statement.body or (), (*outer, statement))
