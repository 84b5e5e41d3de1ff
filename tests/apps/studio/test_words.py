"""The page has words for everything, in each of its languages."""

import re

import pytest
from base.text.catalogue_upkeep import (
    CATALOGUES,
    PACKAGE,
    PAGE,
    key_of,
    page_messages,
    read,
    translated,
)

from sublang.apps.studio.forms import table
from sublang.tools.generate.orders import PRESETS, SYMMETRIES


def found_in(paths, pattern):
    return {word for path in paths for word in re.findall(pattern, path.read_text("utf-8"))}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_nothing_that_the_page_says_is_missing(path):
    assert page_messages() - set(map(key_of, translated(read(path)))) == set()
    helps = [row["help"] for rows in table().values() for row in rows.values()]
    assert [each["en"] for each in helps if path.stem not in each] == []


def test_the_page_has_a_sentence_for_each_word_that_the_server_sends():
    def sentences(name):
        return found_in([PAGE / name], r'(?m)^  "?([\w-]+)"?: say')

    sources = [*PACKAGE.rglob("*.py"), *PAGE.rglob("*.js")]
    assert found_in(sources, r'(?:Declined|\brefusal)\("([\w-]+)"') <= sentences("refusals.js")
    assert {*PRESETS, *SYMMETRIES} <= sentences("palette.js")


def test_every_sentence_of_the_page_is_a_literal_with_its_values():
    call = re.compile(r'\b(?:say\(|sayIn\(\s*"[^"]+",)\s*"([^"]+)"(?:,\s*\{([^}]*)\})?,?\s*\)')
    for path in set(PAGE.rglob("*.js")) - {PAGE / "words.js"}:
        text = path.read_text("utf-8")
        calls = call.findall(text)
        assert len(calls) == len(re.findall(r"\bsay(?:In)?\(", text)), path.name
        for sentence, values in calls:
            named = set(re.findall(r"(?:^|,)\s*(\w+)", values))
            assert set(re.findall(r"\{(\w+)\}", sentence)) == named, sentence
