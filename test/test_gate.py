import os
import re
import shutil
from email.message import EmailMessage
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import BIN, INPUTS, ROOT, on_debians_mlir
from gating import FOLDING, FOLDING_TEST, NEGATIVE_FACTOR, PASS, kinds
from patching import SOURCE, diff, first_include, rewrite

from loopfuzz.gate.mlir_tests import import_tests, passes_defined_in
from loopfuzz.patches.changed_functions import changed_functions

pytest_plugins = ["gating"]


@on_debians_mlir
def test_an_open_miscompile_does_not_hide_a_planted_one(gate, loopfuzz, tmp_path):
    mail = EmailMessage()
    mail["Subject"] = "[PATCH] Leave the upper bound alone"
    mail.set_content("It needs no shift.\n---\n" + diff(
        FOLDING, "        op.setUpperBound(ubFold->getResult(0));\n", "") + "-- \n2.39\n",
        cte="quoted-printable")
    objects = Path(re.search(r"@(\S+)/objects.rsp", (BIN.parent / "build.ninja").read_text())[1])
    cache = {path: path.stat().st_mtime for path in objects.rglob("*.o")}

    result = gate("--junit", tmp_path / "j.xml", "--markdown", tmp_path / "s.md",
                  patch=str(mail), time="10m", jobs=2, expect=1)
    [new] = result["new"]
    assert kinds([new]) == kinds(result["still_open"]) == [("miscompile", PASS)]
    assert new["ops"] < 15 and "OPEN" not in Path(new["test"]).read_text()
    loopfuzz("repro", new["test"], expect=0)
    assert len(ElementTree.parse(tmp_path / "j.xml").findall(".//failure")) == 1
    assert new["test"] in (tmp_path / "s.md").read_text()
    assert cache and all(path.stat().st_mtime == time for path, time in cache.items())


def test_a_crash_planted_in_a_tree(gate, loopfuzz, tmp_path):
    tree = tmp_path / "llvm project"
    for folder in "mlir/lib", "mlir/include":
        shutil.copytree(SOURCE / folder, tree / folder, copy_function=os.symlink)
    (tree / FOLDING).unlink()
    (tree / FOLDING).write_text((SOURCE / FOLDING).read_text().replace(
        "      user->replaceAllUsesWith(wrapIndvar);\n", ""))
    [new] = gate("--llvm-src", tree, time="10m", expect=1)["new"]
    assert new["kind"] == "crash" and "still has uses" in new["signature"]
    loopfuzz("repro", new["test"], expect=0)

    (tree / "cmake/Modules").mkdir(parents=True)
    (tree / "cmake/Modules/LLVMVersion.cmake").write_text("set(LLVM_VERSION_MAJOR 99)")
    assert "is version 99" in gate("--llvm-src", tree, expect=2)
    assert "not an llvm-project tree" in gate("--llvm-src", tmp_path, expect=2)


def test_a_header_and_a_packaged_source(gate, known):
    packaged = "mlir/lib/Transforms/StripDebugInfo.cpp"
    (known / "strip.mlir").write_text("// pipeline: builtin.module(strip-debuginfo)\n")
    (known / "mirror.mlir").unlink()
    patch = diff("mlir/include/mlir/Transforms/Passes.h", "namespace mlir {\n", """namespace mlir {
inline void giveUpStripping() {
  llvm::report_fatal_error("gave up");
}
""") + diff(packaged, "runOnOperation() {\n", "runOnOperation() {\n  giveUpStripping();\n")
    result = gate(patch=patch, expect=1)
    assert kinds(result["new"]) == [("crash", "strip-debuginfo")]
    assert {place.partition(":")[0] for place in result["changed_lines"]["reached"]} == {
        packaged, "mlir/include/mlir/Transforms/Passes.h"}


