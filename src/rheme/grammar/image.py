"""A compiled grammar: plain data, which the native parser reads in place and the cache stores as it is.

Every `bytes` is an array of 64-bit integers unless it says otherwise. Nonterminals are numbered from 0,
and words after them. An index begins with the offset of each symbol's list, and one offset more.
"""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rheme.errors import Diagnostic
from rheme.features.vocabulary import SavedVocabulary

SENSE = "sense"  # the feature of a meaning that preferences look at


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
    pattern_at: bytes  # by position, the offset of the daughter or 0; at a rule's last position, of the mother
    variables_at: bytes  # by rule, the offset of a compound of its variables
    flags: bytes  # by rule
    names: bytes = b""  # in NLTK's formats: by nonterminal, the atom that names it
    actions: bytes = b""  # in a typed grammar: by rule, the keys of its three bodies, or 0


class FeatureImage(NamedTuple):
    vocabulary: SavedVocabulary
    deferred: tuple[str, ...]
    signed: tuple[str, ...]  # the features that are written as `+F` or `-F`
    for_parsing: Patterns  # without the deferred features
    for_cycles: Patterns | None  # with them; None if there are none, or no forest can have a cycle
    for_readings: Patterns  # as written
    is_drt: bool


BOUND = "\N{UNDERTIE}"  # ends a form that is written together with the next word

NEXT_FORM, NEXT_SPELLING = "\x1e", "\x1f"  # between the spellings of an entry

Assumption = tuple[str, tuple[Any, ...], tuple[str, ...]]  # a feature, its values, and the concepts that may take them


def spelled_out(forms: Iterable[Iterable[str]]) -> str:
    return NEXT_FORM.join(map(NEXT_SPELLING.join, forms))


class TypedImage(NamedTuple):
    """What a `.rheme` grammar has besides its backbone."""

    types: tuple[Any, ...]  # the fields of `Types`
    patterns: Patterns
    facts: tuple[bytes, ...]
    libraries: tuple[tuple[bytes, tuple[int, ...]], ...]  # a shared library, and the keys of its functions
    sources: tuple[tuple[str, bytes], ...]  # each file that went into it but the first, and its digest
    modules: tuple[str, ...]
    rules: bytes  # marshalled, by rule: its name, its module, and its meaning program
    terminals: dict[str, tuple[int, tuple[str, ...]]]  # a symbol, and which arguments of an entry rules test
    paradigms: dict[str, dict[str, str]]  # the types of their parameters
    open_classes: tuple[tuple[Any, ...], ...]
    words: bytes  # a line each; compressed
    functions: dict[str, tuple[str, ...]]  # the types of their parameters
    globals: dict[str, str]
    lenient: tuple[int, ...]  # the rules that serve only for parsing
    orthography: tuple[Any, ...]  # the changes between words, and whether a sentence begins with a capital
    transformations: dict[str, tuple[str, ...]]  # the names of the `transfer` and of the `rewrite` rules
    relaxed: tuple[str, ...]  # the features whose clashes may be forgiven
    omitted: tuple[str, ...]  # the features of meanings that loose generation may leave unsaid
    assumed: tuple[Assumption, ...]
    partners: tuple[str, ...]  # the parameters that name words without which an entry is not looked up
    has_bound_forms: bool
    fragments: tuple[str, ...]  # categories
    preferences: dict[str, dict[str, tuple[str, ...]]]  # by role and by sense, the concepts that are preferred
    fitted: tuple[str, ...]  # the rules that a `weights` block names
    sequence_backbone: Backbone | None  # the rules of paradigms and the sequencing rules; None without the latter
    sequence_patterns: Patterns | None


class Image(NamedTuple):
    symbols: tuple[str, ...]  # the names of the nonterminals, then the words
    backbone: Backbone
    lines: bytes  # by rule
    probabilities: bytes  # doubles by rule, or empty
    costs: bytes  # their negative logarithms
    features: FeatureImage | None
    typed: TypedImage | None
    warnings: tuple[Diagnostic, ...]


def cells(numbers: Iterable[int]) -> bytes:
    return array("q", numbers).tobytes()


def reals(numbers: Iterable[float]) -> bytes:
    return array("d", numbers).tobytes()


def view(data: bytes) -> Sequence[int]:
    return memoryview(data).cast("q")
