"""One worker's parser: a grammar's image, and the tables that it has built from it so far."""

from typing import Any, Final

import cython

from rheme.errors import RhemeError

from ..bodies.lingware import Facts, Lingware
from ..budget import begin_item
from ..containers import Vector, new_vector, push
from ..memory import LARGEST_PAGE, Region, Workspace, allocate, allocate_copy, cells_of, clear_region
from ..prims import NULL, Cell, Ptr, cast, extension, native, new, private, struct
from ..terms.freeze import export_term
from .attempts import call_function, explain_attempt, resolve_daughters, rule_categories, unmatched_daughters
from .automaton import Automaton, new_automaton
from .categories import Category, word_category
from .corners import Corners, new_corners
from .counting import count_trees, export_count
from .covers import cover_chart
from .flags import ANALYSIS, LOOKAHEAD, PREDICTION, TEST
from .forest import Forest
from .forgiving import new_pardon
from .glr import Arcs, Chart, new_chart, parse_lattice, root_of
from .graph import Node
from .image import has_pattern, is_complete, read_image
from .items import FAILED, Item, Rules, advance, first_item, new_rules
from .packing import Packed, pack
from .sequencing import mark_paths

FULL_TABLES: Final = 6 << 20  # cells
# A call stops early past either of these, so that results keep coming and large forests do not pile up.
STEPS_A_CALL: Final = 1 << 26
CHOICES_A_CALL: Final = 1 << 20


@struct
class Job:
    arcs: Arcs
    forest: Packed
    count: Ptr


@struct
class Parser:
    automaton: Automaton
    corners: Corners
    tables: Region
    scratch: Region  # for one input
    batch: Region  # for one call
    max_nodes: Cell
    jobs: Vector
    finished: Cell


@native
def run_jobs(parser: Parser) -> None:
    steps: Cell = 0
    choices: Cell = 0
    while parser.finished < parser.jobs.size:
        job = cast(Job, parser.jobs.cells[parser.finished])
        root = root_of(fill_chart(parser, job.arcs, PREDICTION | LOOKAHEAD))
        if root:
            job.forest = pack(root, parser.scratch)
            choices += job.forest.first[job.forest.nodes]
            clear_region(parser.scratch, LARGEST_PAGE)
            if not job.forest.cyclic:
                count = count_trees(job.forest, parser.scratch)
                job.count = allocate_copy(parser.batch, count, 1 + count[0])
        parser.finished += 1
        steps += parser.scratch.budget.steps
        if steps > STEPS_A_CALL or choices > CHOICES_A_CALL or parser.tables.cells_held > FULL_TABLES:
            return


@native
def fill_chart(parser: Parser, arcs: Arcs, filters: Cell) -> Chart:
    clear_region(parser.scratch, LARGEST_PAGE)
    begin_item(parser.scratch.budget)
    chart = new_chart(parser.scratch, parser.automaton, parser.corners, parser.max_nodes)
    parse_lattice(chart, arcs, filters)
    return chart


@private
def import_arcs(region: Region, lattice: list[Any]) -> Arcs:
    """An arc is its start, its end, its symbol and its frozen term; or just a symbol, which follows the last."""
    arcs = new(Arcs, region)
    arcs.count = len(lattice)
    arcs.words = allocate(region, 4 * arcs.count)
    arcs.starts = arcs.words + arcs.count
    arcs.ends = arcs.starts + arcs.count
    arcs.terms = arcs.ends + arcs.count
    for n in range(arcs.count):
        if isinstance(lattice[n], int):
            arcs.starts[n], arcs.ends[n], arcs.words[n], arcs.terms[n] = n, n + 1, lattice[n], 0
        else:
            arc: tuple[Any, ...] = lattice[n]
            arcs.starts[n], arcs.ends[n], arcs.words[n] = arc[0], arc[1], arc[2]
            arcs.terms[n] = cast(Cell, cells_of(arc[3])) if arc[3] else 0
        arcs.last_column = max(arcs.last_column, arcs.ends[n])
    return arcs


