"""Run as a program: sublang with further rows in its table and fields in its model, and no more."""

import json
import sys
import zipfile
from collections import namedtuple

from sublang.compiler.language.table import BLOCKS
from sublang.rules.model import scenario as model

LATER = {"System": "system", "Marker": "marker", "Surfacing": "surfacing", "Movement": "movement"}

for name, block in LATER.items():
    row = BLOCKS["marker"]["entry-damage"]._replace(default=2)
    BLOCKS[block]["noise"] = row._replace(name="noise")
    BLOCKS[block]["wake"] = row._replace(name="wake", when_used=True)
    old = getattr(model, name)
    defaults = (*old._field_defaults.values(), None, None)
    new = namedtuple(name, (*old._fields, "noise", "wake"), defaults=defaults)
    properties = {key: value for key, value in vars(old).items() if isinstance(value, property)}
    setattr(model, name, type(name, (new,), properties))


def main(release):
    import sublang
    from sublang.compiler.describe.comparison import compare
    from sublang.compiler.document.loading import load_scenario
    from sublang.compiler.document.scenario import scenario_document
    from sublang.compiler.document.validation import assert_valid

    with zipfile.ZipFile(release) as archive:
        names = [n for n in archive.namelist() if n.startswith("pack/") and n != "pack/pack.json"]
        opened = [load_scenario(json.loads(archive.read(name))) for name in names]
    source = "scenario a\nmap real-time {\n size 5x5\n mark hole A1\n}\nsurfacing { safe hole }"
    plain = sublang.compile_file("a.sonar", sources={"a.sonar": source})
    before = load_scenario(plain)
    (mode,) = before.modes
    teams = tuple(
        team._replace(
            surfacing=team.surfacing._replace(wake=5),
            systems=(team.systems[0]._replace(wake=5), *team.systems[1:]),
        )
        for team in mode.teams
    )
    chart = mode.map._replace(markers=(mode.map.markers[0]._replace(wake=5),))
    mode = mode._replace(map=chart, movement=mode.movement._replace(wake=5), teams=teams)
    after = before._replace(modes=(mode,))
    assert_valid(used := scenario_document(after), "scenario")
    changes = compare(before, load_scenario(used), {})
    return {
        "opened": [scenario_document(each) for each in opened],
        "plain": plain,
        "used": used,
        "diff": [each[:3] for each in (*changes.maps[0][1].differences, *changes.rules)],
    }


json.dump(main(sys.argv[1]), sys.stdout)
