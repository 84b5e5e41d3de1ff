"""A crew that has more uses than are worth listing can still pick and play any of them."""

import random

import pytest
from support import model, scenario

from sublang.host.crews.crew import Crew
from sublang.host.game.match import Match
from sublang.host.game.view import View
from sublang.rules.model.geometry import indexes

MODE = model(
    scenario(
        "rules classic\nteams yellow blue green\nengineer none\nhull 99",
        "map turn-by-turn {\nsize 9x6\nsector-size 3x3\nisland B2\n}",
        "system torpedo { range any }",
        "event load {\nwhen move",
        *(f"charge {name} full" for name in ("torpedo", "mine", "drone", "sonar", "silence")),
        "}",
    )
).modes[0]


def test_picking_reaches_just_the_listed_uses_and_just_those_are_allowed():
    match, rng = Match(MODE, 0), random.Random(0)
    while (view := match.waiting).asked != "act":
        match.choose(view.choices()[0])
    assert len(view.usable()) == 5
    for system in view.usable():
        picked = {view.some_use(system, rng.choice) for _ in range(1000)}
        assert picked == set(view.uses(system)) and all(map(view.allows, picked))
    question = view.uses(view.boat.systems["drone"])[0]
    for wrong in ({"sector": 0}, {"sector": 7}, {"sector": None}, {"enemy": view.team}):
        assert not view.allows(question._replace(**wrong))


def test_a_random_crew_lists_no_cells_and_no_sectors(monkeypatch):
    def uses(view, system, listed=View.uses):
        if system.id in ("torpedo", "mine", "drone"):
            pytest.fail(f"all uses of {system.id} were listed")
        return listed(view, system)

    monkeypatch.setattr(View, "uses", uses)
    match = Match(MODE, 0)
    crews = {team.id: Crew(MODE, team.id, "random", 0) for team in MODE.teams}
    while (view := match.waiting) and match.round < 40:
        match.choose(crews[view.team].decide(view))
    assert {"strike", "lay", "ask-sector"} <= {played.step.kind for played in match.log}


@pytest.mark.parametrize("size", [20, 4096])
def test_the_indexes_of_few_and_of_many_cells(size):
    cells = random.Random(0).getrandbits(size)
    assert indexes(cells) == [index for index in reversed(range(size)) if cells >> index & 1]
