"""A designer makes rules of their own with clicks, and deletes them."""

from own_rules import IDEAS
from playwright.sync_api import expect
from support import compiled, scenario


def test_a_designer_invents_a_treasure_hunt_and_playtests_it(open_studio):
    studio = open_studio(scenario(size="5x5"))
    studio.choose("tab", "rules")
    studio.choose("section", "events")
    studio["#new-event"].click()
    studio.name_it("#new-event", "Dig")
    studio.select("#when-0-1", "On arriving at")
    studio.name_it("#name-new", "Treasure")
    studio.select("#body-add", "Remove a marker")
    studio.select("#body-add", "Add to a track")
    studio.name_it("#name-new", "<b>Gold")
    studio["#body-1-up"].click()
    expect(studio["#body-0-down"]).to_be_focused()
    studio.select("#condition-add", "How damaged it is")
    studio.select("#body-0-0", "Unless")
    studio.select("#body-add", "Take damage")
    studio["#body-3-up"].click()
    studio.settle()
    studio["#body-2-cross"].dblclick()
    expect(studio["#reading"]).to_contain_text(
        "if you have less than 1 damage: add 1 to “<b>Gold”; then erase “Treasure”"
    )
    studio["#when-0 .paint"].click()
    studio.click("B2", "D4")
    studio.choose("tab", "rules")
    studio.choose("section", "victory")
    studio.select("#victory-section .add-line", "Collect enough on a track")
    studio.enter("#victory-1-2-number", 1)
    by_hand = scenario(
        "map {\nsize 5x5\nmark treasure B2 D4\n}",
        'marker treasure {\ntitle "Treasure"\nglyph "t"\n}',
        'track b-gold { title "<b>Gold" }',
        'event dig {\ntitle "Dig"\nwhen enter treasure\nunless damage 1\ngain b-gold 1',
        "remove treasure\n}",
        "victory {\nsink all\nhave b-gold 1\n}",
    )
    assert compiled(studio.source) == compiled(by_hand)
    expect(studio[".finding"]).to_have_count(0)
    studio.choose("tab", "playtest")
    studio["#start"].click()
    expect(studio["#results"]).to_contain_text("Have 1 on “<b>Gold”")  # It decides the games.
    expect(studio["#results"]).to_contain_text("Dig")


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

    studio["#delete-map"].click()
    studio["#deleting-confirm"].click()
    expect(studio["#add-map"]).to_be_visible()
    studio["#undo"].click()

    studio.choose("tab", "systems")
    studio.choose("system", "sonar")
    studio["#delete-system"].click()
    expect(studio["#deleting"]).to_contain_text("“Sonar” cannot be deleted")
    studio["#deleting-confirm"].click()
    assert studio.source == first + "\nsystem sonar {\n  enabled no\n}\n"
