"""Parsing what the grammar rejects, in steps that each forgive more than the one before."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from rheme.errors import LimitError, RhemeError
from rheme.grammar.image import cells
from rheme.native import Forest
from rheme.native.parsing.flags import ROOT_RULE, UNKNOWN

from .sentence import SYMBOL, Input, Sentence
from .workers import Pool

if TYPE_CHECKING:
    from .runtime import Runtime

Step: TypeAlias = Literal["grammatical", "semantic", "structural"]

MOST_FORGIVEN = 3


class Relaxed(NamedTuple):
    step: Step
    forest: Forest
    sentence: Sentence
    replayers: Pool | None  # if the usual ones would refuse its derivations


class Relaxer:
    def __init__(self, runtime: "Runtime") -> None:
        self.runtime = runtime
        self.forgiving = {
            step: [
                Pool(partial(runtime.forgiving_worker, allowance, step == "semantic"), runtime.located)
                for allowance in range(1, MOST_FORGIVEN + 1)
            ]
            for step in runtime.forgiving_steps
        }
        ranks = {symbol: rank for rank, symbol in enumerate(self._fragment_symbols(), 1)}
        self.ranks = cells(ranks.get(symbol, 0) for symbol in range(runtime.nonterminals))

    def _fragment_symbols(self) -> Iterator[int]:
        """Unless the grammar lists them: all categories, the nearest to the start category first."""
        runtime, names = self.runtime, self.runtime.image.symbols
        if runtime.image.typed and runtime.image.typed.fragments:
            yield from map(names.index, runtime.image.typed.fragments)
            return
        pending = [root := runtime.mothers[ROOT_RULE]]
        seen = {root}
        for symbol in pending:
            for daughter in (daughter for rule in runtime.rules_of[symbol] for daughter in runtime.daughters(rule)):
                if daughter < runtime.nonterminals and daughter not in seen:
                    seen.add(daughter)
                    pending.append(daughter)
                    yield from [daughter] if names[daughter] else ()

    def relax(self, given: Input) -> Relaxed | None:
        """For an input without a strict parse. None if it has not even one fragment."""
        return self._forgive(self.runtime.scan(given)) or self.cover(self.runtime.scan_all(given))

    def _forgive(self, sentence: Sentence) -> Relaxed | None:
        if not self.forgiving or not self.runtime.backbone_parsers.parse([sentence.arcs])[0]:
            return None
        for step, pools in self.forgiving.items():
            for pool in pools:
                [outcome] = pool.parse([sentence.arcs])
                if isinstance(outcome, LimitError):  # to forgive more would take more still
                    break
                if isinstance(outcome, RhemeError):
                    raise outcome
                if outcome:
                    return Relaxed(step, outcome, sentence, pool if self.runtime.image.typed else None)
        return None

    def cover(self, sentence: Sentence) -> Relaxed | None:
        noise = [(start, end, UNKNOWN, b"", text, weight, None) for start, end, text, _, weight in sentence.tokens]
        arcs = [*(arc for arc in sentence.arcs if arc[SYMBOL] != UNKNOWN), *noise]
        pool = self.runtime.cycle_parsers or self.runtime.parsers
        worker = pool.take()
        try:
            forest = worker.machine.cover(arcs, self.ranks)
        except RhemeError as error:
            raise self.runtime.located(error) from None
        pool.give_back(worker)
        return Relaxed("structural", forest, Sentence(arcs, sentence.tokens, sentence.points), None) if forest else None
