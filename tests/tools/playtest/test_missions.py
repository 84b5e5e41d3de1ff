"""A mission's playtest tells how hard it is, and chance makes no win forced."""

import json
from pathlib import Path

import pytest
from support import model, scenario

from sublang.tools.playtest.challenge.openings import openings_of

# The sea's die decides, whatever the crew does: a 5 or a 6 wins, and anything else loses.
GAMBLE = scenario(
    "teams yellow",
    "track luck { shared all }",
    "event fate {\nhappens-to sea\nwhen after 1 turns\nif roll 5\ngain luck 1\n}",
    "victory {\nhave luck 1\nafter 2 turns lose\n}",
    size="5x5",
)


@pytest.fixture
def playtest(cli):
    def run(source, *arguments, games=400):
        Path("demo.sonar").write_text(source, "utf-8")
        return cli("playtest", "--mode", "turn-by-turn", "--games", games, *arguments)

    return run


def mode_of(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["scenarios"][0]["modes"][0]


def test_the_share_won_counts_lost_games_at_each_skill(playtest):
    mode = mode_of(playtest(GAMBLE, "--format", "json"))
    assert (mode["verdict"], mode["flaws"], mode["draws"]) == ("mission", [], 0)
    assert mode["first_move"] is mode["best_play"] is mode["plans"] is None
    games = {each["skill"]: each["games"] for each in mode["difficulty"]}
    assert games == {"random": 40, "novice": 40, "table": 40, "veteran": 400, "ace": 40}
    assert all(each["low"] < 1 / 3 < each["high"] for each in mode["difficulty"])
    endings = {each["line"]: each["winners"] for each in mode["endings"]}
    assert endings == {"have luck 1": ["yellow"], "after 2 turns lose": []}


def test_the_report_speaks_of_no_fairness_draw_or_first_move(playtest):
    report = playtest(GAMBLE, "-o", "report.html", "--suggest", games=12).stdout
    assert "How hard is it?" in report and "2 games by aces" in report and "Lost" in report
    assert not [word for word in ("fair", "draw", "first", "clever") if word in report.lower()]
    assert "The mission is lost." in Path("report.html").read_text("utf-8")


def test_a_packs_balance_is_not_asked_of_a_mission(playtest):
    Path("pack.sonar").write_text("pack club\nrequire balance 40 60\n", "utf-8")
    mode = mode_of(playtest(GAMBLE, "--format", "json", games=40))
    assert mode["required"] is mode["meets_pack"] is None


def test_a_mission_that_nobody_wins_is_undecided(playtest):
    hopeless = GAMBLE.replace("if roll 5", "if roll 6\n" * 12 + "if roll 5")
    mode = mode_of(playtest(hopeless, "--format", "json", games=8))
    assert (mode["verdict"], mode["headline"]) == ("undecided", "No crew has won this mission.")


@pytest.mark.parametrize(("condition", "is_forced"), [("", True), ("if roll 2\n", False)])
def test_a_win_that_needs_a_roll_is_not_forced(condition, is_forced):
    source = scenario(
        "track luck",
        f"event fate {{\nwhen move\n{condition}gain luck 1\n}}",
        "victory {\nsink all\nhave luck 2\n}",
    )
    ((win, _),) = openings_of(model(source).mode("turn-by-turn")).values()
    assert (win.turns, win.holds_first) == (2, is_forced)
