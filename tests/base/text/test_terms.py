"""A turn is one crew's, and a round is one turn for every crew, in each language."""

import re

import pytest
from base.text.catalogue_upkeep import CATALOGUES, read

from sublang.base.text.guesses import TYPED, likely
from sublang.base.text.messages import PLACEHOLDER

ROUND = {"fr": r"\bmanches?\b", "de": r"\bRunden?\b"}
ENGLISH_ROUND = r"(?<!all )(?<!goes )(?<!gets )(?<!size )(?<!sheet )\brounds?\b"


def says(pattern, sentences):
    text = sentences if isinstance(sentences, str) else " ".join(sentences)
    return bool(re.search(pattern, PLACEHOLDER.sub("", text), re.IGNORECASE))


@pytest.mark.parametrize(
    "path", [each for each in CATALOGUES if each.stem in ROUND], ids=lambda path: path.stem
)
def test_a_translation_says_round_where_the_english_does(path):
    unlike = [
        (message.id, message.string)
        for message in read(path)
        if message.context != TYPED
        and says(ENGLISH_ROUND, message.id) != says(ROUND[path.stem], message.string)
    ]
    assert unlike == []


@pytest.mark.parametrize("word", ["rounds", "manches", "Runden"])
def test_the_sheets_word_for_time_leads_to_the_keyword(word):
    assert likely(word, ("turns", "minutes")) == "turns"