def test_a_crash_in_a_verifier_is_reduced(gate, loopfuzz, known):
    patch = diff("mlir/lib/Interfaces/CastInterfaces.cpp", "  auto resultTypes =", """\
  assert(!op->getResult(0).getType().isInteger(7));
  auto resultTypes =""")
    sums = "".join(f"  %v{n + 1} = arith.addi %v{n}, %v0 : i32\n" for n in range(8))
    (known / "cast.mlir").write_text(f"""// pipeline: builtin.module(cse)
func.func @narrow(%v0: i32) -> i7 {{
{sums}  %small = arith.trunci %v8 : i32 to i7
  return %small : i7
}}""")
    [new] = gate(patch=patch, expect=1)["new"]
    case = Path(new["case"]).read_text()
    assert new["kind"] == "crash" and "trunci" in case and "addi" not in case
    loopfuzz("repro", new["test"], expect=0)


def test_only_the_tests_of_a_pass_are_imported(tmp_path):
    tests = tmp_path / "mlir/test"
    tests.mkdir(parents=True)
    for name in "sroa", "cse":
        (tests / f"{name}.mlir").write_text(
            f"// RUN: mlir-opt %s -{name}\nfunc.func @for_{name}() {{\n  return\n}}\n")
    import_tests(tmp_path, {"sroa"}, [FOLDING], tmp_path / "cases")
    [entry] = (path.read_text() for path in (tmp_path / "cases").rglob("*") if path.is_file())
    assert "@for_sroa" in entry


def test_an_endless_patch_is_refused(run):
    endless = 'yes "+ more" | "$0" gate --patch -'
    assert "larger than" in run("bash", "-c", endless, BIN / "loopfuzz", expect=2).stderr


@on_debians_mlir
def test_the_planted_faults_apply(run):
    assert "edits apply" in run(ROOT / "bench" / "recall.py", "--check").stdout


INCLUDED = """template <typename T> struct Base { virtual int depth(); };
template <typename T> struct SmallVector {};
template <typename T> struct function_ref {};
"""
HEADER = """#include "A.h"
namespace n {
int limit(int a);
class Box : public Base<Box> {
public:
  Box(int size) : size(size) {}
  virtual int kind();
  int half() const { return size / 2; }
  int quarter() const { return half() / 2; }
  template <typename T = int> SmallVector<T> list(function_ref<void(int)> each = {});
  int depth() { return 1; }
#ifdef NEVER
  int unseen() { return 2; }
#endif
  int size = limit(1);
  function_ref<void(int)> hook;
};
}"""


@pytest.mark.parametrize("old, new, functions", [
    ("size / 2", "size >> 1", {"half", "quarter"}),
    ("each = {}", "each, bool all", {"list"}),
    ("namespace n {", '#include "B.h"\nnamespace n {\nclass C;\nvoid fresh(C c);', {"fresh"}),
    ("int a", "long a", None),
    ("size(size)", "size(0)", None),
    ("int kind", "long kind", None),
    ("  virtual", "  virtual void first();\n  virtual", None),
    ("(int)> hook", "(long)> hook", None),
    ("public:", "public:\n  void (*call)(int);", None),
    ("public:", "public:\n  DECLARE(x);", None),
    ("public:", "public:\n  int *begin();", None),
    ("public:", "public:\n  operator bool();", None),
    ("namespace", "#define half third\nnamespace", None),
    # It is virtual, though only the base says so.
    ("return 1", "return 0", None),
    ("return 2", "return 0", None),
    ("public:", "public:\n  int field, method();", None),
    ("public:", "public:\n  int method(), field;", None),
    ("public:", "public:\n  int operator()();", None),
    ("public:", "public:\n  template <typename T> Box(T *);", None),
    ("public:", "public:\n  // Größe\n  Unknown fresh(Unknown);", {"fresh"}),
])
def test_what_a_header_changes(tmp_path, old, new, functions):
    (tmp_path / "A.h").write_text(INCLUDED)
    assert changed_functions(tmp_path / "Box.h", HEADER, HEADER.replace(old, new), []) == functions


