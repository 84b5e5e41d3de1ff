"""A file that says or defines one thing twice."""

from sublang.diagnostics import Diagnostic, Location, Related, declare

DUPLICATE_STATEMENT = declare(
    "duplicate-statement",
    "error",
    "A block says the same thing twice.",
    why="Order means nothing in a file, so neither line could win.",
    bad="hull 3\nhull 5",
    good="hull 3\nhull turn-by-turn 5",
)
DUPLICATE_DEFINITION = declare(
    "duplicate-definition",
    "error",
    "One name is given to two systems, markers or teams.",
    why="Every other line must know which one it means.",
    bad="define dart like torpedo { range 2 }\ndefine dart like mine { damage 1 }",
    good="define dart like torpedo { range 2 }\ndefine limpet like mine { damage 1 }",
)


def said_twice(
    second: Location, first: Location, what: str, help: str = "keep one of the two"
) -> Diagnostic:
    related = [Related("first said here", first)]
    return DUPLICATE_STATEMENT.at(second, f"this file says {what} twice", help, related=related)
