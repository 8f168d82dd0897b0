"""Noun phrases that are symbols, arithmetic in words, and the coordination of noun phrases."""

from typing import Any

from rheme.processes import Argument, finish

from ..terms import TRUE, MeaningError, Term, both, conjuncts, free_variables
from .context import Mention, rule
from .places import Place, earlier_phrases, is_respective
from .quantifiers import Determiner, introduce
from .values import Declared, Description, Entry, Group, one


def _offer(group: Group) -> None:
    """Numerals are no antecedents."""
    members = [member for member in group.members if isinstance(member, Term)]
    is_named = len(members) == len(group.members) and any(map(free_variables, members))
    if len(group.members) > 1 and group.joint == "and" and is_respective():
        is_plain = len(members) == len(group.members)
        finish(one(Term("respectively", group.members)) if is_plain else group._replace(joint="respectively"))
    finish(group, mentions=[Mention(group, frozenset(), Place.here().use == "subject")] * is_named)


@rule("one_value", "several_values", "declared_values")
async def symbols(given: Argument) -> None:
    """Bare symbols are bound after "there is" and "for". Elsewhere what declares them is a hypothesis."""
    declared: Declared = await given
    await earlier_phrases()
    place, group = Place.here(), Group(declared.terms)
    are_names = all(term.symbol == "variable" for term in declared.terms)
    if place.use in ("binding", "late binding") or (
        place.use == "existence" and (are_names or declared.formula != TRUE)
    ):
        await introduce(Determiner("bare"), Description(group, lambda *_: declared.formula, named=True))
    # The domain of "g ∘ f : A → C" is only a reminder.
    said = both(*(part for part in conjuncts(declared.formula) if are_names or part.symbol != "maps"))
    if said != TRUE:
        await introduce(Determiner("the"), Description(group, lambda *_: said, named=True))
    _offer(group)


def _members(group: Group, joint: str) -> tuple[Any, ...]:
    is_flat = group.joint == joint or (len(group.members) == 1 and group.joint == "and")
    return group.members if is_flat else (group,)


@rule("conjoined_things", "parallel_things", "disjoined_things")
async def joined_things(first: Argument, junction: Argument, second: Argument) -> None:
    joint = (await junction).means
    left, right = await first, await second
    if joint == "or" and left.joint == "and" and all(type(member) is Term for member in left.members):
        left = left._replace(joint="or")  # "1, 2 or 3"
    _offer(Group(_members(left, joint) + _members(right, joint), joint))


@rule()
async def listed_things(first: Argument, rest: Argument) -> None:
    left, right = await first, await rest
    _offer(Group(_members(left, right.joint) + right.members, right.joint))


@rule()
def neither_thing(first: Group, second: Group) -> Group:
    return Group(_members(first, "nor") + _members(second, "nor"), "nor")


@rule()
def both_things(head: Group) -> Group:
    if len(head.members) != 2:
        raise MeaningError("`both` needs two things")
    return head._replace(joint="each") if head.joint == "and" else head


@rule()
def respective_phrase(head: Group) -> Group:
    return head


@rule()
def respective_symbols(head: Declared) -> Declared:
    return head._replace(terms=(Term("respectively", head.terms),))


@rule()
def multiple_of(word: Entry, head: Group) -> Group:
    return head.mapped(word.__call__)


@rule()
def offset(first: Group, word: Entry, second: Group) -> Group:
    return second.mapped(lambda term: word(first.terms[0], term))
