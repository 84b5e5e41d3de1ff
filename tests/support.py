"""What tests share: small sources through the real pipeline, and the outside test data."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sublang
from sublang.compiler.project.pipeline import Project

ROOT = Path(__file__).parent.parent
SCENARIOS = ROOT / "scenarios"
CORPUS = Path(os.environ.get("SUBLANG_CORPUS", ROOT.parent / "shared" / "corpus"))
SUBLANG = [sys.executable, "-m", "sublang"]

# Nothing is there, so no pack or parent on the disk can affect a test.
NOWHERE = os.path.abspath("/sublang-tests")
DEMO = os.path.join(NOWHERE, "demo.sonar")

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the outside test data is not here")


def require_program(name):
    """The path of an outside program. Without it the test skips, except in CI."""
    if path := shutil.which(name):
        return path
    if os.environ.get("SUBLANG_REQUIRE_TOOLS"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"this test needs {name}, which is not installed")


def published_layouts():
    return json.loads((CORPUS / "published-layouts.json").read_text())


def scenario(*lines, size="10x10"):
    """A whole file around some statements; it gets an open map unless they bring one."""
    has_map = any(line.startswith(("map", "extends")) for line in "\n".join(lines).split("\n"))
    return "\n".join(
        ["scenario demo", *([] if has_map else [f"map {{ size {size} }}"]), *lines, ""]
    )


def unsaved(text, **beside):
    files = {os.path.join(NOWHERE, f"{name}.sonar"): source for name, source in beside.items()}
    return {DEMO: text, **files}


def findings(text, **beside):
    """The diagnostics of a source; `base="..."` puts base.sonar beside it."""
    return sublang.check(DEMO, sources=unsaved(text, **beside))


def check_names(text, **beside):
    return [found.check for found in findings(text, **beside)]


def graver_than_hints(text):
    return [found.check for found in findings(text) if found.severity != "hint"]


def marked(text, found):
    """The source that a diagnostic's caret stands under."""
    return text.split("\n")[found.line - 1][found.column - 1 : found.end_column - 1]


def compiled(text, **beside):
    return sublang.compile_file(DEMO, sources=unsaved(text, **beside))


def model(text, **beside):
    return Project(unsaved(text, **beside)).examine(DEMO).playable().scenario


def by_id(things):
    return {thing["id"]: thing for thing in things}


def team_of(document, team="yellow", mode="real-time"):
    return by_id(by_id(document["modes"])[mode]["teams"])[team]


def systems_of(document, team="yellow", mode="real-time"):
    return by_id(team_of(document, team, mode)["systems"])


def run(*arguments, **options):
    """The real command in a process of its own."""
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120, **options}
    return subprocess.run([*SUBLANG, *map(str, arguments)], check=False, **options)


def busy_events(cue):
    """A duel with as many events as there may be, of 30 lines each."""
    body = "gain gold 1\nlose gold 1\n" * 15
    events = (f"event busy-{n} {{\nwhen {cue}\n{body}}}" for n in range(64))
    return scenario("rules classic", "track gold { max 9 }", *events, size="10x10")


def peak_memory(*arguments):
    """The most bytes that Python, or any one process that it starts, holds with these arguments."""
    if not hasattr(os, "wait4"):
        pytest.skip("this system does not tell a process's peak memory")
    environment = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    with subprocess.Popen([sys.executable, *map(str, arguments)], env=environment) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
