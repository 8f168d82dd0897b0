"""From the text of a turn to its candidate readings, each a cost and a list of items for the discourse rules."""

from functools import cache
from math import log
from typing import Any

from rheme.engines.derivation import Derivation
from rheme.engines.sentence import WEIGHT, Sentence
from rheme.engines.typed_runtime import TypedRuntime
from rheme.engines.workers import Worker
from rheme.errors import RhemeError
from rheme.features.values import Features, Value
from rheme.grammar.image import reals
from rheme.grammar.loading import load_image
from rheme.grammar.shipped import LANGUAGES
from rheme.limits import Limits
from rheme.native import Derivations
from rheme.prolog import Term

from .spelling import ChatScanner, tidy, untidy

GRAMMARS = {"en": "english", "es": "spanish"}
MOST_WORDS = 5_000  # in a turn
MOST_DERIVATIONS = 8
BEAM = log(3.5)  # a derivation that is this much costlier than the best is no candidate
POINTS = 15  # of certainty, for a unit of cost


class Reader:
    def __init__(self, language: str) -> None:
        path = LANGUAGES / "scheduling" / f"{GRAMMARS[language]}.rheme"
        self.runtime = runtime = TypedRuntime(load_image(path), Limits(words=MOST_WORDS), language, str(path.parent), {})
        runtime.scanner = self.scanner = ChatScanner(runtime)
        self.rule_costs = [-log(weight) for weight in runtime.probabilities]
        self.item_rule = [shape[0] for shape in runtime.rule_shapes].index("Counted")

    def readings(self, text: str) -> list[Term]:
        arcs = self.scanner.arcs(tidy(text))
        [forest] = self.runtime.parsers.parse([arcs])
        if isinstance(forest, RhemeError):
            raise forest
        arc_costs = [-log(arc[WEIGHT]) for arc in arcs]
        costs = [*self.rule_costs, *reversed(arc_costs), 0.0]  # by label: those of arcs count down from -2
        sentence, worker = Sentence(arcs, [], None), self.runtime.replayers.take()
        found: dict[tuple[int, ...], Term] = {}
        least = 0.0
        derivations = Derivations(forest, self.runtime.limits, self.runtime.image.costs, reals(arc_costs), b"")
        for number, labels in zip(range(MOST_DERIVATIONS), derivations, strict=False):
            cost = sum(map(costs.__getitem__, labels))
            least = least if number else cost
            if cost > least + BEAM:
                break
            categories = Derivation(labels, sentence, self.runtime).categories(worker, top=1)
            items = tuple([categories[node + 1] for node, label in enumerate(labels) if label == self.item_rule])
            if items not in found:
                terms = [term for item in items for term in worker.memo.get(item) or self._terms(item, worker)]
                found[items] = Term("-", round(POINTS * (cost - least)), terms)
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


@cache
def reader(language: str) -> Reader:
    return Reader(language)
