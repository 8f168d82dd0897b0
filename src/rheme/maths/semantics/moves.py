"""What sentences do: claim, suppose, take and define."""

from typing import Any, NamedTuple

from rheme.processes import Argument, terminate

from ..terms import TRUE, MeaningError, Term, both, conjuncts, free_variables, fresh, make, quantified
from .context import Series, context, rule
from .places import earlier_phrases
from .values import Complement, Declared, Description, Entry, Group, Move, Predicate, one


class Coined(NamedTuple):
    word_class: str
    name: str
    complement: Complement | None = None
    noun: Entry | None = None


@rule()
def claiming(claim: Term) -> Move:
    return Move("claim", claim)


@rule("supposing", "taking", "taking_remarked")
def supposing(word: Entry, claim: Term) -> Move:
    if word.means in ("let", "choose") and (name := _new_function(claim)):
        return defining(_defined(name, claim))
    return Move("assume", claim, word.means)


def _new_function(claim: Term) -> Term | None:
    """The f of `f(x) = 2x + 1`, if neither it nor x stands for anything yet."""
    if claim.symbol != "=" or claim.parts[0].symbol != "juxtaposition":
        return None
    (name, argument, *more), used = claim.parts[0].parts, free_variables(claim.parts[1])
    if more or name.symbol != "variable" or argument.symbol != "parentheses" or name.text in used:
        return None
    is_rule = all(part.symbol == "variable" and part.text in used for part in argument.parts)
    return name if is_rule and context().memory.known.isdisjoint(free_variables(claim.parts[0])) else None


@rule()
def defining(claim: Term) -> Move:
    return Move("assume", claim, "choose")


@rule()
def taken(things: Group) -> Term:
    return Term("taken", tuple(term for term in things.terms if term.text not in context().quantifiers))


@rule("sequence_named", "sequence_taken")
async def sequence(*parts: Argument) -> Move:
    values = [await part for part in parts]
    await earlier_phrases()
    kind = next((value for value in values if isinstance(value, Description)), None)
    listed = next((value.terms for value in values if isinstance(value, Declared)), ())
    listed = kind.head.terms if kind and kind.named else listed
    context().series = Series(listed, 0, kind)
    return Move("assume", kind.holds(Group(listed), None) if kind and listed else Term("taken", listed))


@rule()
async def sequence_begun(_: Argument, shown: Argument, noun: Argument) -> Move:
    """The members are named as its first ones are."""
    names, kind = [term.text for term in await shown], await noun
    await earlier_phrases()
    letter, _sign, first = names[0].partition("_")
    if not first.isdigit() or names != [f"{letter}_{int(first) + n}" for n in range(len(names))]:
        raise MeaningError("the members of a sequence need one letter, with subscripts that count up")
    context().series = Series((), int(first) - 1, kind, letter)
    return Move("assume", Term("taken"))


@rule()
def calling(things: Group, names: Declared) -> Move:
    if len(things.terms) != len(names.terms) or names.formula != TRUE:
        raise MeaningError("each thing needs one name")
    return Move("assume", both(*(make("=", *pair) for pair in zip(names.terms, things.terms, strict=True))))


@rule()
def given_first(formula: Term, rest: tuple[Move, ...]) -> tuple[Move, ...]:
    return Move("assume", formula, "let"), *rest


@rule()
def one_move(move: Move) -> tuple[Move, ...]:
    return (move,)


@rule()
def moves(first: Move, rest: tuple[Move, ...]) -> tuple[Move, ...]:
    return (first, *rest)


@rule()
def coined_adjective(name: str, complement: Complement | None = None) -> Coined:
    return Coined("adjective", name, complement)


@rule()
def coined_attribute(name: str, noun: Entry) -> Coined:
    return Coined("adjective", name, None, noun)


@rule()
def coined_noun(_: Any, name: str, complement: Complement | None = None) -> Coined:
    return Coined("noun", name, complement)


