"""What the report and the replay tell of a designer's events."""

import json

import pytest
from host.game.random_events import random_event_document
from support import model, scenario

from sublang.compiler.describe.rules import Description
from sublang.compiler.document.loading import load_scenario
from sublang.tools.playtest import replays
from sublang.tools.playtest.plays import Game
from sublang.tools.playtest.playtest_json import playtest_as_json
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.running import ModeTest, ScenarioTest
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.series import Series, play, seated

UNARMED = "system torpedo { enabled no }", "system mine { enabled no }", "engineer none"
STORM = (
    "hull 3",
    "track points",
    "event storm {\nwhen every 2 turns\nif team blue\ndamage 1\n}",
    "event luck {\nwhen every 1 turns\nif have points 1\nrepair 1\n}",
)


def report_of(read, mode, games=4, skill="veteran"):
    series = Series("main", seated(mode, skill), 0, games)
    tally = play(mode, series, range(games), lambda: None, None).tally
    return Report(Results(read, mode, {series: tally}), Description(mode))


def played(*lines, chart=""):
    read = model(scenario(f"map {{\nsize 5x5\n{chart}\n}}", *UNARMED, *lines))
    return report_of(read, read.mode("turn-by-turn"))


def section(report, name):
    found = next(each for each in report.sections() if each.id == name)
    return [(row.label, row.figure) for row in found.rows], list(found.notes)


def told(report):
    return [
        frame["words"]
        for frame in replays.replay(
            report, Game(report.results.usual.series, 0), str, lambda: None
        )["frames"]
    ]


def test_events_are_counted_and_one_that_never_happened_is_named():
    report = played(*STORM)
    assert section(report, "events") == ([("storm", "3.00 times")], ["Never happened: luck."])
    assert section(report, "damage")[0] == [("storm", "100%")]


def test_the_json_has_events_and_their_damage():
    results = played(*STORM).results
    tests = [ScenarioTest("demo.sonar", results.scenario, [ModeTest(results, [])])]
    (mode,) = json.loads(json.dumps(playtest_as_json(tests, "veteran", 0)))["scenarios"][0]["modes"]
    assert mode["events"] == [{"id": "storm", "times": 3}, {"id": "luck", "times": 0}]
    assert mode["damage"] == [{"cause": "event", "id": "storm", "damage": 3}]


def test_without_events_there_is_no_such_section():
    read = model(scenario("hull 1", size="5x5"))
    assert "events" not in [each.id for each in report_of(read, read.modes[0]).sections()]


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("have points 3", "blue – Have 3 on “points”."),
        (
            "after 2 turns most points",
            "blue – After 2 rounds, the boat with most on “points” wins.",
        ),
        ("have points 3\nafter 2 turns draw", "A draw when the clock ends"),
    ],
)
def test_what_decided_is_told_in_plain_words(line, label):
    wage = "event wage {\nwhen every 1 turns\nif team blue\ngain points 1\n}"
    report = played("track points", wage, f"victory {{\n{line}\nafter 9 minutes most points\n}}")
    assert section(report, "endings")[0] == [(label, "100%")]


def test_the_replay_tells_a_rounds_end_only_if_something_happened():
    words = told(played(*STORM))
    assert all(words)
    assert words.count("“storm” happens to blue. blue takes 1 damage: storm.") == 2


def test_the_replay_tells_each_effect_after_its_event():
    body = "jump gate\nreveal row\nremove gate\ngain points 1"
    lines = "marker dock", "marker gate", "start dock", "track points", "victory { have points 1 }"
    event = f"event leap {{\nwhen move\n{body}\n}}"
    report = played(*lines, event, chart="mark dock A1\nisland A2\nmark gate D4")
    team = told(report)[-1].split()[0]
    assert told(report)[-1] == (
        f"{team} moves east to B1. “leap” happens to {team}. {team} jumps to D4. "
        f"{team} reveals: row 4. “gate” is gone from D4. {team} now has 1 on “points”. "
        f"Won by {team}."
    )


@pytest.mark.parametrize("seed", range(6))
def test_any_events_can_be_reported_and_told(seed):
    read = load_scenario(random_event_document(seed))
    report = report_of(read, read.modes[seed % 2], games=1, skill="random")
    assert not any("{" in words for words in [*told(report), *section(report, "events")[1]])
