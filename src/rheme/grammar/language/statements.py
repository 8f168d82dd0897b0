"""The statements of bodies and functions: checked, and lowered to IR."""

from typing import Any

from rheme.features.schema import RECORDS
from rheme.features.typed import FIRST, REST
from rheme.features.typed_codec import Encoder

from .builder import FALSE, NONE, TRUE, Builder, feature_constant, key_constant
from .code import Block, Function, Jump, Line, Loop, Move, Operand, Test
from .expressions import ANY, Expressions, Typed
from .nodes import Errors, Leaf, Node, Problem, Syntax, is_name, offset_of
from .signature import CHANGES, Signature, kind_of, require


class Statements:
    def __init__(
        self,
        signature: Signature,
        errors: Errors,
        encoder: Encoder,
        name: str,
        parameters: dict[str, str],
        result: str | None,
    ) -> None:
        """`result` is the type that `return` takes, or None. A name that ends in `.test` is of a pure test."""
        self.signature = signature
        self.errors = errors
        self.result = result
        self.builder = Builder(name, errors.source.name, parameters, encoder)
        self.expressions = Expressions(signature, self.builder, is_test=name.endswith(".test"))
        self.loops = 0
        self.by_default: Operand = NONE  # the result if `return` gives none

    def function(self, suite: Node) -> Function:
        self.suite(suite, self.builder.block)
        self.builder.block.append(Jump("return", self.by_default))
        return self.builder.function

    def suite(self, suite: Node, block: Block) -> None:
        with self.builder.inside(block):
            for statement in suite.children:
                with self.errors.caught(statement):
                    self.builder.block.append(Line(self.errors.source.line_at(offset_of(statement))))
                    self.statement(statement)

    def statement(self, statement: Node) -> None:
        builder, expressions = self.builder, self.expressions
        is_local = statement.data == "assign" and is_name(statement.children[0])
        if expressions.is_test and statement.data in CHANGES and not is_local:
            remedy = "Compare with `require a == b`, or move this to `analysis:`."
            raise Problem("impure-test", statement, "a test cannot change a structure", remedy)
        match statement:
            case Node("let", [name, kind, value]):
                self.let(name, kind, value)
            case Node("assign", [Leaf(kind="NAME") as name, value]):
                self.assign_variable(name, value)
            case Node("assign", [Node("dot", [base, feature]), value]):
                operand = expressions.checked(value, self.kind_at(statement.children[0]))
                builder.do("set", self.record(base, feature), feature_constant(feature), operand)
            case Node("equation", [left, right]):
                operand, kind = self.place(left)
                other, found = self.place(right, kind)
                expressions.agree(found, kind, right)
                builder.do("unify", operand, other)
            case Node("delete", [Node("dot", [base, feature])]):
                operand, kind = expressions.lower(base)
                expressions.feature(kind, feature)
                with builder.inside(builder.branch(builder.do("get", operand, feature_constant(feature)), NONE)[1]):
                    builder.do("set", operand, feature_constant(feature), NONE)
            case Node("rename", [Node("dot", [base, old]), new, condition]):
                operand, kind = expressions.lower(base)
                record, held = expressions.feature(kind, old)
                expressions.agree(held, expressions.feature(record, new)[1], new)
                test = self.test("it", held, None, condition)
                builder.do("rename", operand, feature_constant(old), feature_constant(new), test)
            case Node("assign" | "delete" | "rename", [target, *_]):
                raise Problem("misplaced", target, "expected a path that ends in a feature")
            case Node("require", [condition]):
                builder.branch(expressions.truth(condition), TRUE)[1].append(Jump("fail"))
            case Node("bare", [Node("call") as call]):
                expressions.lower(call)
            case Node("if", [branches]):
                self.branches(branches)
            case Node("switch", [subject, *cases, otherwise]):
                operand, kind = expressions.lower(subject)
                self.cases(builder.keep(operand), kind, cases, otherwise)
            case Node("while", [condition, suite]):
                self.loop(suite, condition=condition)
            case Node("for", [name, members, suite]):
                self.loop(suite, name=name, members=members)
            case Node("jump", [keyword, *value]):
                self.jump(keyword, value[0] if value else None)
            case Node("bare"):
                raise Problem("misplaced", statement, "this does nothing", "Put `require` before a condition.")
            case _:
                raise Problem(
                    "misplaced", statement, "this cannot stand in a body", "Move it to the rule's constraints."
                )

    def let(self, name: Leaf, declared: Any, value: Syntax) -> None:
        kind = ANY if declared is None else kind_of(self.signature, declared)
        try:
            operand, found = self.expressions.lower(value, kind)
            self.expressions.agree(found, kind, value)
            kind = found if declared is None else kind
        finally:  # after an error, its uses should not be errors too
            variable = self.builder.declare(name, kind)
        if ANY in kind:
            raise Problem(
                "impossible-type", name, f"the type of `{name}` is not known", f"Write `let {name}: Type = ...`."
            )
        self.builder.block.append(Move(variable, operand))

    def assign_variable(self, name: Leaf, value: Syntax) -> None:
        if name in self.builder.scope:
            variable, kind = self.builder.scope[name]
            if variable in self.builder.parameters:
                raise Problem("misplaced", name, f"`{name}` cannot be replaced", "Set its features, or use `let`.")
            self.builder.block.append(Move(variable, self.expressions.checked(value, kind)))
        elif declared := self.signature.find("global", str(name)):
            operand = self.expressions.checked(value, kind_of(self.signature, declared.children[1]))
            self.builder.do("set_global", key_constant(name), operand)
        else:
            raise Problem("unknown-name", name, f"no variable is called `{name}`", f"Declare it: `let {name} = ...`.")

    def kind_at(self, syntax: Syntax) -> str:
        if isinstance(syntax, Node) and syntax.data == "dot":
            return self.expressions.feature(self.kind_at(syntax.children[0]), syntax.children[1])[1]
        with self.builder.inside([]):
            return self.expressions.lower(syntax)[1]

    def place(self, syntax: Syntax, hint: str = ANY) -> Typed:
        """Like the value of an expression, but what a path lacks is added."""
        if isinstance(syntax, Node) and syntax.data == "dot":
            base, feature = syntax.children
            return self.builder.do("slot", self.record(base, feature), feature_constant(feature)), self.kind_at(syntax)
        return self.expressions.lower(syntax, hint)

    def record(self, syntax: Syntax, feature: Leaf) -> Operand:
        """The structure at a place, made ready to have a feature."""
        operand, kind = self.place(syntax)
        return self.builder.do("open", operand, self.builder.constant(self.expressions.feature(kind, feature)[0]))

    def test(self, name: str, kind: str, narrower: Any, condition: Syntax | None) -> Test:
        builder = self.builder
        wanted = kind if narrower is None else kind_of(self.signature, narrower)
        with builder.test(name, wanted) as (test, candidate):
            if narrower is not None and (kind == ANY or self.signature.kind(wanted) in RECORDS):
                fits = self.expressions.is_of_type(candidate, kind, narrower)
                builder.branch(fits, TRUE)[1].append(Jump("return", FALSE))
            elif narrower is not None:
                self.expressions.agree(kind, wanted, narrower)
            builder.block.append(Jump("return", TRUE if condition is None else self.expressions.truth(condition)))
        return test

    def search(self, parts: list[Any]) -> Typed:
        """What `if let`, `if find` or `if nearest` finds, or NONE."""
        keyword, name, _, declared, _, subject, _, condition = parts
        if keyword == "nearest":
            _, kind, matched = require(self.signature, "examples", declared).children
            query = self.expressions.checked(
                subject, self.expressions.feature(str(kind), matched)[1] if matched else kind
            )
            return self.builder.do(
                "nearest", key_constant(declared), query, self.test(name, str(kind), None, condition)
            ), str(kind)
        operand, kind = self.expressions.lower(subject)
        test = self.test(name, ANY if keyword == "find" else kind, declared, condition)
        found = self.builder.do("find" if keyword == "find" else "bind", operand, test)
        return found, kind if declared is None else kind_of(self.signature, declared)

    def branches(self, branches: Node) -> None:
        builder = self.builder
        condition, suite, rest = branches.children
        if isinstance(condition, Node) and condition.data == "search":
            found, kind = self.search(condition.children)
            otherwise, then = builder.branch(found, NONE)
            with builder.inside(then):
                then.append(Move(builder.declare(condition.children[1], kind), found))
                self.suite(suite, then)
        else:
            then, otherwise = builder.branch(self.expressions.truth(condition), TRUE)
            self.suite(suite, then)
        if rest is not None and rest.data == "branches":
            self.suite(Node("suite", [Node("if", [rest])]), otherwise)
        elif rest is not None:
            self.suite(rest, otherwise)

    def cases(self, subject: Operand, kind: str, cases: list[Node], otherwise: Node | None) -> None:
        block = self.builder.block
        for pattern, suite in (case.children for case in cases):
            with self.builder.inside(block), self.errors.caught(pattern):
                then, block = self.builder.branch(self.expressions.matches(subject, kind, pattern), TRUE)
                self.suite(suite, then)
        if otherwise is not None:
            self.suite(otherwise, block)

    def loop(self, suite: Node, condition: Syntax | None = None, name: str = "", members: Syntax | None = None) -> None:
        builder = self.builder
        if members is not None:
            operand, element = self.expressions.members(members)
            rest = builder.keep(operand)
        builder.block.append(loop := Loop([]))
        with builder.inside(loop.block):
            builder.do("step")
            if condition is not None:
                builder.branch(self.expressions.truth(condition), TRUE)[1].append(Jump("break"))
            else:
                member = builder.do("get", rest, feature_constant(FIRST))
                builder.branch(member, NONE)[0].append(Jump("break"))
                loop.block.append(Move(builder.declare(name, element), member))
                loop.block.append(Move(rest, builder.do("get", rest, feature_constant(REST))))
            self.loops += 1
            self.suite(suite, loop.block)
            self.loops -= 1

    def jump(self, keyword: Leaf, value: Syntax | None) -> None:
        if keyword in ("break", "continue") and not self.loops:
            raise Problem("misplaced", keyword, f"`{keyword}` belongs in a loop")
        if value is not None and self.result is None:
            raise Problem("misplaced", value, "nothing takes this result", "Declare a function's with `-> Type`.")
        operand = self.expressions.checked(value, self.result) if value and self.result else self.by_default
        self.builder.block.append(Jump(str(keyword), operand if keyword == "return" else None))
