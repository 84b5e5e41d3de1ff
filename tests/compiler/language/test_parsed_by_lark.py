"""Lark decides what is valid: in a plain `check`, on damaged files, and from its saved parser."""

import random
import re
import subprocess
import sys

import lark
import pytest
from compiler.language.plain_lark import is_in_grammar
from support import DEMO, ROOT, findings, scenario

from sublang.compiler.language.statements import read_layer
from sublang.compiler.language.table import USES, use_rule
from sublang.compiler.syntax import grammar
from sublang.compiler.syntax.parser import parse

# Runs `check` with a Lark that says what it is asked.
SPIED_CHECK = """
import lark
real = lark.Lark.parse
def parse(self, text, start):
    print(start, text, sep=":")
    return real(self, text, start)
lark.Lark.parse = parse
from sublang.apps.cli import main
main()
"""


def test_a_plain_check_has_lark_parse_each_statement_by_the_rule_of_its_block(tmp_path):
    (tmp_path / "demo.sonar").write_text(scenario("system torpedo { range 6 }"))
    said = subprocess.check_output(
        [sys.executable, "-c", SPIED_CHECK, "check", tmp_path], text=True
    )
    asked = {"line:system torpedo { range 6 }", "scenario:system torpedo {}", "system:range 6"}
    assert {"file:scenario demo", *asked} <= set(said.splitlines())


def damaged(source, chance):
    """The source with a word or a character dropped, added or replaced outside of its comments."""
    at = chance.choice([found.span() for found in re.finditer(r'[^\s"]+|"| ', source)])
    start, end = chance.choice([at, (at[0], at[0] + 1), (at[1], at[1])])
    scraps = ["", "", "s", " 7", " none", " yes", " C2", ' "t"', " hull", " {", " }", "\n", "_"]
    return source[:start] + chance.choice(scraps) + source[end:]


# What no grammar says: bounds, repeats, reserved names, paths, glyphs and the cells of a drawing.
BEYOND_SYNTAX = re.compile(
    "at most|at least|twice|reserved|stand alone|not for|differ by mode|glyph|single letter"
    "|grid|row|column|draws an island|two names|.sonar file"
)


def test_on_damaged_files_the_product_and_plain_lark_agree_about_syntax():
    paths = [*ROOT.glob("scenarios/**/*.sonar"), *ROOT.glob("sublang/rules/rulesets/*.sonar")]
    # Examples are read against a game, and have the test below.
    unread = r"(?ms)^example .*?^}$| *//[^\n]*"
    sources = [re.sub(unread, "", path.read_text("utf-8")) for path in sorted(paths)]
    chance, refused = random.Random(1), 0
    for _ in range(1000):
        source = damaged(chance.choice(sources), chance)
        found = read_layer(parse(DEMO, source)).diagnostics
        errors = [each.message for each in found if each.severity == "error"]
        if is_in_grammar(source):
            assert all(map(BEYOND_SYNTAX.search, errors)), source
        else:
            assert errors, source
            refused += 1
    assert 400 < refused < 900


@pytest.mark.parametrize(
    "line",
    [
        "given blue charge torpedo full",
        "blue move north charge mine break N1",
        "blue use sonar row 3 column C on yellow",
        "blue use torpedo C3 countered-by yellow",
        "expect blue reveals cell C3",
    ],
)
def test_a_damaged_line_of_an_example_that_plain_lark_refuses_is_an_error(line):
    chance, refused = random.Random(line), 0
    for _ in range(30):
        source = scenario(f'example "x" {{\n{damaged(line, chance)}\nexpect winner none\n}}')
        if not is_in_grammar(source):
            refused += 1
            errors = {each.check for each in findings(source) if each.severity == "error"}
            assert errors - {"example-failed"}, source
    assert refused > 10


@pytest.mark.parametrize("line", ["swapyes", "swap yess", "equipment anyoptional", "mapnone"])
def test_a_keyword_is_a_whole_word_for_both(line):
    assert not is_in_grammar(scenario(line))
    assert "error" in [each.severity for each in findings(scenario(line))]


def test_each_action_has_a_start_rule():
    starts = grammar.lark_parser("example").options.start
    assert {use_rule(action)[0] for action in USES} <= set(starts)


def meaning(parser):
    patterns = {each.name: (each.pattern.to_regexp(), each.priority) for each in parser.terminals}
    rules = sorted(f"{rule} {rule.alias} {rule.options}" for rule in parser.rules)
    return parser.options.start, parser.options.keep_all_tokens, patterns, rules


def test_the_saved_parser_is_that_of_the_grammar():
    stamp = (ROOT / "grammar" / grammar.PARSER_FILE).read_bytes().partition(b"\n")[0].decode()
    assert stamp.startswith(f"grammar {grammar.shapes()['checksum']},"), "run: make grammar"
    for start in ("line", "example"):
        fresh = grammar.fresh_parser(grammar.group_of(start))
        assert meaning(grammar.lark_parser(start)) == meaning(fresh), "run: make grammar"
    # The static studio would otherwise build the parser at each visit.
    pins = (ROOT / "sublang" / "apps" / "studio" / "site" / "pins.py").read_text("utf-8")
    assert f'"lark=={stamp.split()[-1]}"' in pins


def test_another_version_of_lark_builds_its_own_parser(monkeypatch):
    monkeypatch.setattr(lark, "__version__", "0.0")
    monkeypatch.setattr(lark.Lark, "load", lambda _: pytest.fail("it read another's pickle"))
    assert grammar._parser.__wrapped__("common").parse("range 3", "system").data == "system"
