"""The rows of choices, held against the language's own reader."""

import pytest
from support import DEMO, scenario

from sublang.compiler.language.table import BLOCKS
from sublang.tools.edits.source import Source
from sublang.tools.queries.statement_menus import StatementMenus, statement_patterns, words_in

KEYWORDS = {
    "victory": ["sink", "reach", "have", "after"],
    "event": [row.name for row in BLOCKS["event"].values() if row.kind in ("when", "body")],
}


def offer(block, names=("one", "two")):
    return StatementMenus(
        statement_patterns(block, KEYWORDS[block]), lambda *_: {name: {} for name in names}
    )


def read(block, line):
    opening = "event some" if block == "event" else block
    source = Source(DEMO, scenario(f"{opening} {{ {line} }}"))
    assert source.layer.diagnostics == []
    return words_in(block, source.tree.statements[-1].body[0])


@pytest.mark.parametrize("block", KEYWORDS)
def test_whatever_the_choices_lead_to_is_read_back_as_it_was_chosen(block):
    offered, seen = offer(block), set()
    waiting = [each["words"] for each in offered.starters()]
    while waiting:
        if (words := waiting.pop()) not in seen:
            seen.add(words)
            assert read(block, " ".join(words)) == words
            waiting += [o["words"] for slot in offered.slots(words, block) for o in slot["options"]]
    assert len(seen) > len(offered.patterns)


def test_spellings_that_usage_lines_leave_out_are_understood():
    assert read("victory", "AFTER real-time 1 minute then win") == ("after", "1", "minutes", "win")


def test_another_keyword_keeps_the_values_that_fit():
    keyword, *_ = offer("event").slots(("gain", "two", "3"), "event")
    assert ("lose", "two", "3") in [each["words"] for each in keyword["options"]]


def test_a_pattern_with_nothing_to_name_is_not_offered():
    assert [each["word"] for each in offer("victory", ()).starters()] == ["sink", "after"]
