"""`why` tells a crew the reason for all that it cannot do, and for nothing else."""

import pytest
from support import compiled, scenario, systems_of
from tools.hosting.random_sessions import ask, random_session, states, view_of

from sublang.tools.hosting.session import Session


@pytest.mark.parametrize("seed", range(18))
def test_it_names_exactly_what_the_choices_lack(seed):
    document, session = random_session(seed)
    for turn, state in enumerate(states(session, seed, 250)):
        for team in {*state["waiting"][:1], state["teams"][turn % len(state["teams"])]}:
            view, why = view_of(session, team), ask(session, "why", team=team)
            boat, choices = view["boat"], view["choices"]
            ways = {each["direction"] for each in choices if each["kind"] == "move"}
            assert set(why["moves"]) == {"north", "east", "south", "west"} - ways
            uses = {(each["kind"], each.get("system")) for each in choices}
            assert set(why["systems"]) == {
                id
                for id, system in systems_of(document, team, state["mode"]).items()
                if system["role"] != "upgrade" or id == boat["carries"]
                if (system["action"], id) not in uses
            }
            live = {each["cell"] for each in choices if each["kind"] == "trigger"}
            assert set(why["mines"]) == {
                x["system"] for x in boat["mines"] if x["cell"] not in live
            }


class Duel:
    """Yellow moves first, from B1. Blue lies at F6."""

    def __init__(self, *lines, marks="", **new):
        chart = f"map {{\nsize 10x10\nisland A1\n{marks}\n}}"
        self.session = Session(compiled(scenario(chart, "equipment none", *lines)))
        saved = ask(self.session, "new", **new) and ask(self.session, "save")["saved"]
        ask(self.session, "load", saved=saved | {"first": "yellow"})
        assert self.why("moves", "east") == "The game has not begun yet."
        self.play("yellow", kind="dive", cell="B1")
        self.play("blue", kind="dive", cell="F6")

    def play(self, team="yellow", **fields):
        choices = view_of(self.session, team)["choices"]
        choice = next(each for each in choices if fields.items() <= each.items())
        ask(self.session, "choose", team=team, choice=choice)

    def why(self, part, id, team="yellow", language="en"):
        return ask(self.session, "why", team=team, language=language)[part].get(id)


def test_a_marker_that_blocks_the_way_is_named():
    duel = Duel('marker ice {\ntitle "Ice"\nblocks yes\n}', marks="mark ice C1")
    assert duel.why("moves", "east") == "C1 is blocked by “Ice”."


def test_the_reasons_of_a_turn():
    duel = Duel("system drone { gauge 1 }")
    assert duel.why("moves", "north") == "The boat would leave the map."
    assert duel.why("moves", "west") == "A1 is an island."
    assert duel.why("moves", "west", language="fr") == "A1 est une île."
    assert duel.why("moves", "west", "blue") == "Wait for another crew to decide."
    duel.play(direction="east")
    assert duel.why("moves", "south") == "Finish marking your move first."
    duel.play(kind="charge", system="drone")
    duel.play(kind="break", symbol="E3")
    assert duel.why("moves", "south") == "You cannot move again in this turn."
    assert duel.why("systems", "torpedo") == "Its gauge is at 0 of 3."
    assert duel.why("systems", "drone") is None
    duel.play(kind="end")
    duel.play("blue", kind="surface")
    assert duel.why("moves", "west", "blue") == "You have surfaced, and must wait."
    assert duel.why("moves", "west") == "B1 is on your route."
    assert duel.why("systems", "drone") == "Move first: a system is used after the move."
    duel.play(direction="east")
    duel.play(kind="charge")
    duel.play(kind="break", symbol="E1")
    assert duel.why("systems", "drone") == "A breakdown stops it: E1."
    ask(duel.session, "resign", team="blue")
    assert duel.why("systems", "drone") == "The game is over."


FREE = "gauge 0\nblocked-by none\nuses 1\n"


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("action event\ncosts gold 2", "It costs 2 from “Gold”, and you have 0."),
        ("action repair", "There is no damage to mend."),
        ("action counter\nstops torpedo", "It serves only to cancel an attack by: Torpedo."),
        ("action dash\nmin-range 10\nrange 12", "No direction is clear for far enough."),
    ],
)
def test_the_reasons_of_a_system(lines, reason):
    own = f"define gadget {{\nrole standard\n{FREE}{lines}\n}}"
    duel = Duel(own, 'track gold { title "Gold" }', live=True)
    assert duel.why("systems", "gadget") == reason


def test_the_reasons_of_a_live_game():
    duel = Duel(f"system drone {{\n{FREE}}}", f"system mine {{\n{FREE}}}", live=True)
    assert duel.why("systems", "drone") is None
    duel.play(kind="lay", cell="C1")
    assert duel.why("moves", "east") == "Your own mine lies on C1."
    assert duel.why("systems", "mine") == "The system has been used as often as a game allows."
    assert duel.why("systems", "drone") == "You must move before you use another system."
    duel.play(kind="surface")
    assert duel.why("mines", "mine") == "You have surfaced, and must wait."
    ask(duel.session, "tick", seconds=30)
    assert duel.why("mines", "mine") is None
