"""Tracks and events in whole games: what is asked, what is heard, and what is recorded."""

import random

import pytest
from jsonschema import Draft202012Validator
from support import SCENARIOS, compiled, scenario

import sublang
from sublang.compiler.document.loading import load_scenario
from sublang.compiler.examples.playing import run_example


def begin(*lines):
    """Yellow is on C3 and is to play; blue is on D4."""
    document = compiled(scenario("equipment none\nengineer none", *lines))
    for seed in range(20):
        game = sublang.Game(document, "turn-by-turn", seed)
        play(game, {"cell": "C3"}, {"cell": "D4"})
        if game.waiting_for == "yellow":
            return game
    raise AssertionError("yellow never plays first")


def play(game, *wanted):
    """For each, the first choice that has these fields. Gauges are marked as they come."""
    for fields in wanted:
        fields = {"kind": fields} if isinstance(fields, str) else fields
        game.choose(next(each for each in choices(game) if fields.items() <= each.items()))
        while game.waiting_for and choices(game)[0]["kind"] == "charge":
            game.choose(choices(game)[0])


def choices(game):
    return game.view(game.waiting_for)["choices"]


def heard(game):
    """Since the set-up, without x and y."""
    told = game.view("blue")["heard"][1:]
    return [tuple(v for k, v in each.items() if k not in ("x", "y")) for each in told]


def test_only_the_public_effects_of_an_event_are_heard():
    game = begin(
        "track open\ntrack hush { secret yes }\nmarker buoy",
        "event e {\nwhen move\ndamage 1\ngain hush 2\ngain open 1\nplace buoy\nreveal row",
        "remove buoy\nreveal cell\ncharge mine full\n}",
    )
    play(game, {"direction": "north"})
    assert heard(game) == [
        ("move", "yellow", 1, "north"),
        ("track", "yellow", 1, "open", 1),
        ("place", "yellow", 1, "buoy", "C2"),
        ("reveal", "yellow", 1, [{"kind": "row", "label": "2"}]),
        ("remove", "yellow", 1, "buoy", "C2"),
        ("reveal", "yellow", 1, "C2"),
        ("damage", "yellow", 1, 1),
    ]
    assert game.view("yellow")["boat"]["tracks"] == {"open": 1, "hush": 2}


def test_a_surfacing_names_the_sector_that_a_jump_then_leaves():
    game = begin(
        "marker gate\nmap {\nsize 10x10\nmark gate J10\n}\nevent e {\nwhen surface\njump gate\n}"
    )
    play(game, "surface")
    assert heard(game) == [("surface", "yellow", 1, "1")]
    assert game.view("yellow")["boat"]["cell"] == "J10"


def test_timed_events_come_before_the_clock_which_shows_secret_tracks():
    game = begin(
        "track gold { secret yes }\nsurfacing { free-turns 0 }",
        "event fee {\nwhen start\nif team yellow\ngain gold 1\n}",
        "event pay {\nwhen every 1 turns\nif team blue\ngain gold 1\n}",
        "victory {\nafter 2 turns most gold\nafter 2 minutes draw\nsink all\n}",
    )
    assert game.view("yellow")["boat"]["tracks"] == {"gold": 1}
    play(game, *["surface"] * 4)
    assert game.winners == ["blue"]
    assert heard(game)[-2:] == [("track", "yellow", 2, "gold", 1), ("track", "blue", 2, "gold", 2)]
    waits = [line["turns"] for line in game.record()["script"] if line["kind"] == "after"]
    assert waits == [0, 1, 2]


def test_with_move_or_use_a_turn_is_one_of_them():
    game = begin("rules family\ntrack energy { start 4 }")
    assert {"move", "surface", "strike", "dash", "ask-position"} == {
        c["kind"] for c in choices(game)
    }
    play(game, "ask-position")
    assert [each["answers"] for each in choices(game)] == [
        [{"kind": "row", "label": "4"}],
        [{"kind": "column", "label": "D"}],
    ]
    play(game, "answer")
    assert choices(game) == [{"kind": "end"}]
    play(game, "end", {"direction": "south"})
    assert choices(game) == [{"kind": "end"}]
    play(game, "end", "ask-position", "answer", "end", "surface")
    assert heard(game)[-2:] == [("surface", "blue", 2, "1"), ("reveal", "blue", 2, "D5")]
    assert game.waiting_for == "yellow"


def test_a_hidden_boat_has_one_answer_which_is_none():
    game = begin(
        "marker fog { hides-from sonar }\nmap {\nsize 10x10\nmark fog D4\n}",
        "event e {\nwhen start\ncharge sonar full\n}",
    )
    play(game, {"direction": "north"}, "ask-position")
    assert choices(game) == [{"kind": "answer", "answers": []}]
    play(game, "answer")
    assert heard(game)[-1] == ("answer", "blue", 1, [])


@pytest.mark.parametrize("name", ["triggers", "effects", "tracks", "fog", "family"])
@pytest.mark.parametrize("mode", ["real-time", "turn-by-turn"])
def test_a_random_game_fits_the_schema_and_its_record_replays(name, mode):
    document = sublang.compile_file(SCENARIOS / "conformance" / f"{name}.sonar")
    game, chance = sublang.Game(document, mode, seed=1), random.Random(name)
    while game.waiting_for and game.round <= 25:
        offered = choices(game)
        kind = chance.choice(sorted({each["kind"] for each in offered}))
        game.choose(chance.choice([each for each in offered if each["kind"] == kind]))
    view = game.view("blue")
    view["heard"] = list({(each["kind"], *each): each for each in view["heard"]}.values())
    Draft202012Validator(sublang.json_schema("game")).validate(view | {"choices": []})
    replay = load_scenario(document | {"examples": [game.record()]})
    assert run_example(replay.mode(mode), replay.examples[0]) is None
