"""Each finding about events and tracks on both sides of its edge, by the rules of the docs."""

import pytest
from own_rules import GATES, NO_DAMAGE, SALVAGE, block, event, marked, sea, victory
from support import check_names, findings, scenario
from support import marked as underlined

CRATES = (*marked("crate", "B2 E5 H8"), "track crates", SALVAGE)
UNARMED = "equipment none\nsystem mine { enabled no }\nsystem torpedo { enabled no }"
POINTS = ("track points", event("when hit", "attacker gain points 1"))
AIR = ("track air { max 3 }", event("when move", "gain air 1", name="breathe"))
TURNS = sea(mode="turn-by-turn")
LATE = event("when after 10 turns", "damage 1")
INCOME = ("track points", event("when every 5 turns", "gain points 1"))
SHELLS = UNARMED.replace("torpedo { enabled no", "torpedo { costs shells 2")
HORN = block("define horn", "action event", "gauge 2")


def race(*lines, marks=(), goal=("reach port",)):
    chart = sea("mark dock A1", "mark port J10", *marks, mode="turn-by-turn")
    return "marker dock\nmarker port\nstart dock", chart, victory(*goal), *lines


def gated(*lines, **options):
    return race("marker gate", GATES, *lines, **options)


EDGES = {
    "two blows at the start": (
        "sunk-at-start",
        [event("when start", "damage 2"), event("when start", "damage 2", name="again")],
        [
            event("when start", "damage 2", "repair 1"),
            event("when start", "damage 2", name="again"),
        ],
    ),
    "a blow at the start for the weaker boat": (
        "sunk-at-start",
        ["team blue { hull 2 }", event("when start", "if team blue", "damage 2")],
        ["team blue { hull 2 }", event("when start", "if team yellow", "damage 2")],
    ),
    "a blow at the start that a captain can avoid": (
        "sunk-at-start",
        [*marked("cove", "B2"), event("when start", "damage 4", "unless on cove", "reveal row")],
        [*marked("cove", "B2"), event("when start", "unless on cove", "damage 4")],
    ),
    "the goal as a gift at the start": (
        "start-on-goal",
        [*AIR, victory("have air 3"), event("when start", "gain air 3")],
        [*AIR, victory("have air 3"), event("when start", "gain air 3", "lose air 1")],
    ),
    "a marker that lies nowhere": (
        "impossible-event",
        ["marker buoy", event("when enter buoy", "damage 1")],
        [
            "marker buoy",
            event("when enter buoy", "damage 1"),
            event("when surface", "place buoy", name="drop"),
        ],
    ),
    "a system that nobody carries": (
        "impossible-event",
        ["equipment none", event("when use kraken", "damage 1")],
        [event("when use kraken", "damage 1")],
    ),
    "a system of the other team": (
        "impossible-event",
        ["team blue { equipment none }", event("when use kraken", "if team blue", "damage 1")],
        ["team blue { equipment none }", event("when use kraken", "if team yellow", "damage 1")],
    ),
    "after the end": (
        "impossible-event",
        [TURNS, victory("sink all", "after 9 turns draw"), LATE],
        [TURNS, victory("sink all", "after 10 turns draw"), LATE],
    ),
    "turns in real time": (
        "one-mode-event",
        [LATE],
        [event("when after 10 turns", "enabled real-time no", "damage 1")],
    ),
    "a marker that was just taken": (
        "impossible-event",
        [*marked("buoy", "B2"), event("when move", "remove buoy", "if on buoy", "repair 1")],
        [*marked("buoy", "B2"), event("when move", "if on buoy", "remove buoy", "repair 1")],
    ),
    "points that the clock cuts short": (
        "unattainable-amount",
        [TURNS, *INCOME, victory("sink all", "have points 5", "after 24 turns draw")],
        [TURNS, *INCOME, victory("sink all", "have points 5", "after 25 turns draw")],
    ),
    "no points in real time": (
        "unattainable-amount",
        [*INCOME, "allow one-mode-event", victory("have points 5")],
        [*INCOME, "allow one-mode-event", victory("have points 5", "sink all")],
    ),
    "a track too short for one team": (
        "unattainable-amount",
        [*AIR, "team blue { track air { max 2 } }", victory("have air 3")],
        [*AIR, "team blue { track air { max 2 } }", victory("have air 2")],
    ),
    "won at the start": (
        "start-on-goal",
        ["track air { start 3 }", AIR[1], victory("have air 3")],
        ["track air { start 2 }", AIR[1], victory("have air 3")],
    ),
    "too few shells": (
        "too-little-damage",
        [SHELLS, "track shells { start 3 }"],
        [SHELLS, "track shells { start 4 }"],
    ),
    "a weapon that one team cannot pay for": (
        "too-little-damage",
        ["rules family", "team blue { track energy { max 3 } }"],
        ["rules family", "team blue { track energy { max 5 } }"],
    ),
    "crates that sink with the enemy": (
        "endless-game",
        [*CRATES, victory("have crates 3")],
        [*CRATES, victory("have crates 2")],
    ),
    "only a hit reaches a sunk boat": (
        "impossible-event",
        [event("when move", "if damage 4", "reveal cell")],
        [event("when hit", "if damage 4", "reveal cell")],
    ),
    "a track that waits for itself": (
        "impossible-event",
        ["track air", event("when move", "if have air 1", "gain air 1")],
        ["track air { start 1 }", event("when move", "if have air 1", "gain air 1")],
    ),
    "a condition and its opposite": (
        "impossible-event",
        [event("when move", "if damage 1", "unless damage 1", "reveal row")],
        [event("when move", "if damage 1", "repair 1", "unless damage 1", "reveal row")],
    ),
    "no effect": ("idle-event", [event("when move")], [event("when move", 'note "Sing."')]),
    "no sheet": (
        "idle-event",
        ["engineer none", event("when hit", "break red")],
        ["team blue { engineer none }", event("when hit", "break red")],
    ),
    "the attacker's gauge": (
        "idle-event",
        [
            "team blue { equipment none }",
            event("when hit", "if team yellow", "attacker charge kraken 1"),
        ],
        [
            "team blue { equipment none }",
            event("when hit", "if team blue", "attacker charge kraken 1"),
        ],
    ),
    "never gained": (
        "idle-track",
        ["track air", "system silence { costs air 1 }", victory("sink all", "have air 2")],
        ["track air { start 2 }", "system silence { costs air 1 }"],
    ),
    "left to people": ("idle-track", ["track air"], ['track air { note "Count songs." }']),
    "more crates than there are": (
        "unattainable-amount",
        [*CRATES, victory("sink all", "have crates 4")],
        [*CRATES, victory("sink all", "have crates 3")],
    ),
    "crates that come back": (
        "unattainable-amount",
        [*CRATES, victory("sink all", "have crates 4")],
        [*CRATES, event("when hit", "place crate"), victory("sink all", "have crates 4")],
    ),
    "a single gift": (
        "unpayable-cost",
        ["track air", event("when start", "gain air 2"), "system silence { costs air 3 }"],
        ["track air", event("when start", "gain air 3"), "system silence { costs air 3 }"],
    ),
    "nobody left to hit": (
        "endless-game",
        [*POINTS, victory("have points 5")],
        [*POINTS, victory("have points 5", "after 40 turns most points", "after 30 minutes draw")],
    ),
    "an action that is only an event": (
        "useless-system",
        [HORN],
        [HORN, event("when use horn", "repair 1")],
    ),
    "usable nowhere": (
        "useless-system",
        ["marker port", "system sonar { only-on port }"],
        [*marked("port", "A1"), "system sonar { only-on port }"],
    ),
    "a hit by another weapon": (
        "harmless-weapon",
        [block("system torpedo", *NO_DAMAGE), event("when hit mine", "reveal row")],
        [block("system torpedo", *NO_DAMAGE), event("when hit", "reveal row")],
    ),
    "damage from events alone": (
        "no-way-to-win",
        [UNARMED, event("when start", "damage 3")],
        [UNARMED, event("when surface", "damage 3")],
    ),
    "a goal that people judge": (
        "no-way-to-win",
        [UNARMED],
        [UNARMED, victory('note "Sing best."')],
    ),
    "events add to the weapons": (
        "too-little-damage",
        [
            UNARMED.replace("torpedo { enabled no", "torpedo { uses 1"),
            event("when start", "damage 1"),
        ],
        [
            UNARMED.replace("torpedo { enabled no", "torpedo { uses 1"),
            event("when start", "damage 2"),
        ],
    ),
    "a gate that is out of reach": (
        "unreachable-goal",
        gated("allow disconnected-water", marks=["island E1..E10", "mark gate G2 H8"]),
        gated(marks=["island E1..E10", "mark gate B2 H8"]),
    ),
    "a lake with no gate": (
        "disconnected-water",
        gated(marks=["island I1 J2", "mark gate B2 H8"]),
        gated(marks=["island I1 J2", "mark gate B2 J1"]),
    ),
    "a gate saves time": (
        "hopeless-goal",
        gated(marks=["mark gate J8 H8"], goal=["reach port", "after 2 turns draw"]),
        gated(marks=["mark gate A2 J9"], goal=["reach port", "after 2 turns draw"]),
    ),
    "a clock for the other mode": (
        "unused-mode-value",
        [sea(mode="real-time"), event("when every 3 turns", "damage 1")],
        [sea(mode="real-time"), event("when every 3 minutes", "damage 1")],
    ),
    "an event's title": (
        "missing-translation",
        ['title "A"\ntitle fr "A"', event('title "B"', "when move", "reveal row")],
        ['title "A"\ntitle fr "A"', event('title "B"', 'title fr "B"', "when move", "reveal row")],
    ),
    "a track's title": (
        "missing-translation",
        ['title "A"\ntitle fr "A"', block("track air", 'note "B"')],
        ['title "A"\ntitle fr "A"', block("track air", 'note "B"', 'note fr "B"')],
    ),
}


