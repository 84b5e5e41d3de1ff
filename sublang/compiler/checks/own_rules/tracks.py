"""Tracks that serve nothing, and goals and costs that their tracks cannot meet."""

from collections.abc import Iterator
from math import inf

from sublang.base.diagnostics import Diagnostic, Location, declare
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.checks import damage_bounds
from sublang.compiler.checks.event_bounds import event_bounds
from sublang.compiler.checks.game import can_never_win, side_of, victory_place
from sublang.compiler.checks.registry import LOADOUT, crews, finds
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.rules import Rules
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.event_rules import Condition
from sublang.rules.model.event_traits import GAINING
from sublang.rules.model.scenario import After, Have, LoseAt, Mode, Team

# The keywords that decide what events can do.
OWN_RULES = (*LOADOUT, "event", "track", "marker", "map", "victory", "allies", "hull", "engineer")
_COUNTING = (Have, LoseAt, After)
_AIR = "track air\nevent breathe {\n  when surface\n  gain air 1\n}\n"


def _own_tracks(resolved: Resolved) -> dict[str, Place]:
    """The tracks that this scenario defines, unless a note leaves them to people."""
    own, modes = resolved.origins.own, resolved.scenario.modes
    tracks = resolved.origins.rules[modes[0].id, None].tracks if own.kind == "scenario" else {}
    noted = {each.id for _, team, _ in crews(resolved) for each in team.tracks if each.notes}
    openers = {name: track.opener for name, track in tracks.items() if name not in noted}
    return {name: opener for name, opener in openers.items() if opener and opener.path == own.path}


def never_gained(resolved: Resolved) -> set[str]:
    """The tracks that nothing adds to. Only idle-track reports them; other checks stay quiet."""
    effects = (e for mode in resolved.scenario.modes for each in mode.events for e in each.effects)
    gained = {effect.track for effect in effects if effect.kind in GAINING}
    gained.update(each.id for _, team, _ in crews(resolved) for each in team.tracks if each.start)
    return {name for name in _own_tracks(resolved) if name not in gained}


def _tracks_read(resolved: Resolved) -> set[str | None]:
    """The tracks that some rule reads. None stands for any, in a rule that people judge."""
    read: set[str | None] = set()
    for mode in resolved.scenario.modes:
        lines = (line for event in mode.events for line in event.body)
        read.update(line.track for line in lines if isinstance(line, Condition) and line.track)
        for team in mode.teams:
            read.update(system.costs.track for system in team.systems if system.costs)
            read.update(x.track for x in team.victory if isinstance(x, _COUNTING) and x.track)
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
            help = say(
                "let it start above 0, or let an event add to it ('gain {track} 1')", track=name
            )
            yield IDLE_TRACK.at(opener.location, message, help)
        elif read.isdisjoint([name, None]):
            message = say("no rule depends on {track}", track=quote(name))
            help = say("use it in a way to win, a cost or a condition, or give it a note")
            yield IDLE_TRACK.at(opener.location, message, help)


_FALLS_SHORT = say("{amount:,} on {track} is needed, but {most:,} is the most to be had")


def _beyond_reach(
    resolved: Resolved, needs: Iterator[tuple[Place, str, int, int]]
) -> Iterator[tuple[Place, Message]]:
    """The lines that ask for more on a track than any boat can have in any mode, with why."""
    if not resolved.is_all_charted:
        return
    best: dict[Place, tuple[int, str, int]] = {}
    for place, track, amount, most in needs:
        best[place] = max(best.get(place, (most, track, amount)), (most, track, amount))
    barren = never_gained(resolved)
    for place, (most, track, amount) in best.items():
        is_written = resolved.origins.layer_of(place.path).kind == "scenario"
        if most < amount and track not in barren:
            where = place if is_written else resolved.origins.own.header or place
            yield where, _FALLS_SHORT.fill(amount=amount, track=quote(track), most=most)


_LOWER_IT = say("lower the number, or raise the track's 'max' or what events add to it")
UNATTAINABLE_AMOUNT = declare(
    "unattainable-amount",
    "warning",
    say("A 'have' or 'lose-at' in 'victory' asks for more than a boat can ever gain."),
    why=say("The game could never end that way. Both mean at least so much."),
    bad=_AIR + "victory {\n  sink all\n  have air 10\n}",
    good=_AIR + "victory {\n  sink all\n  have air 9\n}",
)


