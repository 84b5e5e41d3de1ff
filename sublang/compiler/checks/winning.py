"""Ways to win that are written down, but certain never to come about."""

from collections.abc import Iterator
from math import inf

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.checks import damage_bounds
from sublang.compiler.checks.event_bounds import event_bounds
from sublang.compiler.checks.game import (
    SHARE_BY_SIDE,
    goals,
    is_a_way_to_win,
    is_armed,
    is_shared_with_enemies,
    race,
    side_of,
    victory_place,
)
from sublang.compiler.checks.registry import DAMAGE_AND_GOALS, Verdict, crews, finds, unanimous
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.cues import time_of
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import After, Mode, Reach, Sink, Team
from sublang.rules.model.vocabulary import RANKED_OUTCOMES

_RULES = (*DAMAGE_AND_GOALS, "hull", "start", "speeds")


def _due(clock: After) -> tuple[int, int]:
    return time_of(clock), RANKED_OUTCOMES.index(clock.outcome)


def first_clock(mode: Mode, team: Team) -> After | None:
    """The first line that is sure to end the game, as long as the team is afloat."""
    side, enemies = side_of(mode, team), mode.enemies(team)
    sinkings = [set(line.teams) for each in side for line in each.victory if isinstance(line, Sink)]

    def counts(owner: Team, clock: After) -> bool:
        """Whether a team's clock is sure to run: an enemy's stops if it sinks and play goes on."""
        theirs = {owner.id, *owner.allies}
        return (
            owner not in enemies
            or any(victims <= theirs for victims in sinkings)
            or damage_bounds.most_damage(mode, owner) < owner.hull
            or (clock.turns or inf) < damage_bounds.turns_to_sink(mode, owner)
        )

    timed = ((each, x) for each in mode.teams for x in each.victory if isinstance(x, After))
    return min((clock for owner, clock in timed if counts(owner, clock)), key=_due, default=None)


HOPELESS_GOAL = declare(
    "hopeless-goal",
    "warning",
    say("A boat cannot reach its goal afloat, or not before the clock ends the game."),
    why=say("That way of winning could never happen, however well the crew plays."),
    bad=race("mark dock A1", "mark port J10") + "\nhull 1\nmarker reef { entry-damage 1 }\n"
    "map real-time { mark reef J10 }",
    good=race("mark dock A1", "mark port J10") + "\nhull 2\nmarker reef { entry-damage 1 }\n"
    "map real-time { mark reef J10 }",
)


@finds(HOPELESS_GOAL, *_RULES)
def _hopeless_goal(resolved: Resolved) -> Iterator[Diagnostic]:
    voyages: dict[tuple[str, str], _Voyage] = {}
    for mode, team, goal in goals(resolved):
        if (mode.id, team.id) not in voyages:
            voyages[mode.id, team.id] = _Voyage(mode, team)
        lines = (x for x in team.victory if isinstance(x, Reach) and x.marker == goal.word)
        if verdict := voyages[mode.id, team.id].obstacle(min(lines)):
            message, help = verdict
            message = message.fill(team=quote(team.id), goal=quote(goal.word))
            cells = mode.map.board.cells(mode.map.marked(goal.word))
            yield HOPELESS_GOAL.at(goal.location, message, help, cells=cells, mode=mode.id)


class _Voyage:
    """Where one boat can get to, and how soon."""

    def __init__(self, mode: Mode, team: Team) -> None:
        self.mode, self.team = mode, team
        board, start = event_bounds(mode).fairway, mode.map.start_cells(team)
        self.clock = first_clock(mode, team)
        self.by_distance = [start, *board.spread(start, board.water)]
        self.by_step = list(damage_bounds.voyage(mode, team))
        self.waters = damage_bounds.connected(board, start, event_bounds(mode).jumps(team))

    def obstacle(self, goal: Reach) -> Verdict | None:
        mode, team = self.mode, self.team
        cells = event_bounds(mode).under_boats(goal.marker)
        if (distance := _first_among(self.by_distance, cells)) == 0 or not cells & self.waters:
            return None  # Reported as start-on-goal or unreachable-goal, or an event may place it.
        if _first_among(self.by_step, cells) is None:
            message = say("{team} sinks on every way to {goal}")
            return message, say("lower the 'entry-damage' on the way or on it, or raise 'hull'")
        cells &= ~damage_bounds.fatal_to_surface(mode, team) if goal.surfaced else cells
        if (steps := _first_among(self.by_step, cells)) is None:
            message = say("{team} sinks by surfacing on {goal}")
            return message, say("make the marker 'safe' in 'surfacing', or raise 'hull'")
        by_water = damage_bounds.turns_to_cover(mode, team, distance or 0)
        turns = max(damage_bounds.turns_for(mode, team, steps), by_water) + goal.surfaced
        if self.clock and self.clock.turns and turns > self.clock.turns:
            message = say(
                "{team} needs at least {rounds:,} rounds to reach {goal}, but has {time:,}"
            )
            message = message.fill(rounds=turns, time=self.clock.turns)
            return message, say("allow more rounds in 'after', or bring the goal nearer")
        return None


