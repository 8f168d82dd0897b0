"""The structure of a proof: which labels and assumptions open a block, and which end one."""

from collections.abc import Iterator
from itertools import combinations

from ..proving.encoding import Strength
from ..proving.prover import Prover
from ..signature import BOOL, INT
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
    PARTIAL,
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
from .justification import prover_of, with_cases_known
from .standpoints import Claim, Standpoint, has_equation
from .steps import Piece

MOST_BLOCKS = 24


def _with_values_known(stack: Stack, block: Block) -> Stack:
    """Refuting "1/x is rational" shows that it is irrational only where 1/x has a value, which `1/x = 1/x` says."""
    outer = free_variables(block.assumption).keys() - block.names
    for term in dict.fromkeys(subterms(block.assumption)):
        if term.symbol in PARTIAL and free_variables(term).keys() <= outer:
            has_value = Term("=", (term, term), "", BOOL)
            if not prover_of(stack).derivation(has_value, Strength.LOGIC) and prover_of(stack).step(has_value):
                stack = with_top(stack, stack[-1].knowing(has_value, EXPORTED))
    return stack


class Structure(Standpoint):
    def _ended(self, stack: Stack, depth: int) -> Stack:
        while len(stack) > depth:
            block, stack = stack[-1], popped(stack)
            if block.kind == "wlog":
                stack = self._with_mirror_image(stack, block)
            elif block.is_absurd:
                stack = _with_values_known(stack, block)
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

    def _label(self, mark: str) -> None:
        if mark in ("turn", "base", "step", "hypothesis") and not (mark == "step" and "hypothesis" in self.marks):
            top = self.stack[-1]
            is_under_hypothesis = self.induction and top.kind != "proof" and not top.values and not top.is_finished
            if not (mark == "step" and is_under_hypothesis):
                self._end(1)
            self._forget_values()
        elif mark in ("case", "subcase"):
            self._end(self._depth_of(mark))
        elif mark in ("otherwise", "second case", "first case"):
            self._other_case(mark)
            return
        if mark == "base" and self.induction:
            self.induction.has_base = True
        self.is_argued |= mark == "reason"
        self.marks.add(mark)

    def _other_case(self, mark: str) -> None:
        depth = self._depth_of(*CASES, "suppose")
        if mark == "otherwise" and depth < len(self.stack):
            self._end(depth)
            self._open("if", Claim((), negated(self.stack[-1].entries[-1].condition), self.stack[-1].environment))
        elif mark != "otherwise" and self.disjunction:
            self._end(self._depth_of("case") if mark == "second case" else len(self.stack))
            self._open("case", Claim((), self.disjunction.parts[-(mark == "second case")], self.stack[-1].environment))
        else:
            raise MeaningError("it is not clear which case this is")

    def _forget_values(self) -> None:
        self.stack = tuple(block._replace(values={}) for block in self.stack)

    def _open(self, kind: str, claim: Claim) -> None:
        if len(self.stack) > MOST_BLOCKS:
            raise MeaningError(f"at most {MOST_BLOCKS} assumptions can be open at once", code="limit")
        block = Block(kind, claim.environment, claim.variables, values=self.stack[-1].values)
        for condition in conjuncts(claim.body):
            block = block.knowing(condition, ASSUMED)
        self.stack = (*self.stack, block)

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

    def _assume(self, piece: Piece) -> Iterator[Claim]:
        """Gives what has to be justified: that there is something to choose."""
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
        if plain and has_equation(rest, self.known):  # "suppose that n is even, with n = 2k"
            yield from self._suppose(Claim((), both(*plain), self.stack[-1].environment), kind)
            claim, kind = claim._replace(body=rest), "let"
        yield from self._suppose(claim, kind)

    def _suppose(self, claim: Claim, kind: str) -> Iterator[Claim]:
        self.is_argued |= claim.body != TRUE
        if kind == "wlog" and self._can_choose_again(claim):
            self._add(claim, WITNESSED)
        elif kind == "choose" and claim.variables and not self.induction and not self.goal.supposes(claim.body):
            yield claim
        elif kind not in ("case", "subcase", "contrary") and self._is_no_assumption(claim, kind):
            self._add(claim, WITNESSED, is_given=not claim.variables)
        else:
            self._shadow(claim.variables)
            self._open("let" if kind in ("take", "choose") or (claim.variables and kind == "suppose") else kind, claim)

    def _is_no_assumption(self, claim: Claim, kind: str) -> bool:
        """It repeats a hypothesis, or gives a name to something that there is."""
        if claim.variables:
            is_ground = len(claim.variables) == 1 and len(free_variables(claim.body)) == 1
            if (
                self.induction
                or self.goal.supposes(claim.body)
                or not has_equation(claim.body, self.known | ({claim.variables[0].text} if is_ground else set()))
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
            is_spent = block.is_finished and block.kind not in ("case", "wlog") and not (is_needed and kind == "if")
            is_left = not is_needed and (block.kind == "if" or (block.kind == "suppose" and "instead" in self.marks))
            if not (is_spent or is_left or (block.kind == "suppose" and self._excludes(block, raw))):
                break
            self._end(len(self.stack) - 1)

    def _excludes(self, block: Block, raw: Term) -> bool:
        claim = self._read(raw, assumed=True)
        apart = [part for part in conjuncts(claim.body) if block.names.isdisjoint(free_variables(part))]
        return bool(Prover([block.assumption, *apart]).derivation(FALSE, Strength.ALGEBRA))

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
