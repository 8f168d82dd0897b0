"""Statements to formulas: scope and reference, definitions, refusals, and the command."""

import json
import pickle
from random import Random
from xml.etree import ElementTree

import pytest

from rheme.maths import formalize, formalize_document, formalize_many

SEQUENCE = "Let B_0, B_1, ... be a sequence of sets. Take the next set in the sequence and form"

# The kinds of sentence that Smith and Rawson discuss, in their order.
PHENOMENA = {
    "All prime and composite numbers exceed 1.": "∀n ∈ ℤ. prime(n) ∨ composite(n) → n > 1",
    "All positive and even integers exceed 1.": "∀n ∈ ℤ. n > 0 ∧ even(n) → n > 1",
    "Every student admires some teacher.": "∀x. student(x) → (∃y. teacher(y) ∧ admires(x, y))",
    "Every integer is greater than some integer.": "∀n ∈ ℤ. ∃m ∈ ℤ. n > m",
    "Every positive integer is divisible by some positive integer.": "∃n ∈ ℤ. n > 0 ∧ (∀m ∈ ℤ. m > 0 → n ∣ m)",
    "5 > 2": "5 > 2",
    "If there are three integers such that the first divides the second and the second divides the third, "
    "then the first divides the third.": "∀n, m, k ∈ ℤ. n ∣ m ∧ m ∣ k → n ∣ k",
    f"{SEQUENCE} its complement.": "∀B_0. (∃X. X = B_0) ∧ (∃X. X = B_0ᶜ)",
    f"{SEQUENCE} the complement of the next set in the sequence.": "∀B_0, B_1. (∃X. X = B_0) ∧ (∃X. X = B_1ᶜ)",
    "Two integers have the same square just in case they have the same absolute value.": (
        "∀n, m ∈ ℤ. n^2 = m^2 ↔ |n| = |m|"
    ),
    "Disjoint sets with the same elements are empty.": "∀A, B. disjoint(A, B) ∧ (∀x. x ∈ A ↔ x ∈ B) → A = ∅ ∧ B = ∅",
    "If m and n are even and odd respectively, then their sum is odd.": "∀m, n ∈ ℤ. even(m) ∧ odd(n) → odd(m + n)",
}
OTHERS = {
    "Let a and b be integers. Suppose that a | b and b != 0. Then |a| <= |b|.": "∀a, b ∈ ℤ. a ∣ b ∧ b ≠ 0 → |a| ≤ |b|",
    "A multiple of 6 is even.": "∀n ∈ ℤ. 6 ∣ n → even(n)",
    "An integer is odd unless 2 divides it.": "∀n ∈ ℤ. ¬(2 ∣ n) → odd(n)",
    "An integer is divisible by 4 only if it is even.": "∀n ∈ ℤ. 4 ∣ n → even(n)",
    "At most one prime is even.": "∀n, m ∈ ℤ. prime(n) ∧ even(n) ∧ prime(m) ∧ even(m) → n = m",
    "Exactly two primes divide 10.": (
        "∃n, m ∈ ℤ. prime(n) ∧ n ∣ 10 ∧ prime(m) ∧ m ∣ 10 ∧ n ≠ m ∧ (∀k ∈ ℤ. prime(k) ∧ k ∣ 10 → k = n ∨ k = m)"
    ),
    "Two integers divide each other only if they have the same absolute value.": "∀n, m ∈ ℤ. n ∣ m ∧ m ∣ n → |n| = |m|",
    "Every farmer who owns a book reads it.": "∀x, y. book(y) ∧ farmer(x) ∧ owns(x, y) → reads(x, y)",
    "Not every prime is odd.": "¬(∀n ∈ ℤ. prime(n) → odd(n))",
    "Neither m nor n is even.": "∀m, n ∈ ℤ. ¬even(m) ∧ ¬even(n)",
    "If f : A → B is bijective, then f is injective.": "∀A, B ∀f. (f : A → B) → (bijective(f) → injective(f))",
    "Every equivalence relation is symmetric.": "∀R. equivalence(R) → symmetric(R)",
    "If A ⊂ B, then A ∩ B = A.": "∀A, B. A ⊆ B → A ∩ B = A",
    "If A ⊂ B, then A ⊆ B.": "∀A, B. A ⊆ B ∧ A ≠ B → A ⊆ B",
    "Define f(x) = 2x + 1. Then f(3) = 7.": "2·3 + 1 = 7",
    "If f(x) = x, then f(f(x)) = x.": "∀f ∀x. f(x) = x → f(f(x)) = x",
    "For every x there is a y_x such that y_x > x.": "∀x ∈ ℝ. ∃y_x ∈ ℝ. y_x > x",
    "6 divides 3!": "6 ∣ 3!",
    "Prove that 9 is odd!": "odd(9)",
}
STATEMENTS = PHENOMENA | OTHERS


