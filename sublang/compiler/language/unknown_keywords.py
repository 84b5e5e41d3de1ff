"""A keyword that its block does not know: what was probably meant."""

from functools import cache
from typing import NamedTuple

from sublang.base.diagnostics import Diagnostic, declare, replacement
from sublang.base.text.guesses import likely
from sublang.base.text.messages import Message, listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.language.arguments import guessed
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.syntax.statement_parser import parse_statement
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.vocabulary import FILE_KINDS

UNKNOWN_STATEMENT = declare(
    "unknown-statement",
    "error",
    say("A line starts with a word that is no statement, or not in this place."),
    why=say("Skipping it would leave you playing another game than the one you wrote."),
    bad='titel "The Lagoon"',
    good='title "The Lagoon"',
)
UNKNOWN_PARAMETER = declare(
    "unknown-parameter",
    "error",
    say("A block has no parameter of this name."),
    why=say("Skipping it would leave the old value in force without a word."),
    bad="system torpedo { rnage 5 }",
    good="system torpedo { range 5 }",
)

_PLACES = {
    "scenario": say("a scenario"),
    "ruleset": say("a ruleset"),
    "pack": say("a pack"),
    "example": say("an example"),
    "event": say("an event"),
}
_STATEMENT_BLOCKS = (*FILE_KINDS, "map", "team", "example")


class Stray(NamedTuple):
    diagnostic: Diagnostic
    meant: tuple[str, ...]  # The keywords that may be missing because of it.


def explain_stray(statement: Statement, block: str) -> Stray:
    word, location = statement.keyword.word, statement.locate()
    is_statement = block in _STATEMENT_BLOCKS
    check = UNKNOWN_STATEMENT if is_statement else UNKNOWN_PARAMETER
    here = _PLACES.get(block) or say("a '{keyword}' block", keyword=block)
    if statement.values and (whole := f"{word}-{statement.values[0].word}") in BLOCKS[block]:
        location = statement.locate(statement.keyword, statement.values[0])
        message = say("'{keyword}' is written with a hyphen", keyword=whole)
        fix = replacement(location, whole, say("Change to '{word}'", word=whole))
        return Stray(
            check.at(location, message, say("write '{word}'", word=whole), fix=fix), (whole,)
        )
    if homes := [name for name, table in BLOCKS.items() if word in table]:
        inner = [f"'{name} {{ }}'" for name in homes if name not in FILE_KINDS]
        home = _PLACES.get(homes[0])
        if block not in FILE_KINDS and homes[0] in FILE_KINDS:
            help = say("it stands outside this block, at the top level of {file}", file=home)
        elif homes == ["example"] and parse_statement("example", statement) is None:
            help = _keywords_of(block)  # Such as a 'move' that no team takes.
        elif inner and word != "map":  # An example's map is not the one that was meant.
            help = say("it goes inside {blocks}", blocks=listing(inner))
        else:
            help = say("it belongs in {file}", file=home)
        message = say("'{keyword}' does not belong in {place}", keyword=word, place=here)
        return Stray(check.at(location, message, help), (word, *homes))
    lacks = say("{place} has no statement {word}"), say("{place} has no parameter {word}")
    message = lacks[not is_statement].fill(place=here, word=quote(statement.keyword.text))
    if guess := likely(word, tuple(BLOCKS[block])):
        return Stray(guessed(check, location, message, guess), (guess,))
    inside = {child.keyword.word for child in statement.body or ()}
    meant = tuple(name for name, table in BLOCKS.items() if inside and inside <= set(table))
    return Stray(check.at(location, message, _keywords_of(block)), meant)


@cache
def _keywords_of(block: str) -> Message:
    return say("it takes {keywords}", keywords=listing(BLOCKS[block], most=32))