@pytest.mark.parametrize(("check", "wrong", "right"), EDGES.values(), ids=EDGES)
def test_it_is_found_only_where_it_is_certain(check, wrong, right):
    aside = {"sinking-ends-nothing"}  # Most of these have a goal and nothing else.
    assert set(check_names(scenario(*wrong))) - aside == {check}
    assert set(check_names(scenario(*right))) - aside == set()


SHOALS = "marker reef\nmarker kelp\nmap {\nsize 10x10\nmark reef A1 B1\nmark kelp KELP\n}"


@pytest.mark.parametrize(
    ("kelp", "body", "is_possible"),
    [
        ("A1", ["if have air 2", "unless have air 1"], False),
        ("A1", ["unless have air 1", "if have air 2"], False),
        ("A1", ["if have air 1", "unless have air 2"], True),
        ("A1", ["if have air 2", "reveal row", "unless have air 2"], False),
        ("A1", ["if have air 2", "lose air 2", "unless have air 1"], True),
        ("A1", ["if damage 2", "unless damage 1"], False),
        ("A1", ["if damage 2", "repair 2", "unless damage 1"], True),
        ("C1", ["if on reef", "if on kelp"], False),
        ("B1", ["if on reef", "if on kelp"], True),
        ("A1", ["if on kelp", "unless on reef"], False),
        ("A1", ["if on reef", "unless on kelp"], True),
        ("C1 D1", ["if on reef", "jump kelp", "if on kelp"], True),
    ],
)
def test_conditions_that_never_hold_together_are_found(kelp, body, is_possible):
    toll = event("when move", *body, "damage 1")
    found = check_names(scenario(SHOALS.replace("KELP", kelp), *AIR, toll))
    assert ("impossible-event" not in found) == is_possible
    assert "unknown-parameter" not in found


