"""What the edits of the Engineer's sheet write, and what they compile to."""

import random

import pytest
from apps.studio.sides_forms import Designer
from support import scenario

from sublang.rules.model.vocabulary import MODES, REAL_TIME, SYMBOL_KINDS, TURN_BY_TURN
from sublang.tools.edits.source import Declined

WEST = "panel west red yellow green green radiation radiation"
OWN_WEST = "team blue { engineer { panel west red red red red } }"


def sheet(designer, mode=REAL_TIME, team="yellow"):
    return designer.all_have("engineer")[mode, team]


def edit(designer, action, **fields):
    return designer.send("engineer", action, **fields)


@pytest.mark.parametrize(
    ("before", "action", "fields", "after"),
    [
        (
            "",
            "add",
            {"direction": "west", "colour": "red"},
            f"\nengineer {{\n  {WEST} red\n}}",
        ),
        (f"engineer {{ {WEST} red }}", "symbol", {"symbol": "W7"}, ""),
        (
            "engineer {\n  circuit W1 W2 // two\n  circuit W3 W4 N1 // three\n}",
            "symbol",
            {"symbol": "W1"},
            "engineer {\n  panel west yellow green green radiation radiation\n"
            "  // two\n  circuit W2 W3 N1 // three\n}",
        ),
        (
            "engineer { circuit W1 W2 W3 }",
            "circuit",
            {"symbols": ["W3", "S1"]},
            "engineer {\n  circuit W1 W2\n  circuit W3 S1\n}",
        ),
        (
            "engineer { circuit W1 W2 }",
            "circuit",
            {"at": 0, "symbols": []},
            "engineer { circuit none }",
        ),
        ("engineer { } // mine", "off", {}, "engineer none // mine"),
        ("engineer none", "on", {}, ""),
        ("engineer none", "on", {"mode": REAL_TIME}, "engineer none\n\nengineer real-time { }"),
        ("", "off", {"team": "blue"}, "\nteam blue {\n  engineer none\n}"),
        (OWN_WEST, "reset", {"team": "blue"}, ""),
    ],
)
def test_an_edit_changes_only_its_lines(before, action, fields, after):
    result = edit(Designer(scenario(*filter(None, [before]))), action, **fields)
    assert result == scenario(*filter(None, [after]))


def test_the_printed_sheet_is_built_again_from_another():
    printed = sheet(Designer(scenario()))
    bare = "".join(f"  panel {each['direction']} radiation\n" for each in printed["panels"])
    designer = Designer(scenario("rules family", f"engineer {{\n{bare}}}"))
    for panel in printed["panels"]:
        first, *others = panel["symbols"]
        edit(designer, "symbol", symbol=first["id"], colour=first["kind"])
        for symbol in others:
            edit(designer, "add", direction=panel["direction"], colour=symbol["kind"])
    for circuit in printed["circuits"]:
        edit(designer, "circuit", symbols=circuit)
    assert sheet(designer) == printed


def test_a_sheet_that_a_ruleset_switched_off_comes_back_whole():
    designer = Designer(text := scenario("rules family"))
    assert "family" in designer.sees("engineer")["parts"][0]["origin"]
    edit(designer, "on")
    assert sheet(designer) == sheet(Designer(scenario()))
    assert edit(designer, "off") == text


def test_a_teams_few_panels_do_not_pass_for_a_sheet_when_it_is_switched_on():
    theirs = "team blue {\n  engineer { panel west red red red }\n  engineer real-time none\n}"
    designer = Designer(scenario("engineer real-time none", theirs))
    edit(designer, "on", mode=REAL_TIME, team="blue")
    assert sheet(designer, team="blue") == sheet(Designer(scenario()))


@pytest.mark.parametrize("change", [{"action": "off"}, {"action": "symbol", "symbol": "W1"}])
@pytest.mark.parametrize("theirs", [OWN_WEST, "team blue { engineer none }"])
@pytest.mark.parametrize("is_inherited", [False, True])
def test_a_change_for_all_spares_what_is_a_teams_own(tmp_path, change, theirs, is_inherited):
    (tmp_path / "base.sonar").write_text(scenario(theirs))
    text = scenario('extends "base.sonar"' if is_inherited else theirs)
    designer = Designer(text, tmp_path / "demo.sonar")
    yellow, blue = sheet(designer), sheet(designer, team="blue")
    edit(designer, **change)
    assert sheet(designer) != yellow
    assert sheet(designer, team="blue") == blue


def test_a_teams_own_circuit_follows_its_symbols_when_they_move():
    designer = Designer(scenario("team blue { engineer { circuit real-time W1 W5 W6 } }"))
    edit(designer, "symbol", symbol="W2")
    assert sheet(designer, REAL_TIME, "blue")["circuits"] == [["W1", "W4", "W5"]]
    assert sheet(designer, TURN_BY_TURN, "blue")["circuits"][0] == ["W1", "W2", "E3"]


