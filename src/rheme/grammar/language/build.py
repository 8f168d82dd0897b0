"""Building a grammar from its modules, compiling only those that an edit has touched.

A module is compiled against the signature, and every question that it asks is noted with its answer.
It stays good for as long as its text, its files and those answers are the same.
"""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

from rheme.errors import Diagnostic, GrammarError

from ..cache import Entry
from ..image import Image
from ..shipped import LANGUAGES
from ..source import Source, decode_utf8
from . import nodes
from .code import Function
from .emit_c import emit_c
from .linker import Unit, link
from .modules import CompiledModule, ModuleCompiler, mentions
from .nodes import Errors, Leaf, Node, Problem, string_of
from .rules import PlainRule
from .signature import Signature, interface_of
from .toolchain import compile_c

SUFFIX = ".rheme"


class _Questions:
    """Stands in for the signature, and notes what is asked."""

    def __init__(self, signature: Signature) -> None:
        self._signature = signature
        self.answers: dict[tuple[str, ...], Any] = {}

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._signature, name)
        if not callable(method):
            return method

        def ask(*arguments: str) -> Any:
            question = (name, *arguments)
            if question not in self.answers:
                self.answers[name, *map(str, arguments)] = method(*arguments)
            return self.answers[question]

        setattr(self, name, ask)
        return ask


class _Module:
    def __init__(self, path: Path, name: str, content: bytes, found: list[Diagnostic], use_cache: bool) -> None:
        self.path = path
        self.errors = Errors(Source(name, decode_utf8(content, name)), found)
        self.entry = Entry(path, content, f"module {name}") if use_cache else None
        self.cached = self.entry.read() if self.entry else None
        self.declarations: list[Node] | None = None
        if self.cached:
            self.interface, self.mentions = (list(map(nodes.load, self.cached["interface"])), self.cached["mentions"])
        else:
            self.interface, self.mentions = interface_of(self.read()), mentions(self.read())
        self.imports: list[_Module] = []

    def read(self) -> list[Node]:
        from .reader import read_module

        if self.declarations is None:
            self.declarations = read_module(self.errors.source, self.errors.found)
        return self.declarations


