"""The web server: a shell around the handlers, and the page's own files."""

import json
import mimetypes
import secrets
import socket

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sublang.ide.edits.source import Declined
from sublang.model.scenario import Json
from sublang.studio.file import OpenFile
from sublang.studio.guard import LOOPBACK, Guard
from sublang.studio.handlers import QUICK, SLOW, Handler
from sublang.studio.requests import Fields
from sublang.studio.workers import Workers
from sublang.text.catalogues import ENGLISH, translate
from sublang.text.messages import say

_PAGE = StaticFiles(packages=[("sublang.studio", "static")], html=True)
# Windows takes the type from its registry, where it may be one that browsers refuse.
mimetypes.add_type("text/javascript", ".js")


class Studio(uvicorn.Server):
    """Listens from the moment that it is made. Raises OSError if the port is not free."""

    def __init__(self, file: OpenFile, port: int) -> None:
        self.file, self.workers = file, Workers()
        self.listener = socket.create_server((LOOPBACK, port))
        # Or each answer would wait for the browser to acknowledge its first half.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self.listener.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/{token}/"
        routes = [*map(self._route, QUICK + SLOW), Mount("/", _PAGE)]
        app = Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)]), token, port)
        super().__init__(
            uvicorn.Config(app, ws="none", lifespan="off", proxy_headers=False, log_level="error")
        )

    def serve_until_stopped(self) -> None:
        """By Ctrl-C, or by another thread that sets `should_exit`."""
        with self.listener:
            self.run([self.listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.workers.stop()  # First, or a request that waits for a worker would hold up Ctrl-C.
        await super().shutdown(sockets)
        self.workers.stop()

    def _route(self, handler: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            run = self.workers.run if handler in SLOW else run_in_threadpool
            language = ENGLISH
            try:
                fields = await _fields(request)
                language = fields.language()
                answer = await run(handler, self.file, fields)
            except Declined as declined:
                status = 400 if declined.reason == "malformed" else 409
                detail = translate(declined.detail, language)
                return _json({"reason": declined.reason, "detail": detail}, status)
            if isinstance(answer, bytes):
                return Response(answer, media_type="application/octet-stream")
            return _json(answer)

        return Route(f"/api/{handler.__name__}", endpoint, methods=["POST"])


async def _fields(request: Request) -> Fields:
    try:
        return Fields(await request.json())
    except (ValueError, RecursionError, ClientDisconnect):
        raise Declined("malformed", say("this is not JSON")) from None


def _json(answer: Json, status: int = 200) -> Response:
    # In ASCII, which can also carry half an emoji back to the page that sent it.
    return Response(json.dumps(answer, separators=(",", ":")), status, None, "application/json")
