"""Adjectives, verbs, auxiliaries and their coordination."""

from itertools import combinations, pairwise
from typing import Any, NamedTuple

from rheme.processes import Argument

from ..templates import fill
from ..terms import (
    TRUE,
    MeaningError,
    Term,
    both,
    free_variables,
    joined,
    make,
    negated,
    numeral,
    quantified,
    substituted,
    subterms,
)
from .context import rule
from .places import is_respective
from .values import EACH_OTHER, Complement, Description, Entry, Group, Predicate, one, with_roles


class Verb(NamedTuple):
    word: Entry
    complements: tuple[Complement, ...] = ()

    def __str__(self) -> str:
        return " ".join(map(str, [self.word, *self.complements]))


def roles_of(word: Entry, complements: tuple[Complement, ...]) -> dict[str, Group]:
    roles = {"of" if role == "for" else role: group for role, group in complements}
    if len(roles) < len(complements):
        raise MeaningError(f"`{word}` has the same complement twice", word.span)
    return roles


def said(word: Entry, *complements: Complement, pairwise_too: bool = False) -> Predicate:
    roles = roles_of(word, complements)
    if "first" in word.templates[0].roles and len(ends := roles.pop("object").terms) == 2:
        roles |= {"first": one(ends[0]), "second": one(ends[1])}
    if template := word.template(frozenset(roles)):
        each = Predicate(lambda subject: with_roles(word, template, {"it": subject.terms[0]}, roles), False, word)
        return Predicate(each.of, True, word) if one(EACH_OTHER) in roles.values() else each
    lacking = word.lacking(frozenset(roles))
    missing = word.templates[0].roles - {"it", *roles}
    if word.paradigm != "symmetric" or len(missing) != 1:
        raise lacking

    def holds(subject: Group) -> Term:
        terms, [role] = subject.terms, missing
        if len(terms) == 1 and subject.number and word.lemma == "distinct":
            return TRUE  # things that are counted differ anyway
        if len(terms) == 1:
            raise lacking
        if len(terms) > 2 and not (pairwise_too or word.arguments.get("pairwise") or word.arguments.get("neighbours")):
            raise MeaningError(f"more than two things may be {word} in pairs or together. Say `pairwise`", word.span)
        pairs = pairwise(terms) if word.arguments.get("neighbours") else combinations(terms, 2)
        return both(*(with_roles(word, word.templates[0], {"it": a, role: b}, roles) for a, b in pairs))

    return Predicate(holds, True, word)


rule("simple_property", "complemented_property")(said)


@rule()
def reordered_property(word: Entry, second: Complement, first: Complement) -> Predicate:
    return said(word, first, second)


@rule()
def excess(amount: int | Term, word: Entry, things: Group) -> Predicate:
    return noun_predicate(
        things.mapped(lambda term: word(amount if isinstance(amount, Term) else numeral(amount), term))
    )


@rule()
def alike() -> Predicate:
    return Predicate(lambda subject: both(*(make("=", *pair) for pair in pairwise(_several(subject)))), True)


def _several(subject: Group) -> tuple[Term, ...]:
    if len(subject.terms) < 2:
        raise MeaningError("the same as what?", code="incomplete")
    return subject.terms


@rule()
def residual_property(word: Entry, first: Complement, modulus: Term) -> Predicate:
    return said(word, first, Complement("modulo", one(modulus)))


@rule()
def linked_property(link: tuple[Entry, Term]) -> Predicate:
    return Predicate(lambda subject: link[0](subject.terms[0], link[1]))


@rule()
def intensified(adverb: Entry, head: Predicate) -> Predicate:
    if adverb.means != "pairwise":
        return head
    if not head.word or not head.collective:
        raise MeaningError(f"`{adverb}` needs a word like `coprime` or `disjoint`", adverb.span)
    return said(head.word, pairwise_too=True)


@rule()
def argument(preposition: Entry, group: Group) -> Complement:
    return Complement(preposition.arguments["role"], group)


@rule("direct_argument", "object", "pronoun_object")
def direct_argument(group: Group) -> Complement:
    return Complement("object", group)


@rule()
def marked_object(marker: Entry, group: Group) -> Complement:
    return Complement(marker.lemma, group)


@rule()
def arguments(first: Complement, junction: Entry, second: Complement) -> Complement:
    return Complement(first.role, Group((first.group, second.group), "or" if junction.means == "or" else "each"))


@rule()
def excepted_argument(first: Complement, _: Entry, __: str, second: Complement) -> Complement:
    return Complement(first.role, Group((first.group, Group((second.group,), "nor")), "each"))


