"""Functions and relations on numbers that a formula defines. What is said of them is spelt out with that formula."""

from collections.abc import Mapping

from .templates import fill
from .terms import (
    TRUE,
    MeaningError,
    Term,
    both,
    fresh,
    make,
    quantified,
    renamed_apart,
    rewritten,
    substituted,
    subterms,
)

NUMBER_SETS = frozenset({"naturals", "integers", "rationals", "reals", "positives", "negatives", "interval"})
CONVENTIONAL = {"N": "naturals", "Z": "integers", "Q": "rationals", "R": "reals"}
PROPERTIES = {
    "injective": "(forall x y (and (in x A) (in y A)) (implies (= (app it x) (app it y)) (= x y)))",
    "surjective": "(forall y (in y B) (exists x (in x A) (= (app it x) y)))",
    "bijective": "(and (injective it) (surjective it))",
    "reflexive": "(forall x (in x A) (related it x x))",
    "symmetric": "(forall x y (and (in x A) (in y A)) (implies (related it x y) (related it y x)))",
    "antisymmetric": "(forall x y (and (in x A) (in y A)) (implies (and (related it x y) (related it y x)) (= x y)))",
    "transitive": "(forall x y z (and (in x A) (in y A) (in z A))"
    " (implies (and (related it x y) (related it y z)) (related it x z)))",
    "equivalence": "(and (reflexive it) (symmetric it) (transitive it))",
    "order": "(and (reflexive it) (antisymmetric it) (transitive it))",
    "function": "(true)",
    "relation": "(true)",
}
UNSTATED = make("unstated")


def concretes_in(formula: Term) -> dict[str, Term]:
    """By name, `concrete(lambda, domain, codomain)` for each that is defined on numbers."""
    atoms = [*subterms(formula)]
    found = {}
    for name, rule in (atom.parts for atom in atoms if atom.symbol == "defined"):
        ends = [atom.parts[1:] for atom in atoms if atom.symbol == "maps" and atom.parts[0] == name]
        ends += [atom.parts[1:] * 2 for atom in atoms if atom.symbol == "=" and atom.parts[0] == make("carrier", name)]
        source, target = (_conventional(end) for end in (ends[0] if ends else (UNSTATED, UNSTATED)))
        if source == UNSTATED or any(
            part.symbol in (*NUMBER_SETS, "numeral", "integer", "natural", "real", "rational")
            for part in subterms(source)
        ):
            found[name.text] = make("concrete", rule, source, target)
    return found


def with_definitions(formula: Term, known: Mapping[str, Term]) -> Term:
    """Once f : ℝ → ℝ has been supposed, the first equation `f(x) = ...` defines it."""
    typings = [atom.parts for atom in subterms(formula) if atom.symbol == "maps"]
    pending = [
        name for name, source, _ in typings if _conventional(source).symbol in NUMBER_SETS and name.text not in known
    ]

    def supposed(term: Term) -> Term | None:
        equation = term.parts[1] if term.symbol == "forall" and len(term.parts) == 3 else term
        if equation.symbol == "=" and equation.parts[0].symbol == "juxtaposition":
            (name, argument, *more), body = equation.parts[0].parts, equation.parts[1]
            is_head = name in pending and not more and [part.symbol for part in argument.parts] == ["variable"]
            if is_head and name not in subterms(body) and argument.parts[0] in subterms(body):
                pending.remove(name)
                return make("defined", name, quantified("lambda", argument.parts, TRUE, body))
        return None if term.symbol == "and" else term

    def within(term: Term) -> Term:
        if term.symbol not in ("implies", "forall"):
            return term
        return term.with_parts([rewritten(term.parts[0], supposed), within(term.parts[1]), *term.parts[2:]])

    return within(formula) if pending else formula


def _conventional(term: Term) -> Term:
    return make(CONVENTIONAL[term.text]) if term.text in CONVENTIONAL else term


