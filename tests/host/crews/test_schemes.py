"""How the ace plays for a goal that an enemy can spoil."""

from host.crews.arena import mode_of, play
from host.crews.test_own_rules import event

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


def test_it_saves_its_shot_until_the_enemy_has_a_point_to_lose():
    mode = mode_of(
        "map {\nsize 10x10\nmark west D1\nmark east G1\nmark zone D5..G7\n}",
        *PRACTICE[::2],
        "system torpedo { damage 1 }\nmarker zone\ntrack points { max 8 }",
        event("hold", "when move", "if on zone", "gain points 1"),
        event("setback", "when hit", "lose points 1"),
        "victory {\nsink all\nhave points 8\n}",
    )
    for seed in range(3):
        told = [each[:2] for each in story(play(mode, ["ace", "veteran"], seed))]
        assert told.index(("blue", "track")) < told.index(("yellow", "torpedo"))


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
