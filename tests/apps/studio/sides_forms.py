"""A designer at the forms for teams, victory and the sheet, without a browser."""

from support import DEMO

import sublang
from sublang.apps.studio.edit_requests import edited
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.sides import requests as sides
from sublang.tools.edits.source import Source


class Designer:
    """Sends what the page would. Every edit must leave the file formatted and without errors."""

    def __init__(self, text, path=DEMO):
        self.text, self.path = text, str(path)

    def send(self, kind, action=None, language="en", **fields):
        request = Fields({"kind": kind, "action": action, **fields})
        self.text = edited(Source(self.path, self.text), request, language).text
        assert sublang.format_source(self.text) == self.text
        self.teams()
        return self.text

    def sees(self, form, mode=None, team=None, language="en"):
        return sides.forms(Source(self.path, self.text), mode, team, language)[form]

    def teams(self):
        """As compiled, by mode and id."""
        document = sublang.compile_file(self.path, sources={self.path: self.text})
        return {(m["id"], t["id"]): t for m in document["modes"] for t in m["teams"]}

    def all_have(self, key):
        return {where: team.get(key) for where, team in self.teams().items()}

    def goals(self, **scope):
        (part,) = self.sees("victory", **scope)["parts"]
        return part

    def change_goal(self, at=None, words=None, **scope):
        return self.send("victory", "change", at=at, words=words and [*words], **scope)

    def add_goal(self, wanted, **scope):
        """Starts it from the list, and gets to `wanted` only by what its row offers."""
        wanted = tuple(wanted.split())
        (starter,) = (each for each in self.goals(**scope)["starters"] if each["word"] == wanted[0])
        self.change_goal(words=starter["words"], **scope)
        for _ in range(8):
            lines = self.goals(**scope)["lines"]
            if lines[-1]["words"] == wanted:
                return
            taken = [line["words"] for line in lines]
            moves = [words for words in _moves(lines[-1], wanted) if words not in taken]
            nearest = max(moves, key=lambda words: _nearness(words, wanted))
            self.change_goal(len(lines) - 1, nearest, **scope)
        raise AssertionError(f"the form does not lead to {wanted}")


def _moves(line, wanted):
    words = line["words"]
    for slot in line["slots"]:
        at = slot["at"]
        yield from (option["words"] for option in slot["options"])
        if "bounds" in slot and slot["bounds"][0] <= int(wanted[at]) <= slot["bounds"][1]:
            yield (*words[:at], wanted[at], *words[at + 1 :])
        if "names" in slot and {name for name, _ in slot["names"]} >= {*wanted[at:]}:
            yield (*words[:at], *wanted[at:])


def _nearness(words, wanted):
    return [a == b for a, b in zip(words, wanted, strict=False)], len(words) == len(wanted)
