"""Zooming and panning the chart, and input that must not paint."""

import time

import pytest
from apps.studio.hands import Hands, islands, middle
from apps.studio.studio_page import DRAWN, local_only
from playwright.sync_api import expect
from support import scenario

LARGEST = scenario("map {\n  size 64x64\n  sector-size 8x8\n  island BK64 BL63\n}")


def cell_pixels(studio):
    return studio.point("B1")[0] - studio.point("A1")[0]


def is_in_sight(studio, cell):
    return studio.page.evaluate(
        "([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('#chart'))",
        studio.point(cell),
    )


def test_zoom_keeps_its_place_its_labels_and_the_cursor_in_sight(open_studio):
    studio = open_studio(LARGEST)
    page, whole, spot = studio.page, cell_pixels(studio), studio.point("T20")
    page.mouse.move(*spot)
    page.keyboard.down("Control")
    for _ in range(3):
        page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    page.wait_for_function(f"chart.getScreenCTM().a > {3.3 * whole}")
    assert studio.point("T20") == pytest.approx(spot, abs=cell_pixels(studio))
    assert not is_in_sight(studio, "A1")
    for labels, name, axis in (("#column-labels", "T", 0), ("#row-labels", "20", 1)):
        label = studio[labels].get_by_text(name, exact=True)
        expect(label).to_be_in_viewport()
        assert middle(label)[axis] == pytest.approx(studio.point("T20")[axis], abs=1)

    studio.click("T20")
    for _ in range(19):
        page.keyboard.press("ArrowLeft")
    assert is_in_sight(studio, "A20") and not is_in_sight(studio, "BL64")
    studio["[data-check=disconnected-water] .finding"].click()
    assert is_in_sight(studio, "BL64")

    studio["#zoom-fit"].click()
    assert cell_pixels(studio) == pytest.approx(whole)
    for key, factor in (("+", 1.5), ("+", 2.25), ("-", 1.5), ("0", 1)):
        page.keyboard.press(key)
        assert cell_pixels(studio) == pytest.approx(whole * factor, rel=0.01)
    assert islands(studio.source) == {"BK64", "BL63", "T20"}


def test_two_fingers_zoom_and_pan_and_only_one_alone_paints(open_studio):
    studio = open_studio(LARGEST)
    hands, whole, (x, y) = Hands(studio), cell_pixels(studio), studio.point("AF32")
    hands.touch("Start", (x - 60, y))
    hands.touch("Move", (x - 30, y))  # The second finger is late.
    hands.touch("Start", (x - 30, y), (x + 30, y))
    hands.touch("Move", (x - 150, y), (x + 150, y))
    hands.touch("Move", (x - 150, y + 90), (x + 150, y + 90))
    hands.touch("End")
    assert cell_pixels(studio) == pytest.approx(5 * whole, rel=0.01)
    assert studio.point("AF32") == pytest.approx((x, y + 90), abs=3)
    hands.touch("Start", (x, y))
    hands.touch("Start", (x, y), middle(studio["h1"]))  # Or it misses the chart by far.
    hands.touch("End")
    assert studio.source == LARGEST
    expect(studio["#undo"]).to_be_disabled()

    hands.touch("Start", studio.point("AF32"))
    hands.touch("Move", studio.point("AH32"))
    hands.touch("End")
    hands.touch("Start", studio.point("AC28"))  # A palm, which comes down before its pen.
    hands.pen("Pressed", studio.point("AF29"))
    hands.touch("Move", studio.point("AD28"))
    hands.touch("End")
    hands.touch("Start", studio.point("AC30"))
    hands.touch("End")
    hands.pen("Moved", studio.point("AG29"))
    hands.pen("Released", studio.point("AG29"))
    assert islands(studio.source) - islands(LARGEST) == {"AF32", "AG32", "AH32", "AF29", "AG29"}


def test_input_that_is_meant_for_something_else_paints_nothing(open_studio):
    studio = open_studio(scenario("map real-time { size 5x5 }"))
    mouse, keyboard = studio.page.mouse, studio.page.keyboard
    studio.choose("mode", "turn-by-turn")
    hands, button, now = Hands(studio), middle(studio["#add-map"]), time.time()
    hands.click(button, now)
    expect(studio["#chart"]).to_be_visible()
    hands.click(button, now + 0.3)
    assert islands(studio.source, "turn-by-turn") == set()

    studio.click("C3")
    mouse.move(*middle(studio["#keys"]))
    keyboard.press("Space")
    mouse.down()  # A drag that begins elsewhere.
    mouse.move(*studio.point("E9"))
    mouse.up()
    for field, typed in (("#new-marker", "Reef"), ("#width", ""), ("#source", " ")):
        studio[field].press("End")
        keyboard.type(typed)
        mouse.click(*studio.point("A1"))
        expect(studio[field]).not_to_be_focused()
    studio["#download"].click()
    mouse.click(*studio.point("B2"))
    mouse.click(*studio.point("D4"))
    assert islands(studio.source, "turn-by-turn") == {"C3", "D4"}


def test_the_chart_holds_still_under_the_first_stroke_on_one_mode(open_studio):
    studio = open_studio(DRAWN)
    studio["#linked"].uncheck()
    before = [studio[part].bounding_box() for part in ("#chart", "#mode")]
    studio.drag("A2", "B1")
    expect(studio["#linked"]).to_be_hidden()
    assert [studio[part].bounding_box() for part in ("#chart", "#mode")] == before


@local_only
def test_space_paints_no_cell_that_zooming_or_scrolling_has_taken_away(open_studio):
    studio = open_studio(LARGEST)
    page = studio.page
    studio["#chart"].press("ArrowDown")
    here, spot = studio["#cell b"].inner_text(), studio.point("AF32")
    for _ in range(4):
        page.keyboard.press("+")
    assert is_in_sight(studio, here)
    page.mouse.move(*spot)
    passed = studio["#cell b"].inner_text()
    studio["#porthole"].evaluate("porthole => porthole.scrollBy(900, 900)")
    expect(studio["#cell b"]).not_to_have_text(passed, timeout=20_000)
    page.keyboard.press("Space")
    (painted,) = islands(studio.source) - islands(LARGEST)
    assert studio.point(painted) == pytest.approx(spot, abs=cell_pixels(studio))
