"""`sublang referee --against`, on our own host, a faulty one and the naive one."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest
from support import ROOT, SCENARIOS

import sublang
from sublang.tools.hosting import foreign_host
from sublang.tools.hosting.differences import differences
from sublang.tools.hosting.session import Session

DUEL = "scenario duel\nmap { size 5x5 }\nhull 2\n"
PYTHON = f'"{sys.executable}"'


@pytest.fixture
def against(cli):
    Path("duel.sonar").write_text(DUEL, encoding="utf-8")
    return lambda command, *more: cli("referee", "duel.sonar", "--against", command, *more)


def faulty(fault):
    return f'{PYTHON} "{Path(__file__).with_name("faulty_host.py")}" {fault}'


@pytest.mark.parametrize("options", [[], ["--live"]])
def test_our_own_host_agrees(against, options):
    result = against(f"{PYTHON} -m sublang referee", "--games", 2, *options)
    assert result.exit_code == 0, result.output
    assert re.fullmatch(r"The hosts agree on all [\d,]{2,} views of 2 games\.\n", result.output)


@pytest.mark.parametrize("options", [["--games=2"], ["--games=1", "--live"]])
def test_the_naive_host_agrees_with_no_more_than_the_docs_ask(against, monkeypatch, options):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    result = against(f"{PYTHON} -m host.game.naive_views", *options)
    assert result.exit_code == 0, result.output


def test_the_order_of_sets_and_the_spelling_of_numbers_are_free(against):
    assert against(faulty("shuffles"), "--games", 1).exit_code == 0


def test_a_difference_is_named_and_can_be_played_alone(against):
    result = against(faulty("miscounts"), "--seed", 40)
    heading, ours, theirs, *_, again = lines = result.stdout.splitlines()
    assert result.exit_code == 1
    assert re.fullmatch(
        r"Game 2 \(seed 41\), after decision \d+: the view of blue differs at \$\.boat\.damage",
        heading,
    )
    assert (ours, theirs) == ("sublang has: 0", "the host has: 7")
    alone = against(faulty("miscounts"), *shlex.split(again.partition(": ")[2]))
    assert alone.stdout.splitlines() == [heading.replace("Game 2", "Game 1"), *lines[1:]]


@pytest.mark.parametrize(
    ("fault", "code", "said"),
    [
        ("leaks", 1, "sublang has: no such value"),
        ("dies", 2, "stopped, with exit code 1.*standard error ends with:\n  out of .*torpedoes"),
        ("babbles", 2, 'something else: .*debug\nIt was to write a .view. in reply to: {"kind"'),
        ("floods", 2, r"something else: \[{300}\.\.\.\n"),
        ("refuses", 2, "something else: .*no such team"),
    ],
)
def test_a_broken_host_is_explained_and_its_text_stays_text(against, fault, code, said):
    result = against(faulty(fault), "--mode", "turn-by-turn")
    assert result.exit_code == code
    assert re.search(said, result.output, re.DOTALL), result.output
    assert result.output.endswith("--mode turn-by-turn --seed 1 --games 1\n")
    assert all(map(str.isprintable, result.output.split("\n")))
    assert "\n::" not in result.output


@pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")
def test_a_host_that_hangs_is_ended_with_its_children(against, monkeypatch):
    ask = foreign_host.ForeignHost.ask

    def impatient(host, request, kind):
        """Only the request that hangs gets a short time, so that a busy machine fails nothing."""
        host._timeout = 2 if request and request.get("team") == "blue" and kind == "view" else 60
        return ask(host, request, kind)

    monkeypatch.setattr(foreign_host.ForeignHost, "ask", impatient)
    result = against(faulty("hangs"), "--mode", "turn-by-turn")
    assert (result.exit_code, "no whole line in 2 s" in result.stderr) == (2, True)
    command = Path("/proc", re.search(r"child (\d+)", result.stderr)[1], "cmdline")
    assert not (command.exists() and command.read_bytes())


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("./no-such-host", "cannot start the host ./no-such-host: "),
        (" ", "the command of the host is empty"),
        ("node 'main.js", "cannot start the host node 'main.js: a quote is not closed"),
        (f"{PYTHON} -c pass", "stopped, with exit code 0\nIt was to begin by writing a 'state'."),
        (f'{PYTHON} -c "input()"', "no whole line in 1 s"),
    ],
)
def test_a_host_that_does_not_start_is_explained(against, command, said):
    result = against(command, "--timeout", 1 if "input" in command else 60)
    assert (result.exit_code, said in result.stderr) == (2, True), result.output


def test_the_host_gets_the_compiled_document_whatever_the_mode(against):
    copy = "import shutil, sys; shutil.copy(sys.argv[1], 'got.json')"
    against(f'{PYTHON} -c "{copy}"', "--mode", "real-time")
    assert json.loads(Path("got.json").read_bytes()) == sublang.compile_file("duel.sonar")


def test_windows_gets_the_command_as_it_is(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    line = foreign_host.arguments(r'node "C:\my host\main.js"', r"C:\Zoë M\scenario.json")
    assert line == r'node "C:\my host\main.js" "C:\Zoë M\scenario.json"'


@pytest.mark.parametrize("option", ["--games 3", "--live", "--timeout 5"])
def test_the_options_of_a_test_need_a_host_to_test(cli, option):
    result = cli("referee", SCENARIOS / "first-duel.sonar", *option.split())
    assert (result.exit_code, "is only for --against" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("ours", "theirs", "found"),
    [
        ({"a": {"b": 1}}, {"a": {"b": True}}, [("$.a.b", "1", "true")]),
        ({"a": None}, {}, [("$.a", "null", None)]),
        ({"heard": [1, 2]}, {"heard": [2]}, [("$.heard[0]", "1", "2"), ("$.heard[1]", "2", None)]),
        ({"choices": [1, 2, 3]}, {"choices": [4, 2, 1]}, [("$.choices[*]", "3", "4")]),
        ({"choices": [1]}, {"choices": [1, 1]}, [("$.choices[*]", None, "1")]),
        ({"choices": [[1, 2]]}, {"choices": [[2, 1]]}, [("$.choices[*]", "[1, 2]", "[2, 1]")]),
        ({"choices": []}, {"choices": {}}, [("$.choices", "[]", "{}")]),
    ],
)
def test_a_difference_has_its_path_and_both_values(ours, theirs, found):
    assert list(differences(ours, theirs)) == found


def test_a_new_game_may_name_its_first_team():
    session = Session(sublang.compile_file(SCENARIOS / "first-duel.sonar"))
    for team in ("yellow", "blue"):
        session.reply({"kind": "new", "seed": 1, "first": team})
        assert session.reply({"kind": "save"})["saved"]["first"] == team
    for nobody in ("green", "", 0, []):
        assert session.reply({"kind": "new", "first": nobody})["reason"] == "bad-request"
