"""The bar tells the truth about what is saved, and what is not saved is not lost."""

from apps.studio.studio_page import DRAWN, Held, StudioPage, local_only, serving
from playwright.sync_api import expect

PAINTED = DRAWN.replace("~~~~~ // the north", "x~~~~ // the north")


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
    studio.page.route("**/api/examine", lambda route: route.abort())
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


def test_strokes_that_a_silent_studio_never_took_reach_the_next_one(browser, path, pages):
    path.write_text(DRAWN)
    with serving(path) as server:
        pages.append(studio := StudioPage(browser, server.address))
    studio.click("A1")
    expect(studio["#banner"]).to_contain_text("has stopped")
    assert studio["#saved"].inner_text() == "not saved yet"
    expect(studio["#banner"]).to_contain_text("not in the source yet")
    expect(studio["#findings"]).to_contain_text("not been checked")
    with serving(path) as server:
        studio.page = studio.context.new_page()
        studio.page.goto(server.address)
        assert studio.source == PAINTED


def test_what_one_tab_discards_is_still_kept_for_another(browser, path, pages):
    path.write_text(DRAWN)
    with serving(path) as server:
        pages.append(studio := StudioPage(browser, server.address))
        studio.click("A1")
        studio.settle()
        other = studio.context.new_page()
        other.goto(server.address)
        other.click("#discard")
        expect(other.locator("#saved")).to_have_text("saved")
        other.wait_for_function("() => localStorage.length > 0", timeout=20_000)
        studio.page.close()
        studio.page = studio.context.new_page()
        studio.page.goto(server.address)
        assert studio.source == PAINTED


def test_a_page_that_found_no_file_has_no_work_to_set_against_it(browser, path, pages):
    with serving(path) as server:
        pages.append(studio := StudioPage(browser, server.address))
        expect(studio["#banner"]).to_contain_text("moved or deleted")
        assert studio.page.evaluate("localStorage.length") == 0
        path.write_bytes(b"\0\1\2" * 9)
        studio.page.reload()
        expect(studio["#banner"]).to_contain_text("can no longer be read")
        path.write_text(DRAWN)
        expect(studio["#source"]).to_have_value(DRAWN, timeout=20_000)
        expect(studio["#saved"]).to_have_text("saved")


def test_work_and_language_outlive_a_crash_and_a_restart(browser, path, pages):
    path.write_text(DRAWN)
    with serving(path) as server:
        pages.append(studio := StudioPage(browser, server.address))
        studio["#language"].select_option("de")
        studio["#source"].fill(DRAWN + "// typed\n")
        studio.settle()
        held = Held(studio, "examine")
        studio.click("A1")
        held.wait()
        studio.page.close()  # With no question asked, and with the stroke still unanswered.
    with serving(path) as server:
        studio.page = studio.context.new_page()
        studio.page.goto(server.address)
        assert (studio.source, path.read_text()) == (PAINTED + "// typed\n", DRAWN)
        expect(studio["#saved"]).to_have_text("noch nicht gespeichert")
        accept_leaving(studio)
        studio["#discard"].click()
        assert studio.source == DRAWN
        assert studio.page.evaluate("localStorage.length") == 0

        studio["#undo"].click()
        studio.settle()
        path.write_text(DRAWN + "// theirs\n")
        studio.page.goto(server.address + "?language=en")
        expect(studio["#banner"]).to_contain_text("Another program has changed")
        assert studio.source == PAINTED + "// typed\n"

        with serving(path) as second:  # On another port, since the file's own is taken.
            studio.page.goto(second.address)
            expect(studio["#save"]).to_have_text("Speichern")
        expect(studio["#banner"]).to_contain_text("Das Studio wurde beendet")
        expect(studio["#rescue"]).to_be_visible()
        studio["#source"].fill("hul")
        expect(studio["#unchecked"]).to_be_visible()
        expect(studio["#all-clear"]).to_have_count(0)
