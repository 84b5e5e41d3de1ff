"""A replay's chart agrees with the steps that it tells."""

import pytest
from host.game.random_events import random_event_document
from support import model, scenario
from tools.playtest.test_events import STORM, played, report_of

from sublang.compiler.document.loading import load_scenario
from sublang.rules.model.geometry import indexes
from sublang.tools.playtest import replays
from sublang.tools.playtest.plays import Game
from sublang.tools.playtest.series import Table
from sublang.tools.playtest.team_signs import team_colours, team_letters


def game_of(report, index=0):
    return replays.replay(report, Game(report.results.usual.series, index), str, lambda: None)


def test_a_push_and_a_jump_start_from_the_cell_entered():
    lines = "marker dock", "marker gate", "marker drift { push south }", "start dock"
    event = "event leap {\nwhen move\njump gate\nremove gate\ngain points 2\n}"
    chart = "mark dock A1\nisland A2\nmark drift B1\nmark gate D4"
    game = game_of(played(*lines, "track points", "victory { have points 2 }", event, chart=chart))
    set_up, step = game["frames"]
    team, (a1, b1, b2, d4) = step["team"], (0, 1, 6, 18)
    assert step["legs"] == [[team, a1, b1, False], [team, b1, b2, True], [team, b2, d4, True]]
    assert {name: game["sets"][at] for name, at in game["markers"].items()} == {"gate": "40000"}
    assert step["marks"] == [["gate", d4, False]]
    assert game["teams"][team]["tracks"] == ["points"]
    assert [set_up["boats"][team], step["boats"][team]] == [[a1, 0, [], [0]], [d4, 0, [], [2]]]


def test_what_a_rounds_end_does_is_shown_no_sooner_than_it_is_told():
    damage = 0
    for frame in game_of(played(*STORM))["frames"]:
        damage += "blue takes 1 damage" in frame["words"]
        assert frame["boats"][1][1] == damage
    assert damage == 3


@pytest.mark.parametrize("seed", range(8))
def test_the_last_frame_is_the_referees_position(seed):
    read = load_scenario(random_event_document(seed))
    report = report_of(read, read.modes[seed % 2], games=0, skill="novice")
    game, table = game_of(report), Table(report.results.mode, report.results.usual.series, 0)
    list(table.decisions(lambda: None))
    position = table.match.position
    assert game["frames"][-1]["boats"] == [
        [*indexes(boat.spot), boat.damage, indexes(boat.mined), list(boat.tracks.values())]
        for boat in position.boats.values()
    ]
    marks = {each.id: each.cells for each in position.mode.map.markers}
    for frame in game["frames"][1:]:
        for marker, cell, _ in frame["marks"]:
            assert marker in game["markers"]
            marks[marker] ^= 1 << cell
    assert marks == position.marks


def test_no_mine_leaves_the_chart_untold():
    sweeper = "system torpedo {\ngauge 1\nsplash-on-mine destroy\n}\nsystem mine { gauge 1 }"
    read, lost = model(scenario("rules classic", "engineer none", sweeper, size="5x5")), 0
    report = report_of(read, read.modes[0], games=0, skill="novice")
    for game in (game_of(report, index) for index in range(4)):
        for before, after in zip(game["frames"], game["frames"][1:], strict=False):
            for team, was, now in zip(game["teams"], before["boats"], after["boats"], strict=True):
                for cell in set(was[2]) - set(now[2]):
                    name = f"{'ABCDE'[cell % 5]}{cell // 5 + 1}"
                    told = [
                        each
                        for each in after["words"].split(". ")
                        if name in each and "mine" in each
                    ]
                    assert told, after["words"]
                    lost += any(each.startswith(f"{team['name']} loses") for each in told)
    assert lost


@pytest.mark.parametrize(
    ("names", "colours"),
    [
        ({"blue": "Blue", "yellow": "Yellow"}, "blue yellow"),
        ({"whalers": "Whalers", "yellow": "Pirates"}, "blue yellow"),
        ({"yellow": "Flotte rouge", "blue": "Die Gelben"}, "red yellow"),
        ({"dark-blue": "Navy", "blue": "Blue", "fred": "Fred"}, "yellow blue pink"),
    ],
)
def test_a_team_has_the_colour_that_it_is_called(names, colours):
    assert " ".join(team_colours(names).values()) == colours


def test_no_two_teams_have_one_letter():
    assert team_letters({"blue": "Blue", "black": "Black"}) == {"blue": "B", "black": "L"}


def test_the_steps_of_one_marker_are_told_as_one():
    swim = "event swim {\nhappens-to sea\nwhen after 1 turns\nmove whale east\nmove whale east\n}"
    clock = "victory {\nsink all\nafter 1 turns draw\n}"
    last = game_of(played("marker whale", swim, clock, chart="mark whale A1"))["frames"][-1]
    assert last["words"] == "The sea: “swim”. “whale” now lies on C1. A draw."
    assert sorted(last["marks"]) == [["whale", 0, False], ["whale", 2, True]]
