"""grammar/sublang.lark is the language: for plain Lark, and for the product."""

import random
import shutil
import subprocess
from typing import get_args

import pytest
from compiler.language.plain_lark import GRAMMAR, allow_surfacing_in, is_in_grammar
from promises.archives import ARCHIVES, commit_of, unpack
from support import DEMO, ROOT, SUBLANG, findings, scenario

import sublang
from sublang.base.diagnostics import has_errors
from sublang.compiler.language.parameter import table
from sublang.compiler.language.statements import read_layer
from sublang.compiler.language.table import _ROWS, BLOCKS, STEP, USES
from sublang.compiler.syntax.decoding import decode
from sublang.compiler.syntax.parser import parse
from sublang.compiler.syntax.shapes import QUOTED, rule
from sublang.rules.model import vocabulary
from sublang.rules.model.examples import BOAT_FACTS, GAME_FACTS
from sublang.rules.model.geometry import DIRECTIONS
from sublang.rules.model.steps import ANSWER_KINDS, REASONS, REPORTS, StepKind

PARSERS = ["lalr", "earley"]


@pytest.fixture(scope="module")
def accepted(tmp_path_factory):
    """The text of each file that ships, or that a release accepted."""
    folder = tmp_path_factory.mktemp("releases")
    for archive in ARCHIVES:
        unpack(archive, folder / commit_of(archive))
    paths = [*folder.rglob("*.sonar"), *ROOT.glob("scenarios/**/*.sonar")]
    texts = {decode(str(path), path.read_bytes()).text for path in paths if is_clear(path)}
    rulesets = {path.read_text("utf-8") for path in ROOT.glob("sublang/rules/rulesets/*.sonar")}
    return sorted(texts | rulesets)


def is_clear(path):
    return not has_errors(sublang.check(path))


@pytest.mark.parametrize("parser", PARSERS)
def test_plain_lark_accepts_every_valid_file(accepted, parser):
    assert len(accepted) > 100
    assert [text for text in accepted if not is_in_grammar(text, parser)] == []


def example(*lines):
    return "\n".join(['example "x" {', *lines, "expect winner none", "}"])


HACKER = "define hk {\naction hack\ngauge 2\n}\n"
MENDER = "define fix {\naction repair\ngauge 2\n}\n"


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize(
    "lines",
    [
        "HULL,3 // short\r\nSystem Torpedo{Range Turn-By-Turn 2}\rswap no",
        "map turn-by-turn {\nsize 10 , X 10\nisland a1 .. b2, c3 ..d4\n}",
        "teams hull move\nteam move { hull 2 }\n" + example("move move north", "hull surface"),
        "define like like kraken\ndefine anything like like\nequipment choice like anything",
        "marker surfaced\nmarker c2-d\nmap real-time {\nsize 15x15\nunmark c2-d\nunmark c2\n}",
        'data {\nhull banana "split" 7\nnote """\n"}"\n"""\n}',
        "victory {\nsink all\nafter 1 turn then draw\n}\nnote fr none",
        example("blue move north break n1 charge mine", "blue use drone on yellow sector 1"),
        *(
            f"{HACKER}{MENDER}define {name} like torpedo\n"
            + example(*(f"blue use {use}".replace("*", name) for use in uses))
            for name in ("north", "row", "sector", "c2", "charge")
            for uses in [("hk *", "hk * on yellow", "hk on yellow *", "fix *", "* c2")]
        ),
    ],
)
def test_unusual_files_are_valid_for_both(lines, parser):
    source = scenario(lines)
    errors = {found.check for found in findings(source) if found.severity == "error"}
    assert errors <= {"example-failed"}  # Read and played, but the boats are not ready.
    assert is_in_grammar(source, parser)


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize(
    "lines",
    [
        "banana split 7",
        "map real-time { equipment any }",
        "hull",
        "hull three",
        "hull3",
        "hull 3 4",
        "hull 3 { }",
        "range 3",
        "title Lagoon",
        "equipment imposed kraken kaos",
        "define dart",
        "system torpedo { aim sideways }",
        "system torpedo { range 3\n}",
        "team blue { teams a b }",
        "scenario other",
        example("blue move up"),
        example("given blue winner"),
    ],
)
def test_wrong_files_are_refused_by_both(lines, parser):
    assert has_errors(findings(scenario(lines)))
    assert not is_in_grammar(scenario(lines), parser)


SAMPLES = {
    "N": "2", "COUNT": "9", "LEAST": "1", "MOST": "50", "SIZE": "10 x 10", "SECTOR_SIZE": "5×5",
    "CELLS": "c2 .. D3", "TAG": "pt-BR", "FILE": '"a.sonar"', "GLYPH": '"i"', "LETTER": '"Q"',
}  # fmt: skip
STRAYS = ["none", "7", "any", "C2", '"t"', "hull", "real-time", "x_y", "optional", "{ }", "like"]


