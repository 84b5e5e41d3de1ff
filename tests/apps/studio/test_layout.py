"""Findings and the source at every size, and the page's language."""

from apps.studio.studio_page import local_only, static_only
from playwright.sync_api import expect
from support import scenario

SMALL, UPRIGHT = {"width": 1024, "height": 768}, {"width": 820, "height": 1180}
# Whatever has text that is wider than its box or the screen.
CUT_OFF = """() => [...document.querySelectorAll(":is(#bar, #banner, #findings, .playtest) *")]
  .filter((each) => each.checkVisibility() && each.textContent && each.clientWidth)
  .filter((each) => each.scrollWidth > each.clientWidth + 1
    || each.getBoundingClientRect().right > innerWidth)
  .map((each) => each.textContent)"""


@local_only
def test_one_fix_for_a_double_click_or_a_held_key(open_studio):
    studio = open_studio(scenario("hul 3", 'titel "A"', 'brefing "B"'))
    fixes, mouse, keyboard = studio[".fix"], studio.page.mouse, studio.page.keyboard
    fixes.first.click()
    expect(fixes).to_have_count(2)
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    studio.settle()
    assert fixes.count() == 2
    for _ in range(2):
        keyboard.down("Enter")
        studio.settle()
    assert fixes.count() == 1


def test_french_is_remembered_and_fits_and_a_finding_unfolds_the_source(open_studio):
    text = scenario("surfacing {" + "\t" * 60 + "safe hoel }")
    studio = open_studio(text)
    address = studio.page.url
    studio["#language"].select_option("fr")
    studio.page.set_viewport_size(SMALL)
    studio.page.goto(address)
    expect(studio["#save"]).to_have_text("Enregistrer")
    expect(studio["#source"]).to_be_hidden()
    studio.choose("tab", "playtest")
    for size in (UPRIGHT, SMALL):
        studio.page.set_viewport_size(size)
        expect(studio[".finding"]).to_be_in_viewport(ratio=0.99)
        assert studio.page.evaluate(CUT_OFF) == []
    studio[".finding"].click()
    expect(studio["#source"]).to_be_focused()
    expect(studio["#backdrop span.error"]).to_be_in_viewport(ratio=0.99)
    assert studio.page.evaluate(CUT_OFF) == []


@static_only
def test_a_phone_has_a_small_bar_and_its_findings_in_sight(open_studio):
    studio = open_studio(scenario("hul 3"))
    studio["#language"].select_option("de")
    for width, height in ((360, 640), (740, 360)):
        studio.page.set_viewport_size({"width": width, "height": height})
        expect(studio[".finding"]).to_be_in_viewport(ratio=0.7)
        expect(studio["#chart"]).to_be_in_viewport(ratio=0.7)
        assert studio["#bar"].bounding_box()["height"] < height / 6
        assert studio.page.evaluate(CUT_OFF) == []
