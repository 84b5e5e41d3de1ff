"""The search for each side's best plan, on scenarios whose weak spot is known."""

import pickle
from pathlib import Path

import pytest
from host.game.random_events import random_event_mode
from host.game.random_scenarios import random_mode
from support import model, scenario

import sublang
from sublang.compiler.describe.rules import Description
from sublang.compiler.document.loading import load_scenario
from sublang.host.crews.plans import Plan, PlannedCrew
from sublang.host.game.match import Match
from sublang.tools.playtest.challenge import openings
from sublang.tools.playtest.challenge.contest import challenge
from sublang.tools.playtest.challenge.openings import openings_of
from sublang.tools.playtest.challenge.probes import loop_of, probes
from sublang.tools.playtest.challenge.roles import roles_of
from sublang.tools.playtest.challenge.telling import tell_forced_win, tell_plan
from sublang.tools.playtest.plays import Play
from sublang.tools.playtest.series import Series, offers, play, seated
from sublang.tools.playtest.tally import OPENER_WON, UNFINISHED, Tally

UNSOUND = Path(__file__).with_name("unsound")
RAID = Path(__file__).with_name("raid.sonar")


def mode_of(path, name="turn-by-turn"):
    return load_scenario(sublang.compile_file(path)).mode(name)


def made_up(rules, **marks):
    """A classic 10x10 mode. Semicolons end the lines of `rules`."""
    chart = ["map turn-by-turn {", "size 10x10", *(f"mark {m} {c}" for m, c in marks.items()), "}"]
    markers = [
        f'marker {name} {{ title "{name}" }}' for name in marks if f"marker {name}" not in rules
    ]
    return model(scenario("rules classic", *chart, *markers, *rules.split(";"))).modes[0]


def played(mode, series):
    return play(mode, series, range(series.games), lambda: None).tally


