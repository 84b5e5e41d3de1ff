"""Saved games, and random games that are live or in which crews resign."""

import json
import random
from copy import deepcopy
from functools import cache, reduce
from pathlib import Path

import pytest
from host.game.random_events import random_event_document, random_event_mode
from host.game.random_scenarios import lively_choice
from jsonschema import Draft202012Validator
from rules.referee.naive_runner import first_failure
from support import compiled, scenario

import sublang
from sublang.base import limits
from sublang.host.crews.crew import SKILLS
from sublang.host.game.plain_json import CHOICE_FIELDS
from sublang.tools.hosting.session import Session

SEEDS = range(16)


def views(game):
    return [game.view(team) for team in game.teams]


@cache
def played(seed):
    """A random game, of which one in two is live, and how it stood at some moments."""
    rng, moments = random.Random(seed), []
    game = sublang.Game(random_event_document(seed), seed=seed, live=bool(seed % 2))
    for _ in range(250):
        if game.winners is not None:
            break
        if rng.random() < 0.02:
            moments.append((json.dumps(game.save()), views(game)))
        if rng.random() < (0.05 if seed % 4 > 1 and not game.round else 0.005):
            game.resign(rng.choice(game.waiting or game.teams[:1]))
        elif seed % 2 and (not game.waiting or rng.random() < 0.2):
            game.tick(rng.random() * 12)
        else:
            view = game.view(rng.choice(game.waiting))
            game.choose(lively_choice(rng, view["choices"]), view["team"], view["decision"])
    return game, [*moments, (json.dumps(game.save()), views(game))]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_loaded_game_stands_as_it_did(seed):
    for text, then in played(seed)[1]:
        loaded = sublang.Game.load(random_event_document(seed), json.loads(text))
        assert (views(loaded), loaded.save()) == (then, json.loads(text))


def test_the_games_hold_every_entry_and_fit_the_schema():
    validator, kinds = Draft202012Validator(sublang.json_schema("game")), {}
    for seed in SEEDS:
        saved, view = played(seed)[0].save(), played(seed)[0].view("blue")
        kinds |= {e["kind"]: saved | {"log": [e]} for e in saved["log"]}
        kinds |= {e["kind"]: view | {"heard": [], "felt": [e]} for e in view["felt"]}
    assert {"choose", "tick", "resign", "sailed", "carried", "event", "overload"} <= kinds.keys()
    for value in kinds.values():
        validator.validate(value)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_crew_knows_of_the_others_what_they_know_and_its_own_way(seed):
    for _, then in played(seed)[1]:
        for view in then:
            way = [each["cell"] for each in view["felt"] if "cell" in each] or [None]
            assert way[-1] == view["boat"]["cell"]
            for other in (each for each in then if each is not view and view["round"]):
                known = dict(view["others"][other["team"]])
                assert known.pop("tracks").items() <= other["boat"].get("tracks", {}).items()
                assert known.items() <= other["boat"].items()


