"""Clauses, connectives, and quantifiers that stand outside a clause."""

from rheme.processes import Argument, current, splice

from ..terms import (
    TRUE,
    MeaningError,
    Term,
    both,
    conjuncts,
    free_variables,
    fresh,
    joined,
    make,
    negated,
    quantified,
    rewritten,
    substituted,
    subterms,
    written_name,
)
from .context import context, puzzled, rule
from .places import slot_of
from .predicates import auxiliary, noun_predicate
from .quantifiers import Determiner
from .values import Complement, Declared, Description, Entry, Group, Predicate, one

UNKNOWNS = "xyz"


@rule("clause", "subjunctive", "infinitive_proposition", "aim", "verbless")
def form_relation(subject: Group, said: Predicate) -> Term:
    formula = said.of(subject)
    if said.word and said.word.span[0]:
        context().places[formula] = said.word.span[0]
    return formula


@rule()
def combined(first: Group, second: Group) -> Term:
    """It only brings two things up, for "the sum" to refer to."""
    _bound(Group((first, second)))
    return TRUE


@rule()
def small_subject(symbols: Declared, _: Entry | None = None) -> Group:
    if symbols.formula != TRUE:
        raise MeaningError("a formula is followed by words that do not belong to it")
    return Group(symbols.terms)


@rule()
def verbless_kind(subject: Group, kind: Group) -> Term:
    if not all(isinstance(member, Description) for member in kind.members):
        raise MeaningError("a verb is missing")
    return noun_predicate(kind).of(subject)


@rule("likewise", "likewise_later")
async def likewise(*parts: Argument) -> Term:
    """ "so is mn" says what the clause before it does."""
    [subject] = [value for part in parts if isinstance(value := await part, Group)]
    return (await _said_before()).of(subject)


async def _said_before() -> Predicate:
    for process in current().to_the_left():
        if process.program is form_relation:
            said: Predicate = await process.arguments[1]
            return said
    raise puzzled("no clause comes before this one", "incomplete")


@rule()
async def left_out(operator: Argument) -> Predicate:
    """ "If neither a nor b is even, then a + b is"."""
    said = await _said_before()
    return auxiliary(await operator, said.affirmed or said)


rule("negation", "denial")(negated)


def _junction(symbol: str, first: Term, second: Term) -> Term:
    return Term(symbol, (first, second))


@rule("conjoined", "disjoined", "continued", "parallel", "resumed")
def joined_claims(first: Term, junction: Entry, second: Term) -> Term:
    return _junction(junction.means, first, second)


@rule()
def listed_claims(first: Term, rest: Term) -> Term:
    if rest.symbol not in ("and", "or"):
        raise MeaningError("a list needs `and` or `or` before its last member")
    return _junction(rest.symbol, first, rest)


@rule("run_on", "restricted")
def restricted(statement: Declared, condition: Term) -> Term:
    return _junction("and", statement.formula, condition)


@rule()
def conditional_claim(word: Entry, condition: Term, consequence: Term) -> Term:
    return connected(condition, word, consequence)


@rule("implication", "equivalent", "equivalent_to_list", "outer_connective", "condition_is")
def connected(first: Term, word: Entry, second: Term) -> Term:
    formula = word(first, second)
    if second.symbol == formula.symbol == "iff":  # "A ⇔ B ⇔ C"
        return _junction("and", make("iff", first, second.parts[0]), second)
    return formula


@rule()
def condition_for(word: Entry, goal: Term, condition: Term) -> Term:
    return connected(condition, word, goal)


@rule("in_order", "it_suffices")
def in_order(goal: Term, word: Entry, condition: Term) -> Term:
    return connected(condition, word, goal)


@rule()
def must_be(goal: Term, condition: Term) -> Term:
    return make("implies", goal, condition)


@rule()
def being(condition: Predicate, word: Entry, goal: Predicate) -> Term:
    thing = one(fresh())
    return quantified("forall", thing.terms, TRUE, connected(condition.of(thing), word, goal.of(thing)))


def _bound(things: Group) -> None:
    """A phrase after "for" or "there is" must have put a quantifier above."""
    for term in things.terms:
        if term.symbol != "parentheses" and term.text not in context().quantifiers:
            raise MeaningError("a variable is needed after `for` and `there is`")


@rule("binding", "inverted_binding")
def binding(things: Group, body: Term) -> Term:
    _bound(things)
    if not any(map(written_name, things.terms)) and not set(things.terms) & set(subterms(body)):
        raise MeaningError("nothing is said of what follows `for`")
    return body


@rule()
def inverted_clause(operator: Entry, subject: Group, said: Predicate) -> Term:
    return auxiliary(operator, said).of(subject)


@rule("late_binding", "late_binding_aside")
def late_binding(body: Term, things: Group) -> Term:
    if any(part.symbol == "lambda" and set(part.parts[2:]) & set(things.terms) for part in subterms(body)):
        raise MeaningError("this quantifier belongs to the definition before it")
    return binding(things, body)


@rule("proviso", "long_proviso")
def proviso(body: Term, condition: Term) -> Term:
    """It belongs to the equation or the form that it follows, and so is under the subject's quantifier."""
    inner = body
    while inner.symbol in ("forall", "generic", "exists", "not", "by"):
        inner = inner.parts[inner.symbol not in ("not", "by")]
    if inner is not body and (
        inner.symbol == "form"
        or (inner.symbol == "or" and inner.parts[0].symbol == "form")
        or (inner.symbol == "=" and body.symbol in ("forall", "generic"))
    ):
        return rewritten(body, lambda part: proviso(inner, condition) if part is inner else None)
    return make("where", body, _declaring(condition))


