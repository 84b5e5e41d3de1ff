from math import comb

import pytest
from pytest import approx
from support import model, scenario

from sublang.tools.playtest.results import Results
from sublang.tools.playtest.series import Series, seated
from sublang.tools.playtest.shares import Share, percentile
from sublang.tools.playtest.sides import are_alike
from sublang.tools.playtest.tally import Tally
from sublang.tools.playtest.wording import with_interval


def test_the_interval_is_wilsons():
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    assert Share(81, 263).interval() == approx((0.2553, 0.3662), abs=1e-4)
    assert Share(0, 20).interval() == approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize("games", [30, 200, 1000])
@pytest.mark.parametrize("truth", [0.1, 1 / 3, 0.5, 0.8])
def test_a_95_percent_interval_holds_about_that_often(games, truth):
    held = sum(
        comb(games, wins) * truth**wins * (1 - truth) ** (games - wins)
        for wins in range(games + 1)
        if not Share(wins, games).against(truth)
    )
    assert held == approx(0.95, abs=0.025)


def test_percentiles_are_values_that_occurred():
    counts = {10: 1, 20: 4, 30: 4, 99: 1}
    assert [percentile(counts, percent) for percent in (10, 50, 90, 91)] == [10, 20, 30, 99]
    assert percentile({}, 50) is None


@pytest.mark.parametrize(("wins", "games"), [(3, 10), (50, 100), (610, 1000)])
def test_an_early_interval_is_robbinss(wins, games):
    for end in Share(wins, games, is_early=True).interval():
        chance = comb(games, wins) * end**wins * (1 - end) ** (games - wins)
        assert (games + 1) * chance == approx(0.01, rel=0.01)


@pytest.mark.parametrize(
    ("lines", "alike"),
    [
        ([], True),
        (["teams a b c", 'team a { title "A" }'], True),
        (["team blue { system mine { gauge 2 } }"], False),
        (["teams a b c", "allies a b"], False),
        (["teams a b c", "team a { victory { sink b } }"], False),
        (["event leak {", "when move", "if damage 1", "damage 1", "}"], True),
        (["event leak {", "when move", "if team blue", "damage 1", "}"], False),
        (["event leak {", "when move", "unless team blue", "damage 1", "}"], False),
    ],
)
def test_sides_are_alike_if_only_their_names_differ(lines, alike):
    assert are_alike(model(scenario(*lines)).modes[0]) == alike


def results(game, **tallies):
    by_series = {
        Series(name.replace("_", "-"), seated(game.modes[0], "veteran"), 0, 1): t
        for name, t in tallies.items()
    }
    return Results(
        game,
        game.modes[0],
        {Series("main", seated(game.modes[0], "veteran"), 0, 1): Tally()} | by_series,
    )


def test_an_upgrade_is_not_blamed_for_its_weak_side():
    game = model(scenario("equipment none", "team blue { equipment choice asgard kaos minos }"))
    dealt = Tally()
    dealt.results.update(yellow=2400, blue=600)
    dealt.dealt.update({f"{name} blue": 1000 for name in ("asgard", "kaos", "minos")})
    dealt.dealt_wins.update(asgard=300, kaos=200, minos=100)
    judged = [(each.id, each.leaning) for each in results(game, upgrades=dealt).upgrades]
    assert judged == [("asgard", 1), ("kaos", 0), ("minos", -1)]


@pytest.mark.parametrize(("novice_wins", "warns"), [(20, True), (45, False), (80, False)])
def test_skills_disagree_only_if_each_surely_favours_another_side(novice_wins, warns):
    main, other = Tally(), Tally()
    main.results.update(yellow=80, blue=20)
    other.results.update(yellow=novice_wins, blue=100 - novice_wins)
    game = model(scenario("team yellow { hull 3 }"))
    assert results(game, main=main, second_opinion=other).skills_disagree == warns


@pytest.mark.parametrize(("wins", "words"), [(1000, "100% (99% to 100%)"), (0, "0% (0% to 1%)")])
def test_no_interval_is_rounded_to_a_certainty(wins, words):
    assert with_interval(Share(wins, 1000)) == words