def formula(text):
    result = formalize(text)
    assert result, result.error
    return str(result.formula)


def graph(result):
    """As it is in the end, without the numbers of its processes, which tell the order of their making."""
    return [[(row.depth, row.name.partition("#")[0]) for row in trace.steps[-1].rows] for trace in result.traces]


def names_in(text):
    return [name for _, name in graph(formalize(text, trace=True))[-1]]


@pytest.mark.parametrize("text", STATEMENTS)
def test_formulas(text):
    assert formula(text) == STATEMENTS[text]


@pytest.mark.parametrize("text", STATEMENTS)
def test_the_formula_and_the_graph_are_the_same_under_every_schedule(text):
    first, *others = (formalize(text, seed=seed, trace=True) for seed in (None, *range(10)))
    assert {str(other.formula) for other in others} == {STATEMENTS[text]}
    assert all(graph(other) == graph(first) for other in others)


def test_seeds_do_change_the_schedule():
    traces = (formalize("Every prime divides some integer.", seed=seed, trace=True).traces[0] for seed in range(5))
    assert len({tuple(step.event for step in trace.steps) for trace in traces}) == 5


def test_processes_change_the_graph():
    def events(text):
        return " ".join(step.event for step in formalize(text, trace=True).traces[-1].steps)

    assert "splices quantify" in events("Every prime is positive.")
    assert "splices widen" in events("If there is an integer such that its square is 0, then it is even.")
    assert "is terminated in favour of" in events("All prime and composite numbers exceed 1.")
    assert "is terminated in favour of" not in events("All positive and even integers exceed 1.")


def test_a_pronoun_does_not_repeat_a_side_effect():
    assert names_in(f"{SEQUENCE} its complement.").count("next_member") == 1
    assert names_in(f"{SEQUENCE} the complement of the next set.").count("next_member") == 2


@pytest.mark.parametrize(
    ("text", "other", "why"),
    [
        ("Every student admires some teacher.", "∃x. teacher(x) ∧ (∀y. student(y) → admires(y, x))", "no one witness"),
        ("Every set includes some set.", "∀A. ∃B. B ⊆ A", "exactly one witness"),
        ("All prime and composite numbers exceed 1.", "∀n ∈ ℤ. prime(n) ∧ composite(n) → n > 1", "nothing is both"),
    ],
)
def test_other_readings_say_why_they_lost(text, other, why):
    best, second = formalize(text).readings[:2]
    assert (str(best.formula), best.lost_because) == (formula(text), None)
    assert str(second.formula) == other and second.lost_because.startswith(why)


@pytest.mark.parametrize(
    "text",
    [
        r"If $x^2 \leq y$ and $x \neq 0$, then $y > 0$.",
        r"If \(x^{2} \le y\) and \(x \ne 0\), then \[y > 0.\]",
        "If x² ≤ y and x ≠ 0, then y > 0.",
        "If x^2 <= y and x != 0 then y > 0",
        "If `x^2 <= y` and *x* ≠ 0, then *y* > 0.",
        "If the square of x is at most y and x is nonzero, then y is positive.",
    ],
)
def test_notations_mix(text):
    assert formula(text) == "∀x, y ∈ ℝ. x^2 ≤ y ∧ x ≠ 0 → y > 0"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Call an integer lucky if it is divisible by 7. 14 is lucky.", "7 ∣ 14"),
        ("Definition. A set is tiny if it is a subset of every set. The empty set is tiny.", "∀A. ∅ ⊆ A"),
        ("Definition: An integer a is close to b if |a - b| < 2. 3 is close to 4.", "|3 - 4| < 2"),
        ("We say that a and b are friendly if a + b is even. 3 and 5 are friendly.", "even(3 + 5)"),
        ("An integer n is called a family if 4 divides n. All families are even.", "∀n ∈ ℤ. 4 ∣ n → even(n)"),
        ("We say that a matches b if a - b is even. All primes match 1.", "∀n ∈ ℤ. prime(n) → even(n - 1)"),
        ("We say that a carries b if a > b. All primes carry 1.", "∀n ∈ ℤ. prime(n) → n > 1"),
        ("Call x positive if x >= 0. Call x positive if 0 < x. 1 is positive.", "0 < 1"),
        ("A real number x is called positive if x >= 0. 0 is positive.", "0 ≥ 0"),
        ("An integer n is called odd if n = 2k + 1 for some integer k. 3 is odd.", "odd(3)"),
    ],
)
def test_definitions_extend_the_vocabulary(text, expected):
    assert formula(text) == expected


