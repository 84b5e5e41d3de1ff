"""What all crews keep together: the sea's timetable, its rules and tracks, and the decks' cards."""

from collections.abc import Iterator

from sublang.base.text.labels import column_label
from sublang.base.text.messages import Message, joined, say, say_in
from sublang.compiler.describe.endings import clock, time_to_count
from sublang.compiler.describe.events import rules_for
from sublang.compiler.describe.rules import Description
from sublang.compiler.describe.sea import NOTHING_HAPPENS, deck_words, falls_due, how_the_sea_acts
from sublang.rules.model.cues import ROUNDS_A_MINUTE, due_rounds
from sublang.rules.model.event_rules import Deck, EventRule
from sublang.rules.model.event_traits import RESHAPING
from sublang.rules.model.scenario import Json, Mode, Team
from sublang.rules.model.vocabulary import REAL_TIME
from sublang.tools.render.briefing import Row, by_crews
from sublang.tools.render.own_rules import tracks
from sublang.tools.render.sheet_words import SheetWords

_MOST_BOXES = 100
_WORDS = {
    "title": say("The sea"),
    "help": say("One player keeps this sheet for everybody, where all can see it."),
    "cards": say_in("of a deck", "Cards"),
    "cards-help": say("Cut out the cards, shuffle each deck, and lay it face down."),
    "clock": say("Clock"),
}


def timetable_length(rules: Description) -> int:
    """The rounds or minutes that have a box on the sea's sheet; 0 if it has no timetable."""
    return min(time_to_count(rules), _MOST_BOXES) if _sea_acts(rules.mode) else 0


def sea_sheet(rules: Description, words: SheetWords) -> Json | None:
    """The sheet's content, from the rules that all crews know; None if there is nothing to keep."""
    mode = rules.mode
    common = [track for track in mode.teams[0].tracks if track.shared == "all"]
    if not (common or _sea_acts(mode)):
        return None
    timed: list[EventRule | Deck] = [*mode.decks]
    timed += (each for each in mode.events if _is_timed(mode, each) or each.is_card)
    lettered = {column_label(at).lower(): each for at, each in enumerate(timed)}
    boxes = [*_boxes(rules, words, lettered)]
    effects = {effect.kind for event in mode.events for effect in event.effects}
    return {
        "words": {key: words(message) for key, message in _WORDS.items()},
        "tracks": tracks(rules, words, common),
        "how": words(joined(_how_to_keep_time(rules))),
        "boxes": boxes,
        "clock": words(joined(clock(rules), "\n")),
        "rules": [_rule(rules, words, *pair) for pair in lettered.items() if boxes],
        "general": words(joined(how_the_sea_acts(rules))),
        "charted": bool(effects & RESHAPING),
        "decks": [
            {
                "name": rules.decks[deck.id],
                "cards": [
                    _rule(rules, words, letter, card)
                    for letter, card in lettered.items()
                    if card in mode.cards(deck.id)
                ],
            }
            for deck in mode.decks
        ],
    }


def _how_to_keep_time(rules: Description) -> Iterator[Message]:
    if rules.mode.id == REAL_TIME:
        yield say("As each minute ends, cross off its box and call out its letters in order.")
    else:
        yield say("At the end of each round, cross off its box and call out its letters in order.")
    if rules.decks:
        yield say("A card that is drawn adds its own letter.")
    if not any(clock(rules)) or time_to_count(rules) > _MOST_BOXES:
        yield say("After the last box, go on by the times that the rules give.")


def _sea_acts(mode: Mode) -> bool:
    return bool(mode.decks) or any(event.is_of_the_sea for event in mode.events)


def _is_timed(mode: Mode, event: EventRule) -> bool:
    return any(due_rounds(mode, when) for when in event.when)


def _boxes(
    rules: Description, words: SheetWords, lettered: dict[str, EventRule | Deck]
) -> Iterator[Row]:
    """A box for each round or minute, with the letters of what is then due."""
    mode, length = rules.mode, timetable_length(rules)
    rounds = ROUNDS_A_MINUTE if mode.id == REAL_TIME else 1
    for time in range(length + 1):
        due = [key for key, each in lettered.items() if falls_due(mode, each, time * rounds)]
        if time or due:
            yield str(time) if time else words(say("Start")), " ".join(due)


def _rule(rules: Description, words: SheetWords, letter: str, rule: EventRule | Deck) -> Json:
    """A deck or an event, with its words for each group of crews for which they differ."""

    def rows(team: Team) -> list[Row]:
        if isinstance(rule, Deck):
            return [(words.capitalised(deck_words(rules, rule)),)]
        said = (each.words for each in rules_for(rules, team, [rule]))
        return [(words.capitalised(next(said, NOTHING_HAPPENS)),)]

    groups = by_crews(rules, words, rows)
    is_for_each = isinstance(rule, EventRule) and not rule.is_of_the_sea and rules.mode.teams[1:]
    if len(groups) == 1:
        groups[0]["crews"] = words(say("Each crew")) if is_for_each else None
    return {
        "letter": letter,
        "name": (rules.decks if isinstance(rule, Deck) else rules.events)[rule.id],
        "texts": [(group["crews"], group["rows"][0][0]) for group in groups],
    }
