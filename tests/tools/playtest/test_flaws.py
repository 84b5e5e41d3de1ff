"""Flaws and verdicts, from tallies that are made up or drawn by lot."""

import random

import pytest
from support import model, scenario

from sublang.compiler.describe.rules import Description
from sublang.host.crews.plans import Plan
from sublang.tools.playtest.challenge.findings import Challenge, ForcedWin
from sublang.tools.playtest.fairness import Fairness
from sublang.tools.playtest.flaws import Judgement
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.schedule import Playtest
from sublang.tools.playtest.series import Series, seated
from sublang.tools.playtest.suggestions import is_better, why_not_tried
from sublang.tools.playtest.tally import IDLE, OPENER_WON, Tally

UNLIKE, ALIKE = model(scenario("team yellow { hull 3 }")), model(scenario())
NOTED = model(scenario("victory {", "sink all", 'note "Sing best."', "}"))
PACK = 0.4, 0.6


def tally(yellow, blue, first=None, idle=0, **others):
    made = Tally()
    made.results.update(yellow=yellow, blue=blue, **others)
    made.courses.update({OPENER_WON: (yellow + blue) // 2 if first is None else first, IDLE: idle})
    return made


def repeated(made, different=5):
    """The tally, as if aces had taken turns at so many different games."""
    made.routes.update(str(game % different) for game in range(100))
    return made


def series(purpose, games, game=UNLIKE):
    return Series(purpose, seated(game.modes[0], "veteran"), 0, games)


def challenge(best, **found):
    return Challenge(series("best-play", best.games), best, [], [], ())._replace(**found)


def results(main, best=None, hearing=None, game=UNLIKE, required=PACK, **found):
    tallies = {series("main", main.games, game): main}
    if hearing:
        tallies[series("hearing", hearing.games)] = hearing
    outcome = challenge(best, **found) if best else "quick"
    return Results(game, game.modes[0], tallies, required, outcome)


EVEN, SLANTED = tally(500, 500), tally(300, 700)
WIN = ForcedWin(("blue",), Plan(), 2, False, series("plan-confirmation", 1), 0)


@pytest.mark.parametrize(
    ("played", "kinds", "verdict", "meets_pack"),
    [
        (results(tally(540, 460, draw=500)), [], "even", True),
        (results(EVEN, game=ALIKE), [], "alike", True),
        (results(EVEN, required=None), [], "even", None),
        (results(tally(5, 5), game=ALIKE), [], "unclear", None),
        (results(tally(7, 3)), [], "unclear", None),
        (results(tally(590, 410)), [], "unclear", None),
        (results(tally(500, 500, first=590), game=ALIKE), [], "unclear", None),
        (results(tally(0, 0, draw=100)), [], "undecided", False),
        (results(tally(0, 0, draw=100), required=(0, 1)), [], "undecided", False),
        (results(EVEN, tally(0, 0, draw=100)), [], "undecided", False),
        (results(EVEN, tally(0, 0, draw=5)), [], "unclear", None),
        (results(SLANTED), ["seat"], "uneven", False),
        (results(SLANTED, required=(0.25, 0.75)), [], "even", True),
        (results(tally(97, 3), game=ALIKE), ["seat"], "uneven", False),
        (results(tally(50, 50, first=100), game=ALIKE), ["turn-order"], "uneven", False),
        (results(tally(50, 50, first=10)), ["turn-order"], "uneven", False),
        (results(EVEN, tally(160, 40)), ["best-plan"], "uneven", False),
        (results(EVEN, tally(100, 100, first=150)), ["turn-order"], "uneven", False),
        (results(EVEN, tally(26, 24)), [], "unclear", None),
        (results(EVEN, repeated(tally(100, 100, first=18))), [], "unclear", None),
        (results(EVEN, repeated(tally(160, 40))), [], "unclear", None),
        (results(EVEN, repeated(tally(500, 500))), [], "unclear", None),
        (results(SLANTED, repeated(tally(500, 500))), [], "unclear", None),
        (results(repeated(tally(160, 40))), [], "unclear", None),
        (results(EVEN, repeated(tally(160, 40), 40)), ["best-plan"], "uneven", False),
        (results(SLANTED, repeated(tally(0, 200))), ["seat", "best-plan"], "uneven", False),
        (results(SLANTED, EVEN), [], "even", True),
        (results(SLANTED, tally(22, 28)), ["seat"], "uneven", False),
        (results(SLANTED, SLANTED, forced_wins=[WIN]),
         ["forced-win", "seat", "best-plan"], "uneven", False),
        (results(EVEN, EVEN, never_moving=("blue",)), ["stalemate"], "unclear", False),
        (results(tally(500, 500, none=200)), ["stalemate"], "unclear", False),
        (results(tally(500, 500, none=50)), [], "even", True),
        (results(EVEN, game=NOTED), ["unplayed-rule"], "unclear", None),
        (results(EVEN, hearing=SLANTED), ["hearing"], "even", True),
        (results(tally(500, 500, idle=900)), ["idle-ending"], "even", True),
    ],
)  # fmt: skip
def test_flaws_give_the_verdict_the_headline_and_the_packs_answer(
    played, kinds, verdict, meets_pack
):
    fairness = Fairness(played, Description(played.mode))
    judged = fairness.judgement
    assert [flaw.kind for flaw in judged.flaws] == kinds
    assert (judged.verdict, judged.meets_pack) == (verdict, meets_pack)
    section = fairness.section()
    said = " ".join([section.verdict, *section.findings])
    assert ("It looks fair" in said) == (verdict in ("even", "alike")) and "{" not in said
    assert ("It meets the pack" in said) == bool(meets_pack)
    assert ("skipped" in section.verdict) == (not played.challenge)
    assert not kinds or section.verdict.startswith(fairness.claim(judged.flaws[0]))


def test_a_share_of_repeated_games_is_explained_and_not_blamed_on_the_first_move():
    played = results(EVEN, repeated(tally(100, 100, first=18)))
    section = Fairness(played, Description(played.mode)).section()
    assert section.verdict.startswith("These games cannot tell. The aces repeat a few games")
    said = " ".join([*section.findings, *section.notes])
    assert "Moving first" not in said and "Still open" not in said


def drawn(chance, games, yellow=0.5):
    wins = sum(chance.random() < yellow for _ in range(games))
    return tally(wins, games - wins, chance.getrandbits(games).bit_count())


def whole_run(chance, games, required, step=None, yellow=0.5):
    """The judgements of a playtest of coin tosses: one each `step` games, and the last."""
    test = Playtest(UNLIKE, UNLIKE.modes[0], series("main", games), required)
    tallies = {each: Tally() for each in test.first_series if each.purpose in ("main", "hearing")}
    while tallies[test.main].games < games:
        for each, so_far in tallies.items():
            so_far.add(drawn(chance, min(step or games, each.games - so_far.games)))
        yield Judgement(test.before_challenge(tallies))
    schedule = test.settled(tallies, challenge(drawn(chance, games // 10, yellow)))
    try:
        (further,) = next(schedule)
        while True:
            (further,) = schedule.send([drawn(chance, further.games, yellow)])
    except StopIteration as end:
        yield Judgement(end.value)


@pytest.fixture
def chance(monkeypatch):
    monkeypatch.setattr(
        "sublang.tools.playtest.flaws.unplayed_rules", lambda mode: []
    )  # For speed.
    return random.Random(1)


@pytest.mark.parametrize(
    ("games", "step", "required"),
    [(20, 1, PACK), (1000, 50, PACK), (200, 10, (0.5, 0.5))],  # The last leaves no margin at all.
)
def test_a_fair_game_is_seldom_accused_at_any_look(chance, games, step, required):
    runs = [any(x.flaws for x in whole_run(chance, games, required, step)) for _ in range(200)]
    assert sum(runs) <= 0.05 * len(runs)


@pytest.mark.parametrize(
    ("yellow", "least", "most"), [(0.5, 0.98, 1), (0.54, 0.9, 1), (0.61, 0, 0.05)]
)
def test_the_default_games_pass_a_sound_scenario_and_no_other(chance, yellow, least, most):
    runs = [[*whole_run(chance, 1000, PACK, yellow=yellow)][-1].meets_pack for _ in range(200)]
    assert least <= runs.count(True) / len(runs) <= most


def test_nothing_is_called_fair_before_the_challenge_has_ended(chance):
    *before, last = whole_run(chance, 1000, PACK, 100)
    assert {each.verdict for each in before} == {"unclear"} and last.verdict == "even"


def test_eight_equal_sides_are_seldom_called_uneven(chance):
    teams = [f"t{n}" for n in range(8)]
    game, alarms = model(scenario(f"teams {' '.join(teams)}", "team t0 { hull 3 }")), 0
    for _ in range(400):
        made = Tally()
        made.results.update(chance.choices(teams, k=200))
        made.courses[OPENER_WON] = chance.choices(teams, k=200).count("t0")
        alarms += Judgement(results(made, game=game, required=None)).verdict == "uneven"
    assert alarms <= 0.05 * 400


@pytest.mark.parametrize(
    ("after", "is_offered"),
    [
        (results(tally(450, 550)), True),
        (results(tally(330, 670)), False),
        (results(tally(385, 615)), False),
        (results(tally(700, 300)), False),
        (results(tally(0, 0, draw=1000)), False),
        (results(tally(500, 500, first=910)), False),
        (results(tally(500, 500, idle=900)), False),
        (results(EVEN, EVEN, forced_wins=[WIN]), False),
    ],
)
def test_a_change_must_surely_help_and_bring_no_flaw(after, is_offered):
    assert is_better(after, results(SLANTED)) == is_offered


def test_the_luckiest_of_three_changes_that_do_nothing_is_seldom_offered(chance):
    def played():
        return results(drawn(chance, 100, 0.35))

    offered = 0
    for _ in range(300):
        before = played()
        offered += any(is_better(played(), before) for _ in range(3))
    assert offered <= 0.05 * 300


@pytest.mark.parametrize(
    ("played", "words"),
    [
        (results(SLANTED, game=NOTED), "well enough"),
        (results(EVEN, SLANTED), "well enough"),
        (results(SLANTED, tally(700, 300)), "well enough"),
        (results(SLANTED, SLANTED, forced_wins=[WIN]), "by force"),
        (results(EVEN), "no unfairness"),
    ],
)
def test_no_change_is_sought_where_the_crews_cannot_judge_it(played, words):
    assert words in why_not_tried(played) and why_not_tried(results(SLANTED, SLANTED)) is None
