"""Checks on what players will read."""

from collections.abc import Iterator
from itertools import filterfalse, islice

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import Message, listing, say
from sublang.compiler.checks.registry import finds
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.scenario import Resolved
from sublang.compiler.syntax.tree import comment_on, walk
from sublang.rules.model.scenario import Text
from sublang.rules.model.vocabulary import TEXTS

STAND_IN = "// to translate"  # Marks a copy that stands in for a translation.
_MOST_NAMED = 8
_BLOCKS_WITH_TEXTS = ("define", "system", "marker", "team", "track", "event", "victory")
TEXT_KEYWORDS = (*TEXTS, *_BLOCKS_WITH_TEXTS, "language")


def written_texts(resolved: Resolved) -> dict[Place, Text]:
    """Each text that a scenario's designer wrote, with its translations."""
    origins = resolved.origins
    texts: dict[Place, Text] = {}
    for rules in dict.fromkeys(origins.rules.values()):
        for block in rules.changed_blocks():
            for name in TEXTS:
                setting = block.settings.get(name)
                if setting and name in block.table and origins.is_written(setting):
                    each = setting.value if name == "note" else (setting.value,)
                    places = [*setting.items, *[setting.place] * len(each)]
                    for place, text in zip(places, each, strict=False):
                        texts.setdefault(place, text)
    return {place: text for place, text in texts.items() if text}


def add_text(keyword: str, language: str) -> Message:
    return say("add: {line}", line=f'{keyword} {language} "..."')


MISSING_TRANSLATION = declare(
    "missing-translation",
    "hint",
    say("A text lacks a language that the file's other texts have."),
    why=say("Players of that language would get a sheet that switches language halfway."),
    bad='title "Fog"\ntitle fr "Brume"\nbriefing "Find them."',
    good='title "Fog"\ntitle fr "Brume"\nbriefing "Find them."\nbriefing fr "Trouvez-les."',
)


@finds(MISSING_TRANSLATION, *TEXT_KEYWORDS)
def _missing_translation(resolved: Resolved) -> Iterator[Diagnostic]:
    own = resolved.origins.own
    languages = own.languages
    if len(languages) < 2:
        return
    for place, text in written_texts(resolved).items():
        missing = list(islice(filterfalse(text.__contains__, languages), _MOST_NAMED))
        if missing and place.path == own.path:
            keyword = place.statement.keyword.word
            message = say("this {keyword} is not given in {languages}")
            message = message.fill(keyword=keyword, languages=listing(missing))
            yield MISSING_TRANSLATION.at(place.location, message, add_text(keyword, missing[0]))


UNTRANSLATED_TEXT = declare(
    "untranslated-text",
    "warning",
    say("A text is marked '// to translate'."),
    why=say(
        "Where a language must have a text, the studio writes a copy with this comment. Players "
        "of that language would get the copy."
    ),
    bad='title "Fog"\ntitle fr "Fog" // to translate',
    good='title "Fog"\ntitle fr "Brume"',
)


@finds(UNTRANSLATED_TEXT)
def _untranslated_text(resolved: Resolved) -> Iterator[Diagnostic]:
    tree = resolved.origins.own.tree
    marked = {line for line in tree.comments if comment_on(tree, line) == STAND_IN}
    for statement in walk(tree.statements) if marked else ():
        if statement.line in marked and statement.keyword.word in TEXTS:
            yield UNTRANSLATED_TEXT.at(
                statement.extent,
                say("this text is a copy that has not been translated"),
                say("translate it under Story in the studio, or here and delete the comment"),
            )
