"""The values of typed grammars to frozen terms and back. Names become atoms by hashing, without a table."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from rheme.errors import LimitError
from rheme.native import hash_name
from rheme.native.terms import cells as layout
from rheme.native.terms.cells import (
    ABSENT,
    ARITY_MASK,
    ARITY_SHIFT,
    ATOM,
    COMPOUND,
    DISJUNCTION,
    DOMAIN,
    DOMAIN_MASK,
    EMPTY_LIST,
    ENUMERATED,
    FIRST_FEATURE,
    FUNCTOR_SHIFT,
    INDEX_BITS,
    INTEGER,
    KIND_MASK,
    NAME_FEATURE,
    RECORD,
    REFERENCE,
    REST_FEATURE,
    ROOT,
    SORT_SHIFT,
    STRUCTURE,
    TAG_BITS,
    TAG_MASK,
)

from .codec import MAX_NESTING
from .schema import BOOLEAN, Schema
from .typed import FIRST, REST, Alternatives, Concept, Structure, Symbol, TypedList, ValueSet
from .values import NAME, FeatureList, Features, Value, Variable

_FIXED_KEYS = {NAME: NAME_FEATURE, FIRST: FIRST_FEATURE, REST: REST_FEATURE}
DISJUNCTION_HEADER = DISJUNCTION << FUNCTOR_SHIFT | COMPOUND


@cache
def feature_key(feature: str) -> int:
    return _FIXED_KEYS.get(feature) or hash_name(str(feature)) << TAG_BITS | INTEGER


@cache
def enumeration_number(name: str) -> int:
    return 0 if name == BOOLEAN else hash_name(str(name)) % ARITY_MASK + 1


def text_atom(text: str) -> int:
    sort = layout.CONCEPT if isinstance(text, Concept) else layout.TEXT
    return sort << SORT_SHIFT | hash_name(str(text)) << TAG_BITS | ATOM


def _position(value: Value) -> tuple[int, int]:
    """Of a value of an enumeration: the enumeration's number, and its own."""
    return (enumeration_number(value.enumeration), value.number) if isinstance(value, Symbol) else (0, bool(value))


class Encoder:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}  # of the texts and concepts that it has encoded

    def atom(self, value: str | int | None) -> int:
        if isinstance(value, Symbol | bool):
            enumeration, number = _position(value)
            return ENUMERATED << SORT_SHIFT | (enumeration << INDEX_BITS | number) << TAG_BITS | ATOM
        if isinstance(value, str):
            self.names[atom := text_atom(value)] = str(value)
            return atom
        return ABSENT if value is None else value << TAG_BITS | INTEGER

    def encode(self, value: Value) -> list[int]:
        return self._encode([0, 0], [(ROOT, value)])

    def encode_all(self, values: Sequence[Value]) -> list[int]:
        """As the arguments of one compound."""
        cells = [0, (ROOT + 1) << TAG_BITS | STRUCTURE, len(values) << ARITY_SHIFT | COMPOUND, *[0] * len(values)]
        return self._encode(cells, list(enumerate(values, ROOT + 2)))

    def _encode(self, cells: list[int], pending: list[tuple[int, Value]]) -> list[int]:
        placed: dict[int | str, int] = {}
        for home, part in pending:
            if isinstance(part, str | int | None):
                cells[home] = self.atom(part)
            elif isinstance(part, Variable):
                cells[home] = placed.setdefault(part.name, home << TAG_BITS | REFERENCE)
            else:
                if id(part) not in placed:
                    placed[id(part)] = self._add(part, cells, pending)
                cells[home] = placed[id(part)]
        cells[0] = len(cells) << TAG_BITS | INTEGER
        return cells

    @staticmethod
    def _add(value: Value, cells: list[int], pending: list[tuple[int, Value]]) -> int:
        start = len(cells)
        if isinstance(value, Features):
            cells.append(2 * len(value.slots) << ARITY_SHIFT | RECORD)
            for feature in sorted(value.slots, key=feature_key):
                pending.append((len(cells) + 1, value.slots[feature]))
                cells += feature_key(feature), 0
        elif isinstance(value, ValueSet):
            members = sum(1 << _position(member)[1] for member in value)
            cells += (start << TAG_BITS, members << FUNCTOR_SHIFT | _position(value[0])[0] << ARITY_SHIFT | DOMAIN)
            return start << TAG_BITS | REFERENCE
        elif isinstance(value, Alternatives):
            pending += enumerate(value, start + 1)
            cells += [len(value) << ARITY_SHIFT | DISJUNCTION_HEADER, *[0] * len(value)]
        elif isinstance(value, FeatureList) and value:
            for member in value:
                pending.append((len(cells) + 2, member))
                following = len(cells) + 5 << TAG_BITS | STRUCTURE
                cells += 4 << ARITY_SHIFT | RECORD, FIRST_FEATURE, 0, REST_FEATURE, following
            cells[-1] = EMPTY_LIST
        else:
            return EMPTY_LIST
        return start << TAG_BITS | STRUCTURE


