"""Crews in a sea that acts. Each scenario leaves one good way to play, which its rules show."""

from fractions import Fraction

import pytest
from host.crews.arena import mode_of, play, series
from host.crews.test_own_rules import UNARMED, event, tool

from sublang.host.crews.crew import Crew
from sublang.host.crews.fates import Fates
from sublang.host.crews.gaps import unplayed_rules
from sublang.host.game.match import Match

SKILLED = pytest.mark.parametrize("skill", ["veteran", "ace"])
PLAIN = "engineer none", "system silence { enabled no }"
SEA = "happens-to sea"


def mission(chart, goal, *lines, teams="teams yellow"):
    """The crews start on `dock`. Each marker of the chart that the lines lack is a plain one."""
    marked = [line.split()[1] for line in chart.split(";") if line.split()[0] == "mark"]
    plain = [f"marker {name}" for name in marked if f"marker {name} " not in "\n".join(lines)]
    blocks = f"map turn-by-turn {{\nsize 10x10\n{chart}\n}}", f"victory {{\n{goal}\n}}"
    return mode_of(*(b.replace(";", "\n") for b in blocks), teams, "start dock", *plain, *lines)


def games(mode, skill, count=3):
    return [play(mode, [skill], seed, 60) for seed in range(count)]


def is_won_unhurt(match):
    return bool(match.winners) and not any(boat.damage for boat in match.position.boats.values())


def uses(match, system, team="yellow"):
    return match.position.boats[team].uses.get(system, 0)


def test_the_falls_of_dice_and_cards_have_their_odds():
    fates = Fates(mode_of(event("luck", "when move", "if roll 3", "if roll 6", "damage 1")))

    def trial():
        return fates.roll("") >= 3 and fates.roll("") >= 6 and fates.draw("deck", "abc")

    odds = {}
    for share, result in fates.weighed(trial):
        odds[result] = odds.get(result, 0) + share
    each = Fraction(4, 6) * Fraction(1, 6) * Fraction(1, 3)
    assert odds == pytest.approx({False: 1 - 3 * each, "a": each, "b": each, "c": each})


def test_endless_dice_are_cut_short_and_still_add_up():
    fates = Fates(mode_of(event("luck", "when move", "if roll 4", "damage 1")))
    falls = fates.weighed(lambda: [fates.roll("") for _ in range(40)])
    assert len(falls) < 100
    assert sum(odds for odds, _ in falls) == pytest.approx(1)


@SKILLED
@pytest.mark.parametrize(("north", "south", "safer"), [(6, 2, "north"), (2, 6, "south")])
def test_it_takes_the_strait_with_the_better_odds(skill, north, south, safer):
    mode = mission(
        "island E1..E3 E5 E7..E10; mark north E4; mark south E6; mark dock B5; mark port H5",
        "reach port",
        *PLAIN,
        event("upper", "when enter north", f"if roll {north}", "damage 1"),
        event("lower", "when enter south", f"if roll {south}", "damage 1"),
    )
    for match in games(mode, skill):
        assert match.position.boats["yellow"].route & mode.map.marked(safer)


@SKILLED
def test_it_keeps_clear_of_a_monster_that_swims_across_its_way(skill):
    mode = mission(
        "mark dock A5; mark port J5; mark monster E1",
        "reach port; after 20 turns lose",
        *PLAIN,
        *UNARMED,
        event("swim", SEA, "when every 1 turns", "move monster south"),
        event("bite", "when every 1 turns", "if near monster 1", "damage 1"),
    )
    assert all(map(is_won_unhurt, games(mode, skill)))


@SKILLED
def test_it_stays_ahead_of_ice_that_closes_in(skill):
    mode = mission(
        "mark dock E3; mark ice A1..J1",
        "after 16 turns win",
        *PLAIN,
        "marker ice { blocks yes }",
        event("freeze", SEA, "when every 2 turns", "spread ice"),
        event("crush", "when every 2 turns", "if on ice", "damage 4"),
    )
    assert all(map(is_won_unhurt, games(mode, skill)))


@SKILLED
def test_it_is_in_shelter_whenever_a_storm_may_be_drawn(skill):
    mode = mission(
        "mark dock A1; mark cove D1..F3",
        "after 18 turns win",
        *PLAIN,
        "deck sky { when every 6 turns }",
        event("storm", "when drawn sky", "unless on cove", "damage 4"),
        event("calm", "when drawn sky", "clear breakdowns"),
    )
    assert all(map(is_won_unhurt, games(mode, skill)))


@SKILLED
def test_it_is_at_the_channel_when_the_tide_opens_it(skill):
    mode = mission(
        "island E1..E4 E6..E10; mark channel E5; mark sand E5; mark dock A1; mark port H5",
        "reach port; after 24 turns lose",
        *PLAIN,
        "marker sand { blocks yes }",
        event("flood", SEA, "when after 12 turns", "remove sand all"),
        event("ebb", SEA, "when after 15 turns", "place sand on channel"),
    )
    assert unplayed_rules(mode) == []
    assert all(map(is_won_unhurt, games(mode, skill)))


