"""Own rules as people write them by the habits of English or of programming, and what to write."""

from dataclasses import replace

from sublang.base.diagnostics import Diagnostic, replacement
from sublang.base.text.messages import Message, say
from sublang.compiler.language.arguments import cells_need_a_marker, is_name
from sublang.compiler.syntax.statement_parser import is_statement_of
from sublang.compiler.syntax.tree import Statement
from sublang.rules.model.event_traits import CONDITIONS, EFFECTS, TRIGGERS
from sublang.rules.model.geometry import parse_cell
from sublang.rules.model.vocabulary import DIE_SIDES

COUNT_UPWARDS = say(
    "'lose-at' means at least so much, so count what has been used: let the track start at 0, and "
    "'gain' on it"
)
# The words that take a name, and then a number.
_COUNTING = [
    [kind]
    for table in (CONDITIONS, EFFECTS)
    for kind in table
    if table[kind].fields[1:] == ("amount",)
] + [["lose-at"]]


_CARDS = say("a card is an event of its own, outside the deck, with a line 'when drawn DECK'")
_CARD_WORDS = {"card", "cards", "carte", "cartes", "karte", "karten", "event", *EFFECTS} - {
    *TRIGGERS
}
_FACES = [str(pips) for pips in range(1, DIE_SIDES + 1)]


def with_advice(mistake: Diagnostic, statement: Statement, block: str) -> Diagnostic:
    """The mistake, with better help if its line follows such a habit."""
    words = [statement.keyword.word, *(value.word for value in statement.values[:6])]
    if help := _advice(words, statement, block):
        return replace(mistake, help=help, _fix=None)
    line = " ".join(meant := _reworded(words, block))
    is_plain = all(is_name(word) or word.isdigit() for word in meant) and len(statement.values) < 6
    if not (meant and is_plain and len(line) <= 80 and is_statement_of(block, line)):
        return mistake
    whole = statement.locate(statement.keyword, (statement.keyword, *statement.values)[-1])
    fix = replacement(whole, line, say("Change to '{word}'", word=line), certain=False)
    return replace(mistake, help=say("write it as: {usage}", usage=line), _fix=fix)


def _advice(words: list[str], statement: Statement, block: str) -> Message | None:
    match block, *words:
        case "event", "else", *_:
            return say("write a second event, with 'unless' in place of 'if'")
        case "event", "if" | "unless", *_ if statement.body is not None:
            return say("leave out the braces: a condition guards all the lines below it")
        case "event", "if" | "unless", *rest if "and" in rest:
            return say("give each condition a line of its own: all of them must hold")
        case "event", "roll", *rest if not (len(rest) == 1 and rest[0] in _FACES):
            return say("write it as: {usage}", usage="if roll N")
        case "event", "place" | "remove" | "move", _, *_, last if parse_cell(last):
            return cells_need_a_marker(last.upper())
        case "event", "draw", *_:
            return say("only a deck draws cards, at the times of its own 'when' lines")
        case "scenario" | "ruleset", "card", *_:
            return _CARDS
        case "deck", first, *_ if first in _CARD_WORDS:
            return _CARDS
        case "victory", "lose-at", *_, "0":
            return COUNT_UPWARDS
        case "track", "shared", "yes":
            return say("write 'shared side' for one number a side, or 'shared all' for one a game")
    return None


def _reworded(words: list[str], block: str) -> list[str]:
    """The line that these words may stand for; none if they follow no habit."""
    match block, *words:
        case "event", "if", "not", *rest if rest:
            return ["unless", *rest]
        case "event", "if", "before", *rest:
            return ["unless", "after", *rest]
        case "event", "if" | "unless" as word, marker, "meets", other:
            return [word, "meets", marker, other]
        case "event", "when", marker, "hit":
            return ["when", "blast", marker]
        case "event", "remove", "all", marker:
            return ["remove", marker, "all"]
        case "event", "place" | "remove" as verb, marker, "at" | "from" | "to" | "in", other:
            return [verb, marker, "on", other]
        case "event", "near", marker:
            return ["if", "near", marker, "1"]
        case "event" | "deck", "when", "every", "turn" | "round" | "minute" as unit:
            return ["when", "every", "1", unit.replace("round", "turn")]
        case "event" | "victory", *verb, number, name if (
            number.isdigit() and verb[-1:] in _COUNTING
        ):
            return [*verb, name, number]
        case "event" | "deck", first, *_ if first in TRIGGERS or first == "enemy":
            return ["when", *words]
        case "event", first, *_ if first in CONDITIONS:
            return ["if", *words]
        case "victory", "lose" | "win" | "draw" as outcome, "after", *time:
            return ["after", *time, outcome]
        case "victory", "lose", track, number if number != "0":
            return ["lose-at", track, number]
    return []
