"""Runs a task over many files on all cores, with results in the order of the files."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any, TypeVar

Result = TypeVar("Result")

# Below this, starting processes costs more than it saves.
_FEWEST_FOR_WORKERS = 120
_LARGEST_BATCH = 25
_MOST_WORKERS = 8

_task: list[Callable[[str], Any]] = []  # Forked workers inherit it, warm caches and all.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_files(
    task: Callable[[str], Result], paths: Sequence[str], *, parallel: bool
) -> Generator[Result, None, None]:
    is_worth_it = parallel and len(paths) >= _FEWEST_FOR_WORKERS and cores() > 1
    # Windows has no fork, and the system libraries of macOS can crash in a forked process.
    can_fork = hasattr(os, "fork") and sys.platform != "darwin"
    if not (is_worth_it and can_fork):
        yield from map(task, paths)
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    from sublang.compiler.project.saving import uninterrupted

    yield task(paths[0])  # Loads the grammar and the rulesets once, for all workers.
    _task[:] = [task]
    gc.freeze()
    try:
        context = multiprocessing.get_context("fork")
        pool = ProcessPoolExecutor(min(cores(), _MOST_WORKERS), context, start_worker)
    except (OSError, NotImplementedError):  # No semaphores, as in some sandboxes.
        yield from map(task, paths[1:])
        return
    try:
        # Interrupted while it forks or winds down, the pool would wait for ever.
        with uninterrupted():
            results = pool.map(_run, paths[1:], chunksize=_LARGEST_BATCH)
        yield from results
    finally:
        with uninterrupted():
            pool.shutdown(cancel_futures=True)


def all_results(
    task: Callable[[str], Result | None], paths: Sequence[str], advance: Callable[[], None]
) -> list[Result]:
    """The task's results for all paths, less any None. `advance` is called after each path."""
    results = []
    with closing(map_files(task, paths, parallel=True)) as outcomes:
        for outcome in outcomes:
            results += [] if outcome is None else [outcome]
            advance()
    return results


def start_worker() -> None:
    """Makes a worker process leave Ctrl-C to its parent, and end when the parent does."""
    import multiprocessing
    import threading

    # Ctrl-C reaches the whole process group, and it is for the parent to wind down.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _run(path: str) -> Any:
    return _task[0](path)
