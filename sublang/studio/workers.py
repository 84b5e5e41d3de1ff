"""Slow handlers run in processes of their own, because a thread would hold up painting."""

import asyncio
import multiprocessing
import os
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

from sublang.ide.edits.source import Declined
from sublang.model.scenario import Json
from sublang.project.workers import start_worker
from sublang.studio.file import OpenFile
from sublang.studio.handlers import Handler
from sublang.studio.requests import Fields


class Workers:
    """Three at most: for the analysis, for a playtest, and for what was just asked for."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, handler: Handler, file: OpenFile, request: Fields) -> Json | bytes:
        # Forking a process that has threads can deadlock it.
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(3, context, _start_gently)
        try:
            return await asyncio.wrap_future(self._pool.submit(handler, file, request))
        except BrokenProcessPool:
            self._pool = None
            raise Declined("failed") from None

    def stop(self) -> None:
        """At once: a slow handler has nothing to save."""
        if pool := self._pool:
            for process in list(pool._processes.values()):  # No public way before Python 3.14.
                process.terminate()
            pool.shutdown(cancel_futures=True)
        self._pool = None


def _start_gently() -> None:
    start_worker()
    if hasattr(os, "nice"):
        os.nice(10)
