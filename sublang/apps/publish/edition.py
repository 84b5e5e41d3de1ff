"""A checked pack with its sources, and the choices for its site."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from sublang.apps.studio.site.gallery import with_foundations
from sublang.base.diagnostics import Diagnostic
from sublang.compiler.document.serialising import encode
from sublang.compiler.document.to_model import index_of, scenario_of
from sublang.compiler.project.pipeline import Project
from sublang.rules.model.scenario import Json, PackInfo, Scenario
from sublang.tools.commands.compiling import compile_folder
from sublang.tools.playtest.running import ScenarioTest


class Member(NamedTuple):
    scenario: Scenario
    path: str  # Of its source.
    compiled: bytes


class Edition(NamedTuple):
    info: PackInfo
    members: list[Member]
    compiled_index: bytes
    languages: list[str]  # The first is that of the pages without a language in their name.
    foreign: list[str]  # Paths that scenarios build on, outside the pack or excluded from it.
    has_play: bool = True
    is_studio_first: bool = False
    url: str = ""  # With a slash at its end, if it is known.
    playtests: Mapping[str, ScenarioTest] = {}  # By id.

    @property
    def studio(self) -> str:
        return "index.html" if self.is_studio_first else "studio.html"

    @property
    def front(self) -> str:
        """The stem of the page that lists the scenarios."""
        return "pack" if self.is_studio_first else "index"

    def page(self, stem: str, language: str) -> str:
        return f"{stem}.html" if language == self.languages[0] else f"{stem}.{language}.html"


def read_edition(project: Project, folder: str) -> tuple[Edition, list[Diagnostic]]:
    """A folder's scenarios in their pack's order, with its warnings. Raises SublangError."""
    compiled: dict[str, tuple[Scenario, bytes]] = {}

    def keep(document: Json, encoded: bytes) -> None:
        compiled[document["id"]] = scenario_of(document), encoded

    written, diagnostics = compile_folder(project, folder, keep)
    layers = map(project.loader.layer, own := project.packs.members(folder))
    paths = {layer.id: layer.path for layer in layers if layer.kind == "scenario"}
    info, entries = index_of(written)
    members = [Member(compiled[e.id][0], paths[e.id], compiled[e.id][1]) for e in entries]
    languages, foreign = _languages(info, members), _foreign(own, members)
    return Edition(info, members, encode(written), languages, foreign), diagnostics


def _foreign(own: list[str], members: list[Member]) -> list[str]:
    used = {path for member in members for path in with_foundations(member.path).values()}
    return sorted(used - {*map(os.path.abspath, own)})


def _languages(info: PackInfo, members: list[Member]) -> list[str]:
    """Those of the titles and briefings. The pack's own comes first, if a scenario has it."""
    scenarios = [member.scenario for member in members]
    tags = [
        tag for each in scenarios for tag in (each.language, *each.title, *(each.briefing or ()))
    ]
    tags += [tag for tag in (*(info.title or ()), *(info.briefing or ())) if tag != info.language]
    return sorted(dict.fromkeys(tags), key=lambda tag: tag != info.language)
