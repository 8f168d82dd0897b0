"""Build in two stages: the extension `rheme._native`, and then, with it, the shipped grammars."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PRECOMPILE = """
import sys
sys.path.insert(0, sys.argv[1])
from rheme.grammar.loading import precompile, shipped_grammars
for path in shipped_grammars().values():
    precompile(path)
"""


class BuildWithGrammars(build_ext):
    def run(self) -> None:
        super().run()
        if not self.inplace:  # a checkout compiles its grammars when they are used, and again after an edit
            subprocess.run([sys.executable, "-B", "-c", PRECOMPILE, self.build_lib], check=True)


join = runpy.run_path("tools/join_native.py")["join"]
unit = join(Path("src/rheme/native"), Path("build/joined"))

# Records and cells are views of the same pages, so the compiler may not assume that they never alias.
# Hashes overflow on purpose.
flags = ["-fno-strict-aliasing", "-fwrapv", *os.environ.get("RHEME_CFLAGS", "-O2 -g0").split()]
directives = {"language_level": 3, "auto_pickle": False, "binding": False, "cdivision": True, "infer_types": True}
extension = Extension("rheme._native", [str(unit)], extra_compile_args=flags)
extensions = cythonize([extension], compiler_directives=directives)  # type: ignore[no-untyped-call]
setup(ext_modules=extensions, cmdclass={"build_ext": BuildWithGrammars})
