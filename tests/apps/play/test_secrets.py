"""The page shows nothing of an enemy's, and has nothing that another frontend would lack."""

import json
import re

import jsonschema
import pytest
from apps.play.player import Player, staged
from apps.play.seas import DUEL, SALVAGE, SHIELDS
from base.text.catalogue_upkeep import PAGE

import sublang
from sublang.apps.studio.embedded_modules import modules_from

local_only = pytest.mark.parametrize("play_kind", ["local"])

HOSTILE = "<img src=x onerror=alert(1)>{team}"


def blue_has(cell, charged):
    """Yellow has moved twice, with a torpedo ready, and blue once."""
    east, end = {"direction": "east"}, {"kind": "end"}
    yellow = [east, {"system": "torpedo"}, end], [east, {"system": "mine"}]
    return [{"cell": "A1"}, {"cell": cell}, *yellow[0], east, {"system": charged}, end, *yellow[1]]


@local_only
def test_games_that_differ_in_an_enemys_secrets_give_the_same_page(open_play):
    player = Player(open_play(SHIELDS))

    def pages_of(secrets):
        seats = {"yellow": "person", "blue": "person"}
        player.open(staged(player.play.document, *blue_has(*secrets), seats=seats))
        player.reload()
        seen = []

        def look(*presses):
            for each in presses:
                player.press(each)
                seen.append(player["#play"].inner_html())

        look("uncover", "trace-blue", "use-torpedo")
        player.tap("E1")
        look("confirm", "show-rules", "close", "hand-over")
        player.press("uncover")
        offered = player["#captain button"].count()
        player.press("pass", "hand-over")
        look("uncover")
        return seen, offered

    with_shield, without = pages_of(("A8", "minos")), pages_of(("F5", "drone"))
    assert (with_shield[1], without[1]) == (2, 1)
    assert with_shield[0] == without[0]


@local_only
def test_the_page_asks_only_what_the_protocol_documents_and_for_no_enemys_view(open_play):
    player, sent = Player(open_play(DUEL)), []
    player.page.on("request", lambda each: sent.append(each))
    player.begin()
    player.play_on(4)
    player.reload()
    player.play_to_the_end()
    requests = [
        json.loads(each.post_data)["request"] for each in sent if each.url.endswith("/reply")
    ]
    schema = {"$defs": sublang.json_schema("game")["$defs"], "$ref": "#/$defs/Request"}
    validator = jsonschema.Draft202012Validator(schema)
    assert [each for each in requests if not validator.is_valid(each)] == []
    assert {"new", "load", "play", "replay"} <= {each["kind"] for each in requests}
    of_a_crew = [each for each in requests if each["kind"] in ("view", "why", "belief", "describe")]
    assert {each["team"] for each in of_a_crew} == {"yellow"}


def test_the_page_has_no_way_out_but_its_host():
    modules = modules_from(PAGE, "play/main.js")
    assert {"sea.js", "replay.js", "play/table.js"} <= set(modules)
    ways_out = re.compile(r"\b(fetch|XMLHttpRequest|Worker|WebSocket|postMessage|indexedDB)\b")
    assert [name for name, source in modules.items() if ways_out.search(source)] == []
    assert not {"api.js", "state.js"} & set(modules)


@local_only
def test_hostile_titles_stay_text(open_play):
    source = re.sub(r'title "\w+"', f'title "{HOSTILE}"', SALVAGE) + (
        f'title "{HOSTILE}"\nbriefing "{HOSTILE}"\nsystem silence {{ title "{HOSTILE}" }}\n'
        f'team yellow {{ briefing "ours{HOSTILE}" }}\n'
        f'team blue {{\n  title "{HOSTILE}"\n  briefing "theirs"\n}}\n'
    )
    player = Player(open_play(source))

    def shows_it_as_text(selector):
        assert HOSTILE in player.text(selector)
        assert not player["img[src=x]"].count()
        assert "theirs" not in player.page.content()

    shows_it_as_text("#lobby")
    player.press("show-rules")
    assert "ours<" not in player.text("#rules")
    player.press("close")
    player.open(staged(player.play.document, {"cell": "A1"}, {"cell": "F6"}))
    player.press("east", "show-rules")
    for part in ("#bar", "#mate", "#captain", "#log", ".others", "#rules"):
        shows_it_as_text(part)
    assert "ours<" in player.text("#rules")
    player.press("close", "east")
    shows_it_as_text("#debrief")
    assert player.page.title().startswith(HOSTILE)
