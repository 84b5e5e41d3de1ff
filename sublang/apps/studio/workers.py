"""Slow handlers run in processes of their own, because a thread would hold up painting."""

import asyncio
import multiprocessing
import os
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.handlers import Handler
from sublang.apps.studio.requests import Fields
from sublang.compiler.project.workers import start_worker
from sublang.rules.model.scenario import Json
from sublang.tools.edits.source import Declined


class Workers:
    """Up to three processes: for the analysis, for a playtest, and for the latest request."""

    def __init__(self) -> None:
        # A pool for each process, so that one can be ended alone.
        self._pools: set[ProcessPoolExecutor] = set()
        self._idle: list[ProcessPoolExecutor] = []
        self._room = asyncio.Semaphore(3)
        self._is_stopped = False

    async def run(self, handler: Handler, file: OpenFile, request: Fields) -> Json | bytes:
        """A handler's answer, from a process of its own. Cancelling the call ends that process."""
        async with self._room:
            if self._is_stopped:
                raise Declined("no-server")
            pool = self._idle.pop() if self._idle else self._start()
            try:
                return await asyncio.wrap_future(pool.submit(handler, file, request))
            except BrokenProcessPool:
                self._end(pool)
                raise Declined("failed") from None
            except asyncio.CancelledError:
                self._end(pool)
                raise
            finally:
                if pool in self._pools:
                    self._idle.append(pool)

    def stop(self) -> None:
        self._is_stopped = True
        for pool in list(self._pools):
            self._end(pool)

    def _start(self) -> ProcessPoolExecutor:
        # Forking a process that has threads can deadlock it.
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_at_low_priority)
        self._pools.add(pool)
        return pool

    def _end(self, pool: ProcessPoolExecutor) -> None:
        """Kills a pool's process at once: a slow handler has nothing to save."""
        self._pools.discard(pool)
        for process in list((pool._processes or {}).values()):  # No public way before Python 3.14.
            process.terminate()
        pool.shutdown(cancel_futures=True)


def _start_at_low_priority() -> None:
    start_worker()
    if hasattr(os, "nice"):
        os.nice(10)
