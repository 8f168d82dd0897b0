"""From the text of a turn to its candidate readings, each a cost and a list of items for the discourse rules."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice, pairwise
from math import log
from typing import Any, NamedTuple

from rheme.engines.derivation import Derivation
from rheme.engines.sentence import SYMBOL, TERM, WEIGHT, Sentence
from rheme.engines.typed_runtime import TypedRuntime
from rheme.engines.workers import FULL_MEMO
from rheme.errors import LimitError, RhemeError
from rheme.features.values import Features, Value
from rheme.grammar.image import reals
from rheme.grammar.loading import load_image
from rheme.grammar.shipped import LANGUAGES
from rheme.limits import Limits
from rheme.native import Derivations, tokenize
from rheme.native.parsing.flags import FIRST_ARC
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
    """The terms of each item, and the columns that it lies between if they were asked for."""

    cost: int
    items: list[list[Any]]
    spans: list[tuple[int, int]]

    @property
    def term(self) -> Term:
        return Term("-", self.cost, [term for item in self.items for term in item])


class Reader:
    def __init__(self, language: str) -> None:
        path = LANGUAGES / "scheduling" / f"{GRAMMARS[language]}.rheme"
        self.runtime = runtime = TypedRuntime(
            load_image(path), Limits(words=MOST_WORDS), language, str(path.parent), {}
        )
        runtime.scanner = self.scanner = ChatScanner(runtime)
        self.rule_costs = [-log(weight) for weight in runtime.probabilities]
        self.item_rule = [shape[0] for shape in runtime.rule_shapes].index("Counted")
        self._items: dict[tuple[Any, ...], list[Any]] = {}  # by the rules and analyses that build one
        self._equals: dict[str, list[Any]] = {}  # so that equal items are one object

    def candidates(self, passage: str, with_spans: bool = False) -> list[Candidate]:
        """The cheapest first. Derivations that give the same items count as one."""
        if len(self._items) > FULL_MEMO:
            self._items, self._equals = {}, {}
        found: dict[tuple[int, ...], Candidate] = {}
        for cost, derivation in self._derivations(self.scanner.arcs(tidy(passage))):
            nodes = [node for node, label in enumerate(derivation.labels) if label == self.item_rule]
            items = self._items_at(nodes, derivation)
            spans = [derivation.spans[node] for node in nodes] if with_spans else []
            found.setdefault(tuple(map(id, items)), Candidate(round(POINTS * cost), items, spans))
        return list(found.values())

    def _derivations(self, arcs: list[tuple[Any, ...]]) -> Iterator[tuple[float, Derivation]]:
        """Those within the beam, each with how much costlier it is than the best."""
        runtime = self.runtime
        [forest] = runtime.parsers.parse([arcs])
        if isinstance(forest, RhemeError):
            raise forest
        arc_costs = [-log(arc[WEIGHT]) for arc in arcs]
        costs = [*self.rule_costs, *reversed(arc_costs), 0.0]  # by label: those of arcs count down from -2
        sentence, least = Sentence(arcs, [], None), None
        derivations = Derivations(forest, runtime.limits, runtime.image.costs, reals(arc_costs), b"")
        for labels in islice(derivations, MOST_DERIVATIONS):
            cost = sum(map(costs.__getitem__, labels))
            least = cost if least is None else least
            if cost > least + BEAM:
                return
            yield cost - least, Derivation(labels, sentence, runtime)

    def _items_at(self, nodes: list[int], derivation: Derivation) -> list[list[Any]]:
        """Most items have been seen before, so their features need not be built again."""
        arcs, known = derivation.sentence.arcs, self._items
        steps = tuple([arcs[FIRST_ARC - n][SYMBOL : TERM + 1] if n <= FIRST_ARC else n for n in derivation.labels])
        keys = [steps[start:end] for start, end in pairwise([*nodes, len(steps)])]
        try:
            return [known[key] for key in keys]
        except KeyError:
            worker = self.runtime.replayers.take()
            categories = derivation.categories(worker, top=1)
            for key, node in zip(keys, nodes, strict=True):
                if key not in known:
                    terms = self._terms(worker.features(categories[node + 1], False))
                    known[key] = self._equals.setdefault(repr(terms), terms)
            self.runtime.replayers.give_back(worker)
            return [known[key] for key in keys]

    def _terms(self, item: Features) -> list[Any]:
        terms: list[Any] = [str(item["cue"])] if "cue" in item else []
        if "piece" in item:
            piece, evidence = self._term(item["piece"], "Piece"), item["evidence"]
            terms.append(piece if evidence == "sure" else Term(str(evidence), piece))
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
        events, names, times, follows_with = [], [], [], False
        for kind, run in groupby(zip(candidate.items, candidate.spans, strict=True), lambda pair: _kind(pair[0][-1])):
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
