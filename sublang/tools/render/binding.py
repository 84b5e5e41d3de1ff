"""Joins the PDFs of a kit's pieces into one, with the bookmarks and links of a whole."""

import io
from collections.abc import Sequence
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import DictionaryObject, NameObject


class Part:
    """The PDF of one piece. It `continues` if its first game began in the piece before."""

    def __init__(self, pdf: bytes, continues: bool) -> None:
        self.reader, self.continues = PdfReader(io.BytesIO(pdf)), continues
        self.length = len(self.reader.pages)
        self.labelled_pages = {
            label: self.index_of(place) + 1
            for label, place in self.reader.named_destinations.items()
        }

    def index_of(self, place: Any) -> int:
        return self.reader.get_destination_page_number(place) or 0


def bound(parts: Sequence[Part]) -> bytes:
    kit, file, game = PdfWriter(), io.BytesIO(), None
    for part in parts:
        before = len(kit.pages)
        kit.append(part.reader, import_outline=False)
        for entry in part.reader.outline[int(part.continues) :]:
            if isinstance(entry, list):
                sheets: list[Any] = entry
                for sheet in sheets:
                    page = before + part.index_of(sheet)
                    kit.add_outline_item(title=sheet.title, page_number=page, parent=game)
            else:
                page = before + part.index_of(entry)
                game = kit.add_outline_item(
                    title=entry.title or "", page_number=page, is_open=False
                )
    _link_contents(kit)
    front = parts[0].reader
    kit.add_metadata(front.metadata or {})
    kit.root_object[NameObject("/Lang")] = front.root_object["/Lang"]
    kit.write(file)
    return file.getvalue()


def _link_contents(kit: PdfWriter) -> None:
    """Makes each link lead to a page. Typst can only give a label in another piece as a URI."""
    for page in kit.pages:
        for link in (each.get_object() for each in page.annotations or ()):
            if isinstance(link, DictionaryObject) and "/A" in link:
                link[NameObject("/Dest")] = link.pop("/A")["/URI"]