@on_debians_mlir
def test_a_fix_passes_and_gets_the_time(gate, known):
    shutil.copy(INPUTS / "miscompile.mlir", known / "unroll.mlir")
    with (known / "unroll.mlir").open("a") as test:
        test.write("\n// OPEN: miscompile: elsewhere\n")
    # Which lines are reached must not depend on how much is fuzzed in the time.
    (known / "shift.mlir").write_text(
        NEGATIVE_FACTOR.replace("muli", "addi").replace("OPEN:", "Was"))
    (known / "back.mlir").write_text(
        NEGATIVE_FACTOR.replace("muli", "addi").replace("OPEN:", "Was").replace("-3", "3"))
    patch = diff(FOLDING, "      OpBuilder b(op);\n", """\
      // A factor may be negative.
      auto factor = user->getOperand(1).getDefiningOp<arith::ConstantIndexOp>();
      if (factor && factor.value() < 0)
        break;
      if (user->hasAttr("never.set"))
        break;
      OpBuilder b(op);
""")
    result = gate(patch=patch.replace("\n", "\r\n").rstrip(), time="6s")
    assert not result["new"]
    assert result["fixed"][0]["test"] == str(known / "mirror.mlir")
    assert [finding["signature"] for finding in result["still_open"]] == ["miscompile: elsewhere"]
    lines = result["changed_lines"]
    assert (len(lines["reached"]), len(lines["missed"])) == (4, 1)
    # It also gives up negative addends, which were folded rightly.
    [loss] = result["lost"]
    assert loss["before"] > loss["after"] > loss["before"] / 2 and not loss["fails"]
    assert result["lit_tests"]["passed"] >= 1
    assert max(result["fuzzed"], key=result["fuzzed"].get) == PASS


@on_debians_mlir
def test_a_pass_that_returns_at_once_fixes_nothing(gate):
    result = gate(patch=diff(FOLDING, "runOnOperation() {\n", "runOnOperation() {\n  return;\n"),
                  time="10m", expect=1)
    [loss] = result["lost"]
    assert (loss["pass"], loss["after"], loss["fails"]) == (PASS, 0, True) and loss["before"] >= 16
    assert Path(loss["case"]).read_text().count("scf.for") == 1
    assert not result["fixed"] and "stopped working" in result["notes"][0]
    assert [new["signature"] for new in result["new"]] == [f"{FOLDING_TEST} fails"]


def test_a_source_names_its_passes():
    text = (SOURCE / "mlir/lib/Transforms/StripDebugInfo.cpp").read_text()
    assert passes_defined_in(SOURCE, [text]) == {"strip-debuginfo"}


def test_a_change_that_nothing_reaches_does_not_pass(gate):
    patch = first_include(FOLDING, '#include "../Unused.h"') + (
        "--- /dev/null\n+++ b/mlir/lib/Dialect/SCF/Unused.h\n@@ -0,0 +1 @@\n"
        "+int unused() { return 1; }\n")
    assert "no case reached the change" in gate("--pass", PASS, patch=patch, expect=2)


@pytest.mark.parametrize("patch", [
    diff(FOLDING, "// Fold until", "/* Keep on\n   folding */ // until"),
    first_include("mlir/include/mlir/IR/Builders.h", "// A remark."),
    "--- a/mlir/test/absent.mlir\n+++ b/mlir/test/absent.mlir\n@@ -1 +1 @@\n-a\n+b",
], ids=["comment", "header", "test"])
@on_debians_mlir
def test_what_changes_no_code_passes(gate, patch):
    result = gate(patch=patch, time="10m")
    assert "No code changes" in result["notes"][0] and not result["new"] + result["fixed"]
    assert kinds(result["still_open"]) == [("miscompile", PASS)]


