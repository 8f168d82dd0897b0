"""A loaded `.rheme` grammar."""

import marshal
import os
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from rheme.errors import BodyError, RhemeError, ValueTypeError
from rheme.features.schema import TEXT, Schema, Types, coerce
from rheme.features.typed import format_typed
from rheme.features.typed_codec import Dictionary, Encoder, TypedCodec, feature_key
from rheme.features.values import Value
from rheme.grammar.image import Image, Patterns, cells, view
from rheme.grammar.language.code import LINE_BITS, OPERATIONS, entry_key, module_number
from rheme.grammar.language.facts import Facts
from rheme.limits import Limits
from rheme.native import Lingware, Machine, MeaningGraph, operation_addresses
from rheme.native.bodies.kinds import GLOBALS, NAMES
from rheme.native.parsing.flags import ACTIONS_A_RULE, ROOT_RULE, TEST
from rheme.spelling import Speller, did_you_mean

from .entries import Entries
from .hierarchy import Hierarchy
from .meaning import meaning_graph
from .preferences import Preferences
from .runtime import Runtime
from .scanner import Scanner
from .sentence import ANALYSIS, Input, Sentence
from .sequencing import pruned
from .workers import Pool, Worker

NO_LIMIT = Limits(memory=1 << 40)  # the lingware is part of the grammar, not of an item


