"""Importing a map on the page: where the command names a flag, the page asks a question."""

import posixpath
from contextlib import suppress
from functools import partial

from sublang.apps.studio.requests import Fields
from sublang.base.diagnostics import SublangError
from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.messages import joined, say
from sublang.compiler.syntax.decoding import decode
from sublang.rules.model.geometry import Cell
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import SUFFIX
from sublang.tools.commands.importing import import_map
from sublang.tools.commands.naming import id_for
from sublang.tools.commands.reference import builtin_markers
from sublang.tools.importers.choosing import Found
from sublang.tools.importers.formats import find_maps
from sublang.tools.importers.meanings import interpret
from sublang.tools.importers.refusals import Question, Unimportable
from sublang.tools.importers.sketch import ISLAND, WATER, Options

_MOST_CHARTS = 200
_MOST_QUESTIONS = 5  # Which map, its size, its order, its symbols, and the reading itself.


def imported(
    name: str, data: bytes, beside: dict[str, bytes], answers: list[Json], language: str
) -> Json:
    """The scenario made from a map's file, or the question that must be answered first.

    Tilesets are sought in `beside`, by name. `answers` are those to earlier questions.
    """

    def tileset(path: str) -> str | None:
        with suppress(KeyError, SublangError):
            return decode(path, beside[posixpath.basename(path)]).text
        return None

    options = _options(answers)
    stem = posixpath.splitext(name)[0] + (f"-{options.map}" if options.map else "")
    try:
        result = import_map(data, stem, options, tileset)
    except Unimportable as refusal:
        asked = _question_for(refusal, language)
        if asked["choices"]:
            found = find_maps(data, builtin_markers(), tileset)
            for choice in asked["choices"][:_MOST_CHARTS]:
                choice["chart"] = _chart(found, [*answers, choice["answer"]])
        return asked
    account = translate(joined([result.reading, *result.details], "; "), language)
    return {"name": id_for(stem) + SUFFIX, "text": result.source, "account": account}


def _chart(found: Found, answers: list[Json]) -> Json | None:
    """A choice's size and islands, with each later question answered as the page first offers."""
    for _ in range(_MOST_QUESTIONS):
        try:
            sketch = found.read(options := _options(answers))
            meanings = interpret(sketch, options, builtin_markers())
        except Unimportable as doubt:
            question = doubt.question or Question()
            if question.choices:
                answers = [*answers, _answer(question.choices[0][1])]
            elif question.symbols:
                answers = [*answers, {"meanings": [each[::2] for each in question.symbols]}]
            elif question.size:
                answers = [*answers, {"size": list(question.size)}]
            else:
                break
        else:
            width, height = sketch.size
            land = [
                y * width + x for x, y in sketch.cells if sketch.is_island(Cell(x, y), meanings)
            ]
            return {"width": width, "height": height, "islands": sorted(land)}
    return None


def _options(answers: list[Json]) -> Options:
    meanings = dict(pair for answer in answers for pair in answer.get("meanings", ()))
    given = {key: value for answer in answers for key, value in answer.items()}
    size = Fields(given).size("size") if "size" in given else None
    return Options(**given)._replace(meanings=tuple(meanings.items()), size=size)


def _question_for(refusal: Unimportable, language: str) -> Json:
    words = partial(translate, language=language)
    question = refusal.question or Question()
    message = question.problem or refusal.message
    if refusal.line:
        message = say("line {line}: {problem}", line=refusal.line, problem=message)
    advice = [question.advice, *refusal.notes] if refusal.question else [refusal.help]
    return {
        "problem": words(joined(filter(None, [message, *advice]), "\n")),
        "choices": [
            {"label": words(label), "answer": _answer(options)}
            for label, options in question.choices
        ],
        "size": question.size,
        "symbols": [
            {
                "symbol": symbol,
                "label": words(label),
                "meaning": meaning,
                "meanings": _meanings(symbol, meaning, rank, language),
            }
            for rank, (symbol, label, meaning) in enumerate(question.symbols, 1)
        ],
    }


def _answer(options: Options) -> Json:
    unsaid = Options._field_defaults
    given = {key: value for key, value in options._asdict().items() if value != unsaid[key]}
    return given | ({"size": list(options.size)} if options.size else {})


def _meanings(symbol: str, likely: str, rank: int, language: str) -> list[tuple[str, str]]:
    """The meanings that a symbol can be given, with their labels.

    The last is a new marker, which is named after the symbol if that is a word.
    """
    labels: dict[str, str] = {WATER: say("Water"), ISLAND: say("Island")}
    for name, title in builtin_markers("title").items():
        labels[name] = title.get(language, title[ENGLISH])
    words = [symbol.lower()] if symbol.isalpha() and len(symbol) > 2 else []
    own = next(name for name in (likely, *words, f"marker-{rank}") if name not in labels)
    labels[own] = say("A new marker")
    return [(name, translate(label, language)) for name, label in labels.items()]
