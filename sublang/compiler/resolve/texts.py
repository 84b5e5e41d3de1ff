"""Texts in several languages, layer over layer."""

from bisect import bisect
from collections.abc import Callable

from sublang.base.diagnostics import Diagnostic, Related
from sublang.base.text.messages import say
from sublang.compiler.language.layer import Setting
from sublang.compiler.language.repeats import DUPLICATE_STATEMENT
from sublang.rules.model.scenario import Text

Variants = dict[str | None, Setting]


def merge_text(
    variants: Variants, language: str, old: Setting | None, report: Callable[[Diagnostic], None]
) -> Setting:
    """A title or briefing laid over the inherited one.

    Restated without a qualifier, it drops its inherited translations.
    """
    plain, named = variants.get(None), variants.get(language)
    if plain and named:
        related = [Related(say("this one is in '{tag}' too", tag=language), plain.place.location)]
        message = say("this file gives the text in '{tag}' twice", tag=language)
        help = say("keep one of the two, or say with 'language' what the unqualified one is in")
        report(DUPLICATE_STATEMENT.at(named.place.location, message, help, related=related))
    text = dict(old.value) if old and not plain else {}
    for qualifier, setting in variants.items():
        text.pop(qualifier or language, None)
        if setting.value:
            text[qualifier or language] = setting.value[0]
    return (plain or next(iter(variants.values())))._replace(value=text)


def merge_notes(variants: Variants, language: str, old: Setting | None) -> Setting:
    """Notes with their translations.

    A language with as many notes as the original is matched by order. Otherwise a translation
    goes with the note above it.
    """
    inherited: tuple[Text, ...] = old.value if old else ()
    base = variants.get(None) or (None if inherited else variants.get(language))
    notes = [{language: words} for words in base.value] if base else [dict(n) for n in inherited]
    lines = [place.statement.line for place in base.items] if base else []
    for qualifier, setting in variants.items():
        if setting is base or qualifier is None:
            continue
        if not base:
            for note in notes:
                note.pop(qualifier, None)
        by_order = not base or len(setting.value) == len(lines)
        for index, (words, place) in enumerate(zip(setting.value, setting.items, strict=True)):
            slot = index if by_order else bisect(lines, place.statement.line) - 1
            if 0 <= slot < len(notes) and qualifier not in notes[slot]:
                notes[slot][qualifier] = words
            else:
                notes.append({qualifier: words})
    return (base or next(iter(variants.values())))._replace(value=tuple(filter(None, notes)))
