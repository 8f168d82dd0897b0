"""Pronouns and definite descriptions: the paper's FIND!REFERENT (sections 4.3 to 4.5)."""

from collections.abc import Set
from typing import Any

from rheme.processes import Argument, Process, current, finish, splice

from ..scoping import widened
from ..terms import ANONYMOUS, Term, free_variables, variable
from .context import Mention, context, puzzled, rule
from .places import Place, earlier_mentions, earlier_phrases, is_scope, rule_of, slot_of, syntax_above
from .values import EACH_OTHER, THE_OTHER, Description, Entry, Group, one

MOST_CANDIDATES = 4
NUMBERS = {"number", "integer", "natural number", "prime", "whole number", "real", "rational", "multiple", "divisor"}


def widen(value: Any, names: Set[str]) -> Any:
    if isinstance(value, Term):
        return widened(value, names)
    return value.changed(lambda formula: widened(formula, names))


def reached(group: Group) -> Group:
    """If a variable's quantifier is not above this process, widen it at the lowest process that is above both."""
    above = [*current().above()]
    for name in free_variables(Term("and", _terms_in(group))):
        quantifier = context().quantifiers.get(name)
        if quantifier and quantifier not in above and name.startswith(ANONYMOUS):
            theirs = set(quantifier.above())
            shared = next(one for one in above if one in theirs and "rule" in one.attributes and _has_formula(one))
            while shared.superior and shared.superior.name in ("quantify", "widen", "decide_scope"):
                shared = shared.superior
            if shared.attributes.get("label", "Passage") != "Passage" or shared.name in ("quantify", "widen"):
                splice(*slot_of(shared), widen, {name})
    return group


def _has_formula(process: Process) -> bool:
    return is_scope(process) or process.attributes["label"] in ("Nom", "Agreeing", "Symbolic", "Passage")


def _terms_in(group: Group) -> tuple[Term, ...]:
    parts = (_terms_in(member) if isinstance(member, Group) else (member,) for member in group.members)
    return tuple(term for part in parts for term in part if isinstance(term, Term))


def _is_several(group: Group) -> bool:
    return len(group.members) > 1 or group.plural


def _chosen(candidates: list[Group], reason: str) -> Group:
    distinct = [*{_terms_in(group): group for group in reversed(candidates)}.values()]
    distinct.sort(key=candidates.index)
    if not distinct:
        raise puzzled("there is nothing for this to refer to", "unresolved")
    return reached(distinct[context().choose(*[reason] * (min(len(distinct), MOST_CANDIDATES) - 1))])


def _pair(mentions: list[Mention]) -> list[Group]:
    """The last two things that were mentioned apart; those with nouns of their own, if there are two."""
    for some in ([mention for mention in mentions if mention.is_introduced], mentions):
        terms = [*dict.fromkeys(one.group.members[0] for one in some if not _is_several(one.group))]
        if len(terms) > 1:
            return [Group((terms[1], terms[0]))]
    return []


def _plurals(mentions: list[Mention]) -> list[Group]:
    several = [mention for mention in mentions if _is_several(mention.group) and mention.group.joint in ("and", "or")]
    ranked = sorted(several, key=lambda mention: not (mention.is_subject or mention.is_introduced))
    return [mention.group._replace(joint="and") for mention in ranked] + _pair(mentions)


async def plural_antecedent() -> Group:
    mentions = [mention for mention, _ in await earlier_mentions()]
    return _chosen([group for group in _plurals(mentions) if len(group.members) > 1], "a nearer phrase fits")


async def antecedent(word: Entry, is_possessive: bool = False) -> Group:
    """Subjects come first, but the object "it" is not the subject of its own clause, and "itself" is."""
    found = await earlier_mentions()
    if word.arguments.get("number") == "plural":
        return _chosen(_plurals([mention for mention, _ in found]), "a nearer subject fits")
    clause = next((one for one in syntax_above(current()) if _has_subject(one)), None)
    single = [(mention, source) for mention, source in found if len(mention.group.members) == 1]
    own = [mention for mention, source in single if _is_subject_of(source, clause)][:1]
    if not found and (later := await _later_subject()):
        return later
    if word.form == "reflexive":
        noun = next((one for one in syntax_above(current()) if one.attributes["label"] == "N"), None)
        beside = [mention for mention, source in single if source and noun and noun in source.above()]
        return _chosen([mention.group for mention in beside[:1] or own or [pair[0] for pair in single[:1]]], "")
    is_equated = (
        rule_of(Place.here().site) == "noun_predicate" and "own" not in word.lemma
    )  # in "let n be its successor", it is not n's
    if (not is_possessive and Place.here().use != "subject") or is_equated:
        single = [(mention, source) for mention, source in single if mention not in own]
    is_part = is_possessive and Place.here().position == "subject" and single and single[0][1] in _siblings()
    ranked = sorted(single, key=lambda pair: not pair[0].is_subject and not is_part)
    return _chosen([mention.group for mention, _ in ranked], "a nearer subject fits")


