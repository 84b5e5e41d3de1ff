from contextlib import ExitStack
from pathlib import Path

import pytest
from apps.play.ways_in import PlayPage, play_link, playing

import sublang


@pytest.fixture(params=["local", "static"])
def play_kind(request):
    return request.param


@pytest.fixture
def open_play(request, play_kind, browser, tmp_path, pages):
    """Opens the Play page of a source's path or text, in a new profile with these options.

    The page has the compiled `document` too.
    """
    with ExitStack() as stack:

        def opened(source, **options):
            path = source
            if not isinstance(source, Path):
                (path := tmp_path / f"scenario-{len(pages)}.sonar").write_text(source, "utf-8")
            if play_kind == "local":
                state_folder = tmp_path / f"state-{len(pages)}"
                address = stack.enter_context(playing(path, state_folder)).address
            else:
                address = play_link(request.getfixturevalue("site"), path)
            pages.append(PlayPage(browser, address, **options))
            pages[-1].document = sublang.compile_file(path)
            return pages[-1]

        yield opened
        for page in pages:
            page.close()
