"""`sublang.Game` and `sublang referee`, as a frontend's author meets them."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from host.game.random_scenarios import lively_choice
from jsonschema import Draft202012Validator
from support import SCENARIOS, compiled, scenario

import sublang
from sublang.base import limits
from sublang.tools.hosting.schema import REQUEST_FIELDS

SOURCE = scenario("rules classic", "hull 1")
DIVE = {"kind": "dive", "cell": "A1", "x": 0, "y": 0}


@pytest.fixture(scope="module")
def document():
    return compiled(SOURCE)


def test_bad_arguments_are_named(document):
    with pytest.raises(ValueError, match=r"mode must be one of .*'turn-by-turn'.*, not 'turns'"):
        sublang.Game(document, "turns")
    with pytest.raises(ValueError, match=r"team must be one of \('yellow', 'blue'\), not None"):
        sublang.Game(document).view(None)
    with pytest.raises(TypeError, match="seed must be a whole number"):
        sublang.Game(document, seed="1")
    with pytest.raises(TypeError, match="document must be a compiled scenario"):
        sublang.Game(Path("duel.json"))


def test_a_broken_document_is_refused(document):
    nowhere = json.loads(json.dumps(document))
    nowhere["modes"][1]["teams"][0]["start_marker"] = "dock"
    for broken in (None, "duel.json", {}, document | {"modes": []}, nowhere):
        with pytest.raises(sublang.SublangError) as raised:
            sublang.Game(broken)
        assert {(d.check, type(d.message)) for d in raised.value.diagnostics} == {
            ("invalid-document", str)
        }


@pytest.mark.parametrize(
    "junk",
    [
        *(None, "dive", [DIVE], {}, {"kind": ["dive"]}, {"kind": "dive"}, {"kind": "end"}),
        *(DIVE | {"x": 1}, DIVE | {"team": "yellow"}, DIVE | {"cell": "K1", "x": 10}),
    ],
)
def test_junk_is_an_illegal_choice_and_changes_nothing(document, junk):
    game = sublang.Game(document, seed=1)
    before = game.view("yellow")
    with pytest.raises(sublang.IllegalChoice, match="none of the choices that are open"):
        game.choose(junk)
    assert game.view("yellow") == before


def test_values_are_fresh(document):
    def spoil(value):
        if isinstance(value, dict | list):
            for part in value.values() if isinstance(value, dict) else value:
                spoil(part)
            value.clear()

    def everything():
        return [game.view("yellow"), game.view("blue"), game.record(), game.teams]

    game = sublang.Game(document, seed=1)
    game.choose(DIVE), game.choose(DIVE)
    before = json.dumps(everything())
    spoil(everything())
    assert everything() == json.loads(before)


def test_a_check_loads_no_game():
    program = "import sys, sublang; sublang.check(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, SCENARIOS / "training.sonar"])
    assert b"sublang.compiler.project" in loaded
    assert b"sublang.host.game" not in loaded
    assert set(sublang.__all__) <= set(dir(sublang))


def talk(cli, file, lines, *options):
    result = cli("referee", file, "--seed", 3, *options, input=b"".join(lines))
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("file", ["demo.sonar", "demo.json"])
def test_the_command_plays_the_same_game(cli, document, file):
    Path(file).write_text(SOURCE if file.endswith(".sonar") else json.dumps(document))
    game, rng, requests, views = sublang.Game(document, "real-time", 3), random.Random(1), [], []
    while game.waiting_for:
        views.append(game.view(game.waiting_for))
        game.choose(choice := lively_choice(rng, views[-1]["choices"]))
        requests += [{"kind": "view", "team": views[-1]["team"]}]
        requests += [{"kind": "choose", "choice": choice}]
    requests += [{"kind": "choose", "choice": DIVE}, {"kind": "state"}, {"kind": "record"}]
    lines = [f"{json.dumps(request)}\r\n".encode() for request in requests]
    replies = talk(cli, file, [b"\xef\xbb\xbf", *lines], "--mode", "real-time")
    assert [reply["view"] for reply in replies[1:-3:2]] == views
    assert replies[-3]["message"] == "the game has ended"
    assert (replies[-2]["winners"], replies[-1]["record"]) == (game.winners, game.record())
    schema = json.loads(cli("schema", "game").stdout)
    for name, values in (("Request", requests), ("Reply", replies)):
        validator = Draft202012Validator(schema | {"anyOf": [{"$ref": f"#/$defs/{name}"}]})
        for value in values[:3] + values[-3:]:
            validator.validate(value)


def test_null_is_a_field_left_out_and_a_whole_number_may_have_a_point(cli):
    Path("demo.sonar").write_text(SOURCE)
    requests = [
        {"kind": "new", "mode": "real-time", "seed": 2},
        *({"kind": "choose", "team": t, "decision": 0, "choice": DIVE} for t in ("yellow", "blue")),
        {"kind": "view", "team": "blue", "since": 1},
        {"kind": "view", "team": "blue"},
        {"kind": "describe", "team": "blue"},
        {"kind": "resign", "team": "blue"},
        {"kind": "replay"},
        {"kind": "save"},
    ]
    spelt_out = [dict.fromkeys(REQUEST_FIELDS[each["kind"]]) | each for each in requests]
    with_points = json.loads(json.dumps(requests), parse_int=float)
    plain, *others = (
        json.dumps(talk(cli, "demo.sonar", [f"{json.dumps(line)}\n".encode() for line in lines]))
        for lines in (requests, [each | {"language": None} for each in spelt_out], with_points)
    )
    assert '"error"' not in plain
    assert others == [plain, plain]


def test_each_bad_line_gets_one_error_and_changes_nothing(cli):
    Path("demo.sonar").write_text(SOURCE)
    bad = {
        "not-json": [b"", b"{", b"\xff", b"[" * 50_000, b"9" * 5000],
        "bad-request": [
            *(b"[]", b"7", b'{"kind": []}', b'{"kind": "view", "team": {}}', b'{"kind": "choose"}'),
            b" " * 3 * limits.REQUEST_BYTES,
        ],
        "illegal-choice": [b'{"kind": "choose", "choice": null}'],
    }
    lines = [line + b"\n" for lines in bad.values() for line in lines]
    first, *errors, last = talk(cli, "demo.sonar", [*lines, b'{"kind": "state"}'])
    assert [error["reason"] for error in errors] == [key for key in bad for _ in bad[key]]
    assert first == last


def test_a_reply_comes_before_the_next_request_is_sent():
    command = [sys.executable, "-m", "sublang", "referee", SCENARIOS / "first-duel.sonar"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        team = json.loads(host.stdout.readline())["waiting_for"]
        host.stdin.write(json.dumps({"kind": "view", "team": team}).encode() + b"\n")
        host.stdin.flush()
        assert json.loads(host.stdout.readline())["view"]["asked"] == "dive"
    assert host.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["-"], 2, "name a file"),
        (["gone.sonar"], 2, "there is no file"),
        (["packed"], 2, "name a scenario in it"),
        (["packed/demo.sonar", "--mode", "real-time"], 2, "has no real-time map"),
        (["bad.json"], 1, "not valid JSON"),
    ],
)
def test_the_command_refuses_what_it_cannot_host(cli, arguments, code, words):
    Path("packed").mkdir()
    Path("packed/demo.sonar").write_text("scenario demo\nmap turn-by-turn { size 10x10 }\n")
    Path("bad.json").write_text("{")
    result = cli("referee", *arguments)
    assert (result.exit_code, result.stdout, words in result.stderr) == (code, "", True)
