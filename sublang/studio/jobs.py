"""Slow work. It runs in processes of its own, because a thread would hold up painting."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from sublang.analysis.published import PUBLISHED
from sublang.analysis.stealth import rounded, stealth_map
from sublang.commands.compiling import compile_resolved
from sublang.diagnostics import SublangError
from sublang.generate.boards import Unreachable, generate_board
from sublang.generate.orders import PRESETS
from sublang.model.geometry import Board
from sublang.project.pipeline import Project
from sublang.project.workers import start_worker
from sublang.studio.forms import Json
from sublang.studio.source import Declined
from sublang.studio.view import late_findings

Result = TypeVar("Result")

DOWNLOADS = {
    "json": "application/json",
    "svg": "image/svg+xml",
    "png": "image/png",
    "pdf": "application/pdf",
}


class Workers:
    """Two at most: one for the running analysis, one for what the designer has just asked for."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[..., Result], *arguments: Any) -> Result:
        # Forking a process that has threads can deadlock it.
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(2, context, _start_gently)
        try:
            return await asyncio.wrap_future(self._pool.submit(job, *arguments))
        except BrokenProcessPool:
            self._pool = None
            raise Declined("failed") from None

    def stop(self) -> None:
        """At once: a job has nothing to save."""
        if pool := self._pool:
            for process in list(pool._processes.values()):  # No public way before Python 3.14.
                process.terminate()
            pool.shutdown(cancel_futures=True)
        self._pool = None


def _start_gently() -> None:
    start_worker()
    if hasattr(os, "nice"):
        os.nice(10)


def analyse(path: str, text: str, board: Board, crossing: bool) -> Json:
    stealth, starts = stealth_map(board, crossing)
    return {
        "stealth": stealth and rounded(stealth),
        "heat": [value and rounded(value) for row in starts for value in row],
        "findings": late_findings(path, text),
        "published": PUBLISHED.get((board.width, board.height), {}),
    }


def generate(size: tuple[int, int], preset: str, seed: int, symmetry: str | None) -> Json:
    try:
        board = generate_board(*size, PRESETS[preset], seed, symmetry).board
    except Unreachable:
        raise Declined("too-small") from None
    return {"cells": list(board.cells(board.islands))}


def export(path: str, text: str, kind: str, mode: str | None, language: str) -> bytes:
    from sublang import render
    from sublang.document.serialising import encode

    try:
        document = compile_resolved(Project({path: text}).examine(path).playable())
    except SublangError:
        raise Declined("has-errors") from None
    mode = mode if any(each["id"] == mode for each in document["modes"]) else None
    try:
        if kind == "pdf":
            return render.kit_pdf([document], language=language)
        if kind == "png":
            return render.map_png(document, mode, language)
    except ModuleNotFoundError as missing:
        raise Declined("needs-print", missing.name or "") from None
    return render.map_svg(document, mode, language).encode() if kind == "svg" else encode(document)
