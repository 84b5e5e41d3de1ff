"""Small files within every limit that ask for a great deal of work, each with its command."""

from itertools import islice, product
from string import ascii_lowercase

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


CHECK, PNG, PDF = ("check",), ("render", "-o", "out.png"), ("render", "-o", "out.pdf")
LABORIOUS = {
    "unknown ids in order": (CHECK, unknown_ids),
    "aliases in stops": (CHECK, lambda: aliases("stops", "minos")),
    "aliases in targets": (CHECK, lambda: aliases("targets", "trident")),
    "aliases in equipment": (CHECK, offered_aliases),
    "mine chains": (CHECK, mine_chains),
    "1,000 mine chains": (CHECK, lambda: mine_chains(1_000, "blast cross")),
    "markers on every cell": (PNG, markers_everywhere),
    "accents in notes": (PDF, lambda: MAP + f'note "e{ACCENTS}"\n' * 3),
    "accents in a title": (PNG, lambda: f'{MAP}title "e{ACCENTS}"\n'),
    "unknown keywords": (CHECK, lambda: MAP + lines("NAME 1", names(19_000, "hull"))),
    "unknown systems": (CHECK, lambda: MAP + lines("system NAME { }", names(19_000, "mine"))),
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
