"""For tests and the benchmark: the Play page in Chromium, on the local server or the site."""

from apps.studio.site_page import fragment
from apps.studio.studio_page import StudioPage, running

import sublang
from sublang.apps.studio.drafts import Drafts
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.play_server import PlayServer


def playing(path, state_folder):
    """Runs the server of `sublang play`, for as long as its context lasts."""
    drafts = Drafts(state_folder, OpenFile(str(path)))
    return running(PlayServer(sublang.compile_file(path), drafts, 0))


def play_link(site, path):
    """A link with the file and those beside it that it names."""
    text = path.read_text("utf-8")
    named = [each for each in path.parent.glob("*.sonar") if f'"{each.name}"' in text]
    files = [{"name": each.name, "text": each.read_text("utf-8")} for each in (path, *named)]
    return f"{site.address}play.html{fragment(files)}"


class PlayPage(StudioPage):
    """`problems` collects the page's errors and refused loads."""

    def blank_page(self, browser, options):
        page = super().blank_page(browser, options)
        page.set_default_timeout(120_000)
        return page

    def settle(self):
        self.page.wait_for_selector("#play[data-settled=true]", state="attached")
