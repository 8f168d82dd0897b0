"""Determiners. A quantified phrase returns its variables, and splices its quantifier in above its clause."""

from typing import Any, NamedTuple

from rheme.processes import Argument, Process, current, finish, splice

from .. import plausibility
from ..terms import (
    TRUE,
    MeaningError,
    Term,
    free_variables,
    fresh,
    negated,
    numeral,
    quantified,
    subterms,
    written_name,
)
from .context import Mention, context, puzzled, rule
from .descriptions import amount_of, unlike_earlier
from .places import Place, earlier_phrases, rule_of, slot_of, syntax_above
from .predicates import is_negative
from .reference import antecedent, described_before, plural_antecedent
from .values import Description, Entry, Group, Predicate

FORCES = {
    **dict.fromkeys(["every", "each", "all"], "forall"),
    **dict.fromkeys(["not_every", "not_all"], "not forall"),
    **dict.fromkeys(["the", "this", "that", "these", "those"], "the"),
    **{"some": "exists", "no": "not exists", "any": "any", "a": "a", "exactly": "exactly"},
    **{"another": "a", "others": "forall", "both": "both", "either": "either", "neither": "neither"},
    **{"none_at_all": "not exists", "shared": "exists"},
}
JOINTS = {
    **dict.fromkeys(["forall", "both"], "each"),
    **dict.fromkeys(["exists", "either", "any"], "or"),
    **dict.fromkeys(["not exists", "neither"], "nor"),
    "not forall": "not all",
}
LATE = "late"
INDEFINITE = {"subject": "generic", "binding": "given", "late binding": "loose"}
TRANSPARENT = frozenset({"adjective_predicate", "auxiliary", "present_phrase", "complemented_property", "complement"})


class Determiner(NamedTuple):
    force: str
    amount: int | None = None
    owner: Group | None = None
    word: str = ""

    def __str__(self) -> str:
        return f"{self.force} {self.owner or self.amount or ''}".strip()


class Quantifier(NamedTuple):
    determiner: Determiner
    description: Description
    is_owned: bool = False  # by the subject of the predicate that it goes above
    is_late: bool = False  # it follows its clause: "for some k"

    def __str__(self) -> str:
        return f"{self.determiner} {self.description}"

    @property
    def variables(self) -> list[Term]:
        """Of "(a, b) ∈ R" both, and of "the integer 2k" none."""
        terms = self.description.head.terms
        parts = [part for term in terms for part in (term.parts if term.symbol == "parentheses" else [term])]
        return [part for part in parts if part.symbol == "variable"]

    def over(self, body: Term, subject: Group | None = None) -> Term:
        force, amount, owner, _ = self.determiner
        restriction = self.description.holds(self.description.head, subject if self.is_owned else owner)
        if not self.variables and force == "generic":
            return Term("and", (restriction, body))
        formula = quantified(force.removeprefix("not "), self.variables, restriction, body, str(amount or 0))
        return negated(formula) if force.startswith("not ") else formula


def quantify(body: Any, quantifier: Quantifier) -> Any:
    """The paper's QUANTFUNC. It may go above a predicate or a description as well as above a formula."""
    if isinstance(body, Term):
        return _within_subject(body, quantifier) if quantifier.is_late else quantifier.over(body)
    if not isinstance(body, Predicate):
        changed = body.changed(quantifier.over)
        if (
            isinstance(body, Description)
            and quantifier.determiner.word == "bare"
            and quantifier.description.head.plural
        ):
            holds = changed.holds  # "four squares of integers" are not all the square of one
            return changed._replace(
                holds=lambda things, owner: things.distributed(lambda it: holds(Group((it,)), owner))
            )
        is_shared = isinstance(body, Description) and quantifier.description.named
        return changed._replace(collective=True) if is_shared else changed
    description = quantifier.description
    if (
        (description.jointly_owned and quantifier.is_owned)
        or (description.named and not quantifier.is_owned)
        or quantifier.determiner.word == "shared"
    ):
        return Predicate(lambda subject: quantifier.over(body.of(subject), subject), True, body.word)
    return body._replace(holds=lambda subject: quantifier.over(body.holds(subject), subject))


