"""Loading a grammar, and what can be done with one."""

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import Literal, TypeVar

from . import batch
from .engines.parser import Parse, parse_some
from .engines.runtime import Runtime
from .engines.sentence import Input
from .errors import Diagnostic, GrammarWarning, RhemeError
from .grammar.image import Image
from .grammar.loading import NOTATIONS, compile_text, load_image
from .limits import Limits

Result = TypeVar("Result")

WARNINGS_SHOWN = 5
DEFAULT_LIMITS = Limits()


class Grammar:
    """A compiled grammar. Any number of threads may use one at the same time."""

    def __init__(self, image: Image, name: str, limits: Limits) -> None:
        self._runtime = Runtime(image, limits.checked(), name)

    @property
    def name(self) -> str:
        return self._runtime.name

    @property
    def limits(self) -> Limits:
        return self._runtime.limits

    @property
    def size(self) -> int:
        """How many rules it has."""
        return len(self._runtime.lines) - 1

    @property
    def words(self) -> tuple[str, ...]:
        return self._runtime.words

    @property
    def deferred_features(self) -> tuple[str, ...]:
        """The features that no rule tests. They stay out of the forest until a reading is unpacked."""
        features = self._runtime.image.features
        return features.deferred if features else ()

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """Undefined and unreachable categories, probably misspelt features, and the like."""
        return self._runtime.image.warnings

    def __repr__(self) -> str:
        return f"<Grammar {self.name}: {self.size:,} rules, {len(self.words):,} words>"

    def parse(self, text: Input) -> Parse:
        """Parse a sentence, a list of words or a lattice. Raises `LimitError` if it cannot be finished."""
        [parse] = parse_some([text], self._runtime)
        if isinstance(parse._outcome, RhemeError):
            raise parse._outcome
        return parse

    def parse_many(self, texts: Iterable[Input], jobs: int | None = None) -> Iterator[Parse]:
        """Parse on `jobs` threads, by default one for each core. The results stream out in order."""
        _refuse_one_text(texts)
        cancelled = Event()

        def work(inputs: list[Input]) -> tuple[int, list[Parse]]:
            parses = parse_some(inputs, self._runtime, cancelled)
            return len(parses), parses

        return chain.from_iterable(batch.in_order(work, texts, jobs, batch.threads(cancelled)))

    def map(
        self,
        function: Callable[[Iterator[Parse]], Result],
        texts: Iterable[Input | batch.Pause],
        jobs: int | None = None,
    ) -> Generator[Result, None, None]:
        """Like `parse_many`, but on forked processes, which also share the work of `function`.

        It is given one run of parses after another to iterate over, and returns what can be pickled.
        """
        _refuse_one_text(texts)

        def work(inputs: list[Input]) -> tuple[int, Result]:
            deadline = perf_counter() + 10 * batch.CHUNK_SECONDS
            done = 0

            def run() -> Iterator[Parse]:
                nonlocal done
                for parse in parse_some(inputs, self._runtime):
                    done += 1
                    yield parse
                    if perf_counter() > deadline:
                        return

            result = function(run())
            if not done:
                raise ValueError("the function given to `map` must iterate over its argument")
            return done, result

        return batch.in_order(work, texts, jobs, batch.processes)


def _refuse_one_text(texts: object) -> None:
    if isinstance(texts, str):
        raise TypeError("expected several texts, but got one string. Use `parse`, or put it in a list.")


def load(path: str | os.PathLike[str], *, limits: Limits = DEFAULT_LIMITS, warn: bool = True) -> Grammar:
    """Load a `.cfg`, `.pcfg` or `.fcfg` file. Raises `GrammarError`; may issue a `GrammarWarning`."""
    return _announce(Grammar(load_image(Path(path)), os.fspath(path), limits), warn)


def loads(
    text: str, notation: Literal["cfg", "pcfg", "fcfg"], *, limits: Limits = DEFAULT_LIMITS, warn: bool = True
) -> Grammar:
    """Like `load`, from the text of a grammar."""
    if notation not in NOTATIONS:
        raise ValueError(f"the notation must be one of {', '.join(NOTATIONS)}, not {notation!r}")
    image = compile_text(text.encode(errors="replace"), notation, "<string>")
    return _announce(Grammar(image, "<string>", limits), warn)


def summarise(found: tuple[Diagnostic, ...], hint: str) -> str:
    """The first few warnings, with one of each kind if there is room, and how to see the rest."""
    firsts = {warning.code: warning for warning in reversed(found)}.values()
    shown = list(dict.fromkeys([*firsts, *found[:WARNINGS_SHOWN]]))[:WARNINGS_SHOWN]
    lines = [str(warning) for warning in sorted(shown, key=found.index)]
    return "\n".join([*lines, f"... and {len(found) - len(shown):,} more warnings; {hint}"][: len(found)])


def _announce(grammar: Grammar, warn: bool) -> Grammar:
    if warn and grammar.warnings:
        message = "\n" + summarise(grammar.warnings, "`grammar.warnings` has them all.")
        warnings.warn(message, GrammarWarning, stacklevel=3)
    return grammar