def spelt_out(formula: Term, concretes: Mapping[str, Term]) -> Term:
    def change(term: Term) -> Term | None:
        if term.symbol == "variable":
            return concretes.get(term.text)
        if not term.parts or term.symbol == "concrete":
            return term
        if term.symbol in ("forall", "exists"):
            variables = [one for one in term.parts[2:] if one.text not in concretes]
            restriction, body = (rewritten(part, change) for part in term.parts[:2])
            plain = both(restriction, body) if term.symbol == "exists" else make("implies", restriction, body)
            return quantified(term.symbol, variables, restriction, body) if variables else plain
        if term.symbol == "upon":
            said, carrier = term.parts
            [relation] = said.parts
            if relation.symbol != "lambda" and relation.text not in concretes:
                return both(make("=", make("carrier", relation), carrier), said)
            rule = relation if relation.symbol == "lambda" else concretes[relation.text].parts[0]
            return rewritten(said.with_parts([make("concrete", rule, carrier, carrier)]), change)
        result = _unfolded(term.with_parts([rewritten(part, change) for part in term.parts]))
        return rewritten(result, change) if term.symbol in PROPERTIES and result.symbol != term.symbol else result

    return rewritten(formula, change)


def _applied(concrete: Term, arguments: tuple[Term, ...]) -> Term:
    _, body, *parameters = renamed_apart(concrete.parts[0]).parts
    if len(parameters) != len(arguments):
        raise MeaningError(f"the function is defined for {len(parameters)} arguments")
    values = {one.text: make("parentheses", value) for one, value in zip(parameters, arguments, strict=True)}
    return substituted(body, values)


def _unfolded(term: Term) -> Term:
    symbol, parts = term.symbol, term.parts
    if symbol == "juxtaposition":
        return _with_applications(term)
    if symbol == "in" and parts[1].symbol == "concrete" and parts[0].symbol == "parentheses":
        return _applied(parts[1], parts[0].parts)
    if symbol == "defined" and parts[0].symbol != "concrete":
        return _as_condition(*parts)
    if symbol == "=" and parts[0].symbol == "declared":
        return TRUE if parts[0].parts[0] == _conventional(parts[1]) else make("=", parts[0].parts[0], parts[1])
    if parts[0].symbol != "concrete":
        return term
    concrete, (_, source, target) = parts[0], parts[0].parts
    if symbol in ("app", "related"):
        return _applied(concrete, parts[1:])
    if symbol == "parentheses" and len(parts) == 1:
        return concrete
    if symbol == "compose" and parts[1].symbol == "concrete":
        inner, source, _ = parts[1].parts
        rule = inner.with_parts([TRUE, _applied(concrete, inner.parts[1:2]), *inner.parts[2:]])
        return make("concrete", rule, source, target)
    if symbol == "defined" or (symbol == "maps" and tuple(map(_conventional, parts[1:])) == (source, target)):
        return TRUE
    if symbol in ("domain", "codomain") and source != UNSTATED:
        return source if symbol == "domain" else target
    if symbol in ("image", "preimage"):
        value = _applied(concrete, (own := fresh(),))
        inside = make("in", own if symbol == "image" else value, parts[1])
        within = TRUE if source == UNSTATED else make("in", own, source)
        return quantified("builder", [own], both(within, inside), value if symbol == "image" else own)
    if symbol == "carrier":
        return make("declared", source)
    if symbol not in PROPERTIES or (source == UNSTATED and symbol not in ("function", "relation")):
        raise MeaningError("this cannot be said of a function or relation that a formula gives, or needs its domain")
    return fill(PROPERTIES[symbol], it=concrete, A=source, B=target)


def _with_applications(term: Term) -> Term:
    factors: list[Term] = []
    for factor in term.parts:
        argument = factor.parts[0] if factor.symbol == "^" else factor
        if factors and factors[-1].symbol == "concrete" and argument.symbol == "parentheses":
            value = make("parentheses", _applied(factors.pop(), argument.parts))
            factor = factor.with_parts([value, factor.parts[1]]) if factor.symbol == "^" else value
        factors.append(factor)
    return term.with_parts(factors) if len(factors) > 1 else factors[0]


def _as_condition(name: Term, rule: Term) -> Term:
    _, body, *parameters = rule.parts
    if len(parameters) == 1:
        equation = make("=", make("app", name, *parameters), body)
        return quantified("forall", parameters, make("in", *parameters, make("domain", name)), equation)
    inside = both(*(make("in", one, make("carrier", name)) for one in parameters))
    return quantified("forall", parameters, inside, make("iff", make("related", name, *parameters), body))