def challenged(mode, games, tally_of=played):
    main = Series("main", seated(mode, "veteran"), 0, games)
    dealt = tally_of(mode, main._replace(purpose="upgrades", games=60)) if offers(mode) else None
    schedule = challenge(mode, main, tally_of(mode, main._replace(games=games // 3)), dealt)
    tallies = None
    try:
        while True:
            tallies = [tally_of(mode, series) for series in schedule.send(tallies)]
    except StopIteration as end:
        return end.value


def told(mode, found):
    return [(each.teams, tell_plan(Description(mode), each.teams[0], each.plan)) for each in found]


def first_win(mode):
    return next(iter(openings_of(mode).values())).win


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        (
            "first-wins",
            "If it moves first, yellow or blue can force a win in 3 turns. "
            "It starts on E10. It opens with: east (3 times).",
        ),
        (
            "golden-start",
            "If it moves first, yellow can force a win in 2 turns. "
            "It starts on A1. It opens with: east, south.",
        ),
    ],
)
def test_a_forced_win_is_told_and_its_game_is_won(name, sentence):
    mode = mode_of(UNSOUND / f"{name}.sonar")
    (win,) = challenged(mode, 40).forced_wins
    assert tell_forced_win(Description(mode), win) == sentence
    assert played(mode, win.series).rounds == {str(win.turns): 1}


def test_a_boat_wins_by_its_own_mine():
    found = challenged(mode := mode_of(UNSOUND / "scuttle.sonar"), 60)
    (teams, sentence), *_ = told(mode, found.findings)
    assert teams == ("yellow",) and "triggering its mine" in sentence
    assert found.tally.results["yellow"] > 0.8 * found.tally.games
    assert not found.forced_wins  # An enemy who knows its cell sinks it first.


def test_never_moving_is_found():
    found = challenged(mode_of(UNSOUND / "hide-for-ever.sonar"), 120)
    assert any(each.plan.is_still and each.teams == ("yellow",) for each in found.findings)


def test_a_berth_in_which_a_boat_cannot_be_beaten_is_found():
    """A torpedo does 2 a turn at most, and each surfacing in port mends 4."""
    rules = "system mine { enabled no };surfacing { free-turns 1 };"
    rules += "event refit {;when surface;if on port;repair 4;};"
    rules += "victory {;sink all;after 45 turns draw;}"
    found = challenged(made_up(rules, port="A1 J10"), 36)
    assert found.never_moving == ("yellow", "blue")


def test_a_loop_of_free_charges_is_named_for_the_team_that_has_it():
    mode = mode_of(UNSOUND / "free-charge.sonar")
    assert loop_of(mode, mode.team("blue")) is None
    loop = "It uses drone and silence over and over, in a loop with free charges from: "
    found = challenged(mode, 1000, by_chance(lambda yellow, blue: 0.9))
    assert (("yellow",), loop + "dynamo and flywheel.") in told(mode, found.findings)


def test_the_raider_takes_asgard():
    found = challenged(mode_of(RAID, "real-time"), 200)
    assert ("raider", "asgard") in [(each.teams[0], each.plan.upgrade) for each in found.findings]


POINT = "track p { max 1 };team yellow {;victory { have p 1 };};event e {;if team yellow;"


@pytest.mark.parametrize(
    ("rules", "marks", "turns"),
    [
        (POINT + "when hit;gain p 1;}", {}, 2),  # It charges a weapon, and fires at itself.
        (POINT + "when use drone;gain p 1;}", {}, 3),
        (POINT + "when surface;if on pad;gain p 1;}", {"pad": "F7"}, 1),
        (POINT + "when after 5 turns;if on pad;gain p 1;};start s", {"pad": "F1", "s": "A1"}, 5),
        (
            POINT + "when enter dock;if damage 1;gain p 1;};marker reef { entry-damage 1 }",
            {"reef": "D8", "dock": "D9"},
            2,
        ),
        (
            "start s;system silence {;gauge 1;range 9;};team yellow {;victory { reach goal };}",
            {"s": "A1..A10", "goal": "J4"},
            1,
        ),
    ],
)
def test_the_shortest_win_is_found(rules, marks, turns):
    assert first_win(made_up(rules, **marks)).turns == turns


@pytest.mark.parametrize(
    ("hull", "holds"), [(2, (False, False)), (4, (True, False)), (5, (True, True))]
)
def test_a_win_is_forced_only_if_the_hull_outlasts_the_enemy(hull, holds):
    # Torpedoes do 2 damage on every second turn: the enemy has three turns, or four if it is first.
    rules = (
        "system mine { enabled no };system silence { enabled no };system torpedo { gauge 2 };"
        f"team yellow {{;start s;hull {hull};victory {{ reach goal }};}}"
    )
    win = first_win(made_up(rules, s="A1", goal="E1"))
    assert (win.turns, (win.holds_first, win.holds_second)) == (4, holds)


def by_chance(chance):
    """Tallies in which yellow wins the share that `chance` gives for the seats; None: no end."""

    def tally_of(mode, series):
        tally, share = Tally(), chance(*series.seats)
        if share is None:
            tally.results[UNFINISHED] = series.games
            return tally
        wins = round(share * series.games)
        tally.results.update(yellow=wins, blue=series.games - wins)
        tally.rounds["20"] = series.games
        return tally

    return tally_of


def is_still(seat):
    return bool(seat.plan and seat.plan.is_still)


def is_eager(seat):
    return bool(seat.plan and "eager" in seat.plan.leanings)


@pytest.mark.parametrize(
    ("is_beaten", "never_moving"),
    [
        (lambda blue: False, ("yellow",)),
        (lambda blue: blue.skill == "ace", ()),
    ],
)
def test_a_plan_that_only_beats_veterans_is_told_but_is_not_the_best(is_beaten, never_moving):
    def chance(yellow, blue):
        return (0.1 if is_beaten(blue) else 0.9) if is_still(yellow) else 0.5

    found = challenged(made_up("team yellow { hull 3 }"), 1000, by_chance(chance))
    assert [(each.plan, each.is_best) for each in found.findings] == [
        (Plan(is_still=True), bool(never_moving))
    ]
    assert found.never_moving == never_moving


@pytest.mark.parametrize(("effect", "never_moving"), [("", ("yellow",)), ("remove pad;", ())])
def test_a_crew_that_uses_up_its_haunt_moves_on(effect, never_moving):
    def chance(yellow, blue):
        return 0.9 if is_still(yellow) and yellow.plan.haunt else 0.5

    rules = "track p { max 50 };victory { have p 50 };team yellow { hull 3 };"
    rules += f"event e {{;when surface;if on pad;{effect}gain p 1;}}"
    found = challenged(made_up(rules, pad="B2 H8"), 1000, by_chance(chance))
    assert any(each.is_best and each.plan.haunt and each.plan.is_still for each in found.findings)
    assert found.never_moving == never_moving


def test_lying_still_is_not_best_if_firing_blindly_beats_it():
    def chance(yellow, blue):
        if is_still(blue):
            return None if yellow.skill == "ace" and not is_eager(yellow) else 1
        return 0.6

    found = challenged(made_up("team yellow { hull 3 }"), 1000, by_chance(chance))
    assert not found.never_moving


@pytest.mark.parametrize("is_beaten", [True, False])
def test_no_turn_order_is_blamed_on_a_plan_that_plain_aces_beat(is_beaten):
    def tally_of(mode, series):
        yellow, blue = map(is_eager, series.seats)
        is_thorough = series.seats[0].skill == "ace" and series.purpose != "plan-search"
        edge = -0.35 if is_beaten and is_thorough else 0.3  # The search's few games mislead.
        tally = by_chance(lambda *_: 0.5 + edge * (yellow - blue))(mode, series)
        tally.courses[OPENER_WON] = 0 if yellow and blue else series.games // 2
        return tally

    found = challenged(made_up("hull 4"), 1000, tally_of)
    assert [*map(is_eager, found.series.seats)] == [not is_beaten] * 2


@pytest.mark.parametrize(
    ("event", "is_repetitive"),
    [("event e {;when enter pearl;remove pearl;gain p 1;}", True), ("", False)],
)
def test_aces_with_one_best_tour_repeat_their_games(event, is_repetitive):
    rules = "team yellow { start n };team blue { start s };"
    rules += f"track p {{ max 9 }};victory {{ after 8 turns most p }};{event}"
    mode = made_up(rules, n="A1..J1", s="A10..J10", pearl="B2 D2 F3 I9 G9 E8")
    series = Series("best-play", seated(mode, "ace"), 0, 16)
    assert Play(mode, series, played(mode, series)).is_repetitive == is_repetitive


def test_a_plan_meets_its_best_answer():
    def chance(yellow, blue):
        return (0.1 if is_eager(blue) else 0.9) if is_still(yellow) else 0.5

    found = challenged(made_up("team yellow { hull 3 }"), 1000, by_chance(chance))
    assert found.tally.results["yellow"] == pytest.approx(found.tally.games / 2, abs=1)
    assert not found.never_moving


@pytest.mark.parametrize(("blue_hull", "share"), [(4, 0.5), (3, 0.8)])
def test_a_plan_that_one_side_finds_is_open_to_an_enemy_with_the_same_boat(blue_hull, share):
    def chance(yellow, blue):  # Only yellow's veterans can tell that the plan pays.
        return 0.5 + 0.3 * is_eager(yellow) - 0.3 * (is_eager(blue) and blue.skill == "ace")

    rules = f"team yellow {{ start w }};team blue {{;start e;hull {blue_hull};}}"
    found = challenged(made_up(rules, w="A1..A10", e="J1..J10"), 1000, by_chance(chance))
    assert found.tally.results["yellow"] == pytest.approx(share * found.tally.games, abs=1)
    assert len([each for each in found.findings if each.is_best]) == (2 if blue_hull == 4 else 1)


@pytest.mark.parametrize(
    ("rules", "groups"),
    [
        ("teams a b c", ["abc"]),
        ("teams a b c d;allies a b;allies c d", ["abcd"]),
        ("teams a b c;allies a b", ["ab", "c"]),
        ("teams a b c;team b { hull 3 }", ["ac", "b"]),
        ("teams a b c;event e {;when move;if team c;repair 1;}", ["ab", "c"]),
    ],
)
def test_teams_that_are_alike_share_a_role(rules, groups):
    assert ["".join(role.teams) for role in roles_of(made_up(rules))] == groups


@pytest.mark.parametrize("seed", range(1, 3))
@pytest.mark.parametrize("make", [random_mode, random_event_mode])
def test_every_plan_makes_only_legal_choices_and_can_be_told(make, seed, monkeypatch):
    monkeypatch.setattr(openings, "_EFFORT", 2_000)
    mode = make(seed)
    role, found = next(iter(openings_of(mode).items()))
    team = role.teams[0]
    for plan in probes(mode, mode.team(team), found, None):
        assert hash(pickle.loads(pickle.dumps(plan))) == hash(plan)
        assert "{" not in tell_plan(Description(mode), team, plan)
        match, plans = Match(mode, seed), {each.id: Plan() for each in mode.teams} | {team: plan}
        crews = {name: PlannedCrew(mode, name, "veteran", seed, plans[name]) for name in plans}
        while (view := match.waiting) and match.round < 10:
            match.choose(crews[view.team].decide(view))
