"""Writes the site: the local studio's pages, with Python and a gallery beside it."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import sublang
from sublang.apps.studio import handlers
from sublang.apps.studio.browsers import PLAY_PAGE, STUDIO_PAGE
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.site.gallery import exhibit, files_in
from sublang.apps.studio.site.licences import licences_page
from sublang.apps.studio.site.pages import play_page, studio_page, with_version
from sublang.apps.studio.site.pins import PYODIDE_FILES
from sublang.apps.studio.site.runtime import STANDARD_LIBRARY, Runtime, cached_runtime
from sublang.apps.studio.site.typings import write_types
from sublang.apps.studio.site.worker_handlers import SLOW
from sublang.compiler.syntax.grammar import GRAMMAR_FILE, GRAMMAR_FOLDER, PARSER_FILE, SHAPES_FILE
from sublang.tools.importers.formats import WORKBOOK_BYTES

_PACKAGE = Path(sublang.__file__).parent
_PAGE = _PACKAGE / "apps" / "studio" / "static"
_NOT_FOR_THE_BROWSER = (_PAGE, *(_PACKAGE / "apps" / app for app in ("cli", "lsp", "publish")))


def build(gallery: Path, out: Path) -> None:
    """Replaces a folder by the studio alone, with the types that a frontend needs."""
    runtime = cached_runtime()
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)
    (out / "setup.json").touch()  # By this, a build that is cut short is known as ours to replace.
    write_studio(out, runtime, files_in(gallery))
    write_types(out / "types")


def write_studio(
    out: Path,
    runtime: Runtime,
    gallery: Sequence[str],
    studio_name: str = STUDIO_PAGE,
    pack_page: str | None = None,
) -> None:
    """Writes the studio and Play. `gallery` has the paths of sources."""
    statics = sorted(path.relative_to(_PAGE) for path in _PAGE.rglob("*") if path.is_file())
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
    setup = handlers.start(OpenFile(""), Fields({})) | {
        "slow": [handler.__name__ for handler in SLOW],
        "dropped_bytes": WORKBOOK_BYTES,
        "gallery": [exhibit(path) for path in gallery],
        "pack_page": pack_page,
    }
    _write_json(out / "setup.json", setup)
    archived = sorted(path for path in python.rglob("*") if path.is_file())
    files = [*(_PAGE / name for name in statics), out / "setup.json", *archived]
    version = _digest(b"".join(map(Path.read_bytes, files)))
    sizes = {path.name: path.stat().st_size for path in archived}
    archives = {"version": version, "pyodide": pyodide, "modules": modules, "sizes": sizes}
    _write_json(python / "archives.json", archives)
    (out / "licences.html").write_bytes(licences_page(runtime).encode())
    for name in (each for each in statics if each.suffix != ".html"):
        data = (_PAGE / name).read_bytes()
        (copy := out / name).parent.mkdir(parents=True, exist_ok=True)
        is_style = name.suffix == ".css"
        copy.write_bytes(with_version(data.decode(), version).encode() if is_style else data)
    (out / PLAY_PAGE).write_bytes(play_page(_PAGE, version, studio_name).encode())
    (out / studio_name).write_bytes(studio_page(_PAGE, version).encode())


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:10]


def _publish_pyodide(runtime: Runtime, python: Path) -> str:
    """Copies Pyodide to a folder and returns its name, which changes with the pins, for caches."""
    (folder := python / f"pyodide-{runtime.folder.name}").mkdir()
    for name in PYODIDE_FILES:
        # Many hosts do not know that .mjs is JavaScript, and browsers then refuse it.
        source = runtime.compiled if name == STANDARD_LIBRARY else runtime.pyodide
        shutil.copyfile(source / name, folder / name.replace(".mjs", ".js"))
    return folder.name


def _pack_sublang(archive: Path) -> Path:
    grammar = Path(GRAMMAR_FOLDER)
    with ZipFile(archive, "w", strict_timestamps=False) as packed:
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


def _write_json(path: Path, value: object) -> None:
    path.write_bytes(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())
