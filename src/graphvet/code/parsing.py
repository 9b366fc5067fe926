"""Parsing many files: in this process, or in several when there is enough to pay for starting them."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

import msgspec

from graphvet.code.languages.registry import language_for
from graphvet.model.facts import FileFacts

Job = tuple[str, bytes]  # a path and its source
Parsed = tuple[str, FileFacts]

_BATCH_BYTES = 128 << 10
_PARALLEL_BATCHES = 8  # about a quarter of a second of parsing
_QUEUED_BATCHES = 3
_MAX_WORKERS = 8
_MEMORY_MB = 500  # for all processes together, each counted with the pages that it shares
_GROWTH_MB = 180  # of this process from the results, and of the worker that gets the largest file
_WORKER_GROWTH_MB = 30


def parse(path: str, source: bytes) -> FileFacts:
    language = language_for(path)
    assert language is not None
    try:
        return language.parse(source)
    except RecursionError:
        return FileFacts(has_errors=True)


def parse_all(jobs: Iterable[Job]) -> Iterator[Parsed]:
    """Takes jobs only as fast as it works, so the sources are never all in memory."""
    batches = _batches(jobs)
    first = [batch for _, batch in zip(range(_PARALLEL_BATCHES), batches, strict=False)]
    remaining = chain(first, batches)
    if len(first) == _PARALLEL_BATCHES and (workers := _workers()) > 1:
        yield from _parse_in_processes(remaining, workers)
    for batch in remaining:
        yield from _parse_batch(batch)


def _parse_in_processes(batches: Iterator[list[Job]], workers: int) -> Iterator[Parsed]:
    """This process is one of the workers. Should the system refuse to start or keep the others, it leaves the rest."""
    import multiprocessing
    import signal
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    waiting: deque[list[Job]] = deque()
    results: deque[Future[bytes]] = deque()
    pool = None
    try:
        context = multiprocessing.get_context("fork")
        pool = ProcessPoolExecutor(workers - 1, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        for batch in chain(batches, [None]):
            if batch and len(results) < _QUEUED_BATCHES * (workers - 1):
                waiting.append(batch)
                results.append(pool.submit(_parse_and_pack, batch))
            elif batch:
                yield from _parse_batch(batch)
            while results and (not batch or results[0].done()):
                facts = msgspec.msgpack.decode(results.popleft().result(), type=list[FileFacts])
                yield from zip((path for path, _ in waiting.popleft()), facts, strict=True)
    except (OSError, NotImplementedError, BrokenExecutor):
        for batch in waiting:
            yield from _parse_batch(batch)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _parse_batch(batch: list[Job]) -> list[Parsed]:
    return [(path, parse(path, source)) for path, source in batch]


def _parse_and_pack(batch: list[Job]) -> bytes:
    """Several times faster than pickle, at both ends."""
    return msgspec.msgpack.encode([parse(path, source) for path, source in batch])


def _batches(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    batch: list[Job] = []
    size = 0
    for job in jobs:
        batch.append(job)
        size += len(job[1])
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _workers() -> int:
    """Only a fork will do: any other way of starting a process runs the calling program's main module again."""
    threading = sys.modules.get("threading")
    if not hasattr(os, "fork") or (threading and threading.active_count() > 1):
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_WORKERS, _affordable_workers(_own_megabytes()))


def _affordable_workers(own_megabytes: int) -> int:
    """A fork starts as large as this process, which holds the graph."""
    return max(2, 1 + (_MEMORY_MB - _GROWTH_MB - own_megabytes) // (own_megabytes + _WORKER_GROWTH_MB))


def _own_megabytes() -> int:
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (10**6 if sys.platform == "darwin" else 10**3)
