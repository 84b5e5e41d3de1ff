"""What the servers of `studio` and `play` share: a guarded address, and the pages' own files."""

import json
import mimetypes
import secrets
import socket
from collections.abc import Awaitable, Callable

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sublang.apps.studio.guard import LOOPBACK, Guard
from sublang.apps.studio.requests import Fields
from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.messages import say
from sublang.rules.model.scenario import Json
from sublang.tools.edits.source import Declined

_FILES = StaticFiles(packages=[("sublang.apps.studio", "static")], html=True)
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class LocalServer(uvicorn.Server):
    """A server that listens once it is made. Raises OSError if the port is not free."""

    def __init__(self, routes: list[Route], port: int) -> None:
        # Windows takes media types from its registry, which may have some that browsers refuse.
        for suffix, kind in _TYPES.items():
            mimetypes.add_type(kind, suffix)
        self.listener = socket.create_server((LOOPBACK, port))
        # Without this, each answer would wait for the browser to acknowledge its first half.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self.listener.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/{token}/"
        mount = Mount(f"/{token}", routes=[*routes, Mount("/", _FILES)])
        app = Guard(Starlette(routes=[mount]), token, port)
        super().__init__(
            uvicorn.Config(app, ws="none", lifespan="off", proxy_headers=False, log_level="error")
        )

    def serve_until_stopped(self) -> None:
        """Serves until Ctrl-C, or until another thread sets `should_exit`."""
        with self.listener:
            self.run([self.listener])


def threaded_route(name: str, answer: Callable[[Fields], Json]) -> Route:
    return api_route(name, lambda fields, _: run_in_threadpool(answer, fields))


def api_route(name: str, run: Callable[[Fields, Request], Awaitable[Json | bytes]]) -> Route:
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


async def _fields(request: Request) -> Fields:
    try:
        return Fields(await request.json())
    except (ValueError, RecursionError, ClientDisconnect):
        raise Declined("malformed", say("this is not JSON")) from None


def _json(answer: Json, status: int = 200) -> Response:
    # In ASCII, which can also carry half an emoji back to the page that sent it.
    return Response(json.dumps(answer, separators=(",", ":")), status, None, "application/json")
