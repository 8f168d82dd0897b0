"""The notations of formulas, as z3 and the E prover read them."""

import shutil
import subprocess

import pytest
import z3
from maths_proofs import PROOFS, plain
from test_formalize import STATEMENTS

from rheme.maths import check_text, formalize

AWKWARD = [
    "If δ < β' and β' < x_1, then δ < x_1.",
    "If ϵ > 0 and ε > 1, then ϵ + ε > e.",
    r"If $\mathcal{A} \subseteq A$ and $a \in \mathcal{A}$, then $a \in A$.",
    "If ∼ is a symmetric relation and x ∼ y, then y ∼ x.",
    "If x' > x'' and X > x, then x' + X > x'' + x.",
]
TEXTS = [
    *STATEMENTS,
    *AWKWARD,
    "For every integer n and every real x, min(n, x) <= max(n, 2.5) and |n| >= -n.",
    "If n is an integer, then n/2 is even or n mod 4 > 0.",
    "If x > 0, then √x > 0 and x^(1/3) > 0 and x^-1 > 0.",
    "If a ≡ b (mod n), then gcd(a, n) = gcd(b, n).",
    "If (a, b) ∈ S and S ⊆ A × B, then 3 ∈ A or ∅ ∈ 𝒫(B).",
    "If f : A → B is bijective, then f⁻¹ ∘ f = id_A.",
    "The sum of a rational number and an irrational number is irrational.",
    "An integer n is called semi-tidy if 5 divides 2n.",
]


def verdict_of_z3(script):
    solver = z3.Solver()
    solver.set("rlimit", 100_000)
    solver.from_string(script)
    return str(solver.check())


@pytest.fixture
def eprover():
    if not shutil.which("eprover"):
        pytest.skip("eprover is not installed")

    def eprover(script, *options):
        done = subprocess.run(["eprover", "-s", *options], input=script.encode(), capture_output=True, timeout=60)
        return done.returncode, (done.stdout + done.stderr).decode()

    return eprover


def tasks():
    return [task for text in PROOFS.values() for step in check_text(plain(text)).steps for task in step.obligations]


@pytest.mark.parametrize("text", TEXTS)
def test_z3_accepts_smtlib(text):
    script = formalize(text).formula.script("smtlib")
    assert script.isascii() and len(z3.parse_smt2_string(script)) == 1


@pytest.mark.parametrize("text", TEXTS)
def test_e_accepts_tptp(text, eprover):
    status, output = eprover(formalize(text).formula.script("tptp"), "--cnf")
    assert status == 0, output


def test_e_refuses_what_is_not_tptp(eprover):
    assert eprover("tff(goal, conjecture, (! [x: $int] : odd(x))).", "--cnf")[0] != 0


def test_the_obligations_of_proofs_are_accepted(eprover):
    for task in tasks():
        assert len(z3.parse_smt2_string(task.script("smtlib"))) == len(task.facts) + 1
        assert eprover(task.script("tptp"), "--cnf")[0] == 0, task.script("tptp")


def test_a_script_asks_whether_the_formula_is_valid():
    assert verdict_of_z3(formalize("If x > 2, then 3x > 5.").formula.script("smtlib")) == "unsat"
    assert verdict_of_z3(formalize("If x > 1, then 3x > 5.").formula.script("smtlib")) == "sat"


def test_e_proves_what_holds_by_logic(eprover):
    script = formalize("If A ⊆ B and A = C, then C ⊆ B.").formula.script("tptp")
    assert "SZS status Theorem" in eprover(script, "--auto")[1]


def test_a_script_says_what_its_arithmetic_means():
    script = formalize("If n is an integer, then n + 1 > 0.5.").formula.script("tptp")
    assert [line.partition(" : ")[2] for line in script.splitlines() if line.startswith("%arithmetic ")] == [
        "(greater_real(X, Y) <=> $greater(X, Y))).",
        "(sum_int(X, Y) = $sum(X, Y))).",
        "(to_real(X) = $to_real(X))).",
    ]


@pytest.mark.parametrize("names", ["ϵ ε", "δ Δ", "x X", "x' x''", "x_1 x_2", "φ ϕ"])
def test_different_names_stay_different(names):
    formula = formalize("If {} > 0, then {} > 0.".format(*names.split())).formula
    assert verdict_of_z3(formula.script("smtlib")) == "sat"
    first, second = formula.to("tptp").partition("[")[2].partition("]")[0].split(", ")
    assert first != second


@pytest.mark.parametrize("text", AWKWARD)
def test_names_are_escaped(text):
    formula = formalize(text).formula
    assert all(formula.to(notation).isascii() for notation in ("smtlib", "tptp", "latex"))
    assert "'" not in formula.to("smtlib") + formula.to("tptp")


@pytest.mark.parametrize("text", TEXTS)
def test_latex_and_lean_are_balanced(text):
    formula = formalize(text).formula
    for written in (formula.to("latex"), formula.script("lean")):
        assert [written.count(sign) for sign in "({["] == [written.count(sign) for sign in ")}]"]
        assert "#" not in written and "%" not in written


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("text", "∀n ∈ ℤ. odd(n) → n - (n - 1) ≠ n/2"),
        ("smtlib", "(forall ((n Int)) (=> (odd n) (not (= (to_real (- n (- n 1))) (/ (to_real n) 2.0)))))"),
        ("latex", r"\forall n \in \mathbb{Z}.\; \operatorname{odd}(n) \rightarrow n - (n - 1) \neq \frac{n}{2}"),
        ("lean", "∀ (n : ℤ), Odd n → ((n - (n - 1) : ℤ) : ℝ) ≠ ((n : ℤ) : ℝ) / 2"),
    ],
)
def test_brackets_and_conversions(notation, expected):
    assert formalize("If n is odd, then n - (n - 1) ≠ n/2.").formula.to(notation) == expected
