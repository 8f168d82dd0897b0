"""Nouns and their modifiers."""

from functools import reduce
from typing import Any

from rheme.processes import Argument, Form, current, finish, splice, start, terminate

from .. import plausibility
from ..terms import (
    TRUE,
    MeaningError,
    Term,
    both,
    conjuncts,
    fresh,
    joined,
    make,
    negated,
    quantified,
    rewritten,
    substituted,
)
from ..terms import numeral as figure
from .context import Mention, context, puzzled, rule
from .places import earlier_mentions, is_respective, rule_of, slot_of, syntax_above
from .predicates import Coordination, noun_predicate, roles_of, said
from .reference import reached
from .values import Complement, Declared, Description, Entry, Group, Predicate, one, with_roles

MOST_COUNTED = 12
IN_COMMON = Predicate(lambda _: TRUE)


def amount_of(number: int | Term) -> int:
    if isinstance(number, Term):
        number = int(number.text) if number.text.isdigit() and len(number.text) < 9 else -1
    if not 0 <= number <= MOST_COUNTED:
        raise MeaningError(f"at most {MOST_COUNTED} things can be counted", code="limit")
    return number


def _head(symbols: Declared | None, is_plural: bool) -> Group:
    """The variables of a noun, which are needed before its determiner is done. So it looks up for their number."""
    count, is_bounded, is_predicate = 0, False, False
    for superior in syntax_above(current()):
        rule_name, first = rule_of(superior), superior.parameters[0]
        if rule_name in ("counted", "figures_counted", "pair_of"):
            count = 2 if rule_name == "pair_of" else amount_of(first)
        if superior.attributes["label"] not in ("Nom", "Agreeing", "Symbolic"):
            is_bounded = isinstance(getattr(first, "amount", None), int)
            is_predicate = rule_name == "undetermined" and rule_of(next(syntax_above(superior))) == "noun_predicate"
            break
    if symbols:
        if (count and count != len(symbols.terms)) or (len(symbols.terms) > 1 and not is_plural):
            raise puzzled("the noun does not agree in number with its names")
        terms = (Term("respectively", symbols.terms),) if symbols.terms[1:] and is_respective() else symbols.terms
        return Group(terms, plural=is_plural)
    if is_plural and not count and not is_bounded and not is_predicate:
        count = 1 + context().choose("")  # "distinct primes are coprime" is about two
    return Group(tuple(fresh() for _ in range(count or 1)), plural=is_plural, number=is_bounded)


def _value(noun: Entry, roles: dict[str, Group]) -> Group:
    """ "the sum of a and b", "the squares of a and b"."""
    roles = {"of" if role == "between" else role: group for role, group in roles.items()}
    if template := noun.template(frozenset(roles)):
        values = Group(({},))
        for role, group in roles.items():
            values = values.mapped(lambda given: group.mapped(lambda thing: {**given, role: thing}))  # noqa: B023
        return _flat(values.mapped(template.filled))
    template = noun.templates[0]
    if roles.keys() != {"of"} or len(template.roles) != 2 or not template.roles & {"with", "modulo"}:
        raise noun.lacking(frozenset(roles))
    terms, [second] = roles["of"].terms, template.roles - {"of"}
    if len(terms) == 1 and second != "with":
        raise noun.lacking(frozenset(roles))
    if len(terms) == 1 or (len(terms) > 2 and not noun.arguments.get("associative")):
        raise MeaningError(f"the {noun} is that of two things", noun.span, "incomplete")
    return one(reduce(lambda left, right: template.filled({"of": left, second: right}), terms))


def _flat(group: Group) -> Group:
    while len(group.members) == 1 and isinstance(group.members[0], Group):
        group = group.members[0]
    return group._replace(members=tuple(_alone(member) for member in group.members))


def _alone(member: Any) -> Any:
    member = _flat(member) if isinstance(member, Group) else member
    return member.members[0] if isinstance(member, Group) and len(member.members) == 1 else member


def _owned(noun: Entry, roles: dict[str, Group], owner: Group | None) -> dict[str, Group]:
    return roles if owner is None else {"owner" if "of" in roles else "of": owner, **roles}