def _within_subject(body: Term, late: Quantifier) -> Term:
    """In "every even number is 2k for some k", each has its own k."""
    is_declaration = body.symbol == "generic" and all(map(written_name, body.parts[2:]))
    if is_declaration or body.symbol == "and":  # "let f : A → A be such that ... for all x"
        index = 1 if is_declaration else len(body.parts) - 1
        if set(late.variables).isdisjoint(subterms(Term("list", body.parts[:index] + body.parts[index + 1 :]))):
            return body.with_parts(
                [*body.parts[:index], _within_subject(body.parts[index], late), *body.parts[index + 1 :]]
            )
    is_denied = body.symbol == "not" and body.parts[0].symbol == "exists"
    if is_denied or (body.symbol in ("forall", "generic") and body.text != LATE):
        restriction, inner, *variables = (subject := body.parts[0] if is_denied else body).parts
        if late.determiner.force in ("exists", "loose", "exactly") and not set(late.variables) & set(
            subterms(restriction)
        ):
            narrow = subject.with_parts([restriction, _within_subject(inner, late), *variables])
            return negated(narrow) if is_denied else narrow
    formula = late.over(body)
    return formula._replace(text=LATE) if formula.symbol == "forall" else formula


def determiner_of(word: Entry) -> Determiner:
    if word.means not in FORCES:
        raise MeaningError(f"`{word}` says too little for a formula", word.span)
    return Determiner(FORCES[word.means], 1 if word.means == "exactly" else None, word=word.means)


async def possessive(word: Argument) -> Determiner:
    return Determiner("the", owner=await antecedent(await word, is_possessive=True))


@rule()
def possessor(owner: Group) -> Determiner:
    return Determiner("the", owner=owner)


@rule()
def bounded(bound: Entry, number: int | Term) -> Determiner:
    amount = amount_of(number)
    shifted = {"more_than": ("at_least", amount + 1), "fewer_than": ("at_most", amount - 1)}
    return Determiner(*shifted.get(bound.means, (bound.means, amount)))


@rule("determined", "counted_after_determiner", "determined_symbols", "pair_of")
async def form_quantifier(first: Argument, second: Argument) -> None:
    await introduce(await first, await second)


@rule("undetermined", "numbered", "described_symbols", "labelled")
async def form_bare_quantifier(given: Argument) -> None:
    if rule_of(current()) == "described_symbols" and Place.here().position == "object":
        raise puzzled("a symbol with modifiers needs `for`, `there is` or a determiner")
    force = "a" if rule_of(current()) == "numbered" else "bare"
    await introduce(Determiner(force, word=force * (force == "bare")), await given)


@rule()
async def anything(given: Argument, modifier: Argument | None = None) -> None:
    word: Entry = await given
    thing = Description(Group((fresh(),)), lambda *_: TRUE)
    determiner = determiner_of(word._replace(arguments={"means": word.arguments["quantifier"]}))
    await introduce(determiner, thing.restricted(await modifier) if modifier else thing)


@rule()
async def counted_symbols(*parts: Argument) -> None:
    description: Description = await parts[-1]
    if await parts[-2] != len(description.head.members):
        raise puzzled("the number does not agree with the names")
    await introduce(await parts[0] if len(parts) > 2 else Determiner("a"), description)


