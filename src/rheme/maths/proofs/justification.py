"""Whether a claim may be made where it stands. One that the proof set out to show is held to more than the others."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..proving.encoding import Strength
from ..proving.prover import Derivation, Prover
from ..proving.theory import unfolded
from ..signature import BOOL
from ..terms import FALSE, TRUE, Term, both, conjuncts, free_variables, joined, negated, subterms
from .blocks import CASES, DERIVED, EXPORTED, GIVEN, WITNESSED, Entry, Stack, bound, facts_of, with_top
from .goals import Goal, Part, is_variant, opposite, parts_of, spelt_out

LOGIC, ALGEBRA, DEFINITIONS, LAWS = Strength.LOGIC, Strength.ALGEBRA, Strength.DEFINITIONS, Strength.LAWS


class Outcome(NamedTuple):
    holds: bool
    reason: str = ""  # why not
    used: frozenset[int] | None = None  # the facts, if it was one plain step
    gave_up: bool = False

    def __bool__(self) -> bool:
        return self.holds


HOLDS = Outcome(True)
NO_SEQUEL = "this does not follow from what is known here"
LEAP = "this is what is to be shown, and the steps before it do not lead to it"
UNCOVERED = "what has been shown holds only under assumptions that do not cover this: a case or a direction is missing"


def prover_of(stack: Stack, *more: Term) -> Prover:
    return Prover([*(fact.formula for fact in facts_of(stack)), *more])


def plain_step(stack: Stack, claim: Term, goal: Goal) -> Outcome:
    prover, used = prover_of(stack), set[int]()
    for conjunct in _independent_parts(claim):
        if not (found := prover.step(conjunct)):
            if prover.is_absurd and (_is_plainly_absurd(conjunct) or _is_unfolding(stack, conjunct)):
                continue
            return Outcome(False, NO_SEQUEL, gave_up=prover.gave_up)
        if _rests_on_needless_laws(stack, found) and _is_goal_in_disguise(conjunct, goal):
            return Outcome(False, LEAP)
        used |= found.facts
    return Outcome(True, used=None if prover.is_absurd else frozenset(used))


def _independent_parts(claim: Term) -> Iterator[Term]:
    """Witnesses that have nothing to do with each other may rest on facts that contradict each other."""
    if claim.symbol != "exists":
        yield from conjuncts(claim)
        return
    own, groups = {one.text for one in claim.parts[2:]}, list[Term]()
    for conjunct in conjuncts(both(*claim.parts[:2])):
        linked = [group for group in groups if own & free_variables(group).keys() & free_variables(conjunct).keys()]
        groups = [*(group for group in groups if group not in linked), both(*linked, conjunct)]
    yield from (bound("exists", claim.parts[2:], TRUE, group) for group in groups)


def _is_plainly_absurd(claim: Term) -> bool:
    """Like "1 is even" or "x < x", which only say that a contradiction has been reached."""
    atom = claim.parts[0] if claim.symbol == "not" else claim
    return not free_variables(claim) or (len(atom.parts) == 2 and atom.parts[0] == atom.parts[1])


def _is_unfolding(stack: Stack, claim: Term) -> bool:
    """Of an assumption that is absurd by itself."""
    meanings = (unfolded(fact.formula) for fact in facts_of(stack) if fact.origin in GIVEN)
    return any(meaning and is_variant(claim, meaning, frozenset(free_variables(meaning))) for meaning in meanings)


def _is_goal_in_disguise(claim: Term, goal: Goal) -> bool:
    return any(_needs([claim], part.conclusion, ALGEBRA) for part in goal.parts)


def _needs(facts: list[Term], claim: Term, strength: Strength) -> bool:
    """Whether it follows from them, and not without them."""
    return bool(Prover(facts).derivation(claim, strength)) and not Prover([]).derivation(claim, strength)


def _bare(stack: Stack) -> Prover:
    return Prover([fact.formula for fact in facts_of(stack) if fact.origin in GIVEN])


def _rests_on_needless_laws(stack: Stack, found: Derivation) -> bool:
    return not any(block.kind in CASES[:2] for block in stack) and found.strength >= LAWS


def _is_discrete(claim: Term) -> bool:
    return any(part.symbol in ("even", "odd", "divides", "congruent", "mod") for part in subterms(claim))


def with_cases_known(stack: Stack, has_directions: bool) -> Stack:
    """If the cases that have ended cover everything, that is a fact. The directions of an equivalence are no cases."""
    block = stack[-1]
    kinds = (*CASES, "wlog", *["suppose", "let"] * (len(stack) > 1 or not has_directions))
    cases = [entry for entry in block.entries if entry.kind in kinds]
    for entries in [cases] * (len(cases) > 1) + [block.entries[-1:]] * (block.entries[-1].kind == "let"):
        claim = joined("or", [entry.condition for entry in entries])
        is_new = claim != TRUE and claim not in (fact.formula for fact in block.facts)
        if is_new and prover_of(stack).derivation(claim, DEFINITIONS):
            is_finished = block.is_finished or (len(entries) > 1 and all(entry.is_finished for entry in entries))
            return with_top(stack, block.knowing(claim, EXPORTED)._replace(is_finished=is_finished))
    return stack


def _is_covered(stack: Stack, part: Part, entries: list[Entry]) -> bool:
    """Whether it would follow by logic if each of those blocks had done its job."""
    excluded = [negated(entry.condition) for entry in entries]
    if entries and _refutes(prover_of(stack, *excluded), part):
        return True
    return any(_restates(entry.condition, part) for entry in entries if entry.condition.symbol == "exists")


def _restates(condition: Term, part: Part) -> bool:
    """Whether it is what may be supposed for the part, with a definition unfolded: "suppose that n = 2k"."""
    denials = part.conclusion.parts if part.conclusion.symbol == "or" else (part.conclusion,)
    available = [*conjuncts(part.hypothesis), *map(opposite, denials)]
    same = [one for one in available if Prover([condition]).derivation(one, ALGEBRA)]
    return bool(same and Prover(same).derivation(condition, DEFINITIONS))


def _refutes(prover: Prover, part: Part) -> bool:
    hypothesis = both(part.hypothesis, negated(part.conclusion), negated(spelt_out(part.conclusion)))
    return bool(Prover([*prover.facts, hypothesis]).derivation(FALSE, LOGIC))


def established(
    stack: Stack, claim: Term, *, is_discharge: bool, is_argued: bool = False, is_similar: bool = False
) -> Outcome:
    """Each of its parts follows by logic, or else by more, given steps that were taken towards that part.

    In a discharge, those are the steps of the blocks that have just ended.
    """
    prover, facts = prover_of(stack), facts_of(stack)
    if prover.derivation(claim, LOGIC):
        return HOLDS
    has_steps = any(fact.origin in (DERIVED, WITNESSED) for fact in facts)
    entries = [entry for entry in stack[-1].entries if entry.has_steps or entry.kind in CASES]
    is_plain = cache(lambda formula: prover.derivation(formula, LOGIC))
    for part in parts_of(claim):
        if part.conclusion != FALSE and any(map(is_plain, (*part.whole[1:-1], part.formula))):
            continue
        whole = (
            part.conclusion
            if part.hypothesis == TRUE
            else Term("implies", (part.hypothesis, part.conclusion), "", BOOL)
        )
        if is_similar or _is_covered(stack, part, entries):
            outcome = _by_steps(stack, whole, prover)
        elif is_discharge:
            outcome = Outcome(False, UNCOVERED)
        elif has_steps and (part.hypothesis == TRUE or not _bare(stack).step(whole)):
            outcome = _by_steps(stack, whole, prover)
        elif _needs([fact.formula for fact in facts if fact.origin == DERIVED], whole, DEFINITIONS):
            outcome = HOLDS
        elif entries or has_steps:
            outcome = Outcome(False, UNCOVERED)
        else:
            outcome = _at_once(stack, part, whole, prover) if is_argued else Outcome(False, LEAP)
        if not outcome:
            return outcome
    return HOLDS


def _at_once(stack: Stack, part: Part, claim: Term, prover: Prover) -> Outcome:
    """A theorem may be one step of algebra or one definition away from what is supposed."""
    given = [spelt_out(fact.formula) for fact in facts_of(stack) if fact.origin in GIVEN] * (len(stack) > 1)
    if prover.derivation(claim, ALGEBRA) or (part.hypothesis == TRUE and Prover(given).derivation(part.formula, LOGIC)):
        return HOLDS
    return Outcome(False, LEAP)


def _by_steps(stack: Stack, claim: Term, prover: Prover) -> Outcome:
    if not (found := prover.step(claim)):
        return Outcome(False, NO_SEQUEL, gave_up=prover.gave_up)
    if (
        _rests_on_needless_laws(stack, found)
        and found.strength > LAWS
        and _is_discrete(claim)
        and _bare(stack).step(claim)
    ):
        return Outcome(False, LEAP)
    if _rests_on_needless_laws(stack, found) and (needless := _bare(stack).derivation(claim, LAWS)) and needless.laws:
        return HOLDS if Prover(prover.facts, needless.laws).derivation(claim, LAWS) else Outcome(False, LEAP)
    return HOLDS
