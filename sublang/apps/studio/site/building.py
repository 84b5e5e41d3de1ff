"""Writes the site: the local studio's pages, with Python and a gallery beside it."""

import json
import os
import shutil
import tempfile
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import sublang
from sublang.apps.studio import handlers
from sublang.apps.studio.browsers import PLAY_PAGE, STUDIO_PAGE
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.site.folder import Folder
from sublang.apps.studio.site.licences import licences_page
from sublang.apps.studio.site.pages import play_page, studio_page, with_version
from sublang.apps.studio.site.runtime import PYODIDE_FILES, STANDARD_LIBRARY, Runtime, runtime_in
from sublang.apps.studio.site.typings import write_types
from sublang.apps.studio.site.worker_handlers import SLOW, title_and_map
from sublang.compiler.project.packs import is_pack_file
from sublang.compiler.project.pipeline import Project
from sublang.compiler.syntax.grammar import GRAMMAR_FILE, GRAMMAR_FOLDER, PARSER_FILE, SHAPES_FILE
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import SUFFIX
from sublang.tools.importers.formats import WORKBOOK_BYTES

_PACKAGE = Path(sublang.__file__).parent
_PAGE = _PACKAGE / "apps" / "studio" / "static"
_NOT_FOR_THE_BROWSER = (_PAGE, _PACKAGE / "apps" / "cli", _PACKAGE / "apps" / "lsp")


def build(gallery: Path, out: Path, downloads: Path) -> None:
    runtime = runtime_in(downloads)
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(_PAGE, out)
    (out / "setup.json").touch()  # By this, a build that is cut short is known as ours to replace.
    write_types(out / "types", downloads)
    (python := out / "python").mkdir()
    pyodide = _publish_pyodide(runtime, python)
    with tempfile.TemporaryDirectory() as scratch:
        own = _pack_sublang(Path(scratch) / "sublang.zip")
        runtime.compile([own])
        modules = {
            module: name
            for archive in (own, *runtime.wheels())
            for module, name in _publish_archive(archive, python).items()
        }
        exhibits = _gallery(gallery, Folder(os.path.join(scratch, "gallery")))
    setup = handlers.start(OpenFile(""), Fields({})) | {
        "slow": [handler.__name__ for handler in SLOW],
        "dropped_bytes": WORKBOOK_BYTES,
        "gallery": exhibits,
    }
    _write_json(out / "setup.json", setup)
    files = sorted(path for path in out.rglob("*") if path.is_file())
    version = _digest(b"".join(map(Path.read_bytes, files)))
    sizes = {path.name: path.stat().st_size for path in files if python in path.parents}
    archives = {"version": version, "pyodide": pyodide, "modules": modules, "sizes": sizes}
    _write_json(python / "archives.json", archives)
    (out / "licences.html").write_bytes(licences_page(runtime).encode())
    for style in out.rglob("*.css"):
        style.write_bytes(with_version(style.read_text("utf-8"), version).encode())
    (out / PLAY_PAGE).write_bytes(play_page(_PAGE, version).encode())
    (out / STUDIO_PAGE).write_bytes(studio_page(_PAGE, version).encode())


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:10]


def _publish_pyodide(runtime: Runtime, python: Path) -> str:
    """Copies Pyodide to a folder and returns its name, which changes with the pins, for caches."""
    (folder := python / f"pyodide-{runtime.folder.name}").mkdir()
    for name in PYODIDE_FILES:
        # Many hosts do not know that .mjs is JavaScript, and browsers then refuse it.
        shutil.copy(runtime.pyodide / name, folder / name.replace(".mjs", ".js"))
    shutil.copy(runtime.compiled / STANDARD_LIBRARY, folder)
    return folder.name


def _pack_sublang(archive: Path) -> Path:
    grammar = Path(GRAMMAR_FOLDER)
    with ZipFile(archive, "w") as packed:
        for path in sorted(_PACKAGE.rglob("*")):
            is_needed = {*_NOT_FOR_THE_BROWSER}.isdisjoint(
                path.parents
            ) and "__pycache__" not in path.parts
            # An installed package has its grammar inside, and a checkout beside it.
            if path.is_file() and is_needed and path.parent != grammar:
                packed.write(path, path.relative_to(_PACKAGE.parent))
        for name in (GRAMMAR_FILE, SHAPES_FILE, PARSER_FILE):
            packed.write(grammar / name, f"sublang/grammar/{name}")
    return archive


def _publish_archive(archive: Path, folder: Path) -> dict[str, str]:
    """Copies an archive under a name that changes with its bytes. Maps its modules to that name."""
    data = archive.read_bytes()
    name = f"{archive.stem.partition('-')[0]}-{_digest(data)}.zip"
    (folder / name).write_bytes(data)
    with ZipFile(archive) as packed:
        tops = {member.partition("/")[0].partition(".")[0] for member in packed.namelist()}
    return dict.fromkeys(sorted(filter(str.isidentifier, tops)), name)


def _gallery(folder: Path, scratch: Folder) -> list[Json]:
    pack = Project().packs.of_folder(str(folder))
    order = list(pack.order) if pack else []
    paths = [path for path in sorted(folder.glob(f"*{SUFFIX}")) if not is_pack_file(str(path))]
    paths.sort(key=lambda path: order.index(path.stem) if path.stem in order else len(order))
    scratch.texts = {path.name: OpenFile(str(path)).read().text for path in paths}
    return [_gallery_entry(scratch, path.name) for path in paths]


def _gallery_entry(folder: Folder, name: str) -> Json:
    text = folder.texts[name]
    file = OpenFile(folder.lay_out(name, text))
    return title_and_map(file, text) | {"files": folder.foundations(file.path, text)}


def _write_json(path: Path, value: object) -> None:
    path.write_bytes(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())
