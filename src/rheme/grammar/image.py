"""A compiled grammar: plain data, which the native parser reads in place and the cache stores as it is.

Every `bytes` is an array of 64-bit integers unless it says otherwise. Nonterminals are numbered from 0,
and words after them. An index begins with the offset of each symbol's list, and one offset more.
"""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rheme.errors import Diagnostic
from rheme.features.vocabulary import SavedVocabulary


class Backbone(NamedTuple):
    """The context-free part. A position is an offset in `bodies`: a rule with a dot in it."""

    nonterminals: int
    symbols: int
    bodies: bytes  # for each rule, its daughters and then -1 - its number
    openings: bytes  # by rule, its first position; and the position after the last rule
    mothers: bytes  # by rule
    empty_rules: bytes  # a count, and that many rules
    nullable: bytes  # a bit set
    rules_from: bytes  # index of the rules that begin with a symbol, as groups: mother, count, rules
    corners: bytes  # index of the nonterminals that can come first in a nonterminal's rules
    cornered: bytes  # index of the nonterminals in whose rules a symbol can come first
    last_corners: bytes  # index of the nonterminals that can come last in a nonterminal's rules
    preceding: bytes  # index of the nonterminals that can stand right before a symbol in some rule


class Patterns(NamedTuple):
    """The features of the rules."""

    cells: bytes  # frozen terms
    pattern_at: bytes  # by position, the offset of the daughter; at a rule's last position, of the mother
    variables_at: bytes  # by rule, the offset of a compound of its variables
    flags: bytes  # by rule
    names: bytes  # by nonterminal, the atom that names it


class FeatureImage(NamedTuple):
    vocabulary: SavedVocabulary
    deferred: tuple[str, ...]
    signed: tuple[str, ...]  # the features that are written as `+F` or `-F`
    for_parsing: Patterns  # without the deferred features
    for_cycles: Patterns | None  # with them; None if there are none, or no forest can have a cycle
    for_readings: Patterns  # as written
    is_drt: bool


class Image(NamedTuple):
    symbols: tuple[str, ...]  # the names of the nonterminals, then the words
    backbone: Backbone
    lines: bytes  # by rule
    probabilities: bytes  # doubles by rule, or empty
    costs: bytes  # their negative logarithms
    features: FeatureImage | None
    warnings: tuple[Diagnostic, ...]


def cells(numbers: Iterable[int]) -> bytes:
    return array("q", numbers).tobytes()


def reals(numbers: Iterable[float]) -> bytes:
    return array("d", numbers).tobytes()


def view(data: bytes) -> Sequence[int]:
    return memoryview(data).cast("q")
