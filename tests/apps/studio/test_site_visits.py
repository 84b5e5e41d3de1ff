"""The static studio in a browser: first visits, failed starts, folders and questions."""

import json
import re
import struct
from xml.etree.ElementTree import fromstring

import pytest
from apps.studio.site_page import ROOT, fragment, go_to, shelf, switch_to
from apps.studio.studio_page import DRAWN
from playwright.sync_api import expect
from support import compiled

CHILD = 'scenario child\nextends "../base.sonar"\n'


@pytest.fixture
def page(browser, site):
    """For a start that is not meant to get as far as Python."""
    with browser.new_context(locale="en") as context:
        yield context.new_page()
    site.missing.clear()


@pytest.mark.parametrize("part", ["worker.js", "pyodide.js", "asm.wasm"])
def test_a_part_that_does_not_come_is_told(page, site, part):
    site.missing.append(part)
    page.goto(site.address)
    expect(page.locator("#starting")).to_contain_text("could not be loaded")


def test_a_cached_page_of_an_older_build_loads_itself_again(page, site):
    site.missing.append("pyodide.js")
    index = page.request.get(site.address).text()
    [version] = set(re.findall(r'\.(?:js|css)\?(\w+)"', index))
    old = index.replace(f'main.js?{version}"></', 'main.js?old"></')
    old = old.replace(f'fresh.js?{version}"></', 'fresh.js?old"></')
    page.route(
        site.address, lambda route: route.fulfill(body=old, content_type="text/html"), times=1
    )
    page.goto(site.address, wait_until="commit")
    expect(page.locator(f'script[src="site/main.js?{version}"]')).to_be_attached()
    expect(page.locator("#starting")).to_contain_text("could not be loaded")
    unversioned = [path for path, _ in site.sent if path.endswith((".js", ".css"))]
    assert [path for path in unversioned if "/pyodide-" not in path] == []


def test_a_page_never_starts_the_python_of_another_build(page, site):
    page.context.route("**/archives.json?*", lambda route: route.fulfill(json={"version": "new"}))
    page.goto(site.address)
    expect(page.locator("#starting")).to_contain_text("has been updated")


def test_a_newcomer_is_greeted_with_an_example_in_their_language(visit):
    studio = visit()
    expect(studio["#saved"]).to_have_text("an example")
    studio["#language"].select_option("fr")
    expect(studio["#bar h1"]).to_have_text("Mon scénario")
    assert "sous-marins" in compiled(studio.source)["briefing"]["fr"]
    assert shelf(studio) == ["mon-scenario.sonar"]
    studio["#language"].select_option("en")
    expect(studio["#bar h1"]).to_have_text("My scenario")
    place = studio.point("A8")
    studio.click("A8")
    expect(studio["#saved"]).to_have_text("not saved yet")
    expect(studio["#welcome"]).to_be_visible()
    assert studio.point("A8") == place

    studio["#language"].select_option("de")
    studio["#show-files"].click()
    studio["#new-file"].fill("Riff")
    studio["#new-file"].press("Enter")
    assert compiled(studio.source)["title"] == {"de": "Riff"}
    expect(studio["#welcome"]).to_be_hidden()

    # What is damaged in the storage keeps nothing else from opening.
    studio.page.evaluate("""() => {
      const key = Object.keys(localStorage).find((each) => each.endsWith("my-scenario.sonar"));
      localStorage.setItem(key, "{");
    }""")
    studio.page.reload()
    assert compiled(studio.source)["title"] == {"de": "Riff"}


