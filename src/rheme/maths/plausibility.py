"""z3 as the judge between readings. Its effort is fixed, so its verdicts do not depend on the load."""

from collections.abc import Iterator
from functools import lru_cache

from .elaboration import closed, elaborated
from .scoping import settled
from .signature import BOOL, INT, NUMERIC, SET
from .terms import FALSE, MeaningError, Term, both, free_variables, negated, numeral, substituted
from .writers.names import named
from .writers.prefix import matrix


def _typed(formula: Term) -> Term | None:
    """With plain names, so that a question which has been asked before is known again."""
    try:
        return named(elaborated(settled(formula, free_variables(formula).keys()), assumed=True)[0])
    except MeaningError:
        return None


@lru_cache(4096)
def _follows(facts: tuple[Term, ...], goal: Term) -> bool:
    from .proving.encoding import Strength
    from .proving.prover import Prover

    return bool(Prover(facts).derivation(goal, Strength.DEFINITIONS))


def may_hold(formula: Term) -> bool:
    typed = _typed(formula)
    return typed is None or not _follows((typed,), FALSE)


def differ(first: Term, second: Term) -> bool:
    """Whether some small values make one true and the other false."""
    from .proving.counterexamples import counterexample

    typed = _typed(Term("iff", (first, second)))
    return typed is not None and counterexample((), typed) is not None


def has_unique_witness(formula: Term) -> bool:
    """Of "there is a y such that for all x ...", where the witness is one of the simplest things of its sort."""
    typed = _typed(formula)
    if typed is None or typed.symbol != "exists" or len(typed.parts) != 3 or typed.parts[1].symbol != "forall":
        return False
    restriction, claim, witness = typed.parts
    for value in _simplest(witness.sort):
        if _follows((), closed(substituted(matrix(typed), {witness.text: value}))) and len(claim.parts) == 3:
            near = [Term(symbol, (witness, numeral(1, INT)), "", witness.sort) for symbol in "+-"]
            beyond = Term("+", (Term("abs", (witness,), "", witness.sort), numeral(1, INT)), "", witness.sort)
            others = [value, *([*near, beyond, numeral(1, INT)] if witness.sort in NUMERIC else [])]
            own = claim.parts[2]
            fitting = [other for other in others if other.sort == own.sort or (other.sort, own.sort) == (INT, "Real")]
            instances = [substituted(matrix(claim), {own.text: other}) for other in fitting]
            same = Term("=", (witness, value), "", BOOL)
            return _follows((both(restriction, claim, *instances, negated(same)),), FALSE)
    return False


def _simplest(sort: str) -> Iterator[Term]:
    if sort == SET:
        yield Term("empty", (), "", SET)
    elif sort in NUMERIC:
        yield from (numeral(value, INT) for value in (0, 1, 2, 3, 4))
        yield Term("neg", (numeral(1, INT),), "", INT)
