"""The rules of a mode that the crews do not model, as notes for readers of their results."""

from collections.abc import Iterator
from typing import NamedTuple

from sublang.base.text.messages import Message, say
from sublang.host.crews.foresight import MOST_PLACES
from sublang.host.crews.rulebook import Rulebook
from sublang.host.crews.track_worth import TrackWorth
from sublang.rules.model.cues import Cue, sets_off
from sublang.rules.model.scenario import Mode
from sublang.rules.model.vocabulary import SCRIPTED, WEAPONS


class UnplayedRule(NamedTuple):
    teams: tuple[str, ...]  # Those whose crews ignore it.
    message: Message


def unplayed_rules(mode: Mode) -> list[UnplayedRule]:
    """The systems, events and goals that could decide games, and that the crews cannot value."""
    found = []
    if teams := tuple(team.id for team in mode.teams if team.victory_notes):
        note = say("A goal that is only a note was not played: no crew tried for it or won by it.")
        found.append(UnplayedRule(teams, note))
    return found


def not_modelled(mode: Mode) -> list[Message]:
    """Remarks on what the crews leave out, apart from the `unplayed_rules`."""
    systems = [system for team in mode.teams for system in team.systems]
    rules = Rulebook(mode)
    gaps = list(_gaps_in_own_rules(rules))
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
    weapons = [system for system in systems if system.action in WEAPONS]
    harmless = [each.id for each in weapons if not (each.damage or each.splash)]
    for name in dict.fromkeys(each for each in harmless if not rules.hit_bonus(each)):
        gaps.append(say("The crews never use '{system}', which does no damage.", system=name))
    if any(marker.push for marker in mode.map.markers):
        gaps.append(say("The crews allow for a current one move ahead, but plan no longer ride."))
    return gaps


def _gaps_in_own_rules(rules: Rulebook) -> Iterator[Message]:
    mode = rules.mode
    for event in mode.events:
        if not event.effects:
            yield say(
                "The event '{event}' has no effect that the crews could play.", event=event.id
            )
    tools = (each.id for team in mode.teams for each in team.systems if each.action in SCRIPTED)
    for name in dict.fromkeys(tools):
        if not any(sets_off(mode, line.event, Cue(used=name)) for line in rules.lines):
            yield say("The crews never use '{system}', which sets off no effect.", system=name)
    secrets = (track.id for team in mode.teams for track in team.tracks if track.secret)
    if any(rules.wage(track) is None for track in secrets):
        yield say("The crews do not work out what an enemy has on a secret track.")
    if not all(map(rules.is_gate, rules.jumps)):
        yield say("The crews allow for a jump one move ahead, but plan no way through one.")
    if len(rules.zones({each.id: each.cells for each in mode.map.markers})) > MOST_PLACES + 1:
        yield say("The crews weigh only the {count} nearest kinds of place.", count=MOST_PLACES)
    if rules.placed:
        yield say("The crews do not place a marker for what it may bring later.")
    if any(TrackWorth(rules, team).has_goal for team in mode.teams):
        yield say("The crews make for the nearest gain, and plan no tour, blockade or ambush.")
