"""Join the modules of src/rheme/native into one Cython translation unit.

One unit lets the C compiler inline across modules. On the way, the vocabulary of `prims.py` is
lowered to Cython's own, so that the source stays plain Python for ruff and mypy.
"""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

CELL_RAISED = "-0x7fffffffffffffff"  # generated C passes it on as RAISED
PRELUDE = f"""\
cimport cython
ctypedef long long Cell
ctypedef long long* Ptr
ctypedef int Small
ctypedef bint Flag
ctypedef double Real
ctypedef Py_UCS4 Letter
ctypedef double* Reals
ctypedef Cell (*Interface)(Ptr, Cell, Ptr) except {CELL_RAISED} nogil
ctypedef Cell (*Test)(Ptr, Ptr, Cell) except {CELL_RAISED} nogil
"""

RAISED = {"Cell": CELL_RAISED, "Flag": "-1", "Small": "-1"}
"""What a function returns to say that it raised. For any other type, a pointer, it is NULL."""


def expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def marks(node: ast.FunctionDef | ast.ClassDef) -> list[str]:
    return [ast.unparse(decorator) for decorator in node.decorator_list]


def declaration(field: ast.AnnAssign) -> str:
    return ast.unparse(field.annotation).strip("'") + " " + ast.unparse(field.target)


class Lowering(ast.NodeTransformer):
    """Rewrite decorators, `cast`, `new` and `Readable`."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        match marks(node):
            case ["total"]:
                directives = ["cfunc", "inline", "nogil", "exceptval(check=False)"]
                if node.returns and ast.unparse(node.returns) == "None":
                    node.returns = expression("cython.void")
            case ["native"]:
                directives = ["cfunc", "inline", "nogil", self.raising(node)]
            case ["locked"]:
                directives = ["cfunc", "with_gil", self.raising(node)]
            case ["private"]:
                directives = ["cfunc"]
                if node.returns and ast.unparse(node.returns) == "None":
                    node.returns = None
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
            case ast.Call(ast.Name("cast")):
                node.func = expression("cython.cast")
            case ast.Call(ast.Name("new"), [ast.Name(kind), region]):
                size = f"(cython.sizeof({kind}Fields) + 7) // 8"
                return expression(f"cython.cast({kind}, allocate_zeros({ast.unparse(region)}, {size}))")
        return node


def externs(prims: Path) -> list[str]:
    """Declare the functions that C supplies."""
    lines = []
    for node in ast.parse(prims.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef) and marks(node) == ["extern"] and node.returns:
            header, name, *raising = (ast.get_docstring(node) or "").split()
            arguments = ", ".join(ast.unparse(a.annotation) for a in node.args.args if a.annotation)
            result = ast.unparse(node.returns).replace("None", "void")
            lines.append(f'cdef extern from "{header}":')
            lines.append(f'    {result} {node.name} "{name}"({arguments}) {" ".join(raising)} nogil')
    return lines


def join(source: Path, target: Path) -> Path:
    """Write the unit under `target`, and return its main file."""
    target.mkdir(parents=True, exist_ok=True)
    constants: list[str] = []
    structs: list[ast.ClassDef] = []
    needs: dict[str, set[str]] = {}
    defined: Counter[str] = Counter()
    for path in sorted(source.rglob("[!_]*.py")):
        if path.stem == "prims":
            continue
        needs[path.stem] = set()
        kept: list[ast.stmt] = []
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            match node:
                case ast.ImportFrom(str(module), level=level) if level:
                    needs[path.stem] |= {module.rpartition(".")[2]} - {"prims"}
                case ast.Import([ast.alias("cython")]) | ast.ImportFrom("__future__") | ast.Expr():
                    pass
                case ast.AnnAssign(ast.Name(name), ast.Name("Final"), ast.expr() as value):
                    constants.append(f"    {name} = {ast.unparse(value)}")
                    defined[name] += 1
                case ast.ClassDef() if marks(node) == ["struct"]:
                    structs.append(node)
                case _:
                    kept.append(Lowering().visit(node))
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                defined[node.name] += 1
        write(target / f"{path.stem}.pxi", ast.unparse(ast.Module(kept, [])))
    if twice := [name for name, count in defined.items() if count > 1]:
        raise SystemExit(f"The native modules share one namespace, but define twice: {', '.join(twice)}")

    lines = [PRELUDE, *externs(source / "prims.py"), "cdef enum:", *constants]
    for struct in structs:
        lines += [f"cdef struct {struct.name}Fields", f"ctypedef {struct.name}Fields* {struct.name}"]
    for struct in structs:
        lines.append(f"cdef struct {struct.name}Fields:")
        lines += [f"    {declaration(line)}" for line in struct.body if isinstance(line, ast.AnnAssign)]
    ordered = TopologicalSorter({name: sorted(before) for name, before in needs.items()}).static_order()
    lines += [f'include "{name}.pxi"' for name in ordered]
    return write(target / "_native.pyx", "\n".join(lines))


def write(path: Path, text: str) -> Path:
    """Leave an unchanged file alone, so that it is not compiled again."""
    if not path.exists() or path.read_text(encoding="utf-8") != text + "\n":
        path.write_text(text + "\n", encoding="utf-8")
    return path
