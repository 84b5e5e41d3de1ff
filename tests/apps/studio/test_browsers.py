"""The studio beyond a recent Chromium: in WebKit and Firefox, and in a browser that is too old."""

import base64
import re
import time

import pytest
from apps.studio.other_browsers import firefox, webkit
from apps.studio.studio_page import serving
from playwright.sync_api import expect
from support import ROOT

from sublang.apps.studio.browsers import OLDEST
from sublang.apps.studio.site.pins import WHEELS
from sublang.apps.studio.site.runtime import cached_runtime

CSS = "css selector"
IPAD = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML) Version/18.3 Safari/605.1.15"
_COMPILES = """async (modules) => {
  (await import("./site/webkit.js")).avoidWebKitsCrash();
  const ways = [WebAssembly.compile, async (bytes) => new WebAssembly.Module(bytes)];
  const tries = modules.flatMap((each) => ways.map((compile) => compile(Uint8Array.from(each))));
  return (await Promise.allSettled(tries)).map(({ reason }) => reason?.name ?? "compiled");
}"""


def wait_for(look):
    deadline = time.monotonic() + 400
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return found


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_start_paint_playtest_and_save(launch, site, tmp_path):
    with launch(tmp_path, site.address) as (browser, saved):

        def element(selector):
            return wait_for(lambda: browser.find_elements(CSS, selector))[0]

        def source():
            return element("[data-settled=true] #source").get_property("value")

        example = source()
        assert not element("#old-browser").is_displayed()
        element("#chart").click()
        wait_for(lambda: source() != example)
        element("#tab [data-value=playtest]").click()
        element("#start").click()
        assert re.search(r"[1-9]\d* games? by", element("#played").text)
        element("#stop").click()
        element("#save").click()
        wait_for(lambda: any(saved()))
        assert saved() == [source()]


def test_webkit_is_refused_each_module_that_pyodides_scripts_hold(browser, site):
    scripts = "".join(each.read_text("utf-8") for each in cached_runtime().pyodide.glob("*.mjs"))
    modules = [
        *map(bytes.fromhex, re.findall(r'"(0061736d\w+)"', scripts)),
        *map(base64.b64decode, re.findall(r'"(AGFzbQ[\w+/=]+)"', scripts)),
    ]
    for agent, result in ((IPAD, "CompileError"), (None, "compiled")):
        with browser.new_page(user_agent=agent) as page:
            page.goto(f"{site.address}licences.html")
            assert page.evaluate(_COMPILES, [list(each) for each in modules]) == [result] * 4


def test_the_page_leads_to_a_licence_for_all_that_it_brings(visit):
    studio = visit()
    studio["#show-files"].click()
    with studio.page.expect_popup() as popup:
        studio["#licences"].click()
    popup.value.wait_for_load_state()
    notices = popup.value.locator("details").all_text_contents()
    popup.value.close()
    for start, words in (
        ("sublang", "Permission is hereby granted"),
        ("Pyodide", "github.com/pyodide/pyodide/tree/"),
        ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        ("typst: its fonts", "(?s)Open Font License.*GUST.*Bitstream"),
        *((pin.replace("==", " ").replace("-", "."), "(?i)copyright|Mozilla") for pin in WHEELS),
    ):
        [notice] = (each for each in notices if re.match(start, each, re.IGNORECASE))
        assert re.search(words, notice), start


def test_an_old_browser_is_told_so_in_its_language(browser, site, path):
    path.write_text("scenario demo\n")
    with serving(path) as local, browser.new_context(locale="de-CH") as context:
        context.add_init_script("delete HTMLElement.prototype.popover")
        context.route(re.compile(r"/(main|local)\.js"), lambda module: module.abort())
        page = context.new_page()
        for address, words in (
            (site.address, "zu alt"),
            (f"{local.address}?language=fr", "ancien"),
        ):
            page.goto(address)
            expect(page.locator("#old-browser p:visible")).to_contain_text([words])
            page.locator("#old-browser button:visible").click()
            expect(page.locator("#old-browser")).to_be_hidden()


def test_the_manual_names_the_same_oldest_browsers():
    manual = " ".join((ROOT / "docs" / "studio.md").read_text("utf-8").split())
    assert (
        "Chrome or Edge {chrome}, Firefox {firefox} or Safari {safari}".format(**OLDEST) in manual
    )
