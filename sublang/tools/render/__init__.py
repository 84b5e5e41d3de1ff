"""Charts and sheets to play with, from compiled scenarios or the models loaded from them.

`mode` is a mode's id, and `language` a tag such as "fr"; by default the scenario's own. A document
that lacks the mode or does not load raises CannotRender. PNG and PDF raise ModuleNotFoundError
without the `print` extra, and call `warn` with the characters that no font has.
"""

from collections.abc import Collection, Sequence
from typing import TypeVar

from sublang.base.diagnostics import SublangError
from sublang.base.text.messages import listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.document.loading import load_document
from sublang.rules.model.scenario import Json, Mode, PackIndex, Scenario
from sublang.rules.model.vocabulary import SHEETS
from sublang.tools.render.kit import Kit
from sublang.tools.render.pieces import typeset_kit
from sublang.tools.render.poster import poster
from sublang.tools.render.sheet_words import SheetWords
from sublang.tools.render.sheets import arranged
from sublang.tools.render.typeset import Warn, typeset, warn_of_missing_letters

__all__ = ["CannotRender", "kit_data", "kit_pdf", "map_png", "map_svg"]
_Model = TypeVar("_Model", Scenario, PackIndex)


class CannotRender(ValueError):
    """A mode that a scenario lacks, or a document that does not load."""


def map_svg(document: Json | Scenario, mode: str | None = None, language: str | None = None) -> str:
    """The chart of one mode, by default the first, with its title and legend."""
    scenario = _loaded(document, Scenario)
    return poster(scenario, _modes(scenario, mode)[0], SheetWords(scenario.language, language))


def map_png(
    document: Json | Scenario,
    mode: str | None = None,
    language: str | None = None,
    *,
    zoom: float = 2,
    warn: Warn | None = None,
) -> bytes:
    """The picture of `map_svg` as a PNG, at `zoom` pixels for each of the SVG's."""
    data = {"svg": map_svg(document, mode, language)}
    warn_of_missing_letters(data, warn)
    picture: bytes = typeset("picture.typ", data, format="png", ppi=96 * zoom)
    return picture


def kit_pdf(
    documents: Sequence[Json | Scenario],
    mode: str | None = None,
    language: str | None = None,
    *,
    paper: str = "a4",
    pack: Json | PackIndex | None = None,
    warn: Warn | None = None,
    sheets: Collection[str] = SHEETS,
    teams: Collection[str] = (),
) -> bytes:
    """The sheets for each scenario, by default in all its modes, on "a4", "letter" or "a3".

    With `pack`, a pack's index, they form a booklet with a cover and a table of contents, which has
    equal sheets once. `teams` are the ids of the only crews to print for.
    """
    data = kit_data(documents, mode, language, paper=paper, pack=pack, sheets=sheets, teams=teams)
    return typeset_kit(data, warn)


def kit_data(
    documents: Sequence[Json | Scenario],
    mode: str | None = None,
    language: str | None = None,
    *,
    paper: str = "a4",
    pack: Json | PackIndex | None = None,
    sheets: Collection[str] = SHEETS,
    teams: Collection[str] = (),
) -> Json:
    """The data from which the template kit.typ sets the sheets of `kit_pdf`."""
    kit, games = Kit(), []
    for scenario in (_loaded(document, Scenario) for document in documents):
        words = SheetWords(scenario.language, language)
        games += [kit.game(scenario, each, words) for each in _modes(scenario, mode)]
    if not games:
        raise CannotRender(say("there is no scenario to print"))
    known = dict.fromkeys(crew["id"] for game in games for crew in game["crews"])
    for team in teams:
        if team not in known:
            wrong = say("there is no team called {name}; choose {teams}", name=quote(team))
            raise CannotRender(wrong.fill(teams=listing(known)))
    games = [game for game in games if not teams or any(c["id"] in teams for c in game["crews"])]
    if not (games := arranged(games, sheets, teams, is_booklet=bool(pack))):
        raise CannotRender(say("no crew here has such a sheet, so there is nothing to print"))
    info = _loaded(pack, PackIndex).info if pack else None
    cover = kit.cover(info, SheetWords(info.language, language)) if info else None
    return kit.data(games, cover, paper)


def _loaded(document: Json | _Model, kind: type[_Model]) -> _Model:
    try:
        model = load_document(document).model if isinstance(document, dict) else document
    except SublangError as error:
        raise CannotRender(error.diagnostics[0].message) from None
    if not isinstance(model, kind):
        raise CannotRender(say("a scenario and a pack's index cannot stand in for each other"))
    return model


def _modes(scenario: Scenario, mode: str | None) -> list[Mode]:
    if found := [each for each in scenario.modes if mode in (None, each.id)]:
        return found
    message = say("{id} has no {mode} map; it is played {other}", id=scenario.id, mode=mode)
    raise CannotRender(message.fill(other=scenario.modes[0].id))
