"""In the browser's worker: a shell around the handlers, and those for files that have no disk.

The page keeps the files. It sends a folder's texts, which are laid out on Pyodide's own file
system, so that `extends` and packs work as anywhere.
"""

import json
import os
import shutil
import tempfile
from base64 import b64decode
from pathlib import Path

from sublang import limits
from sublang.diagnostics import SublangError
from sublang.ide.edits.source import Declined
from sublang.model.scenario import Json
from sublang.model.vocabulary import SUFFIX
from sublang.project.pipeline import Project
from sublang.studio import handlers
from sublang.studio.file import OpenFile
from sublang.studio.requests import Fields
from sublang.syntax.decoding import LINE_END, decode
from sublang.text.catalogues import translate
from sublang.text.messages import joined, say


def starter(_: OpenFile, request: Fields) -> Json:
    from sublang.commands.naming import id_for
    from sublang.commands.starters import starter_scenario

    title = request.take("title", str)
    text = starter_scenario(title, request.language(), in_studio=True)
    return {"name": id_for(title) + SUFFIX, "text": text}


def decoded(_: OpenFile, request: Fields) -> Json:
    try:
        text = decode(request.take("name", str), _bytes(request), limits.FILE_BYTES).text
    except SublangError as refusal:
        return {"problem": translate(refusal.diagnostics[0].message, request.language())}
    return {"text": LINE_END.sub("\n", text)}


def encoded(file: OpenFile, request: Fields) -> bytes:
    """The text as it is saved over `bytes`, the file that was opened, if there was one."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, os.path.basename(file.path))
        if request.has("bytes"):
            path.write_bytes(_bytes(request))
        copy = OpenFile(str(path))
        copy.save(request.source(file.path).text, copy.revision())
        return path.read_bytes()


def foundations(file: OpenFile, request: Fields) -> Json:
    """Names and texts: of the file, and then of those that it extends or takes rules from."""
    text = request.source(file.path).text
    project = Project({file.path: text})
    project.examine_alone(file.path)
    home = os.path.dirname(file.path)
    beside = sorted(path for path in project.loader.opened if os.path.dirname(path) == home)
    texts = {file.path: text} | {path: OpenFile(path).read().text for path in beside}
    return {"files": [{"name": os.path.basename(path), "text": t} for path, t in texts.items()]}


def imported(_: OpenFile, request: Fields) -> Json:
    """`beside` are the files that were dropped with it, among which its tilesets are sought."""
    from sublang.commands.importing import import_map
    from sublang.commands.naming import id_for
    from sublang.importers.refusals import Unimportable
    from sublang.importers.sketch import ISLAND, Options

    stem, islands = Path(request.take("name", str)).stem, request.optional("islands")
    options = Options(((islands, ISLAND),), others="water") if islands else Options()
    with tempfile.TemporaryDirectory() as folder:
        for each in map(Fields, request.take("beside", list)):
            Path(folder, os.path.basename(each.take("name", str))).write_bytes(_bytes(each))
        try:
            result = import_map(_bytes(request), stem, options, folder)
        except Unimportable as refusal:
            message = refusal.message
            if refusal.line:
                message = say("line {line}: {problem}", line=refusal.line, problem=message)
            problem = joined(filter(None, [message, refusal.help]), "\n")
            return {"problem": translate(problem, request.language())}
    account = translate(joined([result.reading, *result.details], "; "), request.language())
    return {"name": id_for(stem) + SUFFIX, "text": result.source, "account": account}


SLOW = (*handlers.SLOW, imported)
_HANDLERS = {
    handler.__name__: handler
    for handler in (*handlers.QUICK, *SLOW, starter, decoded, encoded, foundations)
}


def lay_out(folder: str, texts: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    os.mkdir(folder)
    for name, text in json.loads(texts).items():
        Path(folder, name).write_bytes(text.encode(errors="surrogatepass"))


def answer(name: str, path: str, fields: str) -> tuple[bool, str | bytes]:
    """Whether it was done, and the body that the local server would send."""
    request = Fields(json.loads(fields))
    try:
        result = _HANDLERS[name](OpenFile(path), request)
    except Declined as declined:
        detail = translate(declined.detail, request.language())
        return False, json.dumps({"reason": declined.reason, "detail": detail})
    return True, result if isinstance(result, bytes) else json.dumps(result, separators=(",", ":"))


def _bytes(request: Fields) -> bytes:
    return b64decode(request.take("bytes", str))
