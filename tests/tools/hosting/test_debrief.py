"""The replay of a hosted game, and the schema of the replies in words."""

import pytest
from jsonschema import Draft202012Validator
from support import SCENARIOS, compiled, scenario
from tools.hosting.random_sessions import ask, random_session, states, view_of

import sublang
from sublang.tools.hosting.session import Session

_DEFINITIONS = sublang.json_schema("game")["$defs"]


def valid(session, kind, **fields):
    """The reply, if it and its request follow the schema."""
    reply = ask(session, kind, **fields)
    for value, name in (({"kind": kind, **fields}, "Request"), (reply, "Reply")):
        Draft202012Validator({"$defs": _DEFINITIONS, "$ref": f"#/$defs/{name}"}).validate(value)
    return reply


@pytest.mark.parametrize("seed", range(24))
def test_the_last_frame_is_what_the_crews_see(seed):
    _, session = random_session(seed)
    *_, state = states(session, seed, 200 if seed % 4 else 60, 0.003 if seed % 4 else 0.08)
    replay = ask(session, "replay")["replay"]
    views, last = [view_of(session, team) for team in state["teams"]], replay["frames"][-1]

    def index(cell):
        return cell["cell"] and cell["y"] * replay["width"] + cell["x"]

    def cells(at):
        bits = int(replay["sets"][at], 16)
        return {cell for cell in range(bits.bit_length()) if bits >> cell & 1}

    assert last["boats"] == [
        [index(x), x["damage"], sorted(map(index, x["mines"])), [*x.get("tracks", {}).values()]]
        for x in (view["boat"] for view in views)
    ]
    marks = {marker: cells(at) for marker, at in replay["markers"].items()}
    for frame in replay["frames"][1:]:
        for marker, cell, _ in frame["marks"]:
            marks[marker] ^= {cell}
    assert marks == {marker: {*map(index, views[0]["markers"][marker])} for marker in marks}
    resignations = [each for each in views[0]["heard"] if each["kind"] == "resign"]
    assert sum(frame["words"].count(" gives up.") for frame in replay["frames"]) == len(
        resignations
    )
    assert ("Won by" in last["words"]) == bool(state["winners"])
    assert ask(session, "state") == state


@pytest.mark.parametrize(
    "path", sorted({*SCENARIOS.glob("*.sonar")} - {SCENARIOS / "pack.sonar"}), ids=lambda x: x.stem
)
def test_every_reply_in_words_follows_the_schema(path):
    document = sublang.compile_file(path)
    session = Session(document)
    for mode in document["modes"]:
        ask(session, "new", mode=mode["id"], seed=1)
        for turn, state in enumerate(states(session, 1, 20, 0)):
            for language in ("en", "fr", "de"):
                for team in state["teams"] if turn == 15 else ():
                    said = valid(session, "describe", team=team, language=language)["description"]
                    assert said == sublang.describe(document, mode["id"], team, language)
                    valid(session, "why", team=team, language=language)
                if state["winners"] is not None:
                    valid(session, "replay", language=language)


def test_describing_another_mode_leaves_the_game_alone():
    session = Session(compiled(scenario()))
    said = valid(session, "describe", team="blue", mode="real-time")["description"]
    assert (said["mode"], ask(session, "state")["mode"]) == ("real-time", "turn-by-turn")


def test_a_game_that_ended_in_set_up_has_one_frame():
    session = Session(compiled(scenario("equipment none")))
    ask(session, "choose", choice={"kind": "dive", "cell": "B1", "x": 1, "y": 0})
    ask(session, "resign", team="blue")
    (frame,) = valid(session, "replay")["replay"]["frames"]
    assert frame["words"] == "Yellow dives on B1. Blue gives up. Won by Yellow."
    assert frame["boats"] == [[1, 0, [], []], [None, 4, [], []]]


def test_a_belief_is_that_of_the_skill_in_the_seat():
    session = Session(compiled(scenario()), seed=2)
    for _ in range(120):
        team = ask(session, "state")["waiting_for"]
        ask(session, "choose", choice=ask(session, "advise", team=team, skill="novice")["choice"])
    possible = len(ask(session, "belief", team="yellow")["belief"]["blue"])
    ask(session, "resign", team="blue")

    def believed(**skills):
        replay = valid(session, "replay", skills=skills)["replay"]
        return int(replay["sets"][replay["frames"][-2]["beliefs"][0][1]], 16).bit_count()

    assert believed() == believed(blue="novice") == possible < believed(yellow="novice")


@pytest.mark.parametrize(
    ("request_", "named"),
    [
        ({"kind": "replay"}, "until the game has ended"),
        ({"kind": "replay", "skills": ["ace"]}, "skills must be"),
        ({"kind": "replay", "skills": {"red": "ace"}}, "'red'"),
        ({"kind": "replay", "skills": {"blue": ["ace"]}}, "skill must be"),
        ({"kind": "why", "team": "red"}, "'red'"),
        ({"kind": "describe", "team": {}}, "team must be"),
        ({"kind": "describe", "team": "blue", "mode": "fast"}, "'fast'"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(request_, named):
    reply = Session(compiled(scenario())).reply(request_)
    assert reply["reason"] == "bad-request" and named in reply["message"]


def test_a_belief_follows_a_timed_jump_in_the_frame_that_tells_it():
    lines = 'marker dock { glyph "d" }', 'marker deep { glyph "p" }', "start dock", "equipment none"
    tide = "event tide {", "when start", "jump deep", "}"
    source = scenario(*lines, *tide).replace(
        "size 10x10", "\nsize 10x10\nmark dock A1\nmark deep C1\n"
    )
    session = Session(compiled(source))
    for _ in range(2):
        ask(session, "choose", choice={"kind": "dive", "cell": "A1", "x": 0, "y": 0})
    ask(session, "resign", team="yellow")
    replay = ask(session, "replay")["replay"]
    for frame, cell in zip(replay["frames"], (0, 2), strict=False):
        assert frame["boats"][1][0] == cell
        assert int(replay["sets"][frame["beliefs"][0][1]], 16) >> cell & 1
