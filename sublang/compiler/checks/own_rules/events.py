"""Events, and lines of them, that are certain to change nothing."""

from collections.abc import Iterator
from itertools import permutations
from typing import assert_never

from sublang.base.diagnostics import Check, Diagnostic, declare
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.event_bounds import Run, event_bounds
from sublang.compiler.checks.own_rules.tracks import OWN_RULES, never_gained
from sublang.compiler.checks.registry import Verdict, finds, unanimous
from sublang.compiler.checks.winning import first_clock
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.origins import EventPlaces
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.event_rules import Condition, Effect, EventRule, Trigger
from sublang.rules.model.event_traits import PLACING
from sublang.rules.model.scenario import Mode, Team
from sublang.rules.model.vocabulary import REAL_TIME

_Verdicts = Iterator[tuple[Place, Verdict | None]]


def _events(resolved: Resolved) -> Iterator[tuple[Mode, EventRule, EventPlaces, list[Run]]]:
    """Each mode's events with their places and runs; none while a map's markers are in doubt."""
    for mode in resolved.charted if resolved.is_all_charted else ():
        runs: dict[str, list[Run]] = {event.id: [] for event in mode.events}
        for run in event_bounds(mode).runs:
            runs[run.event.id].append(run)
        for event in mode.events:
            yield mode, event, resolved.origins.events[mode.id, event.id], runs[event.id]


def _findings(check: Check, resolved: Resolved, verdicts: _Verdicts) -> Iterator[Diagnostic]:
    """A finding for each line of the scenario's own that is faulted for every team and mode."""
    own = resolved.origins.own
    for place, verdict in unanimous(verdicts).items():
        if place.path == own.path and own.kind == "scenario":
            yield check.at(place.location, *verdict)


IMPOSSIBLE_EVENT = declare(
    "impossible-event",
    "warning",
    say("An event can never be set off, or can never get past one of its conditions."),
    why=say("The sheets would print a rule that never applies."),
    bad="event port {\n  when surface\n  if damage 4\n  repair 1\n}",
    good="event port {\n  when surface\n  if damage 3\n  repair 1\n}",
)


@finds(IMPOSSIBLE_EVENT, *OWN_RULES)
def _impossible_event(resolved: Resolved) -> Iterator[Diagnostic]:
    return _findings(IMPOSSIBLE_EVENT, resolved, _impossible_lines(resolved))


def _impossible_lines(resolved: Resolved) -> _Verdicts:
    barren = never_gained(resolved)
    ends = {mode.id: _last_moment(mode) for mode in resolved.charted}
    for mode, event, places, runs in _events(resolved):
        met = {trigger for run in runs for trigger in run.when}
        for trigger, place in zip(event.when, places.when, strict=True):
            end, reason = ends[mode.id], None if trigger in met else _why_unmet(trigger)
            if end and (trigger.turns or trigger.minutes or 0) > end:
                reason = say("the clock always ends the game sooner")
            message = say("this never sets off {event}", event=quote(event.id))
            yield place, (message, reason) if reason else None
        reached = max((run.reached for run in runs), default=-1)
        yield from ((place, None) for place in places.body[: max(reached, 0)])
        if 0 <= reached < len(event.body):
            line = event.body[reached]
            assert isinstance(line, Condition)
            if line.unless or line.track not in barren:
                message = say("{event} never gets past this line", event=quote(event.id))
                yield places.body[reached], (message, _why_stopped(mode, line))


def _last_moment(mode: Mode) -> int | None:
    """The last turn or minute of a game with timed events, if a clock is sure to end it."""
    if not any(each.turns or each.minutes for event in mode.events for each in event.when):
        return None
    clocks = [first_clock(mode, team) for team in mode.teams]
    return max(c.turns or c.minutes or 0 for c in clocks if c) if all(clocks) else None


def _nowhere(marker: str | None) -> Message:
    return say(
        "{marker} lies nowhere on the map, and no event places it", marker=quote(marker or "")
    )


def _why_unmet(trigger: Trigger) -> Message:
    return _nowhere(trigger.marker) if trigger.marker else say("nobody can carry such a system")


