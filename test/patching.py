"""Patches to MLIR's source. Without that source, a module that imports this one is skipped."""

import difflib

import pytest
from conftest import MLIR

from loopfuzz.builds.mlir import source_tree

if not MLIR.is_instrumented:
    pytest.skip("needs MLIR's source", allow_module_level=True)

SOURCE = source_tree()


def rewrite(path, old, new):
    """The patch between two texts, of which an empty one is no file."""
    return f"diff --git a/{path} b/{path}\nindex 1234567..89abcde 100644\n" + "".join(
        difflib.unified_diff(old.splitlines(True), new.splitlines(True),
                             f"a/{path}" if old else "/dev/null",
                             f"b/{path}" if new else "/dev/null"))


def diff(path, old, new):
    """The patch that replaces the first `old` in a file of MLIR."""
    text = (SOURCE / path).read_text()
    assert old in text
    return rewrite(path, text, text.replace(old, new, 1))


def first_include(path, before):
    return diff(path, "#include", f"{before}\n#include")
