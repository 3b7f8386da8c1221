"""Which sources the gate compiles for a change to a header."""

import os
import shutil
from concurrent.futures import ProcessPoolExecutor

import pytest
from conftest import on_debians_mlir
from patching import SOURCE

from loopfuzz.errors import UserError
from loopfuzz.patches import dependencies
from loopfuzz.patches.change import Edit, on_disk
from loopfuzz.patches.rebuild import Rebuild

pytestmark = on_debians_mlir

SCF_TO_GPU = "mlir/include/mlir/Conversion/SCFToGPU/SCFToGPU.h"
ITS_INCLUDERS = {"Conversion/SCFToGPU/SCFToGPU.cpp", "Conversion/SCFToGPU/SCFToGPUPass.cpp"}


def find_units(edits, scratch):
    return {unit.removeprefix("mlir/lib/") for unit in Rebuild(edits, scratch, jobs=2).units}


@pytest.fixture
def units(tmp_path):
    def after(path, old, new, *more):
        text = on_disk(SOURCE, path).read_text()
        assert old in text
        edits = [Edit(path, text, text.replace(old, new, 1)), *more]
        # pytest has to stay small: the peak memory that other tests measure starts at its own.
        with ProcessPoolExecutor(1) as child:
            return child.submit(find_units, edits, tmp_path).result()
    return after


def test_a_changed_function_affects_only_the_sources_that_name_it(units):
    """More sources include this header than the gate would compile."""
    assert units("mlir/include/mlir/Dialect/SCF/Utils/Utils.h", "normalizeForallOp(",
                 "normalizeForallOp(int, ") == {"Dialect/SCF/Utils/Utils.cpp"}


def test_a_new_header_affects_the_includers_of_the_one_that_includes_it(units):
    fresh = Edit("mlir/include/mlir/Fresh.h", None, "#define FRESH\n")
    assert units(SCF_TO_GPU, "#include", '#include "mlir/Fresh.h"\n#include',
                 fresh) == ITS_INCLUDERS


def test_any_other_change_affects_every_includer(units):
    assert units(SCF_TO_GPU, "namespace mlir {",
                 "namespace mlir {\nstruct Fresh {};") == ITS_INCLUDERS


def test_a_source_with_a_generated_include_is_not_overlooked(units):
    assert "Conversion/GPUToNVVM/LowerGpuOpsToNVVMOps.cpp" in units(
        "mlir/lib/Conversion/GPUCommon/GPUOpsLowering.h", "namespace mlir {",
        "namespace mlir {\nstruct Fresh {};")


def test_a_header_of_the_own_passes(units):
    change = "#include", "struct Fresh {};\n#include"
    assert units("loopfuzz/passes/Launch.h", *change) == {"loopfuzz/passes/all.cxx"}
    with pytest.raises(UserError, match="none of its own harness"):
        units("loopfuzz/passes/Passes.h", *change)


def test_the_cached_includes_follow_the_files(tmp_path, monkeypatch):
    monkeypatch.setattr(dependencies, "CACHE", tmp_path / "cache")
    source, header, inner = (tmp_path / name for name in ("a b.cpp", "#$.h", "inner.h"))
    source.write_text(f'#include "{header.name}"\n')
    inner.touch()

    def includes():
        found = dependencies.of_unbuilt([str(source)], [shutil.which("clang++-22")], jobs=1)
        return {os.path.basename(file) for file in found[str(source)]}

    header.touch()
    assert includes() == includes() == {source.name, header.name}
    header.write_text('#include "missing.inc"\n#include "inner.h"\n')
    assert includes() == {source.name, header.name, "missing.inc", inner.name}
