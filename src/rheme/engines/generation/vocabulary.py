"""The words that may serve a meaning, as the native generator reads them."""

from collections.abc import Callable, Iterable
from itertools import chain
from math import log
from typing import Any, NamedTuple

from rheme.features.typed import Concept
from rheme.features.typed_codec import text_atom
from rheme.features.values import Value
from rheme.grammar.image import NEXT_FORM, NEXT_SPELLING, cells, reals
from rheme.native.generation.sorts import WORD_HEAD

from ..entries import Entry, Word
from ..sentence import SYMBOL, TERM, TEXT, WEIGHT
from .programs import Programs

FULL_MEMO = 20_000
DISFAVOUR = 4.0  # a cost
ANY_SENSE = "\0"  # in a plan, stands for the sense of each entry that follows it
ANY_SENSE_CELL = cells([text_atom(Concept(ANY_SENSE))])

Arc = tuple[Any, ...]


class Block(NamedTuple):
    """Some words. The text of a phrase has NUL between its words."""

    entries: bytes
    words: list[str]
    costs: bytes
    texts: list[int]  # the atoms among the arguments that rules test

    def favouring(self, test: Callable[[str], bool]) -> "Block":
        costs = zip(memoryview(self.costs).cast("d"), self.words, strict=True)
        return self._replace(costs=reals(cost + DISFAVOUR * (not test(word)) for cost, word in costs))


class Plan(NamedTuple):
    """The block of any entry of one paradigm, but for its term, its sense and its spellings."""

    parts: list[bytes]  # between which the term goes
    used: list[int]  # of all the spellings, those that may be generated


def block_of(arcs: Iterable[Arc]) -> Block:
    """Of words and phrases that no lexical rule applies to."""
    listed = list(arcs)
    sizes = [len(arc[TERM]) // 8 for arc in listed]
    entries = [cells([WORD_HEAD + n, arc[SYMBOL], -1, n]) + arc[TERM] for arc, n in zip(listed, sizes, strict=True)]
    return Block(b"".join(entries), [arc[TEXT] for arc in listed], reals(abs(log(arc[WEIGHT])) for arc in listed), [])


def joined_blocks(blocks: list[Block]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    entries, words, costs, texts = zip(*blocks, strict=True) if blocks else ((), (), (), ())
    return Block(b"".join(entries), [*chain(*words)], b"".join(costs), list(set().union(*texts)))


class Vocabulary:
    def __init__(self, programs: Programs) -> None:
        self.programs = programs
        self.runtime = programs.runtime
        self._plans: dict[tuple[Any, ...], Plan] = {}
        self._uses: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}

    def entries_for(self, value: Value) -> list[Entry]:
        """Those of a concept; and for that, a text or a number, those that open classes have for it as a lemma."""
        entries = self.runtime.entries.of_sense(str(value)) if isinstance(value, Concept) else []
        if not entries and type(value) in (Concept, str, int) and (text := str(value)).strip():
            entries = self.runtime.scanner.open_entries(text)
        return entries

    def block(self, entry: Entry) -> Block:
        runtime, (paradigm, arguments, weight, spelled) = self.runtime, entry
        if not paradigm:
            return block_of(map(runtime.scanner.arc, filter(runtime.scanner.is_used, runtime.entries.words(entry))))
        tested, said = self._uses.get(paradigm) or self._uses_of(paradigm)
        term, names = runtime.scanner.term(entry, tested)
        sense = runtime.entries.sense(entry)
        texts = spelled.replace(NEXT_SPELLING, NEXT_FORM).split(NEXT_FORM)
        counts = [form.count(NEXT_SPELLING) for form in spelled.split(NEXT_FORM)] if NEXT_SPELLING in spelled else ()
        values = [ANY_SENSE if (value := arguments.get(name)) is sense else value for name in said]
        key = paradigm, len(term), repr(values), bytes(map(bool, texts)), *counts
        if (plan := self._plans.get(key)) is None:
            general = {**arguments, **{name: ANY_SENSE for name in said if sense and arguments.get(name) is sense}}
            if len(self._plans) > FULL_MEMO:
                self._plans = {}
            plan = self._plans[key] = self._plan(entry._replace(arguments=general), len(term) // 8)
        entries = term.join(plan.parts)
        if sense:
            entries = entries.replace(ANY_SENSE_CELL, cells([text_atom(Concept(sense))]))
        words = [texts[number] for number in plan.used]
        return Block(entries, words, reals([abs(log(weight))]) * len(words), list(names))

    def _uses_of(self, paradigm: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The arguments that the rules of its forms test, and those that they put into the meaning."""
        runtime, tested, said = self.runtime, dict[str, None](), dict[str, None]()
        for form in runtime.entries.paradigm(paradigm).inflection.forms:
            if terminal := runtime.typed.terminals.get(f"\0{paradigm}.{form}"):
                tested |= dict.fromkeys(terminal[1])
                said |= dict.fromkeys(self.programs.arguments_said(terminal[0]))
        return self._uses.setdefault(paradigm, (tuple(tested), tuple(said)))

    def _plan(self, entry: Entry, term_size: int) -> Plan:
        programs, runtime = self.programs, self.runtime
        parts, used, number = [b""], [], -1
        forms = runtime.entries.paradigm(entry.paradigm).inflection.forms
        for form, spellings in zip(forms, entry.spelled.split(NEXT_FORM), strict=True):
            for text in spellings.split(NEXT_SPELLING):
                number += 1
                symbol = runtime.typed.terminals[f"\0{entry.paradigm}.{form}"][0] if text else -1
                rule = programs.lexical.get(symbol, -1)
                if rule >= 0 and rule not in programs.lenient and runtime.mothers[rule] not in programs.computed:
                    program = programs.for_word(rule, Word(text, "", entry.paradigm, form, entry.arguments, 1))
                    parts[-1] += cells([WORD_HEAD + term_size + len(program) // 8, symbol, rule, term_size])
                    parts.append(program)
                    used.append(number)
        return Plan(parts, used)
