"""A long kit or booklet, typeset in pieces: Typst holds all that it lays out in memory."""

import json
from collections.abc import Iterator

from sublang.rules.model.scenario import Json
from sublang.tools.render.typeset import Warn, forget_layouts, typeset, warn_of_missing_letters

_HEAVIEST_PIECE = 250_000  # In characters of data.
_BOX_WEIGHT = 20  # The characters that take as much memory as a box to mark.
_CHART_LIGHTNESS = 40  # So many characters of a chart's SVG take as much as one of data.
_BRIEFING = ("chart", "story", "notes", "orders", "events", "markers", "departures", "sea")
_MOST_PASSES = 5  # As in Typst. A page number's digits can lengthen a page, and so move others.


def typeset_kit(data: Json, warn: Warn | None) -> bytes:
    warn_of_missing_letters(data, warn)
    pieces = [data | {"games": games, "contents": []} for games in _pieces(data)]
    if len(pieces) < 2:
        return _pdf(data)
    from sublang.tools.render.binding import Part, bound

    if data["cover"]:
        pieces.insert(0, data | {"games": []})
    parts: dict[int, tuple[Json, Part]] = {}
    pages: dict[str, int] = {}
    for _ in range(_MOST_PASSES):
        earlier, before = dict(pages), 0
        for index, piece in enumerate(pieces):
            elsewhere = {label: pages.get(label, 0) for label in _labels_elsewhere(piece)}
            place = {"pages-before": before, "pages-elsewhere": elsewhere}
            if index not in parts or parts[index][0] != place:
                continues = bool(piece["games"]) and piece["games"][0]["continued"]
                parts[index] = place, Part(_pdf(_with_own_pictures(piece) | place), continues)
            part = parts[index][1]
            pages |= {label: before + page for label, page in part.labelled_pages.items()}
            before += part.length
        if pages == earlier:
            break
    return bound([part for _, part in parts.values()])


def _pdf(data: Json) -> bytes:
    # The sheets are for paper, and tags would double the size of the file.
    pdf: bytes = typeset("kit.typ", data, pdf_tags=False)
    forget_layouts()
    return pdf


def _pieces(data: Json) -> Iterator[list[Json]]:
    """The games of each piece, with only the briefing and the sheets that belong to it."""
    piece: list[Json] = []
    load = 0
    for game in data["games"]:
        share: Json | None = None
        sheets = [None] * game["briefed"] + game["sheets"]
        briefing = {key: game[key] for key in _BRIEFING}
        contents = (sheet["content"] if sheet else briefing for sheet in sheets)
        weights = [_weight(content, data["pictures"]) for content in contents]
        for index, (sheet, weight) in enumerate(zip(sheets, weights, strict=True)):
            # A game is kept whole if it can be, or its briefing's piece would be typeset twice.
            if piece and load + (weight if index else sum(weights)) > _HEAVIEST_PIECE:
                yield piece
                piece, load, share = [], 0, None
            if share is None:
                own = {"briefed": not sheet, "continued": index > 0, "sheets": [], "crews": []}
                piece.append(share := game | own)
            share["sheets"] += [sheet] if sheet else []
            load += weight
    yield piece


def _labels_elsewhere(piece: Json) -> list[str]:
    """The labels of kit.typ whose pages this piece of a booklet names, but does not hold."""
    briefed = [game for game in piece["games"] if game["briefed"] and piece["cover"]]
    hands = [hand for game in piece["contents"] or briefed for hand in game["hands"]]
    named = {number for hand in hands for _, number in hand["sheets"]}
    held = {sheet["number"] for game in piece["games"] for sheet in game["sheets"]}
    edges = [f"{edge}{number}" for number in named - held for edge in ("first", "last")]
    return edges + [f"game{game['number']}" for game in piece["contents"]]


def _with_own_pictures(piece: Json) -> Json:
    """The piece with blanks for the pictures of `Kit.picture` that only other pieces show."""
    shown: set[int | None] = set()
    text = json.dumps(piece | {"pictures": None})
    json.loads(text, object_hook=lambda record: shown.add(record.get("index")))
    pictures = [each if index in shown else "" for index, each in enumerate(piece["pictures"])]
    return piece | {"pictures": pictures}


def _weight(content: Json, pictures: list[str]) -> int:
    """A rough measure of the memory that a sheet or a briefing takes in Typst."""
    boxes = 0

    def count_boxes(record: Json) -> None:  # Those of `SheetWords.count`.
        nonlocal boxes
        boxes += min(record.get("value", 0), 100)

    text = json.dumps(content | {"words": None}, ensure_ascii=False)
    json.loads(text, object_hook=count_boxes)
    chart = pictures[content["chart"]["index"]] if "chart" in content else ""
    return len(text) + boxes * _BOX_WEIGHT + len(chart) // _CHART_LIGHTNESS
