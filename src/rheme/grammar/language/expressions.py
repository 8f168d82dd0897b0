"""The expressions of bodies: checked, and lowered to IR."""

from typing import Any

from rheme.features.schema import BOOLEAN, CONCEPT, INTEGER, RECORDS, TEXT, describe, element_of, feature_of
from rheme.features.typed import FIRST, REST
from rheme.native.bodies import kinds
from rheme.spelling import Speller, did_you_mean

from .builder import EMPTY, FALSE, NONE, TRUE, Builder, feature_constant, key_constant
from .code import Constant, Move, Operand
from .constants import constant, slots_of
from .constraints import matched_arguments
from .nodes import Leaf, Node, Problem, Syntax, is_name
from .signature import Signature, kind_of, require

ANY = "?"  # the type of `none`, and of what nothing is known about
Typed = tuple[Operand, str]

_OPERATORS = {"+": "ADD", "-": "SUBTRACT", "*": "MULTIPLY", "/": "DIVIDE", "%": "REMAINDER", "<": "LESS"}
_ARITIES = dict.fromkeys(("length", "first", "last", "rest", "reverse", "copy", "transfer"), 1)
_ARITIES |= {"is_a": 2, "distance": 2}


class Expressions:
    def __init__(self, signature: Signature, builder: Builder, is_test: bool) -> None:
        self.signature = signature
        self.builder = builder
        self.is_test = is_test

    def checked(self, syntax: Syntax, wanted: str) -> Operand:
        operand, kind = self.lower(syntax, wanted)
        self.agree(kind, wanted, syntax)
        return operand

    def agree(self, kind: str, wanted: str, syntax: Syntax) -> None:
        if ANY not in kind + wanted and not self.signature.meet(kind, wanted):
            raise Problem("impossible-value", syntax, f"expected {describe(wanted)}, but this is {describe(kind)}")
        if ANY not in (kind, wanted) and bool(element_of(kind)) != bool(element_of(wanted)):
            raise Problem("impossible-value", syntax, "only one of these is a list")

    def truth(self, syntax: Syntax) -> Operand:
        """TRUE, or anything else."""
        operand = self.checked(syntax, BOOLEAN)
        is_decided = isinstance(syntax, Node) and syntax.data in ("compare", "in", "is", "and", "or", "not")
        return operand if is_decided else self.builder.do("value", operand)

    def lower(self, syntax: Syntax, hint: str = ANY) -> Typed:
        """`hint` is the type that the context expects, which says what a bare name or a literal is."""
        builder = self.builder
        match syntax:
            case Leaf(kind="NAME"):
                return self._name(syntax, hint)
            case Leaf(kind="STRING"):
                return self._literal(syntax, CONCEPT if hint == CONCEPT else TEXT)
            case Leaf() | Node("negative", [_, Leaf(kind="NUMBER")]):
                return self._literal(syntax, INTEGER)
            case Node("negative", [_, operand]):
                return self._calculate("-", builder.constant(0), self.checked(operand, INTEGER)), INTEGER
            case Node("dot"):
                return self._dot(syntax)
            case Node("index", [base, _, index]):
                return self._index(base, index)
            case Node("binary", [left, operator, right]):
                first, kind = self.lower(left, hint)
                if operator == "+" and element_of(kind):
                    second, other = self.lower(right, hint if ANY in kind else kind)
                    self.agree(other, kind, right)
                    return builder.do("join", first, second), other if ANY in kind else kind
                self.agree(kind, INTEGER, left)
                return self._calculate(operator, first, self.checked(right, INTEGER)), INTEGER
            case Node("structure", [_, *slots]):
                return self._structure(syntax, hint, slots)
            case Node("typed", [Leaf(kind="NAME") as kind, _, *slots]):
                return self._structure(syntax, kind_of(self.signature, kind), slots)
            case Node("list", [_, *members]):
                return self._list(members, element_of(hint) or ANY)
            case Node("call", ["transfer", source]):
                return self._transfer(source, hint)
            case Node("call", [name, *arguments]):
                return self._built_in(name, arguments) if name in _ARITIES else self._call(name, arguments)
        return self._condition(syntax), BOOLEAN

    def _condition(self, syntax: Syntax) -> Operand:
        builder = self.builder
        match syntax:
            case Node("and" | "or" as operator, [left, right]):
                result = builder.keep(self.truth(left))
                with builder.inside(builder.branch(result, TRUE)[operator == "or"]):
                    builder.block.append(Move(result, self.truth(right)))
                return self._as_boolean(result, TRUE, FALSE)
            case Node("not", [operand]):
                return self._as_boolean(self.truth(operand), FALSE, TRUE)
            case Node("compare", [left, "==" | "!=" as operator, right]):
                same = self.matches(*self.lower(left), right)
                return same if operator == "==" else self._as_boolean(same, FALSE, TRUE)
            case Node("compare", [left, operator, right]):
                operands = self.checked(left, INTEGER), self.checked(right, INTEGER)
                less = self._calculate("<", *(operands if operator in ("<", ">=") else operands[::-1]))
                return less if len(operator) == 1 else self._as_boolean(less, FALSE, TRUE)
            case Node("in", [member, members]):
                if is_name(member) and member not in builder.scope:
                    container, element = self.members(members)
                    return builder.do("contains", container, self.checked(member, element))
                operand, kind = self.lower(member)
                return builder.do("contains", self.checked(members, f"[{kind}]"), operand)
            case Node("is", [left, name]):
                operand, kind = self.lower(left)
                return self.is_of_type(operand, kind, name)
        remedy = "In a body, `|` can only follow `==`, `!=` and `case`."
        raise Problem("misplaced", syntax, "this has no value here", remedy)

    def matches(self, operand: Operand, kind: str, syntax: Syntax) -> Operand:
        """Whether a value equals an expression, or one of several with `|` between them."""
        if isinstance(syntax, Node) and syntax.data == "alternatives":
            return self.builder.do("contains", self._list(syntax.children, kind)[0], operand)
        return self.builder.do("equal", operand, self.checked(syntax, kind))

    def is_of_type(self, operand: Operand, kind: str, syntax: Any) -> Operand:
        wanted = kind_of(self.signature, syntax)
        if self.signature.kind(wanted) not in RECORDS:
            raise Problem("impossible-type", syntax, f"{describe(wanted)} is not a type of structure")
        self.agree(kind, wanted, syntax)
        return self.builder.do("is", operand, self.builder.constant(wanted))

    def members(self, syntax: Syntax) -> Typed:
        """A list, and the type of its members."""
        operand, kind = self.lower(syntax)
        if not (element := element_of(kind)):
            raise Problem("impossible-value", syntax, f"expected a list, but this is {describe(kind)}")
        return operand, element

    def _as_boolean(self, operand: Operand, if_true: Constant, otherwise: Constant) -> Operand:
        result = self.builder.keep(otherwise)
        self.builder.branch(operand, TRUE)[0].append(Move(result, if_true))
        return result

    def _calculate(self, operator: str, first: Operand, second: Operand) -> Operand:
        name = _OPERATORS[operator]
        return self.builder.do("calculate", Constant(getattr(kinds, name), name.lower()), first, second)

    def _literal(self, syntax: Syntax, kind: str) -> Typed:
        value = constant(self.signature, syntax, kind)
        assert isinstance(value, str | int)
        return self.builder.constant(value), kind

    def _name(self, name: Leaf, hint: str) -> Typed:
        signature = self.signature
        if name in self.builder.scope:
            return self.builder.scope[name]
        if variable := signature.find("global", str(name)):
            return self.builder.do("global", key_constant(name)), kind_of(signature, variable.children[1])
        if name == "none" and name not in signature.values(hint):
            return NONE, ANY
        if name in ("true", "false") or hint == CONCEPT or signature.values(hint):
            return self._literal(name, BOOLEAN if name in ("true", "false") else hint)
        readings = [*signature.enumerations_with(str(name)), *[CONCEPT] * signature.is_concept(str(name))]
        if len(readings) == 1:
            return self._literal(name, readings[0])
        if readings:
            raise Problem(
                "unknown-name", name, f"`{name}` could be of several types", "Put it on the right, or give a type."
            )
        near = Speller([*self.builder.scope, *signature.names("global")]).near(name)
        raise Problem(
            "unknown-name", name, f"nothing is called `{name}`", did_you_mean(near) or "Declare it with `let`."
        )

    def feature(self, kind: str, feature: Leaf) -> tuple[str, str]:
        record, value = feature_of(self.signature, kind, feature)
        if self.signature.kind(record) == "category" and self.signature.kind(value) == "meaning":
            remedy = "Meanings are built after parsing. Use another feature, and equate it with one of the meaning."
            raise Problem("reads-meaning", feature, f"a body cannot see `{feature}`, which holds a meaning", remedy)
        return record, value

    def _dot(self, syntax: Syntax) -> Typed:
        features: list[Leaf] = []
        while isinstance(syntax, Node) and syntax.data == "dot":
            syntax, feature = syntax.children
            features.insert(0, feature)
        operand, kind = self.lower(syntax)
        for feature in features:
            _, kind = self.feature(kind, feature)
        for parameter in self.builder.parameters.intersection([operand]):
            return self.builder.read(parameter, list(features)), kind
        for feature in features:
            operand = self.builder.do("get", operand, feature_constant(feature))
        return operand, kind

    def _index(self, base: Syntax, index: Syntax) -> Typed:
        if is_name(base) and base not in self.builder.scope and (table := self.signature.find("dictionary", str(base))):
            _, kind, by = table.children
            key = self.checked(index, feature_of(self.signature, str(kind), str(by))[1])
            return self.builder.do("look_up", key_constant(str(base)), key), f"[{kind}]"
        members, element = self.members(base)
        return self.builder.do("item", members, self.checked(index, INTEGER)), element

    def _structure(self, syntax: Syntax, kind: str, slots: list[Node]) -> Typed:
        if self.signature.kind(kind) not in RECORDS:
            raise Problem(
                "impossible-value", syntax, "the type of this structure is not known", "Write it first: `Type[...]`."
            )
        values = slots_of(slots)
        for feature in values:
            kind, _ = self.feature(kind, feature)
        record = self.builder.do("record", self.builder.constant(kind))
        for feature, value in values.items():
            operand = self.checked(value, self.signature.features(kind)[feature])
            self.builder.do("set", record, feature_constant(feature), operand)
        return record, kind

    def _list(self, members: list[Any], element: str) -> Typed:
        operands = []
        result: Operand = EMPTY
        for member in members:
            if isinstance(member, Node) and member.data == "rest":
                result = self.checked(member.children[0], f"[{element}]")
                continue
            operand, kind = self.lower(member, element)
            self.agree(kind, element, member)
            element = kind if element == ANY else element
            operands.append(operand)
        for operand in reversed(operands):
            result = self.builder.do("prepend", operand, result)
        return result, f"[{element}]"

    def _transfer(self, source: Syntax, hint: str) -> Typed:
        """The target is of the type that the context expects, or else of the source's."""
        operand, kind = self.lower(source)
        given = element_of(kind) or kind
        if self.signature.kind(given) not in RECORDS:
            raise Problem("impossible-value", source, f"expected a structure or a list of them, not {describe(kind)}")
        wanted = element_of(hint) or hint
        wanted = wanted if self.signature.kind(wanted) in RECORDS else given
        target = self.builder.do("transfer", operand, self.builder.constant(wanted))
        return target, f"[{wanted}]" if element_of(kind) else wanted

    def _built_in(self, name: Leaf, arguments: list[Syntax]) -> Typed:
        do = self.builder.do
        if len(arguments) != _ARITIES[name]:
            raise Problem(
                "template-arguments", name, f"`{name}` takes {_ARITIES[name]}, not {len(arguments)} arguments"
            )
        if name == "is_a":
            return do("is_a", *(self.checked(argument, CONCEPT) for argument in arguments)), BOOLEAN
        if name in ("copy", "distance"):
            operand, kind = self.lower(arguments[0])
            if name == "copy":
                return do("copy", operand), kind
            return do("distance", operand, self.checked(arguments[1], kind)), INTEGER
        members, element = self.members(arguments[0])
        match name:
            case "length":
                return do("length", members), INTEGER
            case "first":
                return do("get", members, feature_constant(FIRST)), element
            case "last":
                return do("item", members, self.builder.constant(-1)), element
            case "rest":
                return do("join", EMPTY, do("get", members, feature_constant(REST))), f"[{element}]"
        return do("reverse", members), f"[{element}]"

    def _call(self, name: Leaf, arguments: list[Syntax]) -> Typed:
        _, parameters, result, *_ = require(self.signature, "function", name, _ARITIES).children
        if self.is_test and self.signature.changes_structures(str(name)):
            raise Problem(
                "impure-test", name, f"a test cannot call `{name}`, which changes structures", "Use `analysis:`."
            )
        matched = matched_arguments(self.signature, name, parameters, arguments)
        operands = [self.builder.keep(self.checked(argument, kind)) for _, kind, argument in matched]
        return self.builder.do("call", key_constant(name), *operands), ANY if result is None else kind_of(
            self.signature, result
        )
