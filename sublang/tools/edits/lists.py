"""Adding, changing, removing and moving one statement of a list, such as the body of an event."""

from collections.abc import Sequence
from typing import NamedTuple

from sublang.base.diagnostics import Edit
from sublang.compiler.syntax.tree import Statement, Tree
from sublang.rules.model.vocabulary import MODES
from sublang.tools.edits import statements
from sublang.tools.edits.source import Declined
from sublang.tools.queries.statement_menus import Words


class Change(NamedTuple):
    """One change to a list of statements.

    With no `at` it adds at the end, with `to` it swaps two, and with no `words` it removes.
    """

    at: int | None = None
    words: Words | None = None
    to: int | None = None

    def applied(self, lines: Sequence[Words]) -> list[Words]:
        result = list(lines)
        self.check(len(lines))
        if self.at is None:
            result += [self.words] if self.words else []
        elif self.to is not None:
            result[self.at], result[self.to] = lines[self.to], lines[self.at]
        else:
            result[self.at : self.at + 1] = [self.words] if self.words else []
        return result

    def check(self, count: int) -> None:
        if any(index is not None and not 0 <= index < count for index in (self.at, self.to)):
            raise Declined("out-of-date")

    def edits(self, tree: Tree, block: Statement, held: Sequence[Statement]) -> list[Edit]:
        """The edits that make this change to `held`, the list's statements in the block.

        A changed statement keeps its mode.
        """
        self.check(len(held))
        if self.at is None:
            last, lines = held[-1] if held else None, [" ".join(self.words or ())]
            return [statements.add_to_block(tree, block, lines, last)] if self.words else []
        old = held[self.at]
        if self.to is not None:
            return statements.swap(tree, old, held[self.to]) if self.to != self.at else []
        if not self.words:
            return [statements.remove(tree, old)]
        return [statements.replace(tree, old, [line_of(self.words, mode_of(old))])]


def mode_of(statement: Statement) -> str | None:
    return next((value.word for value in statement.values[:1] if value.word in MODES), None)


def line_of(words: Words, mode: str | None = None) -> str:
    return " ".join(filter(None, [words[0], mode, *words[1:]]))