@rule("intransitive", "transitive", "prepositional", "transitive_prepositional")
def verb(word: Entry) -> Verb:
    return Verb(word)


@rule()
def complement(head: Verb, given: Complement) -> Verb:
    return Verb(head.word, (*head.complements, given))


@rule("present_phrase", "nonfinite_phrase")
def verb_phrase(head: Verb) -> Predicate:
    return said(head.word, *head.complements)


@rule("possession", "with_part")
def possession(things: Group) -> Predicate:
    """The quantifier of what is had says all that there is to say."""
    if things.joint != "owned" and not all(getattr(member, "joint", "") == "owned" for member in things.members):
        raise MeaningError("only what belongs to something, such as a divisor or an element, can be had")
    return Predicate(lambda _: TRUE)


@rule("having_form", "being_of_form")
def having_form(forms: Group) -> Predicate:
    options = forms._replace(joint="and").terms
    return Predicate(lambda subject: joined("or", [make("form", subject.terms[0], form) for form in options]))


@rule()
def having_as(things: Group, _: Any, description: Description) -> Predicate:
    return Predicate(lambda owner: things.distributed(lambda thing: description.holds(one(thing), owner)))


@rule()
def sameness(description: Description, other: Complement | None = None) -> Predicate:
    """ "Have" applies the noun to each owner (section 4.5 of the paper)."""

    def agree(first: Term, second: Term) -> Term:
        if description.value:
            values = [description.value(one(owner)).terms[0] for owner in (first, second)]
            return make("iff" if values[0].symbol == "even" else "=", *values)
        sides = (description.holds(description.head, one(owner)) for owner in (first, second))
        return quantified("forall", description.head.terms, TRUE, make("iff", *sides))

    def holds(subject: Group) -> Term:
        if other:
            return other.group.distributed(lambda second: agree(subject.terms[0], second))
        return both(*(agree(*pair) for pair in pairwise(_several(subject))))

    if not description.lacks_owner or not description.noun:
        raise MeaningError("`the same` needs a noun like `elements` or `remainder`")
    return Predicate(holds, other is None)


@rule()
def difference(description: Description) -> Predicate:
    """ "have opposite parity"."""
    if not description.value:
        raise MeaningError("only values, such as remainders, can differ")
    alike = sameness(description)
    return Predicate(
        lambda things: both(*(negated(alike.of(Group(two))) for two in combinations(_several(things), 2))), True
    )


@rule()
def nothing_in_common(word: Entry) -> Predicate:
    return Predicate(lambda things: both(*(word(*two) for two in combinations(_several(things), 2))), True)


@rule()
def same_and_same(first: Predicate, second: Predicate) -> Predicate:
    return coordinated("and", first, second)


@rule("respective_predicate", "early_respective")
def respective_predicate(head: Predicate) -> Predicate:
    def paired(formula: Term) -> Term:
        if not any(part.symbol == "respectively" for part in subterms(formula)):
            raise MeaningError("`respectively` needs a list to pair the subjects with")
        return formula

    return head.changed(paired)


def described(description: Description) -> Predicate:
    """ "is a prime". What its modifiers say of the head, they say of the subject."""
    head = description.head.terms
    if description.named:
        raise MeaningError(
            "what follows `is` cannot have a name of its own", description.noun and description.noun.span
        )

    def holds(subject: Group) -> Term:
        terms = subject.terms
        if len(head) > 1 and len(terms) != len(head):
            raise MeaningError(f"the subject is not {len(head)} things", description.noun and description.noun.span)
        formula = description.holds(subject, None)
        if len(terms) > len(head) and head[0].text in free_variables(formula):
            return both(*(holds(one(term)) for term in terms))
        return substituted(formula, {own.text: term for own, term in zip(head, terms, strict=False)})

    return Predicate(holds, description.collective or len(head) > 1)


@rule()
def noun_predicate(things: Group) -> Predicate:
    if len(things.members) == 1 and isinstance(things.members[0], Description):
        return described(things.members[0])
    if things.joint == "and" and len(things.members) > 1 and all(type(member) is Term for member in things.members):
        things = one(Term("respectively", things.members))
    return Predicate(lambda subject: _is(subject, things))


def _is(subject: Group, things: Group) -> Term:
    def is_one(thing: Any) -> Term:
        return described(thing).of(subject) if isinstance(thing, Description) else make("=", subject.terms[0], thing)

    if things.joint == "respectively":
        return Term("respectively", tuple(Group((member,)).distributed(is_one) for member in things.members))
    return things.distributed(is_one)


