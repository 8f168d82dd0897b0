"""The background theory is true, and no proof passes that is known to be wrong."""

import os
from itertools import product
from math import prod
from random import Random

import pytest
from maths_proofs import IDENTITY, PROOFS, fails_somewhere, mutants, plain

from rheme.maths import check_text
from rheme.maths.proving.models import UndecidedError, evaluated, small_values
from rheme.maths.proving.theory import Law, laws
from rheme.maths.templates import read_terms
from rheme.maths.terms import free_variables

MUTANTS = int(os.environ.get("RHEME_MUTANTS", "100"))
CASES = 1500  # for each law


def verdicts(law):
    """Where it can be evaluated. A quantifier over numbers is trusted to be settled by the small ones."""
    variables, random = free_variables(law.formula), Random(0)
    pools = [small_values(one) for one in variables.values()]
    if "member" in law.symbols and "product" in law.symbols:
        pools = [pool + [*product(pool, pool)] * (name == "w") for name, pool in zip(variables, pools, strict=True)]
    pools = [[value for value in pool if not isinstance(value, int) or abs(value) <= 6] for pool in pools]
    is_few = prod(map(len, pools)) <= CASES
    for case in product(*pools) if is_few else ([random.choice(pool) for pool in pools] for _ in range(CASES)):
        values = dict(zip(variables, case, strict=True))
        try:
            yield values, evaluated(law.formula, values, trusting=True)
        except UndecidedError:
            continue


@pytest.mark.parametrize("law", laws(), ids=lambda law: law.name)
def test_the_theory_holds_on_small_cases(law):
    found = [*verdicts(law)]
    assert found
    assert [values for values, holds in found if not holds][:1] == []


@pytest.mark.parametrize(
    "text",
    [
        "(definition (even n) (= (mod n 4) 0))",
        "(law wrong (when (divides a b)) (implies (divides a (* b c)) (or (divides a b) (divides a c))))",
        "(fact wrong (when (divides a b)) (implies (divides a b) (<= (abs a) (abs b))))",
        "(fact wrong (when (member u A)) (implies (member u (union A B)) (member u A)))",
        "(fact wrong (when (injective f)) (implies (injective f) (surjective f)))",
        "(fact wrong (when (symmetric R)) (implies (and (symmetric R) (transitive R)) (reflexive R)))",
    ],
)
def test_a_wrong_law_would_be_found(text):
    [law] = map(Law, read_terms(text, keep_names=True))
    assert not all(holds for _, holds in verdicts(law))


@pytest.mark.parametrize("name", PROOFS)
def test_the_proofs_are_valid_before_mutation(name):
    assert not any(map(fails_somewhere, IDENTITY.findall(PROOFS[name])))
    assert check_text(plain(PROOFS[name])).summary == "valid"


def test_each_mutant_fails_at_its_wrong_line():
    found = [(text, line, check_text(text).first_bad_step) for text, line in mutants(MUTANTS)]
    assert len({text for text, _, _ in found}) == MUTANTS
    assert [text for text, _, step in found if step is None] == []
    assert [text for text, line, step in found if step.line != line or step.verdict == "not-understood"] == []


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("cases", (3, 4)),
        ("cases", (5, 6)),
        ("cases", (5, 6, 7)),
        ("equivalence", (4, 5)),
        ("induction", (3,)),
        ("induction", (4, 5, 6)),
        ("sum", (3,)),
        ("sum", (4, 5)),
        ("direct", (3, 4, 5)),
        ("direct", (3, 4, 5, 6)),
        ("divisibility", (3, 4, 5)),
        ("contradiction", (3, 4)),
        ("lemma", (4,)),
    ],
)
def test_a_proof_without_a_needed_part_fails(name, dropped):
    lines = plain(PROOFS[name]).splitlines()
    assert not check_text("\n".join(line for number, line in enumerate(lines, 1) if number not in dropped)).valid


@pytest.mark.parametrize(
    ("theorem", "proof"),
    [
        ("The cube of an odd integer is odd.", "Hence the claim."),
        ("If n is odd, then n + 3 is even.", "We have 1 + 1 = 2."),
        ("If n is odd, then n + 3 is even.", "We have n > n - 1."),
        ("If a | b and b | c, then a | c.", "Then b = ak and c = bj for some integers k and j."),
        ("If n is odd, then n^3 is odd.", "Suppose that n^3 is odd. Then n^3 is odd."),
        ("If a and b are odd, then a = b.", "Then a = 2k + 1 for some k. Also b = 2k + 1 for some k. So a = b."),
        ("For all integers a and b, a - b = b - a.", "Let a = b. Then a - b = 0 = b - a."),
        ("Every integer n is even.", "Write n = 2k. Then n is even."),
        ("Every integer n is even.", "Case 1: n is even. Then n is even. The other case is similar."),
        ("For all real x and y, x <= y.", "Without loss of generality, assume x <= y. Then x <= y."),
        ("For every natural number n, n > n.", "We use induction. Assume k > k. Then k + 1 > k + 1."),
        ("There is an integer x with 2x = 1.", "Let x be an integer with 2x = 1. Then 2x = 1."),
        ("For every set A there is an x with x ∈ A.", "Let x ∈ A. Then x ∈ A."),
        ("If A × B = A × C, then B ⊆ C.", "Let y ∈ B. Let x ∈ A. Then (x, y) ∈ A × C. So y ∈ C. Hence B ⊆ C."),
        ("If a_n = n for all n, then 0 = 1.", "Then 0 = 1."),
        # What may have no value
        ("If xy = x, then y = 1.", "Dividing by x, we get y = 1."),
        ("There is a real x with 0x = 1.", "Take x = 1/0. Then 0x = 1."),
        ("For every real x, x >= 0.", "Let y = sqrt(x). Then x = y^2 >= 0."),
        ("For every integer n, n >= 0.", "Let m = n!. Then n >= 0."),
        ("For every integer n, n >= 0.", "Let m = 2^n. Then n >= 0."),
        ("For every real x, x >= 0.", "Case 1: √x > 0. Then x >= 0. Case 2: √x <= 0. Then x >= 0. So x >= 0."),
        ("For every real x, x ≠ 0.", "Suppose that x/x > 1. Then 1 > 1, a contradiction. So x/x <= 1. Hence x ≠ 0."),
        ("For every real x, x >= 0.", "Suppose that √x = -1. This is a contradiction. So √x ≠ -1. Hence x >= 0."),
    ],
)
def test_fallacies(theorem, proof):
    report = check_text(f"Theorem. {theorem}\nProof. {proof}")
    assert not report.valid
    assert report.first_bad_step.verdict != "not-understood" or "a_n" in theorem
