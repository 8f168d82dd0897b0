"""From the text of a turn to its candidate readings, each a cost and a list of items for the discourse rules."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice
from math import log
from typing import Any, NamedTuple

from rheme.engines.derivation import Derivation
from rheme.engines.sentence import WEIGHT, Sentence
from rheme.engines.typed_runtime import TypedRuntime
from rheme.engines.workers import Worker
from rheme.errors import LimitError, RhemeError
from rheme.features.values import Features, Value
from rheme.grammar.image import reals
from rheme.grammar.loading import load_image
from rheme.grammar.shipped import LANGUAGES
from rheme.limits import Limits
from rheme.native import Derivations, tokenize
from rheme.prolog import Term

from .results import Reading
from .spelling import ChatScanner, tidy, untidy

GRAMMARS = {"en": "english", "es": "spanish"}
MOST_WORDS = 5_000  # in a turn
LONGEST_PASSAGE = 600  # characters
MOST_DERIVATIONS = 8
BEAM = log(3.5)  # a derivation that is this much costlier than the best is no candidate
POINTS = 15  # of certainty, for a unit of cost

_WORD = re.compile(r"\w{1,40}|[^\w\s]{1,4}")  # a long run counts as several
_ENDINGS = [re.compile(r".*(?:[.!?]\s|\n)", re.DOTALL), re.compile(r".*\s", re.DOTALL)]


def passages(text: str) -> Iterator[str]:
    """A long turn is read a few sentences at a time, so that its cost is linear and each part has its readings."""
    if len(text) > MOST_WORDS and any(islice(_WORD.finditer(text), MOST_WORDS, None)):
        raise LimitError("words", MOST_WORDS)
    start = 0
    while len(text) - start > LONGEST_PASSAGE:
        limit = start + LONGEST_PASSAGE
        ends = (found.end() for ending in _ENDINGS if (found := ending.match(text, start, limit)))
        end = next(ends, limit)
        if not text[start:end].isspace():
            yield text[start:end]
        start = end
    yield text[start:]


class Candidate(NamedTuple):
    """`term` is `Cost-Items`, and `items` has the terms of each item of the derivation."""

    term: Term
    items: list[list[Any]]
    derivation: Derivation


class Reader:
    def __init__(self, language: str) -> None:
        path = LANGUAGES / "scheduling" / f"{GRAMMARS[language]}.rheme"
        self.runtime = runtime = TypedRuntime(
            load_image(path), Limits(words=MOST_WORDS), language, str(path.parent), {}
        )
        runtime.scanner = self.scanner = ChatScanner(runtime)
        self.rule_costs = [-log(weight) for weight in runtime.probabilities]
        self.item_rule = [shape[0] for shape in runtime.rule_shapes].index("Counted")

    def candidates(self, passage: str) -> list[Candidate]:
        """The cheapest first. Derivations that give the same items count as one."""
        arcs = self.scanner.arcs(tidy(passage))
        [forest] = self.runtime.parsers.parse([arcs])
        if isinstance(forest, RhemeError):
            raise forest
        arc_costs = [-log(arc[WEIGHT]) for arc in arcs]
        costs = [*self.rule_costs, *reversed(arc_costs), 0.0]  # by label: those of arcs count down from -2
        sentence, worker = Sentence(arcs, [], None), self.runtime.replayers.take()
        found: dict[tuple[int, ...], Candidate] = {}
        least = 0.0
        derivations = Derivations(forest, self.runtime.limits, self.runtime.image.costs, reals(arc_costs), b"")
        for number, labels in zip(range(MOST_DERIVATIONS), derivations, strict=False):
            cost = sum(map(costs.__getitem__, labels))
            least = least if number else cost
            if cost > least + BEAM:
                break
            derivation = Derivation(labels, sentence, self.runtime)
            categories = derivation.categories(worker, top=1)
            key = tuple([categories[node + 1] for node, label in enumerate(labels) if label == self.item_rule])
            if key not in found:
                items = [worker.memo.get(category) or self._terms(category, worker) for category in key]
                term = Term("-", round(POINTS * (cost - least)), [term for item in items for term in item])
                found[key] = Candidate(term, items, derivation)
        self.runtime.replayers.give_back(worker)
        return list(found.values())

    def _terms(self, category: int, worker: Worker) -> list[Any]:
        item = worker.features(category, False)
        terms: list[Any] = [str(item["cue"])] if "cue" in item else []
        if "piece" in item:
            piece, evidence = self._term(item["piece"], "Piece"), item["evidence"]
            terms.append(piece if evidence == "sure" else Term(str(evidence), piece))
        worker.memo[category] = terms
        return terms

    def _term(self, value: Value, kind: str) -> Any:
        if not isinstance(value, Features):
            return value if isinstance(value, int) else untidy(value) if isinstance(value, str) else "none"
        name = str(value.name or kind)
        parts = [self._term(value.get(feature), held) for feature, held in self.runtime.schema.features(name).items()]
        return Term(name.lower(), *parts) if parts else name.lower()

    def described(self, passage: str, candidate: Candidate, score: int, is_chosen: bool) -> Reading:
        """In the speaker's own words."""
        words = [space + text for _, _, text, space, *_ in tokenize(tidy(passage), MOST_WORDS)]
        derivation = candidate.derivation
        spans = [derivation.spans[node] for node, label in enumerate(derivation.labels) if label == self.item_rule]
        events, names, times, follows_with = [], [], [], False
        for kind, run in groupby(zip(candidate.items, spans, strict=True), lambda pair: _kind(pair[0][-1])):
            items, places = zip(*run, strict=True)
            texts = [untidy("".join(words[start:end])) for start, end in places]
            if kind == "meeting":
                events += [item[-1].args[0] for item in items]
            elif kind == "person" and follows_with:
                names.append("".join(texts).strip())
            elif kind == "time":
                times += [text.strip() for text in texts]
            follows_with = items[-1] == ["with"]
        return Reading(next(iter(events), None), tuple(names), tuple(times), score, is_chosen)


def _kind(term: Term | str) -> str:
    if isinstance(term, str):
        return "time" if term in ("today", "same") else "cue"
    return term.name if term.name in ("meeting", "person") else "time"


@cache
def reader(language: str) -> Reader:
    return Reader(language)
