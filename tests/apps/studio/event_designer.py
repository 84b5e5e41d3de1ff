"""A designer at the forms for events and decks, without a browser."""

from functools import lru_cache

from support import DEMO

from sublang.apps.studio import event_forms
from sublang.apps.studio.edit_requests import edited
from sublang.apps.studio.forms import table
from sublang.apps.studio.requests import Fields
from sublang.rules.model.vocabulary import TEXTS
from sublang.tools.edits.source import Source

# The recipes that are made whole, with their maps, teams and goals.
SEA_IDEAS = (
    "freeze", "tide", "monster", "neutral-convoy", "ping", "weather", "reef", "pearls",
    "sealed-orders", "raid", "rescue",
)  # fmt: skip
FIELDS = table()
form_of = lru_cache(1)(event_forms.form)


class Designer:
    """Sends what the page sends, and picks lines only from the menus."""

    def __init__(self, text, path=DEMO, name="rule"):
        self.source, self.kind, self.name = Source(path, text), "event", name

    @property
    def text(self):
        return self.source.text

    def form(self, language="en"):
        if self.kind == "deck":
            return event_forms.deck_forms(self.source)[self.name]
        return form_of(self.source, self.name, language)

    def send(self, **fields):
        self.source = edited(self.source, Fields(fields), "en")

    def change(self, list, **change):
        self.send(kind=self.kind, name=self.name, list=list, **change)

    def add(self, words):
        """At the end of its list."""
        on_attacker = words[0] == "attacker"
        words, form = words[on_attacker:], self.form()
        list = "when" if words[0] == "when" else "body"
        is_condition = words[0] in ("if", "unless")
        starters = form["conditions"] if is_condition else form[list]["starters"]
        known = words[list == "when" or is_condition]
        self.change(list, words=[*next(o["words"] for o in starters if o["word"] == known)])
        lines = self.form()[list]["lines"]
        at = last = len(lines) - 1
        if is_condition:
            at = max(n for n, line in enumerate(lines) if line["kind"] == "condition")
        for above in range(at, last):
            self.change(list, at=above, to=above + 1)
        while (step := next_choice(self.form()[list]["lines"][last], words)) is not None:
            self.change(list, at=last, words=step)
        if on_attacker:
            assert form["has_attacker"]
            self.change(list, at=last, on_attacker=True)

    def fill(self, block, name, statement, team=None):
        """One line of a block that is a plain field or a text."""
        about = {"block": block, "name": name, "parameter": statement.keyword.word, "team": team}
        *qualifiers, value = (each.text for each in statement.values)
        if statement.keyword.word in TEXTS:
            self.send(kind="text", tag=[*qualifiers, "en"][0], index=0, words=value, **about)
        else:
            self.send(kind="set", mode=[*qualifiers, None][0], words=[value], **about)

    def build(self, block, team=None):
        """A track, a deck or an event, as this statement has it."""
        self.kind, self.name = kind, name = block.keyword.word, block.values[0].word
        if not team:
            self.send(kind=f"new-{kind}", title=name)
            self.send(kind="text", block=kind, name=name, parameter="title")
        lines = [each for each in block.body or () if each.keyword.word != "allow"]
        fields = [each for each in lines if each.keyword.word in FIELDS[kind]]
        for line in fields:
            self.fill(kind, name, line, team)
        given = self.form()["when"]["lines"] if kind != "track" else []
        for line in (each for each in lines if each not in fields):
            self.add([each.word for each in (line.keyword, *line.values)])
        for _ in given:
            self.change("when", at=0)


def next_choice(line, wanted):
    """What the first control that is wrong sends, once it is set right; None if none is wrong."""
    now = list(line["words"])
    for slot in line["slots"] if now != wanted else ():
        at = slot["at"]
        word = wanted[at] if at < len(wanted) else ""
        if "names" in slot and word:
            assert set(wanted[at:]) <= {name for name, _ in slot["names"]}
            return wanted
        if now[at : at + 1] == wanted[at : at + 1]:
            continue
        if "bounds" in slot and word.isdigit():
            assert slot["bounds"][0] <= int(word) <= slot["bounds"][1]
            return [*now[:at], word, *now[at + 1 :]]
        blank = "number" if word.isdigit() else "names" if word else "end"
        return [
            *next(o for o in slot["options"] if o["word"] == word != "" or o["kind"] == blank)[
                "words"
            ]
        ]
    assert now == wanted
    return None
