"""Formulas. Signs with several uses, such as `-`, `×` and juxtaposition, are told apart when the sorts are known."""

from itertools import pairwise

from ..templates import Template
from ..terms import TRUE, MeaningError, Term, both, free_variables, fresh, make, quantified, variable
from .context import context, rule
from .sums import DOTS, with_dots
from .values import Declared, Entry

Link = tuple[Entry, Term]
SPREADING = ("in", "subset", "included")


def _index(index: Term) -> str:
    if index.symbol not in ("variable", "numeral"):
        raise MeaningError("only a numeral or a letter can be a subscript")
    return index.text


@rule()
def subscripted(letter: Term, index: Term) -> Term:
    if letter.text in "iI" and index.symbol == "variable" and index.text.isupper():
        return make("identity", index)
    return variable(f"{letter.text}_{_index(index)}")


@rule()
def primed(head: Term) -> Term:
    return variable(head.text + "'")


@rule()
def constant_value(word: Entry) -> Term:
    return word(TRUE)


@rule("indexed_value", "prefixed", "signed_value")
def prefixed(word: Entry, operand: Term) -> Term:
    return word(operand)


@rule()
def postfixed(operand: Term, word: Entry) -> Term:
    return word(operand)


@rule("one_expression", "two_variables")
def expressions(*terms: Term) -> tuple[Term, ...]:
    return terms


@rule("more_expressions", "more_variables")
def more_expressions(first: Term, rest: tuple[Term, ...]) -> tuple[Term, ...]:
    return (first, *rest)


@rule()
def parenthesised(parts: tuple[Term, ...]) -> Term:
    return Term("parentheses", parts)


@rule()
def bracketed(parts: tuple[Term, ...]) -> Term:
    return Term("brackets", parts)


@rule()
def closed_below(low: Term, high: Term) -> Term:
    return Term("interval", (low, high), "[)")


@rule()
def closed_above(low: Term, high: Term) -> Term:
    return Term("interval", (low, high), "(]")


@rule()
def enumeration(parts: tuple[Term, ...] = ()) -> Term:
    return Term("enumeration" if parts else "empty", parts)


@rule()
def set_builder(symbol: Declared, condition: Term) -> Term:
    """`{x ∈ A | P}` binds x, and `{2k | k ∈ ℤ}` the variables that it and its condition share."""
    element = symbol.terms[0]
    described = free_variables(both(symbol.formula, condition))
    own = [one for name, one in free_variables(element).items() if name in described]
    if not own:
        raise MeaningError("a set builder needs a variable")
    return quantified("builder", own, both(symbol.formula, condition), element)


@rule()
def magnitude(inner: Term) -> Term:
    return make("abs", inner)


@rule()
def call(word: Entry, parts: tuple[Term, ...]) -> Term:
    if (len(parts) > 1) != ("of" in word.templates[0].roles):
        raise MeaningError(f"`{word}` does not take {len(parts)} arguments", word.span)
    result = word(parts[0], *parts[1:2])
    return call(word, (result, *parts[2:])) if parts[2:] else result


@rule()
def fraction(above: Term, below: Term) -> Term:
    return make("/", above, below)


@rule()
def overlined(operand: Term) -> Term:
    return make("complement", operand)


@rule()
def exponentiation(base: Term, *rest: Entry | Term) -> Term:
    sign, exponent = rest[0], rest[-1]
    assert isinstance(exponent, Term)
    return make("^", base, sign(exponent) if isinstance(sign, Entry) else exponent)


@rule()
def juxtaposed(left: Term, right: Term) -> Term:
    if left.symbol == "numeral" and right.symbol == "/" and not free_variables(right):
        raise MeaningError("a numeral before a fraction may be a sum or a product")
    return Term("juxtaposition", (*left.parts, right) if left.symbol == "juxtaposition" else (left, right))


@rule("met", "added", "multiplied")
def operated(left: Term, operator: Entry, *rest: Entry | Term) -> Term:
    sign, right = rest[0], rest[-1]
    assert isinstance(right, Term)
    if left.symbol == "+" == operator.lemma and left.parts[1] == DOTS:
        return with_dots(left, right)
    return operator(left, sign(right) if isinstance(sign, Entry) else right)


