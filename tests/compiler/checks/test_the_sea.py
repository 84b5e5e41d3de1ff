"""Each finding about moving markers, chance and missions on both sides of its edge."""

import pytest
from own_rules import NO_DAMAGE, block, event, sea, victory
from support import check_names, findings, scenario
from support import marked as underlined

EACH_ROUND = "when every 1 turns"
ICE, PLAIN_ICE = "marker ice { blocks yes }", 'marker ice { note "Cold." }'
BUOY, DOOM = 'marker buoy { note "Red." }', "track doom { shared all }"
TORPEDO_ONLY = "equipment none\nsystem mine { enabled no }"
SOLO = "teams yellow"


def turns(*marks):
    return sea(*marks, mode="turn-by-turn")


def of_the_sea(*lines, name="tide"):
    return event("happens-to sea", *lines, name=name)


THAW = of_the_sea("when after 5 turns", "remove ice all")


def deck(when, *cards):
    drawn = (event("when drawn fate", *card, name=f"card-{n}") for n, card in enumerate(cards))
    return block("deck fate", *when), *drawn


def clock(rounds, *lines):
    return turns(), victory("sink all", f"after {rounds} turns draw", *lines)


def race(*marks, goal=()):
    chart = turns("mark dock A1", "mark port J1", *marks)
    return "marker dock\nmarker port\nstart dock", chart, victory("sink all", "reach port", *goal)


def mission(*lines):
    return SOLO, turns(), victory("after 30 turns win", *lines)


def raid(forts, *goal):
    shell = event("when blast fort", "remove fort hit", "gain ruins 1")
    return "marker fort\ntrack ruins", turns(f"mark fort {forts}"), shell, victory(*goal)


def rescue(rafts):
    pick_up = event("when enter raft", "remove raft", "gain saved 1")
    crews = "allies yellow blue\nmarker raft\ntrack saved { shared side }"
    goal = victory("have saved 4", "after 30 turns lose")
    return crews, turns(f"mark raft {rafts}"), pick_up, goal


def guarded(*conditions, when=EACH_ROUND, marks=("mark ice A1", "mark buoy C3")):
    return PLAIN_ICE, BUOY, turns(*marks), event(when, *conditions, "reveal row")


def changing(*effects, marks=("mark ice A1", "mark buoy C3")):
    return PLAIN_ICE, BUOY, turns(*marks), of_the_sea(EACH_ROUND, *effects)


