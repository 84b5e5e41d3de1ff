"""A sea that acts, decks and missions, made with nothing but what the forms offer."""

import pytest
from apps.studio import sides_forms
from apps.studio.event_designer import SEA_IDEAS, Designer
from apps.studio.offered import offered_edits
from own_rules import event
from snippets import snippets_of
from support import DEMO, ROOT, compiled, findings, scenario

import sublang
from sublang.apps.studio.edit_requests import deletion
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.trial import try_weapon
from sublang.rules.model.vocabulary import MODES, REAL_TIME, TURN_BY_TURN
from sublang.tools.edits.source import Declined, Source

COOKBOOK = {each.options["file"]: each.text for each in snippets_of(ROOT / "docs" / "cookbook.md")}
ICE = "map {\n  size 10x10\n  mark ice A1\n  mark port J10\n}\nmarker ice\nmarker port"
SEA = "happens-to sea"


def said(statements, *keywords):
    return [each for each in statements or () if each.keyword.word in keywords]


def words(statement):
    return [value.word for value in statement.values]


def untitled(designer, block, name):
    """The forms give each new thing a title, where the cookbook saves the line."""
    designer.send(kind="text", block=block, name=name, parameter="title")


def make_map(designer, goal):
    modes = goal.resolved.scenario.modes
    for mode in set(MODES) - {each.id for each in modes}:
        designer.send(kind="delete", block="map", name=mode)
    chart, only = modes[0].map, None if modes[1:] else modes[0].id
    strokes = [("island", None, chart.board.islands)]
    for brush, marker, cells in strokes + [("mark", m.id, m.cells) for m in chart.markers]:
        painted = [[*cell] for cell in chart.board.cells(cells)]
        designer.send(kind="paint", brush=brush, marker=marker, cells=painted, mode=only)


def make_markers(designer, statements):
    for block in said(statements, "marker"):
        designer.send(kind="create", title=(name := words(block)[0]))
        untitled(designer, "marker", name)
        for line in block.body or ():
            designer.fill("marker", name, line)


def make_systems(designer, statements):
    """Each by the menu of an event, which is then deleted."""
    for block in said(statements, "define"):
        designer.send(kind="new-event", title="Rule")
        designer.change("when", words=["when", "use", "+system"], title=(name := words(block)[0]))
        designer.send(kind="delete", block="event", name="rule")
        designer.send(kind="set", block="system", name=name, parameter="role", words=["upgrade"])
        for line in block.body:
            designer.fill("system", name, line)


def make_teams(designer, statements, ids):
    for name in (each for each in ids if each not in ("yellow", "blue")):
        designer.send(kind="team", action="add", title=name)
    for name in {"yellow", "blue"} - {*ids}:
        designer.send(kind="delete", block="team", name=name)
    for place, name in enumerate(ids):
        while [team.id for team in designer.source.resolved.scenario.modes[0].teams][place] != name:
            designer.send(kind="team", action="move", name=name, way="earlier")
    for first, *others in map(words, said(statements, "allies")):
        for other in others:
            designer.send(kind="allies", action="join", name=first, other=other)


def make_crew(designer, statements, team=None):
    for line in said(statements, "start"):
        designer.fill("scenario", "", line, team)
    for block in said(statements, "victory"):
        sides = sides_forms.Designer(designer.text)
        given = [line["words"] for line in sides.goals(team=team)["lines"]]
        wanted = [(each.keyword.word, *words(each)) for each in block.body]
        if ("secret", "yes") in wanted:
            wanted.remove(("secret", "yes"))
            sides.send("victory", "secret", on=True, team=team)
        for goal in (each for each in wanted if each not in given):
            sides.add_goal(" ".join(goal), team=team)
            for old in [each for each in given if each not in wanted]:
                sides.change_goal(given.index(old), team=team)
                given.remove(old)
        designer.source = Source(DEMO, sides.text)


