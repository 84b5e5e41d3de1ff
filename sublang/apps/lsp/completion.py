"""The keywords, names, values and files that can be typed at the cursor."""

import os
from collections.abc import Iterator
from itertools import chain

from lsprotocol import types
from lsprotocol.types import CompletionItem
from lsprotocol.types import CompletionItemKind as Kind

from sublang.apps.lsp.snapshot import Snapshot, markup_content
from sublang.base.diagnostics import Location, span
from sublang.base.text.catalogues import translate
from sublang.base.text.messages import say
from sublang.base.text.phrases import printable
from sublang.compiler.checks.discovery import all_checks
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.project.packs import is_pack_file
from sublang.compiler.project.pipeline import Examined
from sublang.compiler.resolve.rules import Merged
from sublang.compiler.resolve.systems import actions_listed_by
from sublang.rules.model.vocabulary import FILE_KINDS, MODES, SUFFIX
from sublang.tools.commands.explaining import FILE_KIND_HELP
from sublang.tools.queries.cursor import Spot, spot_being_typed
from sublang.tools.queries.event_patterns import LISTS, decks_of, is_of_the_sea, sea_patterns
from sublang.tools.queries.expectation import Expectation, expected_at
from sublang.tools.queries.hover import describe_parameter, refusal_help
from sublang.tools.queries.markup import Markup
from sublang.tools.queries.names import Name, names_of, origins_of, rules_at
from sublang.tools.queries.statement_menus import keywords_of
from sublang.tools.queries.subjects import subject_at
from sublang.tools.queries.values_in_force import has_use_for


def completions(snapshot: Snapshot, at: Location, markup: Markup) -> list[CompletionItem]:
    examined = snapshot.examine(at.path)
    kind = examined.layer.kind if examined.layer else ""
    spot = spot_being_typed(kind, at.path, snapshot.lines(at.path), at.line, at.column)
    if spot is None or spot.value is None:
        return []
    start = spot.value.column
    items: Iterator[CompletionItem]
    if spot.value.quoted:
        typed = snapshot.lines(at.path)[at.line - 1][start : at.column - 1]
        start += typed.rfind("/") + 2
        items = _file_items(spot, at.path, typed.rpartition("/")[0])
    else:
        expected = expected_at(spot, examined.resolved)
        keywords = _keyword_items(examined, spot, markup) if spot.on_keyword else ()
        names = _name_items(snapshot, examined, spot, expected, markup)
        items = chain(keywords, names, _word_items(spot, expected))
        if any(map(is_of_the_sea, _blocks_around(examined, spot))):
            items = (item for item in items if _suits_the_sea(item, spot))
    # Editors differ on whether a hyphen ends a word, so the text to replace is spelled out.
    replaced = snapshot.range(span(at.path, at.line, start, at.column - start))
    unique: dict[str, CompletionItem] = {}
    for item in items:
        item.text_edit, item.sort_text = types.TextEdit(replaced, item.label), f"{len(unique):04}"
        item.detail = item.detail and translate(item.detail, markup.language)
        unique.setdefault(item.label, item)
    return list(unique.values())


def _blocks_around(examined: Examined, spot: Spot) -> list[Merged]:
    """The block that the spot is in, as each mode and team has it."""
    if not ((subject := subject_at(spot)) and examined.resolved):
        return []
    return list(filter(None, map(subject.within, rules_at(origins_of(examined), spot).values())))


def _suits_the_sea(item: CompletionItem, spot: Spot) -> bool:
    keyword = item.label if spot.on_keyword else spot.statement.keyword.word
    if item.kind == Kind.Value or not any(keyword in each for each in LISTS.values()):
        return True
    return any(item.label in keywords_of(way) for way in sea_patterns([keyword]))


def _keyword_items(examined: Examined, spot: Spot, markup: Markup) -> Iterator[CompletionItem]:
    statements = examined.layer.tree.statements if examined.layer else []
    if all(each.line >= spot.statement.line for each in statements) and not spot.outer:
        for kind in FILE_KINDS:
            if (kind == "pack") == is_pack_file(examined.path):
                help = markup_content(markup, markup.text(FILE_KIND_HELP[kind]))
                yield CompletionItem(kind, kind=Kind.Keyword, detail="ID", documentation=help)
        return
    blocks = _blocks_around(examined, spot)
    for name, parameter in BLOCKS.get(spot.block, {}).items():
        is_of_use = not blocks or any(has_use_for(block, parameter) for block in blocks)
        if is_of_use and parameter.kind != "step":
            help = markup_content(
                markup, *describe_parameter(markup, examined, spot, parameter, name)[1:]
            )
            yield CompletionItem(
                name, kind=Kind.Keyword, detail=parameter.usage, documentation=help
            )


def _name_items(
    snapshot: Snapshot, examined: Examined, spot: Spot, expected: Expectation, markup: Markup
) -> Iterator[CompletionItem]:
    listed = {value.word for value in spot.before}
    for kind in expected.kinds:
        for name in names_of(kind, snapshot.project, examined, spot, markup.language):
            fits = (
                _is_allowed_here(name, spot)
                if expected.among is None
                else name.word in expected.among
            )
            # A card can be drawn again, once its deck is shuffled.
            if fits and (kind == "event" or name.word.lower() not in listed):
                help = markup_content(markup, markup.text(name.about)) if name.about else None
                detail = printable(translate(name.summary, markup.language)[:100]) or kind
                yield CompletionItem(name.word, kind=Kind.Value, detail=detail, documentation=help)


def _word_items(spot: Spot, expected: Expectation) -> Iterator[CompletionItem]:
    for word in expected.words:
        if f"{word}s" not in expected.words:  # `1 turn` is understood, but need not be offered.
            yield CompletionItem(word, kind=Kind.EnumMember, detail=refusal_help(spot, word))
    for word in expected.qualifiers:
        detail = say("for this mode only") if word in MODES else say("for this language only")
        yield CompletionItem(word, kind=Kind.EnumMember, detail=detail)


def _is_allowed_here(name: Name, spot: Spot) -> bool:
    """Whether a name is worth offering: the checks would not refuse it here at once."""
    keyword = spot.statement.keyword.word
    if name.kind == "check":
        return all_checks()[name.word].level != "error"
    if name.block and name.kind == "event":
        return bool(decks_of(name.block))
    if name.block and name.kind == "system":
        if keyword == "equipment":
            return bool(name.block["role"] == "upgrade" and name.block["enabled"])
        is_hit = keyword == "when" and spot.statement.values[0].word == "hit"
        if actions := actions_listed_by("hit" if is_hit else keyword):
            return name.block["action"] in actions
    return True


def _file_items(spot: Spot, own: str, folder: str) -> Iterator[CompletionItem]:
    if not spot.parameter or spot.parameter.kind != "sources":
        return
    try:
        with os.scandir(os.path.join(os.path.dirname(own), folder)) as listing:
            entries = sorted((entry.name, entry.path, entry.is_dir()) for entry in listing)
    except (OSError, ValueError):
        return
    for name, path, is_folder in entries:
        if name.startswith(".") or '"' in name or not name.isprintable():
            continue
        if is_folder:
            yield CompletionItem(f"{name}/", kind=Kind.Folder)
        elif name.lower().endswith(SUFFIX) and path != own and not is_pack_file(path):
            yield CompletionItem(name, kind=Kind.File)
