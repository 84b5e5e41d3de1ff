"""Whatever the bytes, `check` answers; and what it accepts compiles to a valid document."""

import json
import re
from functools import cache

import pytest
from compiler.language.plain_lark import is_in_grammar
from hypothesis import event, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from support import DEMO, ROOT, SCENARIOS, findings, scenario

import sublang
from sublang.base.diagnostics import has_errors
from sublang.compiler.document.serialising import encode
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.syntax.decoding import split_lines
from sublang.rules.model.vocabulary import MODES
from sublang.tools.report import Findings, write_report

pytestmark = pytest.mark.thorough

SOURCES = [path.read_text("utf-8") for path in sorted(SCENARIOS.glob("*.sonar"))]
SOURCES += [path.read_text("utf-8") for path in sorted(ROOT.glob("sublang/rules/rulesets/*.sonar"))]
SCRAPS = [*'{}"#=:,.\n\t“”«»…\u200b\x00🏝', '"""', "//", "none", "any", "like", "0", "9999", *MODES]
SCRAPS += sorted({word for table in BLOCKS.values() for word in table})

SYSTEMS = st.sampled_from(
    ["mine", "torpedo", "silence", "kaos", "trident", "minos", "ulysse", "dart"]
)
WORDS = {
    "system": SYSTEMS,
    "marker": st.sampled_from(["hole", "archer", "reef"]),
    "team": st.sampled_from(["yellow", "blue", "green"]),
}
CELLS = st.sampled_from(["A1", "C3", "E5", "B2..D4", "A5..E5"])


@cache
def standard_validator():
    return Draft202012Validator(sublang.json_schema())


def holds(source):
    found = sublang.check(DEMO, sources={DEMO: source})
    text = source if isinstance(source, str) else ""
    report = write_report("full", Findings([DEMO], found, lambda _: split_lines(text)))
    assert not re.search(r"[\x00-\x09\x0b-\x1f]", report)
    assert all(each.line >= 1 and each.column >= 1 for each in found)
    is_other = re.match(r"(?:[\s,]|//.*)*+(?:ruleset|pack)", text, re.IGNORECASE)
    if not has_errors(found) and not is_other:
        event("compiles")
        document = sublang.compile_file(DEMO, sources={DEMO: source})
        standard_validator().validate(document)
        assert json.loads(encode(document)) == document


@st.composite
def damaged(draw):
    pieces = re.split(r"(\s+)", draw(st.sampled_from(SOURCES)))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(pieces) - 1))
        scrap = draw(st.sampled_from(SCRAPS) | st.sampled_from(pieces) | st.text(max_size=3))
        pieces[start : start + draw(st.integers(0, 3))] = [scrap]
    return "".join(pieces)


@st.composite
def statements(draw, block, depth=0):
    """A statement that is right by the table, though it may well be wrong in its scenario."""
    skipped = ("rules", "extends", "example", "data", "allow", "grid", "size", "language")
    parameter = draw(st.sampled_from([p for p in BLOCKS[block].values() if p.name not in skipped]))
    words = [parameter.name]
    if parameter.qualifier and draw(st.integers(0, 4)) == 0:
        words.append(
            draw(st.sampled_from(MODES if parameter.qualifier == "mode" else ["fr", "de"]))
        )
    named = WORDS.get(parameter.refers_to or "", WORDS["team"])
    if parameter.opens:
        if parameter.name in ("system", "team", "marker"):
            words.append(draw(WORDS[parameter.name]))
        words += ["dart like", draw(SYSTEMS)] if parameter.name == "define" else []
        body = draw(st.lists(statements(parameter.opens, depth + 1), max_size=3))
        return "\n".join([" ".join([*words, "{"]), *body, "}"])
    numbers = st.sampled_from(parameter.bounds or (1,)) | st.integers(1, 6)
    values = {
        "choice": st.sampled_from(parameter.choices or "1")
        | (numbers if parameter.bounds else st.nothing()),
        "flag": st.sampled_from(["yes", "no"]),
        "aim": st.sampled_from([*parameter.choices[:-1], "marker hole"]),
        "equipment": st.sampled_from(["any", "none", "imposed kaos", "choice dart minos optional"]),
        "cells": CELLS,
        "marks": st.tuples(WORDS["marker"], CELLS).map(" ".join),
        "size": st.just("1x5"),
        "panel": st.just("north red green yellow"),
        "after": st.sampled_from(["5 turns win", "9 minutes least-damage"]),
    }
    fallback = (
        st.just('"é"')
        if '"' in parameter.usage
        else st.lists(named, min_size=1, max_size=2, unique=True).map(" ".join)
    )
    return " ".join([*words, str(draw(values.get(parameter.kind, fallback)))])


@given(st.binary(max_size=200) | st.text(max_size=200))
def test_no_bytes_make_check_raise(data):
    holds(data)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*SCRAPS, " ", "\n", "map {\n", "grid {\n"]), max_size=25))
def test_no_heap_of_scraps_does(scraps):
    holds("scenario demo\n" + "".join(scraps))


@settings(max_examples=200)
@given(damaged())
def test_a_damaged_scenario_is_refused_or_compiles(source):
    holds(source)


@settings(max_examples=150)
@given(st.lists(statements("scenario"), max_size=4))
def test_whatever_passes_compiles_to_a_document_that_fits_the_schema(lines):
    maps = "map {\n size 5x5\n mark hole B1\n mark archer D1\n}"
    has_own = any(line.startswith("map {") for line in lines)
    holds(scenario(*lines, *([] if has_own else [maps])))


@settings(max_examples=200)
@given(damaged())
def test_what_is_read_without_a_mistake_is_a_file_of_the_grammar(source):
    assert is_in_grammar(source) or has_errors(findings(source))