def rules_of(text):
    """The compiled modes, less the letters and teams' titles that only the forms give."""
    modes = compiled(text)["modes"]
    for mode in modes:
        mode["map"]["markers"] = [each | {"glyph": None} for each in mode["map"]["markers"]]
        mode["teams"] = [each | {"title": None} for each in mode["teams"]]
    return modes


@pytest.mark.parametrize("idea", SEA_IDEAS)
def test_each_idea_of_the_cookbook_is_made_from_an_empty_sea(idea):
    goal = Source(DEMO, COOKBOOK[f"{idea}.sonar"])
    statements, first = goal.tree.statements, goal.resolved.scenario.modes[0]
    designer = Designer(scenario(size=f"{first.map.board.width}x{first.map.board.height}"))
    make_markers(designer, statements)
    make_map(designer, goal)
    make_systems(designer, statements)
    make_teams(designer, statements, [team.id for team in first.teams])
    for block in [*said(statements, "track", "deck"), *said(statements, "event")]:
        designer.build(block)
    make_crew(designer, statements)
    for block in said(statements, "team"):
        make_crew(designer, block.body, words(block)[0])
    assert rules_of(designer.text) == rules_of(goal.text)
    assert sublang.format_source(designer.text) == designer.text
    shot = {"mode": first.id, "team": "yellow", "id": "torpedo", "boat": [2, 3], "target": [2, 4]}
    assert try_weapon(designer.source, Fields(shot))["blast"]["direct"] == [42]


def offered(line):
    return [[option["word"] or option["kind"] for option in slot["options"]] for slot in line]


def test_the_sea_is_offered_only_what_it_can_do():
    tracks = "track air\ntrack doom { shared all }"
    designer = Designer(
        scenario(ICE, tracks, event(SEA, "when start", "gain doom 1", "remove ice all"))
    )
    form = designer.form()
    assert [each["word"] for each in form["when"]["starters"]] == [
        "start",
        "after",
        "every",
        "drawn",
    ]
    assert [each["word"] for each in form["conditions"]] == ["have", "after", "meets", "roll"]
    gain, remove = (offered(line["slots"]) for line in form["body"]["lines"])
    assert gain[:2] == [["gain", "lose", "remove", "place", "spread", "move"], ["doom", "+track"]]
    assert remove[2] == ["on", "all"]
    designer.change("body", words=["gain", "+track", "1"], title="Tide")
    assert 'track tide {\n  title "Tide"\n  shared all\n}' in designer.text


def test_only_the_marker_of_a_blast_is_removed_where_it_was_hit():
    designer = Designer(scenario(ICE, event("when blast ice", "remove ice hit", "remove port")))
    hit, other = (offered(line["slots"]) for line in designer.form()["body"]["lines"])
    assert "hit" in hit[2]
    assert other[2] == ["end", "on", "all"]
    with pytest.raises(Declined, match="where it was hit"):
        designer.change("when", at=0, words=["when", "blast", "port"])


def test_each_of_two_markers_keeps_its_name():
    designer = Designer(scenario(ICE, event("when start", "place ice on port", "if roll 6")))
    place, roll = designer.form()["body"]["lines"]
    assert {each["words"][3] for each in place["slots"][1]["options"]} == {"port"}
    assert roll["slots"][-1]["bounds"] == (1, 6)
    assert ("if", "meets", "ice", "port") in [
        each["words"] for each in designer.form()["conditions"]
    ]


def test_an_effect_on_a_marker_leaves_the_attacker():
    designer = Designer(scenario(ICE, event("when hit", "attacker remove ice")))
    designer.change("body", at=0, words=["remove", "ice", "all"])
    assert designer.text == scenario(ICE, event("when hit", "remove ice all"))


def test_a_marker_that_only_spreads_has_to_be_painted():
    lines = "when start", "spread fog", "place oil on ice", "move oil toward fog"
    form = Designer(scenario(ICE, "marker fog\nmarker oil", event(*lines))).form()
    assert [line["unplaced"] for line in form["body"]["lines"]] == ["fog", None, "fog"]


