"""Slow work ends when nobody waits for it any longer."""

import http.client
import multiprocessing.connection
import time

import httpx
from apps.studio.slow_handlers import endless
from apps.studio.studio_page import serving

from sublang.apps.studio import server as shell


def test_hanging_up_ends_the_process_and_the_next_request_gets_another(path, monkeypatch):
    monkeypatch.setattr(shell, "SLOW", (*shell.SLOW, endless))
    order = {"size": [10, 10], "preset": "easy", "seed": 1}
    with serving(path) as server, httpx.Client(base_url=server.address, trust_env=False) as client:
        others, url = set(multiprocessing.active_children()), client.base_url
        assert client.post("api/generate", json=order, timeout=60).is_success
        (worker,) = set(multiprocessing.active_children()) - others
        page = http.client.HTTPConnection(url.host, url.port)
        page.request("POST", f"{url.path}api/endless", "{}")
        while not path.exists():
            assert worker.is_alive()
            time.sleep(0.01)
        page.close()
        assert multiprocessing.connection.wait([worker.sentinel], 60)
        assert client.post("api/generate", json=order, timeout=60).is_success
