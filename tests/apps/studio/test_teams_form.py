"""Teams and alliances, and shipped scenarios built again from the forms' edits alone."""

import re
from itertools import product

import pytest
from apps.studio.sides_forms import Designer
from support import SCENARIOS, scenario

import sublang
from sublang.rules.model.vocabulary import REAL_TIME, TURN_BY_TURN
from sublang.tools.edits.source import Declined, Source

FOUR = "teams yellow blue green red"
# Without its clock, the raider's only way to win names a team that may be deleted.
CONVOY = re.sub(r" +after \d.*\n", "", (SCENARIOS / "convoy.sonar").read_text(encoding="utf-8"))


def ally(designer, team, other, action="join", **scope):
    return designer.send("allies", action, name=team, other=other, **scope)


def delete(designer, team):
    return designer.send("delete", block="team", name=team)


def child_of_convoy(tmp_path):
    (tmp_path / "convoy.sonar").write_text(CONVOY, encoding="utf-8")
    return Designer(scenario('extends "convoy.sonar"'), tmp_path / "demo.sonar")


def test_teams_in_any_script_keep_their_titles_up_to_the_limit():
    designer = Designer(text := scenario())
    titles = ["Красные", "青", "All", 'Équipe "1"', "42", "🐙"]
    for title in titles:
        designer.send("team", "add", title=title)
    made = {id: team["title"]["en"] for (_, id), team in designer.teams().items()}
    assert list(made.values()) == ["Yellow", "Blue", *titles]
    assert not designer.sees("teams")["can_add"]
    with pytest.raises(Declined, match="at most 8"):
        designer.send("team", "add", title="Ninth")
    for name in list(made)[2:]:
        delete(designer, name)
    assert designer.text == text


def test_a_team_in_a_pack_with_languages_comes_and_goes_without_a_trace(tmp_path):
    (tmp_path / "pack.sonar").write_text("pack club\nrequire languages en fr\n")
    designer = Designer(text := scenario('title "T"\ntitle fr "T"'), tmp_path / "demo.sonar")
    assert 'title fr "Red" // to translate' in designer.send("team", "add", title="Red")
    assert delete(designer, "red") == text


def test_a_new_team_gets_a_way_to_win_if_there_is_none_for_all():
    theirs = (f"team {name} {{ victory {{ sink all }} }}" for name in ("yellow", "blue"))
    designer = Designer(scenario("victory { }", *theirs))
    designer.send("team", "add", title="Red")
    ways = designer.all_have("victory")[REAL_TIME, "red"]
    assert ways == [{"kind": "sink", "teams": ["yellow", "blue"]}]


def test_a_new_list_of_teams_stands_above_their_blocks():
    designer = Designer(scenario("", "// The hunter.", "team blue { hull 2 }"))
    assert designer.send("team", "add", title="Red") == scenario(
        "\nteams yellow blue red\n\n// The hunter.\nteam blue { hull 2 }",
        '\nteam red {\n  title "Red"\n}',
    )


def test_alliances_are_made_and_unmade_line_by_line():
    designer = Designer(text := scenario(f"{FOUR} // all"))
    assert ally(designer, "yellow", "green") == text + "allies yellow green\n"
    assert ally(designer, "red", "blue") == text + "allies yellow green\nallies red blue\n"
    designer.text = designer.text.replace("red blue", "red blue // west")
    assert ally(designer, "green", "yellow", "leave") == text + "allies red blue // west\n"
    ally(designer, "blue", "green", mode=REAL_TIME)
    assert designer.all_have("allies")[REAL_TIME, "red"] == ["blue", "green"]
    assert designer.all_have("allies")[TURN_BY_TURN, "red"] == ["blue"]
    assert [part["mode"] for part in designer.sees("teams")["parts"]] == [REAL_TIME, TURN_BY_TURN]
    assert designer.send("allies", "reset") == text + "// west\n"


def test_an_inherited_alliance_is_undone_and_comes_back(tmp_path):
    designer = child_of_convoy(tmp_path)
    text = designer.text
    assert ally(designer, "escort", "freighter", "leave") == text + "\nallies none\n"
    assert ally(designer, "escort", "freighter") == text


def test_an_alliance_that_would_be_an_error_is_declined():
    designer = Designer(scenario("teams yellow blue green", "team green { victory { sink blue } }"))
    with pytest.raises(Declined, match="sink its ally"):
        ally(designer, "blue", "green")


