"""Compiling one module, knowing the others only through the signature."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rheme.features.typed_codec import Encoder
from rheme.native.bodies.kinds import COLUMNS, GLOBALS, SHEETS

from ..image import cells
from ..source import WORD
from .code import Function, entry_key
from .constants import constant
from .constraints import Constraints
from .expressions import ANY
from .facts import Facts
from .lexicon import Lexicon
from .meanings import meaning_program
from .nodes import Errors, Leaf, Node, is_name, offset_of, string_of, walk
from .paradigms import ENTRY, LEXICAL, lexical_rules, read_change, resolve_paradigm
from .rules import PlainRule, lower_rule
from .signature import Signature, kind_of
from .solving import Solver
from .statements import Statements
from .tables import add_table
from .transformations import lower_transformation, report_function


class CompiledRule(NamedTuple):
    """Stored as a plain tuple."""

    name: str
    offset: int
    mother: str
    daughters: tuple[str, ...]
    variables: bytes
    patterns: list[bytes]
    bodies: tuple[int, ...]
    weight: float
    meaning: tuple[Any, ...]
    tested: tuple[str, ...]  # of a lexical rule: the arguments of an entry that its pattern needs
    is_lenient: bool


class CompiledModule(NamedTuple):
    """Stored as a plain tuple. It needs no relocation, because names are hashed."""

    rules: list[tuple[Any, ...]]
    facts: bytes
    entries: list[int]  # the keys of its functions and bodies
    words: str  # each spelling in its lexicon, a line each
    samples: dict[str, str]
    paradigms: dict[str, dict[str, str]]  # the types of their parameters
    open_classes: list[tuple[Any, ...]]


class ModuleCompiler:
    def __init__(self, signature: Signature, errors: Errors, open_file: Callable[[Leaf], Errors]) -> None:
        self.signature = signature
        self.errors = errors
        self.open_file = open_file
        self.encoder = Encoder()
        self.facts = Facts()
        self.lexicon = Lexicon(signature, self.facts, open_file)
        self.rules: list[PlainRule] = []
        self.functions: list[Function] = []
        self.lost_mothers: set[str] = set()  # of the rules that errors have cost; ANY for a paradigm
        self.paradigms: dict[str, dict[str, str]] = {}

    def compile(self, declarations: list[Node]) -> CompiledModule:
        for node in declarations:
            with self.errors.caught(node):
                self._declaration(node)
        if any(node.data == "transformation" and node.children[0] == "transfer" for node in declarations):
            self.functions.append(report_function(self.errors.source.name, self.encoder))
        solver = Solver(self.signature, self.encoder) if self.rules else None
        compiled: list[tuple[Any, ...]] = []
        for rule in self.rules if solver else ():
            with self.errors.caught(rule.syntax):
                assert solver
                compiled.append(tuple(self._rule(rule, solver)))
        kept = {rule[0].partition(".")[0] for rule in compiled}
        lost = (node for node in declarations if node.data in ("rule", "paradigm") and node.children[0] not in kept)
        self.lost_mothers = {str(node.children[1]) if node.data == "rule" else ANY for node in lost}
        self.facts.add_names(self.encoder.names)
        lexicon, keys = self.lexicon, [function.key for function in self.functions]
        words = "\n".join(lexicon.words)
        block = self.facts.block()
        return CompiledModule(compiled, block, keys, words, lexicon.samples, self.paradigms, lexicon.open_classes)

    def _declaration(self, node: Node) -> None:
        signature, errors = self.signature, self.errors
        match node:
            case Node("rule"):
                rules, functions = lower_rule(node, signature, errors, self.encoder)
                self.rules += rules
                self.functions += functions
            case Node("paradigm", [name, *_]):
                paradigm = resolve_paradigm(signature, name)
                self.paradigms[str(name)] = paradigm.kinds
                inflection = paradigm.inflection
                in_order = [str(parameter) for parameter in paradigm.defaults if parameter not in paradigm.fixed]
                self.facts.add_data(
                    COLUMNS,
                    entry_key(name),
                    (in_order, paradigm.defaults, inflection.recipes, inflection.forms, inflection.changes),
                )
                self.rules += lexical_rules(node, signature, errors)
            case Node("function", [name, parameters, result, suite]):
                kinds = {str(p.children[0]): kind_of(signature, p.children[1]) for p in parameters.children}
                if len(kinds) < len(parameters.children):
                    errors.add("declared-twice", parameters, "two parameters have the same name", "Rename one.")
                result = None if result is None else kind_of(signature, result)
                self.functions.append(
                    Statements(signature, errors, self.encoder, str(name), kinds, result).function(suite)
                )
            case Node("transformation"):
                self.functions.append(lower_transformation(node, signature, errors, self.facts, self.encoder))
            case Node("template"):
                Constraints(signature, errors).check_template(node)
            case Node("words", [name, *_, content]):
                self.lexicon.add_words(node, errors)
                self._note_sheet(content, "words", name, None)
            case Node("table", [_, _, _, kind, _, by, content]):
                add_table(node, signature, errors, self.facts, self.encoder, self.open_file)
                self._note_sheet(content, "table", kind, by)
            case Node("global", [name, kind, value]):
                term = self.encoder.encode(constant(signature, value, kind_of(signature, kind)))
                self.facts.add(GLOBALS, entry_key(name), 0, cells(term))
            case Node("spelling", [_, *lines]):
                for line in lines:
                    with errors.caught(node):
                        read_change(signature, line)
            case Node("record", [_, name, _, fields]):
                for feature, _, default in (field.children for field in fields.children):
                    if default is not None and (kind := signature.features(str(name)).get(feature)):
                        with errors.caught(default):
                            constant(signature, default, kind)

    def _note_sheet(self, content: Node, sort: str, name: Leaf, by: Leaf | None) -> None:
        """A spreadsheet does not say what its rows are, and `rewrite` has to know."""
        if content.data == "file":
            path = string_of(content.children[0])
            self.facts.add_data(SHEETS, 0, (self.errors.source.name, path, sort, str(name), by and str(by)))

    def _rule(self, rule: PlainRule, solver: Solver) -> CompiledRule:
        symbols = tuple(part.symbol for part in rule.daughters)
        for symbol in symbols:
            if symbol[0] == WORD and not symbol.startswith(LEXICAL):
                self.lexicon.add_literal(symbol[1:])
        paths = (path for equation in rule.equations if not equation.path.in_meaning for path in equation.paths())
        tested = tuple(dict.fromkeys(path.steps[0].feature for path in paths if path.root == ENTRY))
        meaning = meaning_program(rule, self.signature)
        return CompiledRule(
            rule.name,
            offset_of(rule.syntax),
            rule.mother.symbol,
            symbols,
            *solver.patterns(rule),
            rule.bodies,
            rule.weight,
            meaning,
            tested,
            rule.is_lenient,
        )


def mentions(declarations: list[Node]) -> dict[tuple[str, str], int]:
    """Where a module first uses each name that it may have to import, by the namespace that it is in."""
    found: dict[tuple[str, str], int] = {}
    for part in (part for node in declarations for part in walk(node) if isinstance(part, Node)):
        for namespace, positions in _USES.get(part.data, {}).items():
            for name in part.children[positions]:
                if is_name(name):
                    found.setdefault((namespace, str(name)), name.offset)
    return found


_USES = {
    **{kind: {"type": slice(1, 2)} for kind in ("field", "parameter", "global", "let", "is", "rule", "daughter")},
    **{kind: {"type": slice(0, 1)} for kind in ("list_of", "many", "typed", "start")},
    **{kind: {"type": slice(2, 3)} for kind in ("function", "paradigm")},
    **{kind: {"paradigm": slice(0, 1)} for kind in ("words", "base")},
    "parents": {"type": slice(None)},
    "table": {"type": slice(3, 4)},
    "transformation": {"type": slice(4, 5)},
    "call": {"call": slice(0, 1)},
    "uses_spelling": {"spelling": slice(0, 1)},
    "pieces": {"letters": slice(None)},
}
