"""Crews do what a designer's events reward, and keep off what they punish."""

from collections import Counter

import pytest
from host.crews.arena import MODES, SHIPPED, mode_of, play, series, shipped
from host.crews.test_tracking import belief, blue, moves, pond

from sublang.host.crews.crew import Crew
from sublang.host.crews.gaps import not_modelled, unplayed_rules
from sublang.rules.model.geometry import parse_cell
from sublang.rules.model.steps import Answer
from sublang.rules.referee.outcomes import EventRan

UNARMED = "system torpedo { enabled no }", "system mine { enabled no }"
CLOCK = "victory {\nafter 30 turns least-damage\nafter 5 minutes least-damage\n}"


def event(name, *lines):
    return "\n".join([f"event {name} {{", *lines, "}"])


def calm(*lines, chart="mark spot B2 I9", victory=CLOCK):
    """Nothing but the events can hurt a boat."""
    sea = f"map {{\nsize 10x10\n{chart}\n}}"
    return mode_of(sea, "marker spot", *UNARMED, "engineer none", victory, *lines)


def happened(mode, skill="veteran", games=4):
    logs = [play(mode, [skill], seed).log for seed in range(games)]
    outcomes = (each for log in logs for played in log for each in played.outcomes)
    return Counter(each.event.id for each in outcomes if isinstance(each, EventRan))


def test_it_goes_to_port_when_hurt_and_only_then():
    port = event("mend", "when surface", "if on spot", "repair 1")
    assert happened(calm(port, event("scars", "when start", "damage 2")))["mend"] == 4 * 2 * 2
    assert happened(calm(port))["mend"] <= 1


@pytest.mark.parametrize("refill", [["when surface"], ["when enter spot"]])
def test_it_gets_air_in_time(refill):
    mode = calm(
        "track air {\nmax 12\nstart 12\n}",
        event("breathe", *refill, "gain air all"),
        event("use-up", "when every 1 turns", "lose air 1"),
        event("choke", "when every 1 turns", "unless have air 1", "damage 1"),
        chart="mark spot B2 I9 B9 I2 E5",
    )
    counts = happened(mode)
    assert counts["use-up"] == 4 * 2 * 30
    assert counts["choke"] == 0


@pytest.mark.parametrize("when", ["enter spot", "every 5 turns"])
def test_it_keeps_off_what_harms(when):
    burn = event("burn", f"when {when}", "if on spot", "damage 1")
    mode = calm(burn, "hull 9", chart="mark spot C3..H8")
    assert happened(mode)["burn"] * 10 <= happened(mode, "random")["burn"]


def test_it_takes_a_key_to_a_system_that_works_in_one_place():
    mode = calm(
        "marker vault\ntrack keys\ntrack gold",
        event("find", "when enter spot", "remove spot", "gain keys 1"),
        "define open {\naction event\nrole standard\ngauge 0\ncosts keys 1\nonly-on vault\n}",
        event("loot", "when use open", "gain gold 1"),
        chart="mark spot B2 I9\nmark vault E5",
        victory="victory { have gold 1 }",
    )
    assert all(play(mode, ["veteran"], seed, rounds=20).winners for seed in range(4))


def test_it_takes_a_gate_to_a_goal_beyond_a_wall():
    mode = calm(
        "marker dock\nmarker goal\nstart dock",
        event("gate", "when enter spot", "jump spot"),
        chart="island E1..E10\nmark dock A1\nmark spot B8 I2\nmark goal J9",
        victory="victory { reach goal }",
    )
    assert all(play(mode, ["veteran"], seed, rounds=16).winners for seed in range(4))


def test_it_fires_a_weapon_that_only_sets_off_an_event():
    blunt = "system torpedo {\ndamage 0\nsplash 0\n}"
    mode = mode_of(blunt, event("jolt", "when hit torpedo", "break red"))
    assert happened(mode)["jolt"] >= 4
    assert not_modelled(mode) == []


def test_under_family_rules_it_asks_fires_and_beats_the_novice():
    played = series(mode_of(rules="family"), ["veteran", "novice"], 30)
    assert played.decided == 30
    assert played.share >= 0.65
    assert played.uses["sonar"] >= 10


GATES = "marker gate\nmarker dock\nstart dock", event("leap", "when enter gate", "jump gate")


def test_it_follows_a_boat_through_a_gate():
    mode = pond(*GATES, chart="mark dock A1\nmark gate B1 D4")
    assert belief(mode, moves("east", "south")) == {"D5"}


def test_it_follows_a_jump_at_a_rounds_end_of_which_nothing_is_heard():
    tide = event("tide", "when every 1 turns", "jump gate")
    mode = pond(GATES[0], tide, chart="mark dock A1\nmark gate D4")
    cells = Crew(mode, "yellow", "veteran", 0).belief(moves("east"), round=2)["blue"]
    assert cells == mode.map.board.bit(parse_cell("D4"))


