"""`diff OLD NEW`."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import model, scenario

from sublang.compiler.describe.comparison import compare
from sublang.tools.report.differences import describe


@pytest.fixture
def diff(cli):
    def between(old, new):
        Path("old.sonar").write_text(scenario(old), encoding="utf-8")
        Path("new.sonar").write_text(scenario(new), encoding="utf-8")
        result = cli("diff", "old.sonar", "new.sonar")
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return between


def chart(*lines, size="4x2"):
    return "\n".join(["map {", f"size {size}", "sector-size 1x1", *lines, "}"])


def test_cells_are_listed_and_drawn(diff):
    old = chart("island A1 B1", "mark hole D1 D2")
    assert diff(old, chart("island A1 B2", "mark hole C1 D2")) == (
        "Map (real-time, turn-by-turn)\n"
        "  +# 1 island added: B2\n"
        "  -# 1 island removed: B1\n"
        "  +o 1 hole marker added: C1\n"
        "  -o 1 hole marker removed: D1\n"
        "\n"
        "     A  B  C  D\n"
        "  1  # -# +o -o\n"
        "  2  . +#  .  o\n"
    )


def test_maps_of_two_sizes_are_compared_by_cell(diff):
    assert diff(chart("island B2 D1"), chart("island B2", size="3x3")) == (
        "Map (real-time, turn-by-turn)\n"
        "  size: 4x2 -> 3x3\n"
        "  -# 1 island removed: D1\n"
        "\n"
        "     A  B  C  D\n"
        "  1  .  .  . -#\n"
        "  2  .  #  . -.\n"
        "  3 +. +. +.\n"
    )


def test_spelling_and_inheritance_make_no_difference(diff):
    Path("base.sonar").write_text(scenario(chart("island B1"), "hull 3"))
    drawn = "map {\nsector-size 1x1\ngrid {\n.x..\n....\n}\n}\nHULL 3 // short"
    assert diff('extends "base.sonar"\nsystem torpedo { range 4 }', drawn) == ""


WRECK = "map {\nsize 10x10\nmark wreck A1\n}\nmarker wreck "
HARPOON = "define harpoon like asgard { range 8 }"


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("", "hull 3", "hull: 4 -> 3"),
        ("", "team blue { hull 3 }", "hull (blue): 4 -> 3"),
        ("", "team blue { hull real-time 3 }", "hull (blue, real-time): 4 -> 3"),
        (
            "",
            "team yellow { hull real-time 3 }\nteam blue { hull turn-by-turn 3 }",
            "hull (yellow in real-time, blue in turn-by-turn): 4 -> 3",
        ),
        ("", "system torpedo { range 5 }", "system torpedo range: 4 -> 5"),
        ("", "speeds { fast turn-by-turn 2 }", "system kraken gauge (turn-by-turn): 3 -> 2"),
        ("", "rules upgrade-one-de", "system trident repeat: once-per-hacker -> once-per-victim"),
        ("", "system drone { enabled no }", "system drone: removed"),
        ("", HARPOON, "system harpoon: added"),
        ("", HARPOON, "system harpoon range: 8"),
        ("equipment none", "system kaos { damage 3 }", "system kaos damage: 1 -> 3"),
        ("", "equipment imposed kaos", "equipment: any -> imposed kaos"),
        ("", "surfacing { damage 1 }", "surfacing damage: 0 -> 1"),
        ("", "movement { blocked-by route }", "movement blocked-by: route mines -> route"),
        ("", "engineer none", "engineer: yes -> no"),
        ("", "teams yellow blue green", "teams: yellow blue -> yellow blue green"),
        ("", "teams yellow blue u96\nteam u96 { hull 9 }", "hull (u96): 4 -> 9"),
        ("", "map real-time { size 10x10 }", "modes: real-time turn-by-turn -> real-time"),
        ("map real-time { size 10x10 }", "", "Map (turn-by-turn)\n  size: 10x10"),
        ("", "map {\nsize 10x10\nsector-size 2x5\n}", "sector-size: 5x5 -> 2x5"),
        (WRECK + "{ push east }", WRECK + "{ push west }", "marker wreck push: east -> west"),
        (WRECK + "{ }", WRECK + '{ note "Rusty" }', "marker wreck note en:\n    + Rusty"),
        ('title fr "Un"', 'title fr "Deux"', "title fr:\n    - Un\n    + Deux"),
        ('note "b"', 'note "a"\nnote "b"', "note en:\n    + a"),
        ("", 'team blue { title "Navy" }', "team blue title en:\n    - Blue\n    + Navy"),
        ("", 'system mine { title de "Ei" }', "system mine title de:\n    - Mine\n    + Ei"),
        ("data { fog 1 }", "data { fog 2 }", 'data fog: "1" -> "2"'),
        ("", 'briefing "\x1b[2J"', "briefing en:\n    + <U+001B>[2J"),
    ],
)
def test_a_change_is_said_in_the_languages_words(diff, old, new, line):
    assert f" {line}\n" in diff(old, new).replace("\nMap", "\n Map")


def test_standard_input_lies_beside_the_other_file_and_answers_to_no_pack(cli):
    Path("maps").mkdir()
    Path("maps/pack.sonar").write_text("pack demos\nban kraken\n")
    Path("maps/base.sonar").write_text(scenario())
    result = cli("diff", "-", "maps/base.sonar", input=scenario('extends "base.sonar"', "hull 2"))
    assert result.stdout == "Rules\n  hull: 2 -> 4\n"


def test_errors_of_both_files_are_shown_and_wrong_usage_is_refused(cli):
    Path("a.sonar").write_text(scenario("hull 0"))
    Path("b.sonar").write_text("ruleset house\n")
    result = cli("diff", "a.sonar", "b.sonar")
    assert (result.exit_code, result.stdout, result.stderr.count("error[")) == (1, "", 2)
    for pair in (["-", "-"], [".", "a.sonar"], ["a.sonar", "missing.sonar"]):
        assert cli("diff", *pair).exit_code == 2


CELLS = st.sets(st.sampled_from([f"{x}{y}" for x in "ABCDE" for y in (2, 3, 4)]))


@settings(max_examples=25)
@given(CELLS, CELLS)
def test_the_drawing_marks_exactly_the_islands_that_differ(old, new):
    sources = (chart(f"island {' '.join(cells) or 'none'}", size="5x4") for cells in (old, new))
    report = describe(compare(*(model(scenario(text)) for text in sources), {}), colour=False)
    rows = [row.split() for row in report.splitlines()[-4:]]
    drawn = {x + row[0]: glyph for row in rows for x, glyph in zip("ABCDE", row[1:], strict=True)}
    assert {cell for cell in drawn if drawn[cell] == "+#"} == new - old
    assert {cell for cell in drawn if drawn[cell] == "-#"} == old - new


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("equipment choice {} {}", "kraken", "kaos"),
        ("movement {{ blocked-by {} {} }}", "route", "mines"),
        ("victory {{\n{}\n{}\n}}", "sink all", "after 20 minutes draw"),
        ("engineer {{\ncircuit {}\ncircuit {}\n}}", "W1 W2 E3", "N1 N2 E1"),
        ("system ulysses {{ alias {} {} }}", "odysseus", "ulysse"),
    ],
)
def test_a_list_in_another_order_is_no_change(diff, template, one, other):
    old, new = (f"{chart()}\n{template.format(*pair)}" for pair in ((one, other), (other, one)))
    assert diff(old, new) == ""


@pytest.mark.parametrize(
    ("template", "items"),
    [
        ("engineer {{ panel west {} {} green green radiation radiation }}", ["red", "yellow"]),
        ("engineer {{\ncircuit W1 {}\ncircuit N1 {}\n}}", ["E1", "E2"]),
    ],
)
def test_symbols_that_change_places_are_a_change(diff, template, items):
    old, new = (f"{chart()}\n{template.format(*pair)}" for pair in (items, items[::-1]))
    assert diff(old, new).startswith("Rules\n  engineer ")


def test_a_pack_is_called_a_pack(cli):
    Path("pack.sonar").write_text("pack demos\n")
    result = cli("diff", "pack.sonar", "pack.sonar")
    assert result.exit_code == 1 and "this is a pack, and a scenario is needed" in result.stderr


def test_a_built_in_note_goes_with_a_change_unremarked(diff):
    assert diff("", "system ulysses { sacrifice no }") == (
        "Rules\n  system ulysses sacrifice: yes -> no\n"
    )
