"""The changes that --suggest tries."""

import pytest
from support import model, scenario

from sublang.tools.edits.source import Source
from sublang.tools.playtest.changes import changes
from sublang.tools.playtest.goals import goal_distances
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.series import Series, seated
from sublang.tools.playtest.tally import Tally


def tried(text):
    game, tally = model(text), Tally()
    tally.results.update(yellow=10, blue=90)
    tally.uses.update(["torpedo"])
    results = Results(
        game,
        game.mode("turn-by-turn"),
        {Series("main", seated(game.modes[0], "veteran"), 0, 100): tally},
    )
    return game, list(changes(Source("demo.sonar", text), results))


@pytest.mark.parametrize(
    "block",
    [
        "",
        "team yellow { hull 2 }",
        "team turn-by-turn yellow {\n  hull 2 // thin\n}",
        "team yellow { system torpedo { gauge 4 } }",
        "team yellow {\n  system torpedo { gauge turn-by-turn 4 }\n}",
        "team yellow {\n  system torpedo {\n    damage 1\n  }\n}",
    ],
)
def test_pasted_lines_give_the_game_that_was_tried_and_leave_the_other_mode(block):
    text = scenario("rules classic", block)
    game, found = tried(text)
    for change in found:
        lines = text.split("\n")
        lines[change.after : change.after + change.replaces] = change.lines
        assert model("\n".join(lines)).modes == (game.mode("real-time"), change.mode)
    yellows = [change.mode.team("yellow") for change in found]
    before = game.mode("turn-by-turn").team("yellow")
    assert min(each.hull for each in yellows) == before.hull < max(each.hull for each in yellows)
    assert any(each.system("torpedo").gauge < before.system("torpedo").gauge for each in yellows)


def test_a_clock_is_tried_both_ways():
    _, found = tried(scenario("team blue {\nvictory {\nafter 20 turns win\nsink all\n}\n}"))
    lines = {line for change in found for line in change.lines}
    assert {"after 10 turns win", "after 40 turns win"} <= lines


def test_a_goal_and_a_start_zone_are_moved():
    chart = "map turn-by-turn {\nsize 10x10\nmark dock E5\nmark cove A5\nmark cape G5\n}"
    goals = "team yellow { victory { reach cove } }", "team blue { victory { reach cape } }"
    text = scenario(chart, "marker dock", "marker cove", "marker cape", "start dock", *goals)
    moved = {}
    for change in tried(text)[1]:
        lines = text.split("\n")
        lines[change.after : change.after + change.replaces] = change.lines
        assert model("\n".join(lines)).mode("turn-by-turn") == change.mode
        moved.setdefault(change.knob, goal_distances(change.mode))
    # Yellow is behind, 4 moves from its goal against 2, and each first attempt helps it.
    assert moved["marker cove"] == {"yellow": 3, "blue": 2}
    assert moved["marker cape"] == {"yellow": 4, "blue": 3}
    assert moved["marker dock"]["yellow"] - moved["marker dock"]["blue"] < 2
