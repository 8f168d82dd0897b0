"""All the sentences that express a meaning, best first."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from itertools import chain, islice
from typing import Any

from rheme.errors import GenerationError, GrammarError, LimitError, RhemeError, ValueTypeError
from rheme.features.schema import TEXT as SCHEMA_TEXT
from rheme.features.typed import Concept
from rheme.features.typed_codec import text_atom
from rheme.features.values import Value
from rheme.grammar.image import NEXT_SPELLING, cells
from rheme.grammar.language.data import read_value
from rheme.grammar.source import Source
from rheme.native import Derivations, Forest, Machine, bracketed, realise
from rheme.native.bodies.kinds import NAMES
from rheme.native.generation.sorts import FINES
from rheme.native.parsing.flags import FIRST_ARC

from ..entries import Entry
from ..parser import parse_some
from ..readings import Reading
from ..sentence import SYMBOL, TEXT
from ..typed_runtime import TypedRuntime
from .computed import Descent
from .latitude import FINE_COSTS, Latitude
from .message import Message, MessageReader
from .orthography import Orthography
from .programs import Programs
from .vocabulary import Arc, Block, Vocabulary, block_of, joined_blocks

FULL_MEMO = 20_000
TO_THE_END = 1 << 62


class Realisation(str):
    """A generated sentence."""

    _parts: tuple[Any, ...]

    @property
    def tree(self) -> str:
        """The generation tree, in brackets, with the words as they are before the orthography joins them."""
        labels, shapes, texts = self._parts
        return bracketed(labels, 1, shapes, [(*[0] * TEXT, text.replace("\0", " ")) for text in texts])

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


class Realiser:
    """A `loose` one may omit and assume what the grammar lets it."""

    def __init__(self, runtime: TypedRuntime, loose: bool = False) -> None:
        if runtime.schema.kind(runtime.meaning_type) != "meaning":
            raise GrammarError(f"{runtime.name} cannot generate: its start category has no feature `meaning`.")
        self.runtime = runtime
        self.programs = Programs(runtime, loose)
        self.orthography = Orthography(runtime)
        self.vocabulary = Vocabulary(self.programs)
        self.reader = MessageReader(
            runtime.schema, runtime.meaning_type, self._word_classes, Latitude(runtime) if loose else None
        )
        self.selected: dict[str, dict[int, Entry]] = defaultdict(dict)
        self._is_selectable = cache(self._selectable)
        others = []
        for entry in sorted(runtime.entries.of_sense(None), key=lambda entry: -entry.weight):
            name = self._is_selectable(entry.paradigm)
            text = entry.arguments.get(name) if NEXT_SPELLING not in entry.spelled else None
            atom = text_atom(text) if isinstance(text, str) else 0
            if (
                not atom
                or runtime.lingware.find(NAMES, atom)
                or self.selected[entry.paradigm].setdefault(atom, entry) is not entry
            ):
                others.append(entry)
        self.function_entries = others
        self.function_words = joined_blocks(list(map(self.vocabulary.block, others)))
        self._marker = cache(lambda paradigm, atom: self.vocabulary.block(self.selected[paradigm][atom]))
        self._blocks: dict[tuple[str, int], Block] = {}

    def _selectable(self, paradigm: str) -> str:
        """If its words say nothing and differ only in one text, as the "at" of "look at" does, that argument."""
        runtime = self.runtime
        forms = runtime.entries.paradigm(paradigm).inflection.forms if paradigm else ()
        symbol, tested = (
            runtime.typed.terminals.get(f"\0{paradigm}.{forms[0]}", (-1, ())) if len(forms) == 1 else (-1, ())
        )
        rule = self.programs.lexical.get(symbol)
        if rule is None or runtime.rules[rule][2][2] or rule in self.programs.lenient or len(tested) != 1:
            return ""
        is_computed = runtime.mothers[rule] in self.programs.computed
        return tested[0] if runtime.typed.paradigms[paradigm][tested[0]] == SCHEMA_TEXT and not is_computed else ""

    @cached_property
    def _function_arcs(self) -> dict[int, list[Arc]]:
        """By symbol, for spelling numbers out."""
        return self._arcs_of(self.function_entries)

    def _arcs_of(self, entries: list[Entry]) -> dict[int, list[Arc]]:
        arcs, scanner = defaultdict(list), self.runtime.scanner
        for word in filter(scanner.is_used, chain.from_iterable(map(self.runtime.entries.words, entries))):
            arc = scanner.arc(word)
            arcs[arc[SYMBOL]].append(arc)
        return arcs

    def _block_for(self, key: tuple[str, int], value: Value, machine: Machine) -> Block:
        entries = self.vocabulary.entries_for(value)
        blocks = list(map(self.vocabulary.block, entries))
        for symbol, feature in sorted(self.programs.sources.get(key[0], ())):
            arcs = {**self._function_arcs}
            arcs |= {symbol: [*arcs.get(symbol, ()), *own] for symbol, own in self._arcs_of(entries).items()}
            blocks.insert(0, block_of(Descent(self.programs, machine, arcs).arcs(symbol, feature, value)))
        if len(self._blocks) > FULL_MEMO:
            self._blocks = {}
        return self._blocks.setdefault(key, joined_blocks(blocks))

    def _word_classes(self, value: Any) -> frozenset[int]:
        """The categories of the words for a concept or a text."""
        runtime = self.runtime
        entries = self.vocabulary.entries_for(Concept(value)) or self.vocabulary.entries_for(str(value))
        words = (word for entry in entries if entry.paradigm for word in runtime.entries.words(entry))
        return frozenset(runtime.mothers[self.programs.lexical[runtime.scanner.arc(word)[SYMBOL]]] for word in words)

    def generate(self, meaning: Any, best: int | None) -> list[Realisation]:
        if best is not None and best < 0:
            raise ValueError(f"best must not be negative, not {best}")
        most = self.runtime.limits.readings
        if isinstance(meaning, Reading):
            meaning = meaning.sem
        elif isinstance(meaning, str):
            meaning = self._read(meaning)
        message = self.reader.read(meaning)
        sentences = list(islice(self._sentences(message, set(), False, True), best and min(best, most)))
        if not sentences and best != 0:
            raise GenerationError(message.unexpressed(self._word_classes))
        return sentences

    def wordings(self, meaning: Any, best: int, opens: bool, figures: Collection[int]) -> list[Realisation]:
        """Perhaps none. Unless it `opens` a sentence it gets no capital. The `figures` are written in digits."""
        message = self.reader.read(meaning)
        message.figures = figures
        return list(islice(self._sentences(message, set(), False, opens), best))

    def _read(self, text: str) -> Value:
        try:
            return read_value(Source("", text), 0, len(text), self.runtime.schema, self.runtime.meaning_type)
        except GrammarError as error:
            first = error.diagnostics[0]
            remedy = first.remedy or "A meaning is like `[sense: dog]`, or a JSON object on one line."
            raise ValueTypeError(first.code, text, f"column {first.column}: {first.message}", remedy) from None

    def _chart(self, message: Message, is_whole: bool) -> tuple[Forest, list[Block], int] | None:
        """Unless `is_whole`, one word stands in for those of its group that no other word calls for; if loose, none.

        Returns the forest, the words, and how many of those, at their end, are stand-ins.
        """
        runtime, known = self.runtime, self._blocks
        worker = runtime.parsers.take()
        try:
            blocks = [self.function_words]
            for key, value in message.constants.items():
                block = known.get(key) or self._block_for(key, value, worker.machine)
                if message.figures and type(value) is int and value in message.figures:
                    block = block.favouring(lambda word: word[0].isdigit())
                if block.words:
                    blocks.append(block)
            called = sorted({atom for block in blocks for atom in block.texts})
            stand_ins: list[Block] = []
            for paradigm, group in self.selected.items():
                blocks += [self._marker(paradigm, atom) for atom in (group if is_whole else called) if atom in group]
                spare = islice((atom for atom in group if atom not in called), not (is_whole or self.programs.loose))
                stand_ins += [self._marker(paradigm, atom) for atom in spare]
            blocks += stand_ins
            words = [block.entries for block in blocks]
            table, slots = self.programs.table, self.programs.slots
            outcome = realise(worker.machine, table, slots, cells(message.literals), message.nodes, words, TO_THE_END)
        except RhemeError as error:
            raise runtime.located(error) from None
        runtime.parsers.give_back(worker)
        if not isinstance(outcome, Forest):
            message.coverages = outcome
            return None
        return outcome, blocks, len(stand_ins)

    def _sentences(self, message: Message, seen: set[str], is_whole: bool, opens: bool) -> Iterator[Realisation]:
        runtime = self.runtime
        if not (chart := self._chart(message, is_whole)):
            return
        forest, blocks, stand_ins = chart
        texts = [""] * FINES
        for block in blocks:
            texts += block.words
        costs = FINE_COSTS + b"".join([block.costs for block in blocks])
        for number, labels in enumerate(Derivations(forest, runtime.limits, runtime.image.costs, costs, b"")):
            if number == runtime.limits.readings:
                raise LimitError("readings", number)
            if min(labels) <= FIRST_ARC - len(texts) + stand_ins:
                yield from self._sentences(message, seen, True, opens)
                return
            labels = [label for label in labels if not FIRST_ARC - FINES < label < 0]
            words = "\0".join([texts[FIRST_ARC - label] for label in labels if label < 0])
            if words not in seen:
                seen.add(words)
                sentence = Realisation(self.orthography.join(words.split("\0"), opens))
                if (
                    self.programs.loose
                    or self.programs.doubtful.isdisjoint(labels)
                    or self._can_mean(sentence, message)
                ):
                    sentence._parts = labels, runtime.rule_shapes, texts
                    yield sentence

    def _can_mean(self, sentence: str, message: Message) -> bool:
        runtime = self.runtime
        wanted = message.outline()
        readings = islice(parse_some([str(sentence)], runtime)[0], runtime.limits.readings)
        return any(self.reader.read(reading.sem).outline() == wanted for reading in readings)
