"""What the forms show, and what they write."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DEMO, check_names, compiled, model, scenario

from sublang.apps.studio.forms import forms
from sublang.rules.model.vocabulary import MODES
from sublang.tools.edits.creating import create
from sublang.tools.edits.settings import set_value
from sublang.tools.edits.source import Declined, Source
from sublang.tools.queries.subjects import Subject

TOP, TORPEDO = Subject(), Subject("system", "torpedo")


def setting(text, subject, name, words, mode=None):
    return set_value(Source(DEMO, text), subject, name, mode, words).text


def field(text, subject, name, mode=None):
    shown = forms(Source(DEMO, text), mode, subject.team)
    (form,) = (f for f in shown if (f["block"], f["name"], f["team"]) == subject)
    return next((each for each in form["fields"] if each["name"] == name), None)


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("HULL   3 // short", (TOP, "hull", ["2"]), "HULL 2 // short"),
        ("hull 3", (Subject(team="blue"), "hull", ["2"]), "hull 3\n\nteam blue {\n  hull 2\n}"),
        (
            "team blue { system mine { gauge 1 } }",
            (Subject("system", "mine", "blue"), "damage", ["3"]),
            "team blue {\n  system mine {\n    gauge 1\n    damage 3\n  }\n}",
        ),
        (
            "hull 3\n\nteam blue { system mine { gauge 1 } }",
            (Subject("system", "mine", "blue"), "gauge", None),
            "hull 3",
        ),
        ("track air { max 3 }", (Subject("track", "air"), "max", ["4"]), "track air { max 4 }"),
        ("hull 3 // short", (TOP, "hull", None), "// short"),
        ("hull 3", (TOP, "hull", ["2"], "real-time"), "hull 3\nhull real-time 2"),
        ("hull real-time 2\nhull 3", (TOP, "hull", ["5"]), "hull 5"),
        ("system torpedo { range 5 }", (TORPEDO, "range", ["6"]), "system torpedo { range 6 }"),
        (
            "system torpedo { range 5 } // far",
            (TORPEDO, "damage", ["3"]),
            "system torpedo { // far\n  range 5\n  damage 3\n}",
        ),
        ("hull 3\n\nsystem torpedo {\n\trange 5\n}", (TORPEDO, "range", None), "hull 3"),
        (
            "system ulysse { gauge 2 }",
            (Subject("system", "ulysses"), "gauge", ["fast"]),
            "system ulysse { gauge fast }",
        ),
        (
            "define harpoon like asgard",
            (Subject("system", "harpoon"), "range", ["8"]),
            "define harpoon like asgard {\n  range 8\n}",
        ),
        (
            'title "Old" // mine\ntitle fr "Vieux"',
            (TOP, "title", ['The "Deep" // end']),
            'title """ // mine\n  The "Deep" // end\n  """\ntitle fr "Vieux"',
        ),
        (
            "surfacing {\n  safe hole // a\n  safe archer // b\n}",
            (Subject("surfacing"), "safe", ["none"]),
            "surfacing {\n  safe none // a\n  // b\n}",
        ),
    ],
)
def test_only_the_lines_concerned_change(before, change, after):
    assert setting(scenario(before), *change) == scenario(after)


STYLES = [
    "",
    "system torpedo { range 5 } // note 1",
    "system torpedo { // note 1\n\trange real-time 7 // note 2\n"
    "\t// note 3\n\tdamage 3\n} // note 4",
    "system turn-by-turn torpedo { range 2 } // note 1\nsystem torpedo {\n  range 3 // note 2\n}",
]
INHERITED = {"range": 4, "damage": 2, "splash": 1}


