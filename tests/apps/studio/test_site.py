"""What only the static studio has. test_page.py runs on it too."""

import base64
import json
import random
import re
import shutil
import subprocess
import zlib
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from apps.studio.site_page import ROOT, fragment, go_to, shelf, switch_to
from apps.studio.studio_page import DRAWN
from openpyxl import Workbook
from playwright.sync_api import Error, expect
from pypdf import PdfReader
from support import compiled, scenario, systems_of

MARKUP = "<script>window.ran=1</script>"


def fetched(site, part):
    return any(part in path for path, _ in site.sent)


def test_a_newcomer_paints_invents_playtests_prints_and_shares(visit, site, tmp_path, cli):
    studio = visit(fresh=True)
    expect(studio["#all-clear"]).to_be_visible()
    assert sum(dict(site.sent).values()) < 20_000_000
    asked = []
    studio.context.on("request", lambda request: asked.append(request.url))

    studio.drag("A8", "B8")
    studio.choose("tab", "systems")
    studio.choose("system", "torpedo")
    studio["#new-system"].fill("Harpoon")
    studio["#new-system"].press("Enter")
    studio.enter("#system-harpoon-range", 6)
    studio.choose("tab", "story")
    studio.enter("#scenario-title", MARKUP)

    studio.choose("tab", "playtest")
    studio["#start"].click()
    expect(studio["#played"]).to_contain_text("games", timeout=120_000)
    studio["#stop"].click()

    studio.save()
    assert cli("compile", "my-scenario.sonar", "-o", "own.json").exit_code == 0
    written = studio.download("json").path().read_bytes()
    assert written == (tmp_path / "own.json").read_bytes()
    document = json.loads(written)
    assert systems_of(document)["harpoon"]["range"] == 6
    assert {"A8", "B8"} <= {each["cell"] for each in document["modes"][0]["map"]["islands"]}
    assert studio.download("svg").path().read_bytes().count(b"&lt;script&gt;")
    assert studio.download("png").path().read_bytes().startswith(b"\x89PNG")
    assert not fetched(site, "typst")
    kit = PdfReader(studio.download("pdf").path())
    assert "Harpoon" in "".join(page.extract_text() for page in kit.pages)
    assert {urlsplit(url.removeprefix("blob:")).netloc for url in asked} == {
        urlsplit(site.address).netloc
    }

    source, link = studio.source, studio.share()
    studio.close()
    friend = visit(link, fresh=True)
    assert friend.source == source
    expect(friend["#bar h1"]).to_have_text(MARKUP)
    assert friend.page.evaluate("[window.ran, location.hash]") == [None, ""]


def test_work_outlives_a_reload_and_a_crash(visit, site):
    studio = visit(fresh=True)
    studio.click("A8")
    painted = studio.source
    studio.page.reload()
    assert studio.source == painted
    expect(studio["#saved"]).to_have_text("not saved yet")

    studio["#source"].fill(DRAWN)
    studio.settle()
    with studio.page.expect_event("crash"), pytest.raises(Error):
        studio.page.goto("chrome://crash")
    studio.page = studio.context.new_page()
    studio.page.goto(site.address)
    expect(studio["#source"]).to_have_value(DRAWN)


def test_two_tabs_stay_in_step(visit):
    first, second = visit(), visit()
    first.click("A8")
    expect(second["#source"]).to_have_value(first.source)
    second.click("B8")
    expect(first["#source"]).to_have_value(second.source)
    assert " 8 # # ." in first.source


def test_nothing_that_is_opened_replaces_unsaved_work(visit, path):
    studio = visit()
    path.write_text(DRAWN)
    studio.open(path)
    expect(studio["#bar h1"]).to_have_text("Lagoon")
    studio.click("A1")
    work = studio.source
    go_to(studio, fragment([{"name": "demo.sonar", "text": scenario('title "Theirs"')}]))
    expect(studio["#bar h1"]).to_have_text("Theirs")
    studio.open(path)
    expect(studio["#source"]).to_have_value(DRAWN)
    expect(studio["#undo"]).to_be_disabled()
    assert shelf(studio) == ["demo.sonar", "demo.sonar*", "demo.sonar*", "my-scenario.sonar"]
    switch_to(studio, "demo.sonar", -1)
    assert studio.source == work

    whole = fragment([{"name": "other.sonar", "text": DRAWN}])
    for bad in (
        whole[:-20],
        "#scenario",
        whole.replace("=", "%"),
        fragment([{"name": "../up.sonar", "text": DRAWN}]),
        fragment([{"name": "large.sonar", "text": "\n" * 1_000_000}]),
        fragment({"name": "other.sonar"}),
    ):
        go_to(studio, bad)
        expect(studio["#notice"]).to_contain_text("This link is damaged")
        assert studio.source == work
    assert len(shelf(studio)) == 4

    questions = []
    studio.page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    studio["#show-files"].click()
    for left in (3, 2):
        studio["#shelf .remove"].first.click()
        expect(studio["#shelf li"]).to_have_count(left)
    assert questions == ["demo.sonar has unsaved work. Remove it for good?"]
    studio["#close"].click()

    noise = random.Random(0).randbytes(20_000).hex()
    studio["#source"].fill(f"{DRAWN}// {noise}")
    studio["#share"].click()
    expect(studio["#files"]).to_contain_text("too large for a link")
    expect(studio["#send-file"]).to_be_visible()


