"""Each output is tested before the work begins, and replaces no input."""

import json
import os
from pathlib import Path

import pytest
from support import run, scenario

SOURCE = scenario("rules classic", size="5x5")
# Each command with the name of its output, and the function that does its work.
WRITERS = {
    "playtest a.txt --record": ("out.jsonl", "playtest.workers.Workers"),
    "playtest a.txt -o": ("out.txt", "playtest.workers.Workers"),
    "analyze a.txt -o": ("out.json", "analysis.report.analyze_modes"),
    "render a.txt -o": ("out.pdf", "render.kit_pdf"),
    "compile a.txt -o": ("out.json", None),
}


@pytest.fixture(params=WRITERS)
def writer(request, cli, monkeypatch):
    name, work = WRITERS[request.param]
    if work:
        monkeypatch.setattr(f"sublang.tools.{work}", None)
    Path("a.txt").write_text(SOURCE)
    return name, lambda out: cli(*request.param.split(), out)


def test_a_hard_link_to_the_source_is_refused(writer):
    name, write = writer
    os.link("a.txt", name)
    result = write(name)
    assert (result.exit_code, "is read to make the result" in result.stderr) == (2, True)
    assert Path("a.txt").read_text() == SOURCE


@pytest.mark.parametrize("folder", ["a.txt", "x" * 300])
def test_a_place_that_cannot_be_written_is_refused_at_once(writer, folder):
    name, write = writer
    result = write(f"{folder}/{name}")
    assert (result.exit_code, "cannot write" in result.stderr) == (2, True)
    assert os.listdir() == ["a.txt"]


def test_a_parent_is_an_input_too(cli):
    Path("base.sonar").write_text(SOURCE)
    os.link("base.sonar", "games.jsonl")
    Path("a.sonar").write_text('scenario a\nextends "base.sonar"')
    assert cli("playtest", "a.sonar", "--record", "games.jsonl").exit_code == 2
    assert Path("base.sonar").read_text() == SOURCE


def test_the_file_behind_standard_input_is_an_input_too(tmp_path):
    (path := tmp_path / "a.txt").write_text(SOURCE)
    with path.open() as source:
        assert run("playtest", "-", "--record", path, stdin=source).returncode == 2
    assert path.read_text() == SOURCE


def test_two_outputs_cannot_be_one_file(cli):
    Path("a.sonar").write_text(SOURCE)
    Path("report.txt").write_text("old")
    os.link("report.txt", "games.jsonl")
    result = cli("playtest", "a.sonar", "-o", "report.txt", "--record", "games.jsonl")
    assert (result.exit_code, "cannot share" in result.stderr) == (2, True)


def test_an_import_does_not_replace_its_tileset(cli):
    Path("set.tsj").write_text(tileset := '{"tiles": [{"id": 0, "type": "island"}]}')
    layer = {"type": "tilelayer", "name": "a", "width": 5, "height": 5, "data": [1] + [0] * 24}
    level = {"type": "map", "orientation": "orthogonal", "width": 5, "height": 5, "tilewidth": 8}
    level |= {"layers": [layer], "tilesets": [{"firstgid": 1, "source": "set.tsj"}]}
    Path("a.tmj").write_text(json.dumps(level))
    result = cli("import", "a.tmj", "-o", "set.tsj", "--force")
    assert (result.exit_code, "is read to make the result" in result.stderr) == (2, True)
    assert Path("set.tsj").read_text() == tileset


@pytest.mark.parametrize(("out", "why"), [("a.txt/b.sonar", "cannot write"), ("b.sonar", "exists")])
def test_an_import_tries_its_output_before_it_asks(cli, out, why):
    Path("a.txt").write_text("**-**\n*****\n*-***\n*****\n*****\n")
    Path("b.sonar").write_text(SOURCE)
    result = cli("import", "a.txt", "-o", out)
    assert (result.exit_code, why in result.stderr) == (2, True)