def noun_description(noun: Entry, head: Group, roles: dict[str, Group], symbols: Declared | None) -> Description:
    declared = symbols.formula if symbols else TRUE
    with_owner = frozenset(_owned(noun, roles, head))
    is_functional = noun.paradigm == "operation"
    is_pair = is_functional and bool(noun.templates[0].roles & {"with", "modulo"} - roles.keys())
    lacks_owner = bool(noun.template(with_owner)) or (is_pair and not roles)

    def value(owner: Group | None) -> Group:
        return _value(noun, _owned(noun, roles, owner))

    def holds(things: Group, owner: Group | None) -> Term:
        if is_functional and symbols and owner is None and not roles and noun.templates[0].roles:
            if symbols.terms[0].symbol == "variable":
                raise noun.lacking(frozenset())
            return declared  # "the product ab"
        if is_functional:
            values = value(owner)
            if len(things.members) == len(values.members) > 1:
                return both(declared, *(make("=", *pair) for pair in zip(things.terms, values.terms, strict=True)))
            return both(declared, things.distributed(lambda a: values.distributed(lambda b: make("=", a, b))))
        given = _owned(noun, roles, owner)
        if not (template := noun.template(frozenset(given))):
            if (
                declared != TRUE
                and not given
                and noun.lemma == declared.symbol.replace("and", declared.parts[0].symbol)
            ):
                return declared  # "subsets C, D ⊆ Y"
            raise noun.lacking(frozenset(given))
        about = Predicate(lambda thing: with_roles(noun, template, {"it": thing.terms[0]}, given))
        return both(about.of(things), declared)

    named = symbols is not None
    return Description(
        head, holds, noun, frozenset({noun.lemma}), value if is_functional and not named else None, named
    )._replace(modified=bool(roles), lacks_owner=lacks_owner, jointly_owned=is_pair)


@rule()
async def headed(word: Argument, *rest: Argument) -> None:
    noun: Entry = await word
    has_symbols = bool(rest) and "Symbols" in current().attributes["daughters"]
    symbols = await rest[0] if has_symbols else None
    head = _head(symbols, noun.form == "plural")
    complements = tuple([await part for part in rest[has_symbols:]])
    roles = roles_of(noun, complements)
    if "modulo" in roles:
        context().moduli[noun.span] = roles["modulo"]
    elif all("modulo" in template.roles for template in noun.templates) and (modulus := context().memory.modulus):
        roles["modulo"] = modulus  # "... on division by 3. The next leaves remainder 2"
    description = noun_description(noun, head, roles, symbols)._replace(modified=bool(complements))
    finish(description, mentions=[Mention(head, description.words, True, True)] * (not description.value))


@rule()
def arrowed(noun: Entry, source: Term, target: Term) -> Description:
    return noun_description(noun, one(fresh()), {"from": one(source), "to": one(target)}, None)


@rule()
def extension(description: Description) -> Group:
    [member] = description.head.terms if len(description.head.terms) == 1 else [None]
    if member is None or member.symbol != "variable":
        raise MeaningError("a set is described by one variable")
    return one(quantified("builder", [member], description.holds(description.head, None), member))


@rule()
async def symbol_head(given: Argument) -> None:
    symbols: Declared = await given
    head = Group(symbols.terms, plural=len(symbols.terms) > 1)
    description = Description(head, lambda *_: symbols.formula, named=True)
    finish(description, mentions=[Mention(head, frozenset(), True, True)])


@rule()
def operations(first: Entry, last: Entry, *complements: Complement) -> Group:
    return Group(tuple(_alone(_value(noun, roles_of(noun, complements))) for noun in (first, last)))


@rule()
def remainder_when(dividend: Group, divisor: Group) -> Group:
    return dividend.mapped(lambda term: make("mod", term, divisor.terms[0]))


@rule("attribute", "listed_attribute", "symbol_attribute")
def form_intersection(adjective: Predicate, head: Description) -> Description:
    word = adjective.word
    if word and word.arguments.get("neighbours"):
        adjective = _stepping(adjective, head)
    return head.restricted(adjective)._replace(words=head.words | {word.lemma} if word else head.words)


def _stepping(consecutive: Predicate, head: Description) -> Predicate:
    """Consecutive odd numbers differ by 2, and consecutive primes by nothing that a formula here can say."""
    kinds = {part.symbol for part in conjuncts(head.holds(one(fresh()), None))} if not head.named else set()
    kinds |= head.words & {"even", "odd", "prime", "composite", "square", "perfect square", "multiple"}
    if kinds - {"number", "integer", "natural", ">", ">=", "<", "even", "odd"}:
        raise MeaningError("only integers can be consecutive", consecutive.word and consecutive.word.span)
    step = figure(2 if kinds & {"even", "odd"} else 1)
    stepping = consecutive.changed(lambda formula: rewritten(formula, lambda part: step if part == figure(1) else None))
    return stepping._replace(holds=lambda things: both(make("integer", things.terms[0]), stepping.holds(things)))


