"""The rules of a mode that the crews do not model, as notes for readers of their results."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sublang.base.text.messages import Message, say
from sublang.host.crews.almanac import Scene
from sublang.host.crews.caches import almanac_of, gear_of, hits_of, sea_of
from sublang.host.crews.foresight import MOST_PLACES
from sublang.host.crews.gear import Gear
from sublang.host.crews.rulebook import Line, Rulebook
from sublang.host.crews.sea import Sea
from sublang.rules.model.cues import Cue, sets_off
from sublang.rules.model.event_rules import Condition
from sublang.rules.model.event_traits import (
    BLASTS,
    GAINING,
    HITS,
    JUMPING,
    PLACING,
    REMOVING,
    RESHAPING,
)
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Mode, Reach, Team
from sublang.rules.model.vocabulary import SCRIPTED, WEAPONS
from sublang.rules.referee.position import Position

_LONG_GAME = 200  # Rounds.
_DEEDS = "own-step", "own-use", "own-blast"


class UnplayedRule(NamedTuple):
    teams: tuple[str, ...]  # Those whose crews ignore it.
    message: Message


def unplayed_rules(mode: Mode) -> list[UnplayedRule]:
    """The systems, events and goals that could decide games, and that the crews cannot value."""
    sea, teams = sea_of(mode), defaultdict[Message, list[str]](list)
    for team in mode.teams:
        found = (
            *_notes(sea, team),
            *_unjudged_systems(sea, team),
            *_unsought_goals(sea, team),
            *_unsteered_markers(sea, team),
        )
        for message in dict.fromkeys(found):
            teams[message].append(team.id)
    return [UnplayedRule(tuple(names), message) for message, names in teams.items()]


def _notes(sea: Sea, team: Team) -> Iterator[Message]:
    """The rules that only people can carry out."""
    if team.victory_notes:
        yield say("A goal that is only a note was not played: no crew tried for it or won by it.")
    for event in sea.rules.mode.events:
        conditions = (line for line in event.body if isinstance(line, Condition))
        is_blank_card = not event.notes and event.is_card
        if not (event.effects or is_blank_card) and sea.rules.may_hold(conditions, team.id):
            yield say(
                "The event '{event}' has no effect that the crews could play.", event=event.id
            )


def _unjudged_systems(sea: Sea, team: Team) -> Iterator[Message]:
    """The systems whose point lies in something that the crews cannot put a value on."""
    rules, hits = sea.rules, hits_of(sea)
    for gear in _bare_systems(sea, team):
        lines = _lines_set_off(rules, Cue(used=gear.id), team)
        is_used = any(
            hits.worths[team.id].of_effect(line.effect) > 0 or _opens(rules, line) for line in lines
        )
        changes = {line.effect.kind for line in lines}
        for enemy in rules.mode.enemies(team):
            provoked = [line.effect for line in _lines_set_off(rules, gear.provocation, enemy)]
            is_used = is_used or any(hits.worths[enemy.id].of_effect(x) < 0 for x in provoked)
            changes |= {effect.kind for effect in provoked} - JUMPING
        unvalued = PLACING | JUMPING | (frozenset() if is_used else REMOVING | RESHAPING)
        if changes & unvalued or (not is_used and (gear.system.notes or gear.has_hit_events)):
            yield say("The crews cannot judge when to use '{system}'.", system=gear.id)


def _lines_set_off(rules: Rulebook, cue: Cue, team: Team) -> list[Line]:
    lines = (line for line in rules.lines if sets_off(rules.mode, line.event, cue))
    return [line for line in lines if rules.may_hold(line.conditions, team.id)]


def _opens(rules: Rulebook, line: Line) -> bool:
    """Whether one deed of a boat takes away a marker that blocks, as the pilot would try."""
    event, effect, conditions = line
    blocks = any(each.blocks and each.id == effect.marker for each in rules.mode.map.markers)
    is_deed = any(when.traits.met_by in _DEEDS for when in event.when)
    is_cleared = effect.kind in RESHAPING and effect.traits.sign <= 0
    return blocks and is_deed and is_cleared and not any(each.track for each in conditions)


def _bare_systems(sea: Sea, team: Team) -> list[Gear]:
    """The team's systems whose action is worth nothing by itself, nor by the events of a hit."""
    gear = gear_of(sea, team).values()
    return [g for g in gear if g.action in SCRIPTED or (g.action in WEAPONS and not g.power)]


