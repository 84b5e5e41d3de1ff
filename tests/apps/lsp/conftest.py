import pytest
import pytest_asyncio
import pytest_lsp
from apps.lsp.lsp_editor import CONFIG, Editor, capabilities
from lsprotocol import types
from pytest_lsp import LanguageClient


@pytest_lsp.fixture(config=CONFIG, scope="session", loop_scope="session")
async def client(lsp_client: LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(capabilities()))
    yield
    await lsp_client.shutdown_session()


@pytest_asyncio.fixture(loop_scope="session")
async def editor(client):
    """One server for all tests, each of which leaves no document open and no error shown."""
    editor = Editor(client)
    client.messages.clear()
    yield editor
    for uri in list(editor.texts):
        editor.close(uri)
    assert not client.messages


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my maps" / "île #1 (100%25)"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def demo(folder):
    return folder / "démo.sonar"
