"""The system has its say in the types of files."""

import mimetypes

import httpx
from apps.studio.studio_page import serving


def test_the_page_has_its_types_whatever_the_registry_says(path):
    types = {"main.js": "text/javascript", "page.css": "text/css", "icon.svg": "image/svg+xml"}
    for name in types:
        mimetypes.add_type("text/plain", "." + name.partition(".")[2])
    with serving(path) as server, httpx.Client(base_url=server.address, trust_env=False) as client:
        sent = {name: client.get(name).headers["content-type"].split(";")[0] for name in types}
    assert sent == types
