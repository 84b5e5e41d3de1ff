"""Files that come to the static studio in less usual ways."""

import pytest
from playwright.sync_api import expect
from studio.site_page import ROOT, fragment, go_to, switch_to
from studio.studio_page import DRAWN
from support import compiled


@pytest.mark.parametrize("way", ["link", "drop"])
def test_what_is_half_typed_stays_with_its_own_file(visit, way):
    studio = visit()
    studio.choose("tab", "story")
    studio.page.get_by_role("textbox", name="Title", exact=True).fill("Half a thought")
    if way == "link":
        go_to(studio, fragment([{"name": "demo.sonar", "text": DRAWN}]))
    else:
        studio.drop({"demo.sonar": DRAWN.encode()})
    expect(studio["#bar h1"]).to_have_text("Lagoon")
    studio.leave_field()
    assert studio.source == DRAWN
    switch_to(studio, "my-scenario.sonar")
    assert compiled(studio.source)["title"] == {"en": "Half a thought"}


def test_a_parent_that_was_never_on_a_disk_comes_from_the_gallery(visit):
    studio, thaw = visit(), ROOT / "scenarios" / "thaw.sonar"
    studio.open(thaw)
    studio["#take-missing"].click()
    expect(studio["#all-clear"]).to_be_visible()
    assert studio.source == thaw.read_text("utf-8")


def test_a_source_that_notepad_has_named_txt_opens_and_a_picture_lies_under_it(visit, tmp_path):
    studio = visit()
    studio.drop({"demo.sonar.txt": DRAWN.encode()})
    expect(studio["#bar"]).to_contain_text("demo.sonar · saved")
    studio["#chart"].screenshot(path=tmp_path / "photo.png")
    studio.open(tmp_path / "photo.png")
    studio["#lined-up"].click()
    expect(studio["#tracing canvas"]).to_be_visible()
    assert studio.source == DRAWN
