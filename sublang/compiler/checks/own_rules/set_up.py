"""Tracks, and events of the start, that settle a game before its first move."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sublang.base.diagnostics import Check, Diagnostic, declare
from sublang.base.text.messages import Message, listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.game import START_ON_GOAL
from sublang.compiler.checks.own_rules.tracks import OWN_RULES, counted_lines
from sublang.compiler.checks.registry import crews, finds
from sublang.compiler.language.habits import COUNT_UPWARDS
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.cues import SET_UP, is_met, sets_off
from sublang.rules.model.event_rules import Condition, Effect, EventRule
from sublang.rules.model.event_traits import LOSING
from sublang.rules.model.scenario import Have, LoseAt, Mode

if TYPE_CHECKING:
    from sublang.rules.referee.position import Position

_MOST_LINES = 5_000  # A search through a maze is given up.
_DIVE = (
    "teams yellow\ntrack air AIR\nevent breathe {\n  when surface\n  USE air 1\n}\n"
    "victory {\n  lose-at air LIMIT\n  after 30 turns win\n  after 10 minutes win\n}"
)


def _first_events(mode: Mode) -> list[tuple[EventRule, bool]]:
    """The events that may run at the start, each with whether it is sure to."""
    decks = (deck for deck in mode.decks if any(is_met(mode, x, SET_UP) for x in deck.when))
    piles = [[card.id for card in mode.cards(deck.id)] for deck in decks]
    return [
        (event, is_sure)
        for event in mode.events
        if (is_sure := sets_off(mode, event, SET_UP) or [event.id] in piles)
        or any(event.id in pile for pile in piles)
    ]


def _is_open(line: Condition | Effect) -> bool:
    """Whether a line depends on a roll, or on a boat's cell, as a marker that it places does."""
    if not isinstance(line, Condition):
        return False
    return line.traits.needs_cell or line.traits.reads in ("die", "overlap")


def _first_doubt(mode: Mode, event: EventRule) -> int | None:
    """The index of the first line that may not go the same way in every game, if there is one."""
    if not any(map(_is_open, event.body)):
        return None
    # One boat's open lines may change a shared track before the next boat reads it.
    shared = {track.id for track in mode.teams[0].tracks if track.shared != "no"}
    return next(n for n, x in enumerate(event.body) if _is_open(x) or x.track in shared)


def _played(resolved: Resolved) -> Iterator[tuple[Mode, "Position", bool]]:
    """Each set-up, up to the first line that is in doubt; and whether that was all."""
    for mode in resolved.charted:
        events = _first_events(mode)
        if not events:
            continue
        from sublang.rules.referee.event_rules.occasions import timed_occasions
        from sublang.rules.referee.event_rules.running import run_events
        from sublang.rules.referee.position import Position, TooMuchWork

        position, doubt = Position(mode), None
        position.most_event_lines = _MOST_LINES
        for event, is_sure in events:
            doubt = _first_doubt(mode, event) if is_sure else 0
            certain = event._replace(body=event.body[:doubt])
            try:
                run_events(position, timed_occasions(position, certain))
            except TooMuchWork:
                doubt = 0
            if doubt is not None:
                break
        yield mode, position, doubt is None


SUNK_AT_START = declare(
    "sunk-at-start",
    "warning",
    say("An event sinks a boat before the first move."),
    why=say("Its crew would never get to play."),
    bad="event ambush {\n  when start\n  damage 4\n}",
    good="event ambush {\n  when start\n  damage 3\n}",
)


@finds(SUNK_AT_START, *OWN_RULES)
def _sunk_at_start(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    for mode, position, _ in _played(resolved):
        from sublang.rules.referee.outcomes import Damaged, EventRan

        victims: dict[str, list[str]] = {}
        for each in position.outcomes:
            if isinstance(each, EventRan):
                running = each.event.id
            elif isinstance(each, Damaged) and each.sunk:
                victims.setdefault(running, []).append(each.team)
        for name, teams in victims.items():
            message = say("{event} sinks {teams} before the first move", event=quote(name))
            message = message.fill(teams=listing(map(quote, teams), "and"))
            place = origins.events[mode.id, name].opener
            location = place.location if place.path == origins.own.path else origins.header
            yield SUNK_AT_START.at(location, message, say("lower its damage, or raise 'hull'"))


LOST_AT_START = declare(
    "lost-at-start",
    "warning",
    say("A mission is lost before the first move."),
    why=say(
        "'lose-at' loses at its number or more. For a supply that runs out, count what has been "
        "used."
    ),
    bad=_DIVE.replace("AIR", "{ start 9 }").replace("USE", "lose").replace("LIMIT", "1"),
    good=_DIVE.replace("AIR", "{ max 9 }").replace("USE", "gain").replace("LIMIT", "9"),
)


def _met_at_once(place: Place, line: Have | LoseAt, help: Message) -> Diagnostic:
    if isinstance(line, Have):
        message = say("a boat starts with enough on {track} to win", track=quote(line.track))
        return START_ON_GOAL.at(place.location, message, help)
    message = say("the mission is lost at once: {track} starts at {amount:,} or more")
    message = message.fill(track=quote(line.track), amount=line.amount)
    return LOST_AT_START.at(place.location, message, help)


def _start_with_the_amount(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode, team, rules in crews(resolved):
        first = _first_events(mode)
        lost = {x.track for event, _ in first for x in event.effects if x.kind in LOSING}
        for place, line in counted_lines(rules):
            track = team.track(line.track)
            if track and track.start >= line.amount and track.id not in lost:
                help = say("lower the track's 'start', or ask for more")
                yield _met_at_once(place, line, help if isinstance(line, Have) else COUNT_UPWARDS)


def _given_the_amount(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode, position, is_whole in _played(resolved):
        for boat in position.boats.values() if is_whole else ():
            for place, line in counted_lines(resolved.origins.rules[mode.id, boat.id]):
                track = boat.team.track(line.track)
                if track and boat.is_afloat and track.start < line.amount <= boat.tracks[track.id]:
                    help = say("let 'when start' give less, or ask for more")
                    yield _met_at_once(place, line, help)


def _met_at_start(resolved: Resolved, check: Check) -> Iterator[Diagnostic]:
    found = list(_start_with_the_amount(resolved))
    if not resolved.origins.doubted(*OWN_RULES):
        found += _given_the_amount(resolved)
    return (each for each in found if each.check == check.name)


@finds(START_ON_GOAL, "track", "victory", "team")
def _won_at_start(resolved: Resolved) -> Iterator[Diagnostic]:
    return _met_at_start(resolved, START_ON_GOAL)


@finds(LOST_AT_START, "track", "victory", "team", "event")
def _lost_at_start(resolved: Resolved) -> Iterator[Diagnostic]:
    return _met_at_start(resolved, LOST_AT_START)
