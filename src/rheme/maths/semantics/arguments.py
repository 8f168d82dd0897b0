"""The sentences of proofs. A mark, such as "conversely", stays in the formula as the text of a `by`."""

from typing import Any

from ..terms import FALSE, TRUE, MeaningError, Term, free_variables, make, subterms
from .claims import form_relation
from .context import context, rule
from .notation import Link, chain
from .predicates import noun_predicate
from .values import Declared, Entry, Group, Move, Predicate, one

LAST_VALUE = Term("last value")  # of the step before
TURNS = ("step", "base", "turn")
Marks = frozenset[str]


def marked(claim: Term, mark: str) -> Term:
    return Term("by", (claim,), mark)


def _marks(parts: tuple[Any, ...]) -> Marks:
    return frozenset(mark for part in parts if isinstance(part, frozenset) for mark in part)


@rule("method_gloss")
def method(word: Entry) -> Marks:
    return frozenset({word.means})


@rule("one_gloss", "more_glosses", "method_first", "cited", "done")
def glosses(*parts: Any) -> Marks:
    """Only the name of a method matters."""
    return _marks(parts)


@rule("belief_gloss", "listed_gloss")
def belief(*_: Any) -> Marks:
    return frozenset()


@rule("numbered_tag", "step_label", "item_label", "sign_label", "bare_sign_label", "property_label")
def turn(*_: Any) -> tuple[Move, ...]:
    return (Move("label", TRUE, "turn"),)


@rule("case_label", "case_label_with_condition")
def case_label(word: Entry, *rest: Any) -> tuple[Move, ...]:
    conditions = [Move("assume", part, "suppose") for part in rest if isinstance(part, Term)]
    return Move("label", TRUE, word.means), *conditions


@rule("base_label", "plain_base_label")
def base_label(*conditions: Term) -> tuple[Move, ...]:
    return Move("label", TRUE, "base"), *(Move("assume", condition, "suppose") for condition in conditions)


@rule("labelled_passage", "marked_passage")
def labelled_passage(label: Entry | tuple[Move, ...], rest: tuple[Move, ...] = ()) -> tuple[Move, ...]:
    return (Move("label", TRUE, label.means), *rest) if isinstance(label, Entry) else (*label, *rest)


@rule()
def planned_passage(marks: Marks, rest: tuple[Move, ...]) -> tuple[Move, ...]:
    return plan(marks), *rest


@rule("plan", "plan_with_claim", "announcement", "glossed_remark", "lone_hint")
def plan(*parts: Any) -> Move:
    """What it announces need not be so, since nothing rests on it."""
    claims = [part for part in parts if isinstance(part, Term)]
    return Move("plan", claims[0] if claims else TRUE, next((mark for mark in TURNS if mark in _marks(parts)), ""))


@rule("purpose_first", "vague_purpose")
def purpose(aim: Term | Marks, rest: tuple[Move, ...]) -> tuple[Move, ...]:
    return plan(aim), *rest


@rule()
def remark(word: Entry) -> Move:
    return Move("label", TRUE, word.means)


@rule()
def working(things: Group) -> Term:
    return things.distributed(lambda thing: Term("holds", (thing,), "witness"))


@rule("reasoned_passage", "named_passage")
def reasoned_passage(_: Marks, rest: tuple[Move, ...]) -> tuple[Move, ...]:
    return rest


@rule()
def setting(statement: Declared, rest: tuple[Move, ...]) -> tuple[Move, ...]:
    """If its variables are not new, it only says how a general fact is applied."""
    is_new = bool(free_variables(statement.formula).keys() - context().memory.known)
    return (Move("assume", statement.formula, "choose"), *rest) if is_new else rest


@rule()
def passage_since(reason: Term, rest: tuple[Move, ...]) -> tuple[Move, ...]:
    return Move("claim", reason), *rest


@rule("supposing_contrary", "supposing_contrary_late")
def supposing_contrary(_: Entry, claim: Term) -> Move:
    return Move("assume", claim, "contrary")


@rule()
def supposing_marked(word: Entry, mark: Entry, claim: Term) -> Move:
    return Move("assume", marked(claim, mark.means), word.means)


@rule()
def supposing_otherwise() -> Move:
    return Move("assume", make("not", Term("holds", (), "result")), "contrary")


