"""Small seeded versions of the benchmark. Their bounds leave room for the luck of so few games."""

import pytest
from host.crews.arena import (
    ADVANTAGES,
    GOALS,
    UPGRADES,
    fighter,
    mode_of,
    series,
    shipped,
    with_upgrade,
)
from host.crews.rivals import STYLES


def test_the_novice_beats_random_play():
    assert series(mode_of(), ["novice", "random"], 40).share >= 0.95


def test_the_veteran_beats_the_novice():
    assert series(mode_of(), ["veteran", "novice"], 80).share >= 0.65


@pytest.mark.parametrize("style", STYLES)
def test_the_veteran_beats_a_plain_crew(style):
    assert series(mode_of(), ["veteran", style], 80).share >= 0.55


def test_equal_sides_win_equally():
    assert 0.39 <= series(mode_of(), ["veteran"], 80).share <= 0.61


@pytest.mark.parametrize("advantage", ADVANTAGES)
def test_an_advantage_raises_a_sides_share(advantage):
    assert series(mode_of(ADVANTAGES[advantage]), ["veteran"], 60).share > 0.55


@pytest.mark.parametrize("upgrade", UPGRADES)
def test_each_upgrade_is_used_and_does_no_harm(upgrade):
    played = series(with_upgrade(upgrade), ["veteran"], 40)
    assert played.uses[upgrade] >= 3
    assert played.share >= 0.35


@pytest.mark.parametrize("name", GOALS)
def test_veterans_win_mostly_by_the_goal_and_beat_one_that_ignores_it(name):
    assert series(shipped(name), ["veteran"], 16).by_goal > 8
    assert series(shipped(name), ["veteran", fighter], 20).won >= 16
