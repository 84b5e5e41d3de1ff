"""What people write in an event by the habits of English or of programming, and what to write."""

from dataclasses import replace

from sublang.base.diagnostics import Diagnostic
from sublang.base.text.messages import Message, say
from sublang.compiler.language.arguments import is_name
from sublang.compiler.syntax.statement_parser import is_statement_of
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.event_traits import CONDITIONS, EFFECTS, TRIGGERS

# The words that take a name, and then a number.
_COUNTING = [
    [kind]
    for table in (CONDITIONS, EFFECTS)
    for kind in table
    if table[kind].fields[1:] == ("amount",)
]


def with_advice(mistake: Diagnostic, statement: Statement, block: str) -> Diagnostic:
    """The mistake, with better help if its line follows such a habit."""
    help = _advice(statement, block) if block in ("event", "victory") else None
    if help is None or (block == "victory" and statement.keyword.word != "have"):
        return mistake
    return replace(mistake, help=help, _fix=None)


def _advice(statement: Statement, block: str) -> Message | None:
    words = [statement.keyword.word, *(value.word for value in statement.values[:6])]
    match words:
        case ["else", *_]:
            return say("write a second event, with 'unless' in place of 'if'")
        case ["if" | "unless", *_] if statement.body is not None:
            return say("leave out the braces: a condition guards all the lines below it")
        case ["if" | "unless", *rest] if "and" in rest:
            return say("give each condition a line of its own: all of them must hold")
        case ["if", "not", *rest] if rest:
            words = ["unless", *rest]
        case ["when", "every", "turn" | "minute" as unit]:
            words = ["when", "every", "1", unit]
        case [*verb, number, track] if number.isdigit() and verb[-1:] in _COUNTING:
            words = [*verb, track, number]
        case [first, *_] if first in TRIGGERS:
            words = ["when", *words]
        case _:
            return None
    usage = " ".join(words)
    is_plain = all(is_name(word) or word.isdigit() for word in words) and len(statement.values) < 6
    is_sound = is_plain and len(usage) <= 80 and is_statement_of(block, usage)
    return say("write it as: {usage}", usage=usage) if is_sound else None
