"""The commented files that a designer starts from."""

from importlib.resources import files
from string import Template

from sublang.commands.naming import id_for, title_for
from sublang.model.vocabulary import PACK_FILE

_FIRST_SCENARIO = "first-dive"


def starter_scenario(name: str) -> str:
    """A source without findings. `name` may be anything: it becomes the id and the title."""
    return _filled("scenario", name)


def starter_pack(name: str) -> dict[str, str]:
    """The files of a pack's folder, by name."""
    return {
        PACK_FILE: _filled("pack", name),
        f"{_FIRST_SCENARIO}.sonar": starter_scenario(_FIRST_SCENARIO),
    }


def _filled(kind: str, name: str) -> str:
    template = (files("sublang") / "templates" / f"{kind}.template").read_text(encoding="utf-8")
    return Template(template).substitute(
        id=id_for(name, kind), title=title_for(name), first=_FIRST_SCENARIO
    )
