"""No view tells of another crew's rolls or secret goal, nor of any chance that is yet to come."""

import json
import random
from pathlib import Path

import pytest
from host.game.random_scenarios import lively_choice
from host.game.test_random_games import reachable
from support import compiled

import sublang
from sublang.compiler.document.loading import load_scenario
from sublang.compiler.examples.playing import run_example
from sublang.host.game.public import hosted, match_of
from sublang.rules.model.scenario import Have
from sublang.rules.referee.chance import SeededChance
from sublang.tools.hosting.session import Session

KEPT = Path(__file__).with_name("kept")
SOURCE = (KEPT / "sea.sonar").read_text("utf-8")
WAYS = [("turn-by-turn", False), ("real-time", False), ("real-time", True)]
ROUNDS = 13  # Two minutes of real time.
each_way = pytest.mark.parametrize(("mode", "live"), WAYS)


def begun(mode, live, seed=1, source=SOURCE):
    return hosted(load_scenario(compiled(source)), mode, seed, live, first="yellow")


def in_step(games, seed=0):
    """Makes the first game's random choices in all. Yields before each, while they all go on."""
    rng, leader = random.Random(seed), games[0]
    while leader.round <= ROUNDS and all(game.winners is None for game in games):
        yield
        is_running = leader.seconds is not None and leader.round
        if is_running and (not leader.waiting or rng.random() < 0.2):
            for game in games:
                game.tick(10)
        else:
            team = rng.choice(leader.waiting)
            choice = lively_choice(rng, leader.view(team)["choices"])
            for game in games:
                game.choose(choice, team)


class OtherDie(SeededChance):
    """One team's die shows the opposite side."""

    def roll(self, team):
        return 7 - super().roll(team) if team == "yellow" else super().roll(team)


@each_way
def test_an_enemys_rolls_change_nothing_in_a_view_but_what_is_announced(mode, live):
    # With luck yellow rolls a second time, so the twins also differ in how many rolls there are.
    source = SOURCE.replace("  damage 1\n", "  lose luck 1\n")
    source = source.replace("gain luck 1", "if roll 2\ngain luck 1")
    one, other = games = [begun(mode, live, source=source) for _ in range(2)]
    match_of(other).position.chance = OtherDie(1)
    for _ in in_step(games):
        assert one.view("blue") == other.view("blue")
    rolls = [[e["value"] for e in g.view("yellow")["felt"] if e["kind"] == "roll"] for g in games]
    assert len(rolls[0]) != len(rolls[1])
    assert {"roll", "draw"} <= {each["kind"] for each in one.view("blue")["heard"]}


@each_way
def test_an_enemys_cell_changes_nothing_in_a_view_while_nothing_tells_it(mode, live):
    """Yellow sails north from two cells. Only on one is it near the beast, and so rolls."""
    source = SOURCE.replace("when move", "when move\nif near harbour 3").replace("  damage 1\n", "")
    games = [begun(mode, live, source=source) for _ in range(2)]
    for game, start in zip(games, ["A9", "G10"], strict=True):
        starts = {"yellow": start, "blue": "D10"}
        while game.round < 7:
            for team in game.waiting[:2]:
                choices = game.view(team)["choices"]
                wishes = {"cell": starts[team]}, {"kind": "move", "direction": "north"}
                fitting = (c for w in wishes for c in choices if w.items() <= c.items())
                wanted = next(fitting, choices[0])
                is_acting = game.view(team)["asked"] == "act"
                game.choose({"kind": "end"} if is_acting else wanted, team)
            if live and game.round and game.view("blue")["asked"] == "move":
                game.tick(10)
    one, other = games
    assert one.view("blue") == other.view("blue")
    rolled = [{e["event"] for e in g.view("yellow")["felt"] if e["kind"] == "roll"} for g in games]
    assert ["find" in each for each in rolled] == [True, False]


def sealed(goal):
    return f"{SOURCE}team yellow {{\nvictory {{\n{goal}\nsecret yes\n}}\n}}\n"


GOALS = "have luck 39", "reach harbour surfaced", "after 30 turns win\nafter 9 minutes most luck"


