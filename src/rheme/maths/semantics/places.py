"""What a process finds out by looking above itself and to its left."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from rheme.processes import Process, current

from .context import Mention, context
from .values import Entry

SCOPES = frozenset(
    {"S", "Claim", "VP", "AP", "Relative", "Postmodifier", "Move", "Taken", "Stipulated", "Refuted", "Aim", "Inverted"}
)
COORDINATIONS = frozenset(
    {"conjoined_things", "parallel_things", "disjoined_things", "listed_things", "neither_thing", "both_things"}
    | {"emphasised", "respective_phrase", "arguments"}
)
SUBJECT_OF = frozenset(
    {"clause", "subjunctive", "likewise", "likewise_later", "infinitive_proposition", "definition", "only_subjects"}
    | {"refuted_gerund", "aim", "inverted_clause"}
)
EXISTENTIAL = frozenset(
    {
        "existence_of",
        "existence_after",
        "witnessed_after",
        "witnessed",
        "witnessed_series",
        "witnessed_equivalence",
        "taken",
        "stipulated",
        "taken_as",
    }
)
POSITIONS = {
    **dict.fromkeys(SUBJECT_OF, "subject"),
    **dict.fromkeys(EXISTENTIAL, "existence"),
    **dict.fromkeys(["late_binding", "late_binding_aside"], "late binding"),
    **dict.fromkeys(["binding", "inverted_binding", "defining_for"], "binding"),
}
HOLDERS = {
    **dict.fromkeys(["noun_predicate", "verbless_kind", "symbol_of_a_kind", "apposition"], "predicate"),
    **dict.fromkeys(["possession", "with_part"], "possession"),
    **dict.fromkeys(["partitive", "so_many_of"], "whole"),
}


def rule_of(process: Process) -> str:
    """Spliced processes have none."""
    return str(process.attributes.get("rule", ""))


def syntax_above(process: Process) -> Iterator[Process]:
    return (superior for superior in process.above() if "rule" in superior.attributes)


def is_scope(process: Process) -> bool:
    """Whether a quantifier can go above it. Not above "the sum of" or "the least divisor of", which name things."""
    label = process.attributes["label"]
    if label == "N":
        nominals = [*takewhile(lambda one: one.attributes["label"] in ("Nom", "Agreeing"), syntax_above(process))]
        phrase = next(syntax_above(nominals[-1] if nominals else process))
        is_counted = any(rule_of(one) in ("counted", "figures_counted") for one in nominals)
        is_definite = getattr(phrase.parameters[0], "force", "") == "the"
        return is_counted or not (is_definite or process.parameters[0].paradigm == "operation")
    return label in SCOPES or rule_of(process) == "infinitive_proposition"


class Place(NamedTuple):
    site: Process  # the nearest that a quantifier can go above
    position: str  # there: subject, existence, binding, late binding or object
    use: str  # of the whole phrase: predicate, possession, whole, or else its position
    is_alternative: bool  # it is one side of an "or"

    @classmethod
    def here(cls) -> "Place":
        use, is_alternative = "", False
        for site in syntax_above(current()):
            rule = rule_of(site)
            if rule in COORDINATIONS:
                words = [part.means for part in site.parameters if isinstance(part, Entry)]
                is_alternative |= "or" in words or rule == "neither_thing"
            elif is_scope(site):
                position = POSITIONS.get(rule, "object")
                return cls(site, position, use or HOLDERS.get(rule, position), is_alternative)
            else:
                use = use or HOLDERS.get(rule, "part")
        raise AssertionError("every move is a scope")


async def earlier_phrases() -> None:
    """Noun phrases take their turns from left to right, since each may refer to those before, or change things."""
    for process in current().to_the_left():
        if process.attributes.get("label") == "NP":
            await process
            return


async def earlier_mentions() -> list[tuple[Mention, Process | None]]:
    """The nearest first, each with its process if it is in this sentence.

    Of a phrase that this process is part of, only the head can be waited for.
    """
    here, found = current(), []
    enclosing = {superior for superior in here.above() if superior.attributes.get("label") == "NP"}
    for process in here.to_the_left():
        label = process.attributes.get("label")
        if label == "NP" or (label in ("N", "Symbolic") and _phrase_of(process) in enclosing):
            await process
            found += [(mention, process) for mention in process.attributes.get("mentions", ())]
    return [*found, *((mention, None) for mention in context().memory.mentions)]


def _phrase_of(head: Process) -> Process | None:
    return next((superior for superior in head.above() if superior.attributes.get("label") == "NP"), None)


def is_respective() -> bool:
    """Whether the running process is a list that "respectively" pairs with the subject."""
    for superior in syntax_above(current()):
        rule = rule_of(superior)
        if rule in ("respective_phrase", "respective_predicate", "early_respective"):
            return True
        is_operand = rule == "headed" and superior.parameters[0].templates[0].roles >= {"of", "with"}
        if superior.attributes["label"] in ("S", "Claim") or is_operand or rule.startswith("listed"):
            return False
    return False


def slot_of(process: Process) -> tuple[Process, int]:
    """The parameter that it fills, for a splice just above it."""
    superior = process.superiors[0]
    return superior, superior.parameters.index(process)
