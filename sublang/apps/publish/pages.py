"""The pages of a pack in one language, and what they link to."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sublang.apps.publish.edition import Edition, Member
from sublang.apps.publish.handouts import Handouts
from sublang.apps.publish.secrecy import (
    as_told_to,
    crews_with_secrets,
    has_secret_goals,
    kit_without_sheets_of,
)
from sublang.apps.publish.words import PAGE_WORDS
from sublang.apps.studio.report_page import report_page
from sublang.apps.studio.site.bundles import zipped
from sublang.apps.studio.site.gallery import with_foundations
from sublang.base.text.messages import say
from sublang.compiler.describe.rules import MODE_NAMES, Description
from sublang.rules.model.scenario import Json, Scenario
from sublang.rules.model.vocabulary import SUFFIX
from sublang.tools.playtest.fairness import Fairness
from sublang.tools.playtest.workers import Workers
from sublang.tools.render import kit_data, map_png
from sublang.tools.render.pieces import typeset_kit
from sublang.tools.render.sheet_texts import byline
from sublang.tools.render.sheet_words import SheetWords
from sublang.tools.render.typeset import Warn

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _folder_of(scenario: Scenario) -> str:
    return f"scenarios/{scenario.id}"


def write_source(handouts: Handouts, member: Member) -> Json:
    """Returns the path of a scenario's source, and the name to save it under.

    No path ends in .sonar, or a site inside its pack's folder would become part of the pack.
    """
    files = {name: Path(path).read_bytes() for name, path in with_foundations(member.path).items()}
    id, stem = member.scenario.id, f"{_folder_of(member.scenario)}/source"
    if len(files) > 1:
        path, name = handouts.write(f"{stem}.zip", zipped(files, dated=False)), f"{id}.zip"
    else:
        path, name = handouts.write(f"{stem}.txt", *files.values()), id + SUFFIX
    return {"path": path, "name": name}


def _equipment(game: Json) -> list[tuple[Json, list[str]]]:
    """Each different card of a game's systems, with the crews that have it."""
    holders: dict[str, tuple[Json, list[str]]] = {}
    for crew in game["crews"]:
        for card in (*crew["standard"], *crew["cards"]):
            shown = {key: card[key] for key in ("name", "notes", "ready", "facts")}
            holders.setdefault(repr(shown), (shown, []))[1].append(crew["name"])
    return list(holders.values())


class Pages:
    def __init__(self, edition: Edition, handouts: Handouts, language: str, warn: Warn) -> None:
        self.edition, self.handouts, self.language, self.warn = edition, handouts, language, warn
        self.words = words = SheetWords(edition.info.language, language)
        info, untitled = edition.info, words(say("Scenarios"))
        self.pack = {
            "name": words.name(info.title, info.id or untitled) if info.title else untitled,
            "story": words.text(info.briefing) if info.briefing else None,
            "authors": byline(info, words),
            "version": info.version and words(say("Version {number}", number=info.version)),
            "license": info.license and words(say("Licence: {name}", name=info.license)),
        }

    def write_index(self, cards: list[Json]) -> None:
        self._write("index.html", self.edition.front, cards=cards, preview=cards[0]["preview"])

    def write_reports(self) -> None:
        for test in self.edition.playtests.values():
            report = report_page([test], Workers(), self.words.language)
            self.handouts.write(self._report_of(test.scenario), report.encode())

    def _report_of(self, scenario: Scenario) -> str:
        return self.edition.page(f"{_folder_of(scenario)}/playtest", self.language)

    def write_scenario(self, scenario: Scenario, source: Json) -> Json:
        """Writes its page and those of its crews, and returns its card for the index."""
        public, folder = as_told_to(scenario, None), _folder_of(scenario)
        secretive = crews_with_secrets(scenario)
        kit = kit_without_sheets_of(kit_data([public], None, self.language), secretive)
        picture = map_png(public, None, self.language, zoom=1)
        first = kit["games"][0]
        names = {crew["id"]: crew["name"] for game in kit["games"] for crew in game["crews"]}
        card = {
            "id": scenario.id,
            "stem": f"{folder}/index",
            "name": first["name"],
            "chart": self.handouts.drawing(kit, first["chart"]),
            "modes": [game["summary"] for game in kit["games"]],
            "teams": list(names.values()),
            "verdicts": list(self._verdicts(scenario)),
            "preview": self.handouts.write(f"{folder}/preview.{self.language}.png", picture),
        }
        self._write(
            "scenario.html",
            f"{folder}/index",
            card=card,
            preview=card["preview"],
            games=self._games(kit),
            equipment=_equipment,
            drawing=lambda picture: self.handouts.drawing(kit, picture),
            pdf=self._pdf(f"{folder}/{scenario.id}", kit),
            sealed={f"{folder}/crew-{id}": names[id] for id in secretive},
            source=source,
            report=self._report_of(scenario) if self.edition.playtests else None,
        )
        for id in secretive:
            own = kit_data([as_told_to(scenario, id)], None, self.language, teams=[id])
            self._write(
                "crew.html",
                f"{folder}/crew-{id}",
                card=card,
                preview=card["preview"],
                id=id,
                crew=names[id],
                games=self._games(own),
                pdf=self._pdf(f"{folder}/{scenario.id}-crew-{id}", own),
            )
        return card

    def _games(self, kit: Json) -> list[Json]:
        return [game | {"hands": list(self.handouts.hands(kit, game))} for game in kit["games"]]

    def _pdf(self, stem: str, kit: Json) -> str:
        return self.handouts.write(f"{stem}.{self.language}.pdf", typeset_kit(kit, self.warn))

    def _verdicts(self, scenario: Scenario) -> Iterator[str]:
        """None where a goal is secret, since a verdict may tell how a side wins."""
        if (test := self.edition.playtests.get(scenario.id)) and not has_secret_goals(scenario):
            words = SheetWords(scenario.language, self.language)
            for results, *_ in test.modes:
                headline = Fairness(results, Description(results.mode, words.name)).headline
                yield words(
                    say("{label}: {value}", label=MODE_NAMES[results.mode.id], value=headline)
                )

    def _write(self, template: str, stem: str, **values: Any) -> None:
        edition, here = self.edition, posixpath.dirname(stem) or posixpath.curdir

        def to(path: str) -> str:
            return posixpath.relpath(f"/{path}", f"/{here}")

        page = _TEMPLATES.get_template(template).render(
            values,
            edition=edition,
            pack=self.pack,
            language=self.language,
            say={key: self.words(message) for key, message in PAGE_WORDS.items()},
            stem=stem,
            to=to,
            to_page=lambda stem, language=self.language: to(edition.page(stem, language)),
            # The page's language only counts for Play and the studio if the reader had a choice.
            asked=f"?language={self.words.language}" if edition.languages[1:] else "",
        )
        self.handouts.write(edition.page(stem, self.language), page.encode())