def sample(shape, chance):
    """The words of one way to write a shape."""
    if shape.name == "ROW":
        return ["{ . }"]
    if shape.kind == "block":
        inside = shape.name in BLOCKS and shape.name != "example" and chance.random() < 0.5
        return ["{ " + " ".join(statement(shape.name, chance) if inside else []) + " }"]
    if shape.words and not shape.parts:
        return [chance.choice(shape.words)]
    if shape.kind == "value":
        name = f"name-{chance.randrange(999)}"
        return [SAMPLES.get(shape.name, '"a text"' if shape.name in QUOTED else name)]
    times = {"optional": chance.randrange(2), "repeated": 2}.get(shape.kind, 1)
    parts = [chance.choice(shape.parts)] if shape.kind == "choice" else shape.parts * times
    return [word for part in parts for word in sample(part, chance)]


def statement(block, chance):
    parameter = chance.choice(list(BLOCKS[block].values()))
    return [parameter.name, *sample(parameter.shape, chance)]


def mistakes(kind, words):
    source = f"{kind} demo\n{' '.join(words)}\n"
    return source, read_layer(parse(DEMO, source)).diagnostics


@pytest.mark.parametrize("kind", vocabulary.FILE_KINDS)
def test_the_product_and_plain_lark_agree_on_generated_and_damaged_lines(kind):
    # What the grammar leaves to the product, and the lines of examples, which need their game.
    beyond = ("two names", "reserved", "stand alone", "backwards", "single letter", "glyph")
    beyond += (".sonar file", "differ by mode", "example", "grid")
    beyond += ("optional ",)  # Not last, it is read as a name, and refused when that is looked up.
    chance, refused = random.Random(kind), 0
    for _ in range(1000):
        words = statement(kind, chance)
        source, found = mistakes(kind, words)
        assert is_in_grammar(source) and not found, source
        words = " ".join(words).replace('"a text"', '"t"').split()
        at = chance.randrange(len(words))
        words[at : at + chance.randrange(2)] = chance.sample(STRAYS, chance.randrange(2))
        source, found = mistakes(kind, words)
        refused += bool(found)
        said = " ".join([*words, *(each.message for each in found)])
        is_beyond = any(word in said for word in beyond)
        assert is_in_grammar(source) == (not found) or is_beyond, source
    assert refused > 300


def test_the_model_has_the_words_of_the_grammar():
    pairs = {
        "file": vocabulary.FILE_KINDS, "MODE": vocabulary.MODES, "action": vocabulary.ACTIONS,
        "aim": vocabulary.AIMS, "colour": vocabulary.COLOURS, "policy": vocabulary.POLICIES,
        "outcome": vocabulary.OUTCOMES, "DIRECTION": DIRECTIONS, "boat_fact": BOAT_FACTS,
        "game_fact": GAME_FACTS, "report": REPORTS, "answer": ANSWER_KINDS, "REASON": (*REASONS,),
    }  # fmt: skip
    assert {name: rule(name).words for name in pairs} == pairs
    assert {*STEP.words, *USES, "counter"} == {*get_args(StepKind), "use"}


@pytest.mark.parametrize(
    ("old", "new", "line", "verdict"),
    [
        ('    | "swap"i MODE? flag\n', "", "swap yes", "unknown-statement"),
        ('"hull"i MODE? N', '"hull"i N', "hull real-time 3", "cannot differ by mode"),
        ('"imposed"i UPGRADE', '"imposed"i "as"i UPGRADE', "equipment imposed kraken", "is not as"),
        ("/[xX×]/", "/[x×]/", "map real-time { size 15X15 }", "is not a size"),
    ],
)
def test_a_change_to_the_grammar_changes_what_check_says(tmp_path, old, new, line, verdict):
    assert old in GRAMMAR and not has_errors(findings(scenario(line)))
    for folder in ("sublang", "grammar"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "grammar" / "sublang.lark").write_text(GRAMMAR.replace(old, new), "utf-8")
    (tmp_path / "demo.sonar").write_text(scenario(line), "utf-8")
    checked = subprocess.run([*SUBLANG, "check", "demo.sonar"], cwd=tmp_path, capture_output=True)
    assert verdict in checked.stdout.decode()


def test_the_table_has_no_row_that_the_grammar_lacks():
    for block, rows in _ROWS.items():
        assert sorted(row.name for row in rows) == sorted(BLOCKS[block])


def test_two_named_blocks_each_keep_their_inner_block(monkeypatch):
    allow_surfacing_in(monkeypatch, "marker")
    inner = "surfacing {{ damage {} }}".format
    source = scenario(inner(1), f"marker a {{ {inner(2)} }}", f"marker b {{ {inner(3)} }}")
    layer = read_layer(parse(DEMO, source))
    nested = [layer.section("marker", name).blocks["surfacing", ""] for name in "ab"]
    assert layer.diagnostics == []
    sections = (layer.section("surfacing"), *nested)
    assert [section.plain("damage").value for section in sections] == [1, 2, 3]
    twice = read_layer(parse(DEMO, scenario(f"marker a {{\n{inner(1)}\n{inner(2)}\n}}")))
    assert [found.check for found in twice.diagnostics] == ["duplicate-statement"]


def test_a_keyword_without_a_row_says_where_to_add_one():
    rows = (row for name, row in BLOCKS["victory"].items() if name != "reach")
    with pytest.raises(LookupError, match=r"'reach', so language/table\.py needs its Row"):
        table("victory", *rows)
