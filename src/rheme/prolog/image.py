"""The system and its libraries, compiled once and kept beside their source."""

import marshal
import os
from contextlib import suppress
from functools import cache
from typing import Any
from zlib import crc32

from rheme.errors import PrologError
from rheme.limits import Limits

from .extension import Core, Term, known_atoms

FOLDER = os.path.dirname(__file__)
IMAGE = os.path.join(FOLDER, "library.image")

# The files that must come first: for their clauses, and then for their directives.
FIRST_READ = ["system/operators.pl", "system/control.pl", "system/expansion.pl", "library/lists.pl", "library/error.pl"]
FIRST_RUN = ["system/declarations.pl", "system/builtins.pl"]


def read_sources() -> dict[str, bytes]:
    names = [f"{part}/{name}" for part in ("system", "library") for name in sorted(os.listdir(f"{FOLDER}/{part}"))]
    sources = {}
    for name in dict.fromkeys([*FIRST_READ, *(name for name in names if name.endswith(".pl"))]):
        with open(f"{FOLDER}/{name}", "rb") as file:
            sources[name] = file.read()
    return sources


@cache
def library_image() -> Any:
    """One that is stale or damaged is made again, and saved if that is possible."""
    sources = read_sources()
    key = crc32(repr(known_atoms()).encode(), crc32(b"".join(sources.values())))
    with suppress(OSError), open(IMAGE, "rb") as file:
        seal, payload = file.read(4), file.read()
        if seal == crc32(payload, key).to_bytes(4):
            return marshal.loads(payload)
    image = compile_sources(sources)
    payload = marshal.dumps(image)
    with suppress(OSError):
        from pathlib import Path

        from rheme.files import write_atomically

        write_atomically(Path(IMAGE), crc32(payload, key).to_bytes(4) + payload)
    return image


def compile_sources(sources: dict[str, bytes]) -> Any:
    """There is no loader yet, nor at first any operator, so the goals here are built as terms."""
    core = Core(None, None, lambda _, ball: PrologError(ball), Limits(), Limits())

    def run(goal: Any, module: str = "system") -> Any:
        answer = core.once("call(Goal, Result)", {"Goal": Term(":", module, goal)})
        return answer["Result"]

    def prove(goal: Any, module: str = "system") -> None:
        assert core.once("call(Goal)", {"Goal": Term(":", module, goal)}) is not None, goal

    directives: dict[str, list[tuple[Any, str]]] = {name: [] for name in [*FIRST_RUN, *sources]}
    for name, content in sources.items():
        module, stream = "system", run(Term("$new_stream", "input", content.decode()))
        while True:
            try:
                answer = core.once("':'(system, '$read'(Stream, system, Term, _, _, _))", {"Stream": stream})
            except PrologError as error:
                raise PrologError(error.term, f"{name}: {error}") from None
            match answer["Term"]:
                case "end_of_file":
                    break
                case Term("op", (priority, kind, operators)):
                    for operator in operators:
                        prove(Term("$op", "system", priority, kind, operator))
                case Term(":-", (Term("module", (module, exports)),)):
                    prove(Term("$library_module", module, exports))
                case Term(":-", (directive,)):
                    directives[name].append((directive, module))
                case Term("-->") as rule:
                    run(Term("$load_clause", run(Term("dcg_translate_rule", rule)), module, name))
                case clause:
                    run(Term("$load_clause", clause, module, name))
    for waiting in directives.values():
        for directive, module in waiting:
            prove(directive, module)
    return core.snapshot()
