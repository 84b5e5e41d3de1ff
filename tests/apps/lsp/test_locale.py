import pytest
from apps.lsp.lsp_editor import CONFIG, Editor, capabilities
from lsprotocol import types
from support import scenario


@pytest.mark.parametrize(("locale", "choices"), [("de-ch", "yes oder no"), ("ja", "yes or no")])
async def test_the_server_speaks_the_editors_language_if_it_can(demo, locale, choices):
    client = await CONFIG.start()
    await client.initialize_session(types.InitializeParams(capabilities(), locale=locale))
    try:
        (found,) = await Editor(client).findings(demo, scenario("system drone { enabled maybe }"))
    finally:
        await client.shutdown_session()
        await client.stop()
    assert choices in found.message
