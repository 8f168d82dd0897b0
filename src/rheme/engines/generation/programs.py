"""The meaning programs of rules, as the native generator reads them."""

from collections import defaultdict
from functools import cache
from typing import Any

from rheme.features.typed import Alternatives, value_at
from rheme.features.typed_codec import feature_key
from rheme.features.values import NAME, Value
from rheme.grammar.image import cells, view
from rheme.grammar.language.code import CONSTANT, FEATURE, NODE
from rheme.native.generation.sorts import HAS_MEMBER, HAS_PART, HAS_SLOT_VALUE, HAS_VALUE
from rheme.native.parsing.flags import ACTIONS_A_RULE, ANALYSIS, ROOT_RULE

from ..entries import Word
from ..runtime import Runtime
from ..typed_runtime import TypedRuntime
from .message import cell_of

NO_PROGRAM = [0, 0, 0]
FULL_MEMO = 20_000


def program_table(programs: list[list[int] | None], hooks: int) -> bytes:
    """A rule without a program takes no part."""
    table = [hooks, *[0] * len(programs)]
    for rule, program in enumerate(programs):
        if program is not None:
            table[1 + rule] = len(table)
            table += program
    return cells(table)


def computing_rules(runtime: Runtime) -> list[int]:
    """Those whose analysis body makes a category without a meaning, such as a number."""
    if not isinstance(runtime, TypedRuntime):
        return []
    schema, actions = runtime.schema, view(runtime.typed.patterns.actions)
    return [
        rule
        for rule, mother in enumerate(runtime.mothers)
        if actions[ACTIONS_A_RULE * rule + ANALYSIS]
        and all(schema.kind(kind) != "meaning" for kind in schema.features(runtime.image.symbols[mother]).values())
    ]


class Programs:
    """For `loose` generation, a daughter whose meaning is a part of another must say something."""

    def __init__(self, runtime: TypedRuntime, loose: bool = False) -> None:
        self.runtime, self.loose = runtime, loose
        parts = (part for _, _, (_, hooks, _) in runtime.rules for part in hooks)
        self.hooks = list(dict.fromkeys([runtime.sem_feature, *(feature for part in parts for feature, _ in part)]))
        self.slots = len(self.hooks)
        self.computed = {runtime.mothers[rule] for rule in computing_rules(runtime)}
        self.sources: dict[str, set[tuple[int, str]]] = defaultdict(set)  # by feature: a computed symbol, and its own
        self.doubtful: set[int] = set()  # the rules of which the chart cannot check all that they say
        self._for_words: dict[tuple[int, str], bytes] = {}
        self._bound = cache(self._hook_slots)
        self.lenient = set(runtime.typed.lenient)
        forms = {symbol for name, (symbol, _) in runtime.typed.terminals.items() if name[0] == "\0"}
        firsts = ((runtime.daughters(rule)[:1], rule) for rule in range(len(runtime.rules)))
        self.lexical = {first[0]: rule for first, rule in firsts if first and first[0] in forms}  # by a form's symbol
        idle = self.lenient.union(self.lexical.values())
        programs = [
            None if rule in idle or mother in self.computed else self.encode(rule)
            for rule, mother in enumerate(runtime.mothers)
        ]
        programs[ROOT_RULE] = [1, 0, 0, 0, *[-1] * (2 * len(self.hooks) - 1)]
        self.table = program_table(programs, len(self.hooks))

    def encode(self, rule: int, word: Word | None = None) -> list[int]:
        """A lexical rule has a program for each word, whose arguments are its constants."""
        runtime = self.runtime
        slots, hooks, assertions = runtime.rules[rule][2]
        symbols = (*runtime.daughters(rule), runtime.mothers[rule])
        encoded: list[tuple[int, ...]] = []
        reads: list[int] = []
        solid = [slot for part in hooks[:-1] for hook, slot in part if hook == self.hooks[0]] if self.loose else []
        for node, feature, many, sort, source in assertions:
            key = feature_key(feature)
            if sort == NODE:
                is_needed = source in solid or any(one[0] == source and one[3] == CONSTANT for one in assertions)
                encoded.append((node, key, HAS_MEMBER if many else HAS_PART, source, is_needed))
            elif feature == NAME:
                self.doubtful.add(rule)
            elif (constant := self._constant(sort, source, word)) is None and word and source[0] == 0:
                continue
            elif constant is not None and not isinstance(constant, Alternatives):
                encoded.append((node, key, HAS_VALUE, cell_of(constant), True))
            else:
                is_read = constant is None and len(source[1]) == 1
                if is_computed := is_read and symbols[source[0]] in self.computed:
                    self.sources[feature].add((symbols[source[0]], source[1][0]))
                else:
                    self.doubtful.add(rule)
                encoded.append((node, key, HAS_SLOT_VALUE, slots, is_computed))
                reads += (source[0], feature_key(source[1][0]), slots) if is_read else (-1, 0, slots)
                slots += 1
        reads += -1, 0, slots  # the slot that says which others are tied
        slots += 1
        encoded.sort(key=lambda assertion: assertion[2] != HAS_VALUE)  # constants narrow the search most
        self.slots = max(self.slots, slots)
        return [
            slots,
            len(encoded),
            len(reads) // 3,
            *(cell for one in encoded for cell in one),
            *reads,
            *self._bound(hooks),
        ]

    def arguments_said(self, symbol: int) -> list[str]:
        """Those that the rule of a form puts into the meaning."""
        assertions = self.runtime.rules[self.lexical[symbol]][2][2] if symbol in self.lexical else ()
        return [source[1][0] for *_, sort, source in assertions if sort == FEATURE and source[0] == 0]

    def for_word(self, rule: int, word: Word) -> bytes:
        key = rule, repr([word.arguments.get(name) for name in self.arguments_said(self.runtime.daughters(rule)[0])])
        if (program := self._for_words.get(key)) is None:
            if len(self._for_words) > FULL_MEMO:
                self._for_words = {}
            program = self._for_words[key] = cells(self.encode(rule, word))
        return program

    def _hook_slots(self, hooks: tuple[Any, ...]) -> list[int]:
        return [dict(part).get(hook, -1) for part in hooks for hook in self.hooks]

    def _constant(self, sort: int, source: Any, word: Word | None) -> Value:
        if sort == CONSTANT:
            return self.runtime.schema.value(source[1], source[0])
        if sort == FEATURE and word and source[0] == 0:
            return value_at(self.runtime.scanner.argument(word, source[1][0]), source[1][1:])
        return None
