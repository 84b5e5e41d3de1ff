import json
import os
import random
import re
import select
import signal
import subprocess
import time
from pathlib import Path

import pytest
from host.game.random_scenarios import random_source
from pytest import approx
from support import SUBLANG, busy_events, check_names, scenario

QUICK = ("--mode", "turn-by-turn", "--skill", "novice", "--quick")
LOPSIDED = scenario("rules classic", "hull 1", "team blue { hull 6 }", size="5x5")


@pytest.fixture
def playtest(cli):
    def run(source, *arguments):
        Path("demo.sonar").write_text(source, "utf-8")
        return cli("playtest", *arguments)

    return run


def only_mode(result):
    ((mode,),) = (each["modes"] for each in json.loads(result.stdout)["scenarios"])
    return mode


def test_the_json_agrees_with_the_records(playtest):
    source = scenario("hull 2", "equipment choice asgard kaos", size="5x5")
    mode = only_mode(playtest(source, *QUICK, "--games", 9, "--format", "json", "--record", "r"))
    scripts = [json.loads(line)["script"] for line in Path("r").read_text().splitlines()]
    assert mode["games"] == len(scripts) == 9
    for side in mode["sides"]:
        wins = sum(side["teams"][0] in json.dumps(script[-1]) for script in scripts)
        assert (side["wins"], side["share"]) == (wins, approx(wins / (9 - mode["draws"]), abs=1e-4))
        assert side["low"] <= side["share"] <= side["high"]
    shots = [line for script in scripts for line in script if line.get("system") == "torpedo"]
    (torpedo,) = (each for each in mode["systems"] if each["id"] == "torpedo")
    assert torpedo["uses"] == approx(len(shots) / 9, abs=1e-4) and shots
    assert mode["rounds"]["p10"] <= mode["rounds"]["median"] <= mode["rounds"]["p90"]
    best, other = mode["equipment"]
    assert {best["id"], other["id"]} == {"asgard", "kaos"}
    assert best["games"] == other["games"] == best["wins"] + other["wins"]


def test_the_text_gives_its_verdict_and_its_caveats_once(playtest):
    text = " ".join(playtest(LOPSIDED, "--games", 16, *QUICK[2:]).stdout.split())
    assert text.count("It favours blue.") == 2 and text.count("not people") == 1
    real_time, turn_by_turn = text.split("turn-by-turn:")
    assert "6 rounds to a minute" in real_time and "minute" not in turn_by_turn


@pytest.mark.parametrize(("out", "is_advised"), [("r.html", False), ("r.json", True)])
def test_the_page_is_advised_only_if_none_was_written(playtest, out, is_advised):
    text = playtest(LOPSIDED, "--games", 1, *QUICK, "-o", out).stdout
    assert ("-o report.html" in text) == is_advised


def test_the_text_names_the_series_of_its_endings_and_states_no_triviality(playtest):
    race = scenario("track laps", "event lap {", "when move", "gain laps 1", "}", size="5x5")
    race += "victory { have laps 3 }\n"
    text = " ".join(playtest(race, "--games", 4, *QUICK[:2]).stdout.split())
    endings = text.partition("How is it decided?")[2].partition("?")[0]
    assert "These figures are from 4 games by veterans." in endings
    assert "Most games take 3 rounds." in text
    duel = playtest(LOPSIDED, "--games", 4, "--quick").stdout
    assert "torpedo" in duel.partition("What damages")[2] and "Sector 1" not in duel


@pytest.mark.parametrize("seed", range(6))
def test_any_scenario_has_every_report_from_a_single_game(cli, playtest, seed):
    source = random_source(random.Random(seed))
    as_text = playtest(source, "--games", 1, "--skill", "random", "-o", "report.html", "--quick")
    as_json = playtest(source, "--games", 1, "--skill", "random", "--format", "json", "--quick")
    assert as_text.exit_code == as_json.exit_code == cli("check").exit_code
    if not as_text.exit_code:
        assert "Is it fair?" in as_text.stdout and "None" not in as_text.stdout
        assert json.loads(as_json.stdout)["scenarios"][0]["modes"][0]["games"] == 1


@pytest.mark.parametrize(
    ("demand", "status"),
    [
        ("require balance 40 60", 1),
        ("require balance 0 100", 0),
        ("require balance real-time 40 60", 0),
        ("require balance 40 60\nrequire balance turn-by-turn 0 100", 0),
        ("require balance 60 40", 1),
    ],
)
def test_a_pack_requires_a_balance(cli, playtest, demand, status):
    Path("pack.sonar").write_text(f"pack demos\n{demand}\n")
    result = playtest(LOPSIDED, "pack.sonar", *QUICK, "--games", 20)
    assert (result.exit_code, "pack.sonar:2" in result.stderr) == (status, bool(status))
    assert cli("check").exit_code == ("60 40" in demand)


