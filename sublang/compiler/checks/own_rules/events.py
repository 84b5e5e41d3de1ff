"""Events, and lines of them, that are certain to change nothing."""

from collections.abc import Iterator
from typing import assert_never

from sublang.base.diagnostics import Check, Diagnostic, declare
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.event_bounds import Run, event_bounds
from sublang.compiler.checks.maps import blocks_boats
from sublang.compiler.checks.own_rules.tracks import OWN_RULES, never_gained
from sublang.compiler.checks.registry import Verdict, finds, unanimous
from sublang.compiler.checks.winning import first_clock
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.event_rules import lines_of
from sublang.compiler.resolve.origins import EventPlaces
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.cues import time_of
from sublang.rules.model.event_rules import Condition, Effect, EventRule, Trigger
from sublang.rules.model.event_traits import BLASTS, ENEMY_DEEDS, PLACING
from sublang.rules.model.scenario import Mode, Team

_TOO_LATE = say("the clock always ends the game sooner")
_NO_ENEMY = say("a mission has no enemy")
_EVERY_ROLL = say("every roll is 1 or more; 'roll 6' is one chance in six")
_Verdicts = Iterator[tuple[Place, Verdict | None]]


def events_with_runs(
    resolved: Resolved,
) -> Iterator[tuple[Mode, EventRule, EventPlaces, list[Run]]]:
    """Each mode's events with their places and runs; none while a map's markers are in doubt."""
    for mode in resolved.charted if resolved.is_all_charted else ():
        runs: dict[str, list[Run]] = {event.id: [] for event in mode.events}
        for run in event_bounds(mode).runs:
            runs[run.event.id].append(run)
        for event in mode.events:
            yield mode, event, resolved.origins.events[mode.id, event.id], runs[event.id]


def own_findings(check: Check, resolved: Resolved, verdicts: _Verdicts) -> Iterator[Diagnostic]:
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
    return own_findings(IMPOSSIBLE_EVENT, resolved, _impossible_lines(resolved))


def _impossible_lines(resolved: Resolved) -> _Verdicts:
    barren = never_gained(resolved)
    ends = {mode.id: _last_moment(mode) for mode in resolved.charted}
    for mode, event, places, runs in events_with_runs(resolved):
        met = {trigger for run in runs for trigger in run.when}
        for trigger, place in zip(event.when, places.when, strict=True):
            reason = None if trigger in met else _why_unmet(mode, trigger)
            if _is_too_late(trigger, ends[mode.id]):
                reason = _TOO_LATE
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
    for mode in resolved.charted:
        for deck in mode.decks:
            message = say("this never draws a card of {deck}", deck=quote(deck.id))
            lines = lines_of(resolved.origins.rules[mode.id, None].decks[deck.id], "when")
            places_of = {line.value: line.place for line in lines}
            for trigger in deck.when:
                is_late = _is_too_late(trigger, ends[mode.id])
                yield places_of[trigger], (message, _TOO_LATE) if is_late else None


def _is_too_late(trigger: Trigger, end: int | None) -> bool:
    return bool(end and time_of(trigger) > end)


def _last_moment(mode: Mode) -> int | None:
    """The last turn or minute of a game with timed events, if a clock is sure to end it."""
    triggers = (each for event in mode.events for each in event.when)
    if not (mode.decks or any(each.turns or each.minutes for each in triggers)):
        return None
    clocks = [first_clock(mode, team) for team in mode.teams]
    return max(time_of(c) for c in clocks if c) if all(clocks) else None


def _nowhere(marker: str | None) -> Message:
    return say(
        "{marker} lies nowhere on the map, and no event places it", marker=quote(marker or "")
    )


def _why_never_on(mode: Mode, marker: str | None) -> Message | None:
    """Why no boat is ever on a marker, or None if one can be."""
    known = event_bounds(mode)
    if not known.lies(marker):
        return _nowhere(marker)
    if marker in known.solid:
        return blocks_boats(marker)
    if not known.under_boats(marker):
        return say("every cell of {marker} is blocked for good", marker=quote(marker or ""))
    return None


def _first_nowhere(mode: Mode, line: Condition | Effect, *, skip: int = 0) -> Message | None:
    named = filter(None, (line.marker, line.other_marker)[skip:])
    return next((_nowhere(name) for name in named if not event_bounds(mode).lies(name)), None)


def _never_meet(line: Condition | Effect) -> Message:
    message = say("{marker} and {other} never lie on one cell")
    return message.fill(marker=quote(line.marker or ""), other=quote(line.other_marker or ""))


