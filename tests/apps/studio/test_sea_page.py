"""A designer makes a mission on a sea that acts, with clicks."""

from apps.studio.studio_page import local_only
from playwright.sync_api import expect
from support import compiled, scenario


def create(studio, box, title):
    studio[box].click()
    studio.name_it(box, title)


@local_only
def test_a_lone_crew_outlasts_the_frost(open_studio):
    studio = open_studio(scenario(size="10x10"))
    studio.choose("tab", "rules")
    studio.choose("section", "decks")
    create(studio, "#new-deck", "Weather")
    studio.enter("#when-0-2-number", 3)
    create(studio, "#new-card", "Frost")
    studio.select("#event-frost-happens-to", "The sea")
    expect(studio["#body-add"]).not_to_contain_text("Take damage")
    studio.select("#body-add", "Let a marker spread")
    studio.name_it("#name-new", "Ice")
    studio.select("#body-add", "Add to a track")
    studio.name_it("#name-new", "Cold")
    studio.select("#condition-add", "A roll of a die")
    expect(studio["#reading"]).to_contain_text("Ice")
    studio["#body-1 .paint"].click()
    studio.click("A1")
    studio.choose("tab", "rules")
    studio.choose("section", "markers")
    studio.choose("marker", "ice")
    studio.select("#marker-ice-blocks", "Yes")
    expect(studio["#chart rect.disc"]).to_have_count(1)
    studio.choose("section", "teams")
    studio.choose("team", "blue")
    studio["#delete-team"].click()
    expect(studio["#deleting"]).to_contain_text("becomes a mission")
    studio["#deleting-confirm"].click()
    studio["#allies-mission"].click()
    studio.select("#victory-add", "Lose by too much on a track")
    by_hand = scenario(
        "map {\nsize 10x10\nmark ice A1\n}\nteams yellow",
        'marker ice {\ntitle "Ice"\nglyph "i"\nblocks yes\n}',
        'track cold {\ntitle "Cold"\nshared all\n}',
        'deck weather {\ntitle "Weather"\nwhen every 3 turns\nwhen every 2 minutes\n}',
        'event frost {\ntitle "Frost"\nhappens-to sea\nwhen drawn weather\nif roll 4',
        "spread ice\ngain cold 1\n}",
        "victory {\nafter 30 turns win\nafter 20 minutes win\nlose-at cold 9\n}",
    )
    assert compiled(studio.source) == compiled(by_hand)
