"""Answers the page's requests in the browser's worker, with extra handlers for its files.

There is no disk: the page keeps the files, and sends their texts.
"""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import lru_cache

from sublang.apps.studio import handlers
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.site.folder import Folder
from sublang.apps.studio.view import view
from sublang.base import limits
from sublang.base.diagnostics import SublangError
from sublang.base.text.catalogues import translate
from sublang.compiler.syntax.decoding import LINE_END, Decoded, decode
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
    """The text's bytes, encoded like the file that was opened, if there was one."""
    return file.encoded(request.source(file.path).text, request.fields.get("recode") is True)


def bundle(file: OpenFile, request: Fields) -> bytes:
    """A zip of the file and its foundations. `contents` has the bytes of each, by name."""
    from sublang.apps.studio.site.bundles import zipped

    contents = request.take("contents", dict)
    places = FOLDER.places(file.path, request.source(file.path).text)
    return zipped({place: b64decode(contents[name]) for place, name in places.items()})


def unzipped(_: OpenFile, request: Fields) -> Json:
    from sublang.apps.studio.site.bundles import sources_in

    sources = sources_in(_bytes(request)).items()
    return {"files": [{"name": name, "bytes": b64encode(data).decode()} for name, data in sources]}


def renamed(file: OpenFile, request: Fields) -> Json:
    """The file's new name, and the new texts of the files that name it."""
    from sublang.apps.studio.site.renaming import mended_texts, new_name

    old = FOLDER.name_of(file.path)
    texts = FOLDER.texts | {old: request.source(file.path).text}
    new = new_name(old, request.take("typed", str), texts)
    return {"name": new, "texts": mended_texts(old, new, texts)}


def preview(file: OpenFile, request: Fields) -> Json:
    text = request.source(file.path).text
    rests_on = [each["name"] for each in FOLDER.foundations(file.path, text)[1:]]
    return title_and_map(file, text) | {"rests_on": rests_on}


def title_and_map(file: OpenFile, text: str) -> Json:
    """What a list of files shows of one: its title, and the first map that it has."""
    shown = view(file, text)
    first = next(filter(None, shown["maps"].values()), None)
    small = first and {key: first[key] for key in ("width", "height", "islands", "markers")}
    return {"title": shown["title"], "map": small}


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
_FOR_FILES = (starter, decoded, encoded, bundle, unzipped, renamed, preview, examine, foundations)
_HANDLERS = {handler.__name__: handler for handler in (*handlers.QUICK, *SLOW, *_FOR_FILES)}


def answer(name: str, file: str, fields: str, texts: str | None = None) -> tuple[bool, str | bytes]:
    """Whether a request succeeded, and the body that the local server would send.

    `texts` are those of the other files, by name, if they have changed since the last request.
    One that was not opened as UTF-8 is a pair of its text and its original. That, like the
    request's `original`, has the bytes that a file was opened from.
    """
    request = Fields(json.loads(fields))
    if texts:
        others = json.loads(texts)
        pairs = {each: pair for each, pair in others.items() if isinstance(pair, list)}
        FOLDER.texts = others | {each: text for each, (text, _) in pairs.items()}
        FOLDER.not_utf8 = {each: _saved_like(*pair) for each, pair in pairs.items()}
    try:
        path = FOLDER.lay_out(file, request.optional("text") or "")
        result = _HANDLERS[name](OpenFile(path, _as_opened(request.optional("original"))), request)
    except Declined as declined:
        detail = translate(declined.detail, request.language())
        return False, json.dumps({"reason": declined.reason, "detail": detail})
    return True, result if isinstance(result, bytes) else json.dumps(result, separators=(",", ":"))


@lru_cache(maxsize=256)  # The list of files asks about each one among all the others.
def _saved_like(text: str, original: str) -> bytes:
    encoding = OpenFile("", _as_opened(original)).as_saved(text)
    return encoding.mark + text.encode(encoding.encoding, "surrogatepass")


@lru_cache(maxsize=1)
def _as_opened(original: str | None) -> Decoded | None:
    with suppress(SublangError):  # An earlier release may have opened what this one refuses.
        return decode("", b64decode(original or ""))
    return None


def _bytes(request: Fields) -> bytes:
    return b64decode(request.take("bytes", str))
