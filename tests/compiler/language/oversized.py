"""Sources at and past each limit of the language, for tests and the benchmark."""

HEAD = "scenario big\nmap { size 10x10 }\n"
WIDEST = "scenario big\nmap {\n size 64x64\n sector-size 8x8\n"


def write(folder, files):
    """Saves one source, or several of which the first is the one to check."""
    files = {"big": files} if isinstance(files, str) else files
    for name, text in files.items():
        (folder / f"{name}.sonar").write_text(text, encoding="utf-8")
    return folder / f"{next(iter(files))}.sonar"


def _lines(count, line):
    return "".join(line.format(n=n, before=n - 1) + "\n" for n in range(1, count + 1))


def _extends(links):
    chain = {f"s{n}": f'scenario s{n}\nextends "s{n + 1}.sonar"\n' for n in range(links)}
    return chain | {f"s{links}": HEAD}


def _likes(links):
    return (
        HEAD
        + "define s1 like asgard { }\n"
        + "".join(f"define s{n + 1} like s{n} {{ }}\n" for n in range(1, links))
    )


def _values(count):
    return HEAD + "data {\n" + _lines(count // 100, "k{n}" + " ab" * 100) + "}\n"


def _huge_document():
    notes = "".join(f' note en "{"x" * 9_000}"\n' for _ in range(110))
    return HEAD + f"teams a b c d e f g h\nlanguage it\nsystem mine {{\n{notes}}}\n"


AT_THE_LIMIT = {
    "bytes": lambda: (HEAD + "//").ljust(2**20, "x"),
    "lines": lambda: HEAD + "\n" * 19_998,
    "values": lambda: _values(49_900),
    "map": lambda: WIDEST + "}",
    "number": lambda: HEAD + "hull 9999",
    "radius": lambda: HEAD + "system mine { radius 64 }",
    "text": lambda: HEAD + f'title "{"é" * 10_000}"',
    "systems": lambda: HEAD + _lines(64, "define s{n} like asgard {{ }}"),
    "markers": lambda: HEAD + _lines(32, "marker m{n} {{ }}"),
    "extends": lambda: _extends(32),
    "like": lambda: _likes(32),
}

PAST_THE_LIMIT = {
    "bytes": lambda: (HEAD + "//").ljust(2**20 + 1, "x"),
    "lines": lambda: HEAD + "\n" * 19_999,
    "values": lambda: _values(50_100),
    "values on one line": lambda: WIDEST + " island" + " A1" * 300_000 + "\n}",
    "nested blocks": lambda: HEAD + "team a {\n" * 1_000 + "}\n" * 1_000,
    "unclosed nested blocks": lambda: HEAD + "team a {\n" * 19_000,
    "nested blocks on one line": lambda: HEAD + "a { " * 40_000 + "}" * 40_000,
    "map": lambda: "scenario big\nmap { size 65x5 }",
    "huge map": lambda: "scenario big\nmap { size 99999999x99999999 }",
    "wide grid": lambda: "scenario big\nmap {\n grid {\n" + "." * 1_000_000 + "\n }\n}",
    "tall grid": lambda: "scenario big\nmap {\n grid {\n" + ". . . . .\n" * 19_000 + " }\n}",
    "number": lambda: HEAD + "hull 10000",
    "digits": lambda: HEAD + "hull " + "9" * 5_000,
    "radius": lambda: HEAD + "system mine { radius 65 }",
    "text": lambda: HEAD + f'title "{"é" * 10_001}"',
    "long text": lambda: HEAD + 'briefing """\n' + "Dive deep.\n" * 1_000 + '"""',
    "systems": lambda: HEAD + _lines(65, "define s{n} like asgard {{ }}"),
    "many systems": lambda: HEAD + _lines(12_000, "define s{n} like asgard {{ }}"),
    "many system blocks": lambda: HEAD + _lines(19_000, "system s{n} {{ }}"),
    "decks": lambda: HEAD + _lines(9, "deck d{n} {{ when start }}"),
    "markers": lambda: HEAD + _lines(33, "marker m{n} {{ }}"),
    "many markers": lambda: HEAD + _lines(19_000, "marker m{n} {{ }}"),
    "nested blocks after a slip": lambda: HEAD + "title “//” " + "{ a " * 3_000 + "}" * 3_000,
    "examples": lambda: HEAD + _lines(1_001, 'example "{n}" {{ expect winner none }}'),
    "steps": lambda: (
        HEAD + 'example "x" {\n' + "yellow surface\n" * 1_001 + "expect winner none\n}"
    ),
    "extends": lambda: _extends(33),
    "like": lambda: _likes(33),
    "compiled size": _huge_document,
}
