"""The page's requests, as plain functions from JSON to JSON or to the bytes of a download.

They know no web server. The page sends its whole text each time, so no session is kept.
"""

import os
from collections.abc import Callable

from sublang.apps.studio import edit_requests, forms, trial
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.view import late_findings, view
from sublang.base import limits
from sublang.base.diagnostics import SublangError
from sublang.base.text.catalogues import ENGLISH, catalogue, languages, translate, translations
from sublang.base.text.labels import column_label
from sublang.base.text.messages import listing, say_in
from sublang.base.text.phrases import quote
from sublang.compiler.project.pipeline import Project
from sublang.compiler.syntax.grids import ISLAND_GLYPHS, WATER_GLYPHS
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import MODES
from sublang.rules.stealth.measure import rounded, sea_of, stealth_map
from sublang.rules.stealth.published import PUBLISHED
from sublang.tools.edits.family import spare_dependants
from sublang.tools.edits.source import Declined
from sublang.tools.generate.boards import Unreachable, quick_board
from sublang.tools.generate.orders import PRESETS, SYMMETRIES

Handler = Callable[[OpenFile, Fields], Json | bytes]


def start(file: OpenFile, _: Fields) -> Json:
    """The page's setup: the file's name, and the tables and catalogues that never change."""
    return {
        "name": os.path.basename(file.path),
        "key": file.key,
        "modes": MODES,
        "columns": [column_label(x) for x in range(limits.MAP_SIDE)],
        "glyph_kinds": dict.fromkeys(WATER_GLYPHS, "wet") | dict.fromkeys(ISLAND_GLYPHS, "dry"),
        "presets": list(PRESETS),
        "symmetries": list(SYMMETRIES),
        "table": forms.table(),
        "languages": translations(say_in("the name of this language", "English")),
        "catalogues": catalogues(),
    }


def catalogues() -> Json:
    return {each: catalogue(each).entries for each in languages() if each != ENGLISH}


def examine(file: OpenFile, request: Fields) -> Json:
    """The text after the request's edit, if it has one, and the view of that text."""
    source = request.source(file.path)
    is_painted = False
    if request.has("edit"):
        edit = Fields(request.fields["edit"])
        source = edit_requests.edited(source, edit, request.language())
        is_painted = edit.take("kind", str) in edit_requests.MAP_EDITS
    wanted = request.one_of("forms", (*MODES, "both")) if request.has("forms") else None
    team, event = request.optional("team"), request.optional("event")
    shown = view(file, source.text, wanted, request.language(), team, event)
    if is_painted:  # A stroke cannot wait for a question, so the page asks afterwards.
        titles = [each["example"] for each in shown["findings"] if each["example"]]
        shown["broken_examples"] = translate(listing(titles, "and", most=4), request.language())
    return {"text": source.text, "view": shown | {"guessed_lines": file.guessed_lines(source.text)}}


def deletion(file: OpenFile, request: Fields) -> Json:
    """The consequences and losses of deleting a block, for the page to ask first."""
    language = request.language()
    source = request.source(file.path)
    plan = edit_requests.deletion(source, request, language)
    spare_dependants(source, plan.source)
    told = [translate(sentence, language) for sentence in plan.consequences]
    return {"consequences": told, "losses": [loss._asdict() for loss in plan.losses]}


def disk(file: OpenFile, request: Fields) -> Json:
    """The file's revision, and its text unless the page knows that revision."""
    try:
        text, revision = file.read()
    except SublangError as error:
        problem = translate(error.diagnostics[0].message, request.language())
        return {"revision": file.revision(), "text": None, "problem": problem}
    return {"revision": revision, "text": None if revision == request.fields.get("known") else text}


def save(file: OpenFile, request: Fields) -> Json:
    text, recode = request.source(file.path).text, request.fields.get("recode") is True
    revision, recoded = file.save(text, request.take("revision", str), recode)
    return {"revision": revision, "recoded": recoded}


def attempt(file: OpenFile, request: Fields) -> Json:
    """The reach and blast of a weapon that is tried on the map."""
    return trial.try_weapon(request.source(file.path), request)


def stealth(file: OpenFile, request: Fields) -> Json:
    source = request.source(file.path)
    board, crossing = sea_of(trial.charted_mode(source, request))
    overall, starts = stealth_map(board, crossing)
    return {
        "stealth": overall and rounded(overall),
        "heat": [value and rounded(value) for row in starts for value in row],
        "findings": late_findings(source, request.language()),
        "published": PUBLISHED.get((board.width, board.height), {}),
    }


def generate(_: OpenFile, request: Fields) -> Json:
    symmetry = request.one_of("symmetry", SYMMETRIES) if request.has("symmetry") else None
    preset, seed = PRESETS[request.one_of("preset", PRESETS)], request.take("seed", int)
    try:
        board = quick_board(*request.size("size"), preset, seed, symmetry)
    except Unreachable:
        raise Declined("too-small") from None
    return {"cells": list(board.cells(board.islands))}


def compiled(file: OpenFile, request: Fields, *, quick: bool = True) -> Json:
    """The text's document. A game does not wait for the analysis, as a download does."""
    from sublang.tools.commands.compiling import compile_resolved

    project = Project({file.path: request.source(file.path).text})
    try:
        return compile_resolved(project.examine(file.path, quick=quick).playable())
    except SublangError:
        raise Declined("has-errors") from None


def _decline_for_letters(letters: list[str]) -> None:
    raise Declined("missing-letters", listing(map(quote, letters), "and", most=12))


def download(file: OpenFile, request: Fields) -> bytes:
    """The scenario as JSON, SVG, PNG or PDF. With `careful`, declines letters that no font has."""
    from sublang.compiler.document.serialising import encode
    from sublang.tools import render

    kind = request.one_of("kind", ("json", "svg", "png", "pdf"))
    mode, language = request.mode(), request.language()
    document = compiled(file, request, quick=False)
    if kind in ("svg", "png") and mode not in (None, *(each["id"] for each in document["modes"])):
        raise Declined("no-map")
    warn = _decline_for_letters if request.has("careful") else None
    try:
        if kind == "pdf":
            return render.kit_pdf([document], language=language, warn=warn)
        if kind == "png":
            return render.map_png(document, mode, language, warn=warn)
    except ModuleNotFoundError as missing:
        raise Declined("needs-print", missing.name or "") from None
    return render.map_svg(document, mode, language).encode() if kind == "svg" else encode(document)


def playtest(file: OpenFile, request: Fields) -> Json:
    from sublang.apps.studio import playtests

    return playtests.playtest(file, request)


def replay(file: OpenFile, request: Fields) -> Json:
    from sublang.apps.studio import playtests

    return playtests.replay(file, request)


QUICK: tuple[Handler, ...] = (start, examine, deletion, disk, save, attempt, compiled)
# The slow handlers run in workers, and use nothing of the file but its path.
SLOW: tuple[Handler, ...] = (stealth, generate, download, playtest, replay)