@rule("naming_claim", "naming_for_each")
def naming_claim(*parts: Any) -> Move:
    name, parameter, claim = parts[-3:]
    return Move("name", make("names", parameter, claim), name.text)


@rule()
def marked_claim(mark: Entry, head: Term) -> Term:
    return marked(head, mark.means)


@rule("since", "run_on_since")
def since(reason: Term, consequence: Term) -> Term:
    return make("since", reason, consequence)


@rule()
def from_statement(reason: Declared, consequence: Term) -> Term:
    return since(reason.formula, consequence)


@rule("because", "because_aside")
def because(head: Term, reason: Term) -> Term:
    return make("because", head, reason)


@rule(
    "planned_claim", "reason_first", "reason_run_on", "reason_last", "reason_aside", "source", "doing", "doing_to_get"
)
def reasoned(*parts: Any) -> Term:
    [claim] = [part for part in parts if isinstance(part, Term)]
    return marked(claim, "reason")


@rule("reasoned_link", "bare_reasoned_link")
def reasoned_link(link: Link, _: Marks) -> Link:
    return link


def last_value(claim: Term) -> Term | None:
    """What the last relation in it has on its right."""
    while claim.symbol in ("where", "by", "because", "loose", "exists"):
        claim = claim.parts[claim.symbol in ("loose", "exists")]
    relations = [part for part in subterms(claim) if part.symbol in ("=", "<", "<=", ">", ">=", "congruent", "divides")]
    relations = relations or [part for part in subterms(claim) if part.symbol == "in"]
    return relations[-1].parts[1] if relations else None


@rule("which", "which_aside")
def which(head: Term, said: Predicate) -> Term:
    if (value := last_value(head)) is None:
        raise MeaningError("it is not clear what `which` refers to")
    return make("hence", head, said.of(one(value)))


@rule()
def apposition(head: Term, *rest: Any) -> Term:
    return which(head, noun_predicate(rest[-1]))


@rule()
def claim_aside(head: Term, remark: Term) -> Term:
    return make("hence", head, remark)


@rule()
def in_lowest_terms(statement: Declared) -> Term:
    if (value := last_value(statement.formula)) is None:
        raise MeaningError("only a fraction can be in lowest terms")
    return make("and", statement.formula, make("lowest", value))


@rule()
def this_value(said: Predicate) -> Term:
    return said.of(one(LAST_VALUE))


@rule()
def continued_chain(*links: Link) -> Declared:
    return chain(LAST_VALUE, *links)


@rule("absurdity", "plain_absurdity")
def absurdity() -> Term:
    return FALSE


@rule()
def every_case_fails() -> Term:
    return marked(FALSE, "all cases")


@rule("contradiction", "contradiction_claim")
def contradiction(refuted: Term | Declared | Marks) -> Term:
    """What is contradicted must be so."""
    claim = refuted.formula if isinstance(refuted, Declared) else refuted
    return make("since", claim, FALSE) if isinstance(claim, Term) else FALSE


@rule()
def contradicting_subject(statement: Declared, refuted: Term | Declared | Marks) -> Term:
    return make("hence", statement.formula, contradiction(refuted))


@rule()
def absurd_claim(head: Term, absurd: Term) -> Term:
    return make("hence", head, absurd)


rule("refuted_gerund", "taken_as")(form_relation)


@rule("result", "result_for", "done_already")
def result(word: Entry, values: Declared | None = None) -> Term:
    if word.means == "part":
        return TRUE
    return (
        Term("and", tuple(Term("holds", (term,), word.means) for term in values.terms))
        if values
        else Term("holds", (), word.means)
    )


@rule()
def symmetric_result(*_: Any) -> Term:
    """That is checked where it is used."""
    return TRUE


@rule()
def instance(name: Term, argument: Term) -> Term:
    if name.text not in context().memory.claims:
        raise MeaningError("a formula claims nothing without a relation")
    return Term("holds", (argument,), name.text)


@rule("failed", "not_so")
def failed(*parts: Any) -> Term:
    return make("not", next(part for part in parts if isinstance(part, Declared)).formula)


@rule()
def such_exists(*_: Any) -> Term:
    return Term("holds", (), "existence")


@rule("no_such", "there_is_no_such", "the_one", "exists_uniquely")
def no_such(*_: Any) -> Term:
    return Term("holds", (), "result")