@pytest.mark.parametrize("seed", SEEDS)
def test_since_leaves_out_only_what_came_before(seed):
    game = played(seed)[0]
    whole = game.view("blue")
    since = len(whole["heard"]) // 2
    felt = [each for each in whole["felt"] if each["after"] >= since]
    later = {"since": since, "heard": whole["heard"][since:], "felt": felt}
    assert game.view("blue", since) == whole | later
    with pytest.raises(ValueError, match="since must be from 0 to"):
        game.view("blue", len(whole["heard"]) + 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_crew_that_asks_only_for_what_is_new_misses_nothing(seed):
    game, rng = sublang.Game(random_event_document(seed), seed=seed), random.Random(seed)
    heard, felt = [], {}
    while True:
        view = game.view("blue", len(heard))
        heard += view["heard"]
        felt |= {each["number"]: each for each in view["felt"]}
        if not game.waiting or game.round > 5:
            break
        game.choose(lively_choice(rng, game.view(game.waiting_for)["choices"]))
    whole = game.view("blue")
    assert (heard, list(felt.values())) == (whole["heard"], whole["felt"])


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_to_play_is_to_take_the_advice_while_one_is_asked_in_the_round(seed):
    one, other = sessions = [Session(random_event_document(seed)) for _ in range(2)]
    for each in sessions:
        state = each.reply({"kind": "new", "seed": seed, "live": bool(seed % 2)})
    for _ in range(12):
        if not (team := state["waiting_for"]):
            break
        crew, begun = {"team": team, "skill": "novice"}, state["round"]
        while team in state["waiting"] and state["round"] == begun:
            choice = other.reply({"kind": "advise", **crew})["choice"]
            state = other.reply({"kind": "choose", "team": team, "choice": choice})
            if seed % 2:
                break
        assert one.reply({"kind": "play", **crew}) == state
        assert one.reply({"kind": "save"}) == other.reply({"kind": "save"})


@pytest.mark.parametrize("seed", SEEDS)
def test_the_record_of_such_a_game_replays(seed):
    assert first_failure(random_event_document(seed), played(seed)[0].record()) is None


@pytest.mark.parametrize("seed", range(10))
def test_crews_play_live_games_and_lose_no_boat(seed):
    session, rng = Session(random_event_document(seed)), random.Random(seed)

    def ask(kind, **fields):
        reply = session.reply({"kind": kind, **fields})
        assert reply["kind"] != "error", reply
        return reply

    state, checked = ask("new", live=True, seed=seed), 0
    while state["winners"] is None and state["round"] < 15:
        for team in rng.sample(state["teams"], len(state["teams"])):
            if team in state["waiting"]:
                # A person who leaves the marks to the computer, or a computer throughout.
                choice = ask("advise", team=team, skill=rng.choice(SKILLS) if seed % 2 else "ace")
                state = ask("choose", team=team, choice=choice["choice"])
        for enemy, cells in ask("belief", team="blue")["belief"].items() if state["round"] else ():
            assert ask("view", team=enemy)["view"]["boat"]["cell"] in cells
            checked += 1
        state = ask("tick", seconds=3)
    assert checked or state["round"] <= 1 or random_event_mode(seed).is_mission


DUEL = scenario("rules classic")
# Users keep such files, so this one must load for ever.
SAVED = {
    "format": "sublang.game", "format_version": 1, "scenario": "demo", "rules": "cff0617599b9cc4e",
    "mode": "turn-by-turn", "seed": 1, "live": False, "drill": 30.0, "first": "blue",
    "log": [
        {"kind": "choose", "team": team, "choice": {"kind": "dive", "cell": "A1", "x": 0, "y": 0}}
        for team in ("yellow", "blue")
    ],
}  # fmt: skip


@pytest.mark.parametrize("first", ["yellow", "blue"])
def test_a_save_holds_the_lot_and_outlives_new_words(first):
    retitled = compiled(scenario("rules classic", 'team blue { title "Navy" }', 'briefing "Go"'))
    assert sublang.Game.load(retitled, SAVED | {"first": first, "seats": []}).waiting == [first]


@pytest.mark.parametrize(
    ("source", "saved", "cause"),
    [
        (DUEL, [SAVED], "this is no saved game"),
        (DUEL, SAVED | {"format_version": 2}, "a newer version"),
        (DUEL, SAVED | {"format_version": 2.0}, "a newer version"),
        (DUEL, SAVED | {"log": None}, "damaged at log"),
        (DUEL, {name: SAVED[name] for name in SAVED if name != "seed"}, "damaged at seed"),
        (DUEL, SAVED | {"first": "mauve"}, "damaged at first"),
        (DUEL, SAVED | {"live": True}, "damaged at live"),
        (DUEL, SAVED | {"log": SAVED["log"][::-1]}, r"damaged at log\[0\]"),
        (DUEL, SAVED | {"log": [{"kind": "tick", "seconds": 1}]}, r"damaged at log\[0\]"),
        (DUEL + "hull 5\n", SAVED, "the rules or the map have changed"),
        (DUEL + "hull 5\n", SAVED | {"scenario": "raid"}, "a game of 'raid', not of 'demo'"),
    ],
)
def test_a_damaged_or_foreign_save_is_refused_with_its_cause(source, saved, cause):
    with pytest.raises(ValueError, match=cause):
        sublang.Game.load(compiled(source), deepcopy(saved))
    session = Session(compiled(source))
    before = session.reply({"kind": "save"})
    reply = session.reply({"kind": "load", "saved": saved, "language": "fr"})
    assert (reply["reason"], "partie" in reply["message"]) == ("bad-save", True)
    assert session.reply({"kind": "save"}) == before


def test_a_save_that_is_nested_too_deeply_is_refused():
    saved = SAVED | {"log": reduce(lambda inner, _: [inner], range(50_000), [])}
    assert Session(compiled(DUEL)).reply({"kind": "load", "saved": saved})["reason"] == "bad-save"


def test_a_save_outlives_every_text():
    def worded(text):
        title, note = f'title "{text}"', f'note "{text}"'
        return compiled(
            scenario(
                title,
                f'team blue {{\n{title}\n{note}\nbriefing "{text}"\n}}',
                f"system mine {{\n{title}\n{note}\n}}",
                f"track gold {{\n{title}\n{note}\nmax 3\n}}",
                f"event wage {{\n{title}\n{note}\nwhen move\ngain gold 1\nplace wake\n}}",
                f'marker wake {{\n{title}\n{note}\nglyph "{text[0]}"\n}}',
                f"victory {{\nsink all\n{note}\n}}",
            )
        )

    saved = sublang.Game(worded("before")).save()
    assert sublang.Game.load(worded("later"), saved).save() == saved


def test_a_live_game_may_have_its_last_millisecond():
    game = sublang.Game(document := compiled(DUEL), live=True)
    for entry in SAVED["log"]:
        game.choose(entry["choice"], entry["team"])
    game.tick(limits.LIVE_SECONDS - 0.002)
    game.tick(0.002)
    assert sublang.Game.load(document, game.save()).seconds == limits.LIVE_SECONDS


KEPT = Path(__file__).with_name("kept")


def test_the_saves_of_the_first_format_load_and_stand_as_they_stood():
    """Users keep such files. Under `frontend`, each has how the game stood when it was saved."""
    document, kinds = sublang.compile_file(KEPT / "everything.sonar"), set()
    for path in KEPT.glob("*.json"):
        game = sublang.Game.load(document, saved := json.loads(path.read_bytes()))
        assert len(game.view("blue")["heard"]) == saved["frontend"]["heard"]
        for team, boat in saved["frontend"]["boats"].items():
            assert boat.items() <= game.view(team)["boat"].items()
        kinds |= {entry.get("choice", entry)["kind"] for entry in saved["log"]}
    assert kinds == {*CHOICE_FIELDS, "tick", "resign"}
