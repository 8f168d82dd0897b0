"""The examples in the README and the docs give what they say."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def has_examples(page):
    return any(kind in ("console", "pycon") for kind, _, _ in BLOCK.findall(page.read_text(encoding="utf-8")))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    """A block with a title is saved under that name. In output, `...` stands for anything."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    flags, names = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE, {}
    for kind, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(text, encoding="utf-8")
        elif kind == "pycon":
            examples = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=flags).run(examples, clear_globs=False).failed
            names = examples.globs
        elif kind == "console":
            for line, expected in re.findall(r"^\$ (?:uv run )?(.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                output = subprocess.run(
                    line, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
                ).stdout.decode()
                assert doctest.OutputChecker().check_output(expected, output, flags), f"{line}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
