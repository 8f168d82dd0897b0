"""The numbers that stand for features, atoms and formulas in native terms."""

from typing import Any, NamedTuple, TypeAlias

from rheme.native import Expression

from .values import NAME, SLASH

Dumped: TypeAlias = tuple[str, tuple[str, ...], tuple["Dumped", ...]]

FIXED_ATOMS = ("(no slash)", None, True, False)  # the first is ABSENT
FIXED_FEATURES = (NAME, SLASH)


class SavedVocabulary(NamedTuple):
    features: tuple[str, ...]
    atoms: tuple[Any, ...] = FIXED_ATOMS
    formulas: tuple[tuple[Dumped, tuple[str, ...]], ...] = ()
    spellings: tuple[tuple[str, str] | None, ...] = ()


class Vocabulary:
    """Starts from what the compiler saved, and grows with the formulas that one machine builds."""

    def __init__(self, saved: SavedVocabulary) -> None:
        self.features = saved.features
        self.atoms = list(saved.atoms)
        self.weight = 0  # of the formulas added since, in parts
        self._atoms = {atom: number for number, atom in enumerate(self.atoms) if number >= len(FIXED_ATOMS)}
        self._formulas: list[tuple[Dumped | Expression, tuple[str, ...]]] = list(saved.formulas)
        self._spellings = {spelling: number for number, spelling in enumerate(saved.spellings)}

    def save(self) -> SavedVocabulary:
        formulas = tuple((_dump(self.formula(n)[0]), holes) for n, (_, holes) in enumerate(self._formulas))
        spellings = {number: spelling for spelling, number in self._spellings.items()}
        return SavedVocabulary(
            self.features, tuple(self.atoms), formulas, tuple(map(spellings.get, range(len(formulas))))
        )

    def atom(self, atom: Any) -> int:
        number = self._atoms.get(atom)
        if number is None:
            number = self._atoms[atom] = len(self.atoms)
            self.atoms.append(atom)
        return number

    def add_formula(self, expression: Expression, compared: bool) -> tuple[int, int, tuple[str, ...]]:
        """Its class of alphabetic variants, its own number, and its holes: the free variables.

        A formula that will never be compared is spared the search for its class.
        """
        number = len(self._formulas)
        if compared:
            outline, holes = expression.outline()
            variants = self.atom((outline,))
            number = self._spellings.setdefault((outline, str(expression)), number)
        else:
            variants, holes = len(FIXED_ATOMS), tuple(sorted(expression.free))
        if number == len(self._formulas):
            self._formulas.append((expression, holes))
            self.weight += expression.size
        return variants, number, holes

    def formula(self, number: int) -> tuple[Expression, tuple[str, ...]]:
        expression, holes = self._formulas[number]
        if not isinstance(expression, Expression):
            expression = _load(expression)
            self._formulas[number] = expression, holes
        return expression, holes


def _dump(expression: Expression) -> Dumped:
    return expression.operator, expression.names, tuple(map(_dump, expression.parts))


def _load(dumped: Dumped) -> Expression:
    return Expression(dumped[0], dumped[1], tuple(map(_load, dumped[2])))
