"""The bar tells the truth about what is saved, and what is not saved is not lost."""

import json

import pytest
from apps.studio.studio_page import DRAWN, Held, StudioPage, local_only, serving
from apps.studio.test_tracing import drop, photo
from playwright.sync_api import expect
from support import compiled

PAINTED = DRAWN.replace("~~~~~ // the north", "x~~~~ // the north")


_STORED = """async () => JSON.stringify([localStorage, sessionStorage, document.cookie,
  await indexedDB.databases()])"""


@pytest.fixture
def drafts(tmp_path):
    return tmp_path / "state"


def wait_for_drafts(studio, drafts, *wanted):
    """Waits until the drafts on the disk are as many as `wanted`, and each has its words."""
    for _ in range(1200):
        try:
            kept = [str(json.loads(each.read_bytes())) for each in drafts.glob("*.json")]
        except FileNotFoundError:
            continue
        if len(kept) == len(wanted) and all(words in " ".join(kept) for words in wanted):
            return
        studio.page.wait_for_timeout(50)
    pytest.fail(f"the drafts are {kept}")


def accept_leaving(studio):
    questions = []
    studio.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    return questions


def test_silence_is_told_with_a_way_out_and_all_goes_on_afterwards(open_studio, path):
    studio = open_studio()
    studio.page.clock.install()
    held = Held(studio, "examine")
    studio.click("A1")
    expect(studio["#saved"]).to_have_text("not saved yet")
    studio["#save"].click()
    held.wait()
    studio.page.clock.fast_forward(3000)
    expect(studio["#banner"]).to_contain_text("not answering")
    expect(studio["#banner"]).to_contain_text("not in the source yet")
    expect(studio["#findings"]).to_contain_text("not been checked")
    with studio.page.expect_download() as download:
        studio["#rescue"].click()
    assert download.value.path().read_text() == DRAWN
    held.release()
    expect(studio["#saved"]).to_have_text("saved")
    expect(studio["#banner"]).to_be_empty()
    assert (studio.source, path.read_text()) == (PAINTED, PAINTED)


@local_only
def test_typing_in_a_form_is_unsaved_and_a_failure_goes_with_the_success(open_studio, path):
    studio = open_studio()
    studio["#width"].fill("6")
    expect(studio["#saved"]).to_have_text("not saved yet")
    studio.enter("#width", 5)
    expect(studio["#saved"]).to_have_text("saved")

    refusal = {"status": 409, "json": {"reason": "read-only"}}
    studio.page.route("**/api/save", lambda route: route.fulfill(**refusal), times=1)
    studio.click("A1")
    studio["#save"].click()
    expect(studio["#notice"]).to_contain_text("Not saved")
    studio.save()
    assert studio["#notice"].inner_text() == ""

    studio.choose("tab", "story")
    studio.settle()
    studio.page.route("**/api/examine", lambda route: route.fulfill(**refusal))
    studio.enter("#scenario-title", "Refused, and so only in its field")
    questions = accept_leaving(studio)
    studio.page.unroute_all()
    studio.page.reload()
    assert questions == ["beforeunload"]


@local_only
def test_a_deleted_file_is_unsaved_and_outlives_a_reload(open_studio, path):
    studio = open_studio()
    questions = accept_leaving(studio)
    studio.click("A1")
    studio.save()
    path.unlink()
    for _ in range(2):  # The first is likely before the page has noticed.
        questions.clear()
        studio.page.reload()
        assert studio.source == PAINTED
        expect(studio["#saved"]).to_have_text("not saved yet")
        expect(studio["#banner"]).to_contain_text("moved or deleted")
        studio["h1"].click()  # A browser asks only on a page that has been used.
    assert questions == ["beforeunload"]
    studio.save()
    assert path.read_text() == PAINTED