@rule()
def reduced(left: Term, right: Term) -> Term:
    return make("mod", left, right)


@rule("link", "residue")
def link(relator: Entry, right: Term) -> Link:
    return relator, right


@rule()
def chain(first: Term, *links: Link) -> Declared:
    terms = [first, *(right for _, right in links)]
    steps = {word(*pair): word.span[0] for (word, _), pair in zip(links, pairwise(terms), strict=True)}
    context().places |= steps
    formula = both(*steps)
    if len(links) > 1:
        return Declared((terms[1] if not free_variables(first) else first,), formula)
    return joint_chain((first,), links[0])


@rule()
def joint_chain(terms: tuple[Term, ...], link: Link) -> Declared:
    word, right = link
    if len(set(terms)) < len(terms):
        raise MeaningError("a list names the same thing twice")
    spread = (lambda term: word(term, right)) if word.templates[0].term.symbol in SPREADING else None
    return Declared(terms, both(*(word(term, right) for term in terms)), spread)


@rule()
def bounded_jointly(bound: Term, relator: Entry, terms: tuple[Term, ...], *links: Link) -> Declared:
    directions = {word.templates[0].term.symbol[0] for word in (relator, *(word for word, _ in links))}
    if free_variables(bound) or directions not in ({"<"}, {">"}) or len(set(terms)) < len(terms):
        raise MeaningError("a comma cannot stand in this formula")
    return Declared(terms, both(*(chain(bound, (relator, term), *links).formula for term in terms)))


@rule()
def joint_values(first: Term, rest: tuple[Term, ...], link: Link) -> Declared:
    return joint_chain((first, *rest), link)


@rule("typing", "joint_typing")
def typing(functions: Term | tuple[Term, ...], source: Term, target: Term) -> Declared:
    terms = (functions,) if isinstance(functions, Term) else functions
    return Declared(terms, both(*(make("maps", function, source, target) for function in terms)))


@rule()
def juxtaposed_relation(left: Term, relation: Term, right: Term) -> Declared:
    return Declared((left,), make("related", relation, left, right))


@rule("tilde_relator", "indexed_tilde")
def tilde_relator(sign: Entry, index: Term | None = None) -> Entry:
    relation = variable(sign.lemma + (f"_{_index(index)}" if index else ""))
    term = make("related", relation, variable("it"), variable("of"))
    return sign._replace(templates=(Template(term, frozenset({"it", "of"})),))


@rule()
def named_relator(name: Term) -> Entry:
    return tilde_relator(Entry(name.text, "tilde", "", {}, (), (0, 0)))


@rule()
def relation_sign(sign: Entry) -> Declared:
    left, right = fresh(), fresh()
    body = sign(left, right)
    return Declared((body.parts[0] if body.symbol == "related" else quantified("lambda", (left, right), TRUE, body),))


@rule()
def congruences(first: Term, *rest: Link | Term) -> Declared:
    links = [part for part in rest if not isinstance(part, Term)]
    modulus, terms = rest[-1], [first, *(right for _, right in links)]
    assert isinstance(modulus, Term)
    formulas = []
    for (word, _), (left, right) in zip(links, pairwise(terms), strict=True):
        is_equation = word.lemma == "=" and any(other.lemma != "=" for other, _ in links)
        values = {"it": left, "of": right, "modulo": modulus}
        formulas.append(make("=", left, right) if is_equation else word.templates[0].filled(values))
    return Declared((first,), both(*formulas))


@rule()
def formula(statement: Declared) -> Term:
    return statement.formula


@rule()
def plain_symbol(term: Term) -> Declared:
    return Declared((term,))


@rule()
def alternative_symbols(first: Term, second: Term) -> Declared:
    return Declared((make("either", first, second),))


@rule()
def declared_symbol(statement: Declared) -> Declared:
    return statement


@rule("paired_symbols", "symbols_with_commas", "listed_symbols")
def listed_symbols(first: Declared, rest: Declared) -> Declared:
    """In "a, b and c ∈ ℤ", all three are integers."""
    spread = rest.spread if first.formula == TRUE else None
    own = both(*map(spread, first.terms)) if spread else first.formula
    return Declared(first.terms + rest.terms, both(own, rest.formula), spread)
