"""`show`, `diff` and `analyze` on events and tracks."""

import json
from pathlib import Path

import pytest
from own_rules import IDEAS, event
from support import model, scenario

from sublang.compiler.describe.changes import event_lines
from sublang.rules.model.geometry import Board
from sublang.rules.model.scenario import Map
from sublang.tools.analysis.clues import after_questions


@pytest.fixture
def said(cli):
    def by(command, *sources, options=()):
        names = [f"{n}.sonar" for n in range(len(sources))]
        for name, source in zip(names, sources, strict=True):
            Path(name).write_text(source, encoding="utf-8")
        result = cli(command, *names, *options)
        assert result.exit_code == 0, result.stderr
        return " ".join(result.stdout.split())

    return by


def test_show_tells_tracks_events_and_their_goals(said):
    text = said("show", IDEAS["salvage"])
    assert "crates: From 0 to 5; starts at 0. Announce each change." in text
    assert "salvage: when you surface, if you are on “crate”: erase “crate”" in text
    assert "Have 3 on “crates”. Or: After 30 rounds, the boat with most on “crates”" in text


def test_an_event_is_written_back_as_it_was_typed():
    lines = [
        *("when hit kaos", "when every 2 turns", "when enter hole", "unless team blue"),
        *("if have air 0", "if on hole", "attacker gain air all", "charge sonar none"),
        *("charge sonar full", "damage 0", "break red", "clear breakdowns", "reveal row"),
    ]
    (found,) = model(scenario("track air", event(*lines))).mode("turn-by-turn").events
    assert list(event_lines(found)) == lines


def test_diff_shows_the_lines_of_an_event_and_a_tracks_numbers(said):
    old = IDEAS["salvage"]
    text = said(
        "diff", old, old.replace("gain crates 1", "gain crates 2").replace("max 5", "max 6")
    )
    assert "track crates max: 5 -> 6" in text
    assert "event salvage: - gain crates 1 + gain crates 2" in text


def test_diff_sees_the_order_of_outcomes(said):
    first, second = (event("when move", "damage 1", name=name) for name in "ab")
    assert "events: a b -> b a" in said("diff", scenario(first, second), scenario(second, first))


def test_analyze_names_the_events_that_it_ignores(said):
    source = IDEAS["family"].replace("10x10", "5x5")
    assert "These figures ignore events: 'recharge'." in said("analyze", source)
    report = json.loads(said("analyze", source, options=["--format", "json"]))
    assert '"damage_per_box": null' in json.dumps(report)


def test_one_true_clue_leaves_a_row_or_a_column():
    board = Board(10, 5)
    left = after_questions(Map(board, 5, 5), board.water, ("row", "column"), lies=False)
    assert left["ask-position"] == (10 + 5) / 2


def test_explain_says_what_a_ruleset_leaves_out(cli):
    assert "Switched off: mine, drone and archer." in cli("explain", "family").stdout
