"""The rules of a mode that the crews do not model, as notes for readers of their results."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sublang.base.text.messages import Message, say
from sublang.host.crews.caches import gear_of, hits_of, sea_of
from sublang.host.crews.foresight import MOST_PLACES
from sublang.host.crews.gear import Gear
from sublang.host.crews.sea import Sea
from sublang.rules.model.cues import Cue, sets_off
from sublang.rules.model.event_rules import Condition
from sublang.rules.model.event_traits import GAINING, HITS, JUMPING, PLACING, REMOVING
from sublang.rules.model.scenario import Mode, Reach, Team
from sublang.rules.model.vocabulary import SCRIPTED, WEAPONS


class UnplayedRule(NamedTuple):
    teams: tuple[str, ...]  # Those whose crews ignore it.
    message: Message


def unplayed_rules(mode: Mode) -> list[UnplayedRule]:
    """The systems, events and goals that could decide games, and that the crews cannot value."""
    sea, teams = sea_of(mode), defaultdict[Message, list[str]](list)
    for team in mode.teams:
        found = (*_notes(sea, team), *_unjudged_systems(sea, team), *_unsought_goals(sea, team))
        for message in dict.fromkeys(found):
            teams[message].append(team.id)
    return [UnplayedRule(tuple(names), message) for message, names in teams.items()]


def _notes(sea: Sea, team: Team) -> Iterator[Message]:
    """The rules that only people can carry out."""
    if team.victory_notes:
        yield say("A goal that is only a note was not played: no crew tried for it or won by it.")
    for event in sea.rules.mode.events:
        conditions = (line for line in event.body if isinstance(line, Condition))
        if not event.effects and sea.rules.may_hold(conditions, team.id):
            yield say(
                "The event '{event}' has no effect that the crews could play.", event=event.id
            )


def _unjudged_systems(sea: Sea, team: Team) -> Iterator[Message]:
    """The systems whose point lies in something that the crews cannot put a value on."""
    rules, hits = sea.rules, hits_of(sea)
    for gear in _bare_systems(sea, team):
        lines = [
            line
            for line in rules.lines
            if sets_off(rules.mode, line.event, Cue(used=gear.id))
            and rules.may_hold(line.conditions, team.id)
        ]
        is_used = any(hits.worths[team.id].of_effect(line.effect) > 0 for line in lines)
        unvalued = PLACING | JUMPING | (frozenset() if is_used else REMOVING)
        if any(line.effect.kind in unvalued for line in lines) or (
            not is_used and (gear.system.notes or gear.has_hit_events)
        ):
            yield say("The crews cannot judge when to use '{system}'.", system=gear.id)


def _bare_systems(sea: Sea, team: Team) -> list[Gear]:
    """The team's systems whose action is worth nothing by itself, nor by the events of a hit."""
    gear = gear_of(sea, team).values()
    return [g for g in gear if g.action in SCRIPTED or (g.action in WEAPONS and not g.power)]


def _unsought_goals(sea: Sea, team: Team) -> Iterator[Message]:
    """The ways to a goal that the crews do not look for."""
    rules, tracks = sea.rules, hits_of(sea).worths[team.id].towards_goals()
    places = [line.marker for line in team.victory if isinstance(line, Reach)]
    for event, effect, conditions in rules.doing(GAINING):
        if effect.track in tracks and not effect.attacker and rules.may_hold(conditions, team.id):
            needs_damage = any(c.traits.reads == "hull" and not c.unless for c in conditions)
            if needs_damage or all(when.kind in HITS for when in event.when):
                yield say(
                    "The event '{event}' rewards a boat that is hit or damaged, "
                    "which the crews never seek.",
                    event=event.id,
                )
            places += filter(None, (when.marker_under for when in event.when))
            places += filter(None, (each.marker_under for each in conditions))
    start = sea.chart.start_cells(team)
    for marker in places:
        is_in_reach = sea.discs_around(sea.marked([marker]))[-1] & start
        if not is_in_reach and (marker in rules.placed or (rules.jumps and sea.marked([marker]))):
            yield say(
                "The crews plan no way to '{marker}', which only an event can open.", marker=marker
            )


def not_modelled(mode: Mode) -> list[Message]:
    """Remarks on what the crews leave out, apart from the `unplayed_rules`."""
    systems = [system for team in mode.teams for system in team.systems]
    sea = sea_of(mode)
    gaps = [*_gaps_in_own_rules(sea), *dict.fromkeys(_idle_systems(sea))]
    if any(team.allies for team in mode.teams):
        gaps.append(
            say("Allied crews do not talk: each knows of the other only what all can hear.")
        )
    if len({frozenset((team.id, *team.allies)) for team in mode.teams}) > 2:
        gaps.append(say("The crews make no pacts, and do not gang up on the leader."))
    if any(team.equipment.swap and len(team.equipment.options) > 1 for team in mode.teams):
        gaps.append(say("The crews swap an upgrade only once it has no use left."))
    if any("detonate" in (system.on_mine, system.splash_on_mine) for system in systems):
        gaps.append(say("The crews foresee a chain of their own mines, but not of an enemy's."))
    if any(marker.push for marker in mode.map.markers):
        gaps.append(say("The crews allow for a current one move ahead, but plan no longer ride."))
    return gaps


def _idle_systems(sea: Sea) -> Iterator[Message]:
    """The systems that do nothing at all."""
    for team in sea.rules.mode.teams:
        for gear in _bare_systems(sea, team):
            if gear.has_use_events or gear.has_hit_events or gear.system.notes:
                continue
            if gear.action in SCRIPTED:
                yield say(
                    "The crews never use '{system}', which sets off no effect.", system=gear.id
                )
            else:
                yield say("The crews never use '{system}', which does no damage.", system=gear.id)


def _gaps_in_own_rules(sea: Sea) -> Iterator[Message]:
    rules, mode = sea.rules, sea.rules.mode
    secrets = (track.id for team in mode.teams for track in team.tracks if track.secret)
    if any(rules.wage(track) is None for track in secrets):
        yield say("The crews do not work out what an enemy has on a secret track.")
    if not all(map(rules.is_gate, rules.jumps)):
        yield say("The crews allow for a jump one move ahead, but plan no way through one.")
    if sum(map(bool, sea.zones(rules.places, sea.marks.items()))) > MOST_PLACES + 1:
        yield say("The crews weigh only the {count} nearest kinds of place.", count=MOST_PLACES)
    if rules.placed:
        yield say("The crews do not place a marker for what it may bring later.")
    if any(worth.has_goal for worth in hits_of(sea).worths.values()):
        yield say("The crews plan no blockade or ambush, and only aces plan a tour.")
