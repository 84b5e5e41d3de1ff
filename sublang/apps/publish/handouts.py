"""The files of a site that is being built. Equal pictures are drawn and stored once."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from PIL import Image

from sublang.rules.model.scenario import Json
from sublang.tools.render.sheet_pictures import LoneSheet, briefing_alone, sea_alone, sheet_alone

_FOLDER = "pictures"


class Sheet(NamedTuple):
    name: str
    pages: list[str]  # Their paths in the site.


class Hand(NamedTuple):
    crews: list[str]  # Their names; none for what is read out to all.
    sheets: list[Sheet]


def _with_palette(png: bytes) -> bytes:
    """The picture in 256 colours, which look the same and take less than half the bytes."""
    smaller = BytesIO()
    # The quicker octree would give the sea and the paper one colour.
    Image.open(BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.MEDIANCUT).save(
        smaller, "png"
    )
    return smaller.getvalue()


class Handouts:
    """May be used by several threads."""

    def __init__(self, site: Path) -> None:
        self.site = site
        self._locks: dict[str, Lock] = {}
        self._pages: dict[str, list[str]] = {}

    def write(self, path: str, content: bytes) -> str:
        (file := self.site / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        return path

    def drawing(self, kit: Json, picture: Json) -> str:
        """The path of one of a kit's pictures, as an SVG file."""
        svg = kit["pictures"][picture["index"]].encode()
        path = f"{_FOLDER}/{sha256(svg).hexdigest()[:16]}.svg"
        with self._locks.setdefault(path, Lock()):
            return path if (self.site / path).exists() else self.write(path, svg)

    def hands(self, kit: Json, game: Json) -> Iterator[Hand]:
        """What all crews read, and each one's sheets. Those with equal sheets share a hand."""
        common = [Sheet(game["words"]["briefing"], self._of(briefing_alone(kit, game)))]
        if sea := game["sea"]:
            common.append(Sheet(sea["words"]["title"], self._of(sea_alone(kit, game))))
        yield Hand([], common)
        by_number = {sheet["number"]: sheet for sheet in game["sheets"]}
        holders: dict[tuple[tuple[str, tuple[str, ...]], ...], list[str]] = defaultdict(list)
        for hand in game["hands"]:
            sheets = (
                (game["words"][kind], tuple(self._of(sheet_alone(kit, game, by_number[number]))))
                for kind, number in hand["sheets"]
            )
            holders[tuple(sheets)].append(hand["crew"])
        for equal, crews in holders.items():
            yield Hand(crews, [Sheet(name, list(pages)) for name, pages in equal])

    def _of(self, sheet: LoneSheet) -> list[str]:
        with self._locks.setdefault(sheet.key, Lock()):
            if sheet.key not in self._pages:
                self._pages[sheet.key] = [
                    self.write(f"{_FOLDER}/{sheet.key}-{number}.png", _with_palette(page))
                    for number, page in enumerate(sheet.pngs(), 1)
                ]
            return self._pages[sheet.key]
