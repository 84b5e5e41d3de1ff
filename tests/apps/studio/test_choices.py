"""What the plain forms offer, and that no choice in them leaves an error or a mess."""

import random

import pytest
from apps.studio.offered import offered_edits
from support import DEMO, SCENARIOS, compiled, scenario, systems_of, team_of

from sublang.apps.studio.edit_requests import edited
from sublang.apps.studio.forms import forms
from sublang.apps.studio.requests import Fields
from sublang.base.diagnostics import has_errors
from sublang.rules.model.vocabulary import MODES
from sublang.tools.commands.formatting import format_text
from sublang.tools.edits.source import Declined, Source

SHIPPED = sorted(set(SCENARIOS.glob("*.sonar")) - {SCENARIOS / "pack.sonar"})
CONSENT = {"drop_examples": True, "drop_settings": True, "break_others": True}


def shipped(name):
    path = SCENARIOS / f"{name}.sonar"
    return Source(str(path), path.read_text("utf-8"))


def request(place, words, **more):
    block, *name, parameter = place.split()
    named = {"block": block, "name": "".join(name), "parameter": parameter}
    return {"kind": "set", **named, "words": words and words.split(), **more}


def chosen(text, place, words, **more):
    return edited(Source(DEMO, text), Fields(request(place, words, **more)), "en").text


def fields(source, block, name="", mode=None, team=None):
    source = Source(DEMO, source) if isinstance(source, str) else source
    (form,) = (f for f in forms(source, mode, team) if (f["block"], f["name"]) == (block, name))
    return {field["name"]: field for field in form["fields"]}


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_walk_through_the_forms_leaves_no_error_and_a_formatted_file(path):
    source, dice = shipped(path.stem), random.Random(path.stem)
    teams = [team.id for team in source.resolved.scenario.modes[0].teams]
    for _ in range(6):
        scope = dice.choice([None, None, *MODES]), dice.choice([None, None, teams[0]])
        edits = list(offered_edits(source, *scope))
        resets = [edit for edit in edits if edit.get("words", "") is None]
        edit = dice.choice(resets if resets and dice.random() < 0.3 else edits)
        try:
            source = edited(source, Fields(edit | CONSENT), "en")
        except Declined as declined:
            assert declined.reason in ("conflict", "invalid-value", "name-taken"), edit
        assert not has_errors(source.examined.diagnostics), edit
        assert format_text(source.text) == source.text, edit


LAYOUTS = [
    "",
    "\nsystem torpedo { range 5 } // far",
    "\nsystem torpedo {\n  range 5\n}",
    "\nsystem torpedo {\n  // far\n  range 5\n  gauge 2\n}\n\nsurfacing { damage 1 }",
    '\ndefine dart like torpedo\n\nmarker reef {\n  title "Reef"\n}',
    "\nteam blue { hull 3 }\n\nteam yellow {\n  system mine { gauge 2 }\n}",
]
PLACES = [
    "scenario hull", "system torpedo damage", "system torpedo splash", "system mine damage",
    "system dart range", "surfacing free-turns", "speeds fast", "marker reef entry-damage",
]  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_setting_and_resetting_gives_the_first_text_back(layout):
    first, dice = scenario(*filter(None, [layout])), random.Random(layout)
    known = [p for p in PLACES if p.split()[1] in layout or p.split()[1] not in ("dart", "reef")]
    for _ in range(6):
        texts, scopes = [first], []
        for place in dice.sample(known, 3):
            team = dice.choice([None, "yellow"] if "hull" in place else [None, "yellow", "blue"])
            scopes.append((place, {"mode": dice.choice([None, MODES[1]]), "team": team}))
            texts.append(chosen(texts[-1], place, "6", **scopes[-1][1]))
            assert format_text(texts[-1]) == texts[-1] != texts[-2]
        for place, scope in reversed(scopes):
            assert chosen(texts.pop(), place, None, **scope) == texts[-1]


@pytest.mark.parametrize(
    ("before", "place", "words", "after"),
    [
        (
            "system torpedo { range 5 }",
            "system torpedo aim",
            "anywhere",
            "system torpedo {\n  aim anywhere\n}",
        ),
        (
            "equipment any\nswap yes",
            "scenario equipment",
            "imposed minos",
            "equipment imposed minos",
        ),
        (
            "system real-time torpedo { aim anywhere }",
            "system torpedo range",
            "6",
            "system real-time torpedo { aim anywhere }\n\n"
            "system torpedo {\n  range turn-by-turn 6\n}",
        ),
    ],
)
def test_a_choice_takes_away_what_has_lost_its_purpose(before, place, words, after):
    assert chosen(scenario(before), place, words, drop_settings=True) == scenario(after)