def test_inherited_rules_that_no_longer_fit_are_a_plain_reason(tmp_path):
    designer = child_of_convoy(tmp_path)
    ally(designer, "freighter", "escort", "leave")
    with pytest.raises(Declined, match="sink its ally"):
        ally(designer, "freighter", "raider")
    delete(designer, "escort")
    with pytest.raises(Declined, match="no longer in the game"):
        designer.send("allies", "reset")


@pytest.mark.parametrize("is_inherited", [False, True])
@pytest.mark.parametrize(
    ("gone", "left"),
    [
        ("freighter", {"escort": [["raider"]], "raider": [["escort"]]}),
        ("escort", {"freighter": [None], "raider": [["freighter"]]}),
        ("raider", {"freighter": [None], "escort": []}),
    ],
)
def test_any_team_of_the_convoy_can_go(tmp_path, is_inherited, gone, left):
    designer = child_of_convoy(tmp_path) if is_inherited else Designer(CONVOY)
    delete(designer, gone)
    teams = {id: team for (_, id), team in designer.teams().items()}
    assert {id: [x.get("teams") for x in team["victory"]] for id, team in teams.items()} == left
    assert all(bool(team["allies"]) == (gone == "raider") for team in teams.values())


def test_what_differs_is_held_against_the_rules_for_all():
    own = "team blue {\n  hull real-time 2\n  engineer none\n  track air { start 1 }\n}"
    designer = Designer(scenario("hull 5", "track air { max 3 }", own))
    shown = designer.sees("teams")["differences"]
    assert shown["yellow"] == []
    assert [(row["about"], row["mode"]) for row in shown["blue"]] == [
        ("Hull", REAL_TIME),
        ("Breakdowns", None),
        ("air", None),
    ]


def _said(statements, keyword):
    return [each for each in statements if each.keyword.word == keyword]


def _words(statement):
    return [value.text for value in statement.values]


def _build_victory(designer, statements, **scope):
    for block in _said(statements, "victory"):
        lines = [" ".join([each.keyword.word, *_words(each)]) for each in block.body]
        for line in lines[lines[0] == "sink all" :]:
            designer.add_goal(line, **scope)
        if lines[0] != "sink all":
            designer.change_goal(0, **scope)
    if _said(statements, "engineer"):
        designer.send("engineer", "off", **scope)


@pytest.mark.parametrize(
    "name",
    [
        *("convoy", "lighthouse", "knife-fight"),
        *(f"conformance/{each}" for each in ("victory", "fine-print", "allies", "free-movement")),
    ],
)
def test_a_shipped_scenario_is_built_again(name):
    path = SCENARIOS / f"{name}.sonar"
    shipped = Designer(path.read_text(encoding="utf-8"))
    tree = Source(shipped.path, shipped.text).tree
    taken = ("teams", "allies", "team", "victory", "engineer", "example")
    gone = [each for each in tree.statements if each.keyword.word in taken]
    numbered = enumerate(tree.lines, 1)
    kept = [line for n, line in numbered if not any(s.line <= n <= s.end_line for s in gone)]
    designer = Designer(sublang.format_source("\n".join(kept)))
    ids = [name for each in _said(gone, "teams") for name in _words(each)] or ["yellow", "blue"]
    for team in (each for each in ids if each not in ("yellow", "blue")):
        designer.send("team", "add", title=team.title())
    for team in {"yellow", "blue"} - {*ids}:
        delete(designer, team)
    for first, *others in map(_words, _said(gone, "allies")):
        for other in others:
            ally(designer, first, other)
    _build_victory(designer, gone)
    for block in _said(gone, "team"):
        _build_victory(designer, block.body, team=_words(block)[0])
    titles = {team: title for (_, team), title in shipped.all_have("title").items()}
    if name == "convoy":  # The others leave teams without a title, which the form never does.
        for team, tag in product(titles, ("fr", "de")):
            fields = {"block": "team", "name": team, "parameter": "title", "index": 0}
            designer.send("text", tag=tag, words=titles[team][tag], **fields)
        assert designer.all_have("title") == shipped.all_have("title")
    for key in ("allies", "victory", "engineer"):
        assert list(designer.all_have(key).items()) == list(shipped.all_have(key).items())
