"""The studio's web server: a shell around the handlers."""

import asyncio
import socket
from collections.abc import Awaitable
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from sublang.apps.studio.browsers import PLAY_PAGE, STUDIO_PAGE, page_with_notice
from sublang.apps.studio.drafts import Drafts
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.handlers import QUICK, SLOW, Handler
from sublang.apps.studio.local_server import LocalServer, api_route, threaded_route
from sublang.apps.studio.play_server import play_routes
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.workers import Workers
from sublang.rules.model.scenario import Json
from sublang.tools.edits.source import Declined


class Studio(LocalServer):
    def __init__(self, file: OpenFile, drafts: Drafts, port: int) -> None:
        self.file, self.workers = file, Workers()
        keepers = (drafts.take_draft, drafts.keep_draft, drafts.kept_picture, drafts.keep_picture)
        routes = [
            *(api_route(each.__name__, partial(self._run, each)) for each in QUICK + SLOW),
            *(threaded_route(each.__name__, each) for each in keepers),
            Route("/", HTMLResponse(page_with_notice(STUDIO_PAGE))),
            *play_routes(f"/{PLAY_PAGE}", drafts),
        ]
        super().__init__(routes, port)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.workers.stop()  # First, or a request that waits for a worker would hold up Ctrl-C.
        await super().shutdown(sockets)

    async def _run(self, handler: Handler, fields: Fields, request: Request) -> Json | bytes:
        if handler in SLOW:
            return await _unless_disconnected(self.workers.run(handler, self.file, fields), request)
        return await run_in_threadpool(handler, self.file, fields)


async def _unless_disconnected(work: Awaitable[Json | bytes], request: Request) -> Json | bytes:
    """The work's result. Cancels it if the page hangs up, which is all that can follow a body."""
    working, hung_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    await asyncio.wait((working, hung_up), return_when=asyncio.FIRST_COMPLETED)
    hung_up.cancel()
    if working.cancel():
        raise Declined("failed")
    return working.result()
