"""Whole games by clicks, on the local and the static page. Each save replays in Python."""

from apps.play.player import PHONE, Player, staged
from apps.play.seas import DUEL, SALVAGE

import sublang

# Playwright's own clock also empties `performance`, which the static site reads.
_SECONDS_BY_HAND = """
const eachSecond = [], setRealInterval = setInterval;
window.setInterval = (task, ms) => ms === 1000 ? eachSecond.push(task) : setRealInterval(task, ms);
window.passSecond = () => eachSecond.forEach((task) => task());
"""


def test_a_duel_against_a_crew_outlives_a_reload(open_play):
    player = Player(open_play(DUEL))
    assert "Two boats, one puddle." in player.text("#lobby")
    player.begin(marks_itself=True, blue="veteran")
    player.play_on(2)
    assert player["#stations"].get_attribute("data-asked") == "charge"
    before = player.saved(), player.text("#stations")
    player.reload()
    assert (player.saved(), player.text("#stations")) == before
    game = player.play_to_the_end()
    assert game.round > 1

    player[".transport input"].fill("0")
    assert "Blue dives on" in player.text(".story")


def test_two_people_share_a_phone(open_play):
    player = Player(open_play(DUEL, **PHONE))
    player.begin(blue="person")
    assert "Pass the device to Yellow." in player.text("#cover")
    player.press("uncover")
    player.tap("A1")
    player.press("confirm")
    assert "A1" in player.text("#place")
    player.press("hand-over")
    assert not player["#chart, .station"].count()
    player.reload()
    assert "Pass the device to Blue." in player.text("#cover")
    assert not player["#chart, .station"].count()
    player.press("uncover")
    assert not player[".own-boat"].count()
    game = player.play_to_the_end()
    assert game.record()["script"][0]["fact"]["cell"] == "A1"


def test_a_live_game_goes_by_the_clock(open_play):
    player = Player(open_play(SALVAGE))
    player.page.add_init_script(_SECONDS_BY_HAND)
    player.reload()

    def wait(seconds):
        for _ in range(seconds):
            player.page.evaluate("passSecond()")
            player.play.settle()

    player.choose("mode", "real-time")
    player.select("pace", "3")
    player.press("start")
    player.tap("A6", "A6")
    wait(1)
    assert player.text("#clock") == "0:01 / 1:00"

    # From here on with a seed, and an enemy that is far from the crates.
    dives = [{"cell": "A1"}, {"cell": "F6"}]
    player.open(staged(player.play.document, *dives, mode="real-time", live=True))
    player.press("pause")
    wait(7)
    assert player.text("#clock") == "0:07 / 1:00"
    assert player.text("#log").count("Blue heads") == 2

    player.press("pause")
    wait(3)
    player.reload()
    wait(3)
    assert player.text("#clock") == "0:07 / 1:00"
    assert player.text("#prompt") == "The game is paused."

    player.press("east", "east")
    game = player.play_to_the_end()
    assert (game.winners, game.seconds) == (["yellow"], 7)


def test_events_are_told_in_their_sentences(open_play):
    player = Player(open_play(SALVAGE))
    player.open(staged(player.play.document, {"cell": "E1"}, {"cell": "F6"}))
    assert player.text("#clock") == "Round 1 of 6"
    player.tap("D1")
    assert "“Drift” carries your boat to D2." in player.text("#log .secret")
    assert player["#chart .wake.carried"].get_attribute("d") == "M3.5 0.5L3.5 1.5"
    player.keys("ArrowLeft", "ArrowUp")
    words = sublang.describe(player.play.document, "turn-by-turn", "yellow")["teams"]["yellow"][
        "events"
    ]["haul"]
    assert f"Haul: {words['text']}" in player.text("#log .secret")
    assert "“Crate” is gone from C1." in player.text("#log")
    assert player["#mate .count .marked"].count() == 1
    assert player["#chart .marker"].count() == 2
    player.keys("ArrowLeft")
    assert player.play_to_the_end().winners == ["yellow"]
    assert "You win!" in player.text("#result")