@each_way
def test_an_enemys_secret_goal_changes_no_view_and_no_advice(mode, live):
    games = [begun(mode, live, source=sealed(goal)) for goal in GOALS]
    crews = [sublang.Crew(compiled(sealed(goal)), mode, "blue", "ace", 0) for goal in GOALS]
    for _ in in_step(games):
        view, *others = (game.view("blue") for game in games)
        assert others == [view, view]
        if view["asked"] and view["round"] < 4:
            assert len({json.dumps(crew.decide(view)) for crew in crews}) == 1
    assert games[0].round > ROUNDS


def test_a_typed_view_leads_to_no_chance_and_no_enemys_secret_goal():
    match = match_of(begun(*WAYS[0], source=sealed(GOALS[0])))
    for team, knows in ("yellow", True), ("blue", False):
        found = reachable(match.view(team), {})
        assert not any(isinstance(each, SeededChance) for each in found)
        assert any(isinstance(each, Have) for each in found) == knows


def refusal(game, team):
    with pytest.raises(sublang.IllegalChoice) as caught:
        game.choose({"kind": "move", "direction": "up"}, team)
    return str(caught.value)


class OtherFuture(SeededChance):
    """The chance of one seed for so many rolls and cards, and then that of another."""

    def __init__(self, seed, alike):
        super().__init__(seed)
        self.alike = alike

    def _next(self, source):
        self.alike -= 1
        return super()._next(source) + (self.alike < 0)


@each_way
@pytest.mark.parametrize("alike", [0, 7, 15])
def test_no_view_or_refusal_foretells_a_roll_or_a_card(mode, live, alike):
    one, other = games = [begun(mode, live) for _ in range(2)]
    chance = match_of(other).position.chance = OtherFuture(1, alike)
    for _ in in_step(games):
        if chance.alike < 0:
            break
        for team in one.teams:
            assert (one.view(team), refusal(one, team)) == (other.view(team), refusal(other, team))
    assert any(one.view(team) != other.view(team) for team in one.teams)


@each_way
def test_looking_refusals_and_advice_use_up_no_chance(mode, live):
    game = begun(mode, live)
    session = Session(compiled(SOURCE))
    session.reply({"kind": "load", "saved": game.save()})
    rng, ask = random.Random(0), lambda kind, **fields: session.reply({"kind": kind, **fields})
    while game.round < 7:
        if live and game.round and (not game.waiting or rng.random() < 0.3):
            game.tick(10)
            ask("tick", seconds=10)
            continue
        team = rng.choice(game.waiting)
        assert ask("choose", team=team, choice={"kind": "pass"})["kind"] == "error"
        choice = ask("advise", team=team, skill="veteran")["choice"]
        game.choose(choice, team)
        ask("choose", team=team, choice=choice)
    assert ask("view", team="blue")["view"] == game.view("blue")


@each_way
def test_a_loaded_game_has_the_same_future_and_its_record_replays(mode, live):
    document, games = compiled(SOURCE), [game := begun(mode, live)]
    for count, _ in enumerate(in_step(games)):
        if count % 25 == 5:
            games.append(sublang.Game.load(document, json.loads(json.dumps(game.save()))))
    for loaded in games[1:]:
        assert [*map(loaded.view, game.teams)] == [*map(game.view, game.teams)]
    script = (record := game.record())["script"]
    assert any(line["kind"] == "dice" for line in script)
    assert any(line.get("cards") for line in script)
    replay = load_scenario(document | {"examples": [record]})
    assert run_example(replay.mode(mode), replay.examples[0]) is None


@pytest.mark.parametrize("name", ["turns", "live"])
def test_a_kept_save_loads_with_the_rolls_and_cards_that_it_had(name):
    """Users keep such files. Under `frontend`, each has the chance that blue had seen."""
    saved = json.loads((KEPT / "sea" / f"{name}.json").read_bytes())
    assert chance_seen(sublang.Game.load(compiled(SOURCE), saved)) == saved["frontend"]


def chance_seen(game):
    view = game.view("blue")
    return {
        "cards": [each["event"] for each in view["heard"] if each["kind"] == "draw"],
        "sea": [each["value"] for each in view["heard"] if each["kind"] == "roll"],
        "blue": [each["value"] for each in view["felt"] if each["kind"] == "roll"],
    }
