"""The lines of docs/editors.md, in the real editors where those are installed."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from snippets import snippets_of
from support import ROOT, require_program, run, scenario

LINES = {snippet.kind: snippet.text for snippet in snippets_of(ROOT / "docs" / "editors.md")}
REPORT = """
vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
io.write(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col))
"""


@pytest.fixture
def launch(tmp_path):
    """Runs a program in a home of its own."""
    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])

    def output(program, *arguments):
        if not shutil.which(program):
            pytest.skip(f"this test needs {program}, which is not installed")
        environment = os.environ | homes | {"PATH": path}
        return subprocess.check_output(
            [program, *arguments], cwd=tmp_path, env=environment, encoding="utf-8", timeout=60
        )

    return output


def test_neovim_shows_a_finding(launch, tmp_path):
    if re.match(r"NVIM v0\.(\d|10)\.", launch("nvim", "--version")):
        pytest.skip("this test needs Neovim 0.11")
    (tmp_path / "init.lua").write_text(LINES["lua"])
    (tmp_path / "report.lua").write_text(REPORT)
    (tmp_path / "île.sonar").write_text(scenario('author "é😀" oops'), encoding="utf-8")
    script = ("-c", "luafile report.lua", "-c", "quit")
    assert launch("nvim", "--headless", "-u", "init.lua", "île.sonar", *script) == "oops"


def test_helix_finds_the_server(launch, tmp_path):
    (tmp_path / "helix").mkdir()
    (tmp_path / "helix" / "languages.toml").write_text(LINES["toml"])
    assert re.search(r"✓\S* sublang: \S+sublang", launch("hx", "--health", "sublang"))


def test_the_lines_for_helix_name_a_command_that_exists():
    settings = tomllib.loads(LINES["toml"])
    [name] = settings["language"][0]["language-servers"]
    assert "language server" in run(*settings["language-server"][name]["args"], "--help").stdout


@pytest.mark.skipif(
    not os.environ.get("SUBLANG_REQUIRE_TOOLS"),
    reason="it fetches some 250 packages; SUBLANG_REQUIRE_TOOLS=1 runs it",
)
def test_the_extension_is_packaged_with_all_that_it_loads(tmp_path):
    require_program("npm")
    node = subprocess.check_output([require_program("node"), "--version"], encoding="utf-8")
    if int(node.removeprefix("v").partition(".")[0]) < 20:
        pytest.skip("the packager needs Node.js 20")
    leftovers = shutil.ignore_patterns("node_modules", "*.vsix")
    shutil.copytree(ROOT / "grammar", tmp_path / "grammar", ignore=leftovers)
    subprocess.run(["sh", "-ec", LINES["sh"]], cwd=tmp_path, check=True, timeout=600)
    with zipfile.ZipFile(tmp_path / "grammar" / "vscode" / "sublang.vsix") as package:
        names = {name.removeprefix("extension/") for name in package.namelist()}
        manifest = json.loads(package.read("extension/package.json"))
    assert {manifest["main"], manifest["contributes"]["grammars"][0]["path"]} <= names
    assert "node_modules/vscode-languageclient/package.json" in names
    assert not any(name.startswith("node_modules/@vscode/vsce") for name in names)