@extension
class Machine:
    """For one thread at a time. After any exception its tables may be half built: drop it.

    A category is known by its number, which means nothing to another machine. The `allowance` is how
    many clashes it forgives in one parse; EVERY_CLASH serves to replay derivations that are known to succeed.
    """

    workspace: Workspace
    parser: Parser
    rules: Rules
    kept: object

    def __init__(
        self,
        backbone: Any,
        patterns: Any,
        evaluate: Any,
        limits: Any,
        *,
        lingware: Lingware | None = None,
        allowance: Cell = 0,
        collecting: bool = True,
    ) -> None:
        self.kept = backbone, patterns, evaluate, lingware
        self.workspace = Workspace(limits)
        tables = self.workspace.home
        image = read_image(tables, backbone, patterns)
        facts = lingware.facts if lingware is not None else cast(Facts, NULL)
        self.rules = new_rules(tables, image, cast(Ptr, cast(cython.p_void, evaluate)), facts)
        self.rules.allowance = allowance
        self.rules.store.tolerant = allowance > 0
        self.rules.store.collecting = collecting
        self.parser = new(Parser, tables)
        self.parser.automaton = new_automaton(tables, self.rules)
        self.parser.corners = new_corners(tables, image)
        self.parser.tables = tables
        self.parser.scratch = self.workspace.add_region()
        self.parser.batch = self.workspace.add_region()
        self.parser.max_nodes = limits.nodes

    def forgive_only(self, features: list[int] | None, tests: bool) -> None:
        """Before its first use: spend the allowance only on clashes under these features, and perhaps on tests."""
        self.rules.pardon = new_pardon(self.parser.tables, self.rules.categories.checker, features)
        self.rules.excused = ANALYSIS if tests else TEST

    @property
    def full(self) -> bool:
        """Whether the tables have grown so large that a new machine should take over."""
        return self.parser.tables.cells_held > FULL_TABLES

    @property
    def memory(self) -> tuple[int, int]:
        """The most bytes that the arena has held, and the bytes that the machine holds now."""
        return 8 * self.rules.store.peak, self.workspace.budget.bytes_held

    @property
    def attempts(self) -> int:
        """How often it has tried a unification or a body, counting each choice of alternatives."""
        return self.rules.store.attempts

    def parse(self, lattices: list[Any], cancelled: Any = None) -> list[Any]:
        """The forests of the first few lattices, at least one. The last may be a `RhemeError` instead."""
        parser = self.parser
        clear_region(parser.batch, LARGEST_PAGE)
        parser.jobs = new_vector(parser.batch)
        parser.finished = 0
        for lattice in lattices:
            job = new(Job, parser.batch)
            job.arcs = import_arcs(parser.batch, lattice)
            push(parser.jobs, cast(Cell, job))
        self.workspace.budget.cancelled = cast(Ptr, cast(cython.p_void, cancelled))
        try:
            with cython.nogil:
                run_jobs(parser)
        except RhemeError as error:
            return [*self.take_forests()[: parser.finished], error]
        except BaseException:
            self.take_forests()
            raise
        finally:
            self.workspace.budget.cancelled = cast(Ptr, cast(cython.p_void, None))
            clear_region(parser.scratch, LARGEST_PAGE)
        return self.take_forests()[: parser.finished]

    @private
    def take_forests(self) -> list[Forest]:
        """Give every forest an owner, that of an unfinished job too."""
        forests = []
        for index in range(min(self.parser.finished + 1, self.parser.jobs.size)):
            job = cast(Job, self.parser.jobs.cells[index])
            forest = Forest()
            forest.packed = job.forest
            forest.counted = export_count(job.count) if job.count else None if job.forest else 0
            forests.append(forest)
        return forests

    def prospect(self, lattice: Any) -> tuple[int, int, list[int]]:
        """The last column that a parse gets to, the earliest start of a stack there, and what may follow."""
        chart = self.chart_for(lattice, PREDICTION)
        earliest = chart.reached
        expected = []
        for index in range(chart.graph.nodes.size):
            node = cast(Node, chart.graph.nodes.cells[index])
            if node.state and node.end == chart.reached:
                earliest = min(earliest, node.start)
                for symbol in range(node.state.expected_count):
                    expected.append(node.state.expected[symbol])
        return chart.reached, earliest, list(dict.fromkeys(expected))

    def constituents(self, lattice: Any) -> dict[tuple[int, int, int], list[int]]:
        """By symbol, start and end, every category that the words allow, whatever their context."""
        chart = self.chart_for(lattice, LOOKAHEAD)
        found: dict[tuple[int, int, int], list[int]] = {}
        for index in range(chart.graph.nodes.size):
            node = cast(Node, chart.graph.nodes.cells[index])
            if node.category:
                found.setdefault((node.category.symbol, node.start, node.end), []).append(node.category.number)
        return found

    def cover(self, lattice: Any, ranks: bytes) -> Forest:
        """The best covers. A derivation of one is that of each fragment or skipped arc in turn."""
        forest = Forest()
        root = cast(Node, cover_chart(self.chart_for(lattice, 0), cells_of(ranks)))
        if root:
            forest.packed = pack(root, self.parser.scratch)
        else:
            forest.counted = 0
        clear_region(self.parser.scratch, LARGEST_PAGE)
        return forest

    def sequence(self, lattice: Any) -> list[int]:
        """On an image of sequencing rules: what they make of each arc."""
        clear_region(self.parser.batch, LARGEST_PAGE)
        arcs = import_arcs(self.parser.batch, lattice)
        with cython.nogil:
            begin_item(self.parser.batch.budget)
            marks = mark_paths(self.rules, self.parser.batch, arcs)
        return [marks[arc] for arc in range(arcs.count)]

    @private
    def chart_for(self, lattice: Any, filters: Cell) -> Chart:
        clear_region(self.parser.batch, LARGEST_PAGE)
        arcs = import_arcs(self.parser.batch, lattice)
        with cython.nogil:
            chart = fill_chart(self.parser, arcs, filters)
        return chart

    def apply(self, rule: Cell, daughters: tuple[int, ...]) -> int | None:
        """The mother that a rule makes of those of its daughters that have features, if it accepts them."""
        image = self.rules.image
        item = first_item(self.rules, rule)
        taken = 0
        while not is_complete(image, item.position):
            if not has_pattern(image, item.position):
                category = word_category(self.rules.categories, image.bodies[item.position], NULL)
            else:
                category = self.category(daughters[taken])
                taken += 1
            advanced = advance(self.rules, item, category)
            if advanced == FAILED:
                return None
            item = cast(Item, advanced)
        return item.mother.number if item.mother else None

    def resolve(self, rule: Cell, mother: Cell, daughters: tuple[int, ...]) -> list[int]:
        """The daughters, with all that the rule, their sisters and their mother say about them."""
        return resolve_daughters(self.rules, rule, cast(Cell, self.category(mother)), self.addresses(daughters))

    def clashes(self, rule: Cell, daughters: tuple[int, ...]) -> list[Any]:
        """Why a rule refuses: for each clash the daughter, the path, the rule's value and the daughter's."""
        return explain_attempt(self.rules, rule, self.addresses(daughters))

    def patterns(self, rule: Cell) -> list[int]:
        """A frozen compound of those daughters of a rule that have features, as it was written."""
        return rule_categories(self.rules, rule)

    def word(self, symbol: Cell, term: bytes) -> int:
        """The category of a word that has features."""
        return word_category(self.rules.categories, symbol, cells_of(term)).number

    def call(self, function: Cell, arguments: list[int]) -> list[int] | None:
        begin_item(self.workspace.budget)
        return call_function(self.rules, function, arguments)

    def unmatched(self, producers: list[list[int]]) -> list[tuple[int, int]]:
        return unmatched_daughters(self.rules, producers)

    def faults(self, category: Cell) -> int:
        return self.category(category).faults

    def term(self, category: Cell) -> list[int]:
        return export_term(self.category(category).term)

    @private
    def category(self, number: Cell) -> Category:
        numbered = self.rules.categories.numbered
        if not 0 <= number < numbered.size or cast(Category, numbered.cells[number]).term is NULL:
            raise IndexError(f"no category with features has the number {number}")
        return cast(Category, numbered.cells[number])

    @private
    def addresses(self, numbers: tuple[int, ...]) -> list[int]:
        return [cast(Cell, self.category(number)) for number in numbers]
