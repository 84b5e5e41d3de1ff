"""`show`, `diff` and `analyze` on events and tracks."""

import json
from pathlib import Path

import pytest
from own_rules import IDEAS, block, event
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


SEA = scenario(
    "map turn-by-turn {\nsize 6x6\nsector-size 3x3\nmark ice A1\nmark port F6\nmark fort C3\n}",
    "teams yellow",
    "marker ice { blocks yes }\nmarker port\nmarker fort",
    "track doom { shared all }\ntrack air { shared side }",
    'deck wind {\ntitle "Wind"\nnote "Cold."\nwhen every 2 turns\n}',
    "deck luck { when after 3 turns }",
    event("happens-to sea", "when drawn wind", "if roll 4", "move ice east", name="gust"),
    event("when drawn luck", "when drawn wind", "if after 4 turns", "spread ice", name="frost"),
    event("happens-to sea", "when drawn luck", "if meets ice port", "gain doom 1", name="loss"),
    event("when blast fort", "unless near ice 2", "remove fort hit", "place ice on fort"),
    event("when enemy use sonar", "when enemy surface", "move fort toward port", name="ping"),
    "victory {\nreach port\nlose-at doom 3\nafter 9 turns lose\nsecret no\n}",
)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("blocks yes", "blocks no", "marker ice blocks"),
        ("shared side", "shared all", "track air shared: side -> all"),
        ("shared side", "shared no", "track air shared"),
        ("secret no", "secret yes", "victory secret: no -> yes"),
        ("lose-at doom 3", "have doom 3", "have doom 3"),
        ("9 turns lose", "9 turns draw", "after 9 turns draw"),
        ('"Wind"', '"Gale"', "deck wind title"),
        ('"Cold."', '"Warm."', "deck wind note"),
        ("every 2 turns", "every 5 turns", "deck wind: - when every 2 turns + when every 5 turns"),
        ("deck wind {", "deck luck { when after 3 turns }\ndeck wind {", "decks: wind luck ->"),
        ("happens-to sea\nwhen drawn wind", "when drawn wind", "- happens-to sea"),
        *(
            (old, new, f"+ {new}")
            for old, new in [
                ("if roll 4", "if roll 5"),
                ("move ice east", "move ice west"),
                ("if after 4 turns", "if after 5 turns"),
                ("if meets ice port", "if meets ice fort"),
                ("unless near ice 2", "unless near ice 3"),
                ("remove fort hit", "remove fort all"),
                ("place ice on fort", "remove ice on fort"),
                ("when enemy use sonar", "when use sonar"),
                ("when enemy surface", "when surface"),
                ("move fort toward port", "move fort toward ice"),
            ]
        ),
    ],
)
def test_diff_misses_no_change_of_the_sea(said, old, new, told):
    changed = SEA.replace(old, new)
    if "deck luck" in new:
        changed = "".join(changed.rsplit("deck luck { when after 3 turns }", 1))
    assert told in said("diff", SEA, changed)


def test_show_tells_decks_and_how_a_mission_is_lost(said):
    text = said("show", SEA)
    assert "wind: after every 2 rounds: draw one of its 2 cards in the open" in text
    assert "“port”. At 3 on “doom”, the mission is lost. After 9 rounds, the mission is" in text


def test_analyze_takes_a_wall_for_islands_but_lets_weapons_through(said):
    def figures(brush, *lines):
        cells = f"{brush} C1..C5", "mark dock A1", "mark port F1"
        chart = block("map turn-by-turn", "size 6x6", "sector-size 3x3", *cells)
        rules = "marker dock\nmarker port\nstart dock\nvictory { reach port }"
        source = scenario(chart, rules, *lines)
        return json.loads(said("analyze", source, options=["--format", "json"]))["modes"][0]

    wall, thaw = "marker ice { blocks yes }", event("when surface", "remove ice all")
    rocks, walled = figures("island"), figures("mark ice", wall)
    passing = figures("mark ice", wall, thaw)
    assert walled["stealth"] == rocks["stealth"] != passing["stealth"]
    assert walled["teams"][0]["goals"][0]["fewest_moves"] == 5 + 5 + 5
    assert walled["weapons"] == passing["weapons"] != rocks["weapons"]
    assert not any(at["x"] == 2 and at["y"] < 5 for at in passing["best_starts"])


def test_analyze_gives_a_mission_no_enemy(said):
    text = said("analyze", SEA.replace("teams yellow", "teams yellow\nstart fort"))
    assert "A mission has no enemy to hide from" in text
    assert "sonar" not in text and "enemies know" not in text and "knows the start" not in text
