"""The quick refusal of whatever is past a limit."""

from sublang.base.diagnostics import declare
from sublang.base.text.messages import say

LIMIT_EXCEEDED = declare(
    "limit-exceeded",
    "error",
    say("A file, map, number or list is larger than the language allows."),
    why=say(
        "The limits keep every check quick and every compiled file small enough for a browser."
    ),
    bad="map { size 100x100 }",
    good="map { size 60x60 }",
)
