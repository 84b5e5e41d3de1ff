"""Each warning on both sides of its edge, with the edge worked out from docs/actions.md."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import check_names, findings, graver_than_hints, model, scenario

from sublang.compiler.checks import damage_bounds
from sublang.rules.model.geometry import DIRECTIONS
from sublang.rules.model.steps import Step
from sublang.rules.referee.position import Position
from sublang.rules.referee.steps import apply, judge

NO_DASH = "system silence { enabled no }"
UNARMED = "equipment none\nsystem mine { enabled no }\n"


def race(*lines, victory="reach port", marks=(), port="", goal="J1"):
    return scenario(
        f"marker dock\nmarker port {{ {port} }}\nstart dock\nvictory {{\n{victory}\n}}",
        "map turn-by-turn {\nsize 10x10\nmark dock A1",
        f"mark port {goal}",
        *(f"mark {each}" for each in marks),
        "}",
        *lines,
    )


def reef(damage, name="reef"):
    return f"marker {name} {{ entry-damage {damage} }}"


def in_time(turns, goal="reach port"):
    return f"{goal}\nafter {turns} turns draw"


def blue_wins_after(turns):
    return f"team blue {{ victory {{ after {turns} turns win }} }}"


FLOW = "marker flow { push east }"
ICE = "surfacing { damage 4 }"
HOPELESS = {
    "a fatal goal": (race(port="entry-damage 4"), race(port="entry-damage 3")),
    "a push does no damage": (
        race(FLOW, port="entry-damage 4", marks=["flow H1"]),
        race(FLOW, port="entry-damage 4", marks=["flow I1"]),
    ),
    "a dash of 4 clears 3 cells": (
        race(reef(4), marks=["reef C1..F10"]),
        race(reef(4), marks=["reef C1..E10"]),
    ),
    "markers add up": (
        race(NO_DASH, reef(2), reef(2, "kelp"), marks=["reef C1..C10", "kelp C1..C10"]),
        race(NO_DASH, reef(2), reef(2, "kelp"), marks=["reef C1..C10", "kelp C1..C9"]),
    ),
    "fatal to surface": (
        race(ICE, victory="reach port surfaced"),
        race("surfacing {\ndamage 4\nsafe port\n}", victory="reach port surfaced"),
    ),
    "nine moves": (race(NO_DASH, victory=in_time(8)), race(NO_DASH, victory=in_time(9))),
    "and a turn to surface": (
        race(NO_DASH, victory=in_time(9, "reach port surfaced")),
        race(NO_DASH, victory=in_time(10, "reach port surfaced")),
    ),
    "five moves to charge, and a dash of 4": (
        race(victory=in_time(4)),
        race(victory=in_time(5)),
    ),
    "a current saves a move": (
        race(NO_DASH, FLOW, marks=["flow C1"], victory=in_time(7)),
        race(NO_DASH, FLOW, marks=["flow C1"], victory=in_time(8)),
    ),
    "an enemy's clock stops if it sinks": (
        race(NO_DASH, blue_wins_after(8), victory="reach port\nsink all"),
        race(NO_DASH, blue_wins_after(8)),
    ),
    "two torpedoes take six turns to charge": (
        race(NO_DASH, UNARMED, blue_wins_after(5)),
        race(NO_DASH, UNARMED, blue_wins_after(6)),
    ),
}


@pytest.mark.parametrize(("hopeless", "possible"), HOPELESS.values(), ids=HOPELESS)
def test_a_goal_is_hopeless_only_where_that_is_certain(hopeless, possible):
    assert graver_than_hints(hopeless) == ["hopeless-goal"]
    assert graver_than_hints(possible) == []


def test_a_game_that_goes_on_after_a_sinking_gets_a_hint():
    assert check_names(race()) == ["sinking-ends-nothing"]
    assert check_names(race(victory="reach port\nsink all")) == []
    assert check_names(race(UNARMED, "system torpedo { enabled no }")) == []


@pytest.mark.parametrize(
    ("weak", "enough"),
    [
        ("hull 5\nsystem torpedo { uses 2 }", "system torpedo { uses 2 }"),
        ("system torpedo { uses 1 }", "system torpedo { uses 1 }\nsurfacing { damage 1 }"),
        (
            "system torpedo {\naim line\nmin-range 10\nrange 20\n}",
            "system torpedo {\naim line\nmin-range 9\nrange 20\n}",
        ),
        (
            "system torpedo { aim marker hole }\nmap real-time { mark hole A1 }\n"
            "map turn-by-turn { mark hole A1 }\nmap { size 10x10 }",
            "system torpedo { aim marker hole }\nmap {\nsize 10x10\nmark hole A1 A2\n}",
        ),
    ],
)
def test_the_weapons_must_add_up_to_a_hull(weak, enough):
    assert check_names(scenario(UNARMED + weak)) == ["too-little-damage"]
    assert check_names(scenario(UNARMED + enough)) == []


def test_a_game_can_be_won_by_attrition():
    peace = UNARMED + "system torpedo { enabled no }"
    assert check_names(scenario(peace)) == ["no-way-to-win"]
    assert check_names(scenario(peace, "surfacing { damage 1 }")) == []
    assert check_names(scenario(peace, reef(1), "map {\nsize 10x10\nmark reef C3\n}")) == []


def test_a_clock_that_another_beats_is_the_one_marked():
    lines = "victory {\nsink all\nafter 20 turns least-damage\nafter 10 turns draw\n}"
    assert [(each.check, each.line) for each in findings(scenario(lines))] == [
        ("pointless-clock", 5)
    ]


def test_a_clock_that_wins_for_one_side_is_sound():
    hold_out = "team blue {\nvictory {\nsink all\nafter 10 turns win\n}\n}"
    assert check_names(scenario(hold_out)) == []
    assert check_names(scenario(hold_out, "allies blue red\nteams yellow blue red")) == []
    assert check_names(scenario("victory {\nsink all\nafter 10 turns win\n}")) == [
        "pointless-clock"
    ]


CELLS = st.lists(st.sampled_from([c + r for c in "BCDE" for r in "12345"]), min_size=1, unique=True)


@settings(max_examples=40)
@given(CELLS, CELLS, st.lists(st.tuples(st.sampled_from(DIRECTIONS), st.integers(-4, 4))))
def test_the_referee_never_gets_a_boat_anywhere_sooner_than_the_bounds(reefs, flows, turns):
    marks = f"mark dock A1\nmark reef {' '.join(reefs)}\nmark flow {' '.join(flows)}"
    rules = "marker dock\nstart dock\nhull 1\nsystem silence { gauge 1 }"
    mode = model(scenario(rules, reef(1), FLOW, f"map {{\nsize 5x5\n{marks}\n}}")).modes[0]
    team, position = mode.teams[0], Position(mode)
    boat, rings, played = position.boats[team.id], list(damage_bounds.voyage(mode, team)), 0
    boat.spot = mode.map.marked("dock")
    for direction, distance in turns:
        move = Step("move", team.id, direction=direction, charge="silence")
        dash = move._replace(kind="dash", system="silence", distance=max(distance, 0))
        steps = [dash] * (distance >= 0) + [move, move._replace(charge=None)]
        if step := next((each for each in steps if not judge(position, each)), None):
            apply(position, step)
            played += 1
            assert not boat.is_afloat or boat.spot & sum(rings[: played + 1])
            away = sum(mode.map.board.first(boat.spot))
            assert damage_bounds.turns_to_cover(mode, team, away) <= played
