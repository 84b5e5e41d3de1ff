import os
import re
from typing import TYPE_CHECKING

import click

from sublang.apps.cli.console import PATH, Refusal, progress, tell
from sublang.apps.cli.extras import needing_extra
from sublang.apps.cli.project_input import open_project, reporting_errors, show_diagnostics
from sublang.base.text.messages import joined, say, say_count

if TYPE_CHECKING:
    from sublang.apps.publish.edition import Edition
    from sublang.apps.studio.site.runtime import Runtime
    from sublang.compiler.project.pipeline import Project
    from sublang.tools.playtest.running import ScenarioTest


@click.command("publish")
@click.argument("path", type=PATH, metavar="PACK")
@click.option(
    "-o", "--output", "out", type=PATH, metavar="DIR", required=True, help="The site's folder."
)
@click.option("--no-play", is_flag=True, help="Leave out Play and the studio; needs no network.")
@click.option("--playtest", is_flag=True, help="Add each scenario's verdict and report.")
@click.option(
    "--url", metavar="ADDRESS", default="", help="Where the site will stand, for link previews."
)
@click.option(
    "--studio-first",
    is_flag=True,
    help="Make the studio index.html, and the pack's page pack.html.",
)
def command(
    path: str, out: str, no_play: bool, playtest: bool, url: str, studio_first: bool
) -> None:
    """Make a website of a pack, where people can read, print and play it.

    PACK is a pack or any folder of scenarios. Nothing is written if it has an error. In DIR, only
    the files of an earlier run are replaced or removed.
    """
    from sublang.apps.cli.render_command import warn_of_missing_letters
    from sublang.compiler.project.saving import require_writable

    if out == "-" or os.path.isfile(out):
        raise Refusal(say("a site has several files; name a folder for them with -o"))
    if url and not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", url):
        raise Refusal(say("--url takes the site's whole address, as in https://example.org/pack/"))
    if no_play and studio_first:
        raise Refusal(say("--no-play leaves the studio out, so it cannot come first"))
    with needing_extra("publish", say("Publishing")):
        import typst  # noqa: F401  Found missing now, and not after the playtests.

        from sublang.apps.publish import site
        from sublang.apps.publish.ownership import Destination
        from sublang.apps.studio.site.programs import NoRuntime

    project, (name,) = open_project([path])
    edition = _read(project, name)._replace(
        has_play=not no_play, is_studio_first=studio_first, url=url and url.rstrip("/") + "/"
    )
    destination = Destination(out)
    destination.require_room_for(["index.html"])
    require_writable(os.path.join(out, "index.html"))
    lacking: list[str] = []
    try:
        runtime = None if no_play else _runtime()
        if playtest:
            edition = edition._replace(playtests=_playtests(project, edition))
        with progress(site.steps_of(edition), say("Making the site")) as advance:
            site.publish(edition, destination, runtime, advance, lacking.extend)
    except NoRuntime as problem:
        advice = say("Nothing was written. Try again, or publish without Play: add --no-play.")
        raise Refusal(joined([problem.args[0], advice], "\n")) from None
    if lacking:
        warn_of_missing_letters(sorted(set(lacking)))
    for foreign in edition.foreign:
        message = say(
            "{path} is no part of the pack, but a scenario builds on it. "
            "So the site holds its whole text, comments included."
        )
        tell(message.fill(path=foreign))
    done = say_count(
        "Published {n:,} scenario into {path}.",
        "Published {n:,} scenarios into {path}.",
        len(edition.members),
    )
    tell(done.fill(path=out))


def _read(project: "Project", name: str) -> "Edition":
    from sublang.apps.publish.edition import read_edition
    from sublang.tools.commands.compiling import NothingToCompile, pack_folder

    if (folder := pack_folder(project, name)) is None:
        raise Refusal(say("{path} is one file; name the folder of its pack", path=name))
    with reporting_errors(project):
        try:
            edition, diagnostics = read_edition(project, folder)
        except NothingToCompile as nothing:
            raise Refusal(nothing.in_one_line()) from None
    show_diagnostics(project, diagnostics)
    return edition


def _runtime() -> "Runtime":
    from sublang.apps.studio.site.runtime import cached_runtime

    return cached_runtime(lambda: tell(say("Downloading what Play needs. This is done only once.")))


def _playtests(project: "Project", edition: "Edition") -> dict[str, "ScenarioTest"]:
    from sublang.apps.cli.playtest_command import play_by_default

    tests = play_by_default(project, {each.path: each.scenario for each in edition.members})
    return {test.scenario.id: test for test in tests}