def test_going_back_leaves_a_team_the_symbol_that_it_has_wired():
    theirs = "team blue { engineer { circuit W1 W7 } }"
    designer = Designer(scenario(f"engineer {{ {WEST} red }}", theirs))
    blue = sheet(designer, team="blue")
    edit(designer, "reset")
    assert (sheet(designer), sheet(designer, team="blue")) == (sheet(Designer(scenario())), blue)


@pytest.mark.parametrize(
    ("action", "fields", "reason"),
    [
        ("symbol", {"symbol": "W1"}, "from 1 to 24"),
        ("add", {"direction": "east", "colour": "red"}, "from 1 to 24"),
        ("circuit", {"symbols": ["N1", "N1"]}, "at least two"),
        ("circuit", {"symbols": ["N1", "W2"]}, "out-of-date"),
    ],
)
def test_what_would_be_an_error_is_declined(action, fields, reason):
    full = f"engineer {{\n  panel west red\n  panel east{' red' * 24}\n  circuit none\n}}"
    with pytest.raises(Declined, match=reason):
        edit(Designer(scenario(full)), action, **fields)


def _on_paper(compiled):
    """Symbols as things of their own, which keep their circuits wherever they move."""
    things = {s["id"]: [s["kind"], s["id"]] for p in compiled["panels"] for s in p["symbols"]}
    panels = {p["direction"]: [things[s["id"]] for s in p["symbols"]] for p in compiled["panels"]}
    return panels, [[things[name] for name in circuit] for circuit in compiled["circuits"]]


def _as_compiled(panels, circuits):
    named = {d: [(f"{d[0].upper()}{n}", s) for n, s in enumerate(p, 1)] for d, p in panels.items()}
    names = {id(thing): name for panel in named.values() for name, thing in panel}
    wired = ([names[id(thing)] for thing in circuit if id(thing) in names] for circuit in circuits)
    return {
        "panels": [
            {"direction": d, "symbols": [{"id": name, "kind": thing[0]} for name, thing in panel]}
            for d, panel in named.items()
        ],
        "circuits": [circuit for circuit in wired if len(circuit) > 1],
    }


def _some_edit(dice, compiled):
    """An edit, and the sheet that it should give."""
    panels, circuits = _on_paper(compiled)
    direction, kind = dice.choice([*panels]), dice.choice(SYMBOL_KINDS)
    thing = dice.choice(panel := panels[direction])
    match dice.randrange(4):
        case 0 if len(panel) > 1:
            panel.remove(thing)
            fields = {"action": "symbol", "symbol": thing[1]}
        case 1:
            thing[0] = kind
            fields = {"action": "symbol", "symbol": thing[1], "colour": kind}
        case 2:
            picked = dice.sample([each for things in panels.values() for each in things], 3)
            circuits = [[each for each in old if each not in picked] for old in circuits] + [picked]
            fields = {"action": "circuit", "symbols": [each[1] for each in picked]}
        case _:
            panel.append([kind, ""])
            fields = {"action": "add", "direction": direction, "colour": kind}
    return fields, _as_compiled(panels, circuits)


STARTS = [
    "",
    "rules family",
    "engineer {\n  panel real-time north red red red\n  circuit turn-by-turn W1 S1\n}",
    "engineer turn-by-turn none\nteam real-time blue { engineer { circuit W1 W2 } }",
]


@pytest.mark.parametrize("start", STARTS)
def test_any_edit_gives_its_sheet_and_reaches_nobody_else(start):
    dice, designer = random.Random(start), Designer(scenario(*filter(None, [start])))
    for _ in range(10):
        team, before = dice.choice([None, "blue"]), designer.all_have("engineer")
        mode = dice.choice(designer.sees("engineer", dice.choice([None, *MODES]), team)["parts"])[
            "mode"
        ]
        old = before[mode or REAL_TIME, team or "yellow"]
        if old is None or dice.random() < 0.15:
            edit(designer, "off" if old else "on", mode=mode, team=team)
            assert bool(sheet(designer, mode or REAL_TIME, team or "yellow")) != bool(old)
            wanted = sheet(designer, mode or REAL_TIME, team or "yellow")
        else:
            fields, wanted = _some_edit(dice, old)
            edit(designer, mode=mode, team=team, **fields)
        for (its_mode, its_team), now in designer.all_have("engineer").items():
            if mode not in (None, its_mode) or team not in (None, its_team):
                assert now == before[its_mode, its_team]
            elif its_team == (team or "yellow"):
                assert now == wanted
