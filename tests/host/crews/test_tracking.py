"""The tracker keeps the true cell, and draws the conclusions that a Radio Operator would."""

import pytest
from host.crews.arena import mode_of
from host.game.random_scenarios import random_mode

from sublang.host.crews.caches import sea_of
from sublang.host.crews.crew import SKILLS, Crew
from sublang.host.crews.listening import Listener
from sublang.host.game.announcements import Heard
from sublang.host.game.match import Match
from sublang.rules.model.geometry import parse_cell


@pytest.mark.parametrize("seed", range(24))
def test_no_tracker_loses_a_boat_and_no_choice_is_illegal(seed):
    match = Match(mode := random_mode(seed), seed)
    skills = {team.id: SKILLS[(seed + n) % 5] for n, team in enumerate(mode.teams)}
    crews = {team: Crew(mode, team, skill, seed) for team, skill in skills.items()}
    listeners = [Listener(mode, sea_of(mode), follows_routes=routes) for routes in (True, False)]
    while (view := match.waiting) and match.round <= 60:
        match.choose(crews[view.team].decide(view))
        for listener in listeners if match.round else ():
            listener.listen(match.heard)
            for name, contact in listener.contacts.items():
                boat = match.position.boats[name]
                assert not contact.tracker.contradictions
                assert contact.tracker.cells & boat.spot or not boat.is_afloat
    assert match.log


def blue(kind, **fields):
    return Heard(kind, "blue", 1, **fields)


def moves(*directions):
    return [blue("move", direction=direction) for direction in directions]


def belief(mode, heard, skill="veteran"):
    cells = Crew(mode, "yellow", skill, 0).belief(heard)["blue"]
    return {cell.name for cell in mode.map.board.cells(cells)}


def pond(*lines, chart=""):
    return mode_of(f"map {{\n size 5x5\n{chart}\n}}", *lines)


FROM_A1 = "marker dock", "team blue { start dock }"


def test_a_dash_cannot_cross_the_route():
    mode = pond(*FROM_A1, chart="mark dock A1")
    heard = [*moves("east", "east"), blue("use", system="silence")]
    ahead = {"C1", "D1", "E1", "C2", "C3", "C4", "C5"}
    assert belief(mode, heard) == ahead
    assert belief(mode, heard, "novice") == ahead | {"A1", "B1"}


def test_a_triggered_mine_shows_where_its_boat_was():
    heard = [blue("use", system="mine"), *moves("south", "south")]
    heard.append(blue("trigger", system="mine", cell=parse_cell("A1")))
    assert belief(pond(), heard) == {"B3", "A4", "B4"}


def test_a_current_carries_a_boat_unless_its_route_is_in_the_way():
    drift = "marker drift { push west }"
    mode = pond(*FROM_A1, drift, chart="mark dock A1\nmark drift B1 C2")
    assert belief(mode, moves("east")) == {"B1"}
    assert belief(mode, moves("east", "east", "south")) == {"B2"}


def test_surfacing_unhurt_under_ice_betrays_a_hole():
    mode = pond("surfacing {\n damage 1\n safe hole\n}", chart="mark hole B2 D4")
    assert belief(mode, [blue("surface", sector=1)]) == {"B2", "D4"}
    assert len(belief(mode, [blue("surface", sector=1), blue("damage", damage=1)])) == 23


def test_an_impossible_announcement_makes_it_begin_again():
    assert len(belief(pond(), moves(*["north"] * 5))) == 25
