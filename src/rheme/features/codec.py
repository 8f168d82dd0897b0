"""Values to frozen terms and back. `rheme.native.terms.cells` describes the terms."""

from collections.abc import Sequence
from itertools import count

from rheme.errors import LimitError, SemanticsError
from rheme.native import Expression, Reducer
from rheme.native.terms.cells import (
    ARITY_MASK,
    ARITY_SHIFT,
    ATOM,
    COMPOUND,
    FORMULA,
    FUNCTOR_SHIFT,
    INTEGER,
    KIND_MASK,
    LABEL,
    OPEN,
    RECORD,
    REFERENCE,
    ROOT,
    STRUCTURE,
    TAG_BITS,
    TAG_MASK,
)

from .values import (
    Concatenation,
    FeatureList,
    Features,
    FeatureSet,
    FeatureTuple,
    Group,
    Union,
    Value,
    Variable,
    format_value,
    make_group,
    variables_in,
)
from .vocabulary import FIXED_ATOMS, Vocabulary

MAX_NESTING = 250
GROUPS = (FeatureTuple, FeatureSet, Concatenation, Union)  # a formula's functor is one of these, or logic
UNNAMED = "?_"  # how the name begins that is made up for a variable without a label

# What evaluating formulas in Python costs, in the parser's steps.
STEPS_A_CALL, STEPS_A_CELL, STEPS_A_REWRITE = 1000, 30, 30


class Codec:
    """Terms for the parser are `compared`: True is the same as 1 in them, as it is in NLTK."""

    def __init__(self, vocabulary: Vocabulary, compared: bool) -> None:
        self.vocabulary = vocabulary
        self.compared = compared
        self._keys = {feature: n << TAG_BITS | INTEGER for n, feature in enumerate(vocabulary.features)}

    @property
    def weight(self) -> int:
        return self.vocabulary.weight

    def feature_name(self, key: int) -> str:
        return self.vocabulary.features[key >> TAG_BITS]

    def encode(self, value: Value, variables: dict[str, int] | None = None) -> list[int]:
        """A frozen term; or with `variables`, a pattern, whose variables are numbered in that dictionary."""
        cells = [0, 0]
        placed: dict[int | str, int] = {}
        pending: list[tuple[int, Value]] = [(ROOT, value)]
        for home, part in pending:
            if isinstance(part, str):
                cells[home] = self.vocabulary.atom(part) << TAG_BITS | ATOM
            elif isinstance(part, int | None):
                cells[home] = self._constant(part)
            elif isinstance(part, Variable):
                if variables is not None:
                    offset = variables.setdefault(part.name, len(variables))
                elif part.name.startswith(UNNAMED):
                    offset = placed.setdefault(part.name, home)
                elif (offset := placed.setdefault(part.name, len(cells))) == len(cells):
                    cells += offset << TAG_BITS, self.vocabulary.atom(part.name) << FUNCTOR_SHIFT | LABEL
                cells[home] = offset << TAG_BITS | REFERENCE
            else:
                is_formula = isinstance(part, Expression | Group)
                offset = len(cells) if is_formula else placed.setdefault(id(part), len(cells))
                cells[home] = offset << TAG_BITS | STRUCTURE
                if offset == len(cells):
                    self._add_structure(part, cells, pending)
        cells[0] = len(cells) << TAG_BITS | INTEGER
        return cells

    def _constant(self, value: int | None) -> int:
        if value is None or (isinstance(value, bool) and not self.compared):
            return FIXED_ATOMS.index(value) << TAG_BITS | ATOM
        if abs(value) < 1 << 60:
            return value << TAG_BITS | INTEGER
        return self.vocabulary.atom(value) << TAG_BITS | ATOM

    def _add_structure(
        self, value: Features | FeatureList | Group | Expression, cells: list[int], pending: list[tuple[int, Value]]
    ) -> None:
        if isinstance(value, Features):
            cells.append(2 * len(value.slots) << ARITY_SHIFT | RECORD)
            for feature in sorted(value.slots, key=self._keys.__getitem__):
                pending.append((len(cells) + 1, value.slots[feature]))
                cells += self._keys[feature], 0
            return
        members: Sequence[Value]
        if isinstance(value, Expression):
            variants, spelling, holes = self.vocabulary.add_formula(value, self.compared)
            members = [spelling, *map(Variable, holes)]
            header = variants << FUNCTOR_SHIFT | FORMULA | (OPEN if holes or not value.reduced else 0)
        elif isinstance(value, Group):
            members = [0, *value]
            header = GROUPS.index(type(value)) << FUNCTOR_SHIFT | FORMULA | (OPEN if _is_open(value) else 0)
        else:
            members, header = value, COMPOUND
        pending += enumerate(members, len(cells) + 1)
        cells += [len(members) << ARITY_SHIFT | header, *[0] * len(members)]

    def decode(self, cells: Sequence[int], reduce: bool = True) -> Value:
        """The value of a frozen term, with the holes of its formulas filled."""
        return _Decoder(self.vocabulary, cells, reduce).value(cells[ROOT], 0)

    def evaluate(self, cells: list[int]) -> tuple[list[int], int]:
        """What a machine calls when a rule has built formulas: the term in normal form, and the effort."""
        decoder = _Decoder(self.vocabulary, cells, True)
        evaluated = self.encode(decoder.value(cells[ROOT], 0))
        return evaluated, STEPS_A_CALL + STEPS_A_CELL * len(cells) + STEPS_A_REWRITE * decoder.rewrites


