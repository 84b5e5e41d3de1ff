"""Under any events a crew chooses legally, keeps the true cell, and goes by its view alone."""

import pytest
from host.crews.arena import play
from host.crews.soundness import assert_true, follow, follow_in_json, listeners_of
from host.game.random_events import random_event_document, random_event_mode

import sublang
from sublang.host.crews.crew import SKILLS, Crew
from sublang.host.game.match import Match
from sublang.host.game.plain_json import heard_of


def play_out(seed, rounds=30):
    match = Match(mode := random_event_mode(seed), seed)
    crews = {t.id: Crew(mode, t.id, SKILLS[(seed + n) % 5], seed) for n, t in enumerate(mode.teams)}
    listeners = listeners_of(mode)
    while (view := match.waiting) and match.round <= rounds:
        for listener in listeners if match.round else ():
            assert_true(listener, match)
        match.choose(crews[view.team].decide(view))
    return match


@pytest.mark.parametrize("seed", range(40))
def test_no_tracker_loses_a_boat_and_no_choice_is_illegal(seed):
    assert play_out(seed).log


@pytest.mark.parametrize("seed", [*range(12), 102])
def test_no_tracker_loses_a_boat_that_sails_at_random_in_turns_or_live(seed):
    assert follow(seed, rounds=12)


def test_the_public_crew_loses_no_boat_at_any_skill():
    assert sum(follow_in_json(seed, rounds=4) for seed in range(4)) > 100


@pytest.mark.parametrize("seed", range(12))
def test_a_fresh_crew_decides_the_same_from_the_same_view(seed):
    match = Match(mode := random_event_mode(seed), seed)
    crews = {team.id: Crew(mode, team.id, "veteran", seed) for team in mode.teams}
    while (view := match.waiting) and match.round <= 10:
        choice = crews[view.team].decide(view)
        assert Crew(mode, view.team, "veteran", seed).decide(view) == choice
        match.choose(choice)


@pytest.mark.parametrize("seed", range(6))
def test_the_public_crew_plays_the_same_game(seed):
    mode, document = random_event_mode(seed), random_event_document(seed)
    game = sublang.Game(document, mode.id, seed=seed)
    crews = {team: sublang.Crew(document, mode.id, team, seed=seed) for team in game.teams}
    while game.waiting_for and game.round <= 10:
        game.choose(crews[game.waiting_for].decide(game.view(game.waiting_for)))
    heard = play(mode, ["veteran"], seed, rounds=10).heard
    assert [heard_of(each, mode.map.board) for each in game.view(game.teams[0])["heard"]] == heard