def test_a_missing_parent_is_asked_for_and_a_folder_opens_whole(visit, tmp_path):
    (tmp_path / "seas" / "hard").mkdir(parents=True)
    (base := tmp_path / "seas" / "base.sonar").write_text(DRAWN)
    (child := tmp_path / "seas" / "hard" / "child.sonar").write_text(CHILD)
    (tmp_path / "seas" / "notes.txt").write_text("no map")
    studio = visit()
    studio.drop({"base.sonar": CHILD.encode()})
    expect(studio["#missing"]).to_contain_text("another base.sonar. Open the folder")
    studio.page.evaluate("localStorage.clear()")
    studio.page.reload()
    studio.open(child)
    expect(studio["#missing"]).to_contain_text("builds on base.sonar")
    studio.pick("#open-missing", base)
    expect(studio["#all-clear"]).to_be_visible()
    expect(studio["#missing"]).to_be_hidden()
    assert studio.source == CHILD

    studio.drop_from_disk(tmp_path / "seas")
    expect(studio["#bar"]).to_contain_text("seas/hard/child.sonar")
    expect(studio["#bar h1"]).to_have_text("Lagoon")
    link = studio.share()
    studio.close()
    friend = visit(link)
    expect(friend["#all-clear"]).to_be_visible()
    friend.save()
    assert (tmp_path / "child.sonar").read_text() == CHILD
    friend.open(tmp_path / "seas")
    expect(friend["#notice"]).to_contain_text("other files")
    assert shelf(friend) == ["seas/base.sonar", "seas/hard/child.sonar"]


def test_a_pack_that_is_opened_holds_no_example_to_its_demands(visit):
    studio = visit()
    studio.drop({"pack.sonar": b"pack p\nrequire languages de\n", "demo.sonar": DRAWN.encode()})
    expect(studio["#findings .error"].first).to_be_visible()
    switch_to(studio, "my-scenario.sonar")
    expect(studio["#all-clear"]).to_be_visible()


def test_a_file_opens_on_a_mode_that_it_has(visit):
    studio = visit()
    text = DRAWN.replace("map {", "map turn-by-turn {")
    go_to(studio, fragment([{"name": "turns.sonar", "text": text}]))
    expect(studio["#bar h1"]).to_have_text("Lagoon")
    expect(studio["#chart"]).to_be_visible()


def test_an_import_asks_and_its_png_is_the_svg_at_twice_the_size(visit):
    studio = visit()
    studio.drop({"reef.json": json.dumps([[1, 1], [2, 3]]).encode()})
    studio[".refused input"].first.fill("10")
    studio[".refused input"].last.fill("5")
    studio[".refused [type=submit]"].click()
    expect(studio[".refused .choice .islands"]).to_have_count(4)
    studio[".refused .choice"].filter(has_text="(row, column) counted from 0").click()
    expect(studio["#tip"]).to_contain_text("reef.json was read as a list of cells, 10x5")
    islands = compiled(studio.source)["modes"][0]["map"]["islands"]
    assert [each["cell"] for each in islands] == ["B2", "D3"]

    svg = fromstring(studio.download("svg").path().read_bytes())
    size = struct.unpack(">II", studio.download("png").path().read_bytes()[16:24])
    assert size == tuple(2 * round(float(svg.attrib[side])) for side in ("width", "height"))


def test_python_that_dies_is_replaced_and_work_is_saved_meanwhile(visit, tmp_path):
    studio = visit()
    studio.click("A8")
    painted = studio.source
    studio.page.evaluate("""() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = postMessage;
        this.onerror(new ErrorEvent("error", { message: "out of memory" }));
      };
    }""")
    studio.save()
    assert (tmp_path / "my-scenario.sonar").read_text("utf-8") == painted
    studio.click("B8")
    assert " 8 # # ." in studio.source


def test_a_file_that_breaks_python_does_not_bar_every_later_visit(visit):
    studio = visit()
    go_to(studio, fragment([{"name": "fatal.sonar", "text": DRAWN}]))
    expect(studio["#bar h1"]).to_have_text("Lagoon")
    studio.page.add_init_script("""{
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request) {
        if (request.file === "fatal.sonar") this.onmessage({ data: { failure: "broke" } });
        else postMessage.call(this, request);
      };
    }""")
    studio.page.reload()
    studio["#open-another"].click()
    studio['#shelf [data-name="my-scenario.sonar"] .file'].click()
    expect(studio["#all-clear"]).to_be_visible()


def test_a_page_that_comes_back_from_the_history_catches_up(visit):
    studio = visit()
    studio.page.evaluate(
        """text => {
          const key = Object.keys(localStorage).find((each) => each.endsWith(".sonar"));
          localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage[key]), text }));
          dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
        }""",
        DRAWN,
    )
    assert studio.source == DRAWN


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