def test_an_event_goes_to_the_sea_without_its_boat_lines_once_that_is_agreed():
    designer = Designer(scenario(ICE, event("when move", "if on ice", "spread ice", "damage 1")))
    to_sea = {"kind": "set", "block": "event", "name": "rule", "parameter": "happens-to"}
    with pytest.raises(Declined, match="about a boat"):
        designer.send(**to_sea, words=["sea"])
    designer.send(**to_sea, words=["sea"], drop_settings=True)
    assert sorted(designer.text.split("\n")) == sorted(
        scenario(ICE, event(SEA, "when every 5 turns", "when every 2 minutes", "spread ice")).split(
            "\n"
        )
    )


def test_no_plain_field_leaves_an_error_in_a_mission():
    first = Source(DEMO, COOKBOOK["rescue.sonar"])
    for edit in (e for e in offered_edits(first) if e.get("block") in ("track", "event")):
        designer = Designer(first.text)
        try:
            designer.send(**edit, drop_settings=True, drop_examples=True)
        except Declined as declined:
            assert declined.reason == "conflict"
        assert not designer.source.errors_since(first)


def test_a_deck_and_its_card_get_a_packs_languages_and_leave_nothing_behind(tmp_path):
    (tmp_path / "pack.sonar").write_text("pack club\nrequire languages en fr\n")
    designer = Designer(first := scenario('title "A"', 'title fr "A"'), str(tmp_path / "a.sonar"))
    designer.send(kind="new-deck", title="Weather")
    designer.send(kind="new-event", title="Calm", deck="weather")
    french = {"block": "deck", "name": "weather", "parameter": "title", "tag": "fr", "index": 0}
    designer.send(kind="text", words="Météo", **french)
    (deck,) = designer.source.resolved.scenario.modes[0].decks
    assert deck.title == {"en": "Weather", "fr": "Météo"}
    designer.send(kind="delete", block="deck", name="weather")
    assert designer.text == first


def deleted(text, block, name):
    done = deletion(Source(DEMO, text), Fields({"block": block, "name": name}), "en")
    assert [found for found in findings(done.source.text) if found.severity == "error"] == []
    return done.source.text, " ".join(map(str, done.consequences))


@pytest.mark.parametrize("gone", ["ice", "port"])
def test_a_line_with_two_markers_goes_with_either(gone):
    lines = "unless meets ice port", "place ice on port", "move ice toward port", "damage 1"
    example = f'example "Map" {{\n  expect map {gone} {"A1" if gone == "ice" else "J10"}\n}}'
    text, told = deleted(scenario(ICE, event("when move", *lines), example), "marker", gone)
    assert text.endswith(event("when move", "damage 1") + "\n")
    assert "“Map” goes too" in told


def test_a_deck_takes_its_cards_and_a_card_its_example():
    text, told = deleted(COOKBOOK["weather.sonar"], "deck", "weather")
    assert not {"deck", "event", "example"} & {*text.split()}
    assert told.count("goes too") == 4
    text, told = deleted(COOKBOOK["weather.sonar"], "event", "calm")
    assert ("deck" in text, "example" in text) == (True, False)


def test_a_way_to_lose_goes_with_its_track():
    text, told = deleted(COOKBOOK["rescue.sonar"], "track", "alarm")
    assert "lose-at" not in text
    assert "A way to lose" in told


def test_the_last_enemy_can_go_and_come_back():
    text, told = deleted(first := scenario(), "team", "blue")
    assert "won by surviving" in told
    designer = sides_forms.Designer(text)
    assert [each["word"] for each in designer.goals()["starters"]] == ["after"]
    with pytest.raises(Declined, match="at least one team"):
        designer.send("delete", block="team", name="yellow")
    assert "victory" not in designer.send("team", "add", title="Red")
    designer = sides_forms.Designer(first)
    designer.send("allies", "join", name="yellow", other="blue")
    assert designer.sees("victory")["is_mission"]
    assert designer.send("allies", "leave", name="yellow", other="blue") == first


