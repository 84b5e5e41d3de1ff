"""The web server: a shell around the handlers, and the page's own files."""

import json
import secrets
import socket
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from sublang.ide.edits.source import Declined
from sublang.model.scenario import Json
from sublang.studio.file import OpenFile
from sublang.studio.guard import LOOPBACK, Guard
from sublang.studio.handlers import QUICK, SLOW, Handler
from sublang.studio.requests import Fields
from sublang.studio.workers import Workers
from sublang.text.messages import say

STATIC = Path(__file__).parent / "static"


class Studio:
    """Listens from the moment that it is made. Raises OSError if the port is not free."""

    def __init__(self, file: OpenFile, port: int) -> None:
        self.file, self.workers = file, Workers()
        self.listener = socket.create_server((LOOPBACK, port))
        # Or each answer would wait for the browser to acknowledge its first half.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self.listener.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/{token}/"
        routes = [*map(self._route, QUICK + SLOW), Mount("/", _Files(directory=STATIC, html=True))]
        app = Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)]), token, port)
        config = uvicorn.Config(
            app, ws="none", lifespan="off", proxy_headers=False, log_level="error"
        )
        self.server = _Server(config, self.workers)

    def serve(self) -> None:
        """Until Ctrl-C, or until another thread sets `server.should_exit`."""
        with self.listener:
            self.server.run([self.listener])

    def _route(self, handler: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            run = self.workers.run if handler in SLOW else run_in_threadpool
            try:
                answer = await run(handler, self.file, await _fields(request))
            except Declined as declined:
                status = 400 if declined.reason == "malformed" else 409
                return _json({"reason": declined.reason, "detail": declined.detail}, status)
            if isinstance(answer, bytes):
                return Response(answer, media_type="application/octet-stream")
            return _json(answer)

        return Route(f"/api/{handler.__name__}", endpoint, methods=["POST"])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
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


async def _fields(request: Request) -> Fields:
    try:
        return Fields(await request.json())
    except (ValueError, RecursionError, ClientDisconnect):
        raise Declined("malformed", say("this is not JSON")) from None


def _json(answer: Json, status: int = 200) -> Response:
    # In ASCII, which can also carry half an emoji back to the page that sent it.
    return Response(json.dumps(answer, separators=(",", ":")), status, None, "application/json")
