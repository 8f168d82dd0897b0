"""Work on a stream of items with several workers: in order, as it comes, and in bounded memory."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from enum import Enum
from itertools import islice
from time import perf_counter
from typing import Any, TypeAlias, TypeVar

from .errors import WorkerError
from .limits import available_cores

Item = TypeVar("Item")
Result = TypeVar("Result")

Work: TypeAlias = Callable[[list[Item]], tuple[int, Result]]
"""Does the first few items, and says how many. It may stop after one, so that slow items hold nothing up."""

Done: TypeAlias = tuple[int, Any, float]  # what the work returned, and how long it took
Submit: TypeAlias = Callable[[list[Any]], Callable[[], Done]]
Workers: TypeAlias = Callable[[Work[Any, Any], int], AbstractContextManager[Submit]]

CHUNK_SECONDS = 0.04  # long enough to make handing a chunk over cheap, short enough to share the work evenly
ALONE_SECONDS = 0.01  # a job that is done by then is not worth starting workers for
LARGEST_CHUNK = 4096


class Pause(Enum):
    """Among items, says that the next one may be long in coming, so all results should be given first."""

    PAUSE = "pause"


def in_order(
    work: Work[Item, Result], items: Iterable[Item | Pause], jobs: int | None, workers: Workers
) -> Generator[Result, None, None]:
    """The result of each run of items."""
    jobs = available_cores() if jobs is None else jobs
    if jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")
    chunks = _Chunks(items)
    backlog: deque[_Chunk] = deque()
    submit, spent, seconds = None, 0.0, 0.0
    with ExitStack() as stack:
        while True:
            # Reading ahead keeps workers busy past a slow chunk, but slow items tend to have large results.
            window = jobs * (16 if seconds < 10 * CHUNK_SECONDS else 3) if submit else 1
            chunks.fill(backlog, window)
            if not backlog:
                return
            if jobs > 1 and not submit and spent > ALONE_SECONDS:
                submit = stack.enter_context(workers(work, jobs))
                continue
            for chunk in islice(backlog, window):
                if submit and not chunk.wait:
                    chunk.wait = submit(chunk.items)
            chunk = backlog.popleft()
            done, result, seconds = chunk.wait() if chunk.wait else _timed(work, chunk.items)
            spent += seconds
            fitting = int(done * CHUNK_SECONDS / max(seconds, 1e-6))
            chunks.size = size = max(1, min(fitting, 2 * done, LARGEST_CHUNK))
            starts = range(done, len(chunk.items), size)
            backlog.extendleft(_Chunk(chunk.items[start : start + size]) for start in reversed(starts))
            yield result


def mapped(
    function: Callable[[Item], Result], items: Iterable[Item | Pause], jobs: int | None
) -> Generator[list[Result], None, None]:
    """For work in Python, on forked processes: the results of each run of items."""

    def work(chunk: list[Item]) -> tuple[int, list[Result]]:
        deadline, results = perf_counter() + 10 * CHUNK_SECONDS, []
        for item in chunk:
            results.append(function(item))
            if perf_counter() > deadline:
                break
        return len(results), results

    return in_order(work, items, jobs, processes)


def one_by_one(runs: Generator[list[Result], None, None]) -> Generator[Result, None, None]:
    with closing(runs):
        for run in runs:
            yield from run


def refuse_one_text(texts: object) -> None:
    if isinstance(texts, str):
        raise TypeError("expected several texts, but got one string. Put it in a list.")


class _Chunk:
    def __init__(self, items: list[Any]) -> None:
        self.items = items
        self.wait: Callable[[], Done] | None = None


class _Chunks:
    def __init__(self, items: Iterable[Any]) -> None:
        self.items = iter(items)
        self.size = 1
        self.paused = False

    def fill(self, backlog: deque[_Chunk], window: int) -> None:
        while len(backlog) < window and not (self.paused and backlog):
            taken = []
            self.paused = False
            for item in islice(self.items, self.size):
                if item is Pause.PAUSE:
                    self.paused = True
                    break
                taken.append(item)
            if taken:
                backlog.append(_Chunk(taken))
            elif not self.paused:
                return


def _timed(work: Work[Item, Result], items: list[Item]) -> Done:
    started = perf_counter()
    return *work(items), perf_counter() - started


def threads(cancelled: threading.Event) -> Workers:
    """For work that releases the GIL, and that gives up soon once `cancelled` is set."""

    @contextmanager
    def start(work: Work[Any, Any], jobs: int) -> Iterator[Submit]:
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(jobs, thread_name_prefix="rheme")
        try:
            yield lambda items: pool.submit(_timed, work, items).result
        finally:
            cancelled.set()
            pool.shutdown(wait=False, cancel_futures=True)

    return start


@contextmanager
def processes(work: Work[Any, Any], jobs: int) -> Iterator[Submit]:
    """Forked workers, which start with all that this process has loaded. Items and results are pickled."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    lifeline = os.pipe()
    _lifelines.add(lifeline[1])
    pool = ProcessPoolExecutor(jobs, get_context("fork"), _become_worker, (work, lifeline[0]))

    def submit(items: list[Any]) -> Callable[[], Done]:
        # The first call forks. A Ctrl-C then must not reach a child that has yet to start ignoring it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return pool.submit(_work_in_process, items).result
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    try:
        yield submit
    except BrokenProcessPool:
        raise WorkerError("a worker was killed, perhaps for lack of memory. Try fewer jobs.") from None
    finally:
        _lifelines.remove(lifeline[1])
        for end in lifeline:
            os.close(end)
        pool.shutdown(cancel_futures=True)


_lifelines: set[int] = set()  # pipes that only this process holds open; a worker ends when its pipe closes
_working = threading.Event()
_work: Work[Any, Any]


def _become_worker(work: Work[Any, Any], lifeline: int) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    while _lifelines:
        os.close(_lifelines.pop())

    def watch() -> None:
        os.read(lifeline, 1)
        # Ending in the middle of sending a result would leave the pool waiting for the rest of it.
        _working.wait(timeout=2)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _work_in_process(items: list[Any]) -> Done:
    _working.set()
    try:
        return _timed(_work, items)
    finally:
        _working.clear()