def kinds(designer, mode):
    lines = designer.all_have("victory")[mode, "yellow"]
    return [line.get("outcome", line["kind"]) for line in lines]


def test_a_mission_that_gets_an_enemy_is_no_longer_lost():
    goals = "victory {\n  have air 2 // all of it\n  lose-at air 5\n  after 9 turns lose\n}"
    designer = sides_forms.Designer(scenario("teams yellow", "track air", goals))
    with pytest.raises(Declined, match="ways to lose"):
        designer.send("team", "add", title="Red")
    assert "// all of it" in designer.send("team", "add", title="Red", drop_settings=True)
    assert sorted(kinds(designer, TURN_BY_TURN)) == ["draw", "have", "sink"]
    offers = (slot["options"] for line in designer.goals()["lines"] for slot in line["slots"])
    assert not {"lose", "lose-at"} & {each["word"] for options in offers for each in options}


def test_a_mission_keeps_the_clock_that_the_duel_had():
    designer = sides_forms.Designer(scenario("victory {\n  sink all\n  after 9 turns draw\n}"))
    text = designer.send("allies", "join", name="yellow", other="blue")
    assert "victory {\n  after 9 turns win\n  after 20 minutes win\n}" in text


def test_one_mode_alone_can_be_a_mission():
    designer = sides_forms.Designer(scenario())
    designer.send("allies", "join", name="yellow", other="blue", mode=REAL_TIME)
    assert (kinds(designer, REAL_TIME), kinds(designer, TURN_BY_TURN)) == (["win"], ["sink"])
    # A clock in minutes is no loss in the mode that has enemies, since it does not count there.
    goals = "victory {\n  sink all\n  after 9 minutes win\n  after 5 minutes lose\n}"
    designer = sides_forms.Designer(scenario("allies real-time yellow blue", goals))
    assert (kinds(designer, REAL_TIME), kinds(designer, TURN_BY_TURN)) == (
        ["win", "lose"],
        ["sink"],
    )


def test_a_team_with_its_own_goals_in_one_mode_can_be_left_alone():
    own = "team blue { victory real-time { after 9 minutes win } }"
    text, _ = deleted(scenario(own), "team", "yellow")
    ways = sides_forms.Designer(text).all_have("victory")
    assert [(line["turns"], line["minutes"]) for (line,) in ways.values()] == [
        (None, 9),
        (30, None),
    ]


def test_a_secret_stays_one_when_its_goals_are_copied():
    designer = sides_forms.Designer(first := scenario(ICE))
    designer.send("victory", "secret", on=True)
    assert designer.send("victory", "secret", on=False) == first
    designer.send("victory", "secret", on=True)
    designer.change_goal(words=["reach", "port"], team="blue", mode=REAL_TIME)
    assert {*designer.all_have("victory_is_secret").values()} == {True}
    designer.send("victory", "secret", on=False, team="yellow")
    secrets = designer.all_have("victory_is_secret")
    assert {team for (_, team), is_secret in secrets.items() if is_secret} == {"blue"}
    (difference,) = designer.sees("teams")["differences"]["yellow"]
    assert (difference["about"], "secret" in difference["value"]) == ("To win", False)


@pytest.mark.parametrize("allies", ["", "allies yellow blue", "allies real-time yellow blue"])
def test_only_a_game_with_an_enemy_is_offered_what_needs_one(allies):
    rule = event("when hit", "when use torpedo", "damage 1")
    form = Designer(scenario(ICE, allies, "victory { reach port }", rule)).form()
    has_enemy = allies != "allies yellow blue"
    systems = dict(form["when"]["lines"][1]["slots"][-1]["names"])
    assert ("enemy" in [each["word"] for each in form["when"]["starters"]]) == has_enemy
    assert ("sonar" in systems, form["has_attacker"]) == (has_enemy, has_enemy)
