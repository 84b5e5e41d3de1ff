"""sublang.js, and the page of docs/frontends.md."""

import json
import random
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from apps.studio.site_page import SUB_PATH, hosting
from playwright.sync_api import expect
from snippets import snippets_of
from support import ROOT, SCENARIOS, compiled, require_program, scenario

COMMANDS, PAGE = (each.text for each in snippets_of(ROOT / "docs" / "frontends.md"))
_OUTCOME = """async (steps) => {
  const { Referee } = await import("./sublang/sublang.js");
  const shares = [], referee = new Referee({ onProgress: (share) => shares.push(share) });
  const settled = await Promise.allSettled(steps.map(([name, ...all]) => referee[name](...all)));
  referee.close();
  settled.push(...(await Promise.allSettled([referee.ask({ kind: "state" })])));
  const failed = ({ reason, message }) => ({ reason, message });
  return [shares, ...settled.map(({ value, reason }) => (reason ? failed(reason) : value))];
}"""


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    """The manual's folder, made by its commands."""
    folder = tmp_path_factory.mktemp("frontend")
    (folder / "scenarios").mkdir()
    shutil.copy(SCENARIOS / "knife-fight.sonar", folder / "scenarios")
    (folder / "public").mkdir()
    for program, *arguments in map(shlex.split, COMMANDS.splitlines()):
        subprocess.run(
            [Path(sys.executable).with_name(program), *arguments], cwd=folder, check=True
        )
    (folder / "public" / "index.html").write_text(PAGE, "utf-8")
    return folder / "public"


@pytest.fixture
def host(public):
    with hosting(public) as server:
        server.address = server.address.removesuffix(f"{SUB_PATH}/")
        yield server


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


def outcome(page, host, *steps):
    """The shares of progress, each step's result, and that of a request after closing."""
    page.goto(f"{host.address}scenario.json")
    return page.evaluate(_OUTCOME, steps)


def test_the_manuals_page_plays_a_game_to_its_end_and_fetches_only_what_that_needs(page, host):
    assert len(PAGE.splitlines()) < 100
    errors, dice = [], random.Random(0)
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(host.address)
    status, buttons = page.locator("#status"), page.locator("#choices button")
    while True:
        buttons.or_(status.filter(has_text="Winners")).first.wait_for()
        if not (labels := buttons.all_inner_texts()):
            break
        # Surfacing tells the enemy where to look, which keeps the game short.
        surfacings = [at for at, label in enumerate(labels) if "surface" in label]
        buttons.nth(dice.choice(surfacings or range(len(labels)))).dispatch_event("click")
    expect(status).to_have_text(re.compile("Winners: (yellow|blue|none)"))
    expect(page.locator("#chart")).to_contain_text("@")
    expect(page.locator("#log")).to_contain_text('"team":"blue"')
    assert errors == []
    archives = {re.match(r"[a-z_]+", Path(path).name)[0] for path, _ in host.sent if ".zip" in path}
    to_load_a_document = {"lark", "charset_normalizer", "jsonschema", "attrs", "pyrsistent"}
    assert archives == {"python_stdlib", "sublang", *to_load_a_document}


def test_the_manuals_page_fits_the_types_and_a_wrong_request_does_not(public):
    tsc = ROOT / ".lint" / "node_modules" / "typescript" / "bin" / "tsc"
    subprocess.run([require_program("make"), ".lint/node_modules/installed"], cwd=ROOT, check=True)
    script = re.search(r'(?s)<script type="module">(.*)</script>', PAGE)[1]
    wrong = """
      // @ts-expect-error
      referee.ask({ kind: "view" });
      // @ts-expect-error
      referee.ask({ kind: "advise", team: me, skill: "admiral" });
      /** @type {import("./sublang/sublang.js").Pack.Pack["format"]} */
      // @ts-expect-error
      const format = "sublang.scenario";
    """
    (public / "page.js").write_text(script + wrong, "utf-8")
    options = "--strict --noEmit --checkJs --target es2022 --moduleResolution bundler page.js"
    command = [require_program("node"), tsc, *options.split()]
    result = subprocess.run(command, cwd=public, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


def test_calls_are_answered_in_order_and_a_bad_scenario_spoils_none(page, host):
    text = scenario('title "Reef"')
    child = {"name": "child.sonar", "text": 'scenario child\nextends "base.sonar"\n'}
    shares, early, typo, made, broken, _, state, bad, closed = outcome(
        page,
        host,
        ["ask", {"kind": "state"}],
        ["compile", [{"name": "a.sonar", "text": "scenario a\nmap { size 10x10 }\nhul 3"}], "de"],
        ["compile", [child, {"name": "base.sonar", "text": text}]],
        ["open", {"format": "chess"}, "fr"],
        ["open", compiled(text)],
        ["ask", {"kind": "state"}],
        ["ask", {"kind": "fly"}],
    )
    assert shares == sorted(shares) and shares[0] < 0.5 < 0.9 < shares[-1] <= 1
    assert [each["reason"] for each in (early, typo, broken)] == ["bad-scenario"] * 3
    assert typo["message"].startswith("a.sonar:3: ") and "scénario" in broken["message"]
    assert made["id"] == "child" and made["modes"][0]["map"] == compiled(text)["modes"][0]["map"]
    assert (state["teams"], state["round"]) == (["yellow", "blue"], 0)
    assert (bad["kind"], bad["reason"], closed["reason"]) == ("error", "bad-request", "closed")


@pytest.mark.parametrize("missing", ["archives.json", "worker.js", ".wasm"])
def test_a_file_that_does_not_come_fails_every_call(page, host, public, missing):
    host.missing.append(missing)
    document = json.loads((public / "scenario.json").read_bytes())
    _, *results = outcome(page, host, ["open", document], ["ask", {"kind": "state"}])
    assert [each["reason"] for each in results] == ["cannot-fetch"] * 3
