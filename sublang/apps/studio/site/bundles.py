"""A scenario with the files that it rests on, as one zip.

A browser renames loose downloads whose names are taken, and `extends` would then miss them.
"""

import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import PurePosixPath
from time import localtime
from zipfile import BadZipFile, ZipFile, ZipInfo

from sublang.base import limits
from sublang.rules.model.vocabulary import SUFFIX
from sublang.tools.edits.source import Declined

_MOST_SOURCES = 200
_MOST_BYTES = 4 * limits.FILE_BYTES  # A browser's storage has room for no more.


def zipped(files: Mapping[str, bytes], *, dated: bool = True) -> bytes:
    with ZipFile(packed := BytesIO(), "w") as archive:
        for path, data in files.items():
            member = ZipInfo(path, localtime()[:6]) if dated else ZipInfo(path)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data)
    return packed.getvalue()


def sources_in(data: bytes) -> dict[str, bytes]:
    """The .sonar files of a zip by path, but for hidden ones and those whose path leads outside."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if _is_source(each.filename)]
            if len(members) > _MOST_SOURCES or sum(m.file_size for m in members) > _MOST_BYTES:
                raise Declined("large-folder")
            return {each.filename: archive.open(each).read(each.file_size) for each in members}
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        raise Declined("bad-zip") from None


def _is_source(path: str) -> bool:
    is_plain = all(part and not part.startswith(".") for part in path.split("/"))
    return is_plain and PurePosixPath(path).suffix.lower() == SUFFIX
