"""Whole playtests of scenarios that are broken, each in its own way."""

import json
import shutil
from pathlib import Path

import pytest

from sublang.compiler.document.loading import load_scenario
from sublang.compiler.examples.playing import run_example
from sublang.tools.playtest import workers

UNSOUND = Path(__file__).with_name("unsound")


@pytest.fixture
def playtest(cli, monkeypatch):
    """The exit status and the JSON of a scenario's only mode, in a pack that requires a balance."""
    monkeypatch.setattr(workers, "cores", lambda: 1)
    shutil.copytree(UNSOUND, ".", dirs_exist_ok=True)
    Path("pack.sonar").write_text("pack unsound\nrequire balance 40 60\n")

    def run(name, games, *options):
        result = cli("playtest", f"{name}.sonar", "--games", games, "--format", "json", *options)
        ((mode,),) = (each["modes"] for each in json.loads(result.stdout)["scenarios"])
        mode["kinds"] = [flaw["kind"] for flaw in mode["flaws"]]
        return result.exit_code, mode

    return run


def test_a_game_that_the_first_mover_wins_fails_its_pack(playtest, cli):
    status, mode = playtest("first-wins", 12, "-o", "r.html")
    assert (status, mode["verdict"], mode["meets_pack"]) == (1, "uneven", False)
    assert mode["kinds"] == ["forced-win", "turn-order"] and mode["flaws"][0]["turns"] == 3
    assert mode["headline"].lower() in Path("r.html").read_text("utf-8").lower()  # It has titles.
    document = json.loads(cli("compile", "first-wins.sonar", "-o", "-").stdout)
    read = load_scenario(document | {"examples": [flaw["replay"] for flaw in mode["flaws"]]})
    assert [run_example(read.modes[0], each) for each in read.examples] == [None, None]


def test_too_few_games_meet_no_balance(playtest):
    status, mode = playtest("first-wins", 4, "--quick")
    assert (status, mode["verdict"], mode["meets_pack"]) == (0, "unclear", None)
    assert "skipped" in mode["headline"] and mode["best_play"] is None


def test_teams_that_look_alike_can_have_a_better_seat(playtest):
    status, mode = playtest("same-moment", 300, "--quick")
    assert (status, mode["kinds"], mode["flaws"][0]["teams"]) == (1, ["seat"], ["yellow"])


def test_a_boat_that_sails_on_alone_is_an_idle_ending(playtest):
    _, mode = playtest("race-won-by-sinking", 12, "--quick")
    assert "idle-ending" in mode["kinds"] and mode["sinkings"]["share"] == 1
    assert mode["sinkings"]["round"] < mode["rounds"]["p10"]


def test_games_that_never_end_fail_the_pack_and_say_why(playtest):
    status, mode = playtest("cutoff/slow", 2, "--quick")
    assert (status, mode["verdict"], mode["meets_pack"]) == (1, "undecided", False)
    assert mode["kinds"] == ["stalemate"] and "clock" in mode["flaws"][0]["message"]


def test_a_few_endless_games_are_explained(playtest):
    _, mode = playtest("surface-forever", 60, "--quick", "-o", "r.txt")
    text = " ".join(Path("r.txt").read_text("utf-8").split())
    assert ("The crews kept surfacing" in text) == bool(mode["unfinished"])
    assert mode["unfinished"] <= 6


def test_no_change_is_offered_that_hands_the_game_to_the_first_mover(playtest):
    _, mode = playtest("suggest-coin-flip", 60, "--quick", "--suggest")
    assert mode["kinds"][0] == "seat" and "yellow 6, blue 7" in mode["flaws"][0]["message"]
    for each in mode["suggestions"]:
        lines = Path("suggest-coin-flip.sonar").read_text().splitlines()
        lines[each["after_line"] : each["after_line"] + each["replaces"]] = each["lines"]
        Path("changed.sonar").write_text("\n".join(lines))
        assert playtest("changed", 150, "--quick", "--seed", 1)[1]["kinds"] == []


def test_the_side_that_veterans_let_win_is_not_weakened(playtest):
    _, mode = playtest("golden-start", 12, "--suggest")
    assert (mode["kinds"][0], mode["flaws"][0]["teams"]) == ("forced-win", ["yellow"])
    assert "A1" in mode["headline"] and mode["suggestions"] == []
