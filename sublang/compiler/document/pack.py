"""The index of a compiled pack."""

from collections.abc import Iterable
from hashlib import sha256

from sublang.compiler.document.scenario import FORMAT_VERSION, text_document
from sublang.rules.model.scenario import Json, PackInfo

PACK_FORMAT = "sublang.pack"
INDEX_NAME = "pack.json"


def checksum(encoded: bytes) -> str:
    return sha256(encoded).hexdigest()


def index_entry(document: Json, encoded: bytes) -> Json:
    return {
        "id": document["id"],
        "language": document["language"],
        "title": dict(document["title"]),
        "mode_ids": [mode["id"] for mode in document["modes"]],
        "requires": list(document["requires"]),
        "file": f"{document['id']}.json",
        "sha256": checksum(encoded),
    }


def pack_document(info: PackInfo, entries: Iterable[Json]) -> Json:
    language = info.language
    return {
        "format": PACK_FORMAT,
        "format_version": FORMAT_VERSION,
        "id": info.id,
        "language": language,
        "title": text_document(info.title or {}, language, info.id) if info.id else None,
        "briefing": text_document(info.briefing, language) if info.briefing else None,
        "version": info.version,
        "license": info.license,
        "authors": list(info.authors),
        "scenarios": list(entries),
    }
