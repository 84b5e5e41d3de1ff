"""A new trigger, condition or effect cannot be half added: mypy or a test here names each place."""

import ast
import random
import re
from pathlib import Path

import pytest
from host.game.random_events import DECKS, TRACKS, condition_line, effect_line, trigger_lines
from host.game.random_scenarios import MARKERS
from support import ROOT, compiled, scenario

import sublang
from sublang.compiler.describe.changes import event_lines
from sublang.compiler.document.loading import load_scenario
from sublang.rules.model.event_traits import CONDITIONS, EFFECTS, TRIGGERS
from sublang.tools.edits.events import ATTACKER, LISTS
from sublang.tools.queries.statement_menus import keywords_of, statement_patterns

PACKAGE = Path(sublang.__file__).parent
TABLES = {"trigger": TRIGGERS, "condition": CONDITIONS, "effect": EFFECTS}
KINDS = [(noun, kind) for noun, table in TABLES.items() for kind in table]
NAMES = {kind for _, kind in KINDS}
# Steps, announcements, facts and parameters have kinds with some of the same names.
OTHER_KINDS = {"step", "choice", "heard", "news", "outcome", "fact", "parameter"}
READS_EVENTS = re.compile(
    r"\.(when|effects)\b|event\.body|event_(rules|traits)|rulebook|EffectKind"
)


def words_in(nodes):
    inner = (each for node in nodes for each in ast.walk(node))
    return {each.value for each in inner if isinstance(each, ast.Constant)}


def is_kind(node):
    """Whether an expression may be the kind of an event's line."""
    *owners, name = ast.unparse(node).split(".")
    return name in ("kind", "kinds") and OTHER_KINDS.isdisjoint(owners)


def is_list_of_kinds(node):
    items = (getattr(node, part, None) for part in ("elts", "keys", "args"))
    listed = next((each for each in items if isinstance(each, list)), [])
    words = {each.value for each in listed if isinstance(each, ast.Constant)}
    return len(words) > 1 and any(words <= table.keys() for table in TABLES.values())


def dispatches(source):
    """How each place that tells kinds apart by their names does so."""
    reads_events = READS_EVENTS.search(source)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare) and reads_events:
            sides = [node.left, *node.comparators]
            if any(map(is_kind, sides)) and words_in(sides) & NAMES:
                yield "comparison"
        elif is_list_of_kinds(node):
            yield "list"
        elif isinstance(node, ast.Match) and reads_events and is_kind(node.subject):
            is_closed = ast.unparse(node.cases[-1].body[0]).startswith("assert_never(")
            if words_in(case.pattern for case in node.cases) & NAMES:
                yield "match" if is_closed else "open match"


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('[each for each in event.effects if each.kind == "damage"]', ["comparison"]),
        ('for when in event.when: "hit" not in kinds', ["comparison"]),
        ('FOR_THE_MATE = "damage", "repair"', ["list"]),
        ('rules.doing("damage", "repair")', ["list"]),
        ('{"gain": "all", "charge": "full"}', ["list"]),
        ('match event.when[0].kind:\n case "hit": pass\n case _: pass', ["open match"]),
        ('match event.when[0].kind:\n case "hit": pass\n case _: assert_never(0)', ["match"]),
        ('event.when and step.kind == "move"', []),
    ],
)
def test_each_way_of_telling_kinds_apart_is_seen(source, found):
    assert list(dispatches(source)) == found


def test_only_the_files_of_the_recipe_tell_kinds_apart_and_mypy_checks_them():
    found = {
        (path.relative_to(PACKAGE).as_posix(), how)
        for path in PACKAGE.rglob("*.py")
        for how in dispatches(path.read_text(encoding="utf-8"))
    }
    assert found == {
        ("rules/model/event_traits.py", "list"),  # The three `Literal` types.
        ("rules/model/event_traits.py", "match"),
        ("rules/referee/event_rules/effects.py", "match"),
        ("rules/referee/event_rules/running.py", "match"),
        ("compiler/describe/event_phrases.py", "match"),
        ("compiler/document/to_model.py", "comparison"),  # A victory's `have`, not an event's.
        ("host/game/choices.py", "list"),  # Two questions to a crew have the names of effects.
    }


