"""The lines of `sublang referee`: one reply to each request."""

import json
from collections.abc import Iterator
from typing import IO

from sublang.base import limits
from sublang.base.text.messages import say
from sublang.rules.model.scenario import Json
from sublang.tools.hosting.session import Session, error


def replies(session: Session, requests: IO[bytes]) -> Iterator[Json]:
    """The game's state, unasked, and then a reply to each line of the requests."""
    yield session.reply({"kind": "state"})
    most = limits.REQUEST_BYTES
    while line := requests.readline(most + 1):
        if len(line) <= most:
            yield _reply(session, line)
            continue
        while line and not line.endswith(b"\n"):
            line = requests.readline(most)
        yield error("bad-request", say("this line has more than {limit:,} bytes", limit=most))


def _reply(session: Session, line: bytes) -> Json:
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return error("not-json", say("a line must be one JSON object, in UTF-8"))
    return session.reply(request)
