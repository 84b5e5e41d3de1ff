"""A designer makes rules of their own with clicks, and deletes them."""

from own_rules import IDEAS
from playwright.sync_api import expect


def test_deleting_tells_first_and_one_undo_brings_all_back(open_studio):
    studio = open_studio(first := IDEAS["salvage"])
    studio.choose("brush", "mark crate")
    studio["#delete-marker"].click()
    expect(studio["#deleting"]).to_contain_text("The event “salvage” goes too")
    expect(studio["#deleting-cancel"]).to_be_focused()
    studio.page.keyboard.press("Escape")
    assert studio.source == first
    studio["#delete-marker"].click()
    studio["#deleting-confirm"].click()
    assert "crate " not in studio.source
    assert "event" not in studio.source
    studio["#undo"].click()
    assert studio.source == first

    studio.choose("tab", "systems")
    studio.choose("system", "sonar")
    studio["#delete-system"].click()
    expect(studio["#deleting"]).to_contain_text("“Sonar” cannot be deleted")
    studio["#deleting-confirm"].click()
    assert studio.source == first + "\nsystem sonar {\n  enabled no\n}\n"
