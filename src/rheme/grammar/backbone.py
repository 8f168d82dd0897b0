"""The context-free backbone of a grammar, and the indexes that the parser's automaton is built from."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, chain

from .image import Backbone, cells

Rule = tuple[int, list[int]]  # a mother and its daughters


def build_backbone(rules: list[Rule], nonterminals: int, symbols: int) -> Backbone:
    nullable = nullable_symbols(rules)
    bodies: list[int] = []
    openings = []
    beginning: list[dict[int, list[int]]] = [{} for _ in range(symbols)]
    corners: list[set[int]] = [set() for _ in range(nonterminals)]
    cornered: list[set[int]] = [set() for _ in range(symbols)]
    last_corners: list[set[int]] = [set() for _ in range(nonterminals)]
    preceding: list[set[int]] = [set() for _ in range(symbols)]
    for number, (mother, daughters) in enumerate(rules):
        before: set[int] = set()
        for daughter in daughters:
            preceding[daughter] |= before
            if daughter in nullable:
                before.add(daughter)
            else:
                before = {daughter} if daughter < nonterminals else set()
        last_corners[mother] |= before
        openings.append(len(bodies))
        bodies += daughters
        bodies.append(-1 - number)
        if daughters:
            beginning[daughters[0]].setdefault(mother, []).append(number)
        for daughter in daughters:
            cornered[daughter].add(mother)
            if daughter < nonterminals:
                corners[mother].add(daughter)
            if daughter not in nullable:
                break
    empty_rules = [number for number, (_, daughters) in enumerate(rules) if not daughters]
    groups = [[n for mother, group in by.items() for n in (mother, len(group), *group)] for by in beginning]
    return Backbone(
        nonterminals=nonterminals,
        symbols=symbols,
        bodies=cells(bodies),
        openings=cells([*openings, len(bodies)]),
        mothers=cells(mother for mother, _ in rules),
        empty_rules=cells([len(empty_rules), *empty_rules]),
        nullable=_bit_set(nullable, nonterminals),
        rules_from=_index(groups),
        corners=_index(corners),
        cornered=_index(cornered),
        last_corners=_index(last_corners),
        preceding=_index(preceding),
    )


def nullable_symbols(rules: list[Rule]) -> set[int]:
    return derivable(rules, ())


def derivable(rules: list[Rule], given: Iterable[int]) -> set[int]:
    """The symbols that can be built from the given ones alone."""
    pending = [*given, *(mother for mother, daughters in rules if not daughters)]
    missing = [len(daughters) for _, daughters in rules]
    users = defaultdict(list)
    for number, (_, daughters) in enumerate(rules if pending else ()):
        for daughter in daughters:
            users[daughter].append(number)
    found = set()
    while pending:
        if (symbol := pending.pop()) not in found:
            found.add(symbol)
            for number in users[symbol]:
                missing[number] -= 1
                if not missing[number]:
                    pending.append(rules[number][0])
    return found


def has_cycle(rules: list[Rule]) -> bool:
    """Whether some symbol can derive itself alone."""
    nullable = nullable_symbols(rules)
    graph: TopologicalSorter[int] = TopologicalSorter()
    for mother, daughters in rules:
        solid = [daughter for daughter in daughters if daughter not in nullable]
        if len(solid) <= 1:
            graph.add(mother, *(solid or daughters))
    try:
        graph.prepare()
    except CycleError:
        return True
    return False


def _index(lists: Collection[Collection[int]]) -> bytes:
    return cells([*accumulate(map(len, lists), initial=len(lists) + 1), *chain.from_iterable(lists)])


def _bit_set(members: set[int], size: int) -> bytes:
    bits = [0] * ((size + 63) // 64)
    for member in members:
        bits[member >> 6] |= 1 << (member & 63)
    return array("Q", bits).tobytes()
