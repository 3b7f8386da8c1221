import json
from pathlib import Path

import pytest
from conftest import on_debians_mlir

INPUTS = Path(__file__).parent / "inputs"
CLEAN = (INPUTS / "clean.mlir").read_text()
CRASH = (INPUTS / "crash.mlir").read_text()


@pytest.fixture
def verdict(loopfuzz):
    def verdict(text, *flags, expect):
        result = loopfuzz("repro", "-", "--json", *flags, input=text, expect=expect)
        return json.loads(result.stdout)
    return verdict


@pytest.mark.parametrize("kind, guilty", [
    ("crash", "int-range-optimizations"), ("miscompile", "affine-loop-unroll"),
    ("invalid-ir", "expand-realloc")])
def test_a_finding_has_a_kind_a_pass_and_a_signature(verdict, kind, guilty):
    text = (INPUTS / f"{kind}.mlir").read_text()
    found = verdict(text, expect=1)
    assert (found["kind"], found["pass"]) == (kind, guilty)
    assert found["signature"].startswith(f"{kind}: ")
    saved_on_windows = "\ufeff" + text.rstrip().replace("\n", "\r\n")
    assert verdict(saved_on_windows, expect=1)["signature"] == found["signature"]


@pytest.mark.parametrize("pipeline, kind", [
    ("affine-loop-tile{tile-sizes=2,3},canonicalize{disable-patterns=A,B}", "clean"),
    ("builtin.module(func.func(affine-loop-unroll-jam),symbol-dce)", "clean"),
    ("convert-affine-for-to-gpu{gpu-block-dims=2 gpu-thread-dims=2}", "declined"),
    ("lower-affine,convert-scf-to-cf,convert-to-llvm", "unchecked")])
def test_non_findings(verdict, pipeline, kind):
    found = verdict(CLEAN, "--pipeline", pipeline, expect=0)
    assert (found["kind"], found["signature"]) == (kind, None)


def test_an_undefined_input_names_the_line_of_the_report(verdict):
    report = f"It goes wrong:\n\n```mlir\n{CLEAN.replace('0 to 5', '0 to 6')}```\n"
    found = verdict(report, expect=0)
    assert found["kind"] == "undefined" and "at line 8" in found["detail"]


@on_debians_mlir
def test_one_fault_has_one_signature_through_several_passes(verdict):
    ir = """func.func @split(%x: index) -> index {
              %width = ub.poison : index
              %parts:2 = affine.delinearize_index %x into (%width) : index, index
              return %parts#0 : index
            }"""
    found = [verdict(ir, "--pipeline", name, expect=1) for name in ("canonicalize", "lower-affine")]
    assert found[0]["signature"] == found[1]["signature"]


@pytest.mark.parametrize("text, flags, cause", [
    (CLEAN, ["--pipeline", "no-such-pass"], "unknown pass 'no-such-pass'"),
    (CLEAN, ["--pipeline", "cse{depth=3}"], "depth=3"),
    *((CLEAN, ["--pipeline", f"affine-loop-tile{{{wrong}}}", *tool],
       f"separated by spaces, not by commas or semicolons: write 'affine-loop-tile{{{right}}}'")
      for wrong, right, tool in [
          ("tile-size=2,separate=1", "tile-size=2 separate=1", []),
          ("tile-size=2; separate=1", "tile-size=2 separate=1", []),
          ("separate;tile-size=2", "separate tile-size=2", ["--opt", "mlir-opt-22"]),
          ("tile-sizes=2,3,separate", "tile-sizes=2,3 separate", [])]),
    (CLEAN, ["--pipeline", "canonicalize{disable-patterns=A,B,top-down=0}"],
     "write 'canonicalize{disable-patterns=A,B top-down=0}'"),
    (CLEAN, ["--pipeline", "affine-loop-tile{tile-size=2|separate=1}"], "a value that it does not"),
    (CLEAN, ["--pipeline", "affine-loop-tile(tile-size=2)"], "options stand in braces"),
    (CLEAN, ["--pipeline", "cse{\udcff}"], "cannot run"),
    (CLEAN, ["--pipeline", "func.func(cse"], "not a pipeline"),
    (CLEAN, ["--pipeline", "func.func(normalize-memrefs)"], "normalize-memrefs"),
    (CLEAN.replace("%v, %by", "%v, %missing"), [], "line 6"),
    (CLEAN.split("\n", 1)[1], [], "--pipeline"),
    (CLEAN, ["--opt", "no-such-tool"], "no-such-tool")])
