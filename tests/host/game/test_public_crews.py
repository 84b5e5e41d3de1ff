"""`sublang.Crew` plays through JSON the very games that a playtest plays without."""

import pytest
from host.game.random_scenarios import random_document, random_mode

import sublang
from sublang.host.crews.crew import SKILLS, Crew
from sublang.host.game.match import Match

ROUNDS = 25


def play(crews, seed):
    game = sublang.Game(random_document(seed), random_mode(seed).id, seed)
    while game.waiting_for and game.round <= ROUNDS:
        view = game.view(game.waiting_for)
        game.choose(crews[view["team"]].decide(view))
    return game


def crews_for(seed, skill):
    document, mode = random_document(seed), random_mode(seed)
    return {team.id: sublang.Crew(document, mode.id, team.id, skill, seed) for team in mode.teams}


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("seed", range(8))
def test_the_same_seeds_give_the_same_game(skill, seed):
    match = Match(mode := random_mode(seed), seed)
    crews = {team.id: Crew(mode, team.id, skill, seed) for team in mode.teams}
    while (view := match.waiting) and match.round <= ROUNDS:
        match.choose(crews[view.team].decide(view))
    assert play(crews_for(seed, skill), seed)._match.log == match.log


def test_a_crew_starts_afresh_on_another_game():
    crews = crews_for(0, "veteran")
    assert play(crews, 0).record() == play(crews, 0).record()


def test_bad_arguments_are_named():
    document = random_document(0)
    with pytest.raises(ValueError, match=r"team must be one of .*, not 'mauve'"):
        sublang.Crew(document, "real-time", "mauve")
    with pytest.raises(ValueError, match=r"skill must be one of .*, not 'admiral'"):
        sublang.Crew(document, "real-time", "blue", "admiral")
    game, crew = sublang.Game(document, "real-time"), sublang.Crew(document, "real-time", "blue")
    idle = game.view("blue")
    for view, words in (
        (None, "view must be"),
        (game.view("yellow"), "view must be"),
        (idle, "asks 'blue' nothing"),
        (idle | {"asked": "dive", "boat": {}}, "no view of this scenario"),
        (idle | {"asked": "dive", "heard": [7]}, "no view of this scenario"),
        (idle | {"asked": "dance"}, "no view of this scenario"),
    ):
        with pytest.raises(ValueError, match=words):
            crew.decide(view)