class TypedRuntime(Runtime):
    sem_feature = "meaning"
    splits_on_spaces = False

    def __init__(self, image: Image, limits: Limits, name: str, folder: str, settings: Mapping[str, Any]) -> None:
        super().__init__(image, limits, name)
        assert image.typed
        self.typed = typed = image.typed
        self.folder = folder
        self.schema = Schema(Types(*typed.types))
        interfaces: dict[int, int] = {}
        for library, entries in typed.libraries:
            from .libraries import interface_address

            interfaces |= dict.fromkeys(entries, interface_address(library))
        operations = list(map(operation_addresses().__getitem__, OPERATIONS))
        self.lingware = Lingware([*typed.facts, self._settings(settings)], NO_LIMIT, operations, interfaces)
        self.entries = Entries(typed, self.lingware)
        self.meaning_programs: list[Any] = [None] * len(self.mothers)
        self.scanner = Scanner(typed, self.entries, self.schema, limits.words)
        self._has_meanings = "meaning" in self.schema.types.kinds.values()
        self.dictionary = Dictionary(self.schema)
        self.parsers = self.replayers = Pool(partial(self._worker, typed.patterns, limits), self.located)
        self.backbone_parsers = Pool(partial(self._worker, None, limits))
        self.relaxed_parsers = Pool(partial(self._worker, typed.patterns, self.brief_limits, 1))
        self.forgiving_steps = ("grammatical",) if typed.relaxed else ()
        if any(view(typed.patterns.actions)[TEST::ACTIONS_A_RULE]):
            self.forgiving_steps += ("semantic",)
        self.sequencers = Pool(self._sequencer) if typed.sequence_backbone else None
        self.hierarchy = Hierarchy(self.lingware)
        self.preferences = Preferences(typed.preferences, self.hierarchy) if typed.preferences else None

    def _settings(self, settings: Mapping[str, Any]) -> bytes:
        """Facts that override the first values of globals."""
        facts, encoder = Facts(), Encoder()
        for name, data in settings.items():
            if name not in self.typed.globals:
                remedy = did_you_mean(Speller(list(self.typed.globals)).near(name))
                raise ValueTypeError("unknown-name", name, f"the grammar has no global `{name}`", remedy)
            facts.add(
                GLOBALS, entry_key(name), 0, cells(encoder.encode(coerce(self.schema, data, self.typed.globals[name])))
            )
        facts.add_names(encoder.names)
        return facts.block()

    def _worker(self, patterns: Patterns | None, limits: Limits, allowance: int = 0) -> Worker:
        machine = Machine(self.image.backbone, patterns, None, limits, lingware=self.lingware, allowance=allowance)
        return Worker(machine, TypedCodec(self.dictionary, self._name_of))

    def forgiving_worker(self, allowance: int, tests: bool) -> Worker:
        worker = self._worker(self.typed.patterns, self.brief_limits, allowance)
        worker.machine.forgive_only(list(map(feature_key, self.typed.relaxed)), tests)
        return worker

    def _sequencer(self) -> Worker:
        typed = self.typed
        machine = Machine(typed.sequence_backbone, typed.sequence_patterns, None, self.limits, lingware=self.lingware)
        return Worker(machine, TypedCodec(self.dictionary, self._name_of))

    def _name_of(self, atom: int) -> str:
        name: str = marshal.loads(self.lingware.find(NAMES, atom)[0])
        return name

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(zlib.decompress(self.typed.words).decode().splitlines()))

    @cached_property
    def rules(self) -> list[tuple[str, str, Any]]:
        """By rule, its name, its module and its meaning program."""
        rules: list[tuple[str, str, Any]] = marshal.loads(self.typed.rules)
        return rules

    @cached_property
    def meaning_type(self) -> str:
        """Of the start category's `meaning`."""
        return self.schema.features(self.image.symbols[self.daughters(ROOT_RULE)[0]]).get(self.sem_feature, TEXT)

    def scan(self, given: Input) -> Sentence:
        return pruned(self.scanner.scan(given), self) if self.sequencers else self.scanner.scan(given)

    def scan_all(self, given: Input) -> Sentence:
        return self.scanner.scan(given)

    def sense_of(self, arc: tuple[Any, ...]) -> str:
        return (arc[ANALYSIS] and self.entries.sense(arc[ANALYSIS].word)) or ""

    def prepare(self, given: Input) -> tuple[Any, list[tuple[Any, ...]] | None]:
        if isinstance(given, str):
            arcs = self.scan(given).arcs if self.sequencers else self.scanner.arcs(given)
            return arcs, arcs
        return super().prepare(given)

    def meanings(self, derivation: Any) -> MeaningGraph | None:
        return meaning_graph(derivation, self) if self._has_meanings else None

    def usable_rules(self) -> Sequence[int]:
        is_open = {open_class[0] for open_class in self.scanner.open_classes}.__contains__
        return [
            rule
            for rule in super().usable_rules()
            if is_open(self.rule_name(rule).partition(".")[0])
            or all(symbol < self.nonterminals or self.image.symbols[symbol] for symbol in self.daughters(rule))
        ]

    def rule_name(self, rule: int) -> str:
        return self.rules[rule][0]

    def rule_file(self, rule: int) -> str:
        return os.path.normpath(os.path.join(self.folder, self.rules[rule][1]))

    def value_text(self, value: Value, feature: str | int) -> str:
        return format_typed(value)

    def place_text(self, place: int) -> str:
        module = next(name for name in self.typed.modules if module_number(name) == place >> LINE_BITS)
        return f"{os.path.normpath(os.path.join(self.folder, module))}:{place & (1 << LINE_BITS) - 1}"

    def located(self, error: RhemeError) -> RhemeError:
        return BodyError(f"{self.place_text(error.place)}: {error}.") if isinstance(error, BodyError) else error

    def call(self, function: str, arguments: Sequence[Any]) -> Value:
        if (kinds := self.typed.functions.get(function)) is None:
            remedy = did_you_mean(Speller(list(self.typed.functions)).near(function))
            raise ValueTypeError("unknown-name", function, f"the grammar has no function `{function}`", remedy)
        if len(arguments) != len(kinds):
            raise TypeError(f"`{function}` takes {len(kinds)} arguments, not {len(arguments)}")
        values = [
            None if data is None else coerce(self.schema, data, kind)
            for data, kind in zip(arguments, kinds, strict=True)
        ]
        return self.run(function, values)

    def run(self, function: str, values: Sequence[Value]) -> Value:
        """Any compiled function, on values that are known to fit it."""
        worker = self.parsers.take()
        assert isinstance(worker.codec, TypedCodec)
        try:
            result = worker.machine.call(entry_key(function), worker.codec.encode_all(values))
        except BodyError as error:
            raise self.located(error) from None
        value = None if result is None else worker.codec.decode(result)
        self.parsers.give_back(worker)
        return value
