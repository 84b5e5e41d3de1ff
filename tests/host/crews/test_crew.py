"""A crew decides from its seed and its view, and does what the briefing asks."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from host.crews.arena import mode_of, play, series
from host.game.random_scenarios import random_mode

from sublang.host.crews.crew import SKILLS, Crew
from sublang.host.crews.gaps import not_modelled
from sublang.host.game.match import Match
from sublang.rules.model.geometry import parse_cell
from sublang.rules.model.steps import Choice
from sublang.rules.model.vocabulary import ACTIONS
from sublang.rules.referee.outcomes import Countered, Damaged


@pytest.mark.parametrize("seed", range(9))
def test_a_fresh_crew_decides_the_same_from_the_same_view(seed):
    match, skill = Match(mode := random_mode(seed), seed), SKILLS[seed % 5]
    crews = {team.id: Crew(mode, team.id, skill, seed) for team in mode.teams}
    while (view := match.waiting) and match.round <= 12:
        choice = crews[view.team].decide(view)
        assert Crew(mode, view.team, skill, seed).decide(view) == choice
        match.choose(choice)


@pytest.mark.parametrize("skill", SKILLS)
def test_an_enemys_secrets_change_no_decision(skill):
    mode, decisions = mode_of("map { size 10x10 }"), []
    for start, gauge in (("A1", "torpedo"), ("C2", "drone")):
        match, crew, course = Match(mode, 0), Crew(mode, "yellow", skill, 1), ["east", "south"] * 9
        decisions.append([])
        while (view := match.waiting) and not any(h.kind == "report" for h in match.heard):
            if view.team == "yellow":
                decisions[-1].append(choice := crew.decide(view))
            elif view.asked == "dive":
                choice = Choice("dive", cell=parse_cell(start))
            elif view.asked == "move" and len(course) > 12:
                choice = Choice("move", direction=course.pop())
            elif view.asked in ("move", "answer"):
                break
            else:
                wanted = Choice("charge", system=gauge)
                choice = wanted if wanted in view.choices() else view.choices()[0]
            match.choose(choice)
    assert len(decisions[0]) > 3
    assert decisions[0] == decisions[1]


def test_games_do_not_depend_on_the_order_of_hashes():
    script = (
        "from host.crews.arena import play\n"
        "from host.game.random_scenarios import random_mode\n"
        "for seed in range(2):\n"
        "    print([p.step for p in play(random_mode(seed), ['veteran', 'novice'], seed, 30).log])"
    )
    tests = Path(__file__).parents[2]
    paths = os.pathsep.join([str(tests), str(tests.parent)])
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": order, "PYTHONPATH": paths},
        )
        for order in "12"
    )
    assert first == second
    assert b"strike" in first


def test_veterans_use_every_action_with_an_effect_of_its_own():
    used = set()
    for seed in range(24):
        for played in play(random_mode(seed), ["veteran"], seed, 40).log:
            used.add(played.step.kind)
            used.update("counter" for outcome in played.outcomes if isinstance(outcome, Countered))
    assert used >= set(ACTIONS) - {"event"}


def test_it_picks_every_upgrade_but_never_none():
    mode = mode_of(rules="upgrade-one-de")
    picks = {Crew(mode, "yellow", "veteran", s).decide(Match(mode, s).waiting) for s in range(60)}
    assert {pick.system for pick in picks} == set(mode.teams[0].equipment.options)


def race(goal, *more):
    chart = "map {\n size 10x10\n mark dock A10\n mark port J1\n}"
    runner = f"team yellow {{\n start dock\n engineer none\n victory {{ {goal} }}\n}}"
    return mode_of(chart, "marker dock", "marker port", runner, *more)


@pytest.mark.parametrize("goal", ["reach port", "reach port surfaced"])
def test_a_runner_goes_straight_for_its_goal(goal):
    blue = "team blue {\n victory {\n after 99 turns win\n after 99 minutes win\n}\n}"
    mode = race(goal, blue, "system mine { enabled no }", "system torpedo { enabled no }")
    for seed in range(5):
        match = play(mode, ["veteran"], seed)
        assert match.winners == ("yellow",)
        assert match.round <= 18  # The goal is 18 moves away, which a dash shortens.


def test_a_guard_closes_in_on_the_goal():
    mode = race("reach port")
    for seed in range(5):
        match = play(mode, ["veteran"], seed, rounds=9)
        x, y = match.position.board.first(match.position.boats["blue"].spot)
        assert 9 - x + y <= 9


def test_a_crew_that_need_only_last_keeps_away():
    mode = mode_of("team yellow {\n victory {\n after 25 turns win\n after 4 minutes win\n}\n}")
    assert series(mode, ["veteran"], 40).share > 0.7


def test_under_ice_it_surfaces_mostly_in_holes():
    chart = "map {\n size 10x10\n mark hole B2 C2 I3 I4 B7 B8 H9 I9\n}"
    mode = mode_of(chart, "surfacing {\n damage 2\n safe hole\n}")
    logs = [play(mode, ["veteran"], seed).log for seed in range(20)]
    surfacings = [played for log in logs for played in log if played.step.kind == "surface"]
    hurt = [each for each in surfacings if any(isinstance(e, Damaged) for e in each.outcomes)]
    assert len(hurt) < len(surfacings) / 3  # Only 8 cells in 100 are holes.


def test_it_says_what_it_leaves_out():
    assert not_modelled(mode_of()) == []
    (gap,) = not_modelled(mode_of("system torpedo {\n damage 0\n splash 0\n}"))
    assert "never use 'torpedo'" in gap