@given(
    st.sampled_from(STYLES),
    st.lists(
        st.tuples(
            st.sampled_from(list(INHERITED)),
            st.sampled_from([None, *MODES]),
            st.none() | st.integers(1, 9),
        ),
        max_size=5,
    ),
)
def test_any_change_compiles_to_what_was_set_and_keeps_every_comment(style, changes):
    def values(text):
        torpedoes = {mode.id: mode.teams[0].system("torpedo") for mode in model(text).modes}
        return {(m, name): getattr(torpedoes[m], name) for m in MODES for name in INHERITED}

    text = scenario(style)
    expected = values(text)
    for name, mode, number in changes:
        mode = mode if number else None  # Resetting one mode falls back on the file's plain value.
        text = setting(text, TORPEDO, name, number and [str(number)], mode)
        expected |= {(m, name): number or INHERITED[name] for m in MODES if mode in (None, m)}
        assert values(text) == expected
        assert re.findall("// note .", text) == re.findall("// note .", style)


@given(st.lists(st.sampled_from(['"', '"""', "\n", "}", "{", "//", "é", "🌊", " ", "hull 1"])))
def test_a_text_is_written_as_typed_or_declined(pieces):
    title = "a" + "".join(pieces)
    try:
        text = setting(
            scenario('system mine { title "Old" }'), Subject("system", "mine"), "title", [title]
        )
    except Declined:
        assert '"""' in title
    else:
        team = model(text).modes[0].teams[0]
        assert (team.system("mine").title["en"].split(), team.hull) == (title.split(), 4)


@pytest.mark.parametrize("words", [["0"], ["99999"], ["many"], ["3\nswap", "no"], ["}"]])
def test_a_value_that_the_language_refuses_is_not_written(words):
    with pytest.raises(Declined, match="invalid-value"):
        setting(scenario(), TOP, "hull", words)


@pytest.mark.parametrize("broken", ['title "Half // typed', "title {\n  hull 2\n}"])
def test_a_broken_statement_is_not_replaced(broken):
    with pytest.raises(Declined, match="mend-first"):
        setting(scenario(broken), TOP, "title", ["New"])


@pytest.mark.parametrize(
    "broken",
    [
        "system torpedo { gauge 4 } oops",
        "system torpedo { gauge 4 } # quicker",
        "surfacing {\n  damage 1",
    ],
)
def test_a_block_on_a_broken_line_is_not_rewritten(broken):
    with pytest.raises(Declined, match="mend-first"):
        setting(scenario(broken), TORPEDO, "damage", ["3"])


def test_a_field_shows_its_own_value_and_the_inherited_one():
    text = scenario("system mine { gauge 5 }", "team blue { system mine { gauge 1 } }")
    assert field(text, Subject("system", "mine"), "gauge") == {
        "name": "gauge",
        "own": True,
        "values": {"real-time": ["5"], "turn-by-turn": ["5"]},
        "inherited": {"real-time": ["3"], "turn-by-turn": ["2"]},
        "from": "classic",
        "teams": ["blue"],
    }


def test_one_mode_inherits_the_plain_value_of_the_same_file():
    shown = field(scenario("hull 3", "hull real-time 2"), TOP, "hull", "real-time")
    assert (shown["values"], shown["inherited"]) == ({"real-time": ["2"]}, {"real-time": ["3"]})


def test_a_system_shows_only_what_applies_and_what_must_be_removed():
    drone = Subject("system", "drone")
    assert field(scenario(), drone, "range") is None
    assert field(scenario("system drone { range 2 }"), drone, "range")["own"]


def test_defaults_that_depend_on_the_action_are_those_of_the_game():
    text = scenario(
        "define hop {\naction dash\ngauge 2\n}", "define spy {\naction hack\ngauge 2\n}"
    )
    assert field(text, Subject("system", "hop"), "min-range")["values"]["real-time"] == ["0"]
    targets = field(text, Subject("system", "spy"), "targets")["values"]["real-time"]
    assert targets == ["mine", "torpedo", "drone", "sonar"]


def test_new_markers_and_systems_are_named_after_their_title():
    source = create(create(Source(DEMO, scenario()), "Océan gelé", None), "Harpon", "asgard")
    assert 'marker ocean-gele {\n  title "Océan gelé"\n  glyph "c"\n}' in source.text
    assert check_names(source.text) == ["unused-definition"]
    assert "harpon" in compiled(source.text)["modes"][0]["teams"][0]["equipment"]["options"]
    with pytest.raises(Declined, match="name-taken"):
        create(source, "Ulysse", "mine")
