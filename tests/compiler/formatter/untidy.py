"""Valid scenarios in the canonical style, and the same as people type them."""

from hypothesis import strategies as st

# Every kind of statement. The team and the marker are named like cells.
TIDY = '''\
scenario demo
language pt-BR
title "A // is no comment, nor is # one: ≥"
title zh-Hant "潟湖"
author "Anne" "Jörg"
briefing """
  Dive, "quietly".

    // Still the text.
  """
teams u96 blue
marker k2 {
  glyph "w"
  entry-damage 1
}
map {
  sector-size 3x2
  grid {
      A B C D E F
    1 . . # . . .
    2 . w . . ~ .
    3 . . . . x .
    4 . . . . . .
  }
  island A4 F3..F4
  mark hole C3 D1..E1
}
map turn-by-turn {
  unmark k2 B2
  mark k2 C4
  water F4
}
surfacing {
  damage 1
  safe hole
}
equipment choice kraken kaos optional
team u96 { system torpedo { gauge turn-by-turn 2 } }
engineer {
  circuit W1 W2 E3
}
data {
  board 15 x 15 e5 .. f6 "Mixed Case"
}
example "A shot" {
  map { size 10x5 }
  given u96 at A1
  given u96 charge torpedo full
  given blue at C1
  given blue laid mine E1
  u96 use torpedo C1
  expect blue damage 2
  blue move south break S1
  expect blue at C2
}
'''
LINES = TIDY.splitlines()
OPENS_TEXT = LINES.index('briefing """')
IN_TEXT = range(OPENS_TEXT + 1, LINES.index('  """'))
IN_GRID = range(LINES.index("  grid {") + 1, LINES.index("    4 . . . . . .") + 1)
IN_DATA = LINES.index("data {") + 1

SPACES = st.sampled_from(["", " ", "\t", "    ", "\u00a0"])
LINE_ENDS = st.sampled_from(["\n", "\r\n", "\r"])
REMARKS = st.text(' /#{}"=:,é“xA1.\u2028', max_size=6).map(lambda words: f"//{words}".rstrip())


def _retyped(random, line):
    code, quote, text = line.partition('"')
    code = code.replace("..", random.choice(["..", " .. ", ".. "]))
    if "size" in code:
        code = code.replace("x", random.choice(["x", "X", " x ", "×", " × "]))
    words = [random.choice([str, str.upper, str.lower, str.title])(word) for word in code.split()]
    gaps = [" ", "  ", ", ", ",", "\t", "\u00a0"] if "{" not in line else [" ", "\t"]
    return "".join(word + random.choice(gaps) for word in words) + quote + text


@st.composite
def untidy(draw):
    """TIDY with other spacing, case, commas, labels and line ends; and the comments added."""
    random = draw(st.randoms(use_true_random=True))
    remarks = draw(st.lists(REMARKS, min_size=1, max_size=8))
    packed, lettered, numbered = draw(st.tuples(*[st.booleans()] * 3))
    text_indent, lines, comments = draw(SPACES), [], []

    def space():
        return random.choice(["", " ", "\t", "    ", "\u00a0"])

    def comment():
        comments.append(random.choice(remarks))
        return space() + comments[-1]

    for index, line in enumerate(LINES):
        if index in IN_TEXT:
            lines.append(text_indent + line)
            continue
        if index != IN_TEXT.stop and random.random() < 0.15:
            lines.append(comment())
        if index == IN_GRID.start and not lettered:
            continue
        if index in IN_GRID:
            line = line if numbered else line.strip().lstrip("1234")
            line = line.replace(" ", "") if packed else line
        elif index != IN_DATA:
            line = _retyped(random, line)
        lines.append(space() + line + (comment() if random.random() < 0.15 else space()))
    end = draw(LINE_ENDS)
    return end.join(lines) + draw(st.sampled_from(["", end, end * 3])), comments


PIECES = [
    *'#=:{}"“”«»…,\n\n ',
    '"""',
    "//",
    " # x",
    " = ",
    "A4 ",
    "\nisland A4\n",
    "grid",
    "1",
    "..",
]


@st.composite
def damaged(draw):
    """TIDY with a few pieces put in or cut out anywhere."""
    random, text = draw(st.randoms(use_true_random=True)), TIDY
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(text))
        if random.random() < 0.6:  # Between words is where most slips are.
            start = max(text.rfind(" ", 0, start), text.rfind("\n", 0, start), 0)
        piece = random.choice([*PIECES, "", ""])
        text = text[:start] + piece + text[start + random.choice([0, 0, 0, 1, 3]) :]
    return text
