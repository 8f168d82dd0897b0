"""What the modules of a grammar declare, in one namespace."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import combinations
from typing import Any, NamedTuple

from rheme.features.schema import BUILT_IN, RECORDS, Schema, Types, element_of
from rheme.features.typed_codec import enumeration_number
from rheme.spelling import Speller, did_you_mean, either

from .nodes import Errors, Leaf, Node, Problem, is_name, walk

MAX_HIERARCHY_DEPTH = 200
# Any module may add to these.
LISTS = (
    "borrow",
    "relax",
    "omit",
    "assume",
    "partners",
    "fragments",
    "preferences",
    "weights",
    "transfer",
    "rewrite",
    "sequence",
)
CHANGES = ("assign", "equation", "delete", "rename")


class Declaration(NamedTuple):
    sort: str  # the keyword that begins it
    node: Node
    errors: Errors  # of its module


def interface_of(declarations: list[Node]) -> list[Node]:
    """What other modules can depend on. Of a function, that is its head, and what it changes and calls."""
    exported = []
    for node in declarations:
        match node:
            case Node("function", [name, parameters, result, suite]):
                parts = [part for part in walk(suite) if isinstance(part, Node)]
                changes = [
                    name for p in parts if p.data in CHANGES and not (p.data == "assign" and is_name(p.children[0]))
                ]
                calls = [part.children[0] for part in parts if part.data == "call"]
                exported.append(Node("function", [name, parameters, result, Node("", changes[:1]), Node("", calls)]))
            case Node("table", [keyword, name, _, kind, _, key, _]):
                exported.append(Node(str(keyword), [name, kind, key]))
            case Node("record", [keyword, *rest]):
                exported.append(Node(str(keyword), rest))
            case Node("rule", [name, *_]):
                exported.append(Node("rule", [name]))
            case Node("sequence", [name, *_]):
                exported += [Node("rule", [name]), node]
            case Node("transformation", [keyword, name, parameters, *_]):
                exported += [Node("rule", [name]), Node(str(keyword), [name, parameters])]
            case Node(sort) if sort != "words":
                exported.append(node)
    return exported


class Signature(Schema):
    """Compiling a module asks this, and nothing else, about the other modules."""

    def __init__(self, modules: list[tuple[list[Node], Errors]]) -> None:
        self.declared: dict[tuple[str, str], Declaration] = {}
        self.concepts: dict[str, list[Leaf]] = defaultdict(list)
        self.settings: dict[str, Declaration] = {}
        self.lists: dict[str, list[Declaration]] = {sort: [] for sort in LISTS}
        self._defaults: dict[str, dict[str, Any]] = {}
        self._enumerations: dict[str, list[str]] = defaultdict(list)
        concept_lines = []
        for nodes, errors in modules:
            for node in nodes:
                if node.data == "concepts":
                    concept_lines += [(line, errors) for line in node.children]
                elif node.data in LISTS:
                    self.lists[str(node.data)].append(Declaration(node.data, node, errors))
                elif node.data in ("start", "reversible", "orthography"):
                    self.settings.setdefault(node.data, Declaration(node.data, node, errors))
                elif node.data != "import":
                    self._declare(Declaration(str(node.data), node, errors))
        self.types = Types({}, {}, {}, {}, {})
        self._read_types()
        super().__init__(self.types)
        self._read_features()
        self._check_meets()
        self._read_concepts(concept_lines)

    def _declare(self, declaration: Declaration) -> None:
        name = declaration.node.children[0]
        earlier = self.declared.setdefault((_namespace(declaration.sort), name), declaration)
        if earlier is not declaration:
            remedy = f"The first is at {_place(earlier)}. Rename one."
            declaration.errors.add("declared-twice", name, f"`{name}` is declared twice", remedy)
        elif name in BUILT_IN:
            declaration.errors.add("declared-twice", name, f"`{name}` is built in", "Choose another name.")

    def _all(self, *sorts: str) -> dict[str, Declaration]:
        return {str(name): found for (_, name), found in self.declared.items() if found.sort in sorts}

    def _read_types(self) -> None:
        types = self.types
        for name, found in self._all("values", *RECORDS).items():
            types.kinds[name], types.places[name] = found.sort, _place(found)
        numbers: dict[int, str] = {}
        for name, (_, node, errors) in self._all("values").items():
            types.values[name] = tuple(dict.fromkeys(map(str, node.children[1:])))
            if len(types.values[name]) < len(node.children[1:]):
                errors.add("declared-twice", node.children[0], f"{name} has a value twice", "Remove one.")
            if (other := numbers.setdefault(enumeration_number(name), name)) != name:
                errors.add("declared-twice", node.children[0], f"{name} and {other} have the same hash", "Rename one.")
            for value in types.values[name]:
                self._enumerations[value].append(name)
        records = self._all(*RECORDS)
        parents = {name: self._parents(found) for name, found in records.items()}
        for name in _sorted(parents, lambda name: (records[name].node.children[0], records[name].errors)):
            inherited = (ancestor for parent in parents[name] for ancestor in types.ancestors[parent])
            types.ancestors[name] = tuple(dict.fromkeys([name, *inherited]))

    def _parents(self, found: Declaration) -> list[str]:
        wanted, parents = "meaning" if found.sort == "meaning" else "type", []
        for parent in found.node.children[1].children:
            with found.errors.caught(parent):
                require(self, wanted, parent)
                parents.append(str(parent))
        return parents

    def _read_features(self) -> None:
        for name, ancestors in self.types.ancestors.items():  # parents come first
            sort, node, errors = self.declared["type", name]
            features, defaults = self.types.features.setdefault(name, {}), self._defaults.setdefault(name, {})
            inherited = [(node.children[0], *item) for above in ancestors[1:] for item in self.features(above).items()]
            for above in reversed(ancestors[1:]):
                defaults |= self._defaults[above]
            own = []
            for feature, syntax, default in (field.children for field in node.children[2].children):
                with errors.caught(feature):
                    own.append((feature, str(feature), kind_of(self, syntax, many=sort == "meaning")))
                    if default is not None:
                        defaults[str(feature)] = default
            for place, feature, kind in [*inherited, *own]:
                if both := self.meet(features.get(feature, kind), kind):
                    features[feature] = kind if element_of(kind) else both
                else:
                    message = f"`{feature}` of {name} would have to be both {features[feature]} and {kind}"
                    errors.add("impossible-type", place, message, "Give one of the two features another name.")

    def _check_meets(self) -> None:
        """Unification needs one answer to what is both of two types."""
        for first, second in self._compatible_pairs():
            if len(common := self.common_subtypes(first, second)) > 1 and any(
                self.kind(k) != "category" for k in common
            ):
                _, node, errors = self.declared["type", common[1]]
                message = f"what is both {first} and {second} could be {either(common)}"
                errors.add(
                    "ambiguous-types",
                    node.children[0],
                    message,
                    f"Declare `type Both < {first}, {second}`, and inherit from it.",
                )

    def _compatible_pairs(self) -> list[tuple[str, str]]:
        lines = self.types.ancestors.values()
        return sorted({pair for line in lines for pair in combinations(sorted(line), 2)})

    def _read_concepts(self, lines: list[tuple[Node, Errors]]) -> None:
        homes = {}
        for line, errors in lines:
            for name in line.children[0].children:
                homes[str(name)] = name, errors
                self.concepts[str(name)] += line.children[1].children
        for line, errors in lines:
            for parent in line.children[1].children:
                if parent not in homes:
                    remedy = did_you_mean(Speller(list(homes)).near(parent)) or "Give it a line of its own."
                    errors.add("unknown-name", parent, f"no concept is called `{parent}`", remedy)
        parents = {name: [str(p) for p in above if p in homes] for name, above in self.concepts.items()}
        depths: dict[str, int] = {}
        for name in _sorted(parents, homes.__getitem__):
            depths[name] = 1 + max((depths[parent] for parent in parents[name]), default=0)
            if depths[name] == MAX_HIERARCHY_DEPTH + 1:
                homes[name][1].add("limit", homes[name][0], f"the hierarchy is over {MAX_HIERARCHY_DEPTH} deep here")

    # The questions.

    def find(self, sort: str, name: str) -> Node | None:
        found = self.declared.get((_namespace(sort), name))
        return found.node if found and found.sort == sort else None

    def names(self, sort: str) -> list[str]:
        return list(self.concepts if sort == "concept" else self._all(sort))

    def defaults(self, kind: str) -> dict[str, Any]:
        return self._defaults[kind]

    def is_concept(self, name: str) -> bool:
        return name in self.concepts

    def enumerations_with(self, value: str) -> list[str]:
        return self._enumerations.get(value, [])

    def is_reversible(self) -> bool:
        return "reversible" in self.settings

    def meets(self) -> list[tuple[str, str, str]]:
        """For unification: each two types that something can be both of, and what it then is."""
        return [(a, b, both) for a, b in self._compatible_pairs() if (both := self.meet(a, b))]

    def changes_structures(self, function: str) -> bool:
        pending, seen = [function], {function}
        for name in pending:
            if node := self.find("function", name):
                if node.children[3].children:
                    return True
                pending += (called := set(map(str, node.children[4].children)) - seen)
                seen |= called
        return False


def _namespace(sort: str) -> str:
    """Types have one; so have the things that are called, and those that bodies read."""
    if sort in ("values", *RECORDS):
        return "type"
    return (
        "call"
        if sort in ("template", "function")
        else "value"
        if sort in ("global", "dictionary", "examples")
        else sort
    )


def _place(declaration: Declaration) -> str:
    source = declaration.errors.source
    return f"{source.name}:{source.line_at(declaration.node.children[0].offset)}"


def _sorted(parents: dict[str, list[str]], home: Callable[[str], tuple[Leaf, Errors]]) -> list[str]:
    """Parents first. A cycle is reported, and broken."""
    while True:
        try:
            return list(TopologicalSorter(parents).static_order())
        except CycleError as error:
            cycle = error.args[1]
            name, errors = home(cycle[1])
            errors.add(
                "cycle", name, f"`{name}` inherits from itself: {' < '.join(reversed(cycle))}", "Remove one link."
            )
            parents[cycle[1]].remove(cycle[0])


def require(signature: Signature, sort: str, name: Leaf, others: Iterable[str] = ()) -> Node:
    if found := signature.find(sort, str(name)):
        return found
    remedy = did_you_mean(Speller([*signature.names(sort), *others]).near(name)) or "Declare it, or import its module."
    if other := signature.kind(str(name)):
        remedy = f"`{name}` is declared with `{other}`."
    raise Problem("unknown-name", name, f"no {sort} is called `{name}`", remedy)


def kind_of(signature: Signature, syntax: Any, many: bool = False) -> str:
    match syntax:
        case Node("list_of", [element]):
            return f"[{kind_of(signature, element)}]"
        case Node("many", [element]) if many:
            return f"{{{kind_of(signature, element)}}}"
        case Node():
            raise Problem(
                "impossible-type", syntax, "only a feature of a meaning can have `many` values", "Use a list."
            )
    if syntax not in BUILT_IN and not signature.kind(str(syntax)):
        names = [*BUILT_IN, *(name for sort in ("values", *RECORDS) for name in signature.names(sort))]
        remedy = did_you_mean(Speller(names).near(syntax)) or "Declare it, or import its module."
        raise Problem("unknown-name", syntax, f"no type is called `{syntax}`", remedy)
    return str(syntax)