async def introduce(determiner: Determiner, description: Description) -> None:
    await earlier_phrases()
    place, force, noun = Place.here(), determiner.force, description.noun
    force = "a" if place.use == "predicate" and force == "any" else force
    if determiner.word in ("another", "others"):
        description = await unlike_earlier(description)
    is_compound = any(term.symbol not in ("variable", "parentheses") for term in description.head.terms)
    if is_compound and not noun and determiner.word not in ("", "the"):
        raise puzzled("only a variable can follow this word")
    if force in ("both", "either", "neither"):
        finish((await described_before(description))._replace(joint=JOINTS[force]))
    if force == "bare" and not (description.head.plural or description.named or place.use == "possession"):
        raise puzzled("this noun needs an article")
    is_described = place.use == "possession" and len(description.words) > 1 and noun and noun.lemma == "inverse"
    if force != "the" and noun and noun.arguments.get("definite") and not description.named and not is_described:
        raise puzzled(f"there is only one {noun}")
    if description.value and force in ("the", "bare") and place.use != "possession":
        is_elliptic = description.lacks_owner and determiner.owner is None
        group = await described_before(description) if is_elliptic else description.value(determiner.owner)
        give(group, description, is_prominent=determiner.owner is None)
    if force == "the" and description.named and description.head.terms[0].symbol == "lambda":
        finish(description.head)
    if force == "the" and not (description.named or description.unique or place.use == "possession"):
        is_bare = not description.modified and determiner.owner is None
        if description.rank or (is_bare and not description.lacks_owner):
            give(await described_before(description), description, is_prominent=bool(description.rank))
        if not description.head.plural and not (noun and noun.paradigm == "operation") and place.use != "predicate":
            give(await described_before(description), description)
    if description.rank:
        raise puzzled("an ordinal needs `the`")
    is_counted = len(description.head.members) > 1 and place.use == "whole"
    if place.use in ("predicate", "whole") and force in ("a", "bare", "the") and not (description.named or is_counted):
        owner = determiner.owner
        holds = description.holds
        finish(Group((description._replace(holds=lambda things, _: holds(things, owner)),)))
    bind(determiner._replace(force=_force(determiner, description, place)), description, place)


def give(group: Group, description: Description, *, is_prominent: bool = True) -> None:
    """After "its square is even", or "that factor divides", "it" still means what it did."""
    finish(group, mentions=[Mention(group, description.words, is_prominent and Place.here().use == "subject")])


def _force(determiner: Determiner, description: Description, place: Place) -> str:
    force, position = determiner.force, place.position
    if place.use == "possession" and force in ("a", "bare", "the"):
        return "exists"
    if force == "the":
        is_all = description.head.plural and not description.named
        return "forall" if is_all else "generic" if description.named and position != "existence" else "exists"
    if force == "any":
        return {"subject": "generic", "existence": "exists", "object": "any"}.get(position, "forall")
    if force == "bare" and position in ("binding", "late binding"):
        for process in current().to_the_left():  # "for some integer a and natural number b"
            if process.attributes.get("site") is place.site:
                return str(process.attributes["force"])
    if force == "bare" and position == "subject" and not description.named:
        return "forall"
    return INDEFINITE.get(position, "exists") if force in ("a", "bare") else force


def bind(determiner: Determiner, description: Description, place: Place) -> None:
    is_owned = place.use == "possession"
    if is_owned and not description.lacks_owner:
        raise puzzled("this is not something that can be had")
    if place.is_alternative and not (is_owned and description.named and not description.head.terms[0].text.isalpha()):
        raise puzzled("a quantifier on one side of `or` is not understood. Repeat the verb on both sides")
    if is_owned and description.named and description.noun and description.noun.paradigm == "operation":
        determiner = determiner._replace(force="generic")  # "has domain A" says what it is, and binds nothing
        holds, names = description.holds, description.head
        description = description._replace(head=Group(()), holds=lambda _, owner: holds(names, owner))
    quantifier = Quantifier(determiner, description, is_owned, place.position == "late binding")
    if len(quantifier.variables) < len(description.head.terms) and determiner.force not in ("generic", "loose"):
        if determiner.force != "exists" or not description.noun or place.position in ("existence", "late binding"):
            raise puzzled("only a variable can be quantified")
        quantifier = quantifier._replace(determiner=determiner._replace(force="generic"))
    if rival := _rival(quantifier, place):
        clause, first = rival
        splice(*slot_of(clause), decide_scope, first.attributes["quantifier"], quantifier, span=_span())
    else:
        _install(slot_of(place.site), quantifier)
    head = description.head
    finish(
        head._replace(joint="owned") if is_owned else head,
        mentions=[Mention(head, description.words, place.position != "object", True)] * bool(head.members),
        site=place.site,
        force=determiner.force,
        quantifier=quantifier,
    )


def _span() -> tuple[int, int]:
    span: tuple[int, int] = current().attributes["span"]
    return span


def _install(slot: tuple[Process, int], quantifier: Quantifier) -> None:
    process = splice(*slot, quantify, quantifier)
    context().quantifiers |= {variable.text: process for variable in quantifier.variables}