class Dictionary:
    """What the numbers in a grammar's terms stand for, as far as its declarations tell."""

    def __init__(self, schema: Schema) -> None:
        types = schema.types
        self.ranks = schema.ranks
        features = {NAME, FIRST, REST, *(f for own in types.features.values() for f in own)}
        self.features = {feature_key(feature): feature for feature in features}
        self.implied = set(filter(schema.is_implied, types.ancestors))
        self.enumerations: dict[int, Sequence[Value]] = {0: (False, True)}
        for kind, values in types.values.items():
            self.enumerations[enumeration_number(kind)] = [Symbol.of(v, kind, n) for n, v in enumerate(values)]


class TypedCodec(Encoder):
    def __init__(self, dictionary: Dictionary, name_of: Callable[[int], str]) -> None:
        super().__init__()
        self.dictionary = dictionary
        self._name_of = name_of

    @property
    def weight(self) -> int:
        return len(self.names)

    def feature_name(self, key: int) -> str:
        return self.dictionary.features.get(key) or self._name_of(key)

    def decode(self, cells: Sequence[int], reduce: bool = True) -> Value:
        """A feature whose value is a variable that occurs nowhere else says nothing, and is left out."""
        return _Decoder(self, cells).value(cells[ROOT], 0)

    def constant(self, atom: int) -> Value:
        sort = atom >> SORT_SHIFT
        if sort == ENUMERATED:
            number = atom >> TAG_BITS
            return self.dictionary.enumerations[number >> INDEX_BITS & ARITY_MASK][number & (1 << INDEX_BITS) - 1]
        if not sort:
            return TypedList() if atom == EMPTY_LIST else None
        if atom not in self.names:
            self.names[atom] = self._name_of(atom)
        return Concept(self.names[atom]) if sort == layout.CONCEPT else self.names[atom]


class _Decoder:
    def __init__(self, codec: TypedCodec, cells: Sequence[int]) -> None:
        self.codec = codec
        self.cells = cells
        self.decoded: dict[int, Value] = {}
        self.uses = Counter(cells)
        self.variables = 0

    def value(self, cell: int, depth: int) -> Value:
        tag, offset = cell & TAG_MASK, cell >> TAG_BITS
        if tag == ATOM:
            return self.codec.constant(cell)
        if tag == INTEGER:
            return offset
        if cell in self.decoded:
            return self.decoded[cell]
        if tag == REFERENCE:
            return self.decoded.setdefault(cell, self.variable(cell))
        if depth > MAX_NESTING:
            raise LimitError("depth", MAX_NESTING)
        arguments = self.arguments(cell)
        if self.cells[offset] & KIND_MASK != RECORD:
            alternatives = Alternatives([self.value(argument, depth + 1) for argument in arguments])
            return self.decoded.setdefault(cell, alternatives)
        if (links := self.list_members(cell)) is not None:
            members = self.decoded[cell] = TypedList()
            for member in links:
                members.append(self.value(member, depth + 1))
            return members
        record = self.decoded[cell] = Structure()
        dictionary = self.codec.dictionary
        slots = dict(zip(map(self.codec.feature_name, arguments[::2]), arguments[1::2], strict=True))
        for feature in sorted(slots, key=dictionary.ranks.__getitem__):
            value = self.value(slots[feature], depth + 1)
            if value is not None and not (feature == NAME and value in dictionary.implied):
                record.slots[feature] = value
        return record

    def arguments(self, structure: int) -> Sequence[int]:
        start = (structure >> TAG_BITS) + 1
        return self.cells[start : start + (self.cells[start - 1] >> ARITY_SHIFT & ARITY_MASK)]

    def list_members(self, cell: int) -> list[int] | None:
        """None unless this is a list that ends."""
        members: list[int] = []
        while cell & TAG_MASK == STRUCTURE and len(members) < len(self.cells):
            arguments = self.arguments(cell)
            if list(arguments[::2]) != [FIRST_FEATURE, REST_FEATURE]:
                return None
            members.append(arguments[1])
            cell = arguments[3]
        return members if cell == EMPTY_LIST else None

    def variable(self, cell: int) -> Value:
        following = (cell >> TAG_BITS) + 1
        label = self.cells[following] if following < len(self.cells) else 0
        if label & DOMAIN_MASK == DOMAIN:
            values = self.codec.dictionary.enumerations[label >> ARITY_SHIFT & ARITY_MASK]
            return ValueSet([value for n, value in enumerate(values) if label >> FUNCTOR_SHIFT + n & 1])
        if self.uses[cell] == 1:
            return None
        self.variables += 1
        return Variable(f"?{self.variables}")
