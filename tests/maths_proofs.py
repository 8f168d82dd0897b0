"""Valid proofs, and mutations of them that are known to be wrong without asking the checker.

`«a|b|c»` marks a place where `a` is right, and each of the others makes its step false or a non sequitur.
`[[left = right]]` marks an identity, whose numerals are mutated; Python finds values at which a mutant fails.
"""

import re
from fractions import Fraction
from itertools import product
from random import Random

PROOFS = {
    "direct": """\
Theorem. If m and n are odd integers, then 3mn + 5 is even.
Proof. Suppose that m and n are odd.
Then m = 2j + 1 and n = 2k + 1 for some integers j and k.
So 3mn + 5 = [[3(2j + 1)(2k + 1) + 5 = 12jk + 6j + 6k + 8]].
Also [[12jk + 6j + 6k + 8 = 2(6jk + 3j + 3k + 4)]].
Hence 3mn + 5 is «even|odd|prime|positive».
""",
    "divisibility": """\
Theorem. For all integers a, b and c, if a | b and a | c, then a | 4b + 7c.
Proof. Assume that a | b and a | c.
Then b = ar for some integer r.
Also c = «as|as + 1|bs» for some integer s.
So 4b + 7c = [[4ar + 7as = a(4r + 7s)]].
Therefore «a divides 4b + 7c|4b + 7c divides a|a divides 4b + 7».
""",
    "cases": """\
Theorem. For every integer n, n^2 + 5n + 6 is even.
Proof. Let n be an integer.
Case 1: n is even. Then n = «2k|4k|2k + 1» for some integer k.
So n^2 + 5n + 6 = [[4k^2 + 10k + 6 = 2(2k^2 + 5k + 3)]], which is even.
Case 2: n is odd. Then n = «2k + 1|2k|4k + 1» for some integer k.
So n^2 + 5n + 6 = [[4k^2 + 14k + 12 = 2(2k^2 + 7k + 6)]], which is even.
In both cases, n^2 + 5n + 6 is «even|odd».
""",
    "contraposition": """\
Theorem. Let n be an integer. If 7n + 4 is odd, then n is odd.
Proof. We prove the contrapositive. Suppose that n is even.
Then n = «2k|6k» for some integer k.
So 7n + 4 = [[7(2k) + 4 = 2(7k + 2)]].
Hence 7n + 4 is «even|negative».
""",
    "contradiction": """\
Theorem. There are no integers a and b such that 15a + 35b = 3.
Proof. Suppose, for a contradiction, that 15a + 35b = 3 for some integers a and b.
Then 5(3a + 7b) = 3.
So 5 divides 3, a contradiction.
""",
    "equivalence": """\
Theorem. An integer n is odd if and only if n + 9 is even.
Proof. Suppose that n is odd. Then n = 2k + 1 for some integer k.
So n + 9 = [[2k + 10 = 2(k + 5)]], which is «even|odd».
Conversely, suppose that n + 9 is even. Then n + 9 = 2j for some integer j.
So n = [[2j - 9 = 2(j - 5) + 1]], which is «odd|even|positive».
""",
    "inequality": """\
Theorem. For all real numbers x and y, x^2 + 9y^2 >= 6xy.
Proof. Let x and y be real numbers.
We have (x - 3y)^2 «>=|>|<=|=» 0.
Also [[(x - 3y)^2 = x^2 - 6xy + 9y^2]].
So x^2 + 9y^2 «>=|>|<» 6xy.
""",
    "witness": """\
Theorem. For every real number y there is a real number x such that 7x - 4 = y.
Proof. Let y be a real number.
Choose x = (y + 4)/7, which is «a real number|an integer|positive».
Then 7x - 4 = [[7((y + 4)/7) - 4 = y]].
""",
    "division": """\
Theorem. If x > 2, then (x^2 - 4)/(x - 2) > 4.
Proof. Suppose that x > 2. Then x - 2 «>|<|=» 0.
We have [[x^2 - 4 = (x - 2)(x + 2)]].
So (x^2 - 4)/(x - 2) = x + 2 > «4|5|x + 3».
""",
    "induction": """\
Theorem. For every natural number n, 7 divides 8^n - 1.
Proof. We use induction on n.
For n = 0, we have 8^0 - 1 = «0|1|7», which is divisible by 7.
Assume that 7 divides 8^k - 1. Then 8^k - 1 = «7m|14m|7m + 1» for some integer m.
So 8^(k+1) - 1 = [[8(7m + 1) - 1 = 7(8m + 1)]].
Hence «7|3|49» divides 8^(k+1) - 1.
By induction, the statement holds for all n.
""",
    "sum": """\
Theorem. For every integer n >= 1, 4 + 8 + ... + 4n = 2n(n + 1).
Proof. We use induction on n.
Base case: for n = 1, both sides equal «4|2|8».
Inductive step: assume that 4 + 8 + ... + 4k = 2k(k + 1).
Then 4 + 8 + ... + 4k + 4(k + 1) = [[2k(k + 1) + 4(k + 1) = 2(k + 1)(k + 2)]].
By induction, the statement holds for all n.
""",
    "elements": """\
Theorem. For all sets A, B and C, (A ∖ B) ∩ C ⊆ (A ∩ C) ∖ B.
Proof. Let x ∈ (A ∖ B) ∩ C.
Then x ∈ «A ∖ B|B ∖ A|A ∩ B» and x «∈|∉» C.
So x «∈|∉» A and x «∉|∈» B.
Thus x ∈ «A ∩ C|B ∩ C|A ∖ C».
Hence x ∈ «(A ∩ C) ∖ B|(A ∩ B) ∖ C|B ∖ (A ∩ C)».
""",
    "functions": """\
Theorem. Let f : A → B and g : B → C. If g ∘ f is injective, then f is injective.
Proof. Let x, y ∈ A and suppose that f(x) = f(y).
Then g(f(x)) «=|≠» g(f(y)).
Since «g ∘ f is injective|g is injective|f is surjective», we have x «=|≠» y.
Hence f is «injective|surjective|bijective».
""",
    "lemma": """\
Definition. An integer n is called tidy if 5 divides n.
Lemma 1. If a is tidy, then 3a + 10 is tidy.
Proof. Write a = 5j for some integer j.
Then 3a + 10 = [[15j + 10 = 5(3j + 2)]], so 3a + 10 is «tidy|even|odd».
Theorem. If b is tidy, then 9b + 40 is tidy.
Proof. By Lemma 1, «3b + 10|3b + 1|b + 2» is tidy.
Also [[9b + 40 = 3(3b + 10) + 10]].
By Lemma 1, 9b + 40 is tidy.
""",
}
CHOICE, IDENTITY = re.compile("«(.*?)»"), re.compile(r"\[\[(.*?)\]\]")


