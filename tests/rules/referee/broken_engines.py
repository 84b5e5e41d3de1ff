"""Breaks the naive engine in each way that broken_engines.txt lists.

To list those that pass every example of a folder:
PYTHONPATH=tests python -m rules.referee.broken_engines scenarios/conformance
"""

import re
import sys
from pathlib import Path

import sublang

HERE = Path(__file__).parent
PARTS = [f"naive_{part}.py" for part in ("chance", "markers", "events", "engine", "runner")]


def faults():
    """Each fault's name, with its pairs of a text and what replaces it."""
    listed = (HERE / "broken_engines.txt").read_text(encoding="utf-8")
    return {
        name: [line.strip().split(" => ") for line in changes.splitlines()]
        for name, changes in re.findall(r"^([^#\s].*)\n((?:  .*\n)+)", listed, re.MULTILINE)
    }


def broken_runner(changes):
    """The `first_failure` of an engine with these changes."""
    source = "".join((HERE / part).read_text(encoding="utf-8") for part in PARTS)
    source = re.sub(r"from rules\.referee\.naive_(chance|markers|events|engine) .*", "", source)
    for old, new in changes:
        assert source.count(old) == 1, old
        source = source.replace(old, new.replace("@", old).replace("\\n", "\n"))
    exec(source, names := {})
    return names["first_failure"]


def unnoticed(documents):
    """The faults that no example notices. An engine that crashes is a slip in the list."""
    pending = [(document, example) for document in documents for example in document["examples"]]
    for name, changes in faults().items():
        fails = broken_runner(changes)
        if noticing := next((each for each in pending if fails(*each)), None):
            pending.sort(key=lambda each: each[0] is not noticing[0])  # The next fault is alike.
        else:
            yield name


if __name__ == "__main__":
    compiled = sublang.compile_pack(sys.argv[1])
    names = list(unnoticed(each for name, each in compiled.items() if name != "pack.json"))
    print(*names, f"{len(names)} of {len(faults())} go unnoticed.", sep="\n")
