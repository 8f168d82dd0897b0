"""The trees of a forest one at a time, cheapest first, without a look at the rest.

Each node knows the cost of its best tree. A tree is built from the top by taking the best choice
everywhere; each choice passed over is queued with what it would add to the cost. The next tree
resumes from the cheapest of those (Lawler, 1972).
"""

from typing import Final

from ..budget import spend
from ..containers import Vector, extend, new_vector, pop, push
from ..memory import Region, allocate
from ..prims import Cell, Flag, Real, Reals, cast, native, new, struct, total
from .cycles import CUT, Cycles, find_cycles, inherited, take_choice
from .flags import FIRST_ARC
from .graph import NO_LABEL
from .packing import NO_NODE, Packed, choice_at

NOTHING: Final = -1
GOAL_SIZE: Final = 3
STEP_SIZE: Final = 4


@struct
class Goal:
    """A node still to be expanded, in a list that later trees share."""

    node: Cell
    ancestors: Cell
    rest: Cell


@struct
class Step:
    """A choice for the first of some goals."""

    previous: Cell
    goals: Cell
    choice: Cell
    excess: Real  # of the best tree that begins with these steps, over the best of all


@struct
class Ranking:
    forest: Packed
    cycles: Cycles
    region: Region
    rule_costs: Reals  # each of these three may be NULL
    arc_costs: Reals
    node_costs: Reals
    best: Reals  # by node; NULL if all trees cost the same
    pool: Vector  # goals and steps, known by their offsets
    queue: Vector  # a binary heap of steps
    labels: Vector  # the tree found last, as its rules and arcs in reverse preorder
    excess: Real  # of that tree


@native
def new_ranking(forest: Packed, region: Region, rules: Reals, arcs: Reals, nodes: Reals) -> Ranking:
    ranking = new(Ranking, region)
    ranking.forest = forest
    ranking.region = region
    ranking.cycles = find_cycles(forest, region)
    ranking.rule_costs = rules
    ranking.arc_costs = arcs
    ranking.node_costs = nodes
    ranking.pool = new_vector(region)
    ranking.queue = new_vector(region)
    ranking.labels = new_vector(region)
    if rules or arcs or nodes:
        find_best_costs(ranking)
    root = add_goal(ranking, forest.nodes - 1, 0, NOTHING)
    enqueue(ranking, add_step(ranking, NOTHING, root, next_choice(ranking, forest.nodes - 1, NOTHING)))
    return ranking


@native
def find_best_costs(ranking: Ranking) -> None:
    """Viterbi's algorithm from the leaves up, repeated within a cycle until nothing improves."""
    forest = ranking.forest
    members, components = ranking.cycles.members.cells, ranking.cycles.components
    best = ranking.best = cast(Reals, allocate(ranking.region, forest.nodes + 1) + 1)
    best[NO_NODE] = 0
    end = forest.nodes
    while end:
        start = end
        while start and components[members[start - 1]] == components[members[end - 1]]:
            start -= 1
            best[members[start]] = 1e300
        improved: Flag = True
        while improved:
            improved = False
            for member in range(start, end):
                node = members[member]
                cost = cost_of(ranking, node, next_choice(ranking, node, NOTHING))
                if cost < best[node]:
                    best[node] = cost
                    improved = end - start > 1
        end = start


@total
def cost_of(ranking: Ranking, node: Cell, index: Cell) -> Real:
    """Of the best tree that takes this choice."""
    choice = choice_at(ranking.forest, index)
    cost = ranking.best[choice.left] + ranking.best[choice.right]
    if choice.label > NO_LABEL and ranking.rule_costs:
        cost += ranking.rule_costs[choice.label]
    elif choice.label < NO_LABEL and ranking.arc_costs:
        cost += ranking.arc_costs[FIRST_ARC - choice.label]
    return cost + ranking.node_costs[node] if ranking.node_costs else cost


@native
def next_choice(ranking: Ranking, node: Cell, after: Cell) -> Cell:
    """The choice that follows `after`, by cost and then by age, or NOTHING."""
    first, end = ranking.forest.first[node], ranking.forest.first[node + 1]
    if not ranking.best or end - first == 1:
        following = max(first, after + 1)
        return following if following < end else NOTHING
    spend(ranking.region.budget, end - first)
    floor: Real = cost_of(ranking, node, after) if after != NOTHING else -1
    found: Cell = NOTHING
    lowest: Real = 0
    for index in range(first, end):
        cost = cost_of(ranking, node, index)
        if (cost > floor or (cost == floor and index > after)) and (found == NOTHING or cost < lowest):
            found, lowest = index, cost
    return found


