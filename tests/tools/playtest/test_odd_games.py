"""Scenarios that pass `check` get their report, however odd their games are."""

import json
import os
from pathlib import Path

import pytest
from support import scenario

from sublang.apps.cli.console import Refusal
from sublang.host.crews.crew import SKILLS

OUTPUTS = "-o", "r.html", "--record", "r.jsonl"
WON_IN_SET_UP = scenario(
    "track gold { max 1 }",
    "event gift {\nwhen start\nif team yellow\ngain gold 1\n}",
    "victory { have gold 1 }",
    size="5x5",
)
# Only the real-time mode has the gate, only yellow has the flare, and nobody has the drone.
ONE_SIDED = [
    "when enter gate\njump gate",
    "when move\njump gate",
    "when every 2 turns\njump gate\nreveal row",
    "when hit\nattacker jump gate",
    "when move\nif on gate\nremove gate\ndamage 1",
    "when surface\nunless on gate\nremove gate\nreveal cell",
    "when use flare\ncharge flare full\ncharge drone 1",
    "when move\ncharge flare 1\nif team blue\ncharge flare none",
    "when use drone\nwhen hit torpedo\nattacker charge flare full",
]


@pytest.fixture
def playtest(cli):
    def run(source, *arguments):
        Path("demo.sonar").write_text(source, "utf-8")
        return cli("playtest", "--mode", "turn-by-turn", "--games", 2, *arguments)

    return run


@pytest.mark.parametrize("skill", SKILLS)
def test_events_may_name_what_a_mode_or_a_team_lacks(playtest, skill):
    source = scenario(
        "marker gate",
        "map real-time {\nsize 5x5\nmark gate A1 E5\n}",
        "map turn-by-turn { size 5x5 }",
        "system drone { enabled no }",
        "define flare {\naction event\nrole standard\ngauge 1\n}",
        "team blue { system flare { enabled no } }",
        *(f"event rule-{n} {{\n{lines}\n}}" for n, lines in enumerate(ONE_SIDED)),
    )
    result = playtest(source, "--skill", skill, *["--quick"] * (skill != "veteran"), *OUTPUTS)
    assert result.exit_code == 0, result.output
    assert len(Path("r.jsonl").read_text().splitlines()) == 2


def test_games_that_end_in_set_up_are_reported_and_recorded(playtest):
    result = playtest(WON_IN_SET_UP, "--format", "json", *OUTPUTS)
    ((mode,),) = (each["modes"] for each in json.loads(result.stdout)["scenarios"])
    assert mode["rounds"]["median"] == 0
    assert "Rounds 0 to 0: 2" in Path("r.html").read_text("utf-8")
    assert len(Path("r.jsonl").read_text().splitlines()) == 2


@pytest.mark.parametrize("lost, kept", [("r.html", "r.jsonl"), ("r.jsonl", "r.html")])
def test_an_output_that_fails_does_not_lose_the_other(playtest, monkeypatch, lost, kept):
    from sublang.compiler.project import saving

    def write_all_but_one(path, *contents, write=saving.write_atomically):
        if os.path.basename(path) == lost:
            raise Refusal("the disk is full")
        write(path, *contents)

    monkeypatch.setattr(saving, "write_atomically", write_all_but_one)
    result = playtest(WON_IN_SET_UP, *OUTPUTS)
    assert result.exit_code and "the disk is full" in result.output
    assert "How long is it?" in result.stdout
    assert Path(kept).exists() and not Path(lost).exists()
