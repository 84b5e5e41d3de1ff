"""What the sea does, in words: its events, the decks, how markers move, and what falls due when."""

from collections.abc import Iterator

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.describe.event_phrases import occasion
from sublang.compiler.describe.rules import Description
from sublang.rules.model.cues import due_round, due_rounds
from sublang.rules.model.event_rules import Deck, Effect, EventRule
from sublang.rules.model.event_traits import RESHAPING, WITHDRAWING
from sublang.rules.model.scenario import Mode

NOTHING_HAPPENS = say("Nothing happens.")


def deck_words(rules: Description, deck: Deck) -> Message:
    """When a deck is drawn from. It starts in lower case, to follow the deck's name."""
    times = dict.fromkeys(occasion(rules, rules.mode.teams[0], when) for when in deck.when)
    said = say_count(
        "{when}: draw its one card.",
        "{when}: draw one of its {n:,} cards in the open, and lay it aside. Once all are drawn, "
        "shuffle them again.",
        len(rules.mode.cards(deck.id)),
        when=listing(times, "or", len(times)),
    )
    return joined([said, *map(rules.text, deck.notes)])


def how_the_sea_acts(rules: Description) -> Iterator[Message]:
    """The general rules of the sea, as far as this mode needs them."""
    mode = rules.mode
    if mode.decks:
        yield say(
            "Shuffle each deck before the game. When cards are due, draw them first; then follow "
            "all rules that are due or drawn, in their order."
        )
    if any(event.is_of_the_sea for event in mode.events):
        yield say(
            "An event of the sea is done once, in the open, and not by each crew. When it takes "
            "effect, call out its name, and read out any note."
        )
    effects = [each for event in mode.events for each in event.effects if each.kind in RESHAPING]
    if moves := [each for each in effects if each.traits.sign == 0]:
        yield say(
            "All cells of a marker move at once. One that would leave the water stays, and two "
            "that meet become one."
        )
    if any(each.other_marker for each in moves):
        yield say(
            "Toward another marker, each cell takes the shortest way through water to the nearest "
            "one; if several steps will do, prefer north, then east, south, west. It stays if it "
            "is there already, or has no way."
        )
    if any(each.traits.sign > 0 and not each.other_marker for each in effects):
        yield say("A marker spreads only onto water, and keeps the cells that it has.")
    if any(each.traits.sign >= 0 for each in effects):
        yield say("A marker that comes to a boat’s cell does nothing to it by itself.")


def wandering_markers(mode: Mode) -> frozenset[str]:
    """The markers that start on cells from which an event can move or sweep them."""
    effects = (x for event in mode.events for x in event.effects if not x.traits.needs_blast)
    leaving = (each.marker for each in effects if each.kind in RESHAPING & WITHDRAWING)
    return frozenset(marker for marker in leaving if marker and mode.map.marked(marker))


def rounds_due(mode: Mode, timed: EventRule | Deck) -> list[range]:
    """The rounds at whose end there is something to do for an event or a deck."""
    spans = [due_rounds(mode, when) for when in timed.when]
    for line in timed.body if isinstance(timed, EventRule) else ():
        if isinstance(line, Effect):
            break
        if due := due_round(mode, line):
            cuts = ((span, len(range(span.start, due, span.step))) for span in spans)
            spans = [span[:cut] if line.unless else span[cut:] for span, cut in cuts]
    return [span for span in spans if span]


def falls_due(mode: Mode, timed: EventRule | Deck, round: int) -> bool:
    return any(round in span for span in rounds_due(mode, timed))
