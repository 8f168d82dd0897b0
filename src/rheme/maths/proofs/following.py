"""Following one proof, piece by piece: what each claim has to rest on, and what it adds."""

from collections.abc import Iterator
from typing import NamedTuple

from ..elaboration import Environment
from ..proving.encoding import Strength
from ..proving.prover import Prover
from ..semantics.arguments import last_value
from ..signature import BOOL
from ..terms import FALSE, Term, free_variables, subterms
from .assumptions import Structure
from .blocks import ASSUMED, CASES, DERIVED, EXPORTED, WITNESSED, Stack, bound, facts_of, with_top
from .goals import COMPOSITE, SYMMETRIC, conclusion_of, is_variant, parts_of
from .induction import Induction
from .justification import HOLDS, LEAP, Outcome, established, plain_step, prover_of
from .standpoints import Claim
from .steps import Piece


class Obligation(NamedTuple):
    """A claim with what may be used for it, and what came of it."""

    claim: Term
    stack: Stack
    outcome: Outcome
    is_repeated: bool = False  # it was known in a case that was never discharged
    earlier: "tuple[int, str] | None" = None  # the piece that is really to blame, and why


class Follower(Structure):
    def follow(self, piece: Piece) -> Iterator[Obligation]:
        self.count += 1
        if piece.act == "label" or (piece.act == "plan" and piece.mark):
            self._label(piece.mark)
        elif piece.act == "name":
            parameter, raw = piece.formula.parts
            claim = self._read(raw, assumed=False)
            self.names[piece.mark] = free_variables(claim.body).get(parameter.text, parameter), claim.formula
        elif piece.act in ("claim", "assume"):
            if piece.act == "assume" or self._is_heading(piece):
                yield from (self._obligation(choice, False) for choice in self._assume(piece))
            else:
                yield from self._claim(piece.formula)
            self.marks &= {"similar"}
            self.last_value = last_value(piece.formula) or self.last_value

    def _is_heading(self, piece: Piece) -> bool:
        """After "Case 1:", what looks like a claim is assumed."""
        is_base = "base" in self.marks and self._value_in(piece.formula) is not None
        return is_base or bool(self.marks & {"case", "subcase", "hypothesis", "wlog"})

    def _claim(self, raw: Term) -> Iterator[Obligation]:
        if self.induction and (raw.symbol == "loose" or raw.symbol == "if"):
            value = self._value_in(raw.parts[raw.symbol == "if"])
            raw = self._with_value(raw) if value else raw
            raw = raw.parts[0] if value and raw.symbol == "if" else raw
        claim = self._read(raw, assumed=False)
        is_result = any(part.symbol == "holds" and not part.parts for part in subterms(raw))
        if (
            self.induction
            and len(self.stack) == 1
            and not free_variables(claim.formula).keys() & {self.induction.variable.text}
        ):
            self.induction.has_base = True
        for part in claim.parts():
            yield self._obligation(part, is_result)

    def _obligation(self, claim: Claim, is_result: bool) -> Obligation:
        formula, stack = claim.formula, self.stack
        is_target = self.goal.is_target(formula) and not (
            self.induction and not free_variables(formula) and formula.symbol != "forall"
        )
        is_aim = is_target or formula == FALSE or (len(stack) > 1 and self.goal.is_counter_target(formula))
        is_known = any(fact.formula == formula for fact in facts_of(stack))
        is_general = formula.symbol in (*COMPOSITE, "forall", "implies", "iff")
        is_whole = is_general and is_variant(formula, self.goal.conclusion, frozenset())
        refusal = None
        if (
            is_target
            or is_general
            or stack[-1].is_absurd
            or "all cases" in self.marks
            or (is_known and stack[-1].kind in CASES)
        ):
            refusal = None if self._holds_outside(formula) else self._discharge(claim, is_target)
            if refusal:
                return Obligation(formula, self.stack, HOLDS)
        if "all cases" in self.marks and refusal is not None and any(block.kind in CASES for block in stack):
            return self._failed(claim, refusal)
        if is_target and not is_known and self._is_bare_inductive_step(formula):
            outcome = Outcome(False, LEAP)
        elif is_aim and not is_known:
            is_argued = self.is_argued and not (is_result and not self.induction)
            is_aside = (
                is_general
                and len([*parts_of(formula)]) == 1 < len(self.goal.parts)
                and any(block.entries or block.kind != "proof" for block in stack)
            )
            outcome = established(
                stack, formula, is_discharge=False, is_argued=is_argued, is_similar="similar" in self.marks or is_aside
            )
            if not outcome and not is_target and formula != FALSE and outcome.reason != LEAP:
                outcome = plain_step(stack, formula, self.goal)
        else:
            outcome = plain_step(stack, formula, self.goal)
        if not outcome and not is_target and self._discharge(claim, False, leniently=True):
            return Obligation(formula, self.stack, HOLDS)
        if not outcome:
            is_induction = self.induction is not None and refusal is not None and "induct" in refusal.reason
            return self._failed(claim, refusal if refusal is not None and is_induction else outcome)
        self._record(claim, outcome, is_aim)
        return Obligation(
            formula, stack, HOLDS, is_repeated=refusal is not None and (is_known or is_result or is_whole)
        )

    def _is_bare_inductive_step(self, formula: Term) -> bool:
        """The steps of the base case lead nowhere in it."""
        inner = facts_of(self.stack[1:])
        if not self.induction or not inner or any(fact.origin != ASSUMED for fact in inner):
            return False
        return bool(free_variables(formula)) and not prover_of(self.stack).derivation(formula, Strength.LOGIC)

    def _holds_outside(self, formula: Term) -> bool:
        """Then it is only being recalled."""
        if len(self.stack) == 1 or self.stack[-1].is_absurd:
            return False
        return bool(prover_of(self.stack[:-1]).derivation(formula, Strength.LOGIC))

    def _record(self, claim: Claim, outcome: Outcome, is_aim: bool) -> None:
        self._add(claim, WITNESSED if claim.variables else DERIVED)
        block = self.stack[-1]
        self.stack = with_top(
            self.stack, block._replace(is_finished=block.is_finished or is_aim, aim=claim.body if is_aim else block.aim)
        )
        self.last_relation = claim.body if claim.body.symbol in SYMMETRIC else self.last_relation
        self.disjunction = claim.body if claim.body.symbol == "or" else self.disjunction
        outer = len(facts_of(self.stack[:-1]))
        is_unconditional = outcome.used is not None and all(index < outer for index in outcome.used)
        if block.kind == "if" and is_unconditional and not block.names & free_variables(claim.body).keys():
            self.stack = (*self.stack[:-2], self.stack[-2].knowing(claim.body, DERIVED), self.stack[-1])

    def _discharge(self, claim: Claim, is_target: bool, *, leniently: bool = False) -> Outcome | None:
        """Try it with blocks ended, from the outermost that it can do without. None if there is no such block."""
        formula, refusal = claim.formula, None
        names = free_variables(formula).keys()
        lowest = max((depth + 1 for depth, block in enumerate(self.stack) if depth and block.names & names), default=1)
        is_conclusion = self.induction is not None and is_variant(
            conclusion_of(formula), conclusion_of(self.induction.claim), frozenset()
        )
        stacks = [self.stack]
        while len(stacks[-1]) > lowest:
            stacks.append(self._ended(stacks[-1], len(stacks[-1]) - 1))
        if self.induction and is_conclusion and lowest == 1 and (stacks[1:] or self.stack[-1].entries):
            return self._by_induction(self.induction, stacks[-1], formula)
        for stack in stacks[:0:-1]:
            if leniently:
                outcome = plain_step(stack, formula, self.goal)
            else:
                outcome = established(stack, formula, is_discharge=True, is_similar="similar" in self.marks)
            if outcome:
                self.stack = stack
                self._record(claim._replace(environment=_merged(stack[-1].environment, claim)), HOLDS, is_target)
                return outcome
            refusal = outcome
        return refusal

    def _by_induction(self, induction: Induction, stack: Stack, formula: Term) -> Outcome:
        if not (outcome := induction.outcome(stack)):
            return outcome
        root = stack[0].knowing(induction.claim, DERIVED)._replace(values={})
        general = bound("forall", (induction.variable,), induction.in_range(induction.variable), induction.claim)
        if outcome := plain_step((root.knowing(general, DERIVED),), formula, self.goal):
            self.stack = (root,)
        return outcome

    def _failed(self, claim: Claim, outcome: Outcome) -> Obligation:
        """Its variables become known, but what it says of them does not."""
        stack, earlier = self.stack, None
        for hidden, own, piece in reversed(self.reused):
            same = Term("=", (hidden, own), "", BOOL)
            if own.text in self.known and prover_of(stack, same).step(claim.formula):
                earlier = piece, f"`{own.text}` already stands for something, so it cannot be a new witness"
                break
        self._add(claim, DERIVED, is_given=True)
        return Obligation(claim.formula, stack, outcome, earlier=earlier)

    def _stops_short(self, stack: Stack) -> bool:
        """The goal may go unsaid if the steps lead to it, but not if it would follow just as well without them."""
        goal, facts = self.goal.conclusion, facts_of(self.stack)
        if any(fact.origin == EXPORTED for fact in facts) or any(part.symbol == "exists" for part in subterms(goal)):
            return False
        if not free_variables(goal) or prover_of(stack).derivation(goal, Strength.LOGIC, Strength.ALGEBRA):
            return False
        steps = [fact.formula for fact in facts if fact.origin == DERIVED]
        if any(block.is_finished for block in self.stack) or (steps and Prover(steps).step(goal)):
            return False
        return bool(Prover([fact.formula for fact in facts if fact.origin != DERIVED]).step(goal)) or not steps

    def conclusion(self) -> Obligation:
        stack, goal = self._ended(self.stack, 1), self.goal.conclusion
        is_pending = self.induction and not any(fact.formula == self.induction.claim for fact in stack[0].facts)
        if self.induction and is_pending and ((outcome := self.induction.outcome(stack)) or self.induction.has_base):
            return Obligation(goal, stack, outcome)
        if self._stops_short(stack):
            return Obligation(goal, stack, Outcome(False, LEAP))
        return Obligation(goal, stack, established(stack, goal, is_discharge=False, is_similar="similar" in self.marks))


def _merged(outer: Environment, claim: Claim) -> Environment:
    own = [one.text for one in claim.variables]
    sorts, kinds = ({name: table[name] for name in own} for table in (claim.environment.sorts, claim.environment.kinds))
    return outer._replace(sorts={**outer.sorts, **sorts}, kinds={**outer.kinds, **kinds})
