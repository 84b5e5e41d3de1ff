"""The static studio's files: none is replaced, shared or lost unasked."""

from datetime import date
from zipfile import ZipFile

from apps.studio.site_page import ROOT, fragment, go_to, shelf, switch_to
from apps.studio.studio_page import DRAWN
from playwright.sync_api import expect
from support import scenario

CHILD = 'scenario child\nextends "base.sonar"\n'


def answering(studio, is_accepted):
    """The list of the questions that the page asks from now on."""
    questions = []

    def answer(dialog):
        questions.append(dialog.message or dialog.type)
        dialog.accept() if is_accepted(len(questions)) else dialog.dismiss()

    studio.page.on("dialog", answer)
    return questions


def from_gallery(studio, name):
    studio["#show-files"].click()
    studio[f'#gallery [data-name="{name}"]'].click()
    studio.settle()


def test_a_parent_is_not_replaced_and_is_renamed_or_removed_with_care(visit):
    studio = visit()
    studio.drop({"base.sonar": DRAWN.encode(), "child.sonar": CHILD.encode()})
    expect(studio["#bar"]).to_contain_text("child.sonar")
    studio["#show-files"].click()
    studio.drop({"base.sonar": scenario('title "Another"').encode()})
    expect(studio["#bar h1"]).to_have_text("Another")
    expect(studio["#files"]).to_be_hidden()
    switch_to(studio, "child.sonar")
    expect(studio["#bar h1"]).to_have_text("Lagoon")

    studio["#show-files"].click()
    expect(studio["#shelf b"]).to_have_text(["Another", "Lagoon", "Lagoon", "My scenario"])
    parent = studio["#shelf li"].filter(has_text="needed by child.sonar")
    expect(parent.locator("time")).to_contain_text(str(date.today().year))
    expect(parent.locator(".thumbnail")).to_have_attribute("viewBox", "0 0 5 5")
    questions = answering(studio, lambda _: False)
    with studio.page.expect_event("dialog"):
        parent.locator(".remove").click()
    parent.locator(".rename").click()
    assert "these files will not work: child.sonar" in questions[0]
    for name in ("child", "reef"):
        studio["#new-name"].fill(name)
        studio["#new-name"].press("Enter")
        studio.settle()
        expect(studio["#shelf [role=alert]"]).to_have_count(int(name == "child"))
    studio["#close"].click()
    assert studio.source == CHILD.replace("base", "reef")
    expect(studio["#all-clear"]).to_be_visible()
    assert shelf(studio) == ["base.sonar", "child.sonar*", "my-scenario.sonar", "reef.sonar*"]


def test_gallery_copies_are_apart_and_a_variant_is_saved_whole(visit, tmp_path):
    studio = visit()
    studio.page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true) }")
    from_gallery(studio, "thaw.sonar")
    from_gallery(studio, "pack-ice.sonar")
    assert not studio.page.evaluate("window.asked")
    studio["#source"].fill(DRAWN)
    switch_to(studio, "thaw.sonar")
    assert studio.page.evaluate("window.asked")
    studio.save()
    with ZipFile(tmp_path / "thaw.zip") as archive:
        saved = {name: archive.read(name) for name in archive.namelist()}
    gallery = ROOT / "scenarios"
    assert saved == {
        name: (gallery / name).read_bytes() for name in ("thaw.sonar", "pack-ice.sonar")
    }

    questions = answering(studio, lambda _: True)
    studio.page.reload()
    studio.settle()
    assert questions == ["beforeunload"]  # For the other Pack Ice, which is not on the page.
    from_gallery(studio, "admirals-flag.sonar")
    studio["#share"].click()
    expect(studio["#files"]).to_contain_text("chat apps take only 2,000")
    studio["#send-file"].click()
    assert studio.source == (tmp_path / "admirals-flag.sonar").read_text("utf-8")

    studio.drop({"thaw.zip": (tmp_path / "thaw.zip").read_bytes()})
    expect(studio["#bar"]).to_contain_text("thaw.sonar · saved")
    expect(studio["#all-clear"]).to_be_visible()
    escaped = fragment([{"name": "demo.sonar", "text": DRAWN}]).replace("=", "%3D") + "%2E1"
    go_to(studio, escaped)
    expect(studio["#bar"]).to_contain_text("demo.sonar · not saved yet")


def test_a_variant_is_told_of_its_parents_guessed_letters(visit):
    studio = visit()
    old = DRAWN.replace("Lagoon", "Île").encode("cp1252")
    studio.drop({"base.sonar": old, "child.sonar": CHILD.encode()})
    expect(studio["[data-check=guessed-encoding]"]).to_contain_text("base.sonar")
    expect(studio["#backdrop .touched"]).to_have_count(0)  # Another file is no change of this one.


def test_guessed_letters_are_shown_before_they_are_saved_as_utf8(open_studio, path):
    old = DRAWN.replace("Lagoon", "Лодка").encode("cp1251")
    studio = open_studio(old)
    expect(studio["#findings"]).to_contain_text("not UTF-8")
    studio["#source"].fill(typed := studio.source + "// да\n")
    questions = answering(studio, lambda count: count > 1)
    studio["#save"].click()
    expect(studio["#notice"]).to_contain_text("Not saved")
    assert path.read_bytes() == old and 'title "Ëîäêà"' in questions[0]
    expect(studio["#findings"]).to_contain_text("not UTF-8")
    studio.save()
    expect(studio["#all-clear"]).to_be_visible()
    studio.save()
    assert (path.read_bytes(), len(questions)) == (typed.encode(), 2)
