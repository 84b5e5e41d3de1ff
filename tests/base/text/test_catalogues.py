"""The catalogues and the source agree. After a failure here, `make messages` says more."""

import ast
from functools import cache
from gettext import c2py

import pytest
from base.text.catalogue_upkeep import (
    CATALOGUES,
    PACKAGE,
    key_of,
    page_messages,
    python_messages,
    read,
    tidied,
    translated,
    typed_words,
)

from sublang.base.text.catalogues import catalogue, languages
from sublang.base.text.messages import PLACEHOLDER

each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
LITERALS = {"say": 1, "say_count": 2, "say_in": 2}
extracted = cache(python_messages)


def names(*sentences):
    return {found[1] for sentence in sentences for found in PLACEHOLDER.finditer(sentence)}


@cache
def calls():
    return [
        (f"{path.relative_to(PACKAGE)}:{node.lineno}", node)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
    ]


def calls_of(name):
    def called(function):
        return getattr(function, "id", None) or getattr(function, "attr", None)

    return [(place, node) for place, node in calls() if called(node.func) == name]


def literal_calls():
    """The place, function, catalogue key and names of the values of each message in the Python."""
    for name, count in LITERALS.items():
        for place, node in calls_of(name):
            assert all(isinstance(each, ast.Constant) for each in node.args[:count]), place
            key = ("",) * (name != "say_in") + tuple(each.value for each in node.args[:count])
            yield place, name, key, {each.arg for each in node.keywords}


def test_every_sentence_is_a_literal_that_babel_finds():
    assert {key for _, _, key, _ in literal_calls()} == extracted()


def test_every_sentence_is_given_its_values_and_no_others():
    """A value may also come later, from a call of `fill`."""
    later = {each.arg for _, node in calls_of("fill") for each in node.keywords}
    unpacking = {
        place.partition(":")[0]
        for place, node in calls_of("fill")
        if any(each.arg is None for each in node.keywords)
    }
    wrong = []
    for place, name, (_, *forms), given in literal_calls():
        needed = names(*forms) - ({"n"} if name == "say_count" else set())
        is_open = None in given or place.partition(":")[0] in unpacking  # Hidden behind a **.
        if given - {None} - needed or (needed - given - later and not is_open):
            wrong.append(place)
    assert wrong == []


@each_catalogue
def test_every_entry_is_a_message_in_the_source(path):
    entries = {key_of(each) for each in read(path) if each.id}
    assert entries - extracted() - page_messages() - typed_words() == set()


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


@each_catalogue
def test_the_product_reads_a_catalogue_as_babel_does(path):
    by_babel = read(path)
    entries, form_for = catalogue(path.stem)
    assert {
        (context, each): forms for context in entries for each, forms in entries[context].items()
    } == {
        key_of(each)[:2]: list(each.string) if each.pluralizable else [each.string]
        for each in translated(by_babel)
    }
    assert list(map(form_for, range(30))) == list(map(c2py(by_babel.plural_expr), range(30)))


def test_the_languages_are_those_with_a_catalogue():
    assert languages() == ("en", *(path.stem for path in CATALOGUES))
    assert {"fr", "de"} <= set(languages())
