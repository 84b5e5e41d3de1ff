"""Timed events and decks that come less often, or more often, than their designer thinks."""

from collections.abc import Iterator
from itertools import permutations

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.game import unit_of
from sublang.compiler.checks.own_rules.events import events_with_runs, own_findings
from sublang.compiler.checks.own_rules.tracks import OWN_RULES
from sublang.compiler.checks.registry import Verdict, finds
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.event_rules import lines_of
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.event_rules import Condition, Effect, EventRule, Trigger, unshared_track
from sublang.rules.model.scenario import Mode

ONE_MODE_EVENT = declare(
    "one-mode-event",
    "hint",
    say("A timed event, deck or condition counts in only one of the scenario's two modes."),
    why=say(
        "'turns' only counts turn-by-turn, and 'minutes' only in real time. In the other mode the "
        "line is passed over, so an 'if after' holds nothing back there."
    ),
    bad="event storm {\n  when every 10 turns\n  reveal row\n}",
    good="event storm {\n  when every 10 turns\n  when every 2 minutes\n  reveal row\n}",
)
_NEVER_HAPPENS = say("{event} never happens in {mode} mode")
_ADD_A_LINE = say("add a line such as '{line}'")


@finds(ONE_MODE_EVENT, "event", "map")
def _one_mode_event(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    for mode, other in permutations(resolved.charted, 2) if origins.own.kind == "scenario" else ():
        for place, (message, help) in _missed_in(mode, other, origins):
            if place.path == origins.own.path:
                yield ONE_MODE_EVENT.at(place.location, message.fill(mode=mode.id), help)


def _missed_in(mode: Mode, other: Mode, origins: Origins) -> Iterator[tuple[Place, Verdict]]:
    """The lines of the other mode for which this one has nothing."""
    rules, events = origins.rules[mode.id, None], {event.id: event for event in mode.events}

    def example(start: str, line: Trigger | Condition) -> str:
        return f"{start} {line.kind} 2 {unit_of(mode.id)}"

    for deck in other.decks:
        lines = lines_of(rules.decks[deck.id], "when")
        is_meant = any(rules.events[card.id]["enabled"] for card in other.cards(deck.id))
        if is_meant and all(each.id != deck.id for each in mode.decks):
            message = say("no card of {deck} is drawn in {mode} mode", deck=quote(deck.id))
            yield lines[0].place, (message, _ADD_A_LINE.fill(line=example("when", deck.when[0])))
    for event in other.events:
        places = origins.events[other.id, event.id]
        if event.id in events:
            counted = {line.unless for _, line in _time_tests(events[event.id])}
            for index, line in _time_tests(event):
                if line.unless not in counted:
                    message = say("in {mode} mode this line is passed over, and stops nothing")
                    help = _ADD_A_LINE.fill(line=example("unless" if line.unless else "if", line))
                    yield places.body[index], (message, help)
        elif rules.events[event.id]["enabled"] and not event.when[0].deck:
            help = say("add a line such as '{line}', or write 'enabled {mode} no'", mode=mode.id)
            help = help.fill(line=example("when", event.when[0]))
            yield places.when[0], (_NEVER_HAPPENS.fill(event=quote(event.id)), help)


def _time_tests(event: EventRule) -> Iterator[tuple[int, Condition]]:
    for index, line in enumerate(event.body):
        if isinstance(line, Condition) and line.traits.reads == "time":
            yield index, line


_DRIFT = (
    "marker ice { blocks yes }\nmap {\n  size 10x10\n  mark ice A1\n}\n"
    "event drift {\nSEA  when every 3 turns\n  when every 1 minutes\n  move ice east\n}"
)
REPEATED_EFFECT = declare(
    "repeated-effect",
    "warning",
    say("A timed event changes a marker, or a track that all share, once for each boat."),
    why=say(
        "Without 'happens-to sea' an event runs for every boat afloat. With two boats, a marker "
        "that is to move one cell moves two."
    ),
    bad=_DRIFT.replace("SEA", ""),
    good=_DRIFT.replace("SEA", "  happens-to sea\n"),
)


@finds(REPEATED_EFFECT, *OWN_RULES)
def _repeated_effect(resolved: Resolved) -> Iterator[Diagnostic]:
    return own_findings(REPEATED_EFFECT, resolved, _repeated_lines(resolved))


def _repeated_lines(resolved: Resolved) -> Iterator[tuple[Place, Verdict | None]]:
    for mode, event, places, runs in events_with_runs(resolved):
        if len(runs) < 2 or any(each.traits.needs_boat for each in event.when):
            continue
        tracks = mode.teams[0].tracks
        about_boats = [bool(x.traits.needs_boat or unshared_track(x, tracks)) for x in event.body]
        for index, line in enumerate(event.body[: min(run.reached for run in runs)]):
            if about_boats[index] and isinstance(line, Condition):
                break
            if isinstance(line, Effect) and not about_boats[index] and _adds_up(line):
                message = say("this line runs once for each boat afloat")
                help = say("if it is to run once, add 'happens-to sea' to the event")
                if any(about_boats):
                    help = say("if it is to run once, move it to an event with 'happens-to sea'")
                yield places.body[index], (message, help)
                break


def _adds_up(effect: Effect) -> bool:
    """Whether an effect that needs no boat does more when it runs twice."""
    if effect.track:
        return bool(effect.amount)
    return effect.traits.sign == 0 or (effect.traits.sign > 0 and not effect.other_marker)


_WEATHER = "deck weather { when start }\nevent squall {\n  when drawn weather\n  reveal row\n}"
THIN_DECK = declare(
    "thin-deck",
    "warning",
    say("A deck has no card, or only one."),
    why=say(
        "A deck's cards are the events with 'when drawn' and its name. With one card, nothing is "
        "left to chance."
    ),
    bad=_WEATHER,
    good=_WEATHER + "\nevent gale {\n  when drawn weather\n  reveal column\n}",
)


@finds(THIN_DECK, "event", "map")
def _thin_deck(resolved: Resolved) -> Iterator[Diagnostic]:
    return own_findings(THIN_DECK, resolved, _thin_decks(resolved))


def _thin_decks(resolved: Resolved) -> Iterator[tuple[Place, Verdict | None]]:
    for mode in resolved.charted:
        rules = resolved.origins.rules[mode.id, None]
        events = [each for each in rules.events.values() if each["enabled"]]
        drawn = [{getattr(x.value, "deck", None) for x in lines_of(e, "when")} for e in events]
        for name, deck in rules.decks.items():
            assert deck.opener
            cards = sum(name in decks for decks in drawn)
            message = say("{deck} has only one card") if cards else say("{deck} has no card")
            help = say("each card is an event with 'when drawn {id}'", id=name)
            yield deck.opener, (message.fill(deck=quote(name)), help) if cards < 2 else None
