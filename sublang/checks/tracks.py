"""Tracks that serve nothing, and goals and costs that their tracks cannot meet."""

from collections.abc import Iterator

from sublang.checks import forces
from sublang.checks.game import side_of, victory_place
from sublang.checks.prospects import prospects
from sublang.checks.registry import LOADOUT, crews, finds
from sublang.diagnostics import Diagnostic, declare
from sublang.language.layer import Place
from sublang.model.happenings import Condition
from sublang.model.scenario import After, Have
from sublang.resolve.scenario import Resolved
from sublang.text.messages import Message, say
from sublang.text.phrases import quote

# The keywords that decide what events can do.
OWN_RULES = (*LOADOUT, "event", "track", "marker", "map", "victory", "allies", "hull", "engineer")
_AIR = "track air\nevent breathe {\n  when surface\n  gain air 1\n}\n"


def _own_tracks(resolved: Resolved) -> dict[str, Place]:
    """Those that this scenario defines, unless a note leaves them to people."""
    own, modes = resolved.origins.own, resolved.scenario.modes
    tracks = resolved.origins.rules[modes[0].id, None].tracks if own.kind == "scenario" else {}
    noted = {each.id for _, team, _ in crews(resolved) for each in team.tracks if each.notes}
    openers = {name: track.opener for name, track in tracks.items() if name not in noted}
    return {name: opener for name, opener in openers.items() if opener and opener.path == own.path}


def never_gained(resolved: Resolved) -> set[str]:
    """Those reported as idle-track, so that all which needs them stays quiet."""
    effects = (e for mode in resolved.scenario.modes for each in mode.events for e in each.effects)
    gained = {effect.track for effect in effects if effect.kind == "gain"}
    gained.update(each.id for _, team, _ in crews(resolved) for each in team.tracks if each.start)
    return {name for name in _own_tracks(resolved) if name not in gained}


def _tracks_read(resolved: Resolved) -> set[str | None]:
    """None stands for any, which a rule that people judge may read."""
    read: set[str | None] = set()
    for mode in resolved.scenario.modes:
        lines = (line for event in mode.events for line in event.body)
        read.update(line.track for line in lines if isinstance(line, Condition) and line.track)
        for team in mode.teams:
            read.update(system.costs.track for system in team.systems if system.costs)
            read.update(x.track for x in team.victory if isinstance(x, (Have, After)) and x.track)
            read.update([None] if team.victory_notes else ())
    return read


IDLE_TRACK = declare(
    "idle-track",
    "warning",
    say("Nothing adds to a track, or no rule depends on it."),
    why=say("Crews would keep a count for nothing. A 'note' in its block leaves it to people."),
    bad=_AIR.rstrip(),
    good=_AIR + "system silence { costs air 1 }",
)


@finds(IDLE_TRACK, *OWN_RULES)
def _idle_track(resolved: Resolved) -> Iterator[Diagnostic]:
    barren, read = never_gained(resolved), _tracks_read(resolved)
    for name, opener in _own_tracks(resolved).items():
        if name in barren:
            message = say("{track} starts at 0, and nothing adds to it", track=quote(name))
            help = say("give it a 'start', or write 'gain {track} 1' in an event", track=name)
            yield IDLE_TRACK.at(opener.location, message, help)
        elif read.isdisjoint([name, None]):
            message = say("no rule depends on {track}", track=quote(name))
            help = say("name it in 'victory', 'costs' or 'if have', or give it a 'note'")
            yield IDLE_TRACK.at(opener.location, message, help)


def _beyond_reach(
    resolved: Resolved, needs: Iterator[tuple[Place, str, int, int]]
) -> Iterator[tuple[Place, Message]]:
    """Of lines with a track, an amount and a boat's most, those that no boat in any mode meets."""
    if len(resolved.charted) < len(resolved.scenario.modes):
        return
    best: dict[Place, tuple[int, str, int]] = {}
    for place, track, amount, most in needs:
        best[place] = max(best.get(place, (most, track, amount)), (most, track, amount))
    barren = never_gained(resolved)
    for place, (most, track, amount) in best.items():
        is_written = resolved.origins.layer_of(place.path).kind == "scenario"
        if most < amount and track not in barren:
            message = say("{amount:,} on {track} is needed, but {most:,} is the most to be had")
            where = place if is_written else resolved.origins.own.header or place
            yield where, message.fill(amount=amount, track=quote(track), most=most)


_LOWER_IT = say("lower the number, or raise the track's 'max' or what events add to it")
UNATTAINABLE_AMOUNT = declare(
    "unattainable-amount",
    "warning",
    say("A 'have' in 'victory' asks for more than a boat can ever gain."),
    why=say("That way of winning could never happen."),
    bad=_AIR + "victory {\n  sink all\n  have air 10\n}",
    good=_AIR + "victory {\n  sink all\n  have air 9\n}",
)


@finds(UNATTAINABLE_AMOUNT, *OWN_RULES)
def _unattainable_amount(resolved: Resolved) -> Iterator[Diagnostic]:
    needs = (
        (place, line.track, line.amount, prospects(mode).most(team, line.track))
        for mode, team, rules in crews(resolved)
        for place, line in rules.block("victory")["have"] or ()
    )
    for place, message in _beyond_reach(resolved, needs):
        yield UNATTAINABLE_AMOUNT.at(place.location, message, _LOWER_IT)


UNPAYABLE_COST = declare(
    "unpayable-cost",
    "warning",
    say("A system costs more than a boat can ever have."),
    why=say("It could never be used."),
    bad=_AIR + "system silence { costs air 10 }",
    good=_AIR + "system silence { costs air 9 }",
)


@finds(UNPAYABLE_COST, *OWN_RULES)
def _unpayable_cost(resolved: Resolved) -> Iterator[Diagnostic]:
    needs = (
        (
            rules.systems[each.id].settings["costs"].place,
            *cost,
            prospects(mode).most(team, cost.track),
        )
        for mode, team, rules in crews(resolved)
        for each in team.systems
        if (cost := each.costs)
    )
    for place, message in _beyond_reach(resolved, needs):
        yield UNPAYABLE_COST.at(place.location, message, _LOWER_IT)


_POINTS = "track points\nevent score {\n  when hit\n  attacker gain points 1\n}\n"
ENDLESS_GAME = declare(
    "endless-game",
    "warning",
    say("The last boat afloat may be left with no way to end the game."),
    why=say("'victory' replaces the default 'sink all', and a sunk enemy gives no more points."),
    bad=_POINTS + "victory { have points 5 }",
    good=_POINTS + "victory {\n  have points 5\n  sink all\n}",
)


@finds(ENDLESS_GAME, *OWN_RULES, "surfacing")
def _endless_game(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode, team, rules in crews(resolved):
        side, most = side_of(mode, team), prospects(mode).most
        lines = [(member, line) for member in side for line in member.victory]
        goals = [(member, line) for member, line in lines if isinstance(line, Have)]
        if len(goals) < len(lines) or any(member.victory_notes for member in side):
            continue
        can_win = any(most(each, goal.track) >= goal.amount for each, goal in goals)
        by_itself = any(most(each, goal.track, alone=True) >= goal.amount for each, goal in goals)
        sunk = (forces.most_damage(mode, enemy) >= enemy.hull for enemy in mode.enemies(team))
        if can_win and not by_itself and all(sunk):
            message = say("if the last enemy sinks too soon, nothing can end the game")
            help = say("add 'sink all' or an 'after' line to 'victory'")
            yield ENDLESS_GAME.at(victory_place(resolved, rules), message, help)
