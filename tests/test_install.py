"""sublang as others get it. These tests download packages, so only .ci/run asks for them."""

import json
import os
import re
import subprocess
import sys
from urllib.parse import unquote

import httpx
import pytest
from apps.play.player import Player
from apps.play.ways_in import PlayPage
from apps.studio.site_page import SUB_PATH, hosting
from apps.studio.studio_page import chromium
from snippets import snippets_of
from support import ROOT, SCENARIOS, require_program, run

import sublang

pytestmark = pytest.mark.skipif(
    not os.environ.get("SUBLANG_REQUIRE_TOOLS"),
    reason="downloads packages; set SUBLANG_REQUIRE_TOOLS=1 to run it",
)
SERVERS = ("sublang studio", "sublang play ", "python -m http.server")


def shell(script, folder, scripts=None):
    path = os.pathsep.join([str(scripts), os.environ["PATH"]]) if scripts else os.environ["PATH"]
    env = os.environ | {"PATH": path}
    result = subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=env, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def handed_over(page):
    mine = (
        s for s in snippets_of(ROOT / page) if s.options.get("tested-by") == "tests/test_install.py"
    )
    return [snippet.text for snippet in mine]


@pytest.fixture
def clone(tmp_path):
    """What is committed, and so what others get."""
    subprocess.run([require_program("git"), "clone", "-q", ROOT, tmp_path / "clone"], check=True)
    return tmp_path / "clone"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_from_another_folder(source, clone, tmp_path):
    elsewhere, scripts = tmp_path / "elsewhere", tmp_path / "env" / "bin"
    elsewhere.mkdir()
    shell(f"'{sys.executable}' -m venv env", tmp_path)
    if source == "wheel":
        shell(f"'{sys.executable}' -m build --outdir dist clone", tmp_path)
        shell("pip install -q dist/*.whl", tmp_path, scripts)
    else:
        shell(f"pip install -q 'git+{clone.as_uri()}'", tmp_path, scripts)
    (package,) = tmp_path.glob("env/lib/*/site-packages/sublang")
    tracked = shell("git ls-files sublang grammar ':!grammar/vscode'", clone).split()
    assert [
        name for name in tracked if not (package / name.removeprefix("sublang/")).exists()
    ] == []
    commands = (
        "sublang new a; sublang check --strict; sublang schema; sublang render a.sonar -o a.svg"
    )
    shell(commands, elsewhere, scripts)
    document = json.loads(
        shell(f"sublang compile '{clone}/scenarios/thaw.sonar'", elsewhere, scripts)
    )
    assert document == sublang.compile_file(clone / "scenarios" / "thaw.sonar")
    for needs_extra in ("render a.sonar -o a.pdf", "studio a.sonar", "play a.sonar", "lsp"):
        assert "-m pip install" in shell(
            f"! sublang {needs_extra} 2>&1 </dev/null", elsewhere, scripts
        )
    advice = shell("! sublang publish . -o site 2>&1", elsewhere, scripts).splitlines()[-1]
    assert "typst" in advice and "sublang[" not in advice
    if source == "wheel":
        shell(advice, elsewhere)
        publish_and_play_a_pack(elsewhere, scripts)


class ArrivedPage(PlayPage):
    """The Play page in a tab that has come there by a link."""

    def __init__(self, page):
        self.page = page


