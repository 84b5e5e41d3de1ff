"""The built-in rulesets against the figures of the rulebooks."""

import re

import pytest
from support import ROOT, compiled, scenario, systems_of, team_of

from sublang.tools.commands.reference import builtin_systems

BLAST = {"blast": "area", "damage": 2, "splash": 1, "radius": 1}
PRINTED = {
    "mine": (
        (3, 2),
        "red",
        {"action": "lay", "aim": "around", "trigger_blocked_by": None, **BLAST},
    ),
    "torpedo": (
        (3, 3),
        "red",
        {"aim": "path", "min_range": 1, "range": 4, "on_mine": "destroy", **BLAST},
    ),
    "drone": ((4, 3), "green", {"action": "ask-sector"}),
    "sonar": ((3, 2), "green", {"action": "ask-position"}),
    "silence": ((6, 5), "yellow", {"action": "dash", "min_range": 0, "range": 4}),
    "kraken": (
        (4, 3),
        "yellow",
        {"aim": "anywhere", "damage": 1, "splash": 0, "on_mine": "detonate"},
    ),
    "kaos": (
        (6, 5),
        "yellow",
        {"action": "lay", "blast": "cross", "damage": 1, "splash": 0, "on_mine": "detonate"}
        | {"trigger_blocked_by": "yellow", "glyph": "K", "erased_on_swap": True},
    ),
    "asgard": (
        (4, 3),
        "yellow",
        {"aim": "line", "range": 6, "damage": 2, "splash": 2, "radius": 1},
    ),
    "trident": ((6, 5), "yellow", {"targets": ["mine", "torpedo", "drone", "sonar"]}),
    "minos": ((6, 5), "yellow", {"stops": ["mine", "torpedo", "kraken", "kaos", "asgard"]}),
    "ulysses": ((6, 5), "yellow", {"amount": 1, "sacrifice": True, "aliases": ["ulysse"]}),
}


@pytest.mark.parametrize("name", PRINTED)
def test_a_system_has_its_printed_figures(name):
    gauges, colour, figures = PRINTED[name]
    document = compiled(scenario())
    for mode, gauge in zip(("real-time", "turn-by-turn"), gauges, strict=True):
        system = systems_of(document, mode=mode)[name]
        assert system == system | {"gauge": gauge, "blocked_by": colour, **figures}
        assert system["gauge_id"] == (name if list(PRINTED).index(name) < 5 else "scenario")


def test_the_editions_differ_in_three_rules():
    french, german = (
        compiled(scenario(f"rules {name}")) for name in ("upgrade-one", "upgrade-one-de")
    )
    assert team_of(german)["equipment"] == team_of(french)["equipment"] | {"optional": True}
    expected = systems_of(french)
    assert expected["trident"]["repeat"] == "once-per-hacker"
    expected["trident"]["repeat"] = "once-per-victim"
    expected["minos"]["stops"] = ["torpedo", "asgard"]
    assert systems_of(german) == expected


def test_the_base_game():
    document = compiled(scenario("rules classic"))
    team = team_of(document, mode="turn-by-turn")
    assert list(systems_of(document)) == list(PRINTED)[:5]
    assert (team["hull"], team["surfacing"]["free_turns"]) == (4, 3)
    initials = [
        "".join(s["kind"][:2] for s in panel["symbols"]) for panel in team["engineer"]["panels"]
    ]
    assert initials == ["reyegrgrrara", "yereyegrrera", "gryerereraye", "gryereragrra"]
    assert [" ".join(ids) for ids in team["engineer"]["circuits"]] == [
        "W1 W2 W3 E3",
        "N1 N2 N3 E1",
        "S1 S2 S3 E2",
    ]


def test_every_system_has_its_texts_in_three_languages():
    for by_mode in builtin_systems().values():
        system = by_mode["real-time"]
        assert [set(text) for text in (system.title, *system.notes)] == [{"en", "fr", "de"}] * 2


def test_no_logic_names_a_piece_of_equipment():
    """Such a name may stand inside a check's example or a help text, never as a value."""
    as_value = re.compile(rf"""["']({"|".join(list(PRINTED)[5:])})["']""", re.IGNORECASE)
    sources = [*ROOT.glob("sublang/**/*.py"), *ROOT.glob("sublang/**/*.js")]
    assert [path.name for path in sources if as_value.search(path.read_text("utf-8"))] == []
