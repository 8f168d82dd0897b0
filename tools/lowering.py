"""Lower the vocabulary of `prims.py` to Cython's own, so that the source stays plain Python for ruff and mypy."""

import ast

CELL_RAISED = "-0x7fffffffffffffff"  # generated C passes it on as RAISED
RAISED = {"Cell": CELL_RAISED, "Flag": "-1", "Small": "-1"}
"""What a function returns to say that it raised. For any other type, a pointer, it is NULL."""


def expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def marks(node: ast.FunctionDef | ast.ClassDef) -> list[str]:
    """Its decorators, without their arguments."""
    return [ast.unparse(decorator).partition("(")[0] for decorator in node.decorator_list]


class Lowering(ast.NodeTransformer):
    """Rewrite decorators, `cast`, `new`, `address`, `place_of`, `width`, `ord` and `Readable`."""

    def inlines(self, node: ast.FunctionDef) -> bool:
        return True

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        inline = ["inline"] if self.inlines(node) else []
        match marks(node)[-1:]:
            case ["total"]:
                directives = ["cfunc", *inline, "nogil", "exceptval(check=False)"]
                if node.returns and ast.unparse(node.returns) == "None":
                    node.returns = expression("cython.void")
            case ["native" | "instruction" | "builtin"]:
                directives = ["cfunc", *inline, "nogil", self.raising(node)]
            case ["locked"]:
                directives = ["cfunc", "with_gil", self.raising(node)]
            case ["private"]:
                directives = ["cfunc"]
                if node.returns and ast.unparse(node.returns) == "None":
                    node.returns = None
                elif node.returns and ast.unparse(node.returns) in RAISED:
                    directives.append(f"exceptval({RAISED[ast.unparse(node.returns)]}, check=True)")
            case _:
                return node
        node.decorator_list = [expression(f"cython.{directive}") for directive in directives]
        return node

    @staticmethod
    def raising(node: ast.FunctionDef) -> str:
        """Signal exceptions by value: a `void` function would take the GIL after every call to ask."""
        assert node.returns
        if ast.unparse(node.returns) == "None":
            node.returns = expression("Small")
            for line in ast.walk(node):
                if isinstance(line, ast.Return):
                    line.value = expression("0")
        return f"exceptval({RAISED.get(ast.unparse(node.returns), 'NULL')}, check=False)"

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        if marks(node) == ["extension"]:
            node.decorator_list = [expression("cython.final"), expression("cython.cclass")]
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        match node.annotation:
            case ast.Subscript(ast.Name("Readable"), kind):
                base = ast.unparse(kind).partition("[")[0]
                source = f"{ast.unparse(node.target)} = cython.declare({base}, visibility='readonly')"
                return ast.parse(source).body[0]
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("cast" | "address" as name)):
                node.func = expression(f"cython.{name}")
            case ast.Call(ast.Name("place_of"), [field]):
                return expression(f"cython.cast(Ptr, cython.address({ast.unparse(field)}))")
            case ast.Call(ast.Name("ord"), [ast.Constant(str(letter))]):
                return ast.Constant(ord(letter))
            case ast.Call(ast.Name("width"), [ast.Name(kind)]):
                return expression(f"cython.cast(Cell, (cython.sizeof({kind}Fields) + 7) // 8)")
            case ast.Call(ast.Name("new"), [ast.Name(kind), region]):
                size = f"(cython.sizeof({kind}Fields) + 7) // 8"
                return expression(f"cython.cast({kind}, allocate_zeros({ast.unparse(region)}, {size}))")
        return node
