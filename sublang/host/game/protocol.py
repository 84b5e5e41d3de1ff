"""The lines of `sublang referee`: one reply to each request."""

import json
from collections.abc import Iterator
from typing import IO, Literal

from sublang.base import limits
from sublang.base.text.messages import Message, listing, say
from sublang.host.game.match import IllegalChoice
from sublang.host.game.public import Game
from sublang.rules.model.scenario import Json

Fault = Literal["not-json", "bad-request", "illegal-choice"]


def replies(game: Game, requests: IO[bytes]) -> Iterator[Json]:
    """The game's state, unasked, and then a reply to each line of the requests."""
    yield _state(game)
    most = limits.REQUEST_BYTES
    while line := requests.readline(most + 1):
        if len(line) <= most:
            yield _reply(game, line)
            continue
        while line and not line.endswith(b"\n"):
            line = requests.readline(most)
        yield _error("bad-request", say("this line has more than {limit:,} bytes", limit=most))


def _reply(game: Game, line: bytes) -> Json:
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return _error("not-json", say("a line must be one JSON object, in UTF-8"))
    match request:
        case {"kind": "state"}:
            return _state(game)
        case {"kind": "view", "team": team} if team in game.teams:
            return {"kind": "view", "view": game.view(team)}
        case {"kind": "view"}:
            return _error("bad-request", say("'team' must be {teams}", teams=listing(game.teams)))
        case {"kind": "choose", "choice": choice}:
            try:
                game.choose(choice)
            except IllegalChoice as error:
                return _error("illegal-choice", error.args[0])
            return _state(game)
        case {"kind": "choose"}:
            return _error("bad-request", say("'choice' is missing"))
        case {"kind": "record"}:
            return {"kind": "record", "record": game.record()}
    kinds = listing(["state", "view", "choose", "record"])
    return _error("bad-request", say("a request is an object whose 'kind' is {kinds}", kinds=kinds))


def _state(game: Game) -> Json:
    names = "teams", "round", "waiting_for", "winners"
    return {"kind": "state"} | {name: getattr(game, name) for name in names}


def _error(reason: Fault, message: Message) -> Json:
    return {"kind": "error", "reason": reason, "message": message}