@total
def goal_at(ranking: Ranking, offset: Cell) -> Goal:
    return cast(Goal, ranking.pool.cells + offset)


@total
def step_at(ranking: Ranking, offset: Cell) -> Step:
    return cast(Step, ranking.pool.cells + offset)


@native
def add_goal(ranking: Ranking, node: Cell, ancestors: Cell, rest: Cell) -> Cell:
    if node == NO_NODE:
        return rest
    goal = cast(Goal, extend(ranking.pool, GOAL_SIZE))
    goal.node = node
    goal.ancestors = ancestors
    goal.rest = rest
    return ranking.pool.size - GOAL_SIZE


@native
def add_step(ranking: Ranking, previous: Cell, goals: Cell, choice: Cell) -> Cell:
    step = cast(Step, extend(ranking.pool, STEP_SIZE))
    step.previous = previous
    step.goals = goals
    step.choice = choice
    step.excess = step_at(ranking, previous).excess if previous != NOTHING else 0
    if ranking.best:
        node = goal_at(ranking, goals).node
        step.excess += cost_of(ranking, node, choice) - ranking.best[node]
    return ranking.pool.size - STEP_SIZE


@total
def precedes(ranking: Ranking, first: Cell, second: Cell) -> Flag:
    """Among equals the newest goes first, which makes the search depth-first."""
    one, other = step_at(ranking, first).excess, step_at(ranking, second).excess
    return one < other or (one == other and first > second)


@native
def enqueue(ranking: Ranking, step: Cell) -> None:
    push(ranking.queue, step)
    heap = ranking.queue.cells
    hole = ranking.queue.size - 1
    while hole and precedes(ranking, step, heap[(hole - 1) // 2]):
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole] = step


@total
def dequeue(ranking: Ranking) -> Cell:
    heap = ranking.queue.cells
    top = heap[0]
    last = pop(ranking.queue)
    hole: Cell = 0
    while 2 * hole + 1 < ranking.queue.size:
        child = 2 * hole + 1
        if child + 1 < ranking.queue.size and precedes(ranking, heap[child + 1], heap[child]):
            child += 1
        if precedes(ranking, last, heap[child]):
            break
        heap[hole] = heap[child]
        hole = child
    heap[hole] = last
    return top


@native
def next_tree(ranking: Ranking) -> Flag:
    """Put the next tree in `ranking.labels`, if there is one."""
    while ranking.queue.size:
        step = dequeue(ranking)
        if not ranking.best:
            ranking.pool.size = step + STEP_SIZE  # the queue is a stack, so nothing newer is still needed
        step = finish_tree(ranking, step)
        if step != NOTHING:
            ranking.labels.size = 0
            ranking.excess = step_at(ranking, step).excess
            while step != NOTHING:
                label = choice_at(ranking.forest, step_at(ranking, step).choice).label
                if label != NO_LABEL:
                    push(ranking.labels, label)
                step = step_at(ranking, step).previous
            return True
    return False


@native
def finish_tree(ranking: Ranking, step: Cell) -> Cell:
    """Go on from a step with the best choices. Returns the last step, or NOTHING if a cycle cuts the tree."""
    cycles = ranking.cycles
    while True:
        spend(ranking.region.budget, 4)
        taken = step_at(ranking, step)
        previous, goals, index = taken.previous, taken.goals, taken.choice
        goal = goal_at(ranking, goals)
        node, ancestors, rest = goal.node, goal.ancestors, goal.rest
        other = next_choice(ranking, node, index)
        if other != NOTHING:
            enqueue(ranking, add_step(ranking, previous, goals, other))
        choice = choice_at(ranking.forest, index)
        ancestors = take_choice(cycles, ancestors, node, choice)
        if ancestors == CUT:
            return NOTHING
        rest = add_goal(ranking, choice.right, inherited(cycles, ancestors, node, choice.right), rest)
        rest = add_goal(ranking, choice.left, inherited(cycles, ancestors, node, choice.left), rest)
        if rest == NOTHING:
            return step
        step = add_step(ranking, step, rest, next_choice(ranking, goal_at(ranking, rest).node, NOTHING))
