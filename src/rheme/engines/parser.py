"""Parsing, and its result."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, repeat
from json.encoder import encode_basestring as quote
from threading import Event
from typing import Any, NamedTuple

from rheme.errors import LimitError, RhemeError
from rheme.native import Derivations, Forest

from .context import Context, biases
from .covers import Cover
from .derivation import Derivation
from .failure import Failure, failure_from
from .lattice import Lattice
from .preferences import rescored
from .readings import Reading
from .relaxation import Relaxed, Step
from .runtime import Runtime
from .sentence import Input, Sentence, text_of
from .sequencing import blocked


class Parse:
    """All the parses of one input. It is true if there are any, and iterates over them lazily, best first.

    In a batch, an input that reached a limit has that as its `error`, and raises it when asked for more.
    """

    __slots__ = ("_error", "_given", "_may_relax", "_outcome", "_relaxed", "_runtime", "_salience", "_scanned")

    def __init__(
        self, given: Input, scanned: list[tuple[Any, ...]] | None, outcome: Forest | RhemeError, runtime: Runtime
    ) -> None:
        self._given = given if isinstance(given, (str, Lattice)) else tuple(given)
        self._scanned = scanned
        self._outcome = outcome
        self._runtime = runtime
        self._error: Failure | None = None
        self._may_relax = False
        self._relaxed: Relaxed | None = None
        self._salience: dict[str, float] | None = None

    @classmethod
    def of(cls, given: Input, relaxed: Relaxed, runtime: Runtime) -> "Parse":
        """From one step of relaxation."""
        parse = cls(given, None, relaxed.forest, runtime)
        parse._may_relax, parse._relaxed = True, relaxed
        return parse

    def _relax(self) -> "Parse":
        self._may_relax = True
        if isinstance(self._outcome, Forest) and not self._outcome:
            try:
                self._relaxed = self._runtime.relaxer.relax(self._given)
                self._outcome = self._relaxed.forest if self._relaxed else self._outcome
            except RhemeError as error:
                self._outcome = error.with_traceback(None)
        return self

    def _enter(self, context: Context) -> "Parse":
        """Rank by the context as it is now, and add the best reading to it."""
        self._salience = dict(context.salience)
        try:
            best = next(iter(self), None)
        except RhemeError:  # it is raised again when the readings are asked for
            best = None
        context.mention(best.senses if best else ())
        return self

    @property
    def relaxation(self) -> Step | None:
        """The step that it took to find the readings: `grammatical`, `semantic` or `structural`; else None."""
        return self._relaxed.step if self._relaxed else None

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
        return rescored(self._by_weight()) if self._runtime.preferences else self._by_weight()

    def _by_weight(self) -> Iterator[Reading]:
        runtime, forest, kind, replayers = self._runtime, self._forest, Reading, None
        if self._relaxed:
            step, _, sentence, replayers = self._relaxed
            kind = Cover if step == "structural" else Reading
        else:
            sentence = Sentence(self._scanned, [], None) if self._scanned else runtime.scan(self._given)
        if self._salience:
            sentence.biases = biases(self._salience, sentence, runtime)
        for labels in Derivations(forest, runtime.limits, runtime.image.costs, sentence.costs, b""):
            yield kind(Derivation(labels, sentence, runtime, replayers))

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
                given, runtime = self._given, self._runtime
                self._error = blocked(given, runtime) or explain(runtime.scan(given), runtime)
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
            return Report(self.text, count, rendered, failure_from(error), self._may_relax, self.relaxation)
        return Report(self.text, count, rendered, None if count else self.error, self._may_relax, self.relaxation)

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
    may_relax: bool = False
    relaxation: Step | None = None

    def to_json(self) -> str:
        error = json.dumps(self.error.as_data(), ensure_ascii=False) if self.error else "null"
        relaxation = f'"relaxation": {json.dumps(self.relaxation)}, ' if self.may_relax else ""
        parses = "null" if self.parses is None else digits(self.parses)
        readings = ", ".join(self.readings)
        return (
            f'{{"text": {quote(self.text)}, "parses": {parses}, "readings": [{readings}], '
            f'{relaxation}"error": {error}}}'
        )


def digits(number: int) -> str:
    """`str` refuses numbers of more than 4,300 digits."""
    if number.bit_length() < 2000:
        return str(number)
    from decimal import Decimal

    return format(Decimal(number), "f")


def parse_some(
    inputs: list[Input], runtime: Runtime, cancelled: Event | None = None, relax: bool = False
) -> list[Parse]:
    """Parse the first few inputs, at least one, in one stretch without the GIL."""
    lattices, scanned = [], []
    try:
        for given in inputs:
            arcs, kept = runtime.prepare(given)
            lattices.append(arcs)
            scanned.append(kept)
    except LimitError as error:
        if not lattices:
            return _finished([Parse(inputs[0], None, error, runtime)], relax)
    outcomes = runtime.parsers.parse(lattices, cancelled)
    for index, outcome in enumerate(outcomes if runtime.cycle_parsers else ()):
        if runtime.cycle_parsers and isinstance(outcome, Forest) and outcome.cyclic:
            # Where a cycle is cut depends on every feature, so none may be deferred.
            [outcomes[index]] = runtime.cycle_parsers.parse([lattices[index]], cancelled)
    return _finished(map(Parse, inputs, scanned, outcomes, repeat(runtime)), relax)


def _finished(parses: Iterable[Parse], relax: bool) -> list[Parse]:
    return list(map(Parse._relax, parses) if relax else parses)