def form_union(left: Description, right: Description) -> Description:
    def holds(things: Group, owner: Group | None) -> Term:
        return things.distributed(lambda thing: joined("or", [part.holds(one(thing), owner) for part in (left, right)]))

    return left._replace(holds=holds)


@rule("joined_properties")
async def decide_and(left: Argument, junction: Argument, right: Argument) -> Predicate:
    """Before a plural noun, "and" means "or" if nothing can be both (section 4.1 of the paper)."""
    symbol, superior = (await junction).means, next(syntax_above(current()))
    whole = Coordination.of_parts("respectively" if is_respective() else symbol, await left, await right)
    if superior.program is form_intersection and symbol == "and" and not whole.collective:
        noun = superior.arguments[1]
        head: Description = await noun
        if head.head.plural and not head.named and not head.lacks_owner:
            is_union = not plausibility.may_hold(head.restricted(whole).holds(head.head, None))
            if context().choose("nothing is both" if is_union else "something can be both"):
                is_union = not is_union
            if is_union:
                parts = (Form(form_intersection, adjective, noun) for adjective in (left, right))
                terminate(superior, start(Form(form_union, *parts)))
    return whole


@rule("modified", "symbol_modified")
def modified(head: Description, modifier: Predicate) -> Description:
    if modifier is IN_COMMON:
        return head._replace(jointly_owned=True)
    return head.restricted(modifier)._replace(modified=True)


@rule()
def symbol_of_a_kind(head: Description, kind: Group) -> Description:
    return modified(head, noun_predicate(kind))


@rule()
def in_common() -> Predicate:
    return IN_COMMON


@rule("counted", "figures_counted")
def counted(_: int | Term, head: Description) -> Description:
    return head


@rule()
def ranked(rank: int, head: Description) -> Description:
    return head._replace(rank=rank)


def uniquely(head: Description, beats: str) -> Description:
    """Each thing that fits is equal to it, or at least as large, or at most as large."""

    def holds(things: Group, owner: Group | None) -> Term:
        rival = fresh()
        fits = substituted(head.holds(head.head, owner), {head.head.terms[0].text: rival})
        relation = things.distributed(lambda thing: make(beats, thing, rival))
        return both(head.holds(things, owner), quantified("forall", [rival], fits, relation))

    if len(head.head.terms) > 1 or head.head.plural:
        raise MeaningError("only one thing can be the least, the greatest or the only one")
    return head._replace(holds=holds, value=None, unique=True)


async def unlike_earlier(head: Description) -> Description:
    """ "any other set": other than the last that was mentioned by that noun, or else at all."""
    candidates = [mention for mention, _ in await earlier_mentions()]
    alike = [mention for mention in candidates if head.noun and head.noun.lemma in mention.words]
    if not candidates:
        raise puzzled("other than what?", "incomplete")
    earlier = (alike or candidates)[0].group
    return head.restricted(Predicate(lambda it: earlier.distributed(lambda b: negated(make("=", it.terms[0], b)))))


@rule()
async def compared_noun(word: Argument, given: Argument) -> Description:
    adjective, head = await word, await given
    mentions = [mention for mention, _ in await earlier_mentions() if len(mention.group.members) == 1]
    standard = [Complement("than", reached(mentions[0].group))] if mentions else []
    return form_intersection(said(adjective, *standard), head)


@rule()
async def qualified_noun(word: Argument, given: Argument) -> Description:
    means = (await word).means
    head: Description = await given
    if means == "common":
        return head._replace(jointly_owned=True)
    if means in ("first", "last"):
        return head._replace(rank=1 if means == "first" else -1)
    if means == "other":
        return await unlike_earlier(head)
    # "The least prime that divides n" is least among those that divide n, so it goes above the later modifiers.
    outermost = current()
    for superior in syntax_above(outermost):
        if superior.attributes["label"] not in ("Nom", "Agreeing"):
            break
        outermost = superior
    splice(*slot_of(outermost), uniquely, {"least": "<=", "greatest": ">=", "only": "="}[means])
    return head


@rule()
def owner_relative(description: Description, claim: Predicate) -> Predicate:
    def holds(owner: Group) -> Term:
        if description.value:
            return claim.of(description.value(owner))
        force = "forall" if description.head.plural else "exists"
        head = description.head
        return quantified(force, head.terms, description.holds(head, owner), claim.of(head))

    return Predicate(holds, description.jointly_owned)