def test_context_lasts_through_a_document_and_no_further():
    texts = ["An integer is called tidy if 5 divides it.", "Let p be tidy.", "Blah.", "Then it is not 3."]
    *_, refused, last = formalize_document(texts)
    assert (bool(refused), str(last.formula)) == (False, "∀p ∈ ℤ. 5 ∣ p → p ≠ 3")
    codes = [result.error and result.error.code for result in formalize_many(texts, jobs=1)]
    assert codes == [None, "unknown-word", "unknown-word", "unresolved"]


@pytest.mark.parametrize(
    ("text", "code", "part", "message"),
    [
        ("The three integers are greater.", "incomplete", "greater", "greater than what?"),
        ("Every prme is odd.", "unknown-word", "prme", "Did you mean `prime`?"),
        ("Every prime is typically odd.", "unknown-word", "typically", "not a known word"),
        ("⌊x⌋ ≤ x", "unknown-word", "⌊", "not a known sign"),
        ("It is even.", "unresolved", "It", "nothing for this to refer to"),
        ("Let n be odd.", "no-claim", None, "claims nothing"),
        ("x is real and x is a set", "wrong-sort", None, "`x` is a real number"),
        ("If f(x) > 0, then f(x) + 1 > 1", "wrong-sort", None, "a number is needed"),
        ("If a_n > 0 for all n, then a_1 > 0", "not-understood", None, "cannot vary with `n`"),
        ("2 + 4 + ... + 2n = n(n + 1)", "not-understood", None, "no first-order formula"),
        ("Exactly thirteen primes divide n", "limit", None, "at most 12"),
        pytest.param("0" + " + 1" * 200 + " > 0", "limit", None, "at most 400", id="tokens"),
        pytest.param("0 < 1. " * 201, "limit", "0 < 1", "at most 200", id="moves"),
    ],
)
def test_refusals(text, code, part, message):
    result = formalize(text)
    assert (bool(result), result.readings, result.error.code) == (False, [], code)
    assert result.error.details["part"] == (part or text) and message in result.error.message


def test_mangled_statements_get_a_formula_or_a_refusal():
    random, texts = Random(0), [text.split() for text in STATEMENTS]
    words = [word for text in texts for word in text] + [*"(){}$\\^_|,.\0", "\\frac", "..."]
    for _ in range(400):
        text = [*random.choice(texts)]
        place = random.randrange(len(text))
        text[place : place + random.randrange(3)] = random.sample(words, random.randrange(3))
        result = formalize(" ".join(text))
        assert bool(result) != bool(json.loads(result.to_json("smtlib"))["error"])


def test_results_can_be_pickled():
    result = formalize("Every set includes some set.")
    assert pickle.loads(pickle.dumps(result)).to_json() == result.to_json()


def test_one_string_is_not_a_batch():
    with pytest.raises(TypeError, match="Put it in a list"):
        formalize_many("9 is odd.")


def test_the_command_goes_on_after_a_refusal(command):
    status, output, errors = command("formalize", "9 is\tblue.", "9 is odd.")
    assert (status, output) == (1, "odd(9)\n")
    assert errors.splitlines()[1:] == ["  9 is blue.", "       ^^^^"]


def test_json_is_the_same_for_any_jobs_and_seed(command):
    lines = "\n".join([*STATEMENTS, "9 is blue."] * 3).encode()
    options = ["-j1"], ["-j3"], ["--seed", "5"]
    [(status, output, _)] = {command("formalize", "--json", "--to", "smtlib", *one, stdin=lines) for one in options}
    first, *_, last = map(json.loads, output.splitlines())
    assert (status, [*first]) == (1, ["text", "formula", "smtlib", "readings", "error"])
    assert first["formula"] in first["smtlib"] and (last["formula"], last["error"]["code"]) == (None, "unknown-word")


def test_a_document_from_windows(command):
    status, output, _ = command("formalize", "--document", stdin=b"\xef\xbb\xbfLet n be odd.\r\n\r\nIt is not 0.\r\n")
    assert (status, output.splitlines()[-1]) == (0, "∀n ∈ ℤ. odd(n) → n ≠ 0")


def test_traces(command, tmp_path):
    status, output, errors = command("formalize", "--trace", "--trace-svg", tmp_path / "graph.svg", "2 < 3")
    assert (status, output) == (0, "2 < 3\n") and errors.startswith("0. the graph as the form gives it\n")
    assert any("symbol='<'" in text for text in ElementTree.parse(tmp_path / "graph.svg").getroot().itertext())