ROW, COLUMN = ["reveal row"], ["reveal column"]
TICK = of_the_sea(EACH_ROUND, "gain doom 1")
SIGHTING = event("when surface", "gain doom 1")
TOLL = event("when surface", "if team yellow", "if have doom 1", "damage 1", name="toll")
HOLED = event("when start", "damage 2")
AGAIN = event("when start", "damage 2", name="again")
NO_DASH = "system silence { enabled no }\nequipment none"
REEF = "marker ice { entry-damage 4 }"
SHARP = block("marker ice", "blocks yes", "entry-damage 1")
FLOWS = "marker ice { push east }\nmarker buoy { push west }"
SHELL = event("when blast buoy", "repair 1")
DUD = block("system torpedo", *NO_DAMAGE)
PING = block("define ping", "action event", "gauge 2")
EAR = "define ear like sonar { role standard }"
SURVIVAL = "surfacing { damage 1 }\nvictory { after 30 turns win }"
SPY = event("when enemy surface", "reveal row")
REVENGE = event("when hit", "attacker damage 1")
MOST = victory("sink all", "after 9 turns most doom")
DRIFT = event(EACH_ROUND, "move ice east")
GROWTH = of_the_sea(EACH_ROUND, "spread ice")
EDGES = {
    "the sea's event counts once": (
        "impossible-event",
        [DOOM, TICK, *clock(4), event("when every 1 turns", "if have doom 5", "reveal row")],
        [DOOM, TICK, *clock(5), event("when every 1 turns", "if have doom 5", "reveal row")],
    ),
    "an enemy adds to a track that all share": (
        "impossible-event",
        ["track doom", event("when move", "if team blue", "gain doom 1"), TOLL],
        [DOOM, event("when move", "if team blue", "gain doom 1"), TOLL],
    ),
    "allies share the rafts too": ("unattainable-amount", rescue("B2 C3 D4"), rescue("B2..C3")),
    "each fort falls once": (
        "unattainable-amount",
        raid("C3 H8", "sink all", "have ruins 3"),
        raid("C3 H8 E5", "sink all", "have ruins 3"),
    ),
    "a card comes once between two shuffles": (
        "unattainable-amount",
        ["track gold", *deck([EACH_ROUND], ["gain gold 1"], ROW), *clock(4, "have gold 3")],
        ["track gold", *deck([EACH_ROUND], ["gain gold 1"], ROW), *clock(5, "have gold 3")],
    ),
    "a loss beyond the track": (
        "unattainable-amount",
        [DOOM, SIGHTING, *mission("lose-at doom 10")],
        [DOOM, SIGHTING, *mission("lose-at doom 9")],
    ),
    "a track that starts at its limit": (
        "lost-at-start",
        ["track doom { start 3 }", SIGHTING, *mission("lose-at doom 3")],
        ["track doom { start 2 }", SIGHTING, *mission("lose-at doom 3")],
    ),
    "a limit that the start gives": (
        "lost-at-start",
        [DOOM, SIGHTING, of_the_sea("when start", "gain doom 3"), *mission("lose-at doom 3")],
        [DOOM, SIGHTING, of_the_sea("when start", "gain doom 2"), *mission("lose-at doom 3")],
    ),
    "a card at the start may mend": (
        "sunk-at-start",
        [HOLED, AGAIN, *deck(["when start"], ["repair 1"], ROW)],
        [HOLED, *deck(["when start"], ["repair 1"], ROW), AGAIN],
    ),
    "a roll at the start": (
        "sunk-at-start",
        [event("when start", "damage 4", "if roll 4", "reveal row")],
        [event("when start", "if roll 4", "damage 4")],
    ),
    "a start under ice": (
        "no-legal-move",
        [ICE, THAW, *race("mark ice A1")],
        [ICE, THAW, *race("mark ice A2 B1")],
    ),
    "a sea of ice": (
        "no-legal-move",
        [ICE, THAW, turns("mark ice A1..J10")],
        [ICE, THAW, turns("mark ice A2..J10")],
    ),
    "a goal behind ice": (
        "unreachable-goal",
        [ICE, *race("mark ice E1..E10")],
        [ICE, THAW, *race("mark ice E1..E10")],
    ),
    "a goal behind ice that only grows": (
        "unreachable-goal",
        [ICE, of_the_sea(EACH_ROUND, "spread ice"), *race("mark ice E1..E10")],
        [ICE, of_the_sea(EACH_ROUND, "move ice south"), *race("mark ice E1..E10")],
    ),
    "the long way round the ice": (
        "hopeless-goal",
        [ICE, *race("mark ice E1..E9", goal=["after 26 turns draw"]), NO_DASH],
        [ICE, *race("mark ice E1..E9", goal=["after 27 turns draw"]), NO_DASH],
    ),
    "deadly ice that drifts off": (
        "hopeless-goal",
        [REEF, *race("mark ice J1")],
        [REEF, of_the_sea(EACH_ROUND, "move ice south"), *race("mark ice J1")],
    ),
    "an enemy behind ice": (
        "disconnected-water",
        [ICE, turns("mark ice E1..E10")],
        [ICE, THAW, turns("mark ice E1..E10")],
    ),
    "damage on ice that nobody enters": (
        "overruled-line",
        [SHARP, turns("mark ice C3")],
        [SHARP, of_the_sea(EACH_ROUND, "move ice east"), turns("mark ice C3")],
    ),
    "a current under one that drifts": (
        "overruled-line",
        [FLOWS, turns("mark ice C3", "mark buoy C3")],
        [FLOWS, turns("mark ice C3", "mark buoy C3"), THAW],
    ),
    "entering ice": (
        "impossible-event",
        [ICE, turns("mark ice C3"), event("when enter ice", "damage 1")],
        [ICE, turns("mark ice C3"), event("when move", "if near ice 1", "damage 1")],
    ),
    "a target out of range": (
        "impossible-event",
        [ICE, TORPEDO_ONLY, *race("mark ice A6..J10", "mark buoy A10"), BUOY, SHELL],
        [ICE, TORPEDO_ONLY, *race("mark ice A6..J10", "mark buoy A9"), BUOY, SHELL],
    ),
    "a weapon that is only for markers": (
        "harmless-weapon",
        [DUD, BUOY, turns("mark buoy C3")],
        [DUD, BUOY, turns("mark buoy C3"), SHELL],
    ),
    "a system that only enemies notice": (
        "useless-system",
        [PING],
        [PING, event("when enemy use ping", "reveal sector")],
    ),
    "a card that is blank, among others that are too": (
        "idle-event",
        [turns(), *deck([EACH_ROUND], [], [])],
        [turns(), *deck([EACH_ROUND], [], ROW)],
    ),
    "a blank card with a further trigger": (
        "idle-event",
        [turns(), *deck([EACH_ROUND], ["when surface"], ROW)],
        [turns(), *deck([EACH_ROUND], ["happens-to sea"], ROW)],
    ),
    "a detector in a mission": (
        "useless-system",
        [EAR, SOLO, turns(), SURVIVAL],
        [EAR],
    ),
    "an enemy in a mission": (
        "impossible-event",
        [SOLO, turns(), SURVIVAL, SPY],
        [SPY],
    ),
    "an attacker in a mission": (
        "idle-event",
        [SOLO, turns(), SURVIVAL, REVENGE],
        [REVENGE],
    ),
    "a mission with no goal": (
        "no-way-to-win",
        [SOLO, turns(), victory("sink all", "after 30 turns lose")],
        [SOLO, turns(), SURVIVAL],
    ),
    "sinking in a mission": (
        "pointless-goal",
        [DOOM, SIGHTING, *mission("lose-at doom 3", "sink all")],
        [DOOM, SIGHTING, *mission("lose-at doom 3")],
    ),
    "a secret in a mission": (
        "pointless-goal",
        [DOOM, SIGHTING, *mission("lose-at doom 3", "secret yes")],
        [victory("sink all", "secret yes")],
    ),
    "a score that enemies share": (
        "pointless-goal",
        [DOOM, SIGHTING, victory("sink all", "have doom 3")],
        [DOOM, SIGHTING, "team blue { victory { have doom 3 } }"],
    ),
    "the most of what all share": (
        "pointless-clock",
        [DOOM, SIGHTING, MOST],
        ["track doom { shared side }", SIGHTING, MOST],
    ),
    "a mission without danger": (
        "riskless-mission",
        [*mission(), event("when after 9 turns", "damage 3")],
        [*mission(), event("when after 9 turns", "damage 4")],
    ),
    "ice that drifts for each boat": (
        "repeated-effect",
        [ICE, turns("mark ice A1"), DRIFT],
        [ICE, turns("mark ice A1"), event(EACH_ROUND, "if team blue", "move ice east")],
    ),
    "ice that drifts for one boat": (
        "repeated-effect",
        [ICE, turns("mark ice A1"), DRIFT, "allies yellow blue", SURVIVAL],
        [ICE, turns("mark ice A1"), DRIFT, SOLO, SURVIVAL],
    ),
    "a deck without cards": ("thin-deck", deck(["when start"]), deck(["when start"], ROW, COLUMN)),
    "a deck in one unit": (
        "one-mode-event",
        deck([EACH_ROUND], ROW, COLUMN),
        deck([EACH_ROUND, "when every 1 minutes"], ROW, COLUMN),
    ),
    "a deck in the missing mode's unit": (
        "unused-mode-value",
        [turns(), *deck(["when every 1 minutes"], ROW, COLUMN)],
        [turns(), *deck([EACH_ROUND], ROW, COLUMN)],
    ),
    "a deck after the end": (
        "impossible-event",
        [*clock(9), *deck(["when after 10 turns"], ROW, COLUMN)],
        [*clock(9), *deck(["when after 9 turns"], ROW, COLUMN)],
    ),
    "a delay in one unit": (
        "one-mode-event",
        [event("when move", "if after 5 turns", "reveal row")],
        [event("when move", "if after 5 turns", "if after 2 minutes", "reveal row")],
    ),
    "a move after the end": (
        "impossible-event",
        [*clock(9), event("when move", "if after 9 turns", "reveal row")],
        [*clock(9), event(EACH_ROUND, "if after 9 turns", "reveal row")],
    ),
    "a delay that outlasts its trigger": (
        "impossible-event",
        guarded("if after 4 turns", when="when after 3 turns"),
        guarded("if after 3 turns", when="when after 3 turns"),
    ),
    "a time window": (
        "impossible-event",
        guarded("if after 4 turns", "unless after 4 turns"),
        guarded("if after 4 turns", "unless after 5 turns"),
    ),
    "a ring round a marker": (
        "impossible-event",
        guarded("if near ice 2", "unless near ice 2"),
        guarded("if near ice 2", "place buoy", "unless near ice 1"),
    ),
    "markers that never meet": (
        "impossible-event",
        guarded("if meets ice buoy"),
        [*guarded("if meets ice buoy"), of_the_sea(EACH_ROUND, "move ice toward buoy")],
    ),
    "markers that never part": (
        "impossible-event",
        guarded("unless meets ice ice"),
        [*guarded("unless meets ice ice"), THAW],
    ),
    "a roll that always fails": (
        "impossible-event",
        guarded("unless roll 1"),
        guarded("if roll 4", "unless roll 4"),
    ),
    "a roll that always holds": ("idle-event", guarded("if roll 1"), guarded("if roll 2")),
    "a marker that chases itself": (
        "idle-event",
        changing("move ice toward ice"),
        changing("move ice toward buoy"),
    ),
    "a guide that is nowhere": (
        "idle-event",
        changing("move ice toward buoy", marks=["mark ice A1"]),
        [
            *changing("move ice toward buoy", marks=["mark ice A1"]),
            event("when move", "place buoy"),
        ],
    ),
    "nothing to spread": (
        "idle-event",
        changing("spread ice", marks=["mark buoy A1"]),
        changing("place ice on buoy", "spread ice", marks=["mark buoy A1"]),
    ),
    "ice that spreads and does nothing": (
        "marker-without-effect",
        ["marker ice", turns("mark ice A1"), GROWTH],
        [ICE, turns("mark ice A1"), GROWTH],
    ),
    "a marker that is only a guide": (
        "marker-without-effect",
        [ICE, "marker buoy", turns("mark ice A1"), of_the_sea(EACH_ROUND, "place buoy on ice")],
        [
            ICE,
            "marker buoy",
            turns("mark ice A1", "mark buoy C3"),
            of_the_sea(EACH_ROUND, "move ice toward buoy"),
        ],
    ),
}


