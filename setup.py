"""Build in two stages: the extensions, and then, with them, the shipped grammars and Prolog libraries."""

import os
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PRECOMPILE = """
import sys
sys.path.insert(0, sys.argv[1])
from rheme.grammar.loading import precompile
from rheme.grammar.shipped import application_grammars, shipped_grammars
from rheme.prolog.image import library_image
for path in [*shipped_grammars().values(), *application_grammars()]:
    precompile(path)
library_image()
"""


class BuildInTwoStages(build_ext):
    def run(self) -> None:
        self.parallel = len(self.extensions)
        super().run()
        subprocess.run([sys.executable, "-B", "-c", PRECOMPILE, "src" if self.inplace else self.build_lib], check=True)


sys.path.insert(0, str(Path(__file__).parent))
joining = import_module("tools.join_native")
source, target = Path("src/rheme/native"), Path("build/joined")

# Records and cells are views of the same pages, so the compiler may not assume that they never alias.
# Hashes overflow on purpose.
flags = ["-fno-strict-aliasing", "-fwrapv", *os.environ.get("RHEME_CFLAGS", "-O2 -g0").split()]
# The emulator keeps its state in machine registers only if instructions are inlined and slow paths are not.
threading = ["-DCYTHON_INLINE=inline __attribute__((always_inline))", "-Wno-unused-function"]
if sys.platform == "linux" and "clang" not in os.environ.get("CC", ""):
    threading += ["-fno-crossjumping", "-fno-gcse", "-fno-tree-vectorize", "-fno-inline-functions-called-once"]
    threading += ["-fno-tree-loop-distribute-patterns"]
if platform.machine() == "x86_64":
    threading += ["-mpopcnt"]  # for the collector
units = [
    Extension("rheme._native", [str(joining.join_grammars(source, target))], extra_compile_args=flags),
    Extension("rheme._prolog", [str(joining.join_prolog(source, target))], extra_compile_args=flags + threading),
]
directives = {"language_level": 3, "auto_pickle": False, "binding": False, "cdivision": True, "infer_types": True}
extensions = cythonize(units, compiler_directives=directives)  # type: ignore[no-untyped-call]
setup(ext_modules=extensions, cmdclass={"build_ext": BuildInTwoStages})
