"""Small files within every limit that ask for a great deal of work, each with its command."""

from itertools import cycle, islice, permutations, product
from string import ascii_lowercase

from sublang.rules.model.geometry import Cell

ACCENTS = "\u0301" * 9_000
MAP = "scenario demo\nmap { size 10x10 }\n"
LARGEST_MAP = "map {\nsize 64x64\nsector-size 16x16\n"


def names(count, prefix):
    letters = islice(product(ascii_lowercase, repeat=4), count)
    return [prefix + "".join(each) for each in letters]


def lines(template, words):
    return "".join(template.replace("NAME", word) + "\n" for word in words)


def unknown_ids():
    files = {"pack.sonar": f"pack demos\norder {' '.join(names(10_000, 'lagoon-'))}\n"}
    files |= {f"{name}.sonar": MAP.replace("demo", name) for name in names(100, "lagoons-")}
    return files


def aliases(keyword, model):
    words = " ".join(names(20_000, "a"))
    return (
        f"{MAP}define gun like torpedo {{ alias {words} }}\n"
        f"define foil like {model} {{ {keyword} {words} }}\n"
    )


def offered_aliases():
    words = " ".join(names(20_000, "a"))
    return f"{MAP}define foil like minos {{ alias {words} }}\nequipment choice kaos {words}\n"


def mine_chains(examples=100, blast="splash-on-mine detonate"):
    example = (
        'example "NAME" {\ngiven yellow laid mine A1..BL32\ngiven blue at C63\n'
        "yellow trigger A1\nexpect yellow laid none\n}"
    )
    mine = f"system mine {{\non-mine detonate\n{blast}\n}}\n"
    return f"scenario demo\n{LARGEST_MAP}}}\n{mine}" + lines(example, names(examples, ""))


def markers_everywhere():
    markers = names(32, "m")
    marks = lines("mark NAME A1..BL64", markers)
    declared = lines("marker NAME { entry-damage 1 }", markers)
    return f"scenario demo\n{declared}map real-time {LARGEST_MAP[4:]}{marks}}}\n"


def busy_sea(when, body, examples=1_000, step="after 9999 turns", sea=False):
    """Eight teams in a maze of one winding channel, with 8 decks and 64 events of 32 lines."""
    dykes = (f"A{y}..BK{y}" if y % 4 else f"B{y}..BL{y}" for y in range(2, 64, 2))
    marks = "mark far A64\nmark near A1\nmark shoal A1..BL1 A61..BL61 A64..BL64\n"
    crowd = " ".join(f"A{y}..BL{y}" for y in range(1, 64, 2))
    chart = f"{LARGEST_MAP}island {' '.join(dykes)}\n{marks}mark crowd {crowd}\n}}\n"
    markers = lines("marker NAME", ["far", "near", "shoal", "crowd"])
    decks = "".join(f"deck d{n} {{ when after 9999 minutes }}\n" for n in range(8))
    opening = "happens-to sea\n" * sea + f"when {when}\n"
    body = lines("NAME", islice(cycle(body), 32))
    events = "".join(f"event e{n} {{\n{opening}when drawn d{n % 8}\n{body}}}\n" for n in range(64))
    example = f'example "NAME" {{\nmode turn-by-turn\ngiven a at C1\n{step}\nexpect winner none\n}}'
    played = lines(example, names(examples, ""))
    return f"scenario demo\nteams a b c d e f g h\n{chart}{markers}{decks}{events}{played}"


def walls_everywhere():
    """Blocked cells like a chessboard, and 32 markers that are laid on each other and shelled."""
    apart = " ".join(Cell(x, y).name for y in range(64) for x in range(y % 2, 64, 2))
    markers = names(31, "m")
    links = (f"place {one} on {other}" for one, other in cycle(permutations(markers, 2)))
    events = "".join(
        f"event e{n} {{\nwhen blast {markers[n % 31]}\n{lines('NAME', islice(links, 32))}}}\n"
        for n in range(64)
    )
    chart = f"{LARGEST_MAP}mark ice {apart}\nmark {markers[-1]} B1\n}}\n"
    declared = "marker ice { blocks yes }\n" + lines("marker NAME", markers)
    return f"scenario demo\nteams a b c d e f g h\n{chart}{declared}{events}"


CHASE = ("move near toward far", "move far toward near")
SWARM = ("place shoal on crowd", "move shoal toward far")
CHECK, PNG, PDF = ("check",), ("render", "-o", "out.png"), ("render", "-o", "out.pdf")
LABORIOUS = {
    "unknown ids in order": (CHECK, unknown_ids),
    "aliases in stops": (CHECK, lambda: aliases("stops", "minos")),
    "aliases in targets": (CHECK, lambda: aliases("targets", "trident")),
    "aliases in equipment": (CHECK, offered_aliases),
    "mine chains": (CHECK, mine_chains),
    "1,000 mine chains": (CHECK, lambda: mine_chains(1_000, "blast cross")),
    "a chase through a maze": (CHECK, lambda: busy_sea("every 1 turns", CHASE, sea=True)),
    "a chase at the start": (CHECK, lambda: busy_sea("start", CHASE, step="after 0 turns")),
    "a chase at each move": (CHECK, lambda: busy_sea("move", CHASE, step="a move east")),
    "a swarm in a maze": (CHECK, lambda: busy_sea("every 1 turns", SWARM)),
    "a swarm at the start": (CHECK, lambda: busy_sea("start", SWARM, step="after 0 turns")),
    "a sea that spreads": (CHECK, lambda: busy_sea("every 1 turns", ["spread far"], sea=True)),
    "waits for nothing": (CHECK, lambda: busy_sea("blast far", ["if after 9 turns", "damage 1"])),
    "walls everywhere": (CHECK, walls_everywhere),
    "markers on every cell": (PNG, markers_everywhere),
    "accents in notes": (PDF, lambda: MAP + f'note "e{ACCENTS}"\n' * 3),
    "accents in a title": (PNG, lambda: f'{MAP}title "e{ACCENTS}"\n'),
    "unknown keywords": (CHECK, lambda: MAP + lines("NAME 1", names(19_000, "hull"))),
    "unknown systems": (CHECK, lambda: MAP + lines("system NAME { }", names(10_000, "mine"))),
    "unknown checks": (CHECK, lambda: f"{MAP}allow {' '.join(names(40_000, 'dead-end'))}\n"),
    "unknown bans": (
        CHECK,
        lambda: {"pack.sonar": f"pack p\nban {' '.join(names(40_000, 'minos'))}\n", "a.sonar": MAP},
    ),
}


def write_all(folder, made):
    """The path to hand to the command."""
    files = made if isinstance(made, dict) else {"demo.sonar": made}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder if len(files) > 1 else folder / "demo.sonar"
