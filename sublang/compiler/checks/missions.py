"""Lines of `victory` that mean nothing for these sides, and missions with nothing at stake."""

from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.damage_bounds import wears_down
from sublang.compiler.checks.game import (
    SHARE_BY_SIDE,
    can_win,
    is_a_way_to_win,
    is_shared_with_enemies,
    unit_of,
    victory_place,
)
from sublang.compiler.checks.registry import DAMAGE_AND_GOALS, Verdict, crews, finds, unanimous
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.rules import Merged
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.scenario import Have, Mode, Team

_CROSSING = (
    "teams yellow\nstart dock\nmarker dock\nmarker port\n"
    "map turn-by-turn {\n  size 10x10\n  mark dock A1\n  mark port J10\n}\n"
    "victory {\n  reach port\nMORE}"
)
_IN_TIME = "  after 30 turns lose\n"
POINTLESS_GOAL = declare(
    "pointless-goal",
    "warning",
    say("A line of 'victory' needs an enemy in a mission, or makes enemies win at once."),
    why=say(
        "A mission has nobody to sink, and nobody to keep a secret from. Enemies who count on a "
        "track that all share get to a number together, which is a draw."
    ),
    bad=_CROSSING.replace("MORE", _IN_TIME + "  sink all\n"),
    good=_CROSSING.replace("MORE", _IN_TIME),
)


@finds(POINTLESS_GOAL, *DAMAGE_AND_GOALS, "map")
def _pointless_goal(resolved: Resolved) -> Iterator[Diagnostic]:
    own = resolved.origins.own
    verdicts = (
        verdict
        for mode, team, rules in (crews(resolved) if own.kind == "scenario" else ())
        for verdict in _judged_lines(mode, team, rules.block("victory"))
    )
    for place, verdict in unanimous(verdicts).items():
        if place.path == own.path:
            yield POINTLESS_GOAL.at(place.statement.locate(), *verdict)


def _judged_lines(
    mode: Mode, team: Team, victory: Merged
) -> Iterator[tuple[Place, Verdict | None]]:
    # A mission with no other goal is reported as no-way-to-win.
    is_alone, help = mode.is_mission and can_win(mode, team), say("this line can go")
    for place, _ in victory["sink"] or ():
        yield place, (say("a mission has no enemy to sink"), help) if is_alone else None
    if victory["secret"]:
        message = say("a mission has no enemy to keep this secret from")
        yield victory.settings["secret"].place, (message, help) if is_alone else None
    for place, line in victory["have"] or ():
        is_a_tie = is_shared_with_enemies(mode, team, line.track) and _is_matched(mode, team, line)
        message = say("all teams share {track}, so enemies meet this together, which is a draw")
        yield place, (message.fill(track=quote(line.track)), SHARE_BY_SIDE) if is_a_tie else None


def _is_matched(mode: Mode, team: Team, line: Have) -> bool:
    return any(line in enemy.victory for enemy in mode.enemies(team))


RISKLESS_MISSION = declare(
    "riskless-mission",
    "hint",
    say("A mission is lost only if the crews wreck their own boats."),
    why=say("With no enemy, the danger has to come from the rules: a clock, a count, or damage."),
    bad=_CROSSING.replace("MORE", ""),
    good=_CROSSING.replace("MORE", _IN_TIME),
)


@finds(RISKLESS_MISSION, *DAMAGE_AND_GOALS, "map", "hull")
def _riskless_mission(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode in (each for each in resolved.charted if each.is_mission):
        first = mode.teams[0]
        if can_win(mode, first) and not any(_is_at_risk(mode, team) for team in mode.teams):
            message = say("in {mode} mode, nothing but a crew's own blunders can lose this mission")
            help = say("add a line such as 'after 20 {unit} lose' to 'victory', or a danger")
            place = victory_place(resolved, resolved.origins.rules[mode.id, first.id])
            yield RISKLESS_MISSION.at(
                place, message.fill(mode=mode.id), help.fill(unit=unit_of(mode.id))
            )


def _is_at_risk(mode: Mode, team: Team) -> bool:
    """Whether a rule, or a note that people follow, can lose the mission for a careful crew."""
    is_noted = team.victory_notes or any(event.notes for event in mode.events)
    return bool(is_noted) or wears_down(mode, team) or not all(map(is_a_way_to_win, team.victory))