def keywords_after(*openers):
    return {keywords_of(pattern)[1] for pattern in statement_patterns("event", openers)}


def test_the_grammar_and_the_traits_have_the_same_kinds():
    assert keywords_after("when") == {kind.partition("-")[0] for kind in TRIGGERS}
    assert keywords_after("if", "unless") == CONDITIONS.keys()
    effects = {traits.keyword or kind for kind, traits in EFFECTS.items()}
    assert {*LISTS["body"]} - {"if", "unless", ATTACKER} == effects


@pytest.mark.parametrize(("noun", "kind"), KINDS)
def test_a_line_of_each_kind_is_the_same_after_its_way_through_the_json(noun, kind):
    rng = random.Random(kind)
    when = trigger_lines(rng, kind)[0] if noun == "trigger" else "when hit"
    conditions = [condition_line(rng, kind)] if noun == "condition" else []
    effect = effect_line(rng, kind, marker="reef") if noun == "effect" else "reveal row"
    when = "when blast reef" if noun == "effect" and EFFECTS[kind].needs_blast else when
    lines = [when, *conditions, effect]
    names = [f"marker {name}" for name in MARKERS] + [f"track {name}" for name in TRACKS]
    names += [f"define {name} like torpedo" for name in ("flare", "lobber")]
    names += [f"deck {name} {{ when start }}" for name in DECKS if name in when]
    document = compiled(scenario(*names, "event rule {", *lines, "}"))
    (event,) = load_scenario(document).mode("turn-by-turn").events
    said = {"trigger": event.when[0], "condition": event.body[0], "effect": event.body[-1]}
    assert said[noun].kind == kind
    # A list of systems comes back in the order of play, and with their copies.
    assert [*event_lines(event)][1:] == lines[1:]
    assert next(event_lines(event)) == when or event.when[0].systems


def between(path, start, end):
    return (ROOT / path).read_text(encoding="utf-8").split(start, 1)[1].split(end, 1)[0]


@pytest.mark.parametrize("noun", TABLES)
def test_docs_actions_md_has_each_kind_with_its_fields(noun):
    table = between("docs/actions.md", f"| {noun} `kind` |", "\n\n")
    rows = (row.split("|")[1:3] for row in table.splitlines()[2:])
    named = ([tuple(re.findall("`(.+?)`", cell)) for cell in row] for row in rows)
    documented = {kind: fields for kinds, fields in named for kind in kinds}
    assert documented == {kind: traits.fields for kind, traits in TABLES[noun].items()}


@pytest.mark.parametrize(
    ("noun", "start", "end"),
    [
        ("trigger", "def met_by_step", "def run_events"),
        ("condition", "def _holds", "\ndef "),
        ("effect", "def _affect", "\ndef "),
    ],
)
def test_naive_events_py_has_a_case_for_each_kind(noun, start, end):
    cases = re.findall("case (.*):", between("tests/rules/referee/naive_events.py", start, end))
    assert set(re.findall('"(.+?)"', " ".join(cases))) == TABLES[noun].keys()


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("triggers", {kind.partition("-")[0] for kind in TRIGGERS}),
        ("conditions", {*CONDITIONS}),
        ("conditionLabel", {*CONDITIONS}),
        ("effects", {traits.keyword or kind for kind, traits in EFFECTS.items()}),
        ("effects", {each.last_word for each in EFFECTS.values() if each.fields} - {None, "hit"}),
        ("sequels", {"use", "surface", "hit", *(each.link for each in EFFECTS.values())} - {None}),
    ],
)
def test_event_words_js_has_a_label_for_each_keyword(name, keywords):
    labels = between("sublang/apps/studio/static/event_words.js", f"const {name} =", "})")
    assert keywords - set(re.findall(r'([\w-]+)"?: say', labels)) == set()
