"""Random trees of a forest, which may have cycles."""

from typing import Any, Final

from ..budget import begin_item, spend
from ..containers import Vector, mix, new_vector, pop, push
from ..memory import Workspace, allocate, allocate_zeros
from ..parsing.forest import Forest, costs_of
from ..parsing.graph import NO_LABEL
from ..parsing.packing import NO_NODE, choice_at
from ..parsing.ranking import NOTHING, Ranking, cost_of, new_ranking, next_choice
from ..prims import Cell, Real, Reals, cast, exp, extension, native, total

LONGEST_WALK: Final = 600  # choices, after which a tree is finished as cheaply as it can be


@native
def cumulative_odds(ranking: Ranking, probabilities: Reals) -> Reals:
    """By choice. Without probabilities a costlier choice is rarer, and a rule is no likelier for having many."""
    forest = ranking.forest
    odds = cast(Reals, allocate(ranking.region, forest.first[forest.nodes]))
    highest = 0
    for index in range(forest.first[forest.nodes]):
        highest = max(highest, choice_at(forest, index).label)
    uses = allocate_zeros(ranking.region, highest + 2) + 1
    for node in range(forest.nodes):
        for index in range(forest.first[node], forest.first[node + 1]):
            uses[max(choice_at(forest, index).label, NO_LABEL)] += 1
        running: Real = 0
        for index in range(forest.first[node], forest.first[node + 1]):
            label = max(choice_at(forest, index).label, NO_LABEL)
            if probabilities:
                running += probabilities[label] if label >= 0 else 1
            else:
                running += exp(ranking.best[node] - cost_of(ranking, node, index)) / uses[label]
            odds[index] = running
        for index in range(forest.first[node], forest.first[node + 1]):
            uses[max(choice_at(forest, index).label, NO_LABEL)] = 0
    return odds


@total
def random_choice(odds: Reals, first: Cell, last: Cell, state: Cell) -> Cell:
    target: Real = odds[last] * (mix(mix(state)) >> 20 & 0x3FFFFFFF) / 0x40000000
    while first < last:
        middle = (first + last) // 2
        if odds[middle] > target:
            last = middle
        else:
            first = middle + 1
    return first


@extension
class Sampler:
    """For one thread at a time. Every rule must have a cost above 0."""

    workspace: Workspace
    ranking: Ranking
    odds: Reals
    pending: Vector
    kept: object

    def __init__(self, forest: Forest, limits: Any, rules: bytes, arcs: bytes, probabilities: bytes) -> None:
        self.kept = forest, rules, arcs
        self.workspace = Workspace(limits)
        home = self.workspace.home
        self.ranking = new_ranking(forest.packed, home, costs_of(rules), costs_of(arcs), costs_of(b""))
        self.odds = cumulative_odds(self.ranking, costs_of(probabilities))
        self.pending = new_vector(home)

    def tree(self, seed: Cell, number: Cell) -> list[int]:
        """Its rules and arcs in preorder. They depend only on the two arguments."""
        forest = self.ranking.forest
        begin_item(self.workspace.budget)
        state = mix(mix(seed + 1) + number)
        labels: list[int] = []
        walked = 0
        self.pending.size = 0
        push(self.pending, forest.nodes - 1)
        while self.pending.size:
            node = pop(self.pending)
            if node != NO_NODE:
                spend(self.workspace.budget, 100)
                walked += 1
                if walked > LONGEST_WALK:
                    index = next_choice(self.ranking, node, NOTHING)
                else:
                    index = random_choice(self.odds, forest.first[node], forest.first[node + 1] - 1, state + walked)
                choice = choice_at(forest, index)
                if choice.label != NO_LABEL:
                    labels.append(choice.label)
                push(self.pending, choice.right)
                push(self.pending, choice.left)
        return labels