def test_what_cannot_run_is_no_verdict(loopfuzz, text, flags, cause):
    result = loopfuzz("repro", "-", "--json", *flags, input=text, expect=2)
    assert cause in result.stderr and not result.stdout


def test_a_finding_outranks_a_clean_candidate(verdict):
    found = verdict(f"```\n{CLEAN}```\nbut also\n```\n{CRASH}```\n", expect=1)
    assert [entry["kind"] for entry in found["candidates"]] == ["clean", "crash"]


def test_a_duplicate_names_its_regression(loopfuzz, tmp_path):
    test = tmp_path / "shared-outs.mlir"
    loopfuzz("reduce", INPUTS / "crash.mlir", "-o", test)
    test.write_text("// UPSTREAM: issue 12\n// FIX: commit abc\n" + test.read_text())
    said = loopfuzz("repro", INPUTS / "crash.mlir", "--regressions", tmp_path, expect=1).stdout
    assert str(test) in said and "issue 12" in said and "commit abc" in said


def test_test_passes_run_on_the_installed_tool(verdict):
    found = verdict(CLEAN, "--pipeline", "test-loop-permutation{permutation-map=1,0}", expect=0)
    assert found["kind"] == "clean" and "mlir-opt ran instead" in found["notes"][-1]


@pytest.mark.parametrize("script, kind", [
    ('exec mlir-opt "$@"', "clean"),
    ('mlir-opt "$@" | sed s/arith.muli/arith.addi/', "miscompile"),
    ('mlir-opt "$@" | sed "s/arith.muli %0/arith.muli %9/"', "invalid-ir"),
    ('mlir-opt "$@" | sed "s/^module/module attributes {a.b = $RANDOM}/"', "nondeterministic"),
    ('ir=$(cat); [[ $ir == *muli* && $* == *pipeline* ]] && kill -SEGV $$; mlir-opt "$@" <<<$ir',
     "crash")])
def test_another_tool_meets_the_same_oracles(verdict, fake_opt, script, kind):
    small = """func.func @f(%a: i32) -> i32 {
                 %0 = arith.subi %a, %a : i32
                 %1 = arith.muli %0, %a : i32
                 return %1 : i32
               }"""
    found = verdict(small, "--pipeline", "cse", "--opt", fake_opt(script), expect=kind != "clean")
    assert found["kind"] == kind


def test_two_miscompiles_of_one_pass_have_two_signatures(verdict, fake_opt):
    tool = fake_opt('mlir-opt "$@" | sed "s/arith.muli/arith.addi/; s/arith.andi/arith.ori/"')
    signatures = {
        verdict(f"func.func @f(%a: i8, %b: i8) -> i8 {{\n%c = arith.{op} %a, %b : i8\n"
                "return %c : i8\n}", "--pipeline", "cse", "--opt", tool, expect=1)["signature"]
        for op in ("muli", "andi")}
    assert len(signatures) == 2


def test_all_versions(loopfuzz):
    # MLIR 19 left inner affine ops that use a mapped index invalid.
    ir = """func.func @rows(%m: memref<4x4xf32>, %x: f32) {
              affine.for %r = 0 to 4 {
                affine.for %c = 0 to 4 {
                  affine.store %x, %m[%r, %c] : memref<4x4xf32>
                }
              }
              return
            }"""
    table = loopfuzz("repro", "-", "--all-versions", "--pipeline", "convert-affine-for-to-gpu",
                     input=ir, expect=1).stdout
    rows = {line.split()[0]: line for line in table.splitlines() if line}
    assert "fails: invalid-ir" in rows["mlir-opt-19"]
    assert "not reproduced (clean; no assertions)" in rows["mlir-opt-22"]
    assert table.endswith("First version that fails: 19. First that is fixed: 22.\n")


def test_emit_runner(loopfuzz, tmp_path):
    program = tmp_path / "program.mlir"
    said = loopfuzz("repro", INPUTS / "miscompile.mlir", "--emit-runner", program, expect=1).stdout
    assert "shows the fault" in said and "mlir-runner" in program.read_text()


@pytest.mark.parametrize("flag, cause", [("--expect=miscompiled", "invalid choice"),
                                         ("--pipeline=--cse", "without dashes")])
def test_a_slip_in_an_option_is_no_verdict(loopfuzz, flag, cause):
    assert cause in loopfuzz("repro", INPUTS / "clean.mlir", flag, expect=2).stderr
