"""For tests, the benchmark and the screenshot: a real studio, and its page in Chromium."""

import threading
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import expect, sync_playwright

from sublang.apps.studio.drafts import Drafts
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.server import Studio
from sublang.rules.model.geometry import parse_cell

LAPTOP = {"width": 1366, "height": 768}
PROFILE = {"viewport": LAPTOP, "locale": "en-GB"}
DRAWN = """\
// Drawn on a train.
scenario demo
title "Lagoon" // working title

map {
  grid {
    ~~~~~ // the north shore
    ~~~~~
    ~~x~~
    // deep water from here
    ~~~~~
    ~~~~~
  }
}
"""
_ON_SCREEN = """(chart, [x, y]) => {
  const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(chart.getScreenCTM());
  return [point.x, point.y];
}"""

# For a test of what only one of the studios has; any other runs on both.
local_only = pytest.mark.parametrize("studio_kind", ["local"])
static_only = pytest.mark.parametrize("studio_kind", ["static"])


@contextmanager
def serving(path, drafts=None):
    """Its drafts go with it, unless they are given a folder."""
    with TemporaryDirectory() as scratch:
        file = OpenFile(str(path))
        with running(Studio(file, Drafts(drafts or Path(scratch), file), 0)) as studio:
            yield studio


@contextmanager
def running(server):
    thread = threading.Thread(target=server.serve_until_stopped)
    thread.start()
    try:
        yield server
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def chromium(program):
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program) as browser,
    ):
        yield browser


class StudioPage:
    """What a designer does on the page. `problems` collects its errors and refused loads."""

    def __init__(self, browser, address, **options):
        self.page = self.blank_page(browser, {**PROFILE, **options})
        self.context = self.page.context
        self.problems = []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._on_console)
        self.page.goto(address)
        self.settle()

    def blank_page(self, browser, options):
        return browser.new_context(**options).new_page()

    def close(self):
        self.context.close()

    def _on_console(self, message):
        # A declined request is an answer like any other, but the browser logs it.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.problems.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        self.page.wait_for_selector("body[data-settled=true]")

    @property
    def source(self):
        self.settle()
        return self["#source"].input_value()

    def point(self, cell):
        return self["#chart"].evaluate(_ON_SCREEN, list(parse_cell(cell)))

    def leave_field(self):
        """Or the next click on the chart would do only that."""
        self.page.evaluate("document.querySelector(':is(input, textarea):focus')?.blur()")

    def click(self, *cells, **options):
        self.leave_field()
        for cell in cells:
            self.page.mouse.click(*self.point(cell), **options)

    def drag(self, first, *further):
        self.leave_field()
        mouse = self.page.mouse
        mouse.move(*self.point(first))
        mouse.down()
        for cell in further:
            mouse.move(*self.point(cell))
        mouse.up()

    def choose(self, group, value):
        self[f'#{group} [data-value="{value}"] input'].click()

    def enter(self, selector, value):
        self[selector].fill(str(value))
        self[selector].press("Tab")
        self.settle()

    def select(self, menu, label):
        self[menu].select_option(label=label)
        self.settle()

    def name_it(self, box, title):
        expect(self[box]).to_be_focused()
        self.page.keyboard.type(title)
        self[f"{box} + button"].click()
        self.settle()

    def save(self):
        self["#save"].click()
        self.settle()
        expect(self["#saved"]).not_to_have_class("unsaved")

    def download(self, kind):
        self["#download"].click()
        with self.page.expect_download(timeout=120_000) as download:
            self[f"#download-{kind}"].click()
        return download.value

    def hold(self, name):
        """Keeps such requests back. Gives functions to tell whether one waits, and to let go."""
        routes, pattern = [], f"**/api/{name}"
        is_holding = True
        self.page.route(
            pattern, lambda each: routes.append(each) if is_holding else each.continue_()
        )

        def release():
            nonlocal is_holding
            is_holding = False
            for route in routes:
                route.continue_()

        return lambda: bool(routes), release


class Held:
    """Keeps the page's requests back, as a slow computer would, until `release`."""

    def __init__(self, studio, name):
        self.studio = studio
        self._has_any, self._let_go = studio.hold(name)

    def wait(self):
        while not self._has_any():
            self.studio.page.wait_for_timeout(10)

    def release(self):
        self.wait()
        self._let_go()
