"""What may stand in an event: its patterns, those that the sea can follow, and a deck's cards."""

from collections.abc import Iterable

from sublang.compiler.language.event_lines import kind_of
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.event_rules import lines_of
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.rules.model import event_traits
from sublang.rules.model.event_traits import ENEMY_DEEDS, RESHAPING
from sublang.tools.queries.statement_menus import (
    Pattern,
    Words,
    keywords_of,
    pattern_of,
    statement_patterns,
)

LISTS = {
    kind: [row.name for row in BLOCKS["event"].values() if row.kind == kind]
    for kind in ("when", "body")
}
ATTACKER = "attacker"
CONDITIONS = [row.name for row in BLOCKS["event"].values() if row.shape.rule == "condition"]
EFFECTS = [keyword for keyword in LISTS["body"] if keyword not in (*CONDITIONS, ATTACKER)]


def sea_patterns(keywords: Iterable[str]) -> list[Pattern]:
    """The patterns with these keywords that need no boat."""
    ways = statement_patterns("event", (each for each in keywords if each != ATTACKER))
    return [way for way in ways if not _needs_boat(keywords_of(way))]


def needs_enemy(keywords: Words) -> bool:
    return keywords[0] == "when" and kind_of(keywords) in ENEMY_DEEDS


def _needs_boat(keywords: Words) -> bool:
    if keywords[0] in EFFECTS:
        return event_traits.EFFECTS[kind_of(keywords)].needs_boat
    if keywords[0] in CONDITIONS:
        return event_traits.CONDITIONS[kind_of(keywords)].needs_boat
    return event_traits.TRIGGERS[kind_of(keywords)].needs_boat


def acts_on_marker(words: Words) -> bool:
    """Whether a line is an effect on a marker, which is the same whichever boat it comes from."""
    pattern = pattern_of(words, statement_patterns("event", {words[0]}.intersection(EFFECTS)))
    return bool(pattern and kind_of(keywords_of(pattern)) in RESHAPING)


def is_of_the_sea(block: Merged) -> bool:
    return "happens-to" in block.table and block["happens-to"] == "sea"


def decks_of(event: Merged) -> set[str]:
    named = (part for line in lines_of(event, "when") for part in line.names)
    return {word for terminal, word, _ in named if terminal == "DECK"}


def cards_of(rules: Rules, deck: str) -> list[str]:
    """The events that are a deck's cards, also those that are switched off."""
    return [name for name, event in rules.events.items() if deck in decks_of(event)]


def needs_blast(keywords: Words) -> bool:
    return keywords[0] in EFFECTS and event_traits.EFFECTS[kind_of(keywords)].needs_blast
