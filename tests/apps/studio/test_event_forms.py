"""Tracks and events, made with nothing but what the forms offer."""

import re

import pytest
from apps.studio.event_designer import SEA_IDEAS, Designer
from own_rules import event
from snippets import snippets_of
from support import DEMO, ROOT, SCENARIOS, compiled, findings, scenario

from sublang.apps.studio import event_forms
from sublang.compiler.syntax.shapes import rule
from sublang.rules.model.vocabulary import MODES
from sublang.tools.commands.formatting import format_text
from sublang.tools.commands.starters import starter_scenario
from sublang.tools.edits.source import Declined, Source


def without(text, blocks):
    lines = text.split("\n")
    for block in reversed(blocks):
        del lines[block.line - 1 : block.end_line]
    return "\n".join(lines)


def blocks_in(statements, *keywords):
    for each in statements:
        if each.keyword.word in keywords:
            yield each, None
        elif each.keyword.word == "team":
            yield from (
                (inner, each.values[-1].word) for inner, _ in blocks_in(each.body, *keywords)
            )


FILES = {each.options["file"]: each.text for each in snippets_of(ROOT / "docs" / "cookbook.md")}
FILES |= {path.name: path.read_text("utf-8") for path in sorted(SCENARIOS.rglob("*.sonar"))}
FILES = {name: text for name, text in FILES.items() if re.search("(?m)^(track|event) ", text)}


@pytest.mark.parametrize("name", [name for name in FILES if name.split(".")[0] not in SEA_IDEAS])
def test_every_shipped_track_and_event_can_be_rebuilt(name):
    goal = without(FILES[name], Source(DEMO, FILES[name]).layer.examples)
    blocks = list(blocks_in(Source(DEMO, goal).tree.statements, "track", "deck", "event"))
    designer = Designer(without(goal, [block for block, _ in blocks]))
    assert not re.search("(?m)^ *(track|deck|event) ", designer.text)
    for block, team in sorted(blocks, key=lambda b: (b[0].keyword.word == "event", bool(b[1]))):
        designer.build(block, team)
    assert compiled(designer.text) == compiled(goal)


def errors(text):
    return [found.check for found in findings(text) if found.severity == "error"]


def test_a_new_event_is_valid_and_its_lines_keep_the_file_formatted():
    designer = Designer(first := starter_scenario("demo"))
    designer.send(kind="new-event", title="Rule")
    assert errors(designer.text) == []
    designer.change("body", words=["gain", "+track", "2"], title="Gold")
    designer.change("body", words=["if", "on", "+marker"], title="Wreck")
    designer.change("when", words=["when", "use", "+system"], title="Diver")
    lines = ['title "Rule"', "when surface", "when use diver", "if on wreck", "gain gold 2"]
    assert event(*(f"  {line}" for line in lines)) in designer.text
    assert errors(designer.text) == []
    assert format_text(designer.text) == designer.text
    assert [line["unplaced"] for line in designer.form()["body"]["lines"]] == ["wreck", None]
    for block, name in [("event", "rule"), ("track", "gold"), ("marker", "wreck")]:
        designer.send(kind="delete", block=block, name=name)
    designer.send(kind="delete", block="system", name="diver")
    assert designer.text == first


def test_in_a_pack_new_things_get_its_languages_and_leave_nothing_behind(tmp_path):
    (tmp_path / "pack.sonar").write_text("pack club\nrequire languages en fr\n")
    designer = Designer(first := scenario('title "A"', 'title fr "A"'), str(tmp_path / "a.sonar"))
    designer.send(kind="new-event", title="Rule")
    designer.change("body", words=["gain", "+track", "1"], title="Gold")
    assert 'title fr "Gold"' in designer.text
    assert not [f for f in designer.source.examined.diagnostics if f.severity == "error"]
    designer.send(kind="delete", block="track", name="gold")
    assert designer.text == first


def reachable(designer, list, starters):
    """Every line that the menus lead to, and the text with it."""
    first, waiting, seen = designer.source, [tuple(each["words"]) for each in starters], set()
    while waiting:
        if (words := waiting.pop()) not in seen:
            seen.add(words)
            designer.source = first
            designer.change(list, at=0, words=[*words], title="Novelty")
            yield words
            if not any(word.startswith("+") for word in words):
                slots = designer.form()[list]["lines"][0]["slots"]
                waiting += [tuple(o["words"]) for slot in slots[-2:] for o in slot["options"]]
    designer.source = first


def test_the_menus_reach_the_whole_grammar_and_leave_no_error():
    rule_lines = event("when start", "when blast hole", "damage 1")
    designer = Designer(scenario("rules classic", "track air", rule_lines))
    form, reached = designer.form(), set()
    body = [*form["conditions"], *form["body"]["starters"]]
    for list, starters in [("when", form["when"]["starters"]), ("body", body)]:
        for words in reachable(designer, list, starters):
            assert not [f for f in designer.source.examined.diagnostics if f.severity == "error"]
            reached.update(words)
    leaves = (leaf for name in ("trigger", "condition", "effect") for leaf in rule(name).leaves())
    assert {word for leaf in leaves for word in leaf.words} <= reached


