"""Follows each tutorial in a browser, finding everything by the words that it prints."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from apps.studio.studio_page import StudioPage, serving
from playwright.sync_api import expect
from snippets import snippets_of
from support import ROOT, compiled

from sublang.tools.commands.starters import starter_scenario


class Reader:
    """Takes the labels, in bold, and the names to type, in italics, in the order of the page."""

    def __init__(self, studio, tutorial):
        self.studio, self.page = studio, studio.page
        text = " ".join(tutorial.read_text("utf-8").split())
        self.words = [word for _, word in re.findall(r"(\*\*?)([^*]+)\1", text)]

    def _next(self, role):
        return self.page.get_by_role(role, name=self.words.pop(0), exact=True)

    def _text(self):
        return self.page.get_by_text(self.words.pop(0), exact=True).filter(visible=True).first

    def see(self, count=1):
        for _ in range(count):
            expect(self._text()).to_be_visible()

    def click(self, count=1):
        for _ in range(count):
            self._text().click()
            self.studio.settle()

    def name(self):
        name = self.words.pop(0)
        (box := self._next("textbox")).fill(name)
        box.press("Enter")
        self.studio.settle()

    def set(self, number):
        (box := self._next("spinbutton")).fill(str(number))
        box.press("Tab")
        self.studio.settle()

    def pick(self):
        self._next("combobox").select_option(label=self.words.pop(0))
        self.studio.settle()


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_the_tutorials_clicks_make_the_text_that_it_shows(browser, language, tmp_path):
    tutorial = ROOT / "docs" / f"tutorial.{language}.md".replace(".en", "")
    shown = next(each for each in snippets_of(tutorial) if each.kind == "sonar")
    path = tmp_path / Path(shown.options["file"]).name
    path.write_text(starter_scenario(path.stem, language, in_studio=True), "utf-8")
    with serving(path) as server, closing(StudioPage(browser, server.address)) as studio:
        follow(studio, tutorial, language)
    assert compiled(path.read_text("utf-8")) == compiled(shown.text)


def follow(studio, tutorial, language):
    studio["#language"].select_option(language)
    studio.settle()
    reader = Reader(studio, tutorial)

    reader.see(2)
    for side in ("#width", "#height"):
        studio.enter(side, 10)
    reader.see(3)
    studio.click("A2", "B1")
    expect(studio["[data-check=disconnected-water]"]).to_be_visible()
    expect(studio["#findings h2"]).to_contain_text(reader.words.pop(0))
    studio["#undo"].click()

    reader.click(2)
    reader.name()
    reader.set(7)
    reader.set(0)
    reader.click(2)
    studio.click("E3")
    expect(studio["#outcome"]).to_contain_text("E3")

    reader.click(2)
    reader.name()
    expect(studio["#when option:checked"]).to_have_text(reader.words.pop(0))
    reader.pick()
    reader.name()
    reader.pick()
    reader.see()
    reader.click()
    studio.click("B5", "I6")
    expect(studio["#all-clear"]).to_be_visible()

    reader.click(2)
    reader.see(2)
    reader.click()
    reader.see()

    reader.click()
    reader.see()  # test_site.py reads the kit.
    studio.page.keyboard.press("Escape")
    reader.click()
    reader.see()
    assert reader.words == []