@SKILLED
@pytest.mark.parametrize(("goal", "dock"), [("reach raft", "G10"), ("reach raft surfaced", "F10")])
def test_it_meets_a_goal_that_drifts(skill, goal, dock):
    drift = event("drift", SEA, "when every 1 turns", "move raft east")
    # The raft is as fast as the boat, which must head it off.
    mode = mission(f"mark dock {dock}; mark raft A5", f"{goal}; after 9 turns lose", *PLAIN, drift)
    assert all(map(is_won_unhurt, games(mode, skill)))


SAIL = event("sail", SEA, "when every 2 turns", "move ship toward port")
SHELL = event("shell", "when blast ship", "remove ship hit", "gain wrecks 1")


@SKILLED
@pytest.mark.parametrize(
    "rules", ["", "system torpedo { enabled no }", "movement { turn move-or-use }"]
)
def test_it_shells_moving_ships_from_a_safe_distance(skill, rules):
    chart = "mark dock F7; mark ship A5 C5; mark port J5"
    mode = mission(chart, "have wrecks 2; after 30 turns lose", rules, "track wrecks", SAIL, SHELL)
    for match in games(mode, skill):
        assert match.winners
        reports = [each for each in match.heard[:-4] if each.kind == "report"]
        assert all(each.report == "miss" for each in reports)


@SKILLED
@pytest.mark.parametrize("hits", [1, 2])
def test_it_shells_what_would_lose_the_mission(skill, hits):
    mode = mission(
        "mark dock F10; mark ship A2; mark port J2",
        "lose-at landed 1; after 24 turns win",
        "track landed { shared all }\ntrack holes",
        SAIL,
        event("land", SEA, "when every 2 turns", "if meets ship port", "gain landed 1"),
        event(
            "shell", "when blast ship", "gain holes 1", f"if have holes {hits}", "remove ship all"
        ),
    )
    assert all(match.winners for match in games(mode, skill))


@SKILLED
def test_it_shells_what_would_win_for_the_enemy_and_spares_what_wins_for_itself(skill):
    mode = mission(
        "mark dock A10 J10; mark ship A2; mark port J2",
        "sink all; after 24 turns draw",
        "hull 20\ntrack landed { shared all }\nteam blue { victory { have landed 1 } }",
        SAIL,
        event("land", SEA, "when every 2 turns", "if meets ship port", "gain landed 1"),
        event("shell", "when blast ship", "remove ship hit"),
        teams="",
    )
    for match in games(mode, skill, 2):
        assert [each.team for each in match.heard if each.kind == "map" and each.team] == ["yellow"]


@SKILLED
@pytest.mark.parametrize("condition", ["unless meets fort fort", "if on ledge"])
def test_it_shells_for_what_only_the_last_shot_brings_or_one_from_the_right_place(skill, condition):
    mode = mission(
        "mark dock A10; mark fort C2 H3; mark ledge H6..J6",
        "have glory 1; after 25 turns lose",
        "track glory",
        event("shell", "when blast fort", "remove fort hit", condition, "gain glory 1"),
    )
    assert unplayed_rules(mode) == []
    assert all(match.winners for match in games(mode, skill, 2))


WALL = "mark dock A5; mark port J5; mark wall E1..F10; mark lever B9"


@SKILLED
@pytest.mark.parametrize(
    "key",
    [
        ("when blast wall", "remove wall hit"),
        ("when blast lever", "remove wall all"),
        ("when enter lever", "remove wall all"),
    ],
)
def test_it_opens_a_wall_that_bars_its_way(skill, key):
    mode = mission(WALL, "reach port", "marker wall { blocks yes }", event("open", *key))
    assert unplayed_rules(mode) == []
    assert all(match.winners for match in games(mode, skill, 2))


@SKILLED
def test_it_does_not_put_off_a_cost_that_every_move_has(skill):
    mode = mission(
        "mark dock A1; mark port H1",
        "reach port; lose-at fuel 8",
        *PLAIN,
        "track fuel\nsurfacing { free-turns 1 }",
        event("burn", "when move", "gain fuel 1"),
    )
    assert [(match.winners, match.round) for match in games(mode, skill, 1)] == [(("yellow",), 7)]


@SKILLED
def test_allies_share_the_work_for_a_goal_that_only_one_of_them_has(skill):
    mode = mission(
        "mark dock E5; mark raft A5 J5",
        "after 8 turns lose",
        *PLAIN,
        "track saved { shared side }\nteam blue { victory { have saved 2 } }",
        event("save", "when enter raft", "remove raft", "gain saved 1"),
        teams="allies yellow blue",
    )
    assert all(match.winners for match in games(mode, skill))


