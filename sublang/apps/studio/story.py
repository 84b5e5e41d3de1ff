"""The form for the texts that players read: each in every language, and what is lacking."""

from sublang.rules.model.scenario import Json
from sublang.tools.edits import languages
from sublang.tools.edits.source import Source
from sublang.tools.edits.texts import Texts, entries_of


def text_field(texts: Texts) -> Json:
    below = texts.below
    return {
        "name": texts.name,
        "own": bool(texts.written),
        "entries": texts.entries,
        "inherited": entries_of(below),
        "from": texts.source.origins.layer_of(below.place.path).id if below else None,
    }


def story(source: Source, reader: str) -> Json:
    own, main = languages.own_texts(source), source.layer.language
    entries = [entry for texts in own for entry in texts.entries]
    used = dict.fromkeys([main, *source.layer.languages, *source.required_languages])
    return {
        "main": main,
        "usual": languages.typed_in(source, reader),
        "required": source.required_languages,
        "authors": source.resolved.scenario.authors,
        "count": len(entries),
        "lacking": {tag: sum(tag not in entry for entry in entries) for tag in used},
        "texts": [
            {"subject": each.subject._asdict() | {"mode": each.mode}, "field": text_field(each)}
            for each in own
        ],
    }