def _why_unmet(mode: Mode, trigger: Trigger) -> Message:
    if trigger.kind in BLASTS and event_bounds(mode).lies(trigger.marker):
        return say("no weapon can hit {marker} directly", marker=quote(trigger.marker or ""))
    if trigger.marker and (reason := _why_never_on(mode, trigger.marker)):
        return reason
    if trigger.kind in ENEMY_DEEDS and mode.is_mission:
        return _NO_ENEMY
    if set(trigger.systems or ()).intersection(mode.system_ids) and mode.is_mission:
        return say("such a system needs an enemy, and a mission has none")
    return say("nobody can carry such a system")


def _why_stopped(mode: Mode, line: Condition) -> Message:
    known, reads = event_bounds(mode), line.traits.reads
    if line.marker_under and (reason := _why_never_on(mode, line.marker)):
        return reason
    if not line.unless and (reason := _first_nowhere(mode, line)):
        return reason
    if (
        reads == "overlap"
        and line.unless
        and known.stays(line.marker) & known.stays(line.other_marker)
    ):
        return say("they meet from the start, and no event parts them")
    if reads == "overlap" and not known.lies(line.marker) & known.lies(line.other_marker):
        return _never_meet(line)
    if line.marker:
        return say("the lines above it rule that out; a condition sees what they did")
    if reads == "die":
        return _EVERY_ROLL
    if reads == "time" and line.unless:
        return say("whenever the event gets here, that time has already passed")
    if reads == "time":
        is_late = known.end and time_of(line) >= known.end
        return _TOO_LATE if is_late else say("the event only gets here before that time")
    most = max(known.most(team, line.track) for team in mode.teams)
    if line.track and not line.unless and most < line.amount:
        track = quote(line.track)
        return say("no boat can have more than {most:,} on {track}", most=most, track=track)
    strongest = max(team.hull for team in mode.teams)
    if line.traits.reads == "hull" and not line.unless and line.amount >= strongest:
        return say("a boat with so much damage has sunk")
    return say("it fails for every boat that comes so far; a number means at least so much")


IDLE_EVENT = declare(
    "idle-event",
    "warning",
    say("An event, or one of its lines, does nothing."),
    why=say(
        "An event needs an effect or a 'note', unless it is a deck's blank card. Its lines run "
        "from top to bottom, so a condition guards only those below it."
    ),
    bad="event port {\n  when surface\n  repair 1\n  if damage 3\n}",
    good="event port {\n  when surface\n  if damage 3\n  repair 1\n}",
)


@finds(IDLE_EVENT, *OWN_RULES)
def _idle_event(resolved: Resolved) -> Iterator[Diagnostic]:
    return own_findings(IDLE_EVENT, resolved, _idle_lines(resolved))


def _idle_lines(resolved: Resolved) -> _Verdicts:
    for mode, event, places, runs in events_with_runs(resolved):
        if not (event.effects or event.notes or _is_blank_card(mode, event)):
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
                reason = _why_idle(mode, teams, line) if teams else _NO_ENEMY
                yield place, (say("this line changes nothing"), reason) if reason else None
            elif index == last + 1 and not event.notes:
                help = say("move it above the effects that it is to guard")
                yield place, (say("no effect follows this condition"), help)
            elif line.traits.reads == "die" and line.amount == 1:
                yield place, (say("this condition always holds"), _EVERY_ROLL)


def _is_blank_card(mode: Mode, event: EventRule) -> bool:
    """Whether an event with no body is only a card, beside others that do something."""
    decks = (mode.cards(when.deck) if when.deck else () for when in event.when)
    return not event.body and all(any(x.effects or x.notes for x in cards) for cards in decks)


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
            return _why_never_on(mode, effect.marker)
        case "marker":
            return _why_unchanged(mode, effect)
        case "cell" | "map" | "hull" | "track" | "secrecy":
            pass
        case _:
            assert_never(effect.traits.changes)
    return None


def _why_unchanged(mode: Mode, effect: Effect) -> Message | None:
    """Why this effect leaves its marker as it is, or None."""
    lies, sign, other = event_bounds(mode).lies, effect.traits.sign, effect.other_marker
    if effect.marker == other and sign >= 0:
        return say(
            "it names {marker} twice; the second is to be another marker", marker=quote(other or "")
        )
    if reason := _first_nowhere(mode, effect, skip=bool(other and sign > 0)):
        return reason
    if other and sign < 0 and not lies(effect.marker) & lies(other):
        return _never_meet(effect)
    return None
