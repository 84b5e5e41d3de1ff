"""The Play page on the local server, where each tab has a game of its own."""

import threading

from starlette.responses import HTMLResponse
from starlette.routing import Route

from sublang.apps.studio.browsers import PLAY_PAGE, page_with_notice
from sublang.apps.studio.drafts import Drafts
from sublang.apps.studio.handlers import catalogues
from sublang.apps.studio.local_server import LocalServer, threaded_route
from sublang.apps.studio.requests import Fields, malformed
from sublang.base.diagnostics import SublangError
from sublang.compiler.document.loading import load_scenario
from sublang.rules.model.scenario import Json
from sublang.tools.edits.source import Declined
from sublang.tools.hosting.session import Session


class PlayServer(LocalServer):
    """The server of `sublang play`, which has no request that writes to a user's file."""

    def __init__(self, document: Json, drafts: Drafts, port: int) -> None:
        scenario = threaded_route("scenario", lambda _: document)
        super().__init__([scenario, *play_routes("/", drafts)], port)


def play_routes(path: str, drafts: Drafts) -> list[Route]:
    """The page at `path`, and its requests."""
    sessions, games = _Sessions(), drafts.of_games()
    return [
        Route(path, HTMLResponse(page_with_notice(PLAY_PAGE))),
        threaded_route("catalogues", lambda _: catalogues()),
        threaded_route("open_session", sessions.open),
        threaded_route("reply", sessions.reply),
        threaded_route("take_game", games.take_draft),
        threaded_route("keep_game", games.keep_draft),
    ]


class _Sessions:
    def __init__(self) -> None:
        self._by_tab: dict[str, Session] = {}
        self._lock = threading.Lock()

    def open(self, request: Fields) -> Json:
        try:
            scenario = load_scenario(request.take("document", dict))
        except SublangError as refusal:
            raise Declined("bad-scenario", refusal.diagnostics[0].message) from None
        self._by_tab[request.take("tab", str)] = Session(scenario)
        return {}

    def reply(self, request: Fields) -> Json:
        if not (session := self._by_tab.get(request.take("tab", str))):
            raise malformed("tab")
        with self._lock:
            return session.reply(request.take("request", dict))