def _why_stopped(mode: Mode, line: Condition) -> Message:
    known = event_bounds(mode)
    if line.marker and not line.unless and not known.lies(line.marker):
        return _nowhere(line.marker)
    if line.marker:
        return say("the lines above it rule that out; a condition sees what they did")
    most = max(known.most(team, line.track) for team in mode.teams)
    if line.track and not line.unless and most < line.amount:
        track = quote(line.track)
        return say("no boat can have more than {most:,} on {track}", most=most, track=track)
    strongest = max(team.hull for team in mode.teams)
    if line.traits.reads == "hull" and not line.unless and line.amount >= strongest:
        return say("a boat with so much damage has sunk")
    return say("it fails for every boat that comes so far; a number means at least so much")


ONE_MODE_EVENT = declare(
    "one-mode-event",
    "hint",
    say("A timed event happens in only one of the scenario's two modes."),
    why=say("'turns' only counts turn-by-turn, and 'minutes' only in real time."),
    bad="event storm {\n  when every 10 turns\n  reveal row\n}",
    good="event storm {\n  when every 10 turns\n  when every 2 minutes\n  reveal row\n}",
)


@finds(ONE_MODE_EVENT, "event", "map")
def _one_mode_event(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    for mode, other in permutations(resolved.charted, 2):
        for event in other.events:
            is_meant = origins.rules[mode.id, None].events[event.id]["enabled"]
            place = origins.events[other.id, event.id].when[0]
            is_own = place.path == origins.own.path and origins.own.kind == "scenario"
            if is_meant and is_own and (mode.id, event.id) not in origins.events:
                message = say("{event} never happens in {mode} mode", event=quote(event.id))
                help = say("add a line such as '{line}', or write 'enabled {mode} no'")
                unit = "minutes" if mode.id == REAL_TIME else "turns"
                help = help.fill(line=f"when {event.when[0].kind} 2 {unit}", mode=mode.id)
                yield ONE_MODE_EVENT.at(place.location, message.fill(mode=mode.id), help)


IDLE_EVENT = declare(
    "idle-event",
    "warning",
    say("An event, or one of its lines, does nothing."),
    why=say(
        "An event needs an effect or a 'note'. Its lines run from top to bottom, so a condition "
        "guards only those below it."
    ),
    bad="event port {\n  when surface\n  repair 1\n  if damage 3\n}",
    good="event port {\n  when surface\n  if damage 3\n  repair 1\n}",
)


@finds(IDLE_EVENT, *OWN_RULES)
def _idle_event(resolved: Resolved) -> Iterator[Diagnostic]:
    return _findings(IDLE_EVENT, resolved, _idle_lines(resolved))


def _idle_lines(resolved: Resolved) -> _Verdicts:
    for mode, event, places, runs in _events(resolved):
        if not (event.effects or event.notes):
            message = say("{event} does nothing", event=quote(event.id))
            help = say("add an effect such as damage ('damage 1'), or a note")
            yield (*places.body, places.opener)[0], (message, help)
            continue
        last = max((n for n, line in enumerate(event.body) if isinstance(line, Effect)), default=-1)
        for index, (line, place) in enumerate(zip(event.body, places.body, strict=True)):
            teams = [run.team for run in runs if run.reached > index]
            if not teams:
                break
            if isinstance(line, Effect):
                if line.attacker:
                    teams = [enemy for victim in teams for enemy in mode.enemies(victim)]
                reason = _why_idle(mode, teams, line)
                yield place, (say("this line changes nothing"), reason) if reason else None
            elif index == last + 1 and not event.notes:
                help = say("move it above the effects that it is to guard")
                yield place, (say("no effect follows this condition"), help)


def _why_idle(mode: Mode, teams: list[Team], effect: Effect) -> Message | None:
    """Why this effect does nothing for these teams, or None."""
    if effect.amount == 0:
        return say("give it a number above 0, or remove it")
    match effect.traits.changes:
        case "gauge":
            systems = (team.system(effect.system or "") for team in teams)
            if not any(system and system.gauge for system in systems):
                return say("none of these boats has that gauge")
        case "sheet":
            panels = (panel for team in teams if team.engineer for panel in team.engineer.panels)
            symbols = (symbol for panel in panels for symbol in panel.symbols)
            if not any(effect.symbol_kind in (None, symbol.kind) for symbol in symbols):
                return say("none of these boats has such a symbol on an Engineer's sheet")
        case "cell" | "map" if effect.kind not in PLACING:
            return None if event_bounds(mode).lies(effect.marker) else _nowhere(effect.marker)
        case "cell" | "map" | "hull" | "track" | "secrecy" | "marker":
            pass
        case _:
            assert_never(effect.traits.changes)
    return None
