"""What sets the table crew and the ace apart from the veteran."""

from host.crews.arena import mode_of, play, series, shipped
from host.crews.test_own_rules import calm, event

from sublang.host.crews.crew import Crew
from sublang.host.crews.dice import Dice
from sublang.host.crews.ear import Ear
from sublang.host.crews.style import TABLE
from sublang.host.game.announcements import Heard
from sublang.host.game.match import Match
from sublang.rules.model.geometry import parse_cell


def test_a_table_crew_mishears_three_courses_in_a_hundred_but_never_its_own():
    ear = Ear("yellow", Dice(0, "yellow"), TABLE.mishears)
    assert 240 <= sum(ear.hear("blue", "east", at) != "east" for at in range(10_000)) <= 360
    assert {ear.hear("yellow", "east", at) for at in range(500)} == {"east"}


def test_after_a_contradiction_it_believes_the_last_announcement_and_doubts():
    mode, crew = mode_of(), Crew(mode_of(), "yellow", "table", 0)
    heard = [Heard("reveal", "blue", 1, cell=parse_cell(name)) for name in ("A1", "J10")]
    assert crew.belief(heard)["blue"] == mode.map.board.bit(parse_cell("J10"))
    assert crew.bridge.listener.contacts["blue"].tracker.is_in_doubt


def test_a_crew_that_mishears_much_plays_on_and_asks_more():
    def deaf(mode, team, seed):
        return Crew(mode, team, "table", seed, style=TABLE._replace(mishears=0.3))

    poor, sound = (series(mode_of(), [skill], 12) for skill in (deaf, "veteran"))
    assert poor.decided == 12
    assert poor.uses["sonar"] + poor.uses["drone"] > 2 * (sound.uses["sonar"] + sound.uses["drone"])


def test_the_ace_beats_the_veteran_in_the_classic_duel():
    assert series(mode_of(), ["ace", "veteran"], 80).share > 0.55


def test_the_ace_beats_the_veteran_where_upgrades_are_chosen():
    assert series(mode_of(rules="upgrade-one"), ["ace", "veteran"], 40).share > 0.5


def test_the_ace_takes_the_best_weapon():
    mode = mode_of(rules="upgrade-one")
    picks = {Crew(mode, "yellow", "ace", s).decide(Match(mode, s).waiting) for s in range(5)}
    assert {pick.system for pick in picks} == {"asgard"}


def test_the_ace_passes_the_nearest_pickup_by_for_a_shorter_tour():
    mode = calm(
        "marker dock\ntrack gold { max 3 }\nsystem silence { enabled no }",
        "team yellow { start dock }",
        event("find", "when enter spot", "if team yellow", "remove spot", "gain gold 1"),
        chart="mark dock D1\nmark spot A1 H1 I1 J1",
        victory="victory { have gold 3 }",
    )
    assert play(mode, ["ace"], 0).round == 6
    assert play(mode, ["veteran"], 0).round > 6


def test_the_ace_scores_on_every_move_once_it_is_in_the_zone():
    mode = calm(
        "marker dock\nstart dock\ntrack points { max 9 }\nsystem silence { enabled no }",
        event("hold", "when move", "if on spot", "gain points 1"),
        chart="mark dock C5\nmark spot D4..F6",
        victory="victory { have points 8 }",
    )
    assert [play(mode, ["ace"], seed).round for seed in range(3)] == [8, 8, 8]


def test_the_ace_wins_a_race_for_pickups():
    assert series(shipped("sunken-cargo"), ["ace", "veteran"], 12).won > 6
