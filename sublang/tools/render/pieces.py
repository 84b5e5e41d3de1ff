"""A long kit, typeset in pieces and then joined: Typst holds all that it lays out in memory."""

import io
import json
from collections.abc import Iterator

from sublang.rules.model.scenario import Json
from sublang.tools.render.typeset import Warn, forget_layouts, typeset, warn_of_missing_letters

_HEAVIEST_PIECE = 250_000  # In characters of data.
_BOX_WEIGHT = 20  # The characters that take as much memory as a box to mark.
_BRIEFING = ("story", "notes", "orders", "events", "markers", "departures")


def typeset_kit(data: Json, warn: Warn | None) -> bytes:
    warn_of_missing_letters(data, warn)
    # A booklet's pages refer to one another, so it stays whole.
    pieces = [] if data["cover"] else list(_pieces(data["games"]))
    if len(pieces) < 2:
        return _pdf(data)
    from pypdf import PdfWriter

    kit, file = PdfWriter(), io.BytesIO()
    for games in pieces:
        kit.append(io.BytesIO(_pdf(data | {"games": games, "pages-before": len(kit.pages)})))
    kit.add_metadata({"/Title": data["games"][0]["name"]})
    kit.write(file)
    return file.getvalue()


def _pdf(data: Json) -> bytes:
    # The sheets are for paper, and tags would double the size of the file.
    pdf: bytes = typeset("kit.typ", data, pdf_tags=False)
    forget_layouts()
    return pdf


def _pieces(games: list[Json]) -> Iterator[list[Json]]:
    """The games of each piece, with only the briefing and the sheets that belong to it."""
    piece: list[Json] = []
    load = 0
    for game in games:
        share: Json | None = None
        for sheet in [None] * game["briefed"] + game["sheets"]:
            weight = _weight(sheet["content"] if sheet else {key: game[key] for key in _BRIEFING})
            if piece and load + weight > _HEAVIEST_PIECE:
                yield piece
                piece, load, share = [], 0, None
            if share is None:
                piece.append(share := game | {"briefed": not sheet, "sheets": [], "crews": []})
            share["sheets"] += [sheet] if sheet else []
            load += weight
    yield piece


def _weight(content: Json) -> int:
    """A rough measure of the memory that a sheet or a briefing takes in Typst."""
    boxes = 0

    def count_boxes(record: Json) -> None:  # Those of `SheetWords.count`.
        nonlocal boxes
        boxes += min(record.get("value", 0), 100)

    text = json.dumps(content | {"words": None}, ensure_ascii=False)
    json.loads(text, object_hook=count_boxes)
    return len(text) + boxes * _BOX_WEIGHT
