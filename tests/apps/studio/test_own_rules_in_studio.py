"""A scenario with events in the studio, whose forms offer only the further parameters."""

from own_rules import IDEAS
from playwright.sync_api import expect

from sublang.apps.studio import trial
from sublang.apps.studio.requests import Fields


def test_a_weapon_that_is_aimed_in_a_sector_reaches_all_of_it():
    asked = {"mode": "turn-by-turn", "team": "blue", "id": "torpedo", "boat": [6, 1]}
    request = Fields({"text": IDEAS["family"], **asked})
    reach = trial.try_weapon(request.source("/nowhere/demo.sonar"), request)["reach"]
    assert reach == [y * 10 + x for y in range(5) for x in range(5, 10)]


def test_a_cost_and_a_place_are_set_and_the_events_stay(open_studio):
    source = IDEAS["salvage"]
    studio = open_studio(source)
    studio.choose("tab", "systems")
    studio.choose("system", "sonar")
    studio["#system-sonar-costs"].select_option("crates")
    studio.settle()
    studio.enter("#system-sonar-costs-amount", 2)
    studio.choose("system-sonar-only-on", "crate")
    studio.settle()
    assert "costs crates 2" in studio.source
    assert "only-on crate\n" in studio.source
    expect(studio["#system-sonar-costs-amount"]).to_have_value("2")
    studio.choose("system-sonar-only-on", "crate")
    studio.settle()
    assert "only-on any\n" in studio.source
    for name in ("only-on", "costs"):
        studio[f"#system-sonar-{name}-reset"].click()
        studio.settle()
    assert studio.source == source
