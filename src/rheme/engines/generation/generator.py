"""All the sentences that express a meaning, best first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from rheme.errors import GenerationError, GrammarError, LimitError, RhemeError, ValueTypeError
from rheme.features.typed import Concept
from rheme.features.values import Value
from rheme.grammar.image import cells
from rheme.grammar.language.data import read_value
from rheme.grammar.source import Source
from rheme.native import Derivations, Forest, Machine, bracketed, realise
from rheme.native.bodies.kinds import NAMES
from rheme.native.generation.sorts import FINES
from rheme.native.parsing.flags import FIRST_ARC

from ..parser import parse_some
from ..readings import Reading
from ..scanner import Word
from ..sentence import SYMBOL, TEXT
from ..typed_runtime import TypedRuntime
from .computed import Descent
from .latitude import FINE_ARCS, FINE_COSTS, Latitude
from .message import Message, MessageReader
from .orthography import Orthography
from .programs import Programs
from .vocabulary import Arc, Block, block_of, listed_words, words_for

FULL_MEMO = 20_000
TO_THE_END = 1 << 62


class Realisation(str):
    """A generated sentence."""

    _parts: tuple[Any, ...]

    @property
    def tree(self) -> str:
        """The generation tree, in brackets, with the words as they are before the orthography joins them."""
        labels, shapes, arcs = self._parts
        return bracketed(labels, 1, shapes, [arc and (*arc[:TEXT], arc[TEXT].replace("\0", " ")) for arc in arcs])

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


class Realiser:
    """A `loose` one may omit and assume what the grammar lets it."""

    def __init__(self, runtime: TypedRuntime, loose: bool = False) -> None:
        if runtime.schema.kind(runtime.meaning_type) != "meaning":
            raise GrammarError(f"{runtime.name} cannot generate: its start category has no feature `meaning`.")
        self.runtime = runtime
        self.programs = Programs(runtime)
        self.orthography = Orthography(runtime)
        senseless = listed_words(runtime, None)
        groups = self._interchangeable(senseless)
        grouped = {id(word) for group in groups for word in group}
        self.function_words = self._block([word for word in senseless if id(word) not in grouped])
        self.selected = [{block.texts[0]: block for block in (self._block([w]) for w in group)} for group in groups]
        self.reader = MessageReader(
            runtime.schema, runtime.meaning_type, self._word_classes, Latitude(runtime) if loose else None
        )
        self.function_arcs = [runtime.scanner.arc(word) for word in senseless]
        self._blocks: dict[tuple[str, int], Block] = {}

    def _interchangeable(self, words: list[Word]) -> list[list[Word]]:
        """Groups of words that say nothing, and differ only in a text that no rule names, as in "look at"."""
        runtime, groups = self.runtime, defaultdict[int, dict[int, Word]](dict)
        for word in sorted(words, key=lambda word: -word.weight):
            _, _, symbol, *_, analysis = runtime.scanner.arc(word)
            if (
                (rule := self.programs.lexical.get(symbol))
                and not runtime.rules[rule][2][2]
                and self._block([word]).arcs
            ):
                tested = runtime.typed.terminals[f"\0{word.paradigm}.{word.form}"][1]
                if len(tested) == len(analysis.names) == 1 and not runtime.lingware.find(NAMES, min(analysis.names)):
                    groups[symbol].setdefault(min(analysis.names), word)
        return [list(group.values()) for group in groups.values()]

    def _block(self, words: list[Word], phrases: Sequence[Arc] = ()) -> Block:
        programs, mothers = self.programs, self.runtime.mothers
        entries: list[tuple[Arc, int, list[int]]] = [(arc, -1, []) for arc in phrases]
        for word in words:
            arc = self.runtime.scanner.arc(word)
            if (rule := programs.lexical.get(arc[SYMBOL], -1)) < 0:
                entries.append((arc, rule, []))
            elif rule not in programs.lenient and mothers[rule] not in programs.computed:
                entries.append((arc, rule, programs.encode(rule, word)))
        return block_of(entries)

    def _block_for(self, key: tuple[str, int], value: Value, machine: Machine) -> Block:
        words = words_for(self.runtime, value)
        phrases: list[Arc] = []
        for symbol, feature in sorted(self.programs.sources.get(key[0], ())):
            arcs = [*self.function_arcs, *map(self.runtime.scanner.arc, words)]
            phrases += Descent(self.programs, machine, arcs).arcs(symbol, feature, value)
        if len(self._blocks) > FULL_MEMO:
            self._blocks = {}
        return self._blocks.setdefault(key, self._block(words, phrases))

    def _word_classes(self, value: Any) -> frozenset[int]:
        """The categories of the words for a concept or a text."""
        words = words_for(self.runtime, Concept(value)) or words_for(self.runtime, str(value))
        return frozenset(
            self.runtime.mothers[self.programs.lexical[self.runtime.scanner.arc(word)[SYMBOL]]]
            for word in words
            if word.paradigm
        )

    def generate(self, meaning: Any, best: int | None, opens: bool = True) -> list[Realisation]:
        if best is not None and best < 0:
            raise ValueError(f"best must not be negative, not {best}")
        most = self.runtime.limits.readings
        if isinstance(meaning, Reading):
            meaning = meaning.sem
        elif isinstance(meaning, str):
            meaning = self._read(meaning)
        message = self.reader.read(meaning)
        sentences = list(islice(self._sentences(message, set(), False, opens), best and min(best, most)))
        if not sentences and best != 0:
            raise GenerationError([])
        return sentences

    def _read(self, text: str) -> Value:
        try:
            return read_value(Source("", text), 0, len(text), self.runtime.schema, self.runtime.meaning_type)
        except GrammarError as error:
            first = error.diagnostics[0]
            remedy = first.remedy or "A meaning is like `[sense: dog]`, or a JSON object on one line."
            raise ValueTypeError(first.code, text, f"column {first.column}: {first.message}", remedy) from None

    def _chart(self, message: Message, is_whole: bool) -> tuple[Forest, list[Block], int]:
        """Unless `is_whole`, one word stands in for those of its group that no other word calls for.

        Returns the forest, the words, and how many of those, at their end, are stand-ins.
        """
        runtime, known = self.runtime, self._blocks
        worker = runtime.parsers.take()
        try:
            blocks = [self.function_words]
            for key, value in message.constants.items():
                block = known.get(key) or self._block_for(key, value, worker.machine)
                blocks += [block] * bool(block.arcs)
            called = {atom for block in blocks for atom in block.texts}
            stand_ins: list[Block] = []
            for group in self.selected:
                blocks += group.values() if is_whole else [group[atom] for atom in sorted(called & group.keys())]
                stand_ins += islice((block for atom, block in group.items() if atom not in called), not is_whole)
            blocks += stand_ins
            words = [block.entries for block in blocks]
            table, slots = self.programs.table, self.programs.slots
            outcome = realise(worker.machine, table, slots, cells(message.literals), message.nodes, words, TO_THE_END)
        except RhemeError as error:
            raise runtime.located(error) from None
        runtime.parsers.give_back(worker)
        if not isinstance(outcome, Forest):
            raise GenerationError(message.unexpressed(outcome, self._word_classes))
        return outcome, blocks, len(stand_ins)

    def _sentences(self, message: Message, seen: set[str], is_whole: bool, opens: bool) -> Iterator[Realisation]:
        runtime = self.runtime
        forest, blocks, stand_ins = self._chart(message, is_whole)
        arcs = FINE_ARCS + [arc for block in blocks for arc in block.arcs]
        costs = FINE_COSTS + b"".join([block.costs for block in blocks])
        for number, labels in enumerate(Derivations(forest, runtime.limits, runtime.image.costs, costs, b"")):
            if number == runtime.limits.readings:
                raise LimitError("readings", number)
            if min(labels) <= FIRST_ARC - len(arcs) + stand_ins:
                yield from self._sentences(message, seen, True, opens)
                return
            labels = [label for label in labels if not FIRST_ARC - FINES < label < 0]
            words = "\0".join([arcs[FIRST_ARC - label][TEXT] for label in labels if label < 0])
            if words not in seen:
                seen.add(words)
                sentence = Realisation(self.orthography.join(words.split("\0"), opens))
                if (
                    self.reader.latitude
                    or self.programs.doubtful.isdisjoint(labels)
                    or self._can_mean(sentence, message)
                ):
                    sentence._parts = labels, runtime.rule_shapes, arcs
                    yield sentence

    def _can_mean(self, sentence: str, message: Message) -> bool:
        runtime = self.runtime
        wanted = message.outline()
        readings = islice(parse_some([str(sentence)], runtime)[0], runtime.limits.readings)
        return any(self.reader.read(reading.sem).outline() == wanted for reading in readings)
