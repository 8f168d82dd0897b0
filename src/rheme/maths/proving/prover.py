"""Asking z3, with a fixed amount of effort, so that no verdict depends on the load."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import z3

from ..signature import FUN, REL, SET, THING
from ..terms import FALSE, TRUE, Term, subterms
from .arithmetic import all_of
from .encoding import Encoding, Strength
from .polynomials import TooLargeError

EFFORT = 200_000  # z3's own unit, for one question
MOST_SUBSETS = 12
PREAMBLE = "\n".join(
    [
        "(set-option :produce-unsat-cores true)",
        *(f"(set-option :{option} false)" for option in ("ctrl_c", "smt.mbqi", "auto_config")),
        f"(set-option :rlimit {EFFORT})",
        "(set-logic UFNIRA)",
        *(f"(declare-sort {sort} 0)" for sort in (SET, FUN, REL, THING)),
    ]
)


class Derivation(NamedTuple):
    facts: frozenset[int]  # those that it uses
    laws: frozenset[str]
    strength: Strength


class Problem:
    """Facts and a goal, of which any may be left out of a question."""

    def __init__(self, facts: Sequence[Term], goal: Term, strength: Strength) -> None:
        encoding = Encoding(strength)
        parts = {"goal": f"(not {encoding.formula(goal, False)})"}
        parts |= {f"fact{number}": encoding.formula(fact, True) for number, fact in enumerate(facts)}
        encoding.finish()
        parts |= {f"law_{name}": all_of(instances) for name, instances in encoding.laws.items()}
        self.strength, self.laws, self.gave_up = strength, [*encoding.laws], False
        self._context = z3.Context()
        lines = [PREAMBLE, *encoding.numbers.declarations.values(), *(f"(assert {one})" for one in encoding.lemmas)]
        lines += [f"(declare-const {name} Bool)(assert (=> {name} {text}))" for name, text in parts.items()]
        self._say("\n".join(lines))

    def _say(self, commands: str) -> str:
        return str(z3.Z3_eval_smtlib2_string(self._context.ref(), commands))

    def refutation(self, facts: Iterable[int], laws: Iterable[str], *, of_goal: bool) -> Derivation | None:
        names = [*(f"fact{number}" for number in sorted(facts)), *(f"law_{law}" for law in sorted(laws))]
        answer = self._say(f"(check-sat-assuming ({' '.join(names + ['goal'] * of_goal)}))").strip()
        if answer != "unsat":
            self.gave_up |= answer != "sat" and "incomplete" not in self._say("(get-info :reason-unknown)")
            return None
        core = self._say("(get-unsat-core)").strip("()\n").split()
        used = frozenset(int(name[4:]) for name in core if name.startswith("fact"))
        return Derivation(used, frozenset(name[4:] for name in core if name.startswith("law_")), self.strength)


class Prover:
    def __init__(self, facts: Sequence[Term], banned: Collection[str] = ()) -> None:
        self.facts, self.banned = facts, banned
        self.gave_up = self.is_absurd = False

    def derivation(self, goal: Term, *strengths: Strength) -> Derivation | None:
        """At the first strength that gives one from facts that do not contradict each other.

        In a proof by contradiction they all do, and everything would follow.
        """
        for strength in strengths:
            try:
                if found := self._from_consistent(Problem(self.facts, goal, strength), goal):
                    return found
            except TooLargeError:
                self.gave_up = True
        return None

    def _from_consistent(self, problem: Problem, goal: Term) -> Derivation | None:
        laws = [law for law in problem.laws if law not in self.banned]
        pending = [frozenset(range(len(self.facts)))]
        for number, facts in enumerate(pending):
            if number < MOST_SUBSETS and (found := problem.refutation(facts, laws, of_goal=True)):
                if goal == FALSE or not found.facts:
                    return found
                if not (absurdity := problem.refutation(found.facts, found.laws, of_goal=False)):
                    return found
                self.is_absurd = True
                pending += [rest for one in sorted(absurdity.facts) if (rest := facts - {one}) not in pending]
        self.gave_up |= problem.gave_up
        return None

    def step(self, goal: Term) -> Derivation | None:
        """By what a textbook leaves to its reader. Where the facts are absurd, weaker reasoning may not notice."""
        found = self.derivation(goal, Strength.DEFINITIONS)
        if not found and self.is_absurd:
            found = self.derivation(goal, Strength.FIELD, Strength.ALGEBRA, Strength.LOGIC)
        found = found or self.derivation(goal, Strength.LAWS, Strength.PRODUCTS)
        if not found and self.gave_up:  # general facts may have used up the effort
            particular = [TRUE if any(one.symbol == "forall" for one in subterms(f)) else f for f in self.facts]
            return Prover(particular, self.banned).step(goal) if particular != [*self.facts] else None
        return found
