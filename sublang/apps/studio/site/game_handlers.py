"""Answers the requests of sublang.js in its worker, which hosts one scenario at a time.

A game needs neither the studio's handlers nor the checks, which only `compile` imports.
"""

import json

from sublang.base.diagnostics import SublangError
from sublang.base.text.catalogues import ENGLISH, language_of, translate
from sublang.compiler.document.loading import load_scenario
from sublang.rules.model.scenario import Json
from sublang.tools.hosting.session import Session

_session: Session | None = None


def answer(name: str, _file: None, fields: str, _texts: None = None) -> tuple[bool, str]:
    """Whether a request succeeded, and its result as JSON, or else the scenario's first error."""
    global _session
    request = json.loads(fields)
    try:
        if name == "compile":
            if not _are_files(request.get("files")):
                return False, "files must be a list of one or more {name, text}"
            return True, json.dumps(_compiled(request["files"]))
        if name == "open":
            _session = Session(load_scenario(request.get("document")))
            return True, "null"
    except SublangError as refusal:
        language = language_of(str(request["language"])) or ENGLISH
        first = next(each for each in refusal.diagnostics if each.severity == "error")
        place = f"{first.location.path}:{first.line}: " if name == "compile" else ""
        return False, place.rpartition("/")[2] + translate(first.message, language)
    if not _session:
        return False, "no scenario is open"
    return True, json.dumps(_session.reply(request.get("request")))


def _are_files(files: object) -> bool:
    match files:
        case [_, *_]:
            return all(
                isinstance(each, dict) and isinstance(each.get(field), str)
                for each in files
                for field in ("name", "text")
            )
    return False


def _compiled(files: list[Json]) -> Json:
    from sublang.apps.studio.site.folder import Folder
    from sublang.compiler.project.pipeline import Project
    from sublang.tools.commands.compiling import compile_resolved

    first, *others = files
    folder = Folder("/scenarios")
    folder.texts = {each["name"]: each["text"] for each in others}
    path = folder.lay_out(first["name"], first["text"])
    return compile_resolved(Project({path: first["text"]}).examine(path).playable())
