"""Every part of a patch is applied, named or refused, and the gate's files replace no others."""

import os
from email.message import EmailMessage

import pytest
from conftest import ROOT
from gating import FOLDING, FOLDING_TEST, PASS, kinds
from patching import SOURCE, diff, rewrite

from loopfuzz.errors import UserError
from loopfuzz.patches.change import read_tree
from loopfuzz.patches.patch import apply_patch, read_patch_file

pytest_plugins = ["gating"]

CODE = diff(FOLDING, "while (true)", "while (false)")
PLAIN = CODE[CODE.index("--- "):]
DOCS = "--- a/mlir/docs/Notes.md\n+++ b/mlir/docs/Notes.md\n@@ -1 +1 @@\n-a\n+b\n"
BOM = "\ufeff"
HEADER = f"diff --git a/{FOLDING} b/{FOLDING}\n"


def mail(body, attachment=None, cte="quoted-printable"):
    message = EmailMessage()
    message.set_content(body, cte=cte)
    if attachment:
        message.add_attachment(attachment.encode(), "application", "octet-stream")
    return f"From 0123abc Mon Sep 17 00:00:00 2001\n{message}"


@pytest.fixture
def read(tmp_path):
    def run(patch):
        (tmp_path / "patch").write_bytes(patch.encode())
        return apply_patch(read_patch_file(str(tmp_path / "patch")), SOURCE)
    return run


UNDERSTOOD = {
    "bom": DOCS + BOM + CODE,
    "bom-plain": DOCS + BOM + PLAIN,
    "bom-mail": mail(DOCS) + BOM + mail(CODE, cte="base64"),
    "bom-attachment": mail(DOCS, BOM + PLAIN),
    "after-a-mail": mail("Docs.", DOCS) + CODE,
    "crlf": DOCS + CODE.replace("\n", "\r\n"),
    "stripped": CODE.replace("\n \n", "\n\n").rstrip(),
    "under-test": CODE.replace("/mlir/", "/test/mlir/"),
    "deep-under-test": PLAIN.replace("/mlir/", "/work/test/llvm/mlir/"),
    "under-mlir-test": PLAIN.replace("/mlir/", "/mlir/test/copy/mlir/"),
    "under-docs": PLAIN.replace("a/mlir/", "/home/docs/mlir/").replace("b/mlir/", "utils/mlir/"),
    "copy-named-test": PLAIN.replace("a/mlir/", "old/").replace("b/mlir/", "test/"),
    "edited-copy": PLAIN.replace(f"b/{FOLDING}", "b/mlir/docs/new.md"),
    "backup": PLAIN.replace(f"a/{FOLDING}", f"a/{FOLDING}.orig\t2027-01-01"),
    "quoted": CODE.replace(f"a/{FOLDING}", f'"a/\\303\\251 x/{FOLDING}"').replace(
        f"b/{FOLDING}", f'"b/\\303\\251 x/{FOLDING}"'),
    "mode": HEADER + "old mode 100644\nnew mode 100755\n" + CODE,
    "series": mail("- one\n+ two\n" + DOCS + "-- \n2.39\n") + mail("- three\n---\n" + CODE),
    "binary-docs": "diff --git a/mlir/docs/a b.png b/mlir/docs/a b.png\nindex 12..34 100644\n"
                   "GIT binary patch\nliteral 1\nIcmZPo000310RR91\n\n" + CODE,
}


@pytest.mark.parametrize("name", UNDERSTOOD)
def test_a_change_to_code_is_seen(read, name):
    [edit] = read(UNDERSTOOD[name]).edits
    assert (edit.path, edit.new) == (FOLDING, edit.old.replace("while (true)", "while (false)"))


