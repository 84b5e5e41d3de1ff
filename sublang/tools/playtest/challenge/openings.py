"""The openings that win or gain quickly, and whether an enemy who knows one can stop it."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from sublang.host.crews.plans import NO_UPGRADE, Plan
from sublang.host.game.choices import upgrades
from sublang.rules.model.event_rules import Condition, EventRule
from sublang.rules.model.event_traits import HITS
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import Mode, Team
from sublang.tools.playtest.challenge.rehearsal import Rehearsal
from sublang.tools.playtest.challenge.roles import Role, roles_of
from sublang.tools.playtest.challenge.search import Line, Search

_ROUNDS = 20  # That an opening may last.
_SHORT = 12  # The most rounds of a forced win, or of an opening that only gains.
_EFFORT = 40_000  # The steps for all roles' openings, and as many for the ways to stop them.
_MOST_OTHERS = 4


class Win(NamedTuple):
    """The quickest way found to a goal, for a boat that is left alone."""

    plan: Plan
    turns: int
    holds_first: bool  # Whether no defence was found if it moves first,
    holds_second: bool  # and if it does not.


class Openings(NamedTuple):
    win: Win | None
    # Wins of other kinds, the best line for its tracks, and the quickest to each reward.
    others: list[Plan]


@dataclass(frozen=True)
class _Rules:
    """A mode, which cannot be hashed, as a key."""

    text: str
    mode: Mode = field(compare=False)


def openings_of(mode: Mode) -> dict[Role, Openings]:
    """Each role's openings. They are remembered, since the studio asks for them over and over."""
    return _openings_of(_Rules(repr(mode), mode))


@lru_cache(maxsize=4)
def _openings_of(rules: _Rules) -> dict[Role, Openings]:
    mode, roles = rules.mode, roles_of(rules.mode)
    teams = {team.id: team for team in mode.teams}
    effort = _EFFORT // max(len(roles), 2)
    return {role: _openings(mode, teams[role.teams[0]], effort) for role in roles}


def _openings(mode: Mode, team: Team, effort: int) -> Openings:
    if not (mode.events or team.goal_markers) or not (enemies := mode.enemies(team)):
        return Openings(None, [])
    rehearsal = Rehearsal(mode, team, enemies[0])
    search = Search(mode, rehearsal)
    rewards = {event.id for event in mode.events if _is_reward(event)}
    firsts: list[Plan] = []
    wins: dict[frozenset[str], Plan] = {}  # By the kinds of step that they take.
    richest, most, win, last_round = [], search.merit, None, _ROUNDS
    for line in search.lines(_ROUNDS, effort, moves_first=True):
        if rehearsal.has_won and not win:
            win, last_round = _win(mode, team, line, rehearsal.round, effort), rehearsal.round + 2
        if rehearsal.has_won:
            wins.setdefault(frozenset(choice.kind for choice in line.choices), _plan(team, line))
        elif search.round > last_round:
            break
        elif rehearsal.round <= _SHORT and rehearsal.boat.is_afloat:
            if rewards & rehearsal.events:
                rewards -= rehearsal.events
                firsts.append(_plan(team, line))
            if search.merit > most:
                richest, most = [_plan(team, line)], search.merit
    others = list(wins.values())[1:] + richest + firsts
    return Openings(win, list(dict.fromkeys(others))[:_MOST_OTHERS])


def _is_reward(event: EventRule) -> bool:
    """Whether an event does a boat some good, and has to be sought."""
    conditions = (line for line in event.body if isinstance(line, Condition))
    is_sought = (
        event.markers
        or any(when.kind in HITS for when in event.when)
        or any(each.traits.reads == "hull" for each in conditions)
    )
    return bool(is_sought) and any(effect.traits.sign > 0 for effect in event.effects)


def _plan(team: Team, line: Line) -> Plan:
    """The line as a plan, which leaves the upgrade open unless the line charges or uses it."""
    named = {name for choice in line.choices for name in (choice.system, choice.charge)}
    is_needed = len(upgrades(team)) > 1 and line.upgrade and line.upgrade in named
    return Plan(line.upgrade if is_needed else None, line.start, line.choices)


def _win(mode: Mode, team: Team, line: Line, rounds: int, effort: int) -> Win:
    plan = _plan(team, line)
    turns = sum(choice.kind in ("end", "surface") for choice in line.choices)
    turns += any(choice.kind not in ("end", "surface") for choice in line.choices[-1:])
    if rounds > _SHORT or not turns:
        return Win(plan, turns, False, False)
    played = plan._replace(upgrade=line.upgrade or NO_UPGRADE)
    path, enemies = _path(mode, team, line), {enemy.id: enemy for enemy in mode.enemies(team)}
    kinds = ([enemies[name] for name in role.teams if name in enemies] for role in roles_of(mode))
    defenders = [alike[0] for alike in kinds if alike]

    def holds(*, moves_first: bool) -> bool:
        return not any(
            _can_stop(mode, enemy, team, played, path, effort // len(defenders), not moves_first)
            for enemy in defenders
        )

    holds_first = holds(moves_first=True)
    return Win(plan, turns, holds_first, holds_first and holds(moves_first=False))


def _path(mode: Mode, team: Team, line: Line) -> Cells:
    rehearsal = Rehearsal(mode, team, mode.enemies(team)[0])
    rehearsal.begin(line.start, line.upgrade, moves_first=True)
    path = line.start
    for choice in line.choices:
        rehearsal.play(choice)
        path |= rehearsal.boat.spot
    return path


def _can_stop(
    mode: Mode, enemy: Team, team: Team, plan: Plan, path: Cells, effort: int, moves_first: bool
) -> bool:
    """Whether an enemy that sees the boat, and has no breakdowns, can keep its plan from winning.

    In doubt it can: if the search is cut short, if chance has a say, or if one of several enemies
    can do any damage.
    """
    rehearsal = Rehearsal(mode, enemy._replace(engineer=None), team, plan)
    search, has_help = Search(mode, rehearsal, path), len(mode.enemies(team)) > 1
    for _ in search.lines(2 * _SHORT, effort, moves_first=moves_first):
        if (
            rehearsal.is_foiled
            or rehearsal.luck.was_needed
            or (has_help and rehearsal.other.damage)
        ):
            return True
    return search.is_cut_short or rehearsal.luck.was_needed
