"""Applies an edit that the page asks for, by its kind."""

from collections.abc import Callable, Collection

from sublang.apps.studio import event_forms
from sublang.apps.studio.forms import FIELDS
from sublang.apps.studio.requests import Fields, malformed
from sublang.apps.studio.sides import requests as sides
from sublang.base.diagnostics import fix_of
from sublang.base.text.catalogues import translate
from sublang.compiler.language.table import BLOCKS
from sublang.rules.model.geometry import Board
from sublang.rules.model.vocabulary import BRUSHES, MODES, TEXTS
from sublang.tools.edits import creating, deleting, languages, painting, statements
from sublang.tools.edits.consequences import choose, settled
from sublang.tools.edits.family import spare_dependants
from sublang.tools.edits.fixes import failing_examples, fix_for
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.texts import Texts
from sublang.tools.queries.subjects import Subject

MAP_EDITS = ("paint", "islands", "resize", "add-map")


def edited(source: Source, edit: Fields, language: str) -> Source:
    result = _edited_alone(source, edit, language)
    if not edit.has("break_others"):
        spare_dependants(source, result, is_painting=edit.take("kind", str) in MAP_EDITS)
    return result


def _edited_alone(source: Source, edit: Fields, language: str) -> Source:
    match edit.take("kind", str):
        case "paint":
            brush, marker = edit.one_of("brush", BRUSHES), edit.optional("marker") or ""
            return painting.paint(source, edit.mode(), brush, edit.cells("cells"), marker)
        case "islands":
            board = Board(*edit.size("size"))
            board = board._replace(islands=board.bits(edit.cells("cells")))
            since = Source(source.path, edit.take("since", str)) if edit.has("since") else None
            return painting.replace_islands(source, edit.mode(), board, since)
        case "resize":
            # Resizes in a row all start from the text before the first, so none cuts for good.
            run = Fields(edit.fields.get("run", {}))
            if run.optional("after") == source.text:
                source = Source(source.path, run.take("before", str))
            return painting.resize(source, edit.mode(), edit.size("size"), edit.size("sector"))
        case "add-map":
            return painting.add_map(source, edit.one_of("mode", MODES))
        case "set" | "create" | "text" | "main-language" | "remove-language":
            return _edited_and_settled(_with_form_edit, source, edit, language)
        case "event" | "deck" | "move-event" | "new-event" | "new-track" | "new-deck":
            return _edited_and_settled(event_forms.edited, source, edit, language)
        case "team" | "allies" | "victory" | "engineer":
            return _edited_and_settled(sides.edited, source, edit, language)
        case "delete":
            return deletion(source, edit, language).source
        case "drop-examples":
            return source.edited(statements.remove_all(source.tree, failing_examples(source)))
        case "fix":
            wanted = edit.take("check", str), edit.take("title", str), edit.take("line", int)
            path = source.path
            for found in source.examined.diagnostics:
                fix = fix_for(source, found)
                title = fix and translate(fix.title, language)
                if fix and found.path == path and (found.check, title, found.line) == wanted:
                    fixed = source.edited(fix.edits)
                    return fixed if fix_of(found) else settled(source, fixed, language)
            raise Declined("out-of-date")
    raise malformed("kind")


def deletion(source: Source, fields: Fields, language: str) -> deleting.Deletion:
    subject = Subject(fields.one_of("block", deleting.KINDS), fields.take("name", str))
    return deleting.delete(source, subject, language)


def _edited_and_settled(
    form: Callable[[Source, Fields, str], Source], source: Source, edit: Fields, language: str
) -> Source:
    changed = form(source, edit, language)
    return settled(source, changed, language, drop_examples=edit.has("drop_examples"))


def _with_form_edit(source: Source, edit: Fields, language: str) -> Source:
    match edit.take("kind", str):
        case "create":
            title, like = edit.take("title", str), edit.optional("like")
            return creating.create(source, title, like, language=language)
        case "main-language":
            return languages.with_main_language(source, _language_tag(edit))
        case "remove-language":
            return languages.without_language(source, _language_tag(edit))
        case "text":
            if edit.optional("block") == "victory":
                return sides.with_notes(source, edit, lambda own: _with_text_edit(own, edit))
            return _with_text_edit(source, edit)
    subject = _subject(edit, FIELDS)
    name = edit.one_of("parameter", [row.name for row in FIELDS[subject.block]])
    words = edit.each("words", str) if edit.has("words") else None
    agreed = edit.has("drop_settings")
    return choose(
        source, subject, name, edit.mode(), words, drop_settings=agreed, language=language
    )


def _with_text_edit(source: Source, edit: Fields) -> Source:
    """The source with one of its texts set or removed.

    An edit without a language removes a note; without an index too, all this file's lines of it.
    """
    subject = _subject(edit, [*FIELDS, "victory"])
    name = edit.one_of("parameter", [each for each in TEXTS if each in BLOCKS[subject.block]])
    texts = Texts(source, subject, name, edit.mode())
    if edit.has("keep") and name == "note":
        return texts.with_inherited_notes()
    if not edit.has("index"):
        return texts.reset()
    if (index := edit.take("index", int)) < 0:
        raise malformed("index")
    # An edit that was sent just before this one may have moved the note that the page showed.
    notes, shown = texts.entries, edit.fields.get("shown")
    if shown in notes and notes[index : index + 1] != [shown]:
        index = notes.index(shown)
    if not edit.has("tag"):
        return texts.without_note(index)
    return texts.with_text(_language_tag(edit), edit.take("words", str), index)


def _subject(edit: Fields, blocks: Collection[str]) -> Subject:
    subject = Subject(edit.one_of("block", blocks), edit.take("name", str))
    return subject.for_team(edit.optional("team"))


def _language_tag(edit: Fields) -> str:
    return languages.checked_tag(edit.take("tag", str))
