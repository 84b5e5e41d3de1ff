"""What the tests of the studio and of Play share."""

import pytest
from apps.studio.site_page import built_site, hosting
from apps.studio.studio_page import chromium
from playwright.sync_api import expect
from support import require_program

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with chromium(require_program("chromium")) as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The static studio, on a plain file server."""
    with hosting(built_site(tmp_path_factory.mktemp("site"))) as host:
        yield host


@pytest.fixture
def pages():
    """Every test also shows that its pages raised no error and broke no rule of their policy."""
    opened = []
    yield opened
    for page in opened:
        page.close()
    assert [problem for page in opened for problem in page.problems] == []