def test_a_contested_marker_names_the_team_that_always_gets_it():
    dive = event("when start", "if on reef", "remove reef", "repair 1")
    found = findings(scenario(SHOALS.replace("KELP", "C1"), "teams red green", dive))
    (contest,) = (each for each in found if each.check == "contested-marker")
    assert contest.message.endswith("goes to 'red'")


@pytest.mark.parametrize(
    ("line", "advised"),
    [
        ("move reef up", None),
        ("surface twice", None),
        ("enter", None),
        ("if not reef", None),
        ("enter reef", "when enter reef"),
        ("if not on reef", "unless on reef"),
    ],
)
def test_help_suggests_only_a_line_that_parses(line, advised):
    source = scenario(SHOALS.replace("KELP", "C1"), event("when move", line, "damage 1"))
    (found,) = (each for each in findings(source) if each.severity == "error")
    is_concrete = (found.help or "").startswith("write it as: ") and found.help.islower()
    assert (found.help.removeprefix("write it as: ") if is_concrete else None) == advised


def test_the_line_that_stops_an_event_is_the_one_marked():
    source = scenario(*AIR, event("when surface", "reveal row", "if have air 4", "damage 1"))
    (found,) = findings(source)
    assert underlined(source, found) == "if have air 4"
    assert found.help == "no boat can have more than 3 on 'air'"


def test_an_inherited_event_may_lie_idle():
    base = scenario(event("when use kraken", "damage 1"))
    assert findings(scenario('extends "base.sonar"', "equipment none"), base=base) == []


def test_a_broken_line_of_an_event_is_one_mistake():
    source = scenario("track air", event("when move", "gain air many"), victory("have air 2"))
    assert len(findings(source)) == 1


def test_a_child_whose_hull_is_too_thin_for_an_inherited_start_is_told():
    base = scenario(event("when start", "damage 2", name="ambush"))
    source = scenario('extends "base.sonar"', "hull 2")
    (found,) = findings(source, base=base)
    assert found.message == "'ambush' sinks 'yellow' and 'blue' before the first move"
    assert underlined(source, found) == "demo"
