"""Helpers for the tests of the `.rheme` language."""

from textwrap import dedent

import pytest

import rheme


def grammar(*parts, **options):
    return rheme.loads("\n".join(map(dedent, parts)), warn=False, **options)


def errors(*parts):
    with pytest.raises(rheme.GrammarError) as raised:
        grammar(*parts)
    return raised.value.diagnostics


def features(parser, text):
    """Of each reading's root, as text."""
    return [str(reading.features) for reading in parser.parse(text)]
