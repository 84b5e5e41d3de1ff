from contextlib import ExitStack

import pytest
from apps.studio.site_page import BorrowingPage, SitePage, lending_page
from apps.studio.studio_page import DRAWN, StudioPage, serving
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def lender(browser, site):
    return lending_page(browser, site.address)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "demo.sonar"


@pytest.fixture(params=["local", "static"])
def studio_kind(request):
    return request.param


@pytest.fixture
def visit(request, browser, site, tmp_path, pages):
    """Opens the static studio. With a `fresh` profile, or any option, it starts its own Python."""

    def visited(address=site.address, fresh=False, **options):
        if fresh or options:
            pages.append(SitePage(browser, address, tmp_path, **options))
        else:
            pages.append(BorrowingPage(request.getfixturevalue("lender"), address, tmp_path))
        return pages[-1]

    site.sent.clear()
    yield visited
    site.missing.clear()


@pytest.fixture
def open_studio(request, studio_kind, browser, path, pages):
    """Opens a text as the file `path`, with the files beside it. Saving writes there."""
    with ExitStack() as stack:

        def opened(text=DRAWN, **options):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
            if studio_kind == "local":
                server = stack.enter_context(serving(path))
                pages.append(StudioPage(browser, server.address, **options))
            else:
                request.getfixturevalue("visit")(**options)
                pages[-1].open(path, *set(path.parent.glob("*.sonar")) - {path})
                expect(pages[-1]["#bar"]).to_contain_text(path.name)
                pages[-1].settle()
            return pages[-1]

        yield opened
        for page in pages:
            page.close()
