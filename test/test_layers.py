"""Imports run one way between the parts of the Python package, and includes between folders."""

import ast

import pytest
from conftest import ROOT

PACKAGE = ROOT / "python" / "loopfuzz"
# Each may import only itself and those after it.
LAYERS = ["cli", "lit_suite", "commands", "gate", "output", "patches", "coverage", "campaign",
          "reproduction", "corpus", "regressions", "reports", "cases", "builds", "console", "files",
          "limits", "tools", "errors"]


def layer_of(module):
    return module.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_names(module):
    """In full, as in `loopfuzz.cases.outcome.Outcome`."""
    for node in ast.walk(ast.parse(module.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module}:{node.lineno} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_module_has_a_layer():
    assert {layer_of(module) for module in PACKAGE.rglob("*.py")} == {*LAYERS, "__init__"}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_none_above_it(layer):
    above = tuple(f"loopfuzz.{name}." for name in LAYERS[:LAYERS.index(layer)])
    assert [f"{module.relative_to(PACKAGE)} imports {name}"
            for module in PACKAGE.rglob("*.py") if layer_of(module) == layer
            for name in imported_names(module) if f"{name}.".startswith(above)] == []


def test_an_include_against_the_order_of_the_folders_is_named(run, tmp_path):
    files = {"ir/Case.h": "", "catalog/Entry.h": '#include "ir/Case.h"',
             "dialects/scf/Parts.h": '#include "catalog/Entry.h"',
             "ir/Up.cpp": '#include "catalog/Entry.h"',
             "dialects/cf/Aside.cpp": '#include "../scf/Parts.h"', "ir/more/New.h": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    said = run(ROOT / "ci/check_layers.py", tmp_path, expect=1).stderr
    assert [line.partition(":")[0] for line in said.splitlines()] == [
        "dialects/cf/Aside.cpp", "ir/Up.cpp", "ir/more/New.h"]
