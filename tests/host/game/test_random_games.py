"""Random play on random maps under invented rules."""

import gc
import random
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from typing import get_args

import pytest
from host.game import random_events, random_scenarios
from host.game.random_scenarios import lively_choice
from jsonschema import Draft202012Validator
from rules.referee.naive_runner import first_failure

import sublang
from sublang.host.game.match import Match
from sublang.host.game.plain_json import CHOICE_FIELDS, HEARD_FIELDS, choice_of
from sublang.host.game.view_reader import ViewReader
from sublang.rules.model.scenario import Victory
from sublang.rules.model.steps import Choice, Step
from sublang.rules.referee.position import Boat

WITH_EVENTS = [*range(24, 48), 131]  # The last is a mission that is lost on a track.
SEEDS = [*range(24), *WITH_EVENTS]
ROUNDS = 25


def random_document(seed):
    if seed in WITH_EVENTS:
        return random_events.random_event_document(seed)
    return random_scenarios.random_document(seed)


def random_mode(seed):
    if seed in WITH_EVENTS:
        return random_events.random_event_mode(seed)
    return random_scenarios.random_mode(seed)


def new_game(seed):
    return sublang.Game(random_document(seed), random_mode(seed).id, seed)


@pytest.fixture(scope="module")
def games():
    """Each at its end or cut off, with every view that was decided on and the choice."""
    played = []
    for seed in SEEDS:
        game, rng, decisions = new_game(seed), random.Random(seed), []
        while game.waiting_for and game.round <= ROUNDS:
            view = game.view(game.waiting_for)
            decisions.append((view, lively_choice(rng, view["choices"])))
            game.choose(decisions[-1][1])
        played.append((seed, game, decisions))
    return played


def test_the_games_hold_everything(games):
    chosen = {choice["kind"] for _, _, decisions in games for _, choice in decisions}
    heard = {each["kind"] for _, game, _ in games for each in game.view("blue")["heard"]}
    endings = {type(by[1]) for _, game, _ in games if (by := game._match.decided_by())}
    assert (chosen, endings) == ({*CHOICE_FIELDS}, {*get_args(Victory)})
    assert heard == HEARD_FIELDS.keys() - {"resign"}
    assert {2, 3, 8} <= {len(game.teams) for _, game, _ in games}


def test_every_game_ends_or_is_cut_off(games):
    for _, game, _ in games:
        assert (game.waiting_for is None) == (game.winners is not None)
        assert game.winners is not None or game.round == ROUNDS + 1


def test_records_replay_on_the_naive_engine_and_fit_the_document(games):
    for seed, game, _ in games:
        assert first_failure(random_document(seed), game.record()) is None, seed
    document = random_document(0) | {"examples": [games[0][1].record()]}
    Draft202012Validator(sublang.json_schema()).validate(document)


def test_views_choices_and_announcements_fit_the_schema(games):
    schema, shapes = sublang.json_schema("game"), {}
    for _, game, decisions in games:
        for view, choice in decisions:
            shapes["View", view["asked"]] = view | {"heard": view["heard"][:5]}
            shapes["Choice", choice["kind"], *map(type, choice.values())] = choice
        for each in (view := game.view("blue"))["heard"]:
            shapes["Announcement", each["kind"], *each, *map(type, each.values())] = each
        shapes["View", view["asked"]] = view | {"heard": []}
    Draft202012Validator.check_schema(schema)
    for (name, *_), value in shapes.items():
        Draft202012Validator(schema | {"anyOf": [{"$ref": f"#/$defs/{name}"}]}).validate(value)
    assert not Draft202012Validator(schema).is_valid({"kind": "move", "direction": "up"})


def known(view):
    boats = [
        replace(boat, sheet=None, charges=+Counter(boat.charges))
        for boat in view.position.boats.values()
    ]
    facts = view.round, view.asked, view.attack, view.used, view.heard, view.position.spent
    return boats, facts, list(view.choices())


def test_a_view_in_json_is_read_back_as_the_typed_one(games):
    for seed, game, decisions in games:
        match = Match(mode := random_mode(seed), seed)
        readers = {team: ViewReader(mode, team) for team in game.teams}
        for view, choice in decisions:
            (reader := readers[view["team"]]).read(view)
            assert known(reader.view) == known(match.waiting), seed
            match.choose(choice_of(choice))


def test_a_typed_choice_is_allowed_just_if_it_is_listed(games):
    for seed, _, decisions in games:
        match, rng = Match(random_mode(seed), seed), random.Random(seed)
        pool = [choice_of(rng.choice(view["choices"])) for view, _ in decisions]
        for _, choice in decisions:
            listed = match.waiting.choices()
            for other in rng.choices(pool, k=8):
                assert match.waiting.allows(other) == (other in listed), (seed, other)
            match.choose(choice_of(choice))


def test_a_move_that_brings_its_marks_along_plays_the_same_game(games):
    assert Choice._fields[:2] == ("kind", "team")  # A match copies the rest by position.
    for seed, game, decisions in games:
        plans = []
        for _, choice in decisions:
            if choice["kind"] == "charge":
                plans[-1] = plans[-1]._replace(charge=choice["system"])
            elif choice["kind"] == "break":
                plans[-1] = plans[-1]._replace(symbol=choice["symbol"])
            else:
                plans.append(choice_of(choice))
        match = Match(random_mode(seed), seed)
        for plan in plans:
            match.choose(plan)
        assert match.log == game._match.log


def test_games_that_differ_in_an_enemys_secrets_look_the_same(games):
    """Yellow's start, gauges, symbols, dashes and mines differ, until a difference is heard."""
    differing = 0
    for seed, _, decisions in games:
        game, rng = new_game(seed), random.Random(-seed - 1)
        for view, choice in decisions:
            other = game.waiting_for == view["team"] and game.view(view["team"])
            if not other or (other["asked"], other["heard"]) != (view["asked"], view["heard"]):
                break
            if view["team"] != "yellow":
                assert other == view, seed
                differing += 1
            elif choice["kind"] in ("dive", "charge", "break", "dash", "lay"):
                alike = [each for each in other["choices"] if each["kind"] == choice["kind"]]
                choice = rng.choice(alike or [choice])
            if choice not in other["choices"]:
                break
            game.choose(choice)
    assert differing > 500


def reachable(thing, seen):
    if id(thing) not in seen and not isinstance(thing, str | int | type):
        seen[id(thing)] = thing
        for part in gc.get_referents(thing):
            reachable(part, seen)
    return seen.values()


def test_a_typed_view_leads_to_no_other_boats_secrets(games):
    for _, game, _ in games[:6]:
        found = reachable(game._match.view("blue"), {})
        assert [each.id for each in found if isinstance(each, Boat) and each.spot] == ["blue"]
        assert not any(isinstance(each, Match | Step) for each in found)


def test_a_copy_of_a_game_goes_its_own_way(games):
    seed, ended, decisions = games[0]
    game = new_game(seed)
    for _, choice in decisions[:20]:
        game.choose(choice)
    twin = deepcopy(game)
    for _, choice in decisions[20:]:
        twin.choose(choice)
    assert (twin.record(), game.view(game.waiting_for)) == (ended.record(), decisions[20][0])
