"""What goes with a deleted thing, what is said of it, and what stays."""

import pytest
from own_rules import event
from snippets import snippets_of
from support import DEMO, ROOT, SCENARIOS, findings, scenario

from sublang.rules.model.geometry import Cell
from sublang.tools.commands.formatting import format_text
from sublang.tools.commands.starters import starter_scenario
from sublang.tools.edits import painting
from sublang.tools.edits.blocks import common_rules
from sublang.tools.edits.creating import create
from sublang.tools.edits.deleting import Loss, delete, is_inherited
from sublang.tools.edits.settings import set_value
from sublang.tools.edits.source import Declined, Source
from sublang.tools.queries.subjects import Subject, named_blocks

REEF = "marker reef\nmap {\nsize 10x10\nmark reef A1\nmark hole C3\n}"
BARE = "map {\nsize 10x10\nmark hole C3\n}"
DART = "define dart like asgard { alias arrow }"
BY_CLOCK = "victory {\n  after 9 turns win\n  after 9 minutes win\n}"
THREE = "teams a b c"
HIT = event("when hit", "damage 1")


def deletion(text, what, language="en"):
    return delete(Source(DEMO, text), Subject(*what.split()), language)


@pytest.mark.parametrize(
    ("what", "before", "after", "said"),
    [
        ("marker reef", [REEF], [BARE], "off the map"),
        (
            "marker reef",
            [REEF, "surfacing { safe reef, hole }"],
            [BARE, "surfacing { safe hole }"],
            "off the map",
        ),
        ("marker reef", [REEF, "surfacing real-time { safe reef }"], [BARE], ""),
        ("marker reef", [REEF, "team blue { victory { reach reef } }"], [BARE], "count again"),
        ("marker reef", [REEF, event("when move", "if on reef", "damage 1")], [BARE], "goes too"),
        ("marker reef", [REEF, event("when enter reef", "damage 1")], [BARE], "“rule” goes too"),
        (
            "marker reef",
            [REEF, event("when hit", "unless on reef", "damage 1")],
            [BARE, HIT],
            "out",
        ),
        ("marker reef", [REEF, event("when enter reef", "when hit", "damage 1")], [BARE, HIT], ""),
        (
            "marker reef",
            [REEF, "define gun {\naction strike\ngauge 2\ndamage 1\naim marker reef\n}"],
            [BARE],
            "The system “gun” goes too, since it needs it.",
        ),
        # With no air to test, every move would hurt.
        (
            "track air",
            ["track air", event("when move", "unless have air 1", "damage 1")],
            [],
            "goes",
        ),
        ("track air", ["track air", event("when hit", "gain air 1", "damage 1")], [HIT], "out of"),
        ("track air", ["track air", event("when hit", "gain air 1", "lose air 1")], [], "goes too"),
        ("track air", ["track air", "team blue { track air { max 2 } }"], [], ""),
        ("track air", ["track air", "system sonar {\ngauge 0\ncosts air 1\n}"], [], "“Sonar” go"),
        ("system dart", [DART, "define bolt like arrow", "define pin like bolt"], [], "of “bolt”"),
        ("system dart", [DART, "equipment imposed ARROW"], [], ""),
        (
            "system dart",
            [DART, "equipment choice kraken dart asgard arrow optional"],
            ["equipment choice kraken asgard optional"],
            "",
        ),
        # A bare `when hit` would answer to every weapon.
        ("system dart", [DART, event("when hit dart", "damage 1")], [], "“rule” goes too"),
        (
            "system dart",
            [DART, event("when hit dart", "when move", "attacker damage 1")],
            [],
            "“rule” goes too",
        ),
        (
            "system sonar",
            ["define sonar like drone", event("when use sonar", "damage 1")],
            [event("when use sonar", "damage 1")],
            "comes back",
        ),
        (
            "event rule",
            ["// why", event("when hit // any", "damage 1")],
            ["// why\n// any"],
            "stay",
        ),
        ("team c", [THREE, "allies a c", 'team c { title "C" }'], ["teams a b"], "alliance"),
        (
            "team c",
            [THREE, "allies a b", BY_CLOCK],
            ["teams a b", "allies a b", BY_CLOCK],
            "mission",
        ),
        ("team c", ["teams yellow c blue", event("when hit", "if team c", "damage 1")], [], "goes"),
        ("team c", [THREE, event("when hit", "unless team c", "damage 1")], ["teams a b", HIT], ""),
        (
            "map real-time",
            ["hull real-time 2", "system mine { gauge real-time 1 }", "swap no"],
            ["\nmap real-time none", "swap no"],
            "for this mode alone",
        ),
        (
            "map real-time",
            [event("when every 2 minutes", "damage 1")],
            ["\nmap real-time none"],
            "“rule” goes too",
        ),
        (
            "map real-time",
            ["map real-time { size 5x5 }", "map turn-by-turn { size 10x10 }"],
            ["map turn-by-turn { size 10x10 }"],
            "no longer be played",
        ),
    ],
)
def test_what_goes_with_it(what, before, after, said):
    result = deletion(scenario(*before), what)
    opening = "scenario demo\nmap { size 10x10 }\n"
    assert result.source.text in (scenario(*after), opening + "\n".join([*after, ""]))
    assert said in " ".join(result.consequences)
    assert not [found for found in findings(result.source.text) if found.severity == "error"]


