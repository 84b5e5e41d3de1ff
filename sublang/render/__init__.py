"""Charts and sheets to play with, from compiled scenarios.

`mode` is a mode's id, and `language` a tag such as "fr"; by default the document's own. A
document must fit the schema. One that lacks the mode or contradicts itself raises CannotRender.
PNG and PDF raise ModuleNotFoundError without the `print` extra, and call `warn` with the characters
that no font has.
"""

from collections.abc import Sequence

from sublang.diagnostics import SublangError
from sublang.document.loading import load_document
from sublang.render.kit import Kit
from sublang.render.poster import poster
from sublang.render.typeset import Warn, typeset
from sublang.render.values import CannotRender, Json, mode_of
from sublang.render.wording import Wording

__all__ = ["CannotRender", "kit_data", "kit_pdf", "map_png", "map_svg"]


def map_svg(document: Json, mode: str | None = None, language: str | None = None) -> str:
    """The chart of one mode, by default the first, with its title and legend."""
    _require_consistent(document)
    return poster(document, mode_of(document, mode), Wording(document, language))


def map_png(
    document: Json,
    mode: str | None = None,
    language: str | None = None,
    *,
    zoom: float = 2,
    warn: Warn | None = None,
) -> bytes:
    """The same picture, at `zoom` pixels for each of the SVG's."""
    data = {"svg": map_svg(document, mode, language)}
    picture: bytes = typeset("picture.typ", data, warn, format="png", ppi=96 * zoom)
    return picture


def kit_pdf(
    documents: Sequence[Json],
    mode: str | None = None,
    language: str | None = None,
    *,
    paper: str = "a4",
    pack: Json | None = None,
    warn: Warn | None = None,
) -> bytes:
    """The sheets for each scenario, by default in all its modes, on "a4" or "letter".

    With `pack`, a pack's index, they form a booklet with a cover and a table of contents.
    """
    data = kit_data(documents, mode, language, paper=paper, pack=pack)
    # The sheets are for paper, and tags would double the size of the file.
    kit: bytes = typeset("kit.typ", data, warn, pdf_tags=False)
    return kit


def kit_data(
    documents: Sequence[Json],
    mode: str | None = None,
    language: str | None = None,
    *,
    paper: str = "a4",
    pack: Json | None = None,
) -> Json:
    """What the template kit.typ sets."""
    kit, games = Kit(), []
    for document in documents:
        _require_consistent(document)
        for each in [mode_of(document, mode)] if mode else document["modes"]:
            games.append(kit.game(document, each, Wording(document, language)))
    if not games:
        raise CannotRender("there is no scenario to print")
    return kit.data(games, kit.cover(pack, Wording(pack, language)) if pack else None, paper)


def _require_consistent(document: Json) -> None:
    try:
        load_document(document)
    except SublangError as refusal:
        raise CannotRender(refusal.diagnostics[0].message) from None
