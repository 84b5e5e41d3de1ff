"""The sea, decks, shared tracks, secret goals and missions on the sheets."""

import json
import re

import pytest
from own_rules import block, event, victory
from support import compiled, scenario
from tools.render.test_kit import pages

import sublang
from sublang.tools.render import kit_data, kit_pdf, map_svg

TURNS = "turn-by-turn"
CHART = block(f"map {TURNS}", "size 10x10", "mark ice A1", "mark port J10", "mark fort E5")
THINGS = (CHART, "marker ice { blocks yes }", "marker port", "marker fort")
WEATHER = block("deck weather", "when start", "when every 4 turns")
MEMBERS = ("teams yellow green blue red", "allies yellow green", "allies blue red")


def sea_event(*lines, name="tide"):
    return event("happens-to sea", *lines, name=name)


def document(*lines):
    return compiled(scenario(*THINGS, *lines))


def sheets(*lines, language="en"):
    return kit_data([document(*lines)], TURNS, language)["games"][0]


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_no_two_rules_of_the_sea_read_alike(language):
    triggers = ("blast ice", "blast fort", "enemy use sonar", "use sonar", "enemy surface")
    tests = (
        *("after 2 turns", "after 3 turns", "near ice 1", "near ice 2", "near fort 1"),
        *("meets ice fort", "meets ice port", "roll 3", "roll 4"),
    )
    effects = (
        *("place ice on fort", "place fort on ice", "remove ice on fort", "remove ice all"),
        *("remove ice hit", "spread ice", "spread fort", "move ice toward fort"),
        *(f"move ice {way}" for way in ("north", "east", "south", "west")),
        "move ice west\nmove ice west",
    )
    bodies = [
        *((f"when {when}", "damage 1") for when in (*triggers, "drawn weather")),
        *(("when move", f"{w} {test}", "damage 1") for w in ("if", "unless") for test in tests),
        *(("when blast ice", effect) for effect in effects),
        *((*whose, "when start", "spread ice") for whose in ([], ["happens-to sea"])),
    ]
    events = (event(*body, name=f"e{n}") for n, body in enumerate(bodies))
    said = {text for _, text in sheets(WEATHER, *events, language=language)["crews"][0]["events"]}
    assert len(said) == len(bodies)
    assert not any("{" in text for text in said)


def test_the_sea_rolls_in_the_open_and_a_boat_in_secret():
    lines = "when every 2 turns", "if roll 5", "move ice east", "move ice east"
    (_, sea), (_, boat) = sheets(sea_event(*lines), event(*lines[:2], "damage 1"))["crews"][0][
        "events"
    ]
    assert sea == (
        "After every 2 rounds (event of the sea), if a die rolled in the open shows 5 or more: "
        "move “ice” one cell to the east, 2 times in a row."
    )
    assert "if a die that you roll in secret shows 5 or more" in boat


def test_the_timetable_has_what_a_hosted_game_announces():
    compiled_game = document(
        WEATHER,
        sea_event("when drawn weather", "remove ice all", name="thaw"),
        sea_event("when every 3 turns", "if after 6 turns", "remove ice all", name="late"),
        sea_event("when every 2 turns", "unless after 6 turns", "remove ice all", name="early"),
        sea_event("when after 7 turns", "remove ice all", name="once"),
        victory("sink all", "after 13 turns draw"),
    )
    game = sublang.Game(compiled_game, TURNS, 1)
    while game.waiting_for:
        choices = game.view(game.waiting_for)["choices"]
        calm = (each for each in choices if each["kind"] in ("end", "surface"))
        game.choose(next(calm, choices[0]))
    heard = {
        (each["round"], each.get("deck") or each["event"])
        for each in game.view("blue")["heard"]
        if each["kind"] == "draw" or (each["kind"] == "event" and each["event"] != "thaw")
    }
    sheet = kit_data([compiled_game], TURNS)["games"][0]["sea"]
    names = {rule["letter"]: rule["name"] for rule in sheet["rules"]}
    assert [time for time, _ in sheet["boxes"]] == ["Start", *map(str, range(1, 14))]
    boxes = enumerate(due.split() for _, due in sheet["boxes"])
    assert {(time, names[letter]) for time, due in boxes for letter in due} == heard


def test_real_time_is_kept_in_minutes():
    lines = "marker ice", block("map real-time", "size 10x10", "mark ice A1")
    source = scenario(*lines, sea_event("when every 2 minutes", "spread ice"))
    boxes = kit_data([compiled(source)])["games"][0]["sea"]["boxes"]
    assert boxes[:4] == [("1", ""), ("2", "a"), ("3", ""), ("4", "a")]


def test_every_card_is_printed_with_what_it_does_to_each_crew():
    cards = (
        event("when drawn weather", "if team blue", "damage 1", name="squall"),
        sea_event("when drawn weather", "spread ice", 'note "It grows <cold>."', name="frost"),
    )
    printed = " ".join(pages(kit_pdf([document(WEATHER, *cards)], sheets=["briefing"]))[-1].split())
    assert "Yellow: Nothing happens." in printed
    assert "Blue: When this card is drawn from “weather”: take 1 damage." in printed
    assert "It grows <cold>." in printed


