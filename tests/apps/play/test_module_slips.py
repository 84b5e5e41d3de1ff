"""An author's slip must not end the worker of sublang.js, and the game with it."""

import json

import pytest
from support import compiled, scenario

from sublang.apps.studio.site.game_handlers import answer


def call(name, **fields):
    is_done, body = answer(name, None, json.dumps({"language": None} | fields))
    return json.loads(body) if is_done else None


@pytest.mark.parametrize("files", [[], "a", ["a"], [{"name": "a"}], {"name": "a", "text": ""}])
def test_a_wrong_call_is_refused_and_the_game_goes_on(files):
    call("open", document=compiled(scenario("rules classic")))
    saved = call("reply", request={"kind": "save"})
    assert [call("compile", files=files), call("compile"), call("open")] == [None] * 3
    assert call("reply")["reason"] == "bad-request"
    assert call("reply", request={"kind": "save"}) == saved