class Build:
    """Files are named as seen from the grammar's folder, so that an image can move with it."""

    def __init__(self, path: Path, content: bytes, use_cache: bool = True, runnable: bool = True) -> None:
        self.folder = path.parent
        self.runnable = runnable  # whether to run the C compiler
        self.use_cache = use_cache
        self.found: list[Diagnostic] = []
        self.sources: dict[str, bytes] = {}  # the digest of each file that was read
        self.modules = {os.path.realpath(path): _Module(path, path.name, content, self.found, use_cache)}
        self.lost_mothers: set[str] = set()
        self.rules: list[PlainRule] = []  # of the modules that were compiled
        self.functions: list[Function] = []

    def image(self) -> Image:
        pending = list(self.modules.values())
        for module in pending:
            pending += self._import_all(module)
        self._stop_on_errors()  # with declarations missing, most further errors would be spurious
        modules = list(self.modules.values())
        signature = Signature([(module.interface, module.errors) for module in modules])
        self._check_imports(signature)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            finishers = [self._compile(module, signature, pool) for module in modules]
            units = [finish() for finish in finishers]
        image = link(units, signature, tuple(self.sources.items()), self.lost_mothers)
        self._stop_on_errors()
        assert image
        return image

    def _stop_on_errors(self) -> None:
        if self.found:
            order = {module.errors.source.name: number for number, module in enumerate(self.modules.values())}
            distinct = {(error.file, error.line, error.column, error.code): error for error in reversed(self.found)}
            errors = sorted(
                distinct.values(), key=lambda error: (order.get(error.file, len(order)), error.line, error.column)
            )
            located = tuple(error._replace(file=os.path.normpath(self.folder / error.file)) for error in errors)
            raise GrammarError("\n".join(map(str, located)), located)

    def _read_file(self, path: Path, place: Leaf) -> tuple[str, bytes]:
        try:
            content = path.read_bytes()
        except (OSError, ValueError) as error:
            remedy = "A file is looked for beside the module that names it."
            raise Problem(
                "unreadable", place, f"cannot read {path}: {getattr(error, 'strerror', error)}", remedy
            ) from None
        name = os.path.relpath(path, self.folder)
        self.sources[name] = sha256(content).digest()
        return name, content

    def _import_all(self, module: _Module) -> list[_Module]:
        added = []
        for name in (name for node in module.interface if node.data == "import" for name in node.children):
            with module.errors.caught(name):
                shipped = name.removeprefix("rheme/")
                path = (module.path.parent if shipped == name else LANGUAGES) / (shipped.removesuffix(SUFFIX) + SUFFIX)
                if (key := os.path.realpath(path)) not in self.modules:
                    self.modules[key] = _Module(path, *self._read_file(path, name), self.found, self.use_cache)
                    added.append(self.modules[key])
                module.imports.append(self.modules[key])
        return added

    def _check_imports(self, signature: Signature) -> None:
        """A module sees what it imports, and what that imports."""
        for module in self.modules.values():
            visible, pending = {module.errors}, [module]
            for other in pending:
                pending += (new := [imported for imported in other.imports if imported.errors not in visible])
                visible.update(imported.errors for imported in new)
            for (namespace, name), offset in module.mentions.items():
                if (found := signature.declared.get((namespace, name))) and found.errors not in visible:
                    home = os.path.relpath(self.folder / found.errors.source.name, module.path.parent)
                    message = f"`{name}` is declared in a module that this one does not import"
                    module.errors.add(
                        "not-imported",
                        Leaf.of(name, "NAME", offset),
                        message,
                        f"Add `import {home.removesuffix(SUFFIX)}`.",
                    )

    def _is_current(self, cached: dict[str, Any], signature: Signature) -> bool:
        try:
            files = all(
                sha256((self.folder / name).read_bytes()).digest() == digest for name, digest in cached["files"].items()
            )
            return files and all(
                repr(getattr(signature, name)(*rest)) == answer for (name, *rest), answer in cached["answers"].items()
            )
        except (OSError, KeyError):  # a file or a type is gone
            return False

    def _compile(self, module: _Module, signature: Signature, pool: ThreadPoolExecutor) -> Callable[[], Unit]:
        """Returns a function that waits for the C compiler, and keeps the result."""
        if (cached := module.cached) and self._is_current(cached, signature):
            self.sources |= cached["files"]
            return lambda: Unit(module.errors, CompiledModule(*cached["module"]), cached["library"])
        files = {}

        def open_file(path: Leaf) -> Errors:
            name, content = self._read_file(module.path.parent / string_of(path), path)
            files[name] = self.sources[name]
            return Errors(Source(name, decode_utf8(content, name)), self.found)

        questions = _Questions(signature)
        compiler = ModuleCompiler(cast(Signature, questions), module.errors, open_file)
        compiled = compiler.compile(module.read())
        self.lost_mothers |= compiler.lost_mothers
        self.rules += compiler.rules
        self.functions += compiler.functions
        library: Future[bytes] | None = None
        if compiler.functions and self.runnable and not self.found:
            library = pool.submit(compile_c, emit_c(compiler.functions), module.errors.source.name)

        def finish() -> Unit:
            unit = Unit(module.errors, compiled, library.result() if library else b"")
            if module.entry and not self.found:
                module.entry.write(
                    {
                        "interface": list(map(nodes.dump, module.interface)),
                        "mentions": module.mentions,
                        "files": files,
                        "answers": {question: repr(answer) for question, answer in questions.answers.items()},
                        "module": tuple(compiled),
                        "library": unit.library,
                    }
                )
            return unit

        return finish