@pytest.mark.parametrize(
    "source",
    [
        LOPSIDED,
        LOPSIDED.replace("{ hull 6 }", "{\n  hull turn-by-turn 6 // thick\n}").replace(
            "\n", "\r\n"
        ),
    ],
)
def test_suggestions_can_be_pasted(playtest, source):
    mode = only_mode(playtest(source, *QUICK, "--games", 60, "--suggest", "--format", "json"))
    assert Path("demo.sonar").read_bytes() == source.encode()
    assert 1 <= len(mode["suggestions"]) <= 3
    for each in mode["suggestions"]:
        lines, start = source.splitlines(), each["after_line"]
        lines[start : start + each["replaces"]] = each["lines"]
        assert check_names("\n".join(lines)) == check_names(source)
        assert abs(each["sides"][0]["share"] - 0.5) < abs(mode["sides"][0]["share"] - 0.5)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.sonar"], "there is no file"),
        (["--games", "0"], "--games"),
        (["--skill", "expert"], "no skill 'expert'"),
        (["--skill", "green=ace"], "no team 'green'; choose yellow or blue"),
        (["--mode", "real-time"], "no real-time map"),
        (["-o", "demo.sonar"], ".html"),
        (["--record", "demo.sonar"], "a file of their own"),
        (["--record", "a.json", "-o", "a.json"], "cannot share the file"),
    ],
)
def test_refusals(playtest, arguments, words):
    result = playtest(scenario("map turn-by-turn { size 5x5 }"), *arguments)
    assert (result.exit_code, result.stdout) == (2, "") and words in result.stderr


@pytest.mark.parametrize(("cue", "exit_code"), [("move", 2), ("start", 0)])
def test_only_events_that_run_too_many_lines_are_refused(playtest, cue, exit_code):
    result = playtest(busy_events(cue), *QUICK, "--skill", "random", "--games", 1)
    assert result.exit_code == exit_code
    assert ("more than 20,000 lines in 10 rounds" in result.stderr) == bool(exit_code)


def test_long_searches_through_water_count_as_lines(playtest):
    sea = "map turn-by-turn {\nsize 64x64\nsector-size 16x16\nmark hole A1\nmark archer BL64\n}"
    swim = "event swim {\nhappens-to sea\nwhen every 1 turns\nplace beast on hole\n"
    source = scenario(sea, "marker beast", swim + "move beast toward archer\n" * 31 + "}")
    result = playtest(source, *QUICK, "--skill", "random", "--games", 1)
    assert result.exit_code == 2 and "more than 20,000 lines in 10 rounds" in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and process groups")
def test_the_bar_moves_within_a_long_game_and_ctrl_c_leaves_nothing(tmp_path):
    (tmp_path / "vast.sonar").write_text(
        scenario("map {\n size 64x64\n sector-size 16x16\n}", "teams a b c d e f g h")
    )
    screen, terminal = os.openpty()
    line = [*SUBLANG, "playtest", "--record", "games.jsonl"]
    with subprocess.Popen(line, cwd=tmp_path, stderr=terminal, start_new_session=True) as process:
        shown = b""
        try:
            while len(set(re.findall(rb" 1/\d+.*?([\d,]+) turns", shown))) < 3:
                assert select.select([screen], [], [], 120)[0]
                shown += os.read(screen, 4096)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
    with pytest.raises(ProcessLookupError):
        for _ in range(600):
            os.killpg(process.pid, 0)
            time.sleep(0.1)
    while select.select([screen], [], [], 0)[0]:
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"Traceback" not in shown and b"leaked" not in shown
    assert os.listdir(tmp_path) == ["vast.sonar"]


def test_compiled_files_and_packs_play_as_their_sources_do(cli, playtest):
    options = *QUICK, "--games", 3, "--format", "json"
    Path("pack.sonar").write_text("pack demos\n")
    expected = playtest(LOPSIDED, *options).stdout
    assert cli("compile", ".", "-o", "built").exit_code == 0
    for path in ("built/demo.json", "built/pack.json", "built"):
        assert cli("playtest", path, *options).stdout == expected
    assert "needs the .sonar file" in cli("playtest", "built", "--suggest").stderr
    for spoil in (lambda path: path.write_text("{}"), Path.unlink):
        spoil(Path("built/demo.json"))
        refused = cli("playtest", "built", *options)
        assert (refused.exit_code, refused.stdout) == (1, "") and "demo.json" in refused.stderr


def test_a_team_may_have_a_skill_of_its_own(playtest):
    skills = "--skill", "blue=veteran", "--skill", "Random"
    source = scenario("rules classic", size="5x5")
    mode = only_mode(playtest(source, *QUICK[:2], *skills, "--games", 16, "--format", "json"))
    assert mode["skills"] == {"yellow": "random", "blue": "veteran"}
    assert mode["headline"].startswith("It favours blue.") and "unequal" in mode["headline"]
    assert "same rules" not in mode["flaws"][0]["message"]
