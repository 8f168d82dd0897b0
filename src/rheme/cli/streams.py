"""Items in and results out, as they come."""

import codecs
import io
import os
import select
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from time import monotonic
from typing import Any, BinaryIO, NamedTuple

from rheme.batch import Pause

from .display import Output

QUIET_SECONDS = 0.5  # a job that is done by then gets no progress bar


class Items:
    """The arguments, or else the lines of a stream; blank ones are skipped."""

    def __init__(self, texts: Iterable[str], stream: BinaryIO | None) -> None:
        self.texts = texts
        self.stream = stream
        self.seen = 0
        self.expected: int | None = None  # items in all, as far as can be told

    def __iter__(self) -> Iterator[str | Pause]:
        if self.stream is None:
            texts = [os.fsencode(text).decode(errors="replace") for text in self.texts if text.strip()]
            self.expected = len(texts)
            yield from texts
            return
        descriptor = self.stream.fileno()
        size, consumed = os.fstat(descriptor).st_size, 0
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")("replace"), True)
        unfinished: list[str] = []
        while True:
            if not select.select([descriptor], [], [], 0)[0]:
                yield Pause.PAUSE
            block = os.read(descriptor, 1 << 16)
            *lines, rest = (decoder.decode(block, final=not block) + "\n" * (not block)).split("\n")
            if lines:
                lines[0] = "".join([*unfinished, lines[0]])
                unfinished.clear()
            unfinished.append(rest)
            texts = [text for line in lines if (text := line.strip())]
            self.seen += len(texts)
            consumed += len(block)
            self.expected = self.seen * size // consumed if size >= consumed > 0 else None
            yield from texts
            if not block:
                return


class Page(NamedTuple):
    """The output for a run of items, put together by the worker so that the main process has little to do."""

    items: int
    all_well: bool
    parts: list[tuple[bytes, str]]  # for standard output, and then for standard error


def make_page(outputs: Iterable[Output]) -> Page:
    items, all_well, texts, parts = 0, True, [], []
    for text, message, succeeded in outputs:
        items += 1
        all_well &= succeeded
        texts.append(text)
        if message:
            parts.append(("".join(texts).encode(errors="backslashreplace"), message))
            texts.clear()
    return Page(items, all_well, [*parts, ("".join(texts).encode(errors="backslashreplace"), "")])


def write_pages(pages: Generator[Page, None, None], items: Items, progress: bool) -> bool:
    """Returns whether every item had a result."""
    bar = _ProgressBar(progress and sys.stderr.isatty() and not (items.stream and items.stream.isatty()))
    all_well = True
    with closing(bar), closing(pages):
        for page in pages:
            all_well &= page.all_well
            if len(page.parts) > 1 or sys.stdout.isatty():
                bar.close()
            for text, message in page.parts:
                sys.stdout.buffer.write(text)
                sys.stdout.buffer.flush()
                sys.stderr.write(message)
            bar.advance(page.items, items.expected)
    return all_well


class _ProgressBar:
    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.due = monotonic() + QUIET_SECONDS
        self.done = 0
        self.bar: Any = None

    def advance(self, count: int, total: int | None) -> None:
        self.done += count
        if not self.enabled or monotonic() < self.due:
            return
        if self.bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TimeRemainingColumn

            columns = "{task.completed:,} items", BarColumn(), TimeRemainingColumn()
            self.bar = Progress(
                *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
            )
            self.bar.add_task("", total=total)
        self.due = monotonic() + 0.1
        self.bar.update(self.bar.task_ids[0], completed=self.done, total=total)
        self.bar.start()
        self.bar.refresh()

    def close(self) -> None:
        """Take the bar off the screen; `advance` brings it back."""
        if self.bar and self.bar.live.is_started:
            self.bar.stop()
