"""Join the modules of src/rheme/native into Cython translation units, so that the C compiler can inline across them."""

import ast
from collections import Counter
from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path

from .emulator import Emulator
from .lowering import CELL_RAISED, Lowering, marks

PRELUDE = f"""\
cimport cython
ctypedef long long Cell
ctypedef long long* Ptr
ctypedef unsigned int* Words
ctypedef int Small
ctypedef bint Flag
ctypedef double Real
ctypedef Py_UCS4 Letter
ctypedef double* Reals
ctypedef Cell (*Interface)(Ptr, Cell, Ptr) except {CELL_RAISED} nogil
ctypedef Cell (*Test)(Ptr, Ptr, Cell) except {CELL_RAISED} nogil
"""

VOCABULARY = {"prims", "generated"}
"""Modules whose names the build supplies."""


def declaration(field: ast.AnnAssign) -> str:
    return ast.unparse(field.annotation).strip("'") + " " + ast.unparse(field.target)


def extern(node: ast.FunctionDef) -> list[str]:
    """Declare a function that C supplies."""
    assert node.returns
    header, name, *raising = (ast.get_docstring(node) or "").split()
    arguments = ", ".join(ast.unparse(a.annotation) for a in node.args.args if a.annotation)
    result = ast.unparse(node.returns).replace("None", "void")
    return [
        f'cdef extern from "{header}":',
        f'    {result} {node.name} "{name}"({arguments}) {" ".join(raising)} nogil',
    ]


def modules_from(roots: Iterable[Path]) -> dict[Path, ast.Module]:
    """The roots and what they import, each after its imports."""
    trees: dict[Path, ast.Module] = {}
    needs: dict[Path, list[Path]] = {}
    waiting = sorted(roots)
    while waiting:
        if (path := waiting.pop()) not in trees:
            trees[path] = ast.parse(path.read_text(encoding="utf-8"))
            imports = [node for node in trees[path].body if isinstance(node, ast.ImportFrom) and node.level]
            needs[path] = [path.parents[one.level - 1] / f"{str(one.module).replace('.', '/')}.py" for one in imports]
            waiting += needs[path]
    return {path: trees[path] for path in TopologicalSorter(needs).static_order()}


def join(modules: dict[Path, ast.Module], unit: Path, lowering: Lowering, before: str = "", after: str = "") -> Path:
    """Write the unit, and beside it a folder of its modules."""
    (folder := unit.with_suffix("")).mkdir(parents=True, exist_ok=True)
    externs: list[str] = []
    constants: list[str] = []
    structs: list[ast.ClassDef] = []
    includes: list[str] = []
    defined: Counter[str] = Counter(f"{path.stem}.py" for path in modules)
    for path, tree in modules.items():
        kept: list[ast.stmt] = []
        for node in tree.body:
            match node:
                case ast.FunctionDef() if marks(node) == ["extern"]:
                    externs += extern(node)
                case _ if path.stem in VOCABULARY:
                    continue
                case ast.ImportFrom(level=level) if level:
                    pass
                case ast.Import([ast.alias("cython")]) | ast.ImportFrom("__future__") | ast.Expr():
                    pass
                case ast.If(ast.Name("TYPE_CHECKING")):
                    pass
                case ast.AnnAssign(ast.Name(name), ast.Name("Final"), ast.expr() as value):
                    constants.append(f"    {name} = {ast.unparse(value)}")
                    defined[name] += 1
                case ast.ClassDef() if marks(node) == ["struct"]:
                    structs.append(node)
                case _:
                    kept.append(lowering.visit(node))
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                defined[node.name] += 1
        write(folder / f"{path.stem}.pxi", ast.unparse(ast.Module(kept, [])))
        includes.append(f'include "{folder.name}/{path.stem}.pxi"')
    if twice := [name for name, count in defined.items() if count > 1]:
        raise SystemExit(f"The modules of {unit.stem} share one namespace, but define twice: {', '.join(twice)}")

    lines = [PRELUDE, *externs, "cdef enum:", *constants]
    for struct in structs:
        lines += [f"cdef struct {struct.name}Fields", f"ctypedef {struct.name}Fields* {struct.name}"]
    lines.append(before)
    for struct in structs:
        lines.append(f"cdef struct {struct.name}Fields:")
        lines += [f"    {declaration(line)}" for line in struct.body if isinstance(line, ast.AnnAssign)]
    return write(unit, "\n".join([*lines, *includes, after]))


def join_grammars(source: Path, target: Path) -> Path:
    """The unit of the parser and the generator."""
    roots = [path for path in source.rglob("[!_]*.py") if source / "prolog" not in path.parents]
    return join(modules_from(roots), target / "_native.pyx", Lowering())


def join_prolog(source: Path, target: Path) -> Path:
    """The unit of the Prolog engine, which shares the modules of memory and cells with the other."""
    modules = modules_from((source / "prolog").rglob("[!_]*.py"))
    emulator = Emulator(modules.values(), (source / "prolog/emulator/fusions.txt").read_text(encoding="utf-8"))
    return join(modules, target / "_prolog.pyx", emulator, emulator.declarations(), emulator.definitions())


def write(path: Path, text: str) -> Path:
    """Leave an unchanged file alone, so that it is not compiled again."""
    if not path.exists() or path.read_text(encoding="utf-8") != text + "\n":
        path.write_text(text + "\n", encoding="utf-8")
    return path