def _is_open(group: Group) -> bool:
    return bool(variables_in(group)) or any(isinstance(m, Expression) and not m.reduced for m in group)


class _Decoder:
    def __init__(self, vocabulary: Vocabulary, cells: Sequence[int], reduce: bool) -> None:
        self.vocabulary = vocabulary
        self.cells = cells
        self.reduce = reduce
        self.rewrites = 0
        self.decoded: dict[int, Value] = {}  # by cell
        self.names: set[str] = set()

    def value(self, cell: int, depth: int) -> Value:
        tag, offset = cell & TAG_MASK, cell >> TAG_BITS
        if tag == ATOM:
            atom: Value = self.vocabulary.atoms[offset]
            return atom
        if tag == INTEGER:
            return offset
        if cell in self.decoded:
            return self.decoded[cell]
        if tag == REFERENCE:
            return self.decoded.setdefault(cell, Variable(self.variable_name(offset)))
        if depth > MAX_NESTING:
            raise LimitError("depth", MAX_NESTING)
        header = self.cells[offset]
        arguments = self.cells[offset + 1 : offset + 1 + (header >> ARITY_SHIFT & ARITY_MASK)]
        if header & KIND_MASK == RECORD:
            record = self.decoded[cell] = Features()
            for key, argument in zip(arguments[::2], arguments[1::2], strict=True):
                record.slots[self.vocabulary.features[key >> TAG_BITS]] = self.value(argument, depth + 1)
            return record
        members = self.decoded[cell] = FeatureList()
        for argument in arguments:
            members.append(self.value(argument, depth + 1))
        if header & KIND_MASK == COMPOUND:
            return members
        if header >> FUNCTOR_SHIFT < len(GROUPS):
            return make_group(GROUPS[header >> FUNCTOR_SHIFT], members[1:])
        return self.expression(arguments[0] >> TAG_BITS, members[1:])

    def variable_name(self, offset: int) -> str:
        """Its label, with a number if another variable of the term has the same one."""
        label = self.cells[offset + 1] if offset + 1 < len(self.cells) else 0
        if label & KIND_MASK != LABEL:
            name = f"{UNNAMED}{len(self.names) + 1}"
        elif (name := self.vocabulary.atoms[label >> FUNCTOR_SHIFT]) in self.names:
            stem = name.rstrip("0123456789")
            name = next(f"{stem}{n}" for n in count(2) if f"{stem}{n}" not in self.names)
        self.names.add(name)
        return name

    def expression(self, spelling: int, fillers: list[Value]) -> Expression:
        expression, holes = self.vocabulary.formula(spelling)
        values = {}
        for hole, filler in zip(holes, fillers, strict=True):
            if isinstance(filler, Expression):
                values[hole] = filler
            elif not isinstance(filler, Variable):
                shown = format_value(filler)
                raise SemanticsError(
                    f"`{hole}` in `<{expression}>` has the value `{shown}`, which is not a formula. "
                    "Write that value between `<` and `>`."
                )
            elif filler.name != hole:
                values[hole] = Expression("name", (filler.name,))
        if values or (self.reduce and not expression.reduced):
            reducer = Reducer()
            expression = reducer.substitute(expression, values)
            if self.reduce:
                expression = reducer.reduce(expression)
            self.rewrites += reducer.rewrites + expression.size
        return expression
