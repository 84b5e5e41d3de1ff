"""The archives that record.py has made, one for each release."""

import shutil
from pathlib import Path

FOLDER = Path(__file__).absolute().parent / "releases"
ARCHIVES = sorted([*FOLDER.glob("*.zip"), *FOLDER.glob("*.tar.xz")])
# The first release had no games, playtests or studio.
SINCE_THE_FIRST = [archive for archive in ARCHIVES if archive.name != "f42327a.zip"]


def commit_of(archive):
    return archive.name.partition(".")[0]


def unpack(archive, folder):
    options = {} if archive.suffix == ".zip" else {"filter": "data"}
    shutil.unpack_archive(archive, folder, **options)
    return folder
