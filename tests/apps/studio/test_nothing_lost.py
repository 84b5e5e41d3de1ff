"""What is switched off and on, reset or changed in a form comes back, or is asked about first."""

import pytest
from apps.studio.offered import TABLE, offered_edits
from apps.studio.sides_forms import Designer
from apps.studio.test_choices import chosen, request
from support import DEMO, check_names, compiled, scenario, systems_of, team_of

from sublang.apps.studio import handlers
from sublang.apps.studio.edit_requests import edited
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.tools.edits.source import Declined, Source

PLAIN = "scenario demo\n\nmap { size 10x10 }\n"
SCOPES = [{}, {"team": "blue"}, {"mode": "real-time"}, {"team": "blue", "mode": "turn-by-turn"}]


@pytest.mark.parametrize("scope", SCOPES, ids=str)
def test_a_sheet_of_ones_own_comes_back_when_breakdowns_do(scope):
    designer = Designer(PLAIN)
    designer.send("engineer", "symbol", symbol="W1", **scope)
    own, text = designer.all_have("engineer"), designer.text
    designer.send("engineer", "off", **scope)
    assert designer.all_have("engineer")[scope.get("mode", "real-time"), "blue"] is None
    assert designer.send("engineer", "on", **scope) == text
    assert designer.all_have("engineer") == own

    designer.send("engineer", "off", **scope)
    assert designer.send("engineer", "reset", **scope) == PLAIN


def test_a_sheet_comes_back_where_the_parent_plays_without_one(tmp_path):
    (tmp_path / "calm.sonar").write_text(scenario("engineer none"))
    designer = Designer('scenario demo\nextends "calm.sonar"\n', tmp_path / "demo.sonar")
    designer.send("engineer", "on")
    text = designer.send("engineer", "symbol", symbol="W1")
    designer.send("engineer", "off")
    assert designer.send("engineer", "on") == text


@pytest.mark.parametrize("symbol", [f"{way}{n}" for way in "WE" for n in range(1, 7)])
def test_a_teams_circuits_stay_on_their_symbols_when_everyones_sheet_is_reset(symbol):
    designer = Designer(PLAIN)
    designer.send("engineer", "circuit", at=2, symbols=[], team="blue")
    sheets = designer.all_have("engineer")
    designer.send("engineer", "symbol", symbol=symbol)
    designer.send("engineer", "reset")
    assert designer.all_have("engineer") == sheets


@pytest.mark.parametrize(
    ("lines", "place", "word", "lost"),
    [
        (
            "define dart like torpedo\nteam blue { equipment imposed kraken }",
            "system dart role",
            "scenario",
            "Blue › 'equipment'",
        ),
        ("system torpedo { range 6 }", "system torpedo aim", "anywhere", "Torpedo › 'range'"),
        ("equipment any\nswap yes", "scenario equipment", "none", "'swap'"),
    ],
)
def test_a_change_asks_before_it_takes_other_settings_along(lines, place, word, lost):
    with pytest.raises(Declined) as question:
        edited(Source(DEMO, scenario(lines)), Fields(request(place, word)), "en")
    assert question.value.reason == "drops-settings"
    assert lost in question.value.detail
    assert lost.split("'")[1] in lines
    assert lines.split("\n")[-1] not in chosen(scenario(lines), place, word, drop_settings=True)


def test_deleting_a_team_tells_of_all_that_was_written_for_it():
    text = scenario(
        'teams yellow blue red\nteam red {\nbriefing "Hide."\nnote "Quietly."\nhull 2\n}'
    )
    asked = Fields({"text": text, "block": "team", "name": "red"})
    assert handlers.deletion(OpenFile(DEMO), asked)["consequences"] == [
        "Its briefing goes too.",
        "Its notes go too.",
        "What is set for this team alone goes too.",
    ]


@pytest.mark.parametrize(
    ("header", "tags"),
    [("", ["en"]), ("language fr", ["fr"]), ('title "Fog"\ntitle de "Nebel"', ["en", "de"])],
)
def test_a_built_in_note_brings_no_language_into_the_file(header, tags):
    text = scenario(header)
    note = {"kind": "text", "block": "system", "name": "torpedo", "parameter": "note", "index": 1}
    noted = edited(Source(DEMO, text), Fields(note | {"tag": tags[0], "words": "Aim."}), "en")
    built_in, own = systems_of(compiled(noted.text))["torpedo"]["notes"]
    assert ([*built_in], own) == (tags, {tags[0]: "Aim."})
    assert check_names(noted.text) == ["missing-translation"] * (len(tags) - 1)
    assert edited(noted, Fields(note), "en").text == text


def test_a_value_reaches_only_whom_it_applies_to_unless_its_row_says_otherwise():
    text = scenario("track air { start 1 }")
    source, before = Source(DEMO, text), compiled(text)
    offered = offered_edits(source, "turn-by-turn", "blue")
    edits = {(e["block"], e["parameter"]): e for e in offered if e.get("team") and e["words"]}
    assert len(edits) > 25
    for (block, name), edit in edits.items():
        try:
            after = compiled(edited(source, Fields(edit), "en").text)
        except Declined:
            continue
        assert team_of(after, "yellow", "turn-by-turn") == team_of(before, "yellow", "turn-by-turn")
        assert (team_of(after, "blue") == team_of(before, "blue")) == TABLE[block][name]["by_mode"]


@pytest.mark.parametrize("side", range(8, 15))
def test_sectors_that_only_stood_in_for_the_usual_ones_give_way_after_a_reload(side):
    def resized(text, side):
        shown = handlers.examine(OpenFile(DEMO), Fields({"text": text}))["view"]["maps"]
        edit = {"kind": "resize", "size": [side, side], "sector": shown["real-time"]["sector_wish"]}
        return edited(Source(DEMO, text), Fields(edit), "en").text

    chart = Source(DEMO, resized(resized(scenario(size="15x15"), side), 15)).resolved.charted[0].map
    assert (chart.sector_width, chart.sector_height) == (5, 5)


def test_chosen_sectors_are_still_aimed_for():
    text = scenario("map {\nsize 12x12\nsector-size 3x6\n}")
    shown = handlers.examine(OpenFile(DEMO), Fields({"text": text}))["view"]["maps"]
    assert shown["real-time"]["sector_wish"] == [3, 6]