def test_a_gain_and_a_reveal_show_where_a_boat_is():
    hill = event("hold", "when move", "if on hill", "gain points 1", "reveal row")
    mode = pond("marker hill\ntrack points", hill, chart="mark hill B2 D2 D4")
    heard = [*moves("east"), blue("track", track="points", value=1)]
    assert belief(mode, heard) == {"B2", "D2", "D4"}
    assert belief(mode, [*heard, blue("reveal", answers=(Answer("row", 2),))]) == {"B2", "D2"}


def test_fog_hides_a_boat_from_a_question():
    mode = pond("marker fog { hides-from drone sonar }", chart="mark fog B2 D4")
    drone = blue("use", system="drone", sector=1, enemy="blue")._replace(team="yellow")
    assert belief(mode, [drone, blue("report", report="no")]) == {"B2", "D4"}
    assert belief(mode, [drone._replace(system="sonar"), blue("answer")]) == {"B2", "D4"}


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("define horn {\naction event\nrole standard\ngauge 1\n}", "never use 'horn'"),
        (
            "track luck { secret yes }\n" + event("find", "when surface", "gain luck 1"),
            "secret track",
        ),
    ],
)
def test_it_says_what_it_leaves_out(lines, said):
    (gap,) = not_modelled(mode_of(lines))
    assert said in gap
    assert unplayed_rules(mode_of(lines)) == []


def tool(*effects):
    horn = "define horn {\naction event\nrole standard\ngauge 1\n}"
    return horn, event("blow", "when use horn", *effects)


GOLD = "track gold", "victory { have gold 1 }"
BLUNT = "system torpedo {\ndamage 0\nsplash 0\n}"
BOTH = "yellow", "blue"


@pytest.mark.parametrize(
    ("lines", "teams", "said"),
    [
        (['team blue {\nvictory {\nsink all\nnote "Sing."\n}\n}'], ("blue",), "only a note"),
        ([event("chant", "when surface", 'note "Sing."')], BOTH, "'chant' has no effect"),
        (tool("jump spot"), BOTH, "when to use 'horn'"),
        (tool("if team yellow", "place spot"), ("yellow",), "when to use 'horn'"),
        ([BLUNT, event("aid", "when hit torpedo", "repair 1")], BOTH, "when to use 'torpedo'"),
        ([*GOLD, event("claim", "when surface", "if damage 1", "gain gold 1")], BOTH, "'claim'"),
        ([*GOLD, event("claim", "when hit", "gain gold 1")], BOTH, "'claim'"),
        (
            ["victory { reach goal }", event("leap", "when surface", "jump spot")],
            BOTH,
            "no way to 'goal'",
        ),
    ],
)
def test_it_names_a_rule_that_it_cannot_play(lines, teams, said):
    chart = "map {\nsize 10x10\nisland E1..E10\nmark dock A1\nmark spot H8\nmark goal J9\n}"
    mode = mode_of(chart, "marker dock\nmarker spot\nmarker goal\nstart dock", *lines)
    (rule,) = unplayed_rules(mode)
    assert rule.teams == teams
    assert said in rule.message


@pytest.mark.parametrize("name", SHIPPED)
def test_every_rule_of_a_shipped_scenario_is_played(name):
    assert [unplayed_rules(shipped(name, mode)) for mode in MODES] == [[], []]


def test_it_fires_to_pass_on_what_will_hurt():
    mode = mode_of(
        BLUNT,
        "system mine { enabled no }",
        "track limpet { max 1 }\nteam yellow { track limpet { start 1 } }",
        event(
            "pass", "when hit", "unless have limpet 1", "gain limpet 1", "attacker lose limpet 1"
        ),
        event(
            "tick", "when every 20 turns", "when every 3 minutes", "if have limpet 1", "damage 2"
        ),
    )
    assert happened(mode)["pass"] >= 4


def test_it_fires_to_reveal_an_enemy():
    ping = (
        "define ping {\nrole standard\naction strike\ngauge 1\naim anywhere\ndamage 0\nradius 10\n}"
    )
    assert happened(mode_of(ping, event("echo", "when hit ping", "reveal sector")))["echo"] >= 8


def test_it_uses_an_ordinary_system_for_its_event():
    mode = calm("track gold", event("survey", "when use drone", "gain gold 1"), victory=GOLD[1])
    assert play(mode, ["veteran"], 0, rounds=6).winners


def test_a_carrier_does_not_splash_itself():
    for seed in range(6):
        for step, outcomes, *_ in play(shipped("admirals-flag"), ["veteran"], seed, 40).log:
            assert not any(
                isinstance(each, EventRan) and (each.event.id, each.team) == ("drop", step.team)
                for each in outcomes
            )


def test_it_sails_on_where_the_commonest_cell_hurts():
    crush = event("crush", "when every 1 turns", "if on spot", "damage 1")
    chart = "map {\nsize 10x10\nmark spot A1..J3 A8..J10 A4..C7 H4..J7\n}"
    mode = mode_of(chart, "marker spot", crush)
    assert all(play(mode, ["veteran"], seed, rounds=80).winners is not None for seed in range(8))
