"""Events, tracks and the further parameters on the sheets."""

import pytest
from own_rules import IDEAS, block, event, marked, victory
from support import compiled, scenario
from tools.render.test_kit import game, pages

from sublang.tools.render import kit_data, kit_pdf

THINGS = (*marked("buoy", "B2 C3"), "marker reef", 'track air { note "Breathe." }', "track fuel")
WHEN = (
    *("start", "move", "surface", "enter buoy", "enter reef", "use sonar", "use drone", "hit"),
    *("hit kaos", "after 2 turns", "after 3 turns", "every 2 turns", "every 3 turns"),
)
TESTS = ("on buoy", "on reef", "have air 1", "have air 2", "have fuel 1", "damage 1", "damage 2")
EFFECTS = (
    *("damage 1", "damage 2", "repair 1", "repair 2", "gain air 1", "gain air all", "gain fuel 1"),
    *("lose air 1", "lose air all", "charge sonar 1", "charge sonar full", "charge sonar none"),
    *("charge drone 1", "break red", "break radiation", "clear breakdowns", "jump buoy"),
    *("reveal cell", "reveal sector", "reveal row", "reveal column", "remove buoy", "place buoy"),
)


def crews(*lines, language="en"):
    return game(*lines, mode="turn-by-turn", language=language)["crews"]


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_no_two_events_read_alike(language):
    for bodies in (
        [(f"when {when}", "damage 9") for when in WHEN]
        + [
            ("when move", f"{word} {test}", "damage 9")
            for word in ("if", "unless")
            for test in TESTS
        ],
        [("when hit", whom + effect) for whom in ("", "attacker ") for effect in EFFECTS],
    ):
        events = (event(*body, name=f"e{n}") for n, body in enumerate(bodies))
        said = {words for _, words in crews(*THINGS, *events, language=language)[0]["events"]}
        assert len(said) == len(bodies)
        assert not any("{" in words for words in said)


def test_a_condition_guards_only_what_follows():
    lines = "when surface", "reveal row", "if damage 2", "repair 1", "unless on buoy", "damage 1"
    assert crews(*THINGS, event(*lines))[0]["events"][0][1] == (
        "When you surface: announce your row. Then, if you have at least 2 damage: mend 1 damage. "
        "In that case, if then you are not on “buoy”: take 1 damage."
    )


def test_a_crew_gets_its_own_part_at_the_stations_that_it_changes():
    yellow, blue = crews(event("when surface", "break red", "if team blue", "repair 1"))
    assert "mend" not in yellow["events"][0][1]
    assert [len(yellow[sheet]) for sheet in ("engineer-events", "mate-events")] == [1, 0]
    assert blue["mate-events"] == blue["engineer-events"] == blue["events"]
    assert ("rule", f"Their sheet says: {blue['events'][0][1]}") in yellow["intelligence"][0][
        "rows"
    ]


def test_a_teams_texts_are_on_its_captains_sheet_alone():
    source = scenario(block("team blue", 'briefing "Sealed orders."', 'note "Never sing."'))
    found = pages(kit_pdf([compiled(source)], "turn-by-turn"))
    (page,) = (each for each in found if "Sealed orders" in each or "Never sing" in each)
    assert page.startswith("Captain Blue")
    assert "Sealed orders. Never sing." in page


def test_only_open_tracks_are_on_the_enemys_sheet():
    yellow, blue = crews(*THINGS, "team blue { track air { secret yes } }")
    assert [track["name"] for track in yellow["enemies"][0]["tracks"]] == ["fuel"]
    assert [track["name"] for track in blue["enemies"][0]["tracks"]] == ["air", "fuel"]
    assert blue["tracks"][0]["about"] == "From 0 to 9; starts at 0. Keep it secret. Breathe."


def test_a_goal_that_people_judge_is_a_way_to_win_everywhere():
    found = game(victory('note "Sing best."'))
    assert found["orders"][0]["rows"][0] == ("To win", "Sing best.")
    assert found["departures"][0]["rows"][0][1] == "Sing best."


def test_the_family_kit_has_no_rule_of_the_larger_game():
    text = " ".join(pages(kit_pdf([compiled(IDEAS["family"])], "turn-by-turn", teams=["blue"])))
    for absent in (
        "Engineer",
        "full gauge",
        "marks a gauge",
        "and then use",
        "false",
        "your mines",
    ):
        assert absent not in text
    for present in ("Do one thing", "4 from “Energy”", "row or column", "Surfacing The cell."):
        assert present in text


def test_fog_is_on_the_card_of_what_it_hides_from():
    cards = kit_data([compiled(IDEAS["fog"])])["games"][0]["crews"][0]["standard"]
    notes = {card["name"]: card["notes"][-1] for card in cards}
    assert notes["Drone"] == "But a boat on “fog” always answers “no”."
    assert notes["Sonar"] == "But a boat on “fog” answers only “hidden”."