@rule("called_so", "we_call", "we_say")
def called_so(subject: Group, *rest: Any) -> Term:
    """An atom whose text is the word's class, its name, and the role of its second argument."""
    coined: Coined = rest[-1]
    terms, role = subject.terms, "to" * (len(subject.terms) > 1)
    if coined.complement:
        terms, role = (*terms, *coined.complement.group.terms), coined.complement.role
    if len(terms) > 2 or any(term.symbol != "variable" for term in terms):
        raise MeaningError("a definition is about one variable, or two")
    word_class = "symmetric" if len(subject.terms) > 1 else coined.word_class
    atom = Term("coined", terms, f"{word_class}|{coined.name}|{role}")
    return make("where", atom, coined.noun(terms[0])) if coined.noun else atom


@rule()
def we_say_verb(subject: Group, name: str, thing: Group) -> Term:
    return called_so(subject, Coined("verb", name, Complement("object", thing)))


@rule()
def definition(definiendum: Term, meaning: Term) -> Move:
    atom, kind = definiendum.parts if definiendum.symbol == "where" else (definiendum, TRUE)
    return Move("define", make("iff", atom, both(kind, meaning)))


@rule()
def definition_by_kind(_: Any, name: str, *rest: Any) -> Move:
    thing, is_adjective = one(fresh()), len(rest) > 1
    atom = called_so(
        thing, Coined("adjective" if is_adjective else "noun", name, None, rest[0] if is_adjective else None)
    )
    return definition(atom, rest[-1].of(thing)).changed(lambda body: quantified("forall", thing.terms, TRUE, body))


def _defined(name: Term, rule: Term) -> Term:
    """`f(x) = 2x` or `x ∼ y iff ...` as what the name stands for."""
    while rule.symbol in ("forall", "loose", "given"):
        rule = rule.parts[1]
    if rule.symbol in ("=", "iff", "if", "provided"):
        left, body = rule.parts
        while body.symbol in ("forall", "loose") and set(body.parts[2:]) <= set(left.parts[1:]):
            body = body.parts[1]
        is_applied = left.symbol == "juxtaposition" and len(left.parts) == 2 and left.parts[1].symbol == "parentheses"
        if left.symbol == "in" and left.parts[0].symbol == "parentheses":
            left = make("related", left.parts[1], *left.parts[0].parts)
        parameters = left.parts[1].parts if is_applied else left.parts[1:] if left.symbol == "related" else ()
        if parameters and left.parts[0] == name and all(part.symbol == "variable" for part in parameters):
            return make("defined", name, quantified("lambda", parameters, TRUE, body))
    raise MeaningError("a definition gives `f(x) = ...` or `x ∼ y if and only if ...`")


@rule("defined_by", "defined_aside")
def defined_by(claim: Term) -> Predicate:
    return Predicate(lambda subject: _defined(subject.terms[0], claim))


@rule()
def stipulated_on(symbols: Declared, carrier: Group, claim: Term) -> Term:
    return both(make("=", make("carrier", symbols.terms[0]), carrier.terms[0]), _defined(symbols.terms[0], claim))


@rule()
def stipulated_relation(statement: Declared, claim: Term) -> Term:
    if statement.formula.symbol != "related":
        raise MeaningError("only a relation can be defined like this")
    return _defined(statement.formula.parts[0], make("iff", statement.formula, claim))


@rule()
async def defining_for(things: Argument, given: Argument) -> Move:
    """What the variables range over is the set that the relation is on, or the function's domain."""
    definition: Term = await given
    group: Group = await things
    first, names = group.terms[0], {term.text for term in group.terms}
    quantifier = context().quantifiers.get(first.text)
    if definition.symbol != "defined" or not quantifier:
        raise MeaningError("a definition gives `f(x) = ...` or `x ∼ y if and only if ...`")
    condition = quantifier.parameters[1].description.holds(one(first), None)
    about = both(*(part for part in conjuncts(condition) if free_variables(part).keys() & names == {first.text}))
    carrier = quantified("builder", [first], about, first)
    name, rule = definition.parts
    on = (
        make("=", make("carrier", name), carrier) if len(rule.parts) > 3 else make("maps", name, carrier, make("reals"))
    )
    terminate(quantifier, Move("assume", both(on, definition), "choose"))
    return Move("assume")


@rule()
def stipulated(things: Group, claim: Term) -> Term:
    return _defined(things.terms[0], claim)
