"""Transfer and rewrite rules. Each is compiled as a function of one structure."""

from rheme.features.schema import RECORDS, describe
from rheme.features.typed_codec import Encoder, text_atom
from rheme.native.bodies.kinds import HEADINGS, TRANSFERS

from ..image import cells
from .builder import Builder
from .code import REPORT, Function, Jump, entry_key, transformation_name
from .facts import Facts
from .nodes import Errors, Node, Problem, Syntax
from .signature import Signature, kind_of
from .statements import Statements


def lower_transformation(node: Node, signature: Signature, errors: Errors, facts: Facts, encoder: Encoder) -> Function:
    keyword, name, parameters, _, result, _, suite = node.children
    if len(parameters.children) != 1 or parameters.children[0].children[2] is not None:
        remedy = f"Write `{keyword} {name}({'source' if keyword == 'transfer' else 'entry'}: Type):`."
        raise Problem("template-arguments", name, f"a {keyword} rule takes one structure, with no default", remedy)
    if keyword == "rewrite" and result is not None:
        raise Problem("misplaced", result, "a rewrite rule gives the type that it takes", "Remove this.")
    parameter, declared, _ = parameters.children[0].children
    source = _structure_type(signature, declared)
    target = source if result is None else _structure_type(signature, result)
    function = transformation_name(name)
    facts.add_data(HEADINGS, entry_key(function), source)
    statements = Statements(signature, errors, encoder, function, {str(parameter): source}, target)
    if keyword == "rewrite":
        statements.by_default = statements.builder.scope[parameter][0]
        return statements.function(suite)
    kinds = [kind for sort in RECORDS for kind in signature.names(sort)]
    wanted = [0, *(text_atom(kind) for kind in kinds if signature.meet(kind, target) == target)]
    rule = cells([entry_key(function), encoder.atom(str(name))])
    for taken in (kind for kind in kinds if signature.meet(kind, source) == kind):
        for atom in wanted:
            facts.add(TRANSFERS, text_atom(taken), atom, rule)
    return statements.function(suite)


def _structure_type(signature: Signature, syntax: Syntax) -> str:
    kind = kind_of(signature, syntax)
    if signature.kind(kind) not in RECORDS:
        raise Problem("impossible-type", syntax, f"{describe(kind)} is not a type of structure")
    return kind


def report_function(module: str, encoder: Encoder) -> Function:
    """The transfer engine's way in. It is the same in every module that has a transfer rule."""
    builder = Builder(REPORT, module, {"source": ""}, encoder)
    builder.block.append(Jump("return", builder.do("report", *builder.parameters)))
    return builder.function
