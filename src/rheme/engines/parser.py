"""Parsing, and its result."""

import json
from collections.abc import Callable, Iterator
from itertools import islice, repeat
from json.encoder import encode_basestring as quote
from threading import Event
from typing import Any, NamedTuple

from rheme.errors import LimitError, RhemeError
from rheme.native import Derivations, Forest

from .derivation import Derivation
from .failure import Failure, failure_from
from .lattice import Lattice
from .readings import Reading
from .runtime import Runtime
from .sentence import Input, Sentence, text_of


class Parse:
    """All the parses of one input. It is true if there are any, and iterates over them lazily, best first.

    In a batch, an input that reached a limit has that as its `error`, and raises it when asked for more.
    """

    __slots__ = ("_error", "_given", "_outcome", "_runtime", "_scanned")

    def __init__(
        self, given: Input, scanned: list[tuple[Any, ...]] | None, outcome: Forest | RhemeError, runtime: Runtime
    ) -> None:
        self._given = given if isinstance(given, (str, Lattice)) else tuple(given)
        self._scanned = scanned
        self._outcome = outcome
        self._runtime = runtime
        self._error: Failure | None = None

    @property
    def text(self) -> str:
        return text_of(self._given)

    @property
    def _forest(self) -> Forest:
        if isinstance(self._outcome, RhemeError):
            raise self._outcome
        return self._outcome

    @property
    def count(self) -> int:
        """Exactly how many parses there are."""
        count: int = self._forest.count(self._runtime.limits)
        return count

    def __bool__(self) -> bool:
        return bool(self._forest)

    def __iter__(self) -> Iterator[Reading]:
        runtime, forest = self._runtime, self._forest
        sentence = Sentence(self._scanned, [], None) if self._scanned else runtime.scan(self._given)
        for labels in Derivations(forest, runtime.limits, runtime.image.costs, sentence.costs, b""):
            yield Reading(Derivation(labels, sentence, runtime))

    def best(self, n: int | None = 10) -> list[Reading]:
        """The first `n` readings, or all of them for None."""
        most = self._runtime.limits.readings
        if (n is None or n > most) and self.count > most:
            raise LimitError("readings", most)
        return [] if n == 0 else list(islice(self, n and min(n, most)))

    @property
    def error(self) -> Failure | None:
        """Why there is no parse, or None if there is one."""
        if isinstance(self._outcome, RhemeError):
            return failure_from(self._outcome)
        if self._error is None and not self._outcome:
            from .explain import explain

            try:
                self._error = explain(self._runtime.scan(self._given), self._runtime)
            except RhemeError as error:
                self._error = Failure(
                    "no-parse", f"there is no parse, and the search for the reason stopped: {error}", {}
                )
        return self._error

    def report(self, render: Callable[[Reading], str], best: int | None = 10) -> "Report":
        """The count and the best readings as text, as far as the limits allow. It raises nothing."""
        count, rendered, room = None, [], self._runtime.limits.memory << 18
        try:
            try:
                count = self.count
            finally:  # the best readings of a forest with cycles may be within reach when the count is not
                for reading in self.best(best) if best or count else ():
                    rendered.append(render(reading))
                    if (room := room - len(rendered[-1])) < 0:
                        rendered.clear()
                        raise LimitError("memory", self._runtime.limits.memory)
        except RhemeError as error:
            return Report(self.text, count, rendered, failure_from(error))
        return Report(self.text, count, rendered, None if count else self.error)

    def to_json(self, best: int | None = 10) -> str:
        """The line that `rheme parse --json` writes."""
        return self.report(Reading.to_json, best).to_json()

    def __repr__(self) -> str:
        outcome = self._outcome
        state = outcome.code if isinstance(outcome, RhemeError) else "parsed" if outcome else "no parse"
        return f"<Parse of {self.text!r}: {state}>"


class Report(NamedTuple):
    text: str
    parses: int | None  # None if a limit was reached before they were counted
    readings: list[str]
    error: Failure | None

    def to_json(self) -> str:
        error = "null"
        if self.error:
            error = json.dumps(
                {"code": self.error.code, "message": self.error.message, **self.error.details}, ensure_ascii=False
            )
        parses = "null" if self.parses is None else digits(self.parses)
        readings = ", ".join(self.readings)
        return f'{{"text": {quote(self.text)}, "parses": {parses}, "readings": [{readings}], "error": {error}}}'


def digits(number: int) -> str:
    """`str` refuses numbers of more than 4,300 digits."""
    if number.bit_length() < 2000:
        return str(number)
    from decimal import Decimal

    return format(Decimal(number), "f")


def parse_some(inputs: list[Input], runtime: Runtime, cancelled: Event | None = None) -> list[Parse]:
    """Parse the first few inputs, at least one, in one stretch without the GIL."""
    lattices, scanned = [], []
    try:
        for given in inputs:
            arcs, kept = runtime.prepare(given)
            lattices.append(arcs)
            scanned.append(kept)
    except LimitError as error:
        if not lattices:
            return [Parse(inputs[0], None, error, runtime)]
    outcomes = runtime.parsers.parse(lattices, cancelled)
    for index, outcome in enumerate(outcomes if runtime.cycle_parsers else ()):
        if runtime.cycle_parsers and isinstance(outcome, Forest) and outcome.cyclic:
            # Where a cycle is cut depends on every feature, so none may be deferred.
            [outcomes[index]] = runtime.cycle_parsers.parse([lattices[index]], cancelled)
    return list(map(Parse, inputs, scanned, outcomes, repeat(runtime)))
