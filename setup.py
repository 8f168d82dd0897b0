"""Build the extension `rheme._native` from the typed Python in src/rheme/native."""

import os
import runpy
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

join = runpy.run_path("tools/join_native.py")["join"]
unit = join(Path("src/rheme/native"), Path("build/joined"))

# Records and cells are views of the same pages, so the compiler may not assume that they never alias.
# Hashes overflow on purpose.
flags = ["-fno-strict-aliasing", "-fwrapv", *os.environ.get("RHEME_CFLAGS", "-O2 -g0").split()]
directives = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,
    "cdivision": True,
    "infer_types": True,
}
extension = Extension("rheme._native", [str(unit)], extra_compile_args=flags)
setup(ext_modules=cythonize([extension], compiler_directives=directives))  # type: ignore[no-untyped-call]