def plain(text):
    return IDENTITY.sub(r"\1", CHOICE.sub(lambda choice: choice[1].split("|")[0], text))


def fails_somewhere(identity):
    python = re.sub(r"(?<=[\w)])(?=[a-z(])", "*", identity).replace("^", "**").replace("=", "==")
    names = sorted(set(re.findall("[a-z]", python)))
    points = product(map(Fraction, (3, 5, 11)), repeat=len(names))
    return not all(eval(python, {}, dict(zip(names, point, strict=True))) for point in points)


def _false_variants(identity):
    for token in re.finditer(r"\d+|(?<= )[+-]", identity):
        is_exponent = identity[: token.start()].endswith("^")
        shifts = (-1, 1) if is_exponent else range(-5, 9)
        numbers = [int(token[0]) + shift for shift in shifts] if token[0].isdigit() else []
        for new in [str(number) for number in numbers if number > 0] or ["-" if token[0] == "+" else "+"]:
            if fails_somewhere(variant := identity[: token.start()] + new + identity[token.end() :]):
                yield variant


def _mutants(text):
    places = [(choice, choice[1].split("|")[1:]) for choice in CHOICE.finditer(text)]
    places += [(identity, _false_variants(identity[1])) for identity in IDENTITY.finditer(text)]
    for place, variants in places:
        line = text.count("\n", 0, place.start()) + 1
        yield [(plain(text[: place.start()] + variant + text[place.end() :]), line) for variant in variants]


def mutants(count, seed=0):
    """Distinct wrong proofs, each with its wrong line. Every marked place has its turn before one has a second."""
    random, places = Random(seed), [place for text in PROOFS.values() for place in _mutants(text)]
    turns = [
        (turn, random.random(), one) for place in places for turn, one in enumerate(random.sample(place, len(place)))
    ]
    return [one for _, _, one in sorted(turns)[:count]]
