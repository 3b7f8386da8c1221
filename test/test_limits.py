"""Input past a limit is refused, input just below it works, and damaged input gets a message."""

import random
import resource

import pytest
from conftest import INPUTS, ROOT

from loopfuzz import limits
from loopfuzz.cases.messages import read_message

STORE = "memref.store %a, %m[%a] : memref<?xindex>\n"


def function(body="", attribute="unit", aliases=""):
    return (f"// pipeline: cse,canonicalize\n{aliases}func.func @f(%a: index, %c: i1, "
            f"%m: memref<?xindex>) attributes {{a = {attribute}}} {{\n{body}\nreturn\n}}\n")


def aliased(count, uses):
    chain = "".join(f"#a{n + 1} = [{', '.join([f'#a{n}'] * uses)}]\n" for n in range(count))
    return function(attribute=f"#a{count}", aliases=f"#a0 = 1\n{chain}")


def indexed(index):
    return function(f"affine.store %a, %m[{index}] : memref<?xindex>")


def regions(depth):
    return function("scf.if %c {\n" * depth + STORE + "}\n" * depth)


# What grows with a number, the largest number that is within the limits, and the limit past it.
SHAPES = {
    "regions": (regions, 254, "256 levels"),
    "attributes": (lambda n: function(attribute="[" * n + "]" * n), 255, "256 levels"),
    "types": (lambda n: function(attribute="tuple<" * n + ">" * n), 255, "256 levels"),
    "aliases": (lambda n: aliased(n, 1), 255, "256 levels"),
    "parentheses": (lambda n: indexed("(" * n + "%a" + ")" * n), 254, "256 levels"),
    "sums": (lambda n: indexed("%a" + " + %a" * n), 1000, "1000 operators"),
    "negations": (lambda n: indexed("- " * n + "%a"), 1000, "1000 operators"),
    "pipelines": (lambda n: function().replace("cse,", "any(" * n + "cse" + ")" * n + ","), 31,
                  "32 levels"),
}


@pytest.fixture
def check(run, tmp_path):
    def check(texts, command="check"):
        files = [tmp_path / f"{number}.mlir" for number in range(len(texts))]
        for file, text in zip(files, texts):
            file.write_bytes(text.encode(errors="surrogateescape"))
        lines = run("loopfuzz-case", *command.split(), *files).stdout.split("\n")[:-1]
        assert len(lines) == len(texts)
        return [read_message(line) for line in lines]
    return check


@pytest.mark.parametrize("shape", SHAPES)
def test_the_edge_of_each_limit(check, shape):
    make, largest, limit = SHAPES[shape]
    within, *past = check([make(largest), make(largest + 1), make(20_000)])
    assert within["kind"] in ("clean", "unchecked"), within["detail"]
    for line in past:
        assert line["kind"] == "bad-input" and f"limit of {limit}" in line["detail"]


def test_size_counts_ops_and_aliases(check):
    many, doubled = check([function(STORE * 200_000), aliased(40, 2)])
    assert "200000 ops" in many["detail"] and "aliases written out" in doubled["detail"]


def test_only_ir_counts(check):
    noise = "({[<" * 300 + "-" * 2000
    sets = "affine.if affine_set<(d) : (d <= 3, d - 1 >= 0)>(%a) {}\n" * 300
    constants = "".join(f"%n{n} = arith.constant -1 : i8\n" for n in range(1100))
    frames = "".join(f"#l{n + 1} = loc(callsite(#l{n} at #l0))\n" for n in range(200))
    text = function(f"// {noise}\n{sets}{constants}", f'["\\"{noise}"{", -1" * 1100}]',
                    f"#l0 = loc(unknown)\n{frames}")
    assert check([text], "entries --divide")[0].keys() == {"entries"}


