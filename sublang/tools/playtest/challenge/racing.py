"""Successive halving: plans play a few games each, and the better half plays on."""

from collections.abc import Iterator, Mapping
from statistics import fmean

from sublang.host.crews.plans import Plan
from sublang.tools.playtest.challenge.roles import Role
from sublang.tools.playtest.challenge.trials import Score, Standing, Trials
from sublang.tools.playtest.series import Schedule

_HEATS = 3
_FEWEST_GAMES = 4  # Of a plan in the first heat. The least promising plans make room for that.
_PROMISE_IN_GAMES = 10  # A plan's promise counts as much as so many games.
_EACH_PART = 0.02


def race(
    trials: Trials,
    role: Role,
    standing: Standing,
    promises: Mapping[Plan, float],
    games: float,
    cost: float,
) -> Schedule[Plan]:
    """The plan that did best against the standing ones. Veterans play them all.

    The race has about so many `games` at that `cost` each, and fewer if they turn out longer.
    The last heat also has blends of the leaders.
    """
    expected, scores = dict(promises), dict[Plan, Score]()
    usual, heat_games = 0.5, games / _HEATS

    def estimate(plan: Plan) -> float:
        points, played = scores.get(plan, Score())
        promised = _PROMISE_IN_GAMES * (usual + expected[plan])
        return (points + promised) / (played + _PROMISE_IN_GAMES) - plainness(plan)

    field = sorted(expected, key=estimate, reverse=True)[: max(int(heat_games / _FEWEST_GAMES), 2)]
    for heat in range(1, _HEATS + 1):
        field = field[: max(len(field) // heat, 2)]
        if heat == _HEATS:
            blends = [plan for plan in dict.fromkeys(_blends(field)) if plan not in scores]
            # A blend inherits the leader's record, so only this heat can put it ahead.
            expected |= dict.fromkeys(blends, expected[field[0]])
            scores |= dict.fromkeys(blends, scores[field[0]])
            field += blends
        seatings = [trials.seats("veteran", standing, role, plan) for plan in field]
        tallies = yield trials.series("plan-search", seatings, heat_games / len(field))
        trials.pay(tallies)
        heat_games = games / _HEATS * min(cost / fmean(map(trials.cost_of_a_game, tallies)), 1)
        for plan, tally in zip(field, tallies, strict=True):
            scores[plan] = scores.get(plan, Score()).plus(trials.score(tally, role))
        if heat == 1:
            usual = fmean(score.share for score in scores.values())
        field.sort(key=estimate, reverse=True)
    return field[0]


def plainness(plan: Plan) -> float:
    """What a plan must add to its side's share, for its parts to be worth having."""
    return _EACH_PART * (
        sum(map(bool, plan._replace(opening=(), leanings=()))) + len(plan.leanings)
    )


def _blends(leaders: list[Plan]) -> Iterator[Plan]:
    """The leader with what the next adds to it, and with its own leanings made stronger."""
    best, *others = leaders
    for other in others[:1]:
        if not (best.opening and other.opening):
            yield best.merged(other._replace(starts=0, opening=()) if best.starts else other)
    if best.leanings:
        yield best.merged(Plan(leanings=best.leanings))