@rule()
def negated_operator(word: Entry, _: str) -> Entry:
    return word._replace(form="negative")


def is_negative(operator: Entry) -> bool:
    return operator.form == "negative" or operator.form.endswith("nt")


def denied(predicate: Predicate) -> Predicate:
    if predicate.word and predicate.word.means == "always":
        return predicate.changed(lambda formula: make("not always", formula))
    return predicate.changed(negated)._replace(affirmed=predicate)


@rule("auxiliary", "do_support")
def auxiliary(operator: Entry, head: Predicate) -> Predicate:
    if operator.lemma == "need not":
        return head.changed(lambda formula: make("not always", formula))
    can_hold = head.word is not None and "(form " in head.word.means
    is_possibility = operator.lemma in ("can", "may") and not can_hold and not is_negative(operator)
    if operator.paradigm not in ("be", "be_past", "irrealis", "failing", "do", "future", "modal") or is_possibility:
        raise MeaningError(f"`{operator}` has no mathematical meaning here", operator.span)
    if operator.paradigm == "modal" and operator.lemma not in ("can", "may", "must", "would"):
        raise MeaningError(f"`{operator}` has no mathematical meaning", operator.span)
    return denied(head) if is_negative(operator) else head


@rule("infinitive", "participle", "negated_property")
def perhaps_negated(*parts: Any) -> Predicate:
    return denied(parts[-1]) if len(parts) > 1 else parts[-1]


@rule("floated", "floated_auxiliary")
def floated(adverb: Entry, head: Predicate) -> Predicate:
    if adverb.means == "together":
        return Predicate(head.of, True, head.word)
    if adverb.means == "never":
        return denied(head)
    return head._replace(word=adverb) if adverb.means == "always" and not head.word else _marked(adverb, head)


def _marked(adverb: Entry, head: Predicate) -> Predicate:
    keeps = adverb.means != "always" or (head.word and "(form " in head.word.means)
    return head if keeps else head._replace(word=adverb)


def coordinated(symbol: str, *parts: Predicate) -> Predicate:
    symbol = symbol.replace("hence", "and")

    def holds(subject: Group) -> Term:
        formulas = [part.of(subject) for part in parts]
        return Term(symbol, tuple(formulas)) if symbol == "respectively" else joined(symbol, formulas)

    return Predicate(holds, any(part.collective for part in parts))


class Coordination(Predicate):
    """It remembers its conjunction, for a list to take up."""

    symbol: str
    parts: tuple[Predicate, ...]

    @classmethod
    def of_parts(cls, symbol: str, *parts: Predicate) -> "Coordination":
        whole = cls(*coordinated(symbol, *parts))
        whole.symbol, whole.parts = symbol, parts
        return whole


@rule("joined_predicates", "joined_modifiers")
async def joined_predicates(first: Argument, junction: Argument, second: Argument) -> Predicate:
    symbol = (await junction).means
    return Coordination.of_parts("respectively" if is_respective() else symbol, await first, await second)


@rule()
async def listed_predicates(first: Argument, rest: Argument) -> Predicate:
    if not isinstance(later := await rest, Coordination):
        raise MeaningError("a list needs `and` or `or` before its last member")
    return Coordination.of_parts("respectively" if is_respective() else later.symbol, await first, *later.parts)


@rule()
def not_all_of_them(_: str, adverb: Entry, head: Predicate) -> Predicate:
    return denied(floated(adverb, head))


@rule()
def neither_predicate(first: Predicate, second: Predicate) -> Predicate:
    return coordinated("and", denied(first), denied(second))


@rule()
def excepted_predicate(first: Predicate, junction: Entry, _: str, second: Predicate) -> Predicate:
    return Coordination.of_parts(junction.means, first, denied(second))


@rule()
def exclusive_predicate(head: Predicate) -> Predicate:
    def exclusively(formula: Term) -> Term:
        if formula.symbol != "or" or len(formula.parts) != 2:
            raise MeaningError("`but not both` needs two alternatives")
        return fill("(and (or it of) (not (and it of)))", it=formula.parts[0], of=formula.parts[1])

    return head.changed(exclusively)


@rule("such_that", "such_that_both", "such_that_always", "such_that_all", "being_such", "satisfaction")
def such_that(claim: Term) -> Predicate:
    return Predicate(lambda _: claim, True)


@rule("adjective_predicate", "late_property", "relative")
def predicate(head: Predicate) -> Predicate:
    return head
