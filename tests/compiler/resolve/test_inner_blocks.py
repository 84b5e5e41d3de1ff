"""A block inside a named block. The grammar has none yet, so `surfacing` stands in for one."""

import pytest
from compiler.language.plain_lark import allow_surfacing_in
from support import DEMO, scenario, unsaved

from sublang.compiler.project.pipeline import Project


@pytest.fixture(autouse=True)
def inner_surfacing(monkeypatch):
    allow_surfacing_in(monkeypatch, "marker", "system", "track", "movement")


def holding(opening, *lines):
    return "\n".join([f"{opening} {{", "surfacing {", *lines, "}", "}"])


def rules_of(*lines, base=(), mode="real-time", team="yellow"):
    parent = scenario(*base).replace("scenario demo", "scenario base")
    sources = unsaved(scenario('extends "base.sonar"', *lines), base=parent)
    return Project(sources).examine(DEMO).playable().origins.rules[mode, team]


def values(outer):
    inner = outer.blocks["surfacing", ""]
    return inner["damage"], inner["free-turns"]


def test_two_markers_keep_their_inner_blocks_apart_and_from_the_top_level():
    rules = rules_of(holding("marker a", "damage 2"), holding("marker b", "free-turns 5"))
    assert (values(rules.markers["a"]), values(rules.markers["b"])) == ((2, 3), (0, 5))
    assert (rules.block("surfacing")["damage"], rules.markers["hole"].blocks) == (0, {})


@pytest.mark.parametrize(
    ("opening", "find"),
    [
        ("marker a", lambda rules: rules.markers["a"]),
        ("track a", lambda rules: rules.tracks["a"]),
        ("system mine", lambda rules: rules.systems["mine"]),
        ("movement", lambda rules: rules.block("movement")),
    ],
)
def test_a_child_changes_one_inner_value(opening, find):
    base = [holding(opening, "damage 2", "free-turns 5")]
    assert values(find(rules_of(holding(opening, "damage 1"), base=base))) == (1, 5)


def test_an_inner_value_may_be_for_one_mode_or_team():
    base = [holding("system mine", "damage 1", "damage turn-by-turn 2")]
    own = "\n".join(["team blue {", holding("system mine", "free-turns 5"), "}"])
    found = [
        values(rules_of(own, base=base, mode=mode, team=team).systems["mine"])
        for mode in ("real-time", "turn-by-turn")
        for team in ("yellow", "blue")
    ]
    assert found == [(1, 3), (1, 5), (2, 3), (2, 5)]


def test_like_copies_an_inner_block_and_leaves_the_original_alone():
    base = [holding("system mine", "damage 2", "free-turns 5")]
    systems = rules_of(holding("define buoy like mine", "damage 1"), base=base).systems
    assert (values(systems["mine"]), values(systems["buoy"])) == ((2, 5), (1, 5))


def test_a_change_in_an_inner_block_drops_an_inherited_note():
    base = ['marker a { note "Harmless." }']
    assert rules_of('marker a { title "A" }', base=base).markers["a"]["note"]
    assert not rules_of(holding("marker a", "damage 1"), base=base).markers["a"]["note"]
