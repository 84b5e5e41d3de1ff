"""One sheet of a kit as PNG pictures, for virtual tabletops."""

import json
from hashlib import sha256
from typing import NamedTuple

from sublang.rules.model.scenario import Json
from sublang.tools.render.typeset import typeset

_PIXELS_PER_INCH = 150
_NO_CREWS: Json = {"sheets": [], "crews": [], "hands": []}


class LoneSheet(NamedTuple):
    data: Json  # For kit.typ, with nothing that the sheet does not show.
    key: str  # The same for equal sheets, whichever kit they are from.

    def pngs(self) -> list[bytes]:
        """A picture for each page."""
        pages = typeset("kit.typ", self.data, format="png", ppi=_PIXELS_PER_INCH)
        return pages if isinstance(pages, list) else [pages]


def briefing_alone(kit: Json, game: Json) -> LoneSheet:
    return _alone(kit, game | _NO_CREWS | {"shows-sea": False})


def sea_alone(kit: Json, game: Json) -> LoneSheet:
    """The sheet that all crews keep together, and then the cards of any decks."""
    return _alone(kit, game | _NO_CREWS | {"briefed": False, "shows-sea": True})


def sheet_alone(kit: Json, game: Json, sheet: Json) -> LoneSheet:
    """The sheet names no crew and no game, so that it can serve several."""
    frame = {key: game[key] for key in ("language", "words")} | {"name": "", "mode": ""}
    return _alone(kit, frame | {"briefed": False, "sheets": [sheet | {"number": 0, "crews": []}]})


def _alone(kit: Json, game: Json) -> LoneSheet:
    shown: dict[str, int] = {}

    def renumbered(record: Json) -> Json:  # Those of `Kit.picture`.
        if "index" not in record:
            return record
        return record | {"index": shown.setdefault(kit["pictures"][record["index"]], len(shown))}

    text = json.dumps(kit | {"games": [game], "pictures": None})
    data = json.loads(text, object_hook=renumbered) | {"pictures": list(shown)}
    return LoneSheet(data, sha256(json.dumps(data).encode()).hexdigest()[:16])
