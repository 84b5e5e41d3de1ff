"""Refuses every request but those of sublang's own pages, at the printed address."""

from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sublang.base import limits

LOOPBACK = "127.0.0.1"
# The largest request keeps a game: a compiled scenario, and its save.
REQUEST_BYTES = limits.COMPILED_BYTES + limits.REQUEST_BYTES

PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "content-security-policy": f"{PAGE_POLICY}; frame-ancestors 'none'",
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self.app, self.token = app, token.encode()
        # A browser leaves out the port that is HTTP's own.
        self.hosts = [f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self.refusal(scope)
        answer = PlainTextResponse(refusal[1], refusal[0]) if refusal else self.app
        await answer(scope, receive, send_guarded)

    def refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        if host not in self.hosts or headers.get("origin") not in (None, f"http://{host}"):
            return 403, "sublang only answers its own page."
        token = scope["path"].removeprefix("/").partition("/")[0]
        if not compare_digest(token.encode(errors="replace"), self.token):
            return 403, "Open the whole address that sublang printed."
        # The server reads no more than the declared length, so a body without one is refused.
        if "transfer-encoding" in headers:
            return 411, "A request must state its length."
        if int(headers.get("content-length", "0")) > REQUEST_BYTES:
            return 413, "This request is too large."
        return None
