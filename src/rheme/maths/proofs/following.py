"""Following one proof, piece by piece: where its blocks begin and end, and what each claim adds."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from ..counting import uncounted
from ..elaboration import Environment, elaborated
from ..proving.encoding import Strength
from ..proving.prover import Prover
from ..scoping import opened, settled
from ..semantics.arguments import LAST_VALUE, last_value
from ..signature import BOOL, INT, NUMERIC, REAL, SET
from ..terms import (
    FALSE,
    TRUE,
    MeaningError,
    Term,
    both,
    conjuncts,
    free_variables,
    fresh,
    negated,
    rewritten,
    substituted,
    subterms,
    variable,
)
from .blocks import (
    ASSUMED,
    CASES,
    DERIVED,
    EXPORTED,
    HYPOTHESIS,
    RESULT,
    WITNESSED,
    Block,
    Stack,
    bound,
    facts_of,
    popped,
    renamed,
    with_top,
)
from .goals import COMPOSITE, SYMMETRIC, Goal, conclusion_of, is_variant, parts_of
from .induction import Induction, ground_value
from .justification import HOLDS, LEAP, Outcome, established, plain_step, prover_of, with_cases_known
from .steps import Piece

MOST_BLOCKS = 24


class Claim(NamedTuple):
    """It says that there are such `variables`, if it has any."""

    variables: tuple[Term, ...]
    body: Term
    environment: Environment

    @property
    def formula(self) -> Term:
        return bound("exists", self.variables, TRUE, self.body)

    def parts(self) -> list["Claim"]:
        """In order. What it says of its variables stays together."""
        names = {one.text for one in self.variables}
        about = [part for part in conjuncts(self.body) if names & free_variables(part).keys()]
        whole = self._replace(body=both(*about))
        parts = [
            whole if part in about else Claim((), part, self.environment)
            for part in conjuncts(self.body)
            if part not in about[1:]
        ]
        return parts + [whole] * bool(names and not about)


class Obligation(NamedTuple):
    """A claim with what may be used for it, and what came of it."""

    claim: Term
    stack: Stack
    outcome: Outcome
    is_repeated: bool = False  # it was known in a case that was never discharged
    earlier: "tuple[int, str] | None" = None  # the piece that is really to blame, and why


class Follower:
    def __init__(self, results: list[Term], hypothesis: Term, conclusion: Term, environment: Environment) -> None:
        self.results, self.goal = results, Goal(hypothesis, conclusion)
        self.induction: Induction | None = None
        numbers = {sort for sort in environment.sorts.values() if sort in NUMERIC}
        self.environment = environment._replace(numbers=INT if numbers == {INT} else REAL, is_proof=True)
        self.stack = self._root(hypothesis)
        self.marks: set[str] = set()  # that wait for the next claim or assumption
        self.names: dict[str, tuple[Term, Term]] = {}  # of claims: the parameter, and the claim
        self.reused: list[tuple[Term, Term, int]] = []
        self.last_value: Term | None = None
        self.disjunction: Term | None = None
        self.last_relation = conclusion_of(conclusion)
        self.is_argued = False
        self.count = 0

    def _root(self, hypothesis: Term) -> Stack:
        block = Block("proof", self.environment)
        for result in self.results:
            block = block.knowing(result, RESULT)
        for condition in conjuncts(hypothesis):
            block = block.knowing(condition, HYPOTHESIS)
        return (block,)

    def use_induction(self, mentioned: set[str]) -> None:
        if induction := Induction.on(self.goal.hypothesis, self.goal.conclusion, mentioned):
            self.induction, self.stack = induction, self._root(induction.hypothesis)
            self.goal.targets += [induction.at(induction.successor(induction.variable))]

    @property
    def known(self) -> set[str]:
        return {*self.stack[-1].environment.sorts, *self.stack[-1].environment.concretes}

    # Reading a formula where the proof stands

    def _read(self, raw: Term, *, assumed: bool) -> Claim:
        raw = rewritten(raw, self._referent)
        block, known = self.stack[-1], self.known
        raw = settled(substituted(raw, block.values), known, assumed=assumed)
        witnesses = {one.text for outer in self.stack for one in outer.witnesses}
        # "Suppose that it fails for some n" is about the theorem's n.
        fixed = self.environment.sorts.keys() - witnesses
        variables, body = opened(uncounted(raw), known - witnesses - (fixed if assumed else set()))
        variables = [one for one in variables if one.text not in fixed]
        new = {one.text: one for one in variables} | {n: v for n, v in free_variables(body).items() if n not in known}
        outer = block.environment
        outer = outer._replace(sorts=_without(outer.sorts, new), kinds=_without(outer.kinds, new))
        is_general = not assumed and len(new) > len(variables) and not _has_equation(body, known)
        typed, environment = elaborated(body, outer, assumed=not is_general)
        typed = rewritten(typed, self._instance)
        own = tuple(variable(name, environment.sorts[name]) for name in new if name in environment.sorts)
        if is_general:
            general = tuple(one for one in own if one.text not in {other.text for other in variables})
            inner = bound("exists", tuple(one for one in own if one not in general), TRUE, typed)
            return Claim((), bound("forall", general, TRUE, inner), block.environment)
        return Claim(own, both(typed, *_memberships(typed, own)) if assumed else typed, environment)

    def _referent(self, term: Term) -> Term | None:
        if term == LAST_VALUE:
            return self.last_value
        if term.symbol == "side":
            relation = self.induction.claim if self.induction and self.stack[-1].values else self.last_relation
            return relation.parts[int(term.text)] if relation.symbol in SYMMETRIC else None
        if term.symbol == "holds" and not term.parts and self.induction:
            first = Term("numeral", (), str(self.induction.first))
            return term.with_parts([first if term.text == "base" else variable(self.induction.variable.text)])
        return TRUE if term.symbol == "taken" else None

    def _instance(self, term: Term) -> Term | None:
        if term.symbol != "holds":
            return None
        if term.text == "witness":
            wanted = conclusion_of(self.goal.conclusion)
            if wanted.symbol != "exists" or len(wanted.parts) != 3:
                raise MeaningError("the theorem does not ask for one example")
            is_unique = conjuncts(wanted.parts[1])[-1:] and conjuncts(wanted.parts[1])[-1].symbol == "forall"
            parameter, claim = wanted.parts[2], wanted.parts[0] if is_unique else both(*wanted.parts[:2])
        elif term.text in self.names:
            parameter, claim = self.names[term.text]
        elif self.induction:
            parameter, claim = self.induction.variable, self.induction.claim
        elif term.parts or term.text == "base":
            raise MeaningError("this speaks of an induction, but the theorem has no variable for one")
        else:
            return self.goal.conclusion
        if parameter.sort == INT != term.parts[0].sort:
            raise MeaningError("the statement is about integers")
        if self.induction and (value := ground_value(term.parts[0])) is not None:
            self.induction.bases.add(value)
        claim = substituted(claim, {parameter.text: term.parts[0]})
        if self.induction and term.parts[0].symbol == "variable" and "#" in term.parts[0].text:  # "for all n"
            return bound("forall", (), self.induction.in_range(term.parts[0]), claim)
        return claim

    def try_reading(self, pieces: list[Piece]) -> None:
        """Raise `MeaningError` if they make no sense here. Nothing is proved, and nothing changes."""
        stack, last = self.stack, self.last_value
        try:
            for piece in pieces:
                if piece.act in ("claim", "assume"):
                    self.stack = self._without_locals(piece)
                    claim = self._read(piece.formula, assumed=piece.act == "assume")
                    self.stack = with_top(self.stack, self.stack[-1]._replace(environment=claim.environment))
                    self.last_value = last_value(piece.formula) or self.last_value
        finally:
            self.stack, self.last_value = stack, last

    def _without_locals(self, piece: Piece) -> Stack:
        """ "Let x ∈ B" ends the block in which x was something else."""
        if piece.act == "assume" and piece.mark in ("let", "take"):
            own = [part for part in subterms(piece.formula) if part.symbol == "variable"][:1]
            for depth, block in enumerate(self.stack):
                if own and own[0].text in {one.text for one in block.variables}:
                    return self.stack[:depth]
        return self.stack

    # Blocks

    def _ended(self, stack: Stack, depth: int) -> Stack:
        while len(stack) > depth:
            block, stack = stack[-1], popped(stack)
            if block.kind == "wlog":
                stack = self._with_mirror_image(stack, block)
            if block.is_finished and block.kind in ("let", "suppose") and stack[-1].kind == "let":
                stack = with_top(stack, stack[-1]._replace(is_finished=not block.is_absurd))
            if len(stack) > depth or block.kind in CASES or len(stack[-1].entries) > 1 or block.kind == "let":
                stack = with_cases_known(stack, self.goal.conclusion.symbol == "iff")
        return stack

    def _with_mirror_image(self, stack: Stack, block: Block) -> Stack:
        """What was shown "without loss of generality" also holds with two variables exchanged, if all else does."""
        given = both(*(fact.formula for fact in facts_of(stack) if fact.origin not in (DERIVED, EXPORTED, RESULT)))
        for first, second in combinations(free_variables(given) | free_variables(self.goal.conclusion), 2):
            sorts = stack[-1].environment.sorts
            if (
                sorts.get(first) == sorts.get(second) is not None
                and {first, second} & free_variables(block.assumption).keys()
            ):
                swap = {first: variable(second, sorts[first]), second: variable(first, sorts[first])}
                if Prover([given]).derivation(substituted(given, swap), Strength.DEFINITIONS):
                    entry = stack[-1].entries[-1]
                    mirror = entry._replace(condition=substituted(entry.condition, swap))
                    top = stack[-1].knowing(substituted(block.export(), swap), EXPORTED)
                    return with_top(stack, top._replace(entries=(*top.entries, mirror)))
        return stack

    def _end(self, depth: int) -> None:
        self.stack = self._ended(self.stack, max(depth, 1))

    def _depth_of(self, *kinds: str) -> int:
        return next(
            (depth for depth in range(len(self.stack) - 1, 0, -1) if self.stack[depth].kind in kinds), len(self.stack)
        )

    def _label(self, mark: str) -> Iterator[Obligation]:
        if mark in ("turn", "base", "step", "hypothesis") and not (mark == "step" and "hypothesis" in self.marks):
            if not (
                mark == "step"
                and self.induction
                and self.stack[-1].kind != "proof"
                and not self.stack[-1].values
                and not self.stack[-1].is_finished
            ):
                self._end(1)
            self._forget_values()
        elif mark in ("case", "subcase"):
            self._end(self._depth_of(mark))
        elif mark in ("otherwise", "second case", "first case"):
            yield from self._other_case(mark)
            return
        if mark == "base" and self.induction:
            self.induction.has_base = True
        self.is_argued |= mark == "reason"
        self.marks.add(mark)

    def _other_case(self, mark: str) -> Iterator[Obligation]:
        depth = self._depth_of(*CASES, "suppose")
        if mark == "otherwise" and depth < len(self.stack):
            self._end(depth)
            self._open("if", Claim((), negated(self.stack[-1].entries[-1].condition), self.stack[-1].environment))
        elif mark != "otherwise" and self.disjunction:
            self._end(self._depth_of("case") if mark == "second case" else len(self.stack))
            self._open("case", Claim((), self.disjunction.parts[-(mark == "second case")], self.stack[-1].environment))
        else:
            raise MeaningError("it is not clear which case this is")
        yield from ()

    def _forget_values(self) -> None:
        self.stack = tuple(block._replace(values={}) for block in self.stack)

    def _open(self, kind: str, claim: Claim) -> None:
        if len(self.stack) > MOST_BLOCKS:
            raise MeaningError(f"at most {MOST_BLOCKS} assumptions can be open at once", code="limit")
        block = Block(kind, claim.environment, claim.variables, values=self.stack[-1].values)
        for condition in conjuncts(claim.body):
            block = block.knowing(condition, ASSUMED)
        self.stack = (*self.stack, block)

    # Pieces

    def follow(self, piece: Piece) -> Iterator[Obligation]:
        self.count += 1
        if piece.act == "label" or (piece.act == "plan" and piece.mark):
            yield from self._label(piece.mark)
        elif piece.act == "name":
            parameter, raw = piece.formula.parts
            claim = self._read(raw, assumed=False)
            self.names[piece.mark] = free_variables(claim.body).get(parameter.text, parameter), claim.formula
        elif piece.act in ("claim", "assume"):
            is_heading = self.marks & {"case", "subcase", "hypothesis"} or (
                "base" in self.marks and self._value_in(piece.formula)
            )
            is_heading = is_heading or ("wlog" in self.marks and piece.act == "claim")
            yield from self._assume(piece) if piece.act == "assume" or is_heading else self._claim(piece.formula)
            self.marks &= {"similar"}
            self.last_value = last_value(piece.formula) or self.last_value

    def _value_in(self, raw: Term) -> Term | None:
        """Of the variable of induction, in "n = k + 1"."""
        name = self.induction and self.induction.variable.text
        equations = [part for part in subterms(raw) if part.symbol == "=" and part.parts[0].text == name]
        is_value = (
            equations
            and equations[0].parts[0].symbol == "variable"
            and name not in free_variables(equations[0].parts[1])
        )
        return equations[0].parts[1] if is_value else None

    def _with_value(self, raw: Term) -> Term:
        """ "For n = 1" and "for some n = k" put a value in the place of n, from here on."""
        if not self.induction or (value := self._value_in(raw)) is None:
            return raw
        name = self.induction.variable.text

        def unbound(term: Term) -> Term | None:
            if term.symbol in ("generic", "loose", "exists", "given") and term.parts[2:] == (variable(name),):
                return both(*(rewritten(part, unbound) for part in term.parts[:2]))
            return None

        self.stack = with_top(self.stack, self.stack[-1]._replace(values={name: Term("parentheses", (value,))}))
        if value.text.isdigit():
            self.induction.bases.add(int(value.text))
        return rewritten(raw, unbound)

    def _assume(self, piece: Piece) -> Iterator[Obligation]:
        kind = next(
            (mark for mark in ("case", "subcase", "wlog", "contrary") if mark in self.marks), piece.mark or "suppose"
        )
        self._end(len(self._without_locals(piece)))
        if piece.mark != "if" and not self.stack[-1].variables:
            self._forget_values()
        raw = self._with_value(piece.formula)
        self._end_siblings(raw, kind)
        claim = self._read(raw, assumed=True)
        if self.induction and len(claim.variables) == 1 and claim.variables[0].sort == INT and len(self.stack) == 1:
            claim = claim._replace(body=both(self.induction.in_range(claim.variables[0]), claim.body))
        names = {one.text for one in claim.variables}
        plain = [part for part in conjuncts(claim.body) if names.isdisjoint(free_variables(part))]
        rest = both(*(part for part in conjuncts(claim.body) if part not in plain))
        if plain and _has_equation(rest, self.known):  # "suppose that n is even, with n = 2k"
            yield from self._suppose(Claim((), both(*plain), self.stack[-1].environment), kind, raw)
            claim, kind = claim._replace(body=rest), "let"
        yield from self._suppose(claim, kind, raw)

    def _suppose(self, claim: Claim, kind: str, raw: Term) -> Iterator[Obligation]:
        self.is_argued |= claim.body != TRUE
        if kind == "wlog" and self._can_choose_again(claim):
            self._add(claim, WITNESSED)
        elif kind == "choose" and claim.variables and not self.induction and not self.goal.supposes(claim.body):
            yield from self._claim(raw)
        elif kind not in ("case", "subcase", "contrary") and self._is_no_assumption(claim, kind):
            self._add(claim, WITNESSED, is_given=not claim.variables)
        else:
            self._shadow(claim.variables)
            self._open("let" if kind in ("take", "choose") or (claim.variables and kind == "suppose") else kind, claim)

    def _is_no_assumption(self, claim: Claim, kind: str) -> bool:
        """It repeats a hypothesis, or gives a name to something that there is."""
        if claim.variables:
            is_ground = len(claim.variables) == 1 and len(free_variables(claim.body)) == 1
            if self.induction or not _has_equation(
                claim.body, self.known | ({claim.variables[0].text} if is_ground else set())
            ):
                return False
            return bool(prover_of(self.stack).derivation(claim.formula, Strength.DEFINITIONS))
        given = [fact.formula for fact in facts_of(self.stack) if fact.origin in (HYPOTHESIS, ASSUMED) or kind == "if"]
        if any(self.goal.is_target(part) and part not in given for part in conjuncts(claim.body)):
            return False
        return all(part in given for part in conjuncts(claim.body)) or bool(
            Prover(given).derivation(claim.body, Strength.DEFINITIONS)
        )

    def _can_choose_again(self, claim: Claim) -> bool:
        """ "We may assume that p and q are coprime": there are witnesses that are so as well."""
        witnesses = tuple(one for one in self.stack[-1].witnesses)
        names = {one.text for one in witnesses}
        if claim.variables or not names & free_variables(claim.body).keys():
            return False
        facts = [fact.formula for fact in facts_of(self.stack)]
        about = [fact for fact in facts if names & free_variables(fact).keys()]
        others = [fact for fact in facts if fact not in about]
        return bool(Prover(others).step(bound("exists", witnesses, TRUE, both(*about, claim.body))))

    def _end_siblings(self, raw: Term, kind: str) -> None:
        names = free_variables(raw).keys()
        while len(self.stack) > 1 and kind not in ("case", "subcase"):
            block = self.stack[-1]
            is_needed = bool(block.names & names)
            if (
                (block.kind == "if" and not is_needed)
                or (block.is_finished and block.kind not in ("case", "wlog") and not (is_needed and kind == "if"))
            ) or (
                block.kind == "suppose" and not is_needed and ("instead" in self.marks or self._excludes(block, raw))
            ):
                self._end(len(self.stack) - 1)
            else:
                break

    def _excludes(self, block: Block, raw: Term) -> bool:
        claim = self._read(raw, assumed=True)
        return bool(Prover([block.assumption, claim.body]).derivation(FALSE, Strength.ALGEBRA))

    def _shadow(self, variables: tuple[Term, ...]) -> None:
        for old in (one for block in self.stack for one in block.witnesses if one.text in {v.text for v in variables}):
            hidden = fresh(old)
            self.stack = renamed(self.stack, old, hidden)
            self.reused.append((hidden, old, self.count))

    def _add(self, claim: Claim, origin: str, *, is_given: bool = False) -> None:
        self._shadow(claim.variables)
        block = self.stack[-1]
        block = block._replace(environment=claim.environment, witnesses=block.witnesses + claim.variables)
        for part in conjuncts(claim.body) if not is_given else ():
            block = block.knowing(part, origin)
        self.stack = with_top(self.stack, block)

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
        if is_aim and not is_known:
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
        if block.kind == "if" and outcome.used is not None and all(index < outer for index in outcome.used):
            if not block.names & free_variables(claim.body).keys():  # it did not need the "if"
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
            if refusal := self.induction.outcome(stacks[-1]):
                root = stacks[-1][0].knowing(self.induction.claim, DERIVED)._replace(values={})
                general = bound(
                    "forall",
                    (self.induction.variable,),
                    self.induction.in_range(self.induction.variable),
                    self.induction.claim,
                )
                if outcome := plain_step((root.knowing(general, DERIVED),), formula, self.goal):
                    self.stack = (root,)
                return outcome
            return refusal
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

    def conclusion(self) -> Obligation:
        stack, goal = self._ended(self.stack, 1), self.goal.conclusion
        if self.induction and not any(fact.formula == self.induction.claim for fact in stack[0].facts):
            if (outcome := self.induction.outcome(stack)) or self.induction.has_base:
                return Obligation(goal, stack, outcome)
        return Obligation(goal, stack, established(stack, goal, is_discharge=False, is_similar="similar" in self.marks))


def _without(table: Mapping[str, str], names: Mapping[str, Term]) -> dict[str, str]:
    return {name: value for name, value in table.items() if name not in names}


def _merged(outer: Environment, claim: Claim) -> Environment:
    own = [one.text for one in claim.variables]
    sorts, kinds = ({name: table[name] for name in own} for table in (claim.environment.sorts, claim.environment.kinds))
    return outer._replace(sorts={**outer.sorts, **sorts}, kinds={**outer.kinds, **kinds})


def _has_equation(formula: Term, known: set[str]) -> bool:
    """Between what is known and what is new, as in "write n = 2k"."""
    if formula.symbol in ("and", "or"):
        return any(_has_equation(part, known) for part in formula.parts)
    names = free_variables(formula).keys()
    return formula.symbol == "=" and bool(names & known) and (bool(names - known) or len(names) == 1)


def _memberships(formula: Term, variables: tuple[Term, ...]) -> Iterator[Term]:
    """In "suppose f(x) = f(y)", x and y are in the domain."""
    applications = [part for part in subterms(formula) if part.symbol == "app" and part.parts[1] in variables]
    for function, argument in dict.fromkeys(part.parts for part in applications):
        yield Term("member", (argument, Term("domain", (function,), "", SET)), "", BOOL)
