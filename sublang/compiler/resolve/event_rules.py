"""Merged `event` and `deck` blocks to the events and decks of one mode."""

from collections.abc import Collection, Iterator, Sequence

from sublang.compiler.language.event_lines import EventLine
from sublang.compiler.resolve.origins import EventPlaces, Origins
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.rules.model.event_rules import Condition, Deck, Effect, EventRule, Trigger
from sublang.rules.model.scenario import Mode
from sublang.rules.model.vocabulary import REAL_TIME


def with_events_and_decks(mode: Mode, origins: Origins) -> Mode:
    """The mode with the events and decks that can act in it. Events' places go to `origins`."""
    rules, in_play, decks = origins.rules[mode.id, None], mode.system_ids, {}
    for name, deck in rules.decks.items():
        if when := _counting(mode.id, lines_of(deck, "when")):
            triggers = tuple(_trigger(line, rules, in_play) for line in when)
            decks[name] = Deck(name, *deck.texts, triggers)
    mode = mode._replace(events=tuple(_events(mode.id, in_play, decks, origins)))
    return mode._replace(decks=tuple(deck for deck in decks.values() if mode.cards(deck.id)))


def _events(
    mode: str, in_play: Sequence[str], decks: Collection[str], origins: Origins
) -> Iterator[EventRule]:
    rules = origins.rules[mode, None]
    for name, event in rules.events.items():
        when = _counting(mode, lines_of(event, "when"), decks)
        if not (event["enabled"] and when and event.opener):
            continue
        body = _counting(mode, lines_of(event, "body"))
        places = (tuple(line.place for line in lines) for lines in (when, body))
        origins.events[mode, name] = EventPlaces(event.opener, *places)
        triggers = tuple(_trigger(line, rules, in_play) for line in when)
        lines = tuple(_body_line(line, rules) for line in body)
        yield EventRule(name, *event.texts, triggers, lines, event["happens-to"])


def lines_of(block: Merged, name: str) -> tuple[EventLine, ...]:
    return tuple(block.settings[name].value) if name in block.settings else ()


def _counting(
    mode: str, lines: Sequence[EventLine], decks: Collection[str] = ()
) -> list[EventLine]:
    """The lines without those in the other mode's unit, or of a deck that is never drawn."""

    def counts(line: Trigger | Condition | Effect) -> bool:
        if isinstance(line, Trigger) and line.deck:
            return line.deck in decks
        return isinstance(line, Effect) or not (line.turns if mode == REAL_TIME else line.minutes)

    return [line for line in lines if counts(line.value)]


def _trigger(line: EventLine, rules: Rules, in_play: Sequence[str]) -> Trigger:
    trigger = line.value
    assert isinstance(trigger, Trigger)
    if trigger.systems is None:
        return trigger
    return trigger._replace(systems=rules.covered(trigger.systems, in_play))


def _body_line(line: EventLine, rules: Rules) -> Condition | Effect:
    value = line.value
    assert not isinstance(value, Trigger)
    if isinstance(value, Effect) and (system := rules.system(value.system or "")):
        return value._replace(system=system.id)
    return value