def test_what_is_typed_and_painted_as_the_studio_stops_is_kept(browser, path, drafts, pages):
    path.write_text(DRAWN)
    with serving(path, drafts) as server:
        pages.append(studio := StudioPage(browser, server.address))
        studio.choose("tab", "story")
        studio["#scenario-briefing"].fill("Before.")
        wait_for_drafts(studio, drafts, "Before.")
    expect(studio["#banner"]).to_contain_text("has stopped")
    expect(studio["#new-address"]).to_have_count(0)
    studio["#scenario-briefing"].fill("Before.\nAfter.")
    expect(studio["#new-address"]).to_be_visible()
    with studio.page.expect_download() as download:
        studio["#rescue"].click()
    assert download.value.path().read_text() == DRAWN + "\n// briefing: Before.\n// After.\n"
    studio.choose("tab", "map")
    studio.click("A1")
    assert studio["#saved"].inner_text() == "not saved yet"
    expect(studio["#findings"]).to_contain_text("not been checked")

    with serving(path, drafts) as server:
        stopped, studio.page = studio.page, studio.context.new_page()
        studio.page.goto(server.address)
        assert compiled(studio.source)["briefing"] == {"en": "Before."}
        stopped.fill("#new-address", server.address)
        with stopped.expect_popup() as popup:
            stopped.press("#new-address", "Enter")
        studio.page = popup.value
        assert "x~~~~ // the north" in studio.source
        assert compiled(studio.source)["briefing"]["en"].split() == ["Before.", "After."]


def test_each_tab_has_a_draft_and_the_browser_none(browser, path, drafts, pages):
    path.write_text(DRAWN)
    with serving(path, drafts) as server:
        pages.append(studio := StudioPage(browser, server.address))
        studio["#source"].fill(DRAWN + "// first")
        wait_for_drafts(studio, drafts, "// first")
        first, studio.page = studio.page, studio.context.new_page()
        studio.page.goto(server.address)
        assert studio.source == DRAWN
        studio["#source"].fill(DRAWN + "// second")
        drop(studio, "paper.png", photo())
        expect(studio["#corner-0"]).to_be_visible()
        wait_for_drafts(studio, drafts, "// first", "// second")
        [local, session, cookies, databases] = json.loads(studio.page.evaluate(_STORED))
        assert (local, list(session), cookies, databases) == ({}, ["sublang tab"], "", [])
        first.close()
        studio.page.close()
    with serving(path, drafts) as server:
        studio.page = studio.context.new_page()
        studio.page.goto(server.address)
        assert studio.source == DRAWN + "// second"
        with studio.context.expect_page() as opened:
            studio["#next-draft"].click()
        studio.page = opened.value
        assert studio.source == DRAWN + "// first"


def test_a_page_that_found_no_file_has_no_work_to_set_against_it(browser, path, drafts, pages):
    with serving(path, drafts) as server:
        pages.append(studio := StudioPage(browser, server.address))
        expect(studio["#banner"]).to_contain_text("moved or deleted")
        assert not drafts.exists()
        path.write_bytes(b"\0\1\2" * 9)
        studio.page.reload()
        expect(studio["#banner"]).to_contain_text("can no longer be read")
        path.write_text(DRAWN)
        expect(studio["#source"]).to_have_value(DRAWN, timeout=20_000)
        expect(studio["#saved"]).to_have_text("saved")


def test_work_and_language_outlive_a_crash_and_a_restart(browser, path, drafts, pages):
    path.write_text(DRAWN)
    with serving(path, drafts) as server:
        pages.append(studio := StudioPage(browser, server.address))
        studio["#language"].select_option("de")
        studio["#source"].fill(DRAWN + "// typed\n")
        studio.settle()
        held = Held(studio, "examine")
        studio.click("A1")
        held.wait()
        wait_for_drafts(studio, drafts, "[[0, 0]]")
        studio.page.close()  # With no question asked, and with the stroke still unanswered.
    with serving(path, drafts) as server:
        studio.page = studio.context.new_page()
        studio.page.goto(server.address)
        assert (studio.source, path.read_text()) == (PAINTED + "// typed\n", DRAWN)
        expect(studio["#saved"]).to_have_text("noch nicht gespeichert")
        accept_leaving(studio)
        studio["#discard"].click()
        assert studio.source == DRAWN
        wait_for_drafts(studio, drafts)

        studio["#undo"].click()
        wait_for_drafts(studio, drafts, "// typed")
        path.write_text(DRAWN + "// theirs\n")
        studio.page.goto(server.address + "?language=en")
        expect(studio["#banner"]).to_contain_text("Another program has changed")
        assert studio.source == PAINTED + "// typed\n"

        with serving(path) as second:
            studio.page.goto(second.address)
            expect(studio["#save"]).to_have_text("Speichern")
        expect(studio["#banner"]).to_contain_text("Das Studio wurde beendet")
        expect(studio["#rescue"]).to_be_visible()
        studio["#source"].fill("hul")
        expect(studio["#unchecked"]).to_be_visible()
        expect(studio["#all-clear"]).to_have_count(0)