def test_settings_that_named_it_are_listed_with_their_owner():
    sonar = "system sonar { only-on reef }"
    result = deletion(scenario(REEF, sonar, "surfacing { safe hole reef }"), "marker reef")
    assert result.losses == [
        Loss("surfacing", "safe", "", is_reset=False),
        Loss("system", "only-on", "Sonar", is_reset=True),
    ]


def test_glyphs_become_the_water_that_the_grid_uses():
    def drawn(*rows):
        return "map {\nsector-size 3x2\ngrid {\n" + "\n".join(rows) + "\n}\n}"

    text = scenario('marker reef { glyph "r" }', drawn("~ R x // shore", "r ~ o"))
    assert deletion(text, "marker reef").source.text == scenario(drawn("~ ~ x // shore", "~ ~ o"))


def test_a_glyph_that_another_marker_has_too_stays():
    drawn = "map {\nsector-size 2x1\ngrid { o . }\n}"
    assert deletion(scenario('marker reef { glyph "o" }', drawn), "marker reef").source.text == (
        scenario(drawn)
    )


def test_only_the_examples_that_no_longer_hold_go():
    def example(title, *lines):
        return "\n".join([f'example "{title}" {{', "given yellow at B1", *lines, "}"])

    hurt = example("Hurt", "yellow move west", "expect yellow damage 1")
    wrong = example("Wrong", "yellow move east", "expect yellow damage 3")
    safe = example("Safe", "yellow move east", "expect yellow damage 0")
    reef = REEF.replace("marker reef", "marker reef { entry-damage 1 }")
    result = deletion(scenario(reef, hurt, wrong, safe), "marker reef")
    assert result.source.text == scenario(BARE, wrong, safe)
    assert "The example “Hurt” goes too, since it would no longer hold." in result.consequences


@pytest.mark.parametrize(
    ("what", "lines", "reason", "detail"),
    [
        ("system torpedo", ["system torpedo { range 5 }"], "inherited", ""),
        ("marker hole", ["marker hole { entry-damage 1 }"], "inherited", ""),
        ("track energy", ["rules family"], "inherited", ""),
        ("track air", [], "out-of-date", ""),
        ("team blue", ["teams blue", BY_CLOCK], "needed", "one team"),
        ("map real-time", ["map real-time { size 5x5 }"], "needed", "one map"),
        ("track air", ["track air {"], "mend-first", ""),
        ("system dart", [DART, "define bolt like dart too"], "mend-first", ""),
    ],
)
def test_what_must_stay_is_refused_with_the_reason(what, lines, reason, detail):
    with pytest.raises(Declined) as refusal:
        deletion(scenario(*lines), what)
    assert (refusal.value.reason, detail in refusal.value.detail) == (reason, True)


def test_a_thing_with_an_error_can_be_deleted():
    text = scenario("hull 0", "define gun { action strike }", "equipment imposed gun")
    assert deletion(text, "system gun").source.text == scenario("hull 0")
    # Until then its error kept the example from being played.
    example = 'example "Hurt" {\nafter 0 turns\nexpect blue damage 1\n}'
    text = scenario(event("when start", "damage 1 1"), example)
    assert deletion(text, "event rule").source.text == scenario()


def test_a_child_does_without_a_team_of_its_parent(tmp_path):
    (tmp_path / "base.sonar").write_text(scenario(THREE, "team c { hull 2 }"))
    child = Source(str(tmp_path / "child.sonar"), scenario('extends "base.sonar"'))
    assert delete(child, Subject("team", "c")).source.text == child.text + "\nteams a b\n"
    (tmp_path / "base.sonar").write_text(scenario(THREE, event("when hit", "if team c")))
    with pytest.raises(Declined, match=r"base\.sonar, which this file builds on"):
        delete(Source(child.path, child.text), Subject("team", "c"))


@pytest.mark.parametrize("block", ["system", "marker", "track"])
def test_making_using_and_deleting_gives_the_first_text(block):
    first = Source(DEMO, starter_scenario("demo") + "\nsurfacing { damage 1 }\n")
    made = create(first, "Thing", "asgard" if block == "system" else None, block)
    if block == "marker":
        for mode in (None, "real-time"):
            made = painting.paint(made, mode, "mark", [Cell(0, len(mode or ""))], "thing")
    subject, name, words = {
        "system": (Subject(), "equipment", ["imposed", "thing"]),
        "marker": (Subject("surfacing"), "safe", ["thing"]),
        "track": (Subject("system", "sonar", "blue"), "costs", ["thing", "1"]),
    }[block]
    made = set_value(made, subject, name, None, words)
    assert delete(made, Subject(block, "thing")).source.text == first.text


RECIPES = {each.options["file"]: each.text for each in snippets_of(ROOT / "docs" / "cookbook.md")}


@pytest.mark.parametrize("name", [*RECIPES, "admirals-flag.sonar", "whalers.sonar"])
def test_any_thing_of_a_real_file_leaves_it_sound_and_formatted(name):
    source = Source(DEMO, RECIPES.get(name) or (SCENARIOS / name).read_text("utf-8"))
    for block in ("system", "marker", "track", "event"):
        for thing in named_blocks(common_rules(source), block):
            subject = Subject(block, thing)
            if (name, thing) in (("raid.sonar", "ruins"), ("rescue.sonar", "saved")):
                with pytest.raises(Declined, match="can never win"):  # A mission's only goal.
                    delete(source, subject)
            elif not is_inherited(source, subject):
                text = delete(source, subject).source.text
                assert f"{block.replace('system', 'define')} {thing} " not in text
                assert [found for found in findings(text) if found.severity == "error"] == []
                assert format_text(text) == text
                assert text.count("//") == source.text.count("//")
