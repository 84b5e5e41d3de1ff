"""Saving and opening a game on the page, and that nothing is lost unasked."""

import json

import pytest
from apps.play.player import Player, staged
from apps.play.seas import DUEL, SALVAGE

import sublang

pytestmark = pytest.mark.parametrize("play_kind", ["local"])

DIVES = {"cell": "A1"}, {"cell": "F6"}


def compiled(text):
    return sublang.compile_file("other.sonar", sources={"other.sonar": text})


def test_a_damaged_or_foreign_save_is_refused_with_its_cause(open_play):
    player = Player(open_play(DUEL))
    good = staged(player.play.document, *DIVES)
    player.open(good)
    before = player.saved(), player.text("#stations")
    on_an_island = json.loads(json.dumps(good))
    on_an_island["log"][1]["choice"] |= {"cell": "C3", "x": 2, "y": 2}
    refused = [
        (json.dumps(good).encode()[:-30], "a part of it is missing"),
        (b"", "no saved game"),
        (b"null", "no saved game"),
        (player.play.document, "no saved game"),
        (good | {"format_version": 99}, "a newer version"),
        (on_an_island, "damaged at"),
        (staged(compiled(SALVAGE)), "a game of 'salvage', not of 'puddle'"),
        (staged(compiled(DUEL.replace("hull 3", "hull 2"))), "the rules or the map have changed"),
    ]
    for content, cause in refused:
        player.open(content, "<b>.json")
        assert "“<b>.json” cannot be opened" in player.text("#banner")
        assert cause in player.text("#banner")
    player.reload()
    assert (player.saved(), player.text("#stations")) == before


def test_a_save_opens_whatever_has_become_of_the_pages_own_part(open_play):
    player = Player(open_play(DUEL))
    good = staged(player.play.document, *DIVES)
    odd = {"seats": {"yellow": 7, "red": "person"}, "aids": [], "tracings": {"a": None}, "read": 1}
    for frontend in (odd, None, "text"):
        # With the byte-order mark that Notepad adds.
        player.open(json.dumps(good | {"frontend": frontend}).encode("utf-8-sig"))
        assert not player.text("#banner")
        assert player.saved()["frontend"]["seats"] == {"yellow": "person", "blue": "novice"}


def test_a_new_game_asks_before_it_replaces_one_under_way(open_play):
    player = Player(open_play(DUEL))
    player.open(staged(player.play.document, *DIVES))
    before = player.saved()
    player.press("show-menu", "new-game")
    player.choose("mode", "real-time")
    player.press("start", "cancel", "back")
    assert player.saved() == before
    player.press("show-menu", "new-game", "start")
    assert player.downloaded("save-first") == before
    assert player.text("#clock") == "Set-up"


def test_resigning_ends_the_game_even_in_its_set_up(open_play):
    player = Player(open_play(DUEL))
    player.begin()
    player.press("show-menu", "resign", "cancel")
    assert player.in_python().winners is None
    player.press("show-menu", "resign", "do-resign")
    player.reload()
    assert player.play_to_the_end().winners == ["blue"]
    player.press("again", "start")
    assert player.text("#clock") == "Set-up"
