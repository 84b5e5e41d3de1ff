"""Events of `when start` that settle a game before its first move."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.game import START_ON_GOAL
from sublang.compiler.checks.own_rules.tracks import OWN_RULES, enough_to_win
from sublang.compiler.checks.registry import finds
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.cues import SET_UP, events_set_off
from sublang.rules.model.event_rules import Condition, Effect
from sublang.rules.model.scenario import Mode

if TYPE_CHECKING:
    from sublang.rules.referee.position import Position


def _is_open(line: Condition | Effect) -> bool:
    return isinstance(line, Condition) and (line.traits.needs_cell or line.traits.reads == "die")


def _played(resolved: Resolved) -> Iterator[tuple[Mode, "Position", bool]]:
    """Each set-up, up to the first line that needs a cell or a roll; and whether that was all."""
    for mode in resolved.charted:
        events = events_set_off(mode, SET_UP)
        if not events:
            continue
        from sublang.rules.referee.event_rules.occasions import timed_occasions
        from sublang.rules.referee.event_rules.running import run_events
        from sublang.rules.referee.position import Position

        position, doubt = Position(mode), None
        for event in events:
            doubt = next((n for n, line in enumerate(event.body) if _is_open(line)), None)
            certain = event._replace(body=event.body[:doubt])
            run_events(position, timed_occasions(position, certain))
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


@finds(START_ON_GOAL, *OWN_RULES)
def _given_the_amount(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode, position, is_whole in _played(resolved):
        for boat in position.boats.values() if is_whole else ():
            victory = resolved.origins.rules[mode.id, boat.id].block("victory")
            for place, line in victory["have"] or ():
                track = boat.team.track(line.track)
                if track and boat.is_afloat and track.start < line.amount <= boat.tracks[track.id]:
                    help = say("let 'when start' give less, or ask for more")
                    yield START_ON_GOAL.at(place.location, enough_to_win(track.id), help)