@pytest.mark.parametrize(("effect", "is_used"), [("reveal sector", True), ("repair 1", False)])
def test_it_uses_a_system_for_what_that_does_to_the_enemy(effect, is_used):
    horn = "define horn {\naction event\nrole standard\ngauge 1\nblocked-by none\n}"
    mode = mode_of(horn, event("echo", "when enemy use horn", effect))
    assert unplayed_rules(mode) == []
    assert any(uses(match, "horn") for match in games(mode, "veteran", 2)) == is_used


@pytest.mark.parametrize("skill", ["novice", "veteran", "ace"])
@pytest.mark.parametrize(
    "rules", ["", "track gold\n" + event("dig", "when enter east", "gain gold 1")]
)
def test_an_enemys_secret_goal_changes_no_decision(skill, rules):
    def twin(secret, goal):
        orders = f"team blue {{\nvictory {{\nsecret {secret}\n{goal}\n}}\n}}"
        chart = "map turn-by-turn {\nsize 10x10\nmark west A1\nmark east J10\n}"
        return mode_of(chart, "marker west\nmarker east", rules, orders)

    def decisions(secret, goal):
        """Yellow's, against a blue that plays as if it had no such goal."""
        match, blue = (
            Match(mode := twin(secret, goal), 1),
            Crew(twin("no", "sink all"), "blue", skill, 1),
        )
        crews, made = {"yellow": Crew(mode, "yellow", skill, 1), "blue": blue}, []
        while (view := match.waiting) and match.round <= 12:
            made.append(crews[view.team].decide(view))
            match.choose(made[-1])
        return made

    goals = "sink all", "reach west surfaced", "after 20 turns win", "have gold 9"
    first, *others = (decisions("yes", goal) for goal in goals[: 4 if rules else 3])
    assert all(each == first for each in others)
    assert decisions("no", goals[1]) != first


LURE = (
    event("call", "when surface", "remove noise all", "place noise"),
    event("swim", SEA, "when every 1 turns", "move ship toward noise"),
    "marker noise\ntrack caught { shared all }",
    event("net", SEA, "when every 1 turns", "if meets ship port", "gain caught 1"),
)
LAST_ONE = "unless meets ship ship", "gain glory 1"
CRACK = "when blast wall", "gain cracks 1", "if have cracks 3", "remove wall all"


@pytest.mark.parametrize(
    ("goal", "lines", "said"),
    [
        ("have caught 1", LURE, "do not steer 'ship'"),
        ("lose-at caught 1; after 20 turns win", LURE, "do not steer 'ship'"),
        (
            "have glory 1",
            ["track glory", event("take", "when enter ship", "remove ship", *LAST_ONE)],
            "do not steer 'ship'",
        ),
        ("after 20 turns win", tool("move ship west"), "when to use 'horn'"),
        (
            "reach port",
            ["marker wall { blocks yes }\ntrack cracks", event("crack", *CRACK)],
            "no way to 'port'",
        ),
        (
            "reach exit",
            ["marker exit", event("pull", "when enter lever", "place exit on port")],
            "no way to 'exit'",
        ),
    ],
)
def test_it_names_a_rule_of_the_sea_that_it_cannot_play(goal, lines, said):
    (rule,) = unplayed_rules(mission(f"{WALL}; mark ship C2", goal, *lines))
    assert said in rule.message


@pytest.mark.parametrize(
    ("shot", "test"),
    [("move ship east", "if meets ship port"), ("remove ship hit", "unless meets ship ship")],
)
def test_it_names_a_goal_that_shots_bring_only_later(shot, test):
    shell = event("shell", "when blast ship", shot)
    score = event("score", "when every 1 turns", test, "gain points 1")
    chart = "mark dock A1; mark ship C3; mark port F3"
    (rule,) = unplayed_rules(mission(chart, "have points 1", "track points", shell, score))
    assert "do not steer 'ship'" in rule.message


def test_it_plays_a_goal_that_time_brings():
    appear = event("appear", SEA, "when after 15 turns", "place exit on port")
    mode = mission(WALL, "reach exit; after 18 turns lose", "marker exit", appear)
    assert unplayed_rules(mode) == []
    assert all(match.winners for match in games(mode, "ace", 2))


def test_the_ace_wins_a_hard_mission_more_often_than_the_novice():
    mode = mission(
        "island C3 F6 H3; mark dock E10; mark ship A2 A8 J9; mark port J1",
        "have wrecks 3; after 13 turns lose",
        "track wrecks",
        SAIL,
        SHELL,
        event("guns", "when every 1 turns", "if near ship 2", "if roll 3", "damage 1"),
    )
    won = {skill: series(mode, [skill], 8).won for skill in ("novice", "ace")}
    assert won["ace"] >= won["novice"] + 3