def _rival(quantifier: Quantifier, place: Place) -> tuple[Process, Process] | None:
    """The clause and its subject, if one of the two says "every" and the other "some", and nothing is between them."""
    if place.position != "object" or quantifier.determiner.word not in ("some", "every", "each", "all"):
        return None
    above = [*syntax_above(current())]
    rules = [rule_of(superior) for superior in above]
    if "clause" not in rules or quantifier.is_owned:
        return None
    between = above[: rules.index("clause")]
    after = rules.index("noun_predicate") + 1 if "noun_predicate" in rules[: len(between)] else 0
    operators = [part for superior in between for part in superior.parameters if isinstance(part, Entry)]
    is_direct = TRANSPARENT.union(["argument", "direct_argument", "object", "marked_object"]).issuperset(
        rules[after : len(between)]
    )
    if not is_direct or any(map(is_negative, operators)) or "modified" in rules[:after]:
        return None
    clause = above[len(between)]
    subject = clause.parameters[0]
    first: Quantifier | None = subject.attributes.get("quantifier") if isinstance(subject, Process) else None
    if not first or {first.determiner.force, quantifier.determiner.force} != {"forall", "exists"}:
        return None
    is_dependent = any(variable.text in free_variables(quantifier.over(TRUE)) for variable in first.variables)
    return None if is_dependent or first.determiner.word in ("", "bare") else (clause, subject)


async def decide_scope(matrix: Argument, first: Argument, second: Argument) -> Term:
    """ "Some" goes first if exactly one witness serves for all (section 4.2 of the paper)."""
    body: Term = await matrix
    subject, other = await first, await second
    some, every = (subject, other) if subject.determiner.force == "exists" else (other, subject)
    is_wide = plausibility.has_unique_witness(some.over(every.over(body)))
    if context().choose(
        "exactly one witness serves for all" if is_wide else "no one witness is known to serve for all"
    ):
        is_wide = not is_wide
    goes_above = is_wide == (some is other)
    _install(slot_of(context().quantifiers[subject.variables[0].text] if goes_above else current()), other)
    return body


def _portion(determiner: Determiner, whole: Group) -> Group:
    if determiner.amount is not None:
        return Group(whole.terms, determiner.force, number=determiner.amount)
    if determiner.force not in JOINTS:
        raise MeaningError("this word cannot take a part of something")
    return Group(whole.terms, JOINTS[determiner.force])


def _some(number: int | Term) -> Determiner:
    return Determiner("exists") if amount_of(number) == 1 else Determiner("at_least", amount_of(number))


@rule("partitive", "so_many_of")
async def partitive(first: Argument, second: Argument) -> Group:
    given, whole = await first, await second
    determiner = given if isinstance(given, Determiner) else _some(given)
    if isinstance(whole.members[0], Description):
        await introduce(determiner, whole.members[0])
    if len(whole.terms) < 2:
        raise puzzled("there is only one thing to take a part of")
    finish(_portion(determiner, whole), mentions=[Mention(whole)])


@rule("determiner_alone", "determiners_alone")
async def determiner_alone(given: Argument) -> Group:
    determiner: Determiner = await given
    if determiner.word == "another":  # "one integer divides another"
        await earlier_phrases()
        for process in current().to_the_left():
            if earlier := process.attributes.get("quantifier"):
                await introduce(Determiner("a"), earlier.description._replace(head=Group((fresh(),)), named=False))
    if determiner.force == "the":
        raise puzzled("it is not clear what this refers to")
    whole = await plural_antecedent()
    finish(_portion(determiner, whole), mentions=[Mention(whole)])


@rule()
async def spelt_number(given: Argument) -> Group:
    number = await given
    if number == 1 and Place.here().use == "subject" and not context().choose(""):
        return _portion(_some(1), await plural_antecedent())
    return Group((numeral(number),))


@rule("partitive_relative", "counted_relative")
def partitive_relative(given: Determiner | int | Term, said: Predicate) -> Predicate:
    determiner = given if isinstance(given, Determiner) else _some(given)
    return Predicate(lambda things: said.of(_portion(determiner, things)), True)


@rule()
def all_whose(determiner: Determiner, description: Description, said: Predicate) -> Predicate:
    quantifier = Quantifier(determiner, description, True)
    return Predicate(lambda owner: quantifier.over(said.of(description.head), owner))
