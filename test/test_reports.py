"""Each form that a report takes, what is refused, and older syntax."""

import html
import io
import quopri
import random
import textwrap

import pytest

from loopfuzz import limits
from loopfuzz.errors import UserError
from loopfuzz.reports import read_report, update_syntax
from loopfuzz.reports.pairing import MAX_CANDIDATES
from loopfuzz.tools import llvm_tool

IR = """#shift = affine_map<(d0) -> (d0 + 1)>
func.func @fill(%out: memref<9xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    %j = affine.apply #shift(%i)
    affine.store %x, %out[%j] : memref<9xf32>
  }

  return
}
"""
OTHER = "func.func @other() {\n  return\n}\n"
RUN = "mlir-opt in.mlir --cse"
ADDED = textwrap.indent(f"// RUN: {RUN}\n{IR}", "+", lambda line: True)


def resource(pipeline, blobs=""):
    return ("{-#\n" + blobs + "  external_resources: {\n    mlir_reproducer: {\n"
            f'      pipeline: "{pipeline}",\n      verify_each: true\n    }}\n  }}\n#-}}\n')


def code(ir):
    return [word for line in ir.split("\n") for word in line.partition("//")[0].split()]


@pytest.fixture
def read(tmp_path):
    def read(text, pipeline=None, name="report.txt"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return read_report(str(tmp_path / name), pipeline)
    return read


FORMS = {
    **{f"fence {tag}": f"Run `{RUN}` on\n```{tag}\n{IR}```\n" for tag in ("mlir", "llvm", "")},
    "details": f"{RUN}\n<details><summary>IR</summary>\n\n```\n{IR}```\n</details>\n",
    "indented": f"{RUN}\n\n" + textwrap.indent(IR, "    "),
    "quoted": textwrap.indent(f"{RUN}\n```\n{IR}```\n", "> > ", lambda line: True),
    "bare": f"It fails on\n{IR}when I run {RUN} on my laptop, though --inline doesn't.\n",
    "no-break spaces": f"{RUN}\n{IR}".replace(" ", "\xa0"),
    "html": f"<p>Run <code>{RUN}</code></p><pre><code>{html.escape(IR)}</code></pre>\n",
    "html breaks": f"<div>{RUN}<br>" + html.escape(IR).replace("\n", "<br>") + "</div>\n",
    "raw html": f"<pre>\n{RUN}\n```mlir\n{IR}```\n</pre>\n",
    "mail": "Subject: fault\nContent-Transfer-Encoding: quoted-printable\n\n"
            + quopri.encodestring(f"{RUN}\n{IR}".encode()).decode(),
    "patch": "--- a/P.cpp\n+++ b/P.cpp\n@@ -1 +1 @@\n-a\n+// mlir-opt --inline\n"
             f"--- /dev/null\n+++ b/t.mlir\n@@ -0,0 +1,10 @@\n{ADDED}-- \n2.39\n",
    "review page": f"t.mlir\n\n{ADDED}",
    "quoted op": f"{RUN}\n```\n{IR}```\n```\nnote: see current operation:\n{OTHER}```\n",
    "stack": f"{IR}\nStack dump:\n0.\tProgram arguments: /b/{RUN}\n #0 0x1 (/b/mlir-opt+0x2)\n",
    "diagnostic": f"{RUN}\n{IR}\na.mlir:2:1: error: no\nfunc.func @fill() {{\n^\n",
    "dump after": f"{IR}\n// -----// IR Dump After CSE Failed (cse) //----- //\n{OTHER}",
    "dump before": f"// -----// IR Dump Before CSE (cse) //----- //\n{IR}",
    "mention": f"`-cse` breaks this:\n{IR}",
    "named pass": f"`cse` breaks the `f32` in `fill`:\n{IR}",
    "reproducer": f"// RUN: mlir-opt %s --inline\n{IR}\n{resource('cse')}",
    "reproducer in prose": f"It left this.\n```\n{IR}{resource('cse')}```\n",
    "pipeline comment": f"// pipeline: cse\n{IR}",
}
SPELLINGS = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("  ", "\t"),
    "non-ascii": lambda text: text + "\nMerci à vous, 谢谢\n",
    "no last newline": lambda text: text.rstrip("\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(read, form):
    for spelling, respell in SPELLINGS.items():
        if (form, spelling) == ("pipeline comment", "non-ascii"):
            continue  # A case is all IR: prose in it is for the parser to refuse.
        found = [(code(c.ir), c.pipeline, c.problem) for c in read(respell(FORMS[form]))]
        assert found == [(code(IR), "cse", None)], spelling


@pytest.mark.parametrize("command, pipelines", [
    ("me@box:~$ /a/b/mlir-opt-19 -debug -cse a.mlir -o out --inline", ["cse,inline"]),
    ("mlir-opt a.mlir \\\n  --cse \\\n  --a='x=1 y=2'", ["cse,a{x=1 y=2}"]),
    ("mlir-opt a.mlir --c\\\nse \\\n\n--a \\  \n> --b", ["cse,a,b"]),
    ('PS> & "C:\\b\\mlir-opt.exe" --% .\\a.mlir `\n>> --cse`\n  --a="x=1 y=2"', ["cse,a{x=1 y=2}"]),
    ("mlir-opt `\n  a.mlir `\n  -o b.mlir `\n  --cse `", ["cse"]),
    ("C:\\> mlir-opt.exe ^\n  a.mlir --cse ^\nMore? --inline^\n  --a", ["cse,inline,a"]),
    ("Run `mlir-opt a.mlir \\\n  --cse `\nor --inline", ["cse"]),
    ("mlir-opt --a='x=1 y a.mlir", ["a{x=1 y}"]),
    ('mlir-opt --a="x=1 y=2 --b="z=3" | FileCheck %s', ["a{x=1 y=2},b{z=3}"]),
    ("// RUN: mlir-opt %s --a='x=1 | FileCheck %s --check-prefix='A'", ["a{x=1}"]),
    ("mlir-opt --a=\"x='-v --w' y=2\" --cse", ["a{x='-v --w' y=2},cse"]),
    ("mlir-opt '--a=x=1 y=2", ["a{x=1 y=2}"]),
    ("mlir-opt --pass-pipeline='f(a, b{x=1 y=2})", ["f(a, b{x=1 y=2})"]),
    ("mlir-opt --a='x=1\n  y=2' --cse", ["a{x=1 y=2},cse"]),
    ("Try `mlir-opt --a=\"x=1` on this.\nIt isn't right", ["a{x=1}"]),
    ("The `affine-loop-tile{tile-size=2}` and `func.func(cse,sccp)` of `main`",
     ["affine-loop-tile{tile-size=2}", "func.func(cse,sccp)"]),
    ('`affine-loop-tile="tile-size=2"`, `SCFForToWhile`, `affine-cfg` or `loop-coalescing`',
     ["affine-loop-tile{tile-size=2}", "scf-for-to-while", "affine-cfg", "loop-coalescing"]),
    ("Our `tile-more` pass dislikes `row-major` and `inline asm`", ["tile-more"]),
    ("`mlir-opt --cse --sccp` is fine, as is `cse`, unlike `--inline`", ["cse,sccp", "inline"]),
    ("mlir-opt --pass-pipeline 'f(a{x=1 y=2})'", ["f(a{x=1 y=2})"]),
    ('mlir-opt "-pass-pipeline=f(a, b)"', ["f(a, b)"]),
    ("mlir-opt –pass-pipeline=“f(a)”", ["f(a)"]),
    ('mlir-opt --pass-pipeline="f(\n  a,\n  b)" a.mlir', ["f( a, b)"]),
    ("Program arguments: mlir-opt --pass-pipeline=f(a{x=1 y=2}) a.mlir", ["f(a{x=1 y=2})"]),
    ("Program arguments: mlir-opt --a=x=1 y=2 a.mlir", ["a{x=1 y=2}"]),
    ("mlir-opt --cse 2>&1 | mlir-opt --inline | mlir-runner -e main -O3", ["cse,inline"]),
    ("mlir-opt --cse > t.mlir && mlir-opt t.mlir --inline", ["cse", "cse,inline"]),
    ("Right: `mlir-opt --cse`, wrong: `mlir-opt --test-x --cse`", ["cse", "test-x,cse"]),
    ("mlir-opt --load-pass-plugin x.so --mlir-print-ir-tree-dir=d --mine", ["mine"]),
    ("// RUN: loopfuzz repro %s --pipeline=cse", ["cse"]),
    ("// RUN: not loopfuzz-opt %s \\\n// RUN:   --cse | FileCheck %s --check-prefix=A", ["cse"]),
    ("// DEFINE: %{go} = mlir-opt %s --cse\n// RUN: %{go} --inline", ["cse,inline"]),
])
def test_commands(read, command, pipelines):
    assert [(c.pipeline, c.problem) for c in read(f"{command}\n{IR}")] == [
        (pipeline, None) for pipeline in pipelines]


def test_splits_keep_their_lines_and_the_tool(read):
    text = f"// RUN: my-opt %s -split-input-file -allow-unregistered-dialect -cse\n{IR}// -----\n"
    first, second = read(text + OTHER, name="t.mlir")
    assert (first.line, second.line, second.ir) == (1, 12, OTHER)
    assert (second.tool, second.pipeline) == ("my-opt", "cse")


def test_no_candidate_or_command_is_dropped(read):
    def parts(count):
        return "// -----\n".join(OTHER.replace("other", f"f{n}") for n in range(count))

    assert len(read(parts(MAX_CANDIDATES), "cse")) == MAX_CANDIDATES
    for text in f"// RUN: {RUN} -split-input-file\n{parts(MAX_CANDIDATES + 1)}", \
            f"{RUN}\n" * 1001 + IR:
        with pytest.raises(UserError, match="limit"):
            read(text)


def test_a_program_without_a_pipeline_takes_that_of_the_others(read):
    found = read(f"```\n{IR}{resource('cse')}```\nand\n```\n{OTHER}```\n")
    assert [(code(c.ir), c.pipeline) for c in found] == [(code(IR), "cse"), (code(OTHER), "cse")]


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{RUN}\n{IR}".encode())))
    assert [(c.ir, c.pipeline) for c in read_report("-", "inline")] == [(IR, "inline")]


def test_blobs_and_bytecode(read, run, tmp_path):
    case = "module attributes {a.b = dense_resource<blob> : tensor<1xi8>} {}\n" + resource(
        "builtin.module(cse)", 'dialect_resources: {builtin: {blob: "0x0100000007"}},\n')
    [text] = read(case, name="t.mlir")
    run(llvm_tool("mlir-opt"), tmp_path / "t.mlir", "--emit-bytecode", "-o", tmp_path / "t.bc")
    for candidate in (text, *read_report(str(tmp_path / "t.bc"))):
        printed = run(llvm_tool("mlir-opt"), input=candidate.ir).stdout
        assert "0x0100000007" in printed and "mlir_reproducer" not in printed
        assert candidate.pipeline == "builtin.module(cse)"


@pytest.mark.parametrize("text, message", [
    ("", "no IR"), (RUN, "no IR"), (IR, "lines 1-9 but no pipeline.*--pipeline"),
    (b"\x7fELF\0", "binary"), (b"ML\xefR\0", "bytecode"),
])
def test_errors(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text)


def test_unreadable_and_oversized_files(tmp_path):
    with pytest.raises(UserError, match="cannot read"):
        read_report(str(tmp_path / "big"))
    with open(tmp_path / "big", "wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(UserError, match="limit"):
        read_report(str(tmp_path / "big"))


@pytest.mark.parametrize("text, problem", [
    (f"{RUN}\n" + IR.replace(", %x: f32) {", ", %x {a"), "cut off at line 3"),
    (f"{RUN}\n{IR[:-2]}Any ideas?\n", "cut off at line 9"),
    (f"{RUN}\n" + IR.replace("  return", "  ..."), "left out at line 9"),
    (f"mlir-opt $FLAGS --cse\n{IR}", "$FLAGS"),
    (f"mlir-opt.exe %FLAGS% --cse\n{IR}", "%FLAGS%"),
    (f"mlir-opt --pass-pipeline='f(cse,\n\n{IR}", "cut off"),
    (f"mlir-opt @flags --cse\n{IR}", "@flags"),
    (f"mlir-opt --a=filename=out\n{IR}", "filename"),
    (f"mlir-opt --inline='default-pipeline=snapshot-op-locations'\n{IR}", "snapshot-op-locations"),
    (IR + resource(r"a{tool\6Bit=d}"), "toolkit"),
    (f'{RUN}\n%a = transform.apply_registered_pass "gpu-module-to-binary" to %b\n', "script"),
])
def test_problems(read, text, problem):
    [candidate] = read(text)
    assert problem in candidate.problem


def test_the_users_pipeline_is_trusted(read):
    assert read(IR, "snapshot-op-locations")[0].problem is None


def test_older_syntax_is_carried_forward(read, run):
    [old] = read("""mlir-opt --pass-pipeline='module(func(parallel-loop-fusion))'
#id = (d0) -> (d0)
func @f(%n: index) -> i1 {
  %c = constant 0 : index  // load stays
  %m = alloc(%n) : memref<?xf32>
  %d = dim %m, 0 : memref<?xf32>
  %b = cmpi "slt", %c, %d : index
  return %b : i1
}
""")
    new = update_syntax(old)
    run(llvm_tool("mlir-opt"), f"--pass-pipeline={new.pipeline}", input=new.ir)
    assert new.ir.count("\n") == old.ir.count("\n") and "// load stays" in new.ir
    [current] = read(IR, "builtin.module(func.func(cse))")
    assert update_syntax(current) == current


def test_damaged_reports_give_candidates_or_a_message(read):
    rng, read_some = random.Random(1), 0
    for _ in range(1500):
        text = rng.choice(list(FORMS.values()))
        for _ in range(3):
            at = rng.randrange(len(text) + 1)
            noise = rng.choice([*"\n\"'`{}()<>|\\", "", "{-#", "\n// -----\n", "\n@@ -1 +1 @@\n"])
            text = text[:at] + noise + text[at + rng.randrange(12):]
        try:
            candidates = read(text)
        except UserError:
            continue
        read_some += 1
        for candidate in map(update_syntax, candidates):
            assert candidate.problem or candidate.pipeline.isprintable() and candidate.pipeline
            assert 1 <= candidate.line <= text.count("\n") + 1
    assert read_some > 750


def test_a_signature_may_span_lines_and_comments(read):
    ir = "func.func @f\n  // note\n  (%a: i32)\n  // note\n  -> i32 {\n  return %a : i32\n}\n"
    assert [c.ir for c in read(f"{RUN}\n{ir}\n(It fails.)\n")] == [ir]