def _unsought_goals(sea: Sea, team: Team) -> Iterator[Message]:
    """The ways to a goal that the crews do not look for."""
    rules, tracks = sea.rules, hits_of(sea).worths[team.id].towards_goals()
    places: list[str | None] = [line.marker for line in team.victory if isinstance(line, Reach)]
    targets: list[str | None] = []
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
            targets += (when.marker for when in event.when if when.kind in BLASTS)
    start, (marks, walls) = sea.chart.start_cells(team), _left_alone(sea, team)
    for marker in dict.fromkeys([*places, *targets]):
        cells = marks.get(marker, 0)
        way = sea.ways(cells & ~walls, sea.water & ~walls, start)[-1]
        is_in_reach = cells if marker in targets else way & start
        may_open = cells and (
            rules.jumps or rules.removed & {each.id for each in sea.chart.markers if each.blocks}
        )
        if not is_in_reach and (marker in rules.placed or may_open):
            yield say(
                "The crews plan no way to '{marker}', which only an event can open.", marker=marker
            )


def _left_alone(sea: Sea, team: Team) -> tuple[dict[str | None, Cells], Cells]:
    """Where each marker ever lies if no boat acts, and the walls that no crew gets past."""
    rules, marks, walls = sea.rules, dict(sea.marks), sea.blocked
    if rules.needs_pilot:
        position = Position(rules.mode)
        start = Scene.of(position, position.boats[team.id], 0)
        for scene in almanac_of(rules.mode, team).typical(start, _LONG_GAME):
            walls &= scene.blocked(sea.chart)
            for marker, cells in scene.marks:
                marks[marker] |= cells
    for line in rules.lines:
        if _opens(rules, line):
            walls &= ~marks[line.effect.marker]
    return marks, walls


def _steered(rules: Rulebook) -> set[str | None]:
    """The markers that boats place or reshape, but for shelling away, and their followers."""
    lines, steered = rules.doing(PLACING | RESHAPING), set[str | None]()
    for event, effect, _ in lines:
        deeds = {when.kind for when in event.when if when.traits.needs_boat}
        if (deeds - BLASTS if effect.traits.sign < 0 else deeds) or effect.kind in PLACING:
            steered.add(effect.marker)
    while led := {x.marker for _, x, _ in lines if x.other_marker in steered} - steered:
        steered |= led
    return steered


def _unsteered_markers(sea: Sea, team: Team) -> Iterator[Message]:
    """The markers that boats could bring together, or keep apart, to decide the game."""
    rules, tracks = sea.rules, hits_of(sea).worths[team.id].decisive()
    placed, taken = _steered(rules), {line.effect.marker for line in rules.doing(REMOVING)}
    deeds = [
        x
        for x in rules.doing(REMOVING | RESHAPING)
        if any(w.traits.needs_boat for w in x.event.when)
    ]
    for event, effect, conditions in rules.lines:
        # What the sea makes of a pickup is foreseen, but not what a later one brings the boat.
        steered = placed if event.is_of_the_sea else placed | taken
        cleared = {each.effect.marker for each in deeds if each.event is not event}
        meetings = (each for each in conditions if each.other_marker and effect.track in tracks)
        for line, marker in ((x, name) for x in meetings for name in (x.marker, x.other_marker)):
            # Crews clear a marker to keep a meeting off, but not for what a later event brings.
            is_unplayed = marker in steered or (line.unless and marker in cleared)
            if is_unplayed and rules.may_hold(conditions, team.id):
                yield say(
                    "The crews do not steer '{marker}', on which the event '{event}' depends.",
                    marker=marker,
                    event=event.id,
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
    if any(team.victory_is_secret and mode.enemies(team) for team in mode.teams):
        gaps.append(say("The crews do not guess an enemy's secret goal from what it does."))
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
    if _steered(rules) & rules.placed:
        yield say("The crews do not place a marker for what it may bring later.")
    if rules.doing(RESHAPING):
        yield say("The crews foresee what the sea does, but not what other boats will do to it.")
    if rules.has_enemies and any(worth.has_goal for worth in hits_of(sea).worths.values()):
        yield say("The crews plan no blockade or ambush, and only aces plan a tour.")