def test_files_that_extend_each_other_open_save_and_travel_together(visit, tmp_path):
    studio = visit()
    parent = DRAWN.replace("Lagoon", "Île").replace("\n", "\r\n").encode("utf-16")
    child = b'scenario child\nextends "base.sonar"\n'
    studio.drop({"base.sonar": parent, "child.sonar": child})
    expect(studio["#bar"]).to_contain_text("child.sonar")
    switch_to(studio, "base.sonar")
    studio.click("E5")
    studio.save()
    painted = DRAWN.replace("Lagoon", "Île").replace("~\n  }", "x\n  }")
    assert (tmp_path / "base.sonar").read_bytes() == painted.replace("\n", "\r\n").encode("utf-16")

    switch_to(studio, "child.sonar")
    studio.page.mouse.move(*studio.point("E5"))
    expect(studio["#cell"]).to_contain_text("E5 Island")
    code = re.fullmatch(r".*#scenario=(.*)\.1", studio.share())[1]
    assert json.loads(zlib.decompress(base64.urlsafe_b64decode(code + "=="))) == [
        {"name": "child.sonar", "text": child.decode()},
        {"name": "base.sonar", "text": painted},
    ]

    studio["#show-files"].click()
    expect(studio["#gallery button"]).to_have_count(len([*ROOT.glob("scenarios/*.sonar")]) - 1)
    studio['#gallery [data-name="thaw.sonar"]'].click()
    assert studio.source == (ROOT / "scenarios" / "thaw.sonar").read_text("utf-8")
    expect(studio["#all-clear"]).to_be_visible()


def test_its_python_speaks_the_language_of_the_page(visit):
    studio = visit()
    studio["#language"].select_option("fr")
    studio.settle()
    assert "Île" in studio.download("svg").path().read_text("utf-8")
    studio.drop({"noise.sonar": bytes(range(256))})
    expect(studio[".refused p"]).to_contain_text("fichier")


def test_a_dropped_map_is_imported_or_refused_with_its_cause(visit, site):
    def rows():
        return compiled(studio.source)["modes"][0]["map"]["rows"]

    studio, drawn = visit(fresh=True), [".....", ".#...", ".....", "...#.", "....."]
    book, saved = Workbook(), BytesIO()
    for row in drawn:
        book.active.append(list(row))
    book.save(saved)
    site.missing.append("openpyxl")
    studio.drop({"Reef.xlsx": saved.getvalue()})
    expect(studio["#notice"]).to_contain_text("could not be loaded", timeout=120_000)
    site.missing.clear()
    studio.drop({"Reef.xlsx": saved.getvalue()})
    expect(studio["#bar"]).to_contain_text("reef.sonar · not saved yet", timeout=120_000)
    assert rows() == drawn

    strange = "\n".join(drawn[::-1]).replace(".", "q").replace("#", "z")
    studio.drop({"strange.txt": strange.encode(), "noise.sonar": bytes(range(256))})
    expect(studio[".refused b"]).to_have_text(["noise.sonar", "strange.txt"])
    expect(studio[".refused select"].last).to_have_value("island")
    studio[".refused [type=submit]"].click()
    expect(studio["#bar"]).to_contain_text("strange.sonar")
    assert rows() == drawn[::-1]


def test_a_full_storage_is_told_and_leaving_then_asks(visit):
    studio, dialogs = visit(fresh=True), []
    studio.page.evaluate("""() => {
      for (let size = 1 << 23; size >= 1; size /= 2)
        try { localStorage.setItem(size, "x".repeat(size)); } catch {}
    }""")
    studio["#source"].fill(studio.source + "// a longer text\n" * 50)
    expect(studio["#banner"]).to_contain_text("cannot keep your work")
    studio.page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.dismiss()))
    studio.click("A8")
    studio.page.close(run_before_unload=True)
    studio.context.new_page().wait_for_timeout(500)
    assert dialogs == ["beforeunload"]


def test_a_sign_shows_while_python_starts_and_says_so_if_it_cannot(browser, site):
    with browser.new_context(locale="en") as context:
        page, held = context.new_page(), []
        context.route("**/archives.json?*", lambda route: held.append(route))
        page.goto(site.address)
        expect(page.locator("#loading")).to_contain_text("Starting")
        expect(page.locator("#loading progress")).to_be_visible()
        while not held:
            page.wait_for_timeout(10)
        held[0].abort()
        expect(page.locator("#loading")).to_contain_text("could not be loaded")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_passes_the_workflow_that_publishes_it():
    workflow = ROOT / ".github" / "workflows" / "pages.yml"
    subprocess.run(["actionlint", workflow], check=True)
