"""Sequencing rules, which say what a morpheme may follow."""

from rheme.features.typed_codec import Encoder

from .constraints import Constraints, Path, Scope
from .modules import CompiledRule
from .nodes import Errors, Node, Problem
from .paradigms import LEXICAL
from .rules import RUN, Part, PlainRule, parts_of
from .signature import Signature
from .solving import Solver

PAIR = Part("*pair*", RUN + "sequence")  # the mother of every sequencing rule


def sequencing_rules(signature: Signature, rules: list[CompiledRule], complete: bool) -> list[CompiledRule]:
    """With the rules of the paradigms before them; none if the grammar has no sequencing rules."""
    if not signature.lists["sequence"]:
        return []
    solver = Solver(signature, Encoder())
    found = [rule for rule in rules if rule.daughters and rule.daughters[0].startswith(LEXICAL)]
    lexical = {rule.mother for rule in found}
    for _, node, errors in signature.lists["sequence"]:
        with errors.caught(node):
            if rule := _lower(node, signature, errors, lexical if complete else None):
                symbols = tuple(part.symbol for part in rule.daughters)
                variables, patterns = solver.patterns(rule)
                found.append(
                    CompiledRule(rule.name, 0, PAIR.symbol, symbols, variables, patterns, rule.bodies, 1, (), (), False)
                )
    return found


def _lower(node: Node, signature: Signature, errors: Errors, lexical: set[str] | None) -> PlainRule | None:
    name, daughters, suite = node.children
    if len(daughters.children) != 2:
        remedy = "Name what comes first, and what may follow it: `stem:Verb ending:Auxiliary`."
        raise Problem("syntax", name, "a sequencing rule has two daughters", remedy)
    parts = [part for part, _ in parts_of(daughters.children, PAIR, signature, errors)]
    if len(parts) != 2:
        return None
    for _, symbol, mark in (daughter.children for daughter in daughters.children):
        if mark is not None:
            raise Problem("misplaced", mark, f"a sequencing rule takes no `{mark}`", "Write a rule for each pair.")
        if symbol.kind == "STRING" or (lexical is not None and symbol not in lexical):
            message = f"`{name}` can never apply: {symbol} is not the category of a paradigm"
            raise Problem("never-applies", symbol, message, "A sequencing rule sees only the entries of the lexicon.")
    constraints = Constraints(signature, errors)
    scope: Scope = {part.name: Path(part.name, (), part.symbol) for part in parts}
    for statement in suite.children:
        if statement.data in ("body", "weight", "lenient"):
            raise Problem("misplaced", statement, "a sequencing rule has only constraints", "Move this to a rule.")
    constraints.add(suite.children, scope)
    for equation in constraints.equations:
        if equation.path.in_meaning:
            remedy = "Use a feature of the category."
            raise Problem("misplaced", equation.syntax, "a sequencing rule cannot test a meaning", remedy)
    return PlainRule(str(name), name, parts, PAIR, constraints.equations)