@pytest.mark.parametrize("patch, cause", [
    (first_include("mlir/include/mlir/IR/Builders.h", "int x;"), "packaged libraries"),
    (diff("mlir/include/mlir/Dialect/SCF/IR/SCFOps.td", "def ForOp", "def FourOp"), "--base-opt"),
    (first_include("mlir/include/mlir/IR/Builders.h", "int unheardOf();"), "no source uses"),
    (diff("mlir/lib/IR/CMakeLists.txt", "add_", "add_definitions(-DX)\nadd_"), "--base-opt"),
    (diff("mlir/lib/IR/CMakeLists.txt", "  Block.cpp\n", ""), "--base-opt"),
    (rewrite(FOLDING, (SOURCE / FOLDING).read_text(), ""), "the removal of"),
    ("\x1f\x8b\x08\0", "is binary"),
    (diff(FOLDING, "while (true)", "while (maybe)"), "undeclared identifier 'maybe'"),
    # A comment can take in the next line.
    (diff(FOLDING, "point is reached", "point is reached \\"), "does not compile"),
    (diff(FOLDING, "while (true)", "for (;;)").replace("-    while", "-    until"), "not apply"),
    ("--- a/llvm/lib/Support/APInt.cpp\n+++ b/llvm/lib/Support/APInt.cpp\n@@ -1 +1 @@\n-a\n+b\n",
     "outside MLIR"),
    ("--- /dev/null\n+++ b/mlir/lib/../../../x.cpp\n@@ -0,0 +1 @@\n+a\n", "outside the tree"),
    (f"diff --git a/{FOLDING} b/mlir/lib/X.cpp\nsimilarity index 100%\nrename from {FOLDING}\n"
     "rename to mlir/lib/X.cpp\n", "renames"),
    (diff(FOLDING, "while (true)", "for (;;)") + "+  abort();\n", "longer than its header"),
    (f"diff --git a/{FOLDING} b/{FOLDING}\nindex 1234567..89abcde 100644\n", "cut short"),
    ("Looks good to me.\n", "no unified diff"),
], ids=lambda value: "" if "\n" in value else value)
def test_what_cannot_be_tested_says_why(gate, patch, cause):
    assert cause in gate(patch=patch, expect=2)


def crashing_if(condition):
    """A tool that dies of a signal when `condition` holds of the IR that a pass is to run on."""
    return f"""ir=$(cat)
[[ $* == *pipeline* && -n $ir ]] && {condition} && kill -SEGV $$
exec mlir-opt "$@" <<<"$ir" """


@on_debians_mlir
def test_two_tools(gate, fake_opt, known, tmp_path):
    (known / "sum.mlir").write_text(f"""\
// RUN: loopfuzz repro %s --pipeline='builtin.module({PASS})'
func.func @sum(%a: i32, %b: i32) -> i32 {{
  %product = arith.muli %a, %b : i32
  %less = arith.subi %product, %b : i32
  return %less : i32
}}""")
    stock = fake_opt('exec mlir-opt "$@"', "stock")
    broken = fake_opt(crashing_if("[[ $ir =~ @(sum|mirror).*arith.muli ]]"), "broken")

    result = gate("--opt", broken, "--base-opt", stock, "--pass", PASS, expect=1)
    assert kinds(result["new"]) == [("crash", PASS)]
    assert "arith.subi" not in Path(result["new"][0]["case"]).read_text()

    result = gate("--opt", stock, "--base-opt", broken, "--pass", PASS)
    assert kinds(result["fixed"]) == [("crash", PASS)]
    assert kinds(result["still_open"]) == [("miscompile", PASS)]
    assert "turns into" in result["notes"][0]

    # It fails on every third run, so one run of each tool can always differ.
    count = tmp_path / "count"
    flaky = fake_opt(crashing_if(
        f"[[ $ir == *@sum* ]] && echo >>{count} && (($(wc -l <{count}) % 3 == 1))"), "flaky")
    assert not gate("--opt", flaky, "--base-opt", flaky, "--pass", PASS)["new"]


def test_tools_that_compare_nothing_do_not_pass(gate, fake_opt):
    mute, failing = fake_opt("exit 0", "mute"), fake_opt("exit 1", "failing")
    assert "could be compared" in gate("--opt", mute, "--base-opt", mute, "--pass", "cse",
                                       expect=2)
    assert "runs none" in gate("--opt", failing, "--base-opt", mute, "--pass", "cse", expect=2)
    assert "go together" in gate("--opt", mute, expect=2)


@on_debians_mlir
def test_the_own_tree_fails_on_what_is_not_known(gate, loopfuzz, known, tmp_path):
    # Its OPEN line is not the signature that the test fails with.
    [wrong] = gate(expect=1)["new"]
    assert wrong["test"] == str(known / "mirror.mlir")
    (known / "mirror.mlir").unlink()

    loopfuzz("corpus", "add", INPUTS / "crash.mlir", "--corpus", tmp_path / "corpus")
    [new] = gate(expect=1)["new"]
    loopfuzz("promote", new["test"], "--regressions", known)
    assert kinds(gate()["still_open"]) == [("crash", "int-range-optimizations")]