def test_a_shared_track_has_its_boxes_in_one_place():
    game = sheets(*MEMBERS, "track score { shared side }", "track doom { shared all }")
    kept = {
        crew["id"]: [each["name"] for each in crew["tracks"] if "kept" not in each]
        for crew in game["crews"]
    }
    assert kept == {"yellow": ["score"], "green": [], "blue": ["score"], "red": []}
    assert [each["name"] for each in game["sea"]["tracks"]] == ["doom"]
    assert [len(enemy["tracks"]) for enemy in game["crews"][0]["enemies"]] == [1, 0]


@pytest.mark.parametrize(
    ("effect", "is_faint"),
    [("move ice east", True), ("remove ice all", True), ("spread ice", False)],
)
def test_only_a_marker_that_can_leave_its_cells_is_faint(effect, is_faint):
    picture = map_svg(document(sea_event("when every 2 turns", effect)))
    assert ("<g opacity=" in picture) == is_faint == ("faintly" in picture)


@pytest.mark.parametrize("language", ["en", "de"])
def test_what_enemies_see_is_the_same_whatever_a_secret_goal_is(language):
    def seen_by(team, goal):
        orders = block("team yellow", victory("secret yes", goal))
        tide = sea_event("when every 2 turns", "spread ice")
        made = document(*MEMBERS, "track air { secret yes }", tide, orders)
        data = kit_data([made], TURNS, language, teams=[team])
        printed = data | {"games": [game | {"crews": None} for game in data["games"]]}
        said = sublang.describe(made, TURNS, team, language)
        return json.dumps([printed, said, map_svg(made, TURNS, language)])

    goals = (
        *("sink all", "sink blue", "reach port", "have air 2", 'note "Sing."'),
        *("after 9 turns win", "after 70 turns most air"),
    )
    assert len({seen_by("blue", goal) for goal in goals}) == 1
    assert len({seen_by("green", goal) for goal in goals}) == len(goals)


def test_a_description_says_whose_orders_are_secret():
    made = document(*MEMBERS, block("team yellow", victory("secret yes", "reach port")))
    for reader, sealed in (("green", []), ("red", ["yellow"])):
        teams = sublang.describe(made, TURNS, reader)["teams"]
        assert [id for id, team in teams.items() if team["secret_orders"]] == sealed


def test_a_description_has_the_seas_events_decks_and_shared_tracks():
    frost = sea_event("when drawn weather", "spread ice", 'note "Brr."', name="frost")
    squall = event("when drawn weather", "if team blue", "damage 1", name="squall")
    made = document(*MEMBERS, WEATHER, frost, squall, "track score { shared side }")
    said = sublang.describe(made, TURNS, "green")
    assert (said["mission"], said["shared_tracks"]) == (False, {"score": ["yellow", "green"]})
    assert {id: each["notes"] for id, each in said["sea_events"].items()} == {"frost": ["Brr."]}
    cards = said["decks"]["weather"]["cards"]
    assert cards["frost"]["text"] == said["sea_events"]["frost"]["text"]
    assert cards["squall"]["text"] == "Nothing happens."


@pytest.mark.parametrize("side", ["teams yellow", "allies yellow blue"])
def test_a_missions_sheets_have_no_enemy_and_no_draw(side):
    goals = victory("reach port", "lose-at air 3", "after 9 turns draw", "after 9 minutes lose")
    chart = block("map", "size 10x10", "mark port J10")
    rules = "marker port", "track air", event("when hit", "gain air 1", "attacker damage 1")
    printed = " ".join(pages(kit_pdf([compiled(scenario(chart, side, goals, *rules))])))
    assert not re.findall(r"(?i)enem\w+|a draw|radio operator", printed)
    assert "The mission is then lost." in printed and "You miss your next 2 turns." in printed


@pytest.mark.parametrize("outcome", ["most gold", "least-damage"])
def test_allies_that_tie_have_not_drawn(outcome):
    gold = "track gold { shared side }", event("when surface", "gain gold 1")
    rules = *gold, victory("sink all", f"after 9 turns {outcome}")
    assert "with its allies; a tie between enemies is a draw." in json.dumps(
        sheets(*MEMBERS, *rules)
    )
    assert "then wins; a tie is a draw." in json.dumps(sheets(*rules))


def test_allies_are_told_what_they_may_tell_each_other():
    def told(*lines):
        rows = sublang.describe(document(*lines), TURNS, "yellow")["procedure"]
        return "".join(row["text"] for row in rows if row["id"] == "allies")

    silent = "Unless a rule says so, allies do not confer: they hear only what is announced."
    gold = block("track gold", "shared side", "secret yes"), event("when surface", "gain gold 1")
    assert told(*gold) == ""
    assert told("allies yellow blue", victory("after 9 turns win")).endswith("other anything.")
    assert told(*MEMBERS) == silent
    assert told(*MEMBERS, *gold) == (
        f"{silent} But show them each change of a secret track that you share."
    )
