"""The languages of a file as a whole: which is the main one, and taking one away."""

from collections.abc import Callable

from sublang.base.diagnostics import Edit
from sublang.compiler.checks.texts import written_texts
from sublang.compiler.language.arguments import language_tag
from sublang.rules.model.vocabulary import TEXTS
from sublang.tools.edits import blocks, statements
from sublang.tools.edits.settings import set_value
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.texts import Texts, mode_around
from sublang.tools.queries.subjects import Subject


def checked_tag(word: str) -> str:
    if tag := language_tag(word.lower()):
        return tag
    raise Declined("not-a-language", word[:48])


def typed_in(source: Source, reader: str) -> str:
    """The language that someone who reads the page in `reader` most likely types in."""
    layer = source.layer
    spoken = (tag for tag in (layer.language, *layer.languages) if tag.partition("-")[0] == reader)
    return next(spoken, layer.language if layer.setting("language") else reader)


def own_texts(source: Source) -> list[Texts]:
    """The titles, briefings and notes that this file has a line of, in its order."""
    keys = (
        (blocks.subject_of(source, found), found.statement.keyword.word, mode_around(found))
        for found in blocks.everything_in(source)
        if found.statement.keyword.word in TEXTS
    )
    return [Texts(source, *key) for key in dict.fromkeys(keys) if _exists(source, *key)]


def _exists(source: Source, subject: Subject, name: str, mode: str | None) -> bool:
    views = source.origins.rules.items()
    mine = (
        rules for (m, team), rules in views if mode in (None, m) and subject.team == (team or "")
    )
    block = next(map(subject.within, mine), None)
    return bool(subject.block and block and name in block.table)


def each_changed(source: Source, change: Callable[[Texts], Source]) -> Source:
    for texts in own_texts(source):
        source = change(Texts(source, texts.subject, texts.name, texts.mode))
    return source


def without_language(source: Source, language: str) -> Source:
    """Removes all texts in one language.

    Declined if a text has no other language, so that nothing but translations is lost.
    """
    if language == source.layer.language:
        raise Declined("out-of-date")  # The page does not offer it.
    spare = []
    for texts in own_texts(source):
        lines = texts.spare_without(language)
        if lines and (alone := [text for text in texts.entries if text.keys() == {language}]):
            raise Declined("only-language", alone[0][language][:48])
        spare += lines
    blocks.refuse_broken(source, spare)
    doomed = blocks.with_emptied(source, (found.statement for found in spare))
    return source.edited(statements.remove_all(source.tree, doomed))


def with_main_language(source: Source, language: str) -> Source:
    """Makes a language the file's main one.

    If the file has that language already, every text keeps its own. If not, the texts that name no
    language are declared to be in it.
    """
    old = source.layer.language
    result = source
    if language != old and language in source.layer.languages:
        found = [each for texts in own_texts(source) for each in texts.written]
        blocks.refuse_broken(source, found)
        result = source.edited(e for texts in own_texts(source) for e in _retagged(texts, language))
    renamed = set_value(result, Subject(), "language", None, [language])
    if result is not source:
        after = [text.items() for text in written_texts(renamed.resolved).values()]
        for text in written_texts(source.resolved).values():
            if not any(text.items() <= each for each in after):
                raise Declined("translate-first")
    return renamed


def _retagged(texts: Texts, language: str) -> list[Edit]:
    said = [found.statement for found in texts.written]
    plain = [each for each in said if not blocks.qualifier_of(each)]
    new = [each for each in said if plain and blocks.qualifier_of(each) == language.lower()]
    return [
        *(Edit(each.locate(), f"{each.keyword.text} {texts.main}") for each in plain),
        *(Edit(each.locate(each.keyword, each.values[0]), each.keyword.text) for each in new),
    ]
