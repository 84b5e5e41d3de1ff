"""For tests: someone who plays on the Play page by clicks, and knows only what it shows."""

import json
import random
import re

import sublang
from sublang.rules.model.geometry import column_label

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

_OFFERS = """() => {
  const ids = (selector) => [...document.querySelectorAll(selector)].map((each) => each.id);
  return {
    screen: document.querySelector("#play main").id,
    asked: document.querySelector("#stations")?.dataset.asked,
    ways: ids(".compass [aria-disabled=false]"),
    ready: ids(".commands .ready"),
    marks: ids(".wanted"),
    orders: ids("#captain button:not([aria-disabled=true])"),
    options: document.querySelectorAll("#option input").length,
  };
}"""


class Player:
    def __init__(self, play, seed=1):
        self.play, self.page, self.random = play, play.page, random.Random(seed)

    def __getitem__(self, selector):
        return self.play[selector]

    def press(self, *ids):
        for each in ids:
            # A button that cannot be used still answers, with the reason.
            self[f"#{each}"].click(force=True)
            self.play.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.play.settle()

    def tap(self, *cells):
        for cell in cells:
            self.page.mouse.click(*self.play.point(cell))
            self.play.settle()

    def choose(self, group, value):
        self.play.choose(group, value)
        self.play.settle()

    def select(self, name, value):
        self[f"#{name}"].select_option(value)
        self.play.settle()

    def begin(self, mode=None, *, marks_itself=False, **seats):
        if mode:
            self.choose("mode", mode)
        for team, seat in seats.items():
            self.select(f"seat-{team}", seat)
        if marks_itself:
            self.press("aid-charge", "aid-break")
        self.press("start")

    def reload(self):
        self.page.reload()
        self.play.settle()

    def text(self, selector):
        return " ".join(self[selector].all_text_contents())

    def cells(self, selector):
        """The names of the cells whose squares a path on the chart draws."""
        paths = self[f"#chart {selector}"].evaluate_all(
            "(all) => all.map((each) => each.getAttribute('d')).join('')"
        )
        corners = re.findall(r"M([\d.]+) ([\d.]+)", paths)
        return {f"{column_label(int(float(x)))}{int(float(y)) + 1}" for x, y in corners}

    def saved(self):
        self.press("show-menu")
        return self.downloaded("save-game")

    def downloaded(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return json.loads(download.value.path().read_text("utf-8"))

    def in_python(self):
        return sublang.Game.load(self.play.document, self.saved())

    def open(self, content, name="old.game.json"):
        """Opens a saved game, or any bytes, in the place of a game that is under way."""
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.press("show-menu")
        with self.page.expect_file_chooser() as chooser:
            self.press("open-game")
        chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": data})
        self.play.settle()
        if self["#discard"].count():
            self.press("discard")

    def carry_out_plan(self, options):
        lit = self.cells(".reach")
        if lit:
            self.tap(self.random.choice(sorted(lit & self.cells(".belief") or lit)))
        elif options:
            self.choose("option", self.random.randrange(options))
        self.press("confirm")

    def decide(self):
        """Decides once, by lot but eager to use a system. Returns whether the game goes on."""
        offers = self.page.evaluate(_OFFERS)
        orders, pick = offers["orders"], self.random.choice
        if offers["screen"] == "debrief":
            return False
        if offers["screen"] == "cover":
            self.press("uncover")
        elif "confirm" in orders:
            self.carry_out_plan(offers["options"])
        elif offers["asked"] == "act" and not offers["ready"]:
            self.press("end")
        elif open_now := offers["marks"] or offers["ready"] or offers["ways"] or orders:
            self.press(pick(open_now))
        return True

    def play_on(self, decisions=400):
        return all(self.decide() for _ in range(decisions))

    def play_to_the_end(self):
        """Returns the game as Python replays its save, having held the debrief to that."""
        assert not self.play_on()
        game = self.in_python()
        assert game.winners is not None
        names = " and ".join(team.capitalize() for team in game.winners)
        assert (f"Won by {names}." if names else "A draw.") in self.text("#result")
        damage = [int(n) for n in re.findall(r"Damage (\d+) of", self.text(".crews"))]
        assert damage == [game.view(team)["boat"]["damage"] for team in game.teams]
        return game


def staged(document, *choices, seats=None, aids=None, **options):
    """A save in which yellow is first and these choices, each given by some fields, were made."""
    seed = next(
        seed for seed in range(99) if sublang.Game(document, seed=seed).save()["first"] == "yellow"
    )
    game = sublang.Game(document, seed=seed, **options)
    for fields in choices:
        view = game.view(game.waiting_for)
        game.choose(next(c for c in view["choices"] if fields.items() <= c.items()), view["team"])
    return game.save() | {"frontend": {"seats": seats, "aids": aids}}
