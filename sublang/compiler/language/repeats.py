"""A file that says or defines one thing twice."""

from sublang.base.diagnostics import Diagnostic, Location, Related, declare
from sublang.base.text.messages import Message, say

DUPLICATE_STATEMENT = declare(
    "duplicate-statement",
    "error",
    say("A block says the same thing twice."),
    why=say("Order means nothing in a file, so neither line could win."),
    bad="hull 3\nhull 5",
    good="hull 3\nhull turn-by-turn 5",
)
DUPLICATE_DEFINITION = declare(
    "duplicate-definition",
    "error",
    say("One name is given to two systems, markers or teams."),
    why=say("Every other line must know which one it means."),
    bad="define dart like torpedo { range 2 }\ndefine dart like mine { damage 1 }",
    good="define dart like torpedo { range 2 }\ndefine spear like torpedo { damage 1 }",
)


def said_twice(
    second: Location, first: Location, words: str, help: Message | None = None
) -> Diagnostic:
    message = say("this file says {words} twice", words=words)
    help, related = help or say("keep one of the two"), [first_said(first)]
    return DUPLICATE_STATEMENT.at(second, message, help, related=related)


def first_said(location: Location) -> Related:
    return Related(say("first said here"), location)
