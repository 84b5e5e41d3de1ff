"""The Map and Try it tabs: resizing, generating, and setting off a mine."""

from itertools import product

import pytest
from apps.studio.hands import islands, middle
from apps.studio.studio_page import Held, local_only
from playwright.sync_api import expect
from support import DEMO, model, scenario

from sublang.apps.studio.edit_requests import edited
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.trial import try_weapon
from sublang.rules.model.geometry import parse_cell
from sublang.tools.edits.source import Declined, Source

COASTS = scenario("map {\n  size 15x15\n  island B2 M13..O15 // the cape\n  mark hole O1\n}")
_CUT_OFF = """() => [...document.querySelectorAll("#side .scrolls *, #modes *, #readout *")]
  .filter((each) => each instanceof HTMLElement && each.checkVisibility())
  .filter((each) => {
    const frame = each.closest("#side, #stage").getBoundingClientRect();
    const ruler = Object.assign(document.createElement("canvas").getContext("2d"), {
      font: getComputedStyle(each).font,
    });
    const words = each.selectedOptions ? [...each.options].map(({ text }) => text) : [];
    const needed = [...words, each.placeholder ?? ""].map((text) => ruler.measureText(text).width);
    return each.getBoundingClientRect().right > frame.right + 1
      || !each.children.length && each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 1
      || needed.some((width) => width > 0 && width + 24 > each.clientWidth);
  })
  .map((each) => `${each.id || each.outerHTML.slice(0, 80)} ${each.clientWidth}`)"""

_WATCH_SIGNAL = """async () => {
  const { host } = await import("./api.js");
  const { send } = host;
  host.send = (name, fields, signal) => {
    if (name === "generate") window.signal = signal;
    return send(name, fields, signal);
  };
}"""


def after(text, **edit):
    return edited(Source(DEMO, text), Fields(edit), "en").text


def sectors(text):
    chart = model(text).modes[0].map
    return chart.sector_width, chart.sector_height


def cells(names):
    return [list(parse_cell(name)) for name in names.split()]


def test_a_resize_starts_from_the_earlier_text_only_if_nothing_else_came_between():
    tiny = after(COASTS, kind="resize", size=[1, 15], sector=[5, 5])
    back = {"size": [15, 15], "sector": [5, 5], "run": {"before": COASTS, "after": tiny}}
    assert after(tiny, kind="resize", **back) == COASTS
    assert after(tiny + "hull 2\n", kind="resize", **back).endswith("hull 2\n")


@pytest.mark.parametrize(("old", "new", "sector"), [(11, 10, 5), (11, 22, 11), (3, 8, 2)])
def test_a_sector_that_a_side_left_no_choice_about_is_not_aimed_for(old, new, sector):
    text = scenario(f"map {{\nsize {old}x5\nsector-size {old}x5\n}}")
    assert sectors(after(text, kind="resize", size=[new, 5], sector=[old, 5])) == (sector, 5)


def test_generated_islands_leave_alone_what_was_painted_meanwhile():
    since = scenario("map {\nsize 5x5\nisland A1 B1\nmark hole E5\n}")
    now = scenario("map {\nsize 5x5\nisland B1 C1\nmark hole D5 E5\n}", "hull 2")
    late = {"kind": "islands", "size": [5, 5], "cells": cells("A1 C3 D5 E5"), "since": since}
    result = after(now, **late)
    assert islands(result) == {"C1", "C3", "E5"}
    assert "mark hole D5" in result and "hull 2" in result
    with pytest.raises(Declined):
        after(scenario(size="10x5"), **late)


@pytest.mark.parametrize(
    ("weapon", "chain"), [("mine", [("mine", (9, 9))]), ("kaos", None), ("torpedo", None)]
)
def test_a_laid_mine_is_set_off_from_anywhere_but_by_no_other_weapon(weapon, chain):
    mines = [{"team": "yellow", "id": "mine", "cells": cells("J10")}]
    shot = {"team": "yellow", "id": weapon, "boat": [0, 0], "target": [9, 9], "mines": mines}
    answer = try_weapon(Source(DEMO, scenario()), Fields({"mode": "real-time", **shot}))
    blast = answer["blast"]
    assert (blast and [(each["id"], each["cell"]) for each in blast["chain"]]) == chain
    assert (99 in answer["reach"]) == bool(chain)


def test_stepping_the_size_loses_nothing_and_moves_no_field(open_studio):
    studio = open_studio(COASTS)
    measured = studio["#stealth:not(.stale)"]
    measured.wait_for()
    studio["#map-tab"].evaluate("tab => tab.scrollTop = tab.scrollHeight")
    place = studio["#width"].bounding_box()

    def step(key, times):
        for _ in range(times):
            studio["#width"].press(key)
        return studio.source

    assert sectors(step("ArrowDown", 1)) == (7, 5)
    expect(studio["#size-note"]).to_have_text("Sectors of 5×5 do not fit this size.")
    measured.wait_for()
    assert studio["#width"].bounding_box() == place
    assert sectors(step("ArrowDown", 4)) == (5, 5)
    assert studio["#width"].bounding_box() == place
    studio.enter("#width", 1)
    studio.enter("#width", 12)
    assert step("ArrowUp", 3) == COASTS

    studio["#sector-width"].select_option("3")
    studio.settle()
    step("ArrowDown", 1)
    studio.click("A1")
    assert sectors(step("ArrowDown", 2)) == (3, 5)
    assert islands(studio.source) == {"A1", "B2"}


def test_generating_shows_and_stops_but_not_by_a_double_click(open_studio):
    studio = open_studio(COASTS)
    held, mouse = Held(studio, "generate"), studio.page.mouse
    studio.page.evaluate(_WATCH_SIGNAL)
    studio["#generate"].scroll_into_view_if_needed()
    box = studio["#generate"].bounding_box()
    mouse.dblclick(box["x"] + box["width"] - 10, middle(studio["#generate"])[1])
    expect(studio["#generating progress"]).to_be_visible()
    held.wait()
    studio["#stop-generating"].click()
    assert studio.page.evaluate("signal.aborted")
    expect(studio["#generate"]).to_have_text("Generate islands")
    expect(studio["#generate"]).to_be_focused()
    assert studio.source == COASTS
    expect(studio["#notice"]).to_be_empty()


@local_only
def test_no_field_moves_when_the_findings_below_it_go(open_studio):
    text = scenario("map {\nsize 15x5\nisland N1 O2 N5 O4\n}")
    studio = open_studio(text, viewport={"width": 1024, "height": 768})
    studio["#map-tab"].evaluate("tab => tab.scrollTop = tab.scrollHeight")
    studio["#width"].hover()
    place = studio["#width"].bounding_box()
    studio.enter("#width", 10)
    expect(studio["#all-clear"]).to_be_visible()
    assert studio["#width"].bounding_box() == place


@local_only
def test_nothing_is_cut_off_on_a_small_screen(open_studio):
    studio = open_studio(COASTS, viewport={"width": 1024, "height": 768})
    for _ in ("folded", "unfolded"):
        for language, tab in product(("fr", "de"), ("map", "try")):
            studio["#language"].select_option(language)
            studio.choose("tab", tab)
            assert studio.page.evaluate(_CUT_OFF) == []
        studio["#fold"].click()