def publish_and_play_a_pack(folder, scripts):
    """With nothing but sublang on the path, and so with neither Node.js nor npm."""
    commands = f"""PATH='{scripts}'
        sublang new --pack club; sublang new club/lagoon; sublang new club/reef
        sublang publish club -o 'public/{SUB_PATH}'"""
    shell(commands, folder)
    with hosting(folder / "public") as host, chromium(require_program("chromium")) as browser:
        context, asked, problems = browser.new_context(locale="en"), [], []
        context.set_default_timeout(120_000)
        context.on("request", lambda request: asked.append(unquote(request.url)))
        context.on("response", lambda reply: reply.status < 400 or problems.append(reply.url))
        context.on("weberror", lambda error: problems.append(error.error))
        page = context.new_page()
        page.goto(host.address)
        assert page.locator("h2").all_inner_texts() == ["First dive", "Lagoon", "Reef"]
        page.get_by_role("link", name="Lagoon").click()
        scenario_page = page.url
        page.get_by_role("link", name="Play", exact=True).click()
        (play := ArrivedPage(page)).settle()
        assert unquote(page.url) == f"{host.address}play.html#play=lagoon"
        assert "Lagoon" in page.locator("#play").inner_text()
        player = Player(play)
        player.begin("turn-by-turn", marks_itself=True, blue="veteran")
        player.play_on(8)
        game = sublang.Game.load(sublang.compile_file(folder / "club/lagoon.sonar"), player.saved())
        assert game.round > 1
        assert page.locator("#way-out a").get_attribute("href") == "studio.html#open=lagoon"
        page.goto(scenario_page)
        page.get_by_role("link", name="Open in the studio").click()
        page.locator("#bar", has_text="lagoon.sonar").wait_for()
        assert any(each.endswith(".wasm") for each in asked)
        assert ([each for each in asked if not each.startswith(host.address)], problems) == ([], [])


def assert_serves_a_page(line, clone):
    program, *arguments = line.split()
    on_a_free_port = ["--no-browser", "--port=0"] if program == "sublang" else ["0"]
    command = [clone / ".venv" / "bin" / program, *arguments, *on_a_free_port]
    env = os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, cwd=clone, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:[^\s)]+", server.stdout.readline())[0]
            with httpx.Client(follow_redirects=True, trust_env=False) as browser:
                assert "<html" in browser.get(address, timeout=60).text
        finally:
            server.terminate()


def test_the_readmes_commands(clone):
    """And the tutorial's. All but `make test`, which is what runs this very test."""
    for snippet in (*snippets_of(ROOT / "README.md"), *snippets_of(ROOT / "docs/tutorial.md")):
        if name := snippet.options.get("file"):
            (clone / name).parent.mkdir(exist_ok=True)
            (clone / name).write_text(snippet.text, encoding="utf-8")
    texts = [*handed_over("README.md"), *handed_over("docs/tutorial.md")]
    lines = [line.partition("#")[0].strip() for text in texts for line in text.splitlines()]
    servers = [line for line in lines if line.startswith(SERVERS)]
    shell("\n".join(line for line in lines if line not in (*servers, "make test")), clone)
    for made in ("lagoon.json", "lagoon.pdf", "build/scenarios/pack.json"):
        assert (clone / made).exists()
    pack = json.loads((clone / "site/scenarios/pack.json").read_bytes())
    assert [each["id"] for each in pack["scenarios"]] == ["first-dive", "lagoon", "marksmen"]
    for line in servers:
        assert_serves_a_page(line, clone)


def test_typescript_types_accept_every_compiled_scenario(tmp_path):
    require_program("npm")
    shell("npm install --no-audit --no-fund json-schema-to-typescript typescript@5", tmp_path)
    (commands,) = handed_over("docs/json.md")
    shell(commands, tmp_path, os.path.dirname(sys.executable))
    lines = ['import type { Scenario } from "./scenario";']
    for number, path in enumerate(sorted(SCENARIOS.rglob("*.sonar"))):
        if (result := run("compile", path)).returncode == 0:
            lines.append(f"export const s{number}: Scenario = {result.stdout};")
    assert len(lines) > 10
    lines += [
        "// @ts-expect-error",
        'export const wrong: Scenario["modes"][0]["teams"][0]["hull"] = "4";',
    ]
    (tmp_path / "all.ts").write_text("\n".join(lines), encoding="utf-8")
    shell(
        "npx tsc --strict --noEmit --target es2022 --moduleResolution bundler all.ts",
        tmp_path,
    )