async def _later_subject() -> Group | None:
    """ "If it is greater than 2, a prime is odd"."""
    here = current()
    for conditional in syntax_above(here):
        if rule_of(conditional) == "conditional_claim":
            later = [one for one in conditional.below() if one.attributes.get("label") == "N"][::-1]
            heads = [one for one in later if one not in here.to_the_left() and not one.inferiors()]
            if heads:
                head: Group = (await heads[0]).head
                splice(*slot_of(conditional), widen, {term.text for term in head.terms})
                return head
    return None


def _siblings() -> set[Process]:
    return set(Place.here().site.below())


def _is_subject_of(source: Process | None, clause: Process | None) -> bool:
    if source is None or clause is None:
        return False
    if clause.program.__name__ == "form_relation":
        return source is clause.parameters[0]
    return str(source.attributes["label"]) != "NP"


def _has_subject(process: Process) -> bool:
    """A clause has, and a relative clause has its noun; "a divisor less than itself" has none."""
    return process.name == "form_relation" or process.attributes["rule"] in ("relative", "participle")


async def pronoun(given: Argument) -> Group:
    word: Entry = await given
    if word.means == "one_another":
        return one(EACH_OTHER)
    if word.paradigm == "side":
        return Group(tuple(Term("side", (), index) for index in word.means))
    if word.paradigm == "pointer":
        if word.means == "other":
            return one(THE_OTHER)
        group = await _ranked(1 if word.means == "first" else -1)
        finish(group, mentions=[Mention(group, frozenset(), Place.here().use == "subject")])
    if word.paradigm != "pronoun" or word.means != "other":
        raise puzzled("it is not clear what this refers to", "unresolved")
    group = await antecedent(word)
    finish(group, mentions=[Mention(group, frozenset(), Place.here().use == "subject")])


async def _ranked(rank: int, words: frozenset[str] = frozenset()) -> Group:
    mentions = [mention for mention, _ in await earlier_mentions()]
    named = [mention for mention in mentions if words <= mention.words] or mentions
    lists = [mention for mention in named if mention.is_introduced] + named
    groups = [one.group for one in lists if len(one.group.members) >= max(rank, 2) and one.group.joint == "and"]
    apart = [mention.group.members[0] for mention in reversed(named) if mention.is_introduced]
    members = groups[0].members if groups else tuple(dict.fromkeys(apart))
    if len(members) < max(rank, 2):
        raise puzzled("there are not so many things to choose from", "unresolved")
    return reached(Group((members[rank - 1 if rank > 0 else -1],)))


@rule()
async def ordinal_alone(rank: Argument) -> Group:
    group = await _ranked(await rank)
    finish(group, mentions=[Mention(group, frozenset(), Place.here().use == "subject")])


async def described_before(description: Description) -> Group:
    """ "that element", "the two sets", and "the sum" of the last two things."""
    if description.rank:
        return await _ranked(description.rank, description.words)
    mentions = [mention for mention, _ in await earlier_mentions()]
    words, head = description.words, description.head
    if "number" in words:
        mentions += [one._replace(words=one.words | {"number"}) for one in mentions if one.words & NUMBERS]
    alike = [mention for mention in mentions if words <= mention.words and not description.modified]
    fitting = _plurals(alike) if head.plural else [one.group for one in alike if not _is_several(one.group)]
    if not fitting and description.value:
        owners = _plurals(mentions) if description.jointly_owned else [mention.group for mention in mentions[:1]]
        return description.value(_chosen(owners, "a nearer phrase fits"))
    if fitting := [group for group in fitting if len(head.members) in (1, len(group.members))]:
        return _chosen(fitting, "a nearer phrase fits")
    context().doubts.append(puzzled("nothing like this has been mentioned", "unresolved"))
    return head


@rule()
async def next_member(*noun: Argument) -> None:
    """Each use moves on in the sequence, whereas a pronoun only reads this process's value (section 4.4)."""
    description: Description | None = await noun[0] if noun else None
    await earlier_phrases()
    members, taken, kind, letter = series = context().series
    if members and taken == len(members):
        raise puzzled(f"the sequence has only {taken} members")
    letter = letter or ("A" if description and description.words & {"set", "subset"} else "a")
    group = one(members[taken] if members else variable(f"{letter}_{taken + 1}"))
    context().series = series._replace(taken=taken + 1)
    if not members and (known := kind or description):
        splice(*slot_of(Place.here().site), _supposing, known.holds(group, None), group.terms[0])
    finish(group, mentions=[Mention(group, description.words if description else frozenset(), True, True)])


def _supposing(value: Any, condition: Term, member: Term) -> Any:
    def supposed(formula: Term) -> Term:
        return Term("generic", (condition, formula, member))

    return supposed(value) if isinstance(value, Term) else value.changed(supposed)
