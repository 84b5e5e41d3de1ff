"""Takes random legal scenarios through all that users do with one.

For a sweep over more of them: PYTHONPATH=tests python -m whole_life SEED...
"""

import json
import random
import re
import sys
import tempfile
from pathlib import Path

from click.testing import CliRunner
from host.game.random_events import random_event_source
from host.game.random_scenarios import MARKERS, TEAMS, block, random_map
from support import findings

import sublang
from sublang.apps.cli import main
from sublang.base.diagnostics import has_errors
from sublang.host.crews.crew import SKILLS
from sublang.rules.model.vocabulary import MODES

_TEAM_COUNTS = (2, 3, 8, 2, 4, 2, 5, 2)
_CHALLENGED = "veteran"  # The search for plans is slow, and the same for every skill.
# It ends most games within a few dozen rounds.
_STORM = block("event storm", ["when every 4 turns", "when every 1 minutes", "damage 1"])


def source_of(seed):
    """A source that passes `check`. One mode's map lacks a marker that an event jumps to."""
    rng, teams = random.Random(seed), " ".join(TEAMS[: _TEAM_COUNTS[seed % len(_TEAM_COUNTS)]])
    for _ in range(1000):
        source, lacking = random_event_source(rng), rng.choice(MARKERS)
        if f"\nteams {teams}\n" not in source:
            continue
        own, other = mode_of(seed), mode_of(seed + 1)
        maps = random_map(rng, f"map {own}", [name for name in MARKERS if name != lacking])
        source = re.sub("(?m)^map {", f"{maps}\nmap {other} {{", source)
        source = source.replace("gold {\nmax 9", f"gold {{\nmax {rng.choice([9, 40, 99])}")
        warp = block("event warp", ["when surface", f"jump {lacking}"])
        if not has_errors(findings(source := f"{source}{warp}\n{_STORM}\n")):
            return source
    raise AssertionError(f"no legal scenario for seed {seed}")


def mode_of(seed):
    return MODES[seed % 2]


def _run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def _host(document, seed):
    """Plays the first rounds of the other mode through the public classes, with mixed skills."""
    mode = mode_of(seed + 1)
    game = sublang.Game(document, mode, seed)
    crews = {
        team: sublang.Crew(document, mode, team, SKILLS[(seed + seat) % len(SKILLS)], seed)
        for seat, team in enumerate(game.teams)
    }
    while (team := game.waiting_for) and game.round <= 10:
        game.choose(crews[team].decide(game.view(team)))
    assert game.record()["script"]


def live(seed, folder):
    names = "demo.sonar", "demo.json", "report.html", "games.jsonl", "kit.pdf"
    source, document, report, records, kit = (Path(folder, name) for name in names)
    source.write_text(source_of(seed), "utf-8")
    _run("compile", source, "-o", document)
    _run("check", document)
    _host(json.loads(document.read_text("utf-8")), seed)
    for skill in SKILLS:
        options = ["--mode", mode_of(seed), "--skill", skill, "--games", 1, "--seed", seed]
        options += [] if skill == _CHALLENGED else ["--quick"]
        _run("playtest", source, *options, "-o", report, "--record", records)
        assert "</html>" in report.read_text("utf-8")
        assert json.loads(records.read_text("utf-8").splitlines()[0])["script"]
        report.unlink()
        records.unlink()
    _run("render", source, "-o", kit)
    assert kit.read_bytes().startswith(b"%PDF")


if __name__ == "__main__":
    for seed in map(int, sys.argv[1:]):
        print("seed", seed, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            live(seed, folder)