def test_a_system_that_becomes_a_weapon_gets_an_aim_and_a_damage():
    drone = systems_of(compiled(chosen(scenario(), "system drone action", "strike")))["drone"]
    assert (drone["aim"], drone["damage"]) == ("path", 1)


def test_one_teams_own_system_leaves_the_others_their_upgrades():
    before = scenario("equipment choice kaos minos")
    document = compiled(chosen(before, "system drone role", "scenario", team="blue", **CONSENT))
    offers = [team_of(document, team)["equipment"]["options"] for team in ("yellow", "blue")]
    assert offers == [["kaos", "minos"], []]


@pytest.mark.parametrize(
    ("before", "place", "words", "reason"),
    [
        ("", "system torpedo min-range", "7", "least range"),
        ("", "system torpedo gauge", "0", "needs a cost"),
        ("", "scenario start", "hole", "Paint it"),
        ("", "scenario start", "hole", "the marker “Hole in the ice” is needed"),
        ("equipment imposed kaos", "system kaos enabled", "no", "offered this system"),
        ("track air { max 3 }", "track air start", "4", "last box"),
    ],
)
def test_a_choice_that_cannot_hold_is_declined_in_plain_words(before, place, words, reason):
    with pytest.raises(Declined, match=f"conflict.*{reason}"):
        chosen(scenario(before), place, words)


def test_an_example_goes_only_if_its_designer_agrees():
    before = scenario('\nexample "Hull" {\n  given blue damage 3\n  expect winner none\n}')
    with pytest.raises(Declined, match=r"breaks-example.*Hull"):
        chosen(before, "scenario hull", "2")
    assert chosen(before, "scenario hull", "2", drop_examples=True) == scenario("\nhull 2")


def test_a_form_can_mend_an_error_and_is_not_locked_by_another():
    broken = scenario("system torpedo { min-range 9 }")
    assert compiled(chosen(broken, "system torpedo range", "9"))
    assert "hull 2" in chosen(broken, "scenario hull", "2")


def test_where_there_is_no_upgrade_none_is_shown_or_offered():
    top = fields(shipped("old-minefield"), "scenario")
    assert top["equipment"]["values"] == {mode: ["none"] for mode in MODES}
    assert top["equipment"]["options"] == {mode: [] for mode in MODES}
    assert "swap" not in top


def test_a_list_offers_only_the_systems_that_it_can_act_on():
    stops = fields(scenario(), "system", "minos")["stops"]["options"]["real-time"]
    assert stops == ["mine", "torpedo", "archer", "kraken", "kaos", "asgard"]
    hides = fields(scenario(), "marker", "hole")["hides-from"]["options"]["real-time"]
    assert hides == ["drone", "sonar"]


@pytest.mark.parametrize(
    ("lines", "form", "hidden", "shown"),
    [
        ("", ("system", "kaos"), {"radius", "splash", "splash-on-mine"}, "erased-on-swap"),
        ("", ("system", "kraken"), {"splash", "splash-on-mine", "range"}, "radius"),
        ("engineer none", ("system", "mine"), {"blocked-by", "erased-on-swap"}, "radius"),
        ("", ("surfacing", "", "real-time"), {"safe", "free-turns"}, "damage"),
        ("team blue { surfacing { damage 1 } }", ("surfacing",), set(), "safe"),
    ],
)
def test_a_field_with_no_effect_is_not_shown(lines, form, hidden, shown):
    names = fields(scenario(lines), *form).keys()
    assert (names & hidden, shown in names) == (set(), True)


def test_the_way_back_names_what_is_left_once_all_own_values_are_gone():
    text = scenario("hull 3", "hull real-time 2", "team blue { hull 1 }")
    both = fields(text, "scenario")["hull"]
    assert (both["inherited"], both["from"]) == ({mode: ["4"] for mode in MODES}, "classic")
    gauge = fields(scenario("system mine {\ngauge 5\ngauge real-time 6\n}"), "system", "mine")
    assert gauge["gauge"]["inherited"] == {"real-time": ["3"], "turn-by-turn": ["2"]}
    blue = fields(text, "scenario", team="blue")["hull"]
    assert blue["inherited"] == {"real-time": ["2"], "turn-by-turn": ["3"]}
