"""Renames a file of the static studio, and mends the `extends` and `rules` lines that name it."""

import os
import re
from collections.abc import Mapping
from tempfile import TemporaryDirectory

from sublang.apps.studio.site.folder import Folder
from sublang.compiler.project.packs import is_pack_file
from sublang.compiler.syntax.parser import parse
from sublang.compiler.syntax.tree import walk
from sublang.rules.model.vocabulary import SUFFIX
from sublang.tools.edits.source import Declined

# What every system allows, and what can stand between quotes.
_FILE_NAME = re.compile(r'[^.<>:"/\\|?*][^<>:"/\\|?*]{0,99}')


def new_name(old: str, typed: str, texts: Mapping[str, str]) -> str:
    """The path that a typed name gives the file. It stays in its folder."""
    typed = typed.strip()
    base = typed if typed.lower().endswith(SUFFIX) else typed + SUFFIX
    is_plain = _FILE_NAME.fullmatch(base) and base.isprintable()
    if not is_plain or is_pack_file(base) or is_pack_file(old):
        raise Declined("bad-name", typed)
    name = old.removesuffix(os.path.basename(old)) + base
    if name.lower() in (each.lower() for each in texts if each != old):
        raise Declined("name-taken", base)
    return name


def mended_texts(old: str, new: str, texts: Mapping[str, str]) -> dict[str, str]:
    """The new text of each file that names `old`."""
    with TemporaryDirectory() as scratch:
        folder, mended = Folder(os.path.join(scratch, "files")), {}
        for name, text in texts.items():
            if os.path.basename(old) in text:
                folder.texts = {each: texts[each] for each in texts if each != name}
                mended[name] = _mended(folder, folder.lay_out(name, text), text, old, new)
    return {name: text for name, text in mended.items() if text != texts[name]}


def _mended(folder: Folder, path: str, text: str, old: str, new: str) -> str:
    lines = text.split("\n")
    for statement in walk(parse(path, text).statements):
        if statement.keyword.word not in ("extends", "rules"):
            continue
        for value in reversed(statement.values):
            if folder.name_of(os.path.join(os.path.dirname(path), value.text)) == old:
                line, end = lines[statement.line - 1], value.end_column - 1
                before, found, after = line[:end].rpartition(os.path.basename(old))
                if found:
                    lines[statement.line - 1] = before + os.path.basename(new) + after + line[end:]
    return "\n".join(lines)
