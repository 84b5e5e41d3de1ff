"""A race that a crew does win in a whole game is never called hopeless."""

import pytest
from support import check_names, model, scenario

from sublang.host.game.match import Match


def race(gauge, clock=""):
    return scenario(
        "marker dock\nmarker port\nstart dock\nhull 20\nequipment none",
        f"victory {{\nreach port\n{clock}\n}}",
        f"system silence {{\ngauge {gauge}\nblocked-by none\n}}",
        "map turn-by-turn {\nsize 35x10\nmark dock A1\nmark port AI1\n}",
    )


def haste(choice):
    return choice.direction == "east", choice.distance, choice.system == "silence"


def rounds_of_a_sprint(text):
    game = Match(model(text).modes[0], seed=0)
    while view := game.waiting:
        choices = list(view.choices())
        if view.asked == "act":
            dashes = [each for each in choices if each.direction == "east" and each.distance]
            choices = dashes or [each for each in choices if each.kind == "end"]
        game.choose(max(choices, key=haste))
    assert game.winners
    return game.round


@pytest.mark.parametrize("gauge", [1, 2, 3, 5])
def test_a_dash_follows_the_move_and_marks_its_own_gauge(gauge):
    rounds = rounds_of_a_sprint(race(gauge))
    assert "hopeless-goal" not in check_names(race(gauge, f"after {rounds} turns draw"))
    assert "hopeless-goal" in check_names(race(gauge, f"after {rounds - 1} turns draw"))