def _declaring(condition: Term) -> Term:
    """In "where a ∈ ℤ is even", a is the variable that is being explained."""
    if condition.symbol == "generic" and all(written_name(one) for one in condition.parts[2:]):
        return both(*map(_declaring, condition.parts[:2]))
    return condition.with_parts(map(_declaring, condition.parts)) if condition.symbol == "and" else condition


@rule()
def and_conversely(head: Term) -> Term:
    if head.symbol in ("forall", "generic"):
        return head.with_parts([head.parts[0], and_conversely(head.parts[1]), *head.parts[2:]])
    if head.symbol not in ("implies", "if"):
        raise MeaningError("only a conditional has a converse")
    return head._replace(symbol="iff")


@rule()
def with_equality(inequality: Term, word: Entry, condition: Term) -> Term:
    if inequality.symbol not in ("<=", ">="):
        raise MeaningError("`with equality` needs an inequality before it")
    return both(inequality, connected(make("=", *inequality.parts), word, condition))


@rule()
def only_if_first(condition: Term, claim: Term) -> Term:
    return make("if", condition, claim)


@rule("existence_of", "witnessed", "witnessed_series", "witnessed_equivalence")
async def assume_quantifier(word: Argument, things: Argument, body: Argument | None = None) -> Term:
    """The paper's ASSUME!QUANT. A denial goes above the quantifiers that the noun phrase has put there."""
    _bound(await things)
    if (await word).templates[0].term.symbol == "not":
        outermost = current()
        while outermost.superior and outermost.superior.name == "quantify":
            outermost = outermost.superior
        splice(*slot_of(outermost), negated)
    return await body if body else TRUE


@rule("existence_after", "witnessed_after")
async def existence_after(things: Argument, word: Argument, body: Argument | None = None) -> Term:
    return await assume_quantifier(word, things, body)


@rule("quantified", "quantified_in_parentheses")
def signed_quantifier(sign: Entry, symbols: Declared, body: Term) -> Term:
    if any(term.symbol != "variable" for term in symbols.terms):
        raise MeaningError("only a variable can be quantified", sign.span)
    formula = quantified(sign.means.replace("no", "exists"), symbols.terms, symbols.formula, body, "1")
    return negated(formula) if sign.means == "no" else formula


@rule()
def solutions(equation: Declared, determiner: Determiner, *rest: Predicate | Complement | Declared) -> Term:
    names = [
        one for part in rest if isinstance(part, Declared) for one in free_variables(make("list", *part.terms)).values()
    ]
    free = {name: one for name, one in free_variables(equation.formula).items() if name not in context().memory.known}
    unknowns = Group(tuple(names or (one for name, one in free.items() if name in UNKNOWNS or len(free) == 1)))
    force = {"a": "exists", "any": "exists"}.get(determiner.force, determiner.force)
    if not unknowns.members or force in ("the", "forall", "both", "either", "neither", "not forall"):
        raise MeaningError("it is not clear what is to be solved for")
    kinds = [
        part.formula
        if isinstance(part, Declared)
        else part.of(unknowns)
        if isinstance(part, Predicate)
        else unknowns.distributed(lambda unknown: make("in", unknown, part.group.terms[0]))  # noqa: B023
        for part in rest
    ]
    symbol, amount = force.removeprefix("not "), str(determiner.amount)
    formula = quantified(symbol, unknowns.terms, both(*kinds), equation.formula, amount)
    return negated(formula) if force.startswith("not ") else formula


@rule()
def only_subjects(description: Description, said: Predicate) -> Term:
    """ "Only odd integers have odd squares" is about integers."""
    head, noun = description.head, description.noun
    is_narrowed = noun and (len(description.words) > 1 or description.modified) and noun.template(frozenset())
    kind = head.distributed(noun.__call__) if noun and is_narrowed else TRUE
    return quantified("forall", head.terms, kind, make("implies", said.of(head), description.holds(head, None)))


@rule()
def owned_only(determiner: Determiner, description: Description, verb: Entry, things: Group) -> Term:
    if determiner.owner is None:
        raise MeaningError("`only` needs `the` or an owner")
    return the_only(description, verb, things, determiner.owner)


@rule()
def the_only(description: Description, _: Entry, things: Group, owner: Group | None = None) -> Term:
    [head], fits = description.head.terms, description.holds(description.head, owner)
    values = things._replace(joint="and").terms
    said = both(*(part for part in conjuncts(fits) if part != make("natural", head)))  # that goes without saying
    each = [substituted(said if value.text.isdigit() else fits, {head.text: value}) for value in values]
    return both(*each, quantified("forall", [head], fits, joined("or", [make("=", head, value) for value in values])))


@rule()
def exception(things: Group, body: Term) -> Term:
    if body.symbol != "forall" or len(body.parts) != 3:
        raise MeaningError("an exception needs a claim about every one of something")
    restriction, claim, variable = body.parts
    unlike = [negated(make("=", variable, term)) for term in things.terms]
    return quantified("forall", [variable], both(restriction, *unlike), claim)
