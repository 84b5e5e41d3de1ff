"""Builds a pack's whole site beside its folder, and only then moves it there."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from sublang.apps.publish.edition import Edition, Member
from sublang.apps.publish.handouts import Handouts
from sublang.apps.publish.ownership import Destination
from sublang.apps.publish.pages import Pages, write_source
from sublang.apps.studio.site.building import write_studio
from sublang.apps.studio.site.licences import licences_page
from sublang.apps.studio.site.runtime import Runtime
from sublang.compiler.document.pack import INDEX_NAME
from sublang.compiler.project.saving import staging_folder, uninterrupted
from sublang.compiler.project.workers import cores
from sublang.rules.model.scenario import Json
from sublang.tools.render.typeset import Warn

_MOST_THREADS = 4  # Each holds a kit's layout in memory.


def steps_of(edition: Edition) -> int:
    return len(edition.members) * len(edition.languages) + 1


def publish(
    edition: Edition,
    destination: Destination,
    runtime: Runtime | None,
    advance: Callable[[], None],
    warn: Warn,
) -> None:
    """Calls `advance` after each of `steps_of`. Raises OSError or NoRuntime."""
    with staging_folder(str(destination.as_typed)) as staging, _threads() as pool:
        handouts = Handouts(Path(staging))
        _write_common_files(edition, handouts)
        studio = pool.submit(_write_studio, edition, handouts, runtime)
        sources = {member.path: write_source(handouts, member) for member in edition.members}

        def write(pages: Pages, member: Member) -> Json:
            return pages.write_scenario(member.scenario, sources[member.path])

        translations = [Pages(edition, handouts, language, warn) for language in edition.languages]
        cards = {
            pages: [pool.submit(write, pages, member) for member in edition.members]
            for pages in translations
        }
        for pages, promised in cards.items():
            for card in promised:
                card.result()
                advance()
            pages.write_index([card.result() for card in promised])
            pages.write_reports()
        studio.result()
        advance()
        destination.take(handouts.site)


@contextmanager
def _threads() -> Iterator[ThreadPoolExecutor]:
    """Threads are enough, since Typst lets go of Python's lock."""
    pool = ThreadPoolExecutor(min(cores(), _MOST_THREADS))
    try:
        yield pool
    finally:
        with uninterrupted():  # Or a thread would write on in a folder that is being removed.
            pool.shutdown(cancel_futures=True)


def _write_studio(edition: Edition, handouts: Handouts, runtime: Runtime | None) -> None:
    if runtime:
        sources = [member.path for member in edition.members]
        write_studio(handouts.site, runtime, sources, edition.studio, f"{edition.front}.html")
    else:
        handouts.write("licences.html", licences_page(None).encode())


def _write_common_files(edition: Edition, handouts: Handouts) -> None:
    handouts.write("pack.css", (files(__package__) / "templates" / "pack.css").read_bytes())
    handouts.write("icon.svg", (files("sublang.apps.studio") / "static" / "icon.svg").read_bytes())
    handouts.write(f"scenarios/{INDEX_NAME}", edition.compiled_index)
    for member in edition.members:
        handouts.write(f"scenarios/{member.scenario.id}.json", member.compiled)
