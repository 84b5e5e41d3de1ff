"""The studio's web server. The page sends its whole text each time, so no session is kept."""

import json
import os
import secrets
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from sublang import limits
from sublang.analysis.stealth import sea_of
from sublang.commands.reference import checks
from sublang.diagnostics import SublangError
from sublang.generate.orders import PRESETS, SYMMETRIES
from sublang.model.vocabulary import MODES
from sublang.studio import editing, forms, jobs, trial
from sublang.studio.file import OpenFile
from sublang.studio.forms import Json
from sublang.studio.guard import LOOPBACK, Guard
from sublang.studio.requests import Asked, Malformed
from sublang.studio.source import Declined, Source
from sublang.studio.view import view
from sublang.syntax.decoding import BOM, LINE_END
from sublang.syntax.grids import ISLAND_GLYPHS, WATER_GLYPHS
from sublang.text.catalogues import entries, languages, translate, translations
from sublang.text.labels import column_label
from sublang.text.messages import say_in

STATIC = Path(__file__).parent / "static"
_LANGUAGE_NAME = say_in("the name of this language", "English")

Handler = Callable[[Asked], Awaitable[Json | Response]]


class Studio:
    """Listens from the moment that it is made. Raises OSError if the port is not free."""

    def __init__(self, file: OpenFile, port: int) -> None:
        self.file, self.workers = file, jobs.Workers()
        self.listener = socket.create_server((LOOPBACK, port))
        # Or each answer would wait for the browser to acknowledge its first half.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self.listener.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/{token}/"
        quick = (self.start, self.examine, self.disk, self.save, self.attempt)
        slow: tuple[Handler, ...] = (self.stealth, self.generate, self.download)
        routes = [
            *(_route(each.__name__, _in_thread(each)) for each in quick),
            *(_route(each.__name__, each) for each in slow),
            Mount("/", _Files(directory=STATIC, html=True)),
        ]
        app = Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)]), token, port)
        config = uvicorn.Config(
            app, ws="none", lifespan="off", proxy_headers=False, log_level="error"
        )
        self.server = _Server(config, self.workers)

    def serve(self) -> None:
        """Until Ctrl-C, or until another thread sets `server.should_exit`."""
        with self.listener:
            self.server.run([self.listener])

    def source(self, asked: Asked) -> Source:
        return Source(self.file.path, LINE_END.sub("\n", asked.take("text", str).lstrip(BOM)))

    def start(self, _: Asked) -> Json:
        return {
            "name": os.path.basename(self.file.path),
            "modes": MODES,
            "columns": [column_label(x) for x in range(limits.MAP_SIDE)],
            "glyph_kinds": dict.fromkeys(WATER_GLYPHS, "wet") | dict.fromkeys(ISLAND_GLYPHS, "dry"),
            "presets": list(PRESETS),
            "symmetries": list(SYMMETRIES),
            "table": forms.table(),
            "summaries": {check.name: translations(check.summary) for check in checks()},
            "catalogues": {
                code: {"name": translate(_LANGUAGE_NAME, code), "entries": entries(code)}
                for code in languages()
            },
        }

    def examine(self, asked: Asked) -> Json:
        source = self.source(asked)
        if asked.has("edit"):
            source = editing.apply(source, Asked(asked.fields["edit"]))
        wanted = asked.one_of("forms", (*MODES, "both")) if asked.has("forms") else None
        return {"text": source.text, "view": view(self.file, source.text, wanted)}

    def disk(self, asked: Asked) -> Json:
        """The file's revision, and its text unless the page knows that revision."""
        try:
            text, revision = self.file.read()
        except SublangError as refusal:
            problem = refusal.diagnostics[0].message
            return {"revision": self.file.revision(), "text": None, "problem": problem}
        return {
            "revision": revision,
            "text": None if revision == asked.fields.get("known") else text,
        }

    def save(self, asked: Asked) -> Json:
        revision, recoded = self.file.save(self.source(asked).text, asked.take("revision", str))
        return {"revision": revision, "recoded": recoded}

    def attempt(self, asked: Asked) -> Json:
        return trial.try_weapon(self.source(asked), asked)

    async def stealth(self, asked: Asked) -> Json:
        source = self.source(asked)
        mode = await run_in_threadpool(trial.charted_mode, source, asked)
        return await self.workers.run(jobs.analyse, source.path, source.text, *sea_of(mode))

    async def generate(self, asked: Asked) -> Json:
        symmetry = asked.one_of("symmetry", SYMMETRIES) if asked.has("symmetry") else None
        order = asked.size("size"), asked.one_of("preset", PRESETS), asked.take("seed", int)
        return await self.workers.run(jobs.generate, *order, symmetry)

    async def download(self, asked: Asked) -> Response:
        source, kind = self.source(asked), asked.one_of("kind", jobs.DOWNLOADS)
        options = kind, asked.mode(), asked.one_of("language", languages())
        data = await self.workers.run(jobs.export, source.path, source.text, *options)
        return Response(data, media_type=jobs.DOWNLOADS[kind])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: jobs.Workers) -> None:
        super().__init__(config)
        self.workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.workers.stop()  # First, or a request that waits for a job would hold up Ctrl-C.
        await super().shutdown(sockets)
        self.workers.stop()


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Windows takes the type from its registry, where it may be one that browsers refuse.
        if path.endswith(".js"):
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


def _in_thread(handler: Callable[[Asked], Json]) -> Handler:
    return lambda asked: run_in_threadpool(handler, asked)


def _route(name: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            answer = await handler(await _fields(request))
        except Malformed as mistake:
            return _json({"reason": "malformed", "detail": str(mistake)}, 400)
        except Declined as declined:
            return _json({"reason": declined.reason, "detail": declined.detail}, 409)
        return answer if isinstance(answer, Response) else _json(answer)

    return Route(f"/api/{name}", endpoint, methods=["POST"])


async def _fields(request: Request) -> Asked:
    try:
        return Asked(await request.json())
    except (ValueError, RecursionError, ClientDisconnect):
        raise Malformed("this is not JSON") from None


def _json(answer: Json, status: int = 200) -> Response:
    # In ASCII, which can also carry half an emoji back to the page that sent it.
    body = json.dumps(answer, separators=(",", ":"))
    return Response(body, status, media_type="application/json")