def test_menus_offer_only_what_fits():
    lines = ("when hit torpedo", "when every 2 turns", "gain air 1")
    form = Designer(scenario("map turn-by-turn { size 5x5 }", "track air", event(*lines))).form()
    hit, every = (line["slots"][-1] for line in form["when"]["lines"])
    weapons = {name for name, _ in hit["names"]}
    assert {"torpedo", "mine"} <= weapons
    assert weapons.isdisjoint({"sonar", "silence", "archer", "+system"})
    assert [option["word"] for option in every["options"]] == ["turns"]
    # No marker is on the map, so the first choice is to make one.
    assert ("jump", "+marker") in [each["words"] for each in form["body"]["starters"]]
    form = Designer(scenario("rules family", event("when start"))).form()
    assert ("gain", "energy", "1") in [each["words"] for each in form["body"]["starters"]]


@pytest.mark.parametrize(
    ("lines", "list", "change", "reason"),
    [
        (["when hit", "attacker damage 1"], "when", {"at": 0, "words": ["when", "move"]}, "hit"),
        (["when hit", "when move", "attacker damage 1"], "when", {"at": 0}, "attacker"),
        (["when hit", "damage 1"], "when", {"at": 0}, "at least one line"),
        (["when hit", *["damage 1"] * 32], "body", {"words": ["repair", "1"]}, "32 lines"),
        (["when hit", "damage 1"], "body", {"at": 1}, "out-of-date"),
        (["when hit", "damage", "repair 1"], "body", {"at": 0}, "mend-first"),
        (["when hit"], "body", {"words": ["damage", "1\n}"]}, "malformed"),
        (["when hit"], "body", {"words": ["when", "move"]}, "malformed"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(lines, list, change, reason):
    with pytest.raises(Declined, match=reason):
        Designer(scenario(event(*lines))).change(list, **change)


def test_an_effect_stays_with_the_attacker_when_it_is_changed():
    designer = Designer(scenario(event("when hit", "attacker damage 1")))
    designer.change("body", at=0, words=["reveal", "row"])
    assert designer.text == scenario(event("when hit", "attacker reveal row"))
    designer.change("body", at=0, on_attacker=False)
    assert designer.text == scenario(event("when hit", "reveal row"))


def test_events_change_places():
    first, second = event("when hit", "damage 1"), event("when hit", "repair 1", name="mend")
    designer = Designer(scenario("// first", first, "hull 3", second))
    assert designer.form()["moves"] == ["later"]
    designer.send(kind="move-event", name="rule", way="later")
    assert designer.text == scenario(second, "hull 3", "// first", first)
    assert designer.form()["moves"] == ["earlier"]


def test_comments_move_with_their_lines():
    designer = Designer(scenario(event("when hit", "// ouch", "damage 1", "reveal row // loud")))
    designer.change("body", at=1, to=0)
    designer.change("body", words=["if", "damage", "2"])
    lines = "when hit", "if damage 2", "reveal row // loud", "// ouch", "damage 1"
    assert designer.text == scenario(event(*lines))


def test_an_inherited_list_is_replaced_whole_and_only_that_list(tmp_path):
    lines = "when move", "when use ulysse", "if damage 1", "repair 1"
    (tmp_path / "base.sonar").write_text(scenario(event(*lines)).replace("demo", "base"))
    designer = Designer(first := scenario('extends "base.sonar"'), str(tmp_path / "demo.sonar"))
    when = designer.form()["when"]
    assert (when["own"], when["from"]) == (False, "base")
    assert when["lines"][1]["words"] == ("when", "use", "ulysses")
    designer.change("body", at=1, words=["repair", "2"])
    assert designer.text == first + "\nevent rule {\n  if damage 1\n  repair 2\n}\n"
    designer.change("when", at=1)
    assert designer.text == first + "\nevent rule {\n  when move\n  if damage 1\n  repair 2\n}\n"
    designer.change("body", at=0)
    assert designer.form()["body"]["lines"][0]["stays"]
    with pytest.raises(Declined, match="at least one line"):
        designer.change("body", at=0)
    designer.change("body", reset=True)
    designer.change("when", words=["when", "use", "ulysses"])
    assert designer.text == first


def test_the_rule_is_read_back_for_those_whom_it_concerns():
    def reading(*lines, language="en"):
        form = Designer(scenario(event(*lines))).form(language)
        return [tuple(each.values()) for each in form["reading"]]

    surfacing = "When you surface: mend 1 damage."
    assert reading("when surface", "repair 1") == [(surfacing, None, [])]
    assert "surface" in reading("when surface", "repair 1", language="fr")[0][0] != surfacing
    assert reading("when surface", "if team blue", "repair 1") == [
        ("", None, ["yellow"]),
        (surfacing, None, ["blue"]),
    ]
    assert reading("when every 3 turns", "damage 1") == [
        ("", MODES[0], []),
        ("After every 3 rounds: take 1 damage.", MODES[1], []),
    ]


def test_a_copied_system_gets_an_effect_and_a_price_of_ones_own():
    designer = Designer(scenario())
    designer.send(kind="create", title="Patch", like="asgard")
    system = {"kind": "set", "block": "system", "name": "patch"}
    for parameter, word in [("range", "6"), ("action", "event"), ("gauge", "0")]:
        designer.send(**system, parameter=parameter, words=[word], drop_settings=True)
    designer.send(kind="new-track", title="Steel", system="patch")
    designer.send(kind="set", block="track", name="steel", parameter="start", words=["3"])
    designer.send(kind="new-event", title="Rule", system="patch")
    designer.add(["repair", "1"])
    assert event_forms.listeners(designer.source) == {"patch": ["rule"]}
    given = "given blue carries patch", "given blue at A1", "given blue damage 2"
    expected = "expect blue damage 1", "expect blue has steel 2"
    example = "\n".join(['example "Patched" {', *given, "blue use patch", *expected, "}"])
    assert findings(designer.text + example) == []
