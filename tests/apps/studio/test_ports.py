"""A browser keeps work by port, and the system has its say in ports and in the types of files."""

import mimetypes

import httpx
from apps.studio.studio_page import serving


def port_of(server):
    return server.listener.getsockname()[1]


def test_a_file_whose_port_is_taken_gets_the_same_other_one_each_time(path):
    others = set()
    with serving(path) as first:
        for _ in range(2):
            with serving(path) as second:
                others.add(port_of(second))
        assert len(others) == 1 and port_of(first) not in others


def test_the_page_has_its_types_whatever_the_registry_says(path):
    types = {"main.js": "text/javascript", "page.css": "text/css", "icon.svg": "image/svg+xml"}
    for name in types:
        mimetypes.add_type("text/plain", "." + name.partition(".")[2])
    with serving(path) as server, httpx.Client(base_url=server.address, trust_env=False) as client:
        sent = {name: client.get(name).headers["content-type"].split(";")[0] for name in types}
    assert sent == types