REFUSED = {
    "context": f"*** a/{FOLDING}\n--- b/{FOLDING}\n***************\n*** 1 ****\n! a\n",
    "normal": f"diff a/{FOLDING} b/{FOLDING}\n44c44\n< a\n---\n> b\n",
    "combined": f"diff --cc {FOLDING}\n",
    "indented": "".join(f"  {line}" for line in PLAIN.splitlines(True)),
    "replied": "".join(f"> {line}" for line in CODE.splitlines(True)),
    "old-mac": CODE.replace("\n", "\r"),
    "invisible": "\u200b" + PLAIN,
    "headless": "Then:\n" + CODE[CODE.index("@@ "):],
    "stray-line": "\n+abort();\n",
    "cut": CODE[:CODE.index("+    while")],
    "only-in": "Only in b/mlir/lib/IR: New.cpp\n",
    "binary": f"Binary files a/{FOLDING} and b/{FOLDING} differ\n",
    "git-binary": HEADER + "index 12..34 100644\nGIT binary patch\nliteral 1\nIcmZPo000310RR91\n",
    "mode-then-cut": HEADER + "old mode 100644\nnew mode 100755\nindex 12..34\n",
    "link": rewrite("mlir/lib/IR/New.cpp", "", "x\n").replace("100644", "120000"),
    "two-names": "diff --git a/mlir/docs/A.md b/mlir/docs/A.md\n" + PLAIN,
    "added-again": rewrite(FOLDING, "", "// Nothing.\n"),
    "no-such-test-source": PLAIN.replace("/mlir/", "/test/"),
    "elsewhere": PLAIN.replace("/mlir/", "/work/test/"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_not_understood_is_refused(read, name):
    with pytest.raises(UserError):
        read(DOCS + REFUSED[name])


def test_a_deletion_without_hunks_is_seen(read):
    [edit] = read(HEADER + "deleted file mode 100644\nindex 1234567..0000000\n").edits
    assert edit.path == FOLDING and edit.new is None


def test_a_tree_is_compared_beyond_its_libraries(tmp_path):
    for tree, text in ("old", "a"), ("new", "b"):
        for path in "mlir/CMakeLists.txt", "mlir/tools/x.cpp", "mlir/test/x.mlir":
            (tmp_path / tree / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / tree / path).write_text(text)
        (tmp_path / tree / "mlir/lib/IR").mkdir(parents=True)
    change = read_tree(tmp_path / "new", tmp_path / "old")
    assert {edit.path for edit in change.edits} == {"mlir/CMakeLists.txt", "mlir/tools/x.cpp"}
    assert [edit.path for edit in change.tests] == ["mlir/test/x.mlir"]


def lit_test(flags="-cse", check="return"):
    return f"// RUN: mlir-opt {flags} %s | FileCheck %s\n// CHECK: {check}\n" + (
        'func.func @f() {\n  "test.anything"() : () -> ()\n  return\n}\n')


def test_a_patch_of_tests_alone_has_them_run(gate):
    gone, moved = "mlir/test/Transforms/cse.mlir", "mlir/test/Transforms/sccp.mlir"
    patch = "".join([
        rewrite("mlir/test/good.mlir", "", lit_test()),
        rewrite("mlir/test/lacking.mlir", "", lit_test("-test-no-such-pass")),
        rewrite("mlir/test/script.py", "", "print()\n"),
        rewrite("mlir/test/absent.mlir", "a\n", "b\n"),
        rewrite(gone, (SOURCE / gone).read_text(), ""),
        f"diff --git a/{moved} b/mlir/test/moved.mlir\nsimilarity index 100%\nrename from {moved}\n"
        "rename to mlir/test/moved.mlir\n"])
    result = gate(patch=patch)
    assert result["lit_tests"]["passed"] == 2
    assert set(result["lit_tests"]["not_run"]) == {
        f"mlir/test/{name}" for name in ("lacking.mlir", "script.py", "absent.mlir")}
    assert f"The change deletes {gone}, {moved}." in result["notes"]

    result = gate(patch=rewrite("mlir/test/bad.mlir", "", lit_test(check="unheard"))
                  + diff(FOLDING_TEST, "// CHECK", "// CHECK: unheard\n// CHECK"), expect=1)
    assert [new["signature"] for new in result["new"]] == [
        f"{FOLDING_TEST} fails", "mlir/test/bad.mlir fails"]
    assert all("unheard" in new["detail"] for new in result["new"])


def test_a_patch_may_update_the_tests_that_it_breaks(gate):
    code = diff(FOLDING, "      user->erase();\n",
                '      user->erase();\n      op->setAttr("folded", b.getUnitAttr());\n')
    test = f"// RUN: mlir-opt -{PASS} %s | grep folded\n" + """\
func.func @f(%n: index, %m: memref<index>) {
  scf.for %i = %n to %n step %n {
    %j = arith.addi %i, %n : index
    memref.store %j, %m[] : memref<index>
  }
  return
}
"""
    update = rewrite(FOLDING_TEST, (SOURCE / FOLDING_TEST).read_text(), test)
    result = gate("--pass", PASS, patch=code + update + rewrite("mlir/test/new.mlir", "", test))
    assert result["lit_tests"] == {"passed": 2, "not_run": {}}


def test_no_file_in_the_output_folder_is_replaced(gate, tmp_path):
    patch = rewrite("mlir/test/bad.mlir", "", lit_test(check="unheard"))
    mine = tmp_path / "out put/mlir/test/bad.mlir"
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    mine.with_stem("bad-2").symlink_to(tmp_path / "nowhere")
    [new] = gate(patch=patch, expect=1)["new"]
    assert kinds([new]) == [("failed-test", "")] and new["test"] == str(mine.with_stem("bad-3"))
    assert mine.read_text() == "mine" and not (tmp_path / "nowhere").exists()

    assert "never overwritten" in gate("--junit", tmp_path / "change.patch", patch=patch, expect=2)
    assert (tmp_path / "change.patch").read_text() == patch


def test_the_script_leaves_a_users_files(run, tmp_path):
    (tmp_path / "summary.md").write_text("mine")
    assert "not from an earlier run" in run(ROOT / "ci/gate.sh", ROOT, tmp_path, expect=2).stderr
    assert os.listdir(tmp_path) == ["summary.md"]
    assert (tmp_path / "summary.md").read_text() == "mine"