@pytest.mark.parametrize(("check", "wrong", "right"), EDGES.values(), ids=EDGES)
def test_it_is_found_only_where_it_is_certain(check, wrong, right):
    assert set(check_names(scenario(*wrong))) == {check}
    assert check_names(scenario(*right)) == []


def test_a_deck_in_one_unit_is_reported_at_the_deck_and_not_at_its_cards():
    source = scenario(*deck([EACH_ROUND], ROW, COLUMN))
    (found,) = findings(source)
    assert underlined(source, found) == EACH_ROUND
    assert found.help == "add a line such as 'when every 2 minutes'"


def test_a_broken_deck_is_one_mistake():
    cards = deck(["when every turns"], ["gain gold 1"], ROW)
    assert len(findings(scenario("track gold", *cards, victory("sink all", "have gold 3")))) == 1


def test_air_that_runs_out_is_told_to_count_upwards():
    air = "track air { start 9 }", event("when move", "lose air 1")
    for limit in (0, 1):
        (found,) = findings(scenario(*air, *mission(f"lose-at air {limit}")))
        assert found.help.startswith("'lose-at' means at least so much")


@pytest.mark.parametrize("system", ["drone", "sonar", "trident", "minos"])
def test_a_mission_is_not_won_with_a_system_that_needs_an_enemy(system):
    search = turns(), "track finds", event(f"when use {system}", "gain finds 1")
    goal = victory("have finds 1", "after 30 turns lose")
    unused, unwon = findings(scenario(SOLO, *search, goal))
    assert unused.help == "such a system needs an enemy, and a mission has none"
    assert unwon.message == "1 on 'finds' is needed, but 0 is the most to be had"
    assert check_names(scenario(*search, victory("have finds 1", "sink all"))) == []


def test_a_failing_example_says_that_a_mission_was_lost():
    example = block('example "Won"', "after 3 turns", "expect winner yellow")
    goal = victory("after 3 turns lose", "after 9 minutes win", 'note "Smile."')
    (failed,) = (
        x for x in findings(scenario(SOLO, turns(), goal, example)) if x.severity == "error"
    )
    assert "'draw' means that it is lost" in failed.help
