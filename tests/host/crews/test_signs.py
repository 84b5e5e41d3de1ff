"""What a Radio Operator can tell from a sea that acts. The cells are worked out by hand."""

import pytest
from support import compiled, scenario

import sublang

EVERYWHERE = {f"{column}{row}" for column in "ABCDE" for row in range(1, 6)}
AROUND_D3 = {f"{column}{row}" for column in "CDE" for row in (2, 3, 4)}
YELLOW_FIRST = 0  # A seed.
FROM_DOCK = "marker dock\nteam blue { start dock }"
SWIM = "event swim {\nhappens-to sea\nwhen every 1 turns\nmove beast east\n}"


def bite(*lines, when="every 1 turns"):
    return "\n".join([f"event bite {{\nwhen {when}", *lines, "}"])


def without_row(cells, row):
    return {cell for cell in cells if not cell.endswith(str(row))}


class Pond:
    """A game on 5x5 cells, with a beast on C3. Yellow begins on A5, and listens to blue."""

    def __init__(self, start, *lines, chart="", seed=0):
        chart = f"map turn-by-turn {{\nsize 5x5\nmark beast C3\n{chart}\n}}"
        self.document = compiled(scenario("rules classic", chart, "marker beast", *lines))
        self.game = sublang.Game(self.document, seed=seed)
        self.choose(cell="A5")
        self.choose(cell=start)

    def choose(self, **fields):
        choices = self.game.view(self.game.waiting_for)["choices"]
        self.game.choose(next(each for each in choices if fields.items() <= each.items()))

    def sail(self, *courses):
        """Plays a round for each of blue's courses, while yellow sails north."""
        for course in courses:
            round = self.game.round
            while self.game.round == round:
                view = self.game.view(team := self.game.waiting_for)
                way = {"direction": course if team == "blue" else "north"}
                self.choose(**{"move": way, "act": {"kind": "end"}}.get(view["asked"], {}))
        return self

    def belief(self, skill="veteran"):
        crew = sublang.Crew(self.document, None, "yellow", skill, 0)
        return set(crew.belief(self.game.view("yellow"))["blue"])


@pytest.mark.parametrize("skill", ["novice", "veteran", "ace"])
@pytest.mark.parametrize("seed", [0, 1, 2, 3])  # Either team may play last.
def test_a_bite_shows_the_boat_near_the_beast_and_no_bite_that_it_was_not(skill, seed):
    rules = SWIM, bite("if near beast 1", "damage 1")
    assert Pond("E3", *rules, seed=seed).sail("north").belief(skill) == AROUND_D3
    unhurt = Pond("A2", *rules, seed=seed).sail("north")
    assert unhurt.belief(skill) == without_row(EVERYWHERE, 5) - AROUND_D3


def test_a_bite_before_the_beast_swims_is_from_where_it_lay():
    pond = Pond("B3", "engineer none", bite("if near beast 1", "damage 1"), SWIM).sail("north")
    assert pond.belief() == {f"{column}{row}" for column in "BCD" for row in (2, 3, 4)}


def test_a_bite_on_a_roll_shows_the_boat_near_but_no_bite_shows_nothing():
    rules, beliefs = (SWIM, bite("if near beast 1", "if roll 4", "damage 1")), {}
    for seed in range(8):
        pond = Pond("E3", *rules, seed=seed).sail("north")
        beliefs[pond.game.view("blue")["boat"]["damage"]] = pond.belief()
    assert beliefs == {1: AROUND_D3, 0: without_row(EVERYWHERE, 5)}


def test_no_bite_shows_nothing_before_its_time_or_where_a_repair_may_hide_it():
    early = Pond("E3", SWIM, bite("if after 2 turns", "if near beast 1", "damage 1"))
    mended = Pond("E3", SWIM, bite("if near beast 1", "damage 1", "repair 1"))
    for pond in early, mended:
        assert pond.sail("north").belief() == without_row(EVERYWHERE, 5)


def test_a_gain_on_a_shared_track_shows_who_was_near():
    rules = "track fish { shared all }", SWIM, bite("if near beast 1", "gain fish 1")
    assert Pond("E3", *rules).sail("north").belief() == AROUND_D3


def test_a_card_hurts_only_in_the_round_in_which_it_is_drawn():
    storm = bite("unless on beast", "damage 1", when="drawn weather")
    rules, beliefs = ["deck weather { when every 1 turns }", storm], {}
    rules.append('event calm {\nhappens-to sea\nwhen drawn weather\nnote "Nothing stirs."\n}')
    for seed in range(8):
        pond = Pond("C4", *rules, seed=seed).sail("north")
        beliefs[pond.game.view("blue")["decks"]["weather"][0]] = pond.belief()
    assert beliefs == {"calm": {"C3"}, "bite": without_row(EVERYWHERE, 5)}  # By the card left.


def test_no_boat_enters_a_cell_while_it_is_blocked():
    """The beast lies on C3 during the first move, and on D3 during the second."""
    pond = Pond("A1", FROM_DOCK, SWIM, chart="mark dock A1 B3 C2 D2")
    assert pond.sail("east", "south").belief() == {"B2", "C4", "D3", "E3"}
    rules = FROM_DOCK, SWIM.replace("beast", "ice"), "marker ice { blocks yes }"
    pond = Pond("A1", *rules, chart="mark dock A1 B3 C2 D2\nmark ice C3")
    assert pond.sail("east", "south").belief() == {"B2", "E3"}


def test_a_current_does_not_carry_a_boat_into_a_blocked_cell():
    rules = FROM_DOCK, "marker drift { push east }", "marker ice { blocks yes }"
    pond = Pond("B1", *rules, chart="mark dock B1 D1\nmark drift B2 D2\nmark ice C2")
    assert pond.sail("south").belief() == {"B2", "E2"}


def test_a_jump_to_a_blocked_cell_fails():
    rules = FROM_DOCK, "marker ice { blocks yes }", "marker gate"
    chart = "mark dock B1\nmark gate B2 D2\nmark ice D2"
    pond = Pond("B1", *rules, bite("jump gate", when="enter gate"), chart=chart)
    assert pond.sail("south").belief() == {"B2"}


def test_a_ping_shows_the_sector():
    ping = "define ping {\naction event\nrole standard\ngauge 0\nblocked-by none\n}"
    echo = bite("reveal sector", when="enemy use ping")
    pond = Pond("E1", ping, echo, "engineer none", chart="sector-size 1x5", seed=YELLOW_FIRST)
    pond.choose(direction="north")
    pond.choose(kind="charge")
    assert pond.belief() == EVERYWHERE
    pond.choose(system="ping")
    assert pond.belief() == {"E1", "E2", "E3", "E4", "E5"}


@pytest.mark.parametrize(
    ("when", "lines", "cells"),
    [
        ("enter gate", ["jump exit", "if on exit", "gain fish 1"], {"E1"}),
        ("move", ["if on gate", "jump exit", "if on exit", "gain fish 1"], {"E1"}),
        ("move", ["if on gate", "jump exit", "if on exit", "jump beast"], {"C3"}),
    ],
)
def test_a_condition_below_a_jump_is_about_the_cell_jumped_to(when, lines, cells):
    rules = FROM_DOCK, "marker gate", "marker exit", "track fish", bite(*lines, when=when)
    pond = Pond("B1", *rules, chart="mark dock B1\nmark gate B2\nmark exit E1").sail("south")
    assert cells <= pond.belief() <= {"E1", "C3"}
