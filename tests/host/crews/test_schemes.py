"""How the ace plays for a goal that an enemy can spoil."""

from itertools import takewhile

import pytest
from host.crews.arena import mode_of, play
from host.crews.test_own_rules import event

from sublang.host.crews.caches import sea_of
from sublang.host.crews.legs import Pace, quickest
from sublang.rules.model.geometry import parse_cell

PRACTICE = (
    "hull 10\nsurfacing { free-turns 1 }\nengineer none\nsystem silence { enabled no }",
    "system torpedo {\ngauge 4\ndamage 1\nsplash 0\n}\nsystem mine {\ndamage 1\nsplash 0\n}",
    "marker west\nmarker east\nteam yellow { start west }\nteam blue { start east }",
)


def fetching(chart):
    """A prize is to be brought home. A hit makes its carrier drop it, and jump to the pen."""
    return mode_of(
        f"map {{\nsize 10x10\n{chart}\n}}",
        *PRACTICE,
        "marker prize\nmarker pen\nmarker home\ntrack held { max 1 }\ntrack won { max 1 }",
        event(
            "take", "when enter prize", "when surface", "if on prize", "remove prize", "gain held 1"
        ),
        event("drop", "when hit", "if have held 1", "lose held 1", "place prize", "jump pen"),
        event("bring", "when enter home", "if have held 1", "gain won 1"),
        "victory {\nsink all\nhave won 1\n}",
    )


def story(match):
    return [(h.team, h.system or h.kind, h.cell) for h in match.heard]


RACE = "mark west A1\nmark east J10\nmark home A1 J10\nmark prize F5\nmark pen D7"


def test_the_ace_mines_the_cell_that_a_hit_would_send_it_to_and_keeps_what_it_carries():
    mode = fetching(RACE)
    for seed in range(3):
        match = play(mode, ["ace", "veteran"], seed)
        assert match.position.boats["yellow"].mined & mode.map.marked("pen")
        assert list(match.winners) == ["yellow"]


def test_it_shoots_away_the_mine_that_keeps_a_carrier_from_jumping():
    shots = [each[1:] for seed in range(3) for each in story(play(fetching(RACE), ["ace"], seed))]
    assert ("torpedo", parse_cell("D7")) in shots


def test_sent_far_from_what_it_dropped_it_closes_in_rather_than_surface():
    chart = "mark west E5\nmark east H6\nmark home A10\nmark prize F5\nmark pen A1"
    mode = fetching(chart)
    for seed in range(4):
        own = [
            what
            for team, what, _ in story(play(mode, ["ace", "veteran"], seed))
            if team == "yellow"
        ]
        assert "surface" not in own[own.index("place") :][:4]


def holding(chart, weapons):
    """Each move in a zone scores a point, and each hit costs one."""
    return mode_of(
        f"map {{\nsize 10x10\n{chart}\n}}",
        *PRACTICE[::2],
        weapons,
        "marker zone\ntrack points { max 8 }",
        event("hold", "when move", "if on zone", "gain points 1"),
        event("setback", "when hit", "lose points 1"),
        "victory {\nsink all\nhave points 8\n}",
    )


def test_it_saves_its_shot_until_the_enemy_has_a_point_to_lose():
    mode = holding("mark west D1\nmark east G1\nmark zone D5..G7", "system torpedo { damage 1 }")
    for seed in range(3):
        told = [each[:2] for each in story(play(mode, ["ace", "veteran"], seed))]
        assert told.index(("blue", "track")) < told.index(("yellow", "torpedo"))


def test_it_sets_off_no_mine_that_costs_both_boats_a_point():
    mines = "system torpedo { enabled no }\nsystem mine { damage 1 }"
    mode = holding("mark west D3\nmark east E3\nmark zone D4..F7", mines)
    reports = []
    for seed in range(6):
        heard = play(mode, ["ace", "veteran"], seed).heard
        for at, news in enumerate(heard):
            if (news.team, news.kind) == ("yellow", "trigger"):
                blast = takewhile(lambda h: h.kind not in ("move", "trigger"), heard[at + 1 :])
                reports.append({h.team for h in blast if h.kind == "track"})
    assert {"blue"} in reports
    assert {"blue", "yellow"} not in reports


def salvaging(chart, crates):
    """A surfacing hauls a crate in. Every third move or dash allows a dash of up to four cells."""
    return mode_of(
        f"map {{\nsize 15x15\nmark west A1\nmark east O15\n{chart}\n}}",
        PRACTICE[2],
        "surfacing { free-turns 1 }\nengineer none\nsystem silence { gauge 3 }",
        f"marker crate\ntrack crates {{ max {crates} }}",
        event("haul", "when surface", "if on crate", "remove crate", "gain crates 1"),
        f"victory {{ have crates {crates} }}",
    )


@pytest.mark.parametrize(
    ("crate", "marks", "turns", "marks_left"),
    [
        ("C1", 0, 2, 2),  # Too near for a dash.
        ("D1", 0, 3, 3),  # A dash would save no turn.
        ("H1", 0, 3, 1),  # Three moves and a dash of four.
        ("D4", 0, 3, 1),
        ("E5", 0, 4, 2),
        ("F1", 2, 1, 1),
        ("N1", 0, 5, 1),  # The first dash marks a box, so the second takes two moves.
    ],
)
def test_the_turns_to_a_stop_count_the_dashes_on_the_way(crate, marks, turns, marks_left):
    mode = salvaging(f"mark crate {crate}", 1)
    start, stop = mode.map.marked("west"), mode.map.marked("crate")
    assert quickest(sea_of(mode), Pace(3, 0, 4), start, marks, stop) == (turns, marks_left)


def test_it_keeps_a_dash_that_would_save_no_turn_for_the_way_to_the_next_stop():
    # Three moves, a surfacing, a move with a dash of four, and a surfacing.
    mode = salvaging("mark crate B3 F4", 2)
    for seed in range(4):
        match = play(mode, ["ace", "random"], seed)
        assert (list(match.winners), match.round) == (["yellow"], 6)


def test_a_hunted_ace_takes_the_way_round_that_keeps_it_out_of_range():
    mode = mode_of(
        "map {\nsize 10x10\nisland B2..I9\nmark west A1\nmark east H1\nmark port J10\n}",
        "marker west\nmarker east\nteam blue { start east }",
        "marker port\nengineer none\nsystem silence { enabled no }",
        "team yellow {\nstart west\nvictory { reach port }\n}",
    )
    for seed in range(6):
        heard = play(mode, ["ace", "veteran"], seed, rounds=2).heard
        assert {h.direction for h in heard if h.kind == "move" and h.team == "yellow"} == {"south"}
