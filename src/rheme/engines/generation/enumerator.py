"""A seeded corpus: random trees of the forest of all that a grammar allows."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from rheme.errors import GrammarError, ValueTypeError
from rheme.grammar.image import reals
from rheme.native import Forest, Sampler, hash_name, realise, spelling_key
from rheme.native.bodies.kinds import FORMS
from rheme.native.parsing.flags import FIRST_ARC

from ..derivation import Derivation
from ..entries import Word
from ..hierarchy import concept_key
from ..readings import Reading
from ..runtime import Runtime
from ..sentence import TEXT, Sentence
from ..typed_runtime import TypedRuntime
from .orthography import Orthography
from .programs import NO_PROGRAM, computing_rules, program_table
from .vocabulary import block_of

ENOUGH_STEPS = 30_000_000  # a grammar may have endlessly many categories; those nearest the words come first
RULE_COST = 0.01
WORD_COSTS = 0.4, 1.0  # which keep sentences short: without weights, and with them


class Sample(str):
    """A sentence of the corpus."""

    _parts: tuple[list[int], Sentence, Runtime]

    @property
    def reading(self) -> Reading:
        """The one that it was built from."""
        return Reading(Derivation(*self._parts))


class Enumerator:
    """For one thread at a time."""

    def __init__(self, runtime: Runtime, classes: Sequence[str]) -> None:
        self.runtime = runtime
        self.join: Callable[[list[str]], str] = " ".join
        idle = set(computing_rules(runtime))
        if isinstance(runtime, TypedRuntime):
            idle.update(runtime.typed.lenient)
            arcs = [runtime.scanner.arc(word) for word in _within(runtime, _all_words(runtime), classes)]
            self.join = Orthography(runtime).join
        elif classes:
            raise GrammarError(f"{runtime.name} has no semantic classes: only a .rheme grammar can.")
        else:
            arcs = [
                (0, 0, symbol, b"", word, 1.0, None) for symbol, word in enumerate(runtime.words, runtime.nonterminals)
            ]
        block = block_of(arcs)
        self.sentence = Sentence(arcs, [], None)
        table = program_table([None if rule in idle else NO_PROGRAM for rule in range(len(runtime.mothers))], 0)
        enough = min(ENOUGH_STEPS, runtime.limits.steps // 2)
        forest = realise(runtime.parsers.take().machine, table, 0, b"", 0, [block.entries], enough)
        if not isinstance(forest, Forest):
            raise GrammarError(f"{runtime.name} allows no sentence at all{' of these classes' * bool(classes)}.")
        costs = memoryview(runtime.image.costs).cast("d") or [0.0] * len(runtime.mothers)
        self.texts = [arc[TEXT] for arc in arcs]
        self.sampler = Sampler(
            forest,
            runtime.limits,
            reals(min(cost, 1000) + RULE_COST for cost in costs),
            reals(cost + WORD_COSTS[bool(runtime.probabilities)] for cost in memoryview(block.costs).cast("d")),
            b"" if runtime.image.typed else runtime.image.probabilities,
        )

    def samples(self, seed: int, numbers: Iterable[int]) -> Iterator[Sample]:
        sampler, texts, seed = self.sampler, self.texts, hash_name(str(seed))
        for number in numbers:
            labels = sampler.tree(seed, number)
            sample = Sample(self.join([texts[FIRST_ARC - label] for label in labels if label < 0]))
            sample._parts = labels, self.sentence, self.runtime
            yield sample


def _all_words(runtime: TypedRuntime) -> list[Word]:
    found = (runtime.lingware.find(FORMS, hash_name(spelling_key(text))) for text in runtime.words)
    lemmas = dict.fromkeys(lemma for some in found for lemma in some)
    return [word for lemma in lemmas for word in runtime.scanner.forms(int.from_bytes(lemma, sys.byteorder))]


def _within(runtime: TypedRuntime, words: list[Word], classes: Sequence[str]) -> list[Word]:
    """Where a category has words in the classes, its other words with senses are left out."""
    if not classes:
        return words

    hierarchy = runtime.hierarchy
    assert hierarchy
    makers = {runtime.rule_name(rule).partition(".")[0]: mother for rule, mother in enumerate(runtime.mothers)}
    senses = [runtime.entries.sense(word) for word in words]
    above = [hierarchy.ancestors(name).keys() if name else {}.keys() for name in senses]
    atoms = {concept_key(name): name for name in classes}
    for atom, name in atoms.items():
        if not any(atom in some for some in above):
            raise ValueTypeError("unknown-name", name, f"no word's sense is under `{name}`", "Name a concept.")
    inside = [not some.isdisjoint(atoms) for some in above]
    narrowed = {makers[word.paradigm] for word, is_inside in zip(words, inside, strict=True) if is_inside}
    rows = zip(words, senses, inside, strict=True)
    return [word for word, name, is_inside in rows if is_inside or not name or makers[word.paradigm] not in narrowed]
