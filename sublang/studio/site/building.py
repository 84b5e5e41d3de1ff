"""Writes the site: the local studio's page, with Python and a gallery beside it."""

import json
import shutil
import tempfile
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import sublang
from sublang.importers.formats import WORKBOOK_BYTES
from sublang.model.scenario import Json
from sublang.model.vocabulary import SUFFIX
from sublang.project.packs import is_pack_file
from sublang.project.pipeline import Project
from sublang.studio import handlers
from sublang.studio.file import OpenFile
from sublang.studio.guard import PAGE_POLICY
from sublang.studio.requests import Fields
from sublang.studio.site.answering import SLOW, foundations
from sublang.studio.site.runtime import PYODIDE_FILES, STANDARD_LIBRARY, runtime_in
from sublang.studio.view import view
from sublang.syntax.grammar import GRAMMAR_FOLDER

_PACKAGE = Path(sublang.__file__).parent
_PAGE = _PACKAGE / "studio" / "static"
_LOCAL_SCRIPT = '<script type="module" src="local.js"></script>'
_SITE_SCRIPT = """<link rel="stylesheet" href="site/site.css">
    <script type="module" src="site/main.js"></script>"""
_LOADING = """<div id="loading" role="status">
      <b>sublang studio</b><progress aria-label="sublang studio"></progress><p></p>
    </div>
    <dialog id="files"></dialog>"""


def build(gallery: Path, out: Path, downloads: Path) -> None:
    runtime = runtime_in(downloads)
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(_PAGE, out)
    (out / "index.html").write_bytes(_index().encode())
    (python := out / "python").mkdir()
    for name in PYODIDE_FILES:
        shutil.copy(runtime.pyodide / name, python)
    shutil.copy(runtime.compiled / STANDARD_LIBRARY, python)
    with tempfile.TemporaryDirectory() as scratch:
        own = _pack_sublang(Path(scratch) / "sublang.zip")
        runtime.compile([own])
        archives = {
            module: name
            for archive in (own, *runtime.wheels())
            for module, name in _publish(archive, python).items()
        }
    _write(python / "archives.json", archives)
    setup = handlers.start(OpenFile(""), Fields({})) | {
        "slow": [handler.__name__ for handler in SLOW],
        "dropped_bytes": WORKBOOK_BYTES,
        "gallery": _gallery(gallery),
    }
    _write(out / "setup.json", setup)


def _index() -> str:
    """A static host sends no headers of ours, so the policy stands in the page."""
    page = (_PAGE / "index.html").read_text("utf-8")
    policy = f'<meta http-equiv="content-security-policy" content="{PAGE_POLICY}">'
    for old, new in (
        ("<title>", f"{policy}\n    <title>"),
        (_LOCAL_SCRIPT, _SITE_SCRIPT),
        ("<body>", f"<body>\n    {_LOADING}"),
    ):
        assert old in page
        page = page.replace(old, new)
    return page


def _pack_sublang(archive: Path) -> Path:
    grammar = Path(GRAMMAR_FOLDER)
    with ZipFile(archive, "w") as packed:
        for path in sorted(_PACKAGE.rglob("*")):
            is_needed = _PAGE not in path.parents and "__pycache__" not in path.parts
            if path.is_file() and is_needed:
                packed.write(path, path.relative_to(_PACKAGE.parent))
        for name in ("sublang.lark", "tables.json"):
            packed.write(grammar / name, f"sublang/grammar/{name}")
    return archive


def _publish(archive: Path, folder: Path) -> dict[str, str]:
    """Its name there, by each module in it. The name changes with the bytes, for caches."""
    data = archive.read_bytes()
    name = f"{archive.stem.partition('-')[0]}-{sha256(data).hexdigest()[:10]}.zip"
    (folder / name).write_bytes(data)
    with ZipFile(archive) as packed:
        tops = {member.partition("/")[0].partition(".")[0] for member in packed.namelist()}
    return dict.fromkeys(sorted(filter(str.isidentifier, tops)), name)


def _gallery(folder: Path) -> list[Json]:
    pack = Project().packs.of_folder(str(folder))
    order = list(pack.order) if pack else []
    paths = [path for path in sorted(folder.glob(f"*{SUFFIX}")) if not is_pack_file(str(path))]
    paths.sort(key=lambda path: order.index(path.stem) if path.stem in order else len(order))
    return [_exhibit(OpenFile(str(path))) for path in paths]


def _exhibit(file: OpenFile) -> Json:
    text = file.read().text
    shown = view(file, text)
    first, *_ = shown["maps"].values()
    return {
        "title": shown["title"],
        "map": {key: first[key] for key in ("width", "height", "islands", "markers")},
        "files": foundations(file, Fields({"text": text}))["files"],
    }


def _write(path: Path, value: object) -> None:
    path.write_bytes(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())