def test_a_fault_is_reduced_though_an_earlier_pass_goes_past_a_limit(loopfuzz):
    deep = "[" * 255 + "]" * 255
    text = (INPUTS / "crash.mlir").read_text() + f"func.func private @g() attributes {{a = {deep}}}"
    test = loopfuzz("reduce", "-", "--pipeline=cse,int-range-optimizations", input=text).stdout
    assert "OPEN: crash" in test and "[[[" not in test


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


@pytest.fixture(scope="module")
def refused(tmp_path_factory):
    folder = tmp_path_factory.mktemp("refused")
    with open(folder / "huge.mlir", "wb") as file:
        file.truncate(1 << 30)
    (folder / "deep.mlir").write_text(regions(100_000))
    (folder / "binary.mlir").write_bytes(random.Random(1).randbytes(1 << 16))
    return {folder / "huge.mlir": "larger than the limit", folder / "binary.mlir": "binary",
            folder / "deep.mlir": "nested deeper than the limit"}


@pytest.mark.parametrize("command", ["repro", "reduce", "corpus add --corpus=unused"])
def test_refusals_need_little_memory(loopfuzz, refused, tmp_path, command):
    for file, cause in refused.items():
        result = loopfuzz(*command.split(), file, expect=2, preexec_fn=cap_memory, cwd=tmp_path)
        assert cause in result.stderr.replace(str(file), "")


def test_the_gate_refuses_such_patches_with_little_memory(loopfuzz, refused):
    for file, cause in list(refused.items())[:2]:
        result = loopfuzz("gate", "--patch", file, expect=2, preexec_fn=cap_memory)
        assert cause in result.stderr.replace(str(file), "")


def test_a_target_refuses_such_files(run, refused, tmp_path):
    (tmp_path / "deep.mlir").write_text(regions(300))
    huge, binary, _ = refused
    for file, cause in [(huge, "larger than the limit"), (binary, "is binary"),
                        (tmp_path / "deep.mlir", "nested deeper")]:
        assert cause in run("loopfuzz-loops", file, expect=2).stderr


def test_a_report_is_held_to_the_limits_too(loopfuzz):
    report = f"It dies:\n```\n{regions(100_000)}```\n"
    assert "line 260: the IR is nested" in loopfuzz("repro", "-", input=report, expect=2).stderr
    report = function().replace("cse,", "cse," * limits.PIPELINE_BYTES)
    assert "pipeline is longer" in loopfuzz("repro", "-", input=report, expect=2).stderr


@pytest.mark.parametrize("command", [["repro", INPUTS / "clean.mlir"], ["fuzz"],
                                     ["generate", "--out=cases"]])
def test_a_cap_on_address_space_is_named(loopfuzz, tmp_path, command):
    said = loopfuzz(*command, expect=2, preexec_fn=cap_memory, cwd=tmp_path).stderr
    assert "cannot start under a limit on address space" in said


def damage(rng, text, start=0):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(min(start, len(text)), len(text) + 1)
        noise = rng.choice([*"\n\"'{}()<>[]\\,=#! \0\udcff", "", "{-#", "#-}", "//", "any("])
        text = text[:at] + noise + text[at + rng.choice([0, 0, 1, 9, 9999]):]
    return text


def test_damaged_cases_give_a_message_or_an_entry_that_reads_back(check):
    rng = random.Random(1)
    cases = [path.read_text() for path in sorted(ROOT.glob("corpus/loops/*"))]
    # Half of the damage goes to the pipeline.
    texts = [damage(rng, text, rng.choice([0, text.rindex("pipeline")]))
             for text in rng.choices(cases, k=600)]
    lines = check(texts, "entries --divide")
    entries = [entry for line in lines for entry in line.get("entries", [])]
    problems = [line["problem"] for line in lines if "problem" in line]
    assert len(entries) > 30 and len(problems) > 300
    assert not [problem for problem in problems if "MLIR fails" in problem]
    assert check(entries, "entries --divide") == [{"entries": [entry]} for entry in entries]
