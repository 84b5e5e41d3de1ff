"""Games on all cores. Which process plays a game changes nothing about it."""

import gc
import multiprocessing
import pickle
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from ctypes import Structure, c_bool, c_longlong
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

from sublang.compiler.project.saving import uninterrupted
from sublang.compiler.project.workers import cores, start_worker
from sublang.rules.model.scenario import Mode
from sublang.tools.playtest.series import Batch, Schedule, Series, play
from sublang.tools.playtest.tally import Tally

Watcher = Callable[[int, int], None]  # Is told the games and the turns that have been played.
_Result = TypeVar("_Result")

_ALONE_SECONDS = 0.2  # A shorter playtest is not worth starting processes for.
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 100
_GLANCE_SECONDS = 0.2
_MOST_WORKERS = 61  # Windows can wait for no more.


class Recording(NamedTuple):
    scenario_id: str
    write: Callable[[bytes], object]


class _Shared(Structure):
    """The memory that the workers share with their parent.

    It has no lock: the turns only feed a progress bar, so one may get lost.
    """

    _fields_ = (("turns", c_longlong), ("is_over", c_bool))


class Workers:
    """A pool of processes that play games, started when first needed. A context manager."""

    def __init__(self, count: int | None = None) -> None:
        self.watcher: Watcher | None = None
        self.games = self._turns = 0
        self._count = count or min(cores(), _MOST_WORKERS)
        self._started = time.monotonic()
        self._pool: ProcessPoolExecutor | None = None
        self._shared = _Shared()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self._shared.is_over = True
        if self._pool:
            with uninterrupted():
                self._pool.shutdown(cancel_futures=True)

    def tick(self) -> None:
        self._turns += 1
        self._report()

    def _report(self) -> None:
        if self.watcher:
            self.watcher(self.games, self._turns + self._shared.turns)

    def run(
        self, mode: Mode, schedule: Schedule[_Result], recording: Recording | None = None
    ) -> _Result:
        """Plays all that the schedule asks for, and returns its result."""
        try:
            planned = next(schedule)
            while True:
                planned = schedule.send(self.tallies(mode, planned, recording))
        except StopIteration as end:
            return cast(_Result, end.value)

    def tallies(
        self, mode: Mode, planned: Sequence[Series], recording: Recording | None = None
    ) -> list[Tally]:
        """A tally for each series. Only the games of a main series are recorded."""
        totals = [Tally() for _ in planned]
        for number, batch in self._batches(mode, planned, recording):
            totals[number].add(batch.tally)
            if recording:
                recording.write(batch.records)
            self.games += batch.tally.games
            self._report()
        return totals

    def _batches(
        self, mode: Mode, planned: Sequence[Series], recording: Recording | None
    ) -> Iterator[tuple[int, Batch]]:
        """Batches of games in order, each with the number of its series.

        Few are under way, so memory stays level.
        """
        pending: deque[tuple[int, Future[tuple[Batch, float]]]] = deque()
        pickled, size = pickle.dumps(mode), 1

        def oldest() -> tuple[int, Batch]:
            nonlocal size
            number, future = pending.popleft()
            while not wait([future], _GLANCE_SECONDS).done:
                self._report()
            batch, seconds = future.result()
            fitting = round(batch.tally.games * _BATCH_SECONDS / max(seconds, 1e-6))
            size = max(min(fitting, _LARGEST_BATCH), 1)
            return number, batch

        for number, series in enumerate(planned):
            recorded_as = recording.scenario_id if recording and series.purpose == "main" else None
            begun = 0
            while begun < series.games:
                indices = range(begun, min(begun + size, series.games))
                begun = indices.stop
                if not (pool := self._ready_pool()):
                    yield number, play(mode, series, indices, self.tick, recorded_as)
                    continue
                with uninterrupted(), _unheard_by_children():
                    future = pool.submit(_play, pickled, series, indices, recorded_as)
                pending.append((number, future))
                if len(pending) >= 3 * self._count:
                    yield oldest()
        while pending:
            yield oldest()

    def _ready_pool(self) -> ProcessPoolExecutor | None:
        if not self._pool and self._count > 1 and time.monotonic() - self._started > _ALONE_SECONDS:
            # Windows cannot fork, and one way of starting everywhere is one way to test.
            context = multiprocessing.get_context("spawn")
            try:
                with uninterrupted():
                    self._shared = context.RawValue(_Shared)
                    self._pool = ProcessPoolExecutor(self._count, context, _start, (self._shared,))
            except (OSError, NotImplementedError):  # No semaphores, as in some sandboxes.
                self._count = 1
        return self._pool


@contextmanager
def _unheard_by_children() -> Iterator[None]:
    """Blocks Ctrl-C for a process that starts now, even before it can ask to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


_with_parent: list[_Shared] = []
# Crews keep their tables for one `Mode` object, so each batch must get the same one.
_unpickled: Callable[[bytes], Mode] = lru_cache(maxsize=2)(pickle.loads)


def _start(shared: _Shared) -> None:
    start_worker()
    gc.set_threshold(50_000)
    _with_parent.append(shared)


def _play(
    mode: bytes, series: Series, indices: range, recorded_as: str | None
) -> tuple[Batch, float]:
    shared, started = _with_parent[0], time.perf_counter()

    def tick() -> None:
        shared.turns += 1
        if shared.is_over:
            raise CancelledError

    return play(_unpickled(mode), series, indices, tick, recorded_as), time.perf_counter() - started
