"""Every message is in every catalogue. test_catalogues.py holds each to the English's values."""

import pytest
from base.text.catalogue_upkeep import (
    CATALOGUES,
    key_of,
    page_messages,
    python_messages,
    read,
    translated,
    typed_words,
)

from sublang.base.text.messages import PLACEHOLDER


def values(sentence):
    return {found[0] for found in PLACEHOLDER.finditer(sentence)}


@pytest.fixture(scope="module")
def messages():
    return python_messages() | page_messages() | typed_words()


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_every_message_is_translated(path, messages):
    assert sorted(messages - set(map(key_of, translated(read(path))))) == []


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_every_value_keeps_its_format(path):
    for entry in translated(read(path)):
        form = entry.string[-1] if entry.pluralizable else entry.string
        assert values(form) == values(key_of(entry)[-1]), entry.id
