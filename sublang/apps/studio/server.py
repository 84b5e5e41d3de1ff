"""The web server: a shell around the handlers, and the page's own files."""

import asyncio
import json
import mimetypes
import secrets
import socket
from collections.abc import Awaitable, Callable
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sublang.apps.studio.browsers import studio_page
from sublang.apps.studio.drafts import Drafts
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.guard import LOOPBACK, Guard
from sublang.apps.studio.handlers import QUICK, SLOW, Handler
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.workers import Workers
from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.messages import say
from sublang.rules.model.scenario import Json
from sublang.tools.edits.source import Declined

_PAGE = StaticFiles(packages=[("sublang.apps.studio", "static")], html=True)
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class Studio(uvicorn.Server):
    """The local server, which listens once it is made. Raises OSError if the port is not free."""

    def __init__(self, file: OpenFile, drafts: Drafts, port: int) -> None:
        self.file, self.workers = file, Workers()
        # Windows takes media types from its registry, which may have some that browsers refuse.
        for suffix, kind in _TYPES.items():
            mimetypes.add_type(kind, suffix)
        self.listener = socket.create_server((LOOPBACK, port))
        # Without this, each answer would wait for the browser to acknowledge its first half.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self.listener.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/{token}/"
        keepers = (drafts.take_draft, drafts.keep_draft, drafts.kept_picture, drafts.keep_picture)
        routes = [
            *(_route(each.__name__, partial(self._run, each)) for each in QUICK + SLOW),
            *(_route(each.__name__, partial(_run_in_thread, each)) for each in keepers),
            Route("/", HTMLResponse(studio_page())),
            Mount("/", _PAGE),
        ]
        app = Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)]), token, port)
        super().__init__(
            uvicorn.Config(app, ws="none", lifespan="off", proxy_headers=False, log_level="error")
        )

    def serve_until_stopped(self) -> None:
        """Serves until Ctrl-C, or until another thread sets `should_exit`."""
        with self.listener:
            self.run([self.listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.workers.stop()  # First, or a request that waits for a worker would hold up Ctrl-C.
        await super().shutdown(sockets)

    async def _run(self, handler: Handler, fields: Fields, request: Request) -> Json | bytes:
        if handler in SLOW:
            return await _unless_disconnected(self.workers.run(handler, self.file, fields), request)
        return await run_in_threadpool(handler, self.file, fields)


async def _run_in_thread(keeper: Callable[[Fields], Json], fields: Fields, _: Request) -> Json:
    return await run_in_threadpool(keeper, fields)


def _route(name: str, run: Callable[[Fields, Request], Awaitable[Json | bytes]]) -> Route:
    async def endpoint(request: Request) -> Response:
        language = ENGLISH
        try:
            fields = await _fields(request)
            language = fields.language()
            answer = await run(fields, request)
        except Declined as declined:
            status = 400 if declined.reason == "malformed" else 409
            detail = translate(declined.detail, language)
            return _json({"reason": declined.reason, "detail": detail}, status)
        if isinstance(answer, bytes):
            return Response(answer, media_type="application/octet-stream")
        return _json(answer)

    return Route(f"/api/{name}", endpoint, methods=["POST"])


async def _unless_disconnected(work: Awaitable[Json | bytes], request: Request) -> Json | bytes:
    """The work's result. Cancels it if the page hangs up, which is all that can follow a body."""
    working, hung_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    await asyncio.wait((working, hung_up), return_when=asyncio.FIRST_COMPLETED)
    hung_up.cancel()
    if working.cancel():
        raise Declined("failed")
    return working.result()


async def _fields(request: Request) -> Fields:
    try:
        return Fields(await request.json())
    except (ValueError, RecursionError, ClientDisconnect):
        raise Declined("malformed", say("this is not JSON")) from None


def _json(answer: Json, status: int = 200) -> Response:
    # In ASCII, which can also carry half an emoji back to the page that sent it.
    return Response(json.dumps(answer, separators=(",", ":")), status, None, "application/json")
