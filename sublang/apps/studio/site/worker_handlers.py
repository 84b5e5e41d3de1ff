"""Answers the page's requests in the browser's worker, with extra handlers for its files.

There is no disk: the page keeps the files, and sends their texts.
"""

import json
import os
import tempfile
from base64 import b64decode
from pathlib import Path

from sublang.apps.studio import handlers
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.site.folder import Folder
from sublang.base import limits
from sublang.base.diagnostics import SublangError
from sublang.base.text.catalogues import translate
from sublang.compiler.syntax.decoding import LINE_END, decode
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import SUFFIX
from sublang.tools.edits.source import Declined

FOLDER = Folder("/scenarios")


def starter(_: OpenFile, request: Fields) -> Json:
    from sublang.tools.commands.naming import id_for
    from sublang.tools.commands.starters import starter_scenario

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
    """The text's bytes, encoded like `bytes`, the file that was opened, if there was one."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, os.path.basename(file.path))
        if request.has("bytes"):
            path.write_bytes(_bytes(request))
        copy = OpenFile(str(path))
        copy.save(request.source(file.path).text, copy.revision())
        return path.read_bytes()


def examine(file: OpenFile, request: Fields) -> Json:
    examined = handlers.examine(file, request)
    examined["view"]["missing"] = FOLDER.missing
    return examined


def foundations(file: OpenFile, request: Fields) -> Json:
    return {"files": FOLDER.foundations(file.path, request.source(file.path).text)}


def imported(_: OpenFile, request: Fields) -> Json:
    from sublang.apps.studio.site import importing

    beside = {each["name"]: _bytes(Fields(each)) for each in request.each("beside", dict)}
    name, answers = request.take("name", str), request.each("answers", dict)
    return importing.imported(name, _bytes(request), beside, answers, request.language())


SLOW = (*handlers.SLOW, imported)
_HANDLERS = {
    handler.__name__: handler
    for handler in (*handlers.QUICK, *SLOW, starter, decoded, encoded, examine, foundations)
}


def answer(name: str, file: str, fields: str, texts: str | None = None) -> tuple[bool, str | bytes]:
    """Whether a request succeeded, and the body that the local server would send.

    `texts` are those of the other files, by name, if they have changed since the last request.
    """
    request = Fields(json.loads(fields))
    if texts:
        FOLDER.texts = json.loads(texts)
    try:
        path = FOLDER.lay_out(file, request.optional("text") or "")
        result = _HANDLERS[name](OpenFile(path), request)
    except Declined as declined:
        detail = translate(declined.detail, request.language())
        return False, json.dumps({"reason": declined.reason, "detail": detail})
    return True, result if isinstance(result, bytes) else json.dumps(result, separators=(",", ":"))


def _bytes(request: Fields) -> bytes:
    return b64decode(request.take("bytes", str))
