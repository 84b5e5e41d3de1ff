"""The catalogues and the source agree. After a failure here, `make messages` says more."""

import ast
from functools import cache

import pytest
from catalogue_upkeep import (
    CATALOGUES,
    PACKAGE,
    key_of,
    page_messages,
    python_messages,
    read,
    tidied,
    translated,
)

from sublang.text.catalogues import languages
from sublang.text.messages import PLACEHOLDER

each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
LITERALS = {"say": 1, "say_count": 2, "say_in": 2}
COUNTED = {"say_count": {"n"}}
extracted = cache(python_messages)


def names(*sentences):
    return {found[1] for sentence in sentences for found in PLACEHOLDER.finditer(sentence)}


@cache
def calls():
    """The place, function, leading arguments and keywords of each message in the Python."""
    return [
        (f"{path.name}:{node.lineno}", name, node.args[: LITERALS[name]], node.keywords)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in LITERALS
    ]


def literal_calls():
    for place, name, arguments, keywords in calls():
        if all(isinstance(each, ast.Constant) for each in arguments):
            key = ("",) * (name != "say_in") + tuple(each.value for each in arguments)
            yield place, name, key, {each.arg for each in keywords}


def test_every_sentence_is_a_literal_that_babel_finds():
    assert {call[0] for call in calls()} - {call[0] for call in literal_calls()} == set()
    assert {key for _, _, key, _ in literal_calls()} == extracted()


def test_every_sentence_is_given_its_values_and_no_others():
    """One with no values at all is kept in a table, and gets them from `fill`."""
    wrong = [
        place
        for place, name, (_, *forms), given in literal_calls()
        if given and None not in given and (names(*forms) ^ given) - COUNTED.get(name, set())
    ]
    assert wrong == []


@each_catalogue
def test_every_entry_is_a_message_in_the_source(path):
    entries = {key_of(each) for each in read(path) if each.id}
    assert entries - extracted() - page_messages() == set()


@each_catalogue
def test_a_translation_has_the_same_named_values(path):
    for entry in translated(read(path)):
        _, *english = key_of(entry)
        if entry.pluralizable:  # A language may spell out "one".
            assert names(entry.string[-1]) == names(english[-1]), english
            assert names(entry.string[0]) | {"n"} == names(english[0]) | {"n"}, english
        else:
            assert names(entry.string) == names(*english), english


@each_catalogue
def test_a_catalogue_is_as_make_messages_leaves_it(path):
    assert path.read_text("utf-8") == tidied(read(path))


def test_the_languages_are_those_with_a_catalogue():
    assert languages() == ("en", *(path.stem for path in CATALOGUES))
    assert {"fr", "de"} <= set(languages())
