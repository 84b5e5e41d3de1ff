"""Runs every snippet of the README and the docs.

The snippets of a page run in order, in one folder that starts with a copy of scenarios/.

- `sonar`: a file, or statements that get a header and a map; it must have no finding. With
  `file=NAME` it is saved for later snippets, and with `bad` it must have a finding.
- `console`: each `$ ` line is run, and its output must be what follows; `...` matches anything.
- `python` is run; `json` is parsed; any kind with `file=NAME` is saved.
- `tested-by=PATH` hands a snippet to another test, which must name the page.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from snippets import snippets_of
from support import ROOT, SCENARIOS, require_program

import sublang
from sublang.compiler.syntax.slips import INVALID_SYNTAX

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_sonar(snippet):
    name, text = snippet.options.get("file"), snippet.text
    if name is None:
        name, text = next(iter(INVALID_SYNTAX.example_files(text).items()))
    found = sublang.check(name, sources={name: text})
    # A pack is shown by itself, whatever scenarios lie around it.
    if os.path.basename(name) == "pack.sonar":
        found = [each for each in found if each.path == name and each.check != "empty-pack"]
    assert bool(found) == ("bad" in snippet.options), f"{text}\n{found}"


def run_console(snippet):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    for step in re.split(r"^\$ ", snippet.text, flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        if command.startswith("node "):
            require_program("node")
        result = subprocess.run(
            command,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PATH": path},
            timeout=120,
        )
        pattern = ".*".join(re.escape("".join(part.split())) for part in expected.split("..."))
        output = "".join(result.stdout.split())
        assert re.fullmatch(pattern, output), f"$ {command}\n{result.stdout}"
        assert result.returncode in ((0,) if expected.strip() in ("", "...") else (0, 1))


@EACH_PAGE
def test_every_snippet_runs(page, tmp_path, monkeypatch):
    shutil.copytree(SCENARIOS, tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    for snippet in snippets_of(page):
        if name := snippet.options.get("file"):
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(snippet.text, encoding="utf-8")
        if other := snippet.options.get("tested-by"):
            assert page.name in (ROOT / other).read_text(encoding="utf-8")
        elif snippet.kind == "sonar":
            run_sonar(snippet)
        elif snippet.kind == "console":
            run_console(snippet)
        elif snippet.kind == "python":
            exec(snippet.text, {})
        elif snippet.kind == "json":
            json.loads(snippet.text)
        else:
            assert name, f"nothing runs this snippet:\n{snippet.text}"


@EACH_PAGE
def test_links_lead_somewhere(page):
    for target in re.findall(
        r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8")
    ):
        name, _, anchor = target.partition("#")
        linked = page.parent / name if name else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
