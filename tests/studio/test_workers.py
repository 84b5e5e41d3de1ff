"""Slow work ends when nobody waits for it any longer."""

import multiprocessing

import httpx
import pytest
from studio.studio_page import serving


def test_hanging_up_ends_the_process_and_the_next_request_gets_another(path):
    order = {"size": [64, 64], "preset": "easy", "seed": 1}
    with serving(path) as server, httpx.Client(base_url=server.address, trust_env=False) as client:
        others = set(multiprocessing.active_children())
        assert client.post("api/generate", json=order | {"size": [10, 10]}, timeout=60).is_success
        (worker,) = set(multiprocessing.active_children()) - others
        with pytest.raises(httpx.ReadTimeout):
            client.post("api/generate", json=order, timeout=0.3)
        assert multiprocessing.connection.wait([worker.sentinel], 60)
        assert client.post("api/generate", json=order | {"size": [10, 10]}, timeout=60).is_success
