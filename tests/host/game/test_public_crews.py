"""`sublang.Crew` plays through JSON the very games that a playtest plays without."""

import json
import random
from contextlib import suppress
from functools import reduce

import pytest
from host.game.random_scenarios import random_document, random_mode

import sublang
from sublang.host.crews.crew import SKILLS, Crew
from sublang.host.game.match import Match

ROUNDS = 25


def play(crews, seed):
    """On odd seeds, each view leaves out what that crew has heard."""
    game = sublang.Game(random_document(seed), random_mode(seed).id, seed)
    heard = dict.fromkeys(game.teams, 0)
    while game.waiting_for and game.round <= ROUNDS:
        view = game.view(game.waiting_for, since=heard[game.waiting_for])
        heard[view["team"]] += len(view["heard"]) * (seed % 2)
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
        (idle | {"asked": "dive", "boat": {}}, "malformed at boat.cell"),
        (idle | {"asked": "dive", "heard": [7]}, r"malformed at heard\[0\]"),
        (idle | {"asked": "dance"}, "malformed at asked"),
        (idle | {"asked": "dive"}, "this view's choices lack"),
        (idle | {"asked": "dive", "mode": "turn-by-turn"}, "not of the mode 'real-time'"),
        (idle | {"asked": "dive", "since": 3}, "leaves out announcements"),
        (idle | {"asked": "dive", "since": 0.5}, "since must be a whole number"),
        (idle | {"asked": "dive", "since": -1}, "malformed at since"),
        (idle | {"boat": reduce(lambda inner, _: [inner], range(50_000), [])}, "malformed"),
        (idle | {"asked": "counter"}, "no view of this scenario"),
    ):
        with pytest.raises(ValueError, match=words):
            crew.decide(view)


def views_of_a_game(seed):
    game, crews = (
        sublang.Game(random_document(seed), random_mode(seed).id, seed),
        crews_for(seed, "veteran"),
    )
    while game.waiting_for and game.round <= 8:
        yield game, crews[game.waiting_for], (view := game.view(game.waiting_for))
        game.choose(crews[view["team"]].decide(view))


def spoiled(value, rng):
    """A copy in which one value, at any depth, is missing or is something else."""
    if not (isinstance(value, dict | list) and value) or rng.random() < 0.1:
        return rng.choice([None, -1, 63, 10**6, 1.5, "", "blue", "N1", [], {}, [[]], True])
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.2:
        del copy[key]
    else:
        copy[key] = spoiled(copy[key], rng)
    return copy


@pytest.mark.parametrize("seed", range(3))
def test_a_spoiled_view_gives_a_value_error_or_one_of_its_choices(seed):
    rng, tried, taken = random.Random(seed), 0, 0
    for _, crew, view in views_of_a_game(seed):
        bad, tried = spoiled(view, rng), tried + 1
        with suppress(ValueError):
            assert crew.decide(bad) in bad["choices"]
            taken += 1
    assert 0 < taken < tried


@pytest.mark.parametrize("seed", range(3))
def test_a_belief_holds_each_enemys_cell_and_changes_no_decision(seed):
    for game, crew, view in views_of_a_game(seed):
        for enemy, cells in crew.belief(view).items() if game.round else ():
            assert game.view(enemy)["boat"]["cell"] in cells
    assert crew.belief(game.view(view["team"])).keys() < {*game.teams}
    *_, (undisturbed, _, _) = views_of_a_game(seed)
    assert game.save() == undisturbed.save()


def test_a_view_with_only_the_fields_of_a_frontends_own_host_is_enough():
    fields = "team", "round", "asked", "choices", "heard", "attack"
    boat = "cell", "x", "y", "route", "carries", "charges", "damage", "breakdowns", "mines"
    crews = crews_for(0, "veteran")
    for _, crew, view in views_of_a_game(0):
        bare = {name: view[name] for name in fields} | {"boat": {f: view["boat"][f] for f in boat}}
        assert crews[view["team"]].decide(bare) == crew.decide(view)


def test_a_view_whose_numbers_all_have_a_point_is_the_same_view():
    crews, heard = crews_for(0, "veteran"), {}
    for game, crew, view in views_of_a_game(0):
        news = json.dumps(game.view(team := view["team"], heard.get(team, 0)))
        heard[team] = len(view["heard"])
        assert crews[team].decide(json.loads(news, parse_int=float)) == crew.decide(view)