def _first_among(rings: list[Cells], cells: Cells) -> int | None:
    return next((index for index, ring in enumerate(rings) if ring & cells), None)


TOO_LITTLE_DAMAGE = declare(
    "too-little-damage",
    "warning",
    say("A side can only win by sinking a boat that its weapons can never sink."),
    why=say(
        "The weapons run out too soon, or their 'min-range' is longer than the map. Only a crew "
        "that wrecks its own boat would end the game."
    ),
    bad="equipment none\nsystem mine { enabled no }\nsystem torpedo { uses 1 }",
    good="equipment none\nsystem mine { enabled no }\nsystem torpedo { uses 2 }",
)


@finds(TOO_LITTLE_DAMAGE, *_RULES)
def _too_little_damage(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        most = {team.id: damage_bounds.most_damage(mode, team) for team in mode.teams}
        unsinkable = [team for team in mode.teams if most[team.id] < team.hull]
        for team in mode.teams if unsinkable else ():
            lines = [line for member in side_of(mode, team) for line in member.victory]
            ways = list(filter(is_a_way_to_win, lines))
            survivors = [
                next((enemy for enemy in unsinkable if enemy.id in x.teams), None)
                for x in ways
                if isinstance(x, Sink)
            ]
            is_hopeless = len(survivors) == len(ways) > 0 and all(survivors)
            is_hopeless &= not any(member.victory_notes for member in side_of(mode, team))
            if is_hopeless and (enemy := survivors[0]) and is_armed(mode, team):
                message = say(
                    "{team} can never sink {enemy}: the weapons add up to {damage:,} damage at "
                    "most, and its hull is {hull:,}",
                    team=quote(team.id),
                    enemy=quote(enemy.id),
                    damage=int(most[enemy.id]),
                    hull=enemy.hull,
                )
                help = say("raise 'uses' or 'damage', or lower 'min-range' or 'hull'")
                if any(each.costs and damage_bounds.blow(each) for each in team.systems):
                    help = say("lower what the weapons cost, or give more of that track")
                place = victory_place(resolved, resolved.origins.rules[mode.id, team.id])
                yield TOO_LITTLE_DAMAGE.at(place, message, help)


SINKING_ENDS_NOTHING = declare(
    "sinking-ends-nothing",
    "hint",
    say("Boats can sink, but no line of 'victory' says 'sink'."),
    why=say(
        "'victory' replaces the default 'sink all'. After a sinking, the last boat afloat sails on "
        "alone until it meets a goal or the clock runs out."
    ),
    bad="victory { after 30 minutes least-damage }\nmap real-time { size 10x10 }",
    good="victory {\n  sink all\n  after 30 minutes least-damage\n}\nmap real-time { size 10x10 }",
)


@finds(SINKING_ENDS_NOTHING, *_RULES)
def _sinking_ends_nothing(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in resolved.charted:
        lines = [line for team in mode.teams for line in team.victory]
        is_told = any(team.victory_notes for team in mode.teams)
        if not lines or is_told or mode.is_mission or any(isinstance(line, Sink) for line in lines):
            continue
        if any(damage_bounds.most_damage(mode, team) >= team.hull for team in mode.teams):
            place = victory_place(resolved, resolved.origins.rules[mode.id, mode.teams[0].id])
            message = say("the game goes on when only one side is afloat")
            yield SINKING_ENDS_NOTHING.at(place, message, say("add 'sink all' to 'victory'"))


POINTLESS_CLOCK = declare(
    "pointless-clock",
    "warning",
    say("An 'after' line is always beaten by another, or can only end in a draw."),
    why=say(
        "The first line to fall due ends the game, and a win of several sides is a draw. A line "
        "outside a 'team' block holds for every team."
    ),
    bad="victory {\n  sink all\n  after 30 minutes win\n}",
    good="victory {\n  sink all\n  after 30 minutes least-damage\n}",
)


@finds(POINTLESS_CLOCK, *_RULES, "map")
def _pointless_clock(resolved: Resolved) -> Iterator[Diagnostic]:
    verdicts: list[tuple[Place, Verdict | None]] = []
    for mode, team, rules in crews(resolved):
        if not (written := rules.block("victory")["after"]):
            continue
        first, own = first_clock(mode, team), set(team.victory)
        rivals = {line for enemy in mode.enemies(team) for line in enemy.victory}
        for place, clock in written:
            verdict = None
            if first is None or clock not in own:
                continue  # It is for the other mode.
            if _due(first) < _due(clock):
                message = say("another 'after' line always ends the game before this one can")
                verdict = message, say("change one of the two, or remove this one")
            elif clock.outcome == "win" and clock in rivals:
                message = say("enemies both win by this line, so with both afloat it is a draw")
                verdict = message, say("move it into one 'team' block, or write 'least-damage'")
            elif is_shared_with_enemies(mode, team, clock.track):
                message = say("all teams share {track}, so nobody has the most")
                verdict = message.fill(track=quote(clock.track or "")), SHARE_BY_SIDE
            verdicts.append((place, verdict))
    for place, verdict in unanimous(verdicts).items():
        yield POINTLESS_CLOCK.at(place.location, *verdict)
