"""What the form for the ways to win shows, and what its edits compile to."""

import pytest
from apps.studio.sides_forms import Designer
from support import scenario

from sublang.rules.model.vocabulary import REAL_TIME, TURN_BY_TURN
from sublang.tools.edits.source import Declined

PORT = "map {\n  size 10x10\n  mark hole C3\n}\ntrack gold { max 5 }\nallow idle-track"
THREE = "teams yellow blue green"
HOLE = ("reach", "hole")


def kinds(designer):
    return {
        where: [x["kind"] for x in lines] for where, lines in designer.all_have("victory").items()
    }


def child_of(tmp_path, *parent, own=()):
    (tmp_path / "base.sonar").write_text(scenario(*parent).replace("demo", "base"))
    return Designer(scenario('extends "base.sonar"', *own), tmp_path / "demo.sonar")


def test_the_inherited_line_is_shown_and_copied_and_comes_back():
    designer = Designer(text := scenario(PORT))
    part = designer.goals(language="de")
    assert [line["sentence"] for line in part["lines"]] == [{"de": "Den Gegner versenken."}]
    assert "classic" in part["origin"]
    assert designer.change_goal(words=HOLE) == text + "\nvictory {\n  sink all\n  reach hole\n}\n"
    assert designer.goals()["origin"] == "Set in this file."
    assert Designer(designer.text).send("victory", "reset") == text
    assert designer.change_goal(1) == text


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        (
            "victory {\n  // the clock\n  after 1 turn then draw // short\n\n  sink all\n}",
            {"at": 0, "words": ["after", "9", "turns", "draw"]},
            "victory {\n  // the clock\n  after 9 turns draw // short\n\n  sink all\n}",
        ),
        (
            "victory {\n  sink all\n\n  reach hole\n}",
            {"at": 0},
            "victory {\n  reach hole\n}",
        ),
        (
            "team blue { victory { sink all } } // hunts",
            {"words": HOLE, "team": "blue"},
            "team blue { // hunts\n  victory {\n    sink all\n    reach hole\n  }\n}",
        ),
        (
            "victory { reach hole }",
            {"words": ["after", "9", "minutes", "draw"], "mode": REAL_TIME},
            "victory {\n  reach hole\n  after 9 minutes draw\n}",
        ),
        (
            'victory {\n  reach hole\n  note "A"\n  note fr "B"\n}',
            {"at": 0, "words": ["have", "gold", "2"], "mode": REAL_TIME},
            'victory {\n  reach hole\n  note "A"\n  note fr "B"\n}\n\n'
            'victory real-time {\n  have gold 2\n  note "A"\n  note fr "B"\n}',
        ),
        (
            f"{THREE}\nvictory {{ sink yellow blue }}",
            {"words": HOLE, "team": "blue"},
            f"{THREE}\nvictory {{ sink yellow blue }}\n\n"
            "team blue {\n  victory {\n    sink yellow\n    reach hole\n  }\n}",
        ),
    ],
)
def test_an_edit_changes_only_its_lines(before, change, after):
    assert Designer(scenario(PORT, before)).change_goal(**change) == scenario(PORT, after)


def test_a_line_for_one_mode_hides_the_plain_one_and_does_not_uncover_it():
    designer = Designer(
        scenario(PORT, "victory {\n  sink all\n  sink real-time yellow blue\n  reach hole\n}")
    )
    shown = {p["mode"]: [x["words"] for x in p["lines"]] for p in designer.sees("victory")["parts"]}
    assert shown == {
        REAL_TIME: [("sink", "yellow", "blue"), HOLE],
        TURN_BY_TURN: [("sink", "all"), HOLE],
    }
    designer.change_goal(0, mode=REAL_TIME)
    assert kinds(designer)[REAL_TIME, "blue"] == ["reach"]
    assert kinds(designer)[TURN_BY_TURN, "blue"] == ["sink", "reach"]


def test_a_change_for_all_spares_a_team_whose_own_way_is_inherited(tmp_path):
    designer = child_of(tmp_path, PORT, "team blue { victory { reach hole } }")
    assert [each["team"] for each in designer.sees("victory")["theirs"]] == ["blue"]
    assert designer.goals(team="blue")["origin"] == "From the file “base.sonar”."
    designer.add_goal("have gold 3")
    for mode in (REAL_TIME, TURN_BY_TURN):
        assert kinds(designer)[mode, "yellow"] == ["sink", "have"]
        assert kinds(designer)[mode, "blue"] == ["reach"]


@pytest.mark.parametrize("scope", [{}, {"mode": REAL_TIME}, {"mode": TURN_BY_TURN, "team": "blue"}])
def test_a_note_joins_the_inherited_lines_and_notes_and_leaves_no_trace(tmp_path, scope):
    designer = child_of(tmp_path, 'victory {\n  sink all\n  note "A"\n  note fr "B"\n}')
    text = designer.text

    def note(**fields):
        subject = designer.goals(**scope)["notes"]["subject"]
        return designer.send("text", parameter="note", index=1, **subject, **fields)

    note(tag="en", words="C")
    for (mode, team), now in designer.teams().items():
        is_meant = (mode, team) == (scope.get("mode", mode), scope.get("team", team))
        assert now["victory_notes"] == [{"en": "A", "fr": "B"}, *[{"en": "C"}] * is_meant]
        assert [line["kind"] for line in now["victory"]] == ["sink"]
    assert note() == text


def test_a_copied_note_still_waits_for_its_translation(tmp_path):
    (tmp_path / "pack.sonar").write_text("pack club\nrequire languages en fr\n")
    notes = '  note "A"\n  note fr "A" // to translate\n}'
    text = scenario('title "T"\ntitle fr "T"', PORT, f"victory {{\n  sink all\n{notes}")
    designer = Designer(text, tmp_path / "demo.sonar")
    assert designer.change_goal(words=HOLE, mode=REAL_TIME).count(notes) == 2


def test_only_what_can_count_is_offered():
    def offered(text, **scope):
        return [each["words"] for each in Designer(text).goals(**scope)["starters"]]

    clock = ("after", "30", "minutes", "least-damage")
    assert offered(scenario(), mode=REAL_TIME) == [clock]
    allied = scenario(THREE, "allies yellow blue")
    assert offered(allied, team="blue", mode=REAL_TIME) == [("sink", "green"), clock]
    half = scenario("map { size 10x10 }", "map real-time { mark hole C3 }")
    assert HOLE in offered(half, mode=REAL_TIME)
    assert HOLE not in offered(half)


@pytest.mark.parametrize(
    ("text", "change", "reason"),
    [
        ("", {"at": 0}, "could never win"),
        ("", {"words": ["sink", "all"]}, "already in the list"),
        (
            "victory {\n  sink all\n  after 9 turns win\n}",
            {"words": ["after", "9", "turns", "draw"]},
            "clock",
        ),
        ("", {"at": 0, "words": ["after", "9", "turns", "least-damage"]}, "could never win"),
        ("", {"at": 3}, "out-of-date"),
        ("", {"words": ["reach", "hole }"]}, "malformed"),
        ("victory {\n  sink all\n  reach\n}", {"words": HOLE}, "mend-first"),
    ],
)
def test_what_would_leave_an_error_or_lose_a_line_is_declined(text, change, reason):
    with pytest.raises(Declined, match=reason):
        Designer(scenario(text, PORT)).change_goal(**change)