@finds(UNATTAINABLE_AMOUNT, *OWN_RULES)
def _unattainable_amount(resolved: Resolved) -> Iterator[Diagnostic]:
    needs = (
        (place, line.track, line.amount, event_bounds(mode).most(team, line.track))
        for mode, team, rules in crews(resolved)
        for place, line in counted_lines(rules)
    )
    if found := list(_beyond_reach(resolved, needs)):
        yield from (UNATTAINABLE_AMOUNT.at(at.location, text, _LOWER_IT) for at, text in found)
    elif resolved.is_all_charted and not never_gained(resolved):
        yield from _sides_left_out(resolved)


def counted_lines(rules: Rules) -> list[tuple[Place, Have | LoseAt]]:
    return [pair for name in ("have", "lose-at") for pair in rules.block("victory")[name] or ()]


def _only_amounts(mode: Mode, team: Team) -> list[tuple[Team, Have]]:
    """A side's `have` lines, if its victory has no others."""
    side = side_of(mode, team)
    lines = [(member, line) for member in side for line in member.victory]
    goals = [(member, line) for member, line in lines if isinstance(line, Have)]
    return [] if len(goals) < len(lines) or any(x.victory_notes for x in side) else goals


def _sides_left_out(resolved: Resolved) -> Iterator[Diagnostic]:
    """Findings for sides that can meet none of their `have` lines, though others can."""
    losers: dict[tuple[str, Location], list[tuple[str, Have, int]]] = {}
    for mode, team, rules in crews(resolved):
        goals = _only_amounts(mode, team)
        best = [(goal, event_bounds(mode).most(member, goal.track)) for member, goal in goals]
        if best and all(most < goal.amount for goal, most in best):
            place = victory_place(resolved, rules)
            losers.setdefault((mode.id, place), []).append((team.id, *best[0]))
    for (name, place), same in losers.items():
        message = can_never_win([each[0] for each in same], name)
        _, goal, most = same[0]
        help = _FALLS_SHORT.fill(amount=goal.amount, track=quote(goal.track), most=most)
        yield UNATTAINABLE_AMOUNT.at(place, message, help)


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
        (setting.place, *each.costs, event_bounds(mode).most(team, each.costs.track))
        for mode, team, rules in crews(resolved)
        for each in team.systems
        if each.costs and (setting := rules.systems[each.id].settings["costs"])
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
        goals, most = _only_amounts(mode, team), event_bounds(mode).most
        goals = [(each, goal) for each, goal in goals if most(each, goal.track) >= goal.amount]
        sunk = (
            damage_bounds.most_damage(mode, enemy) >= enemy.hull for enemy in mode.enemies(team)
        )
        if mode.is_mission or not (goals and all(sunk)):
            continue
        alone = [(x, goal) for x, goal in goals if most(x, goal.track, alone=True) >= goal.amount]
        message = say("if the last enemy sinks too soon, nothing can end the game")
        if alone:
            message = say("if an enemy takes its share and sinks, too little is left to win")
        if all(_can_be_starved(mode, each, goal) for each, goal in alone):
            help = say("add 'sink all' or an 'after' line to 'victory'")
            yield ENDLESS_GAME.at(victory_place(resolved, rules), message, help)


def _can_be_starved(mode: Mode, team: Team, goal: Have) -> bool:
    """Whether enemies can use up the team's one supply, short of winning by it themselves."""
    sources, track = event_bounds(mode).sources, team.track(goal.track)
    own = [each for each in sources[team.id, goal.track] if not each.effect.attacker]
    if not track or track.notes or len(own) != 1 or not (each_gives := own[0].effect.amount):
        return False
    if (left := own[0].supply) == inf:
        return False
    for enemy in mode.enemies(team):
        if (theirs := enemy.track(goal.track)) and own[0] in sources[enemy.id, goal.track]:
            wins = [x.amount for x in enemy.victory if isinstance(x, Have) and x.track == track.id]
            left -= max(min(wins) - 1 - theirs.start, 0) // each_gives if wins else inf
    return track.start + each_gives * max(left, 0) < goal.amount
