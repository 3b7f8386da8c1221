"""Programs in which `<<before|after>>` marks what a pass changed, and the verdicts on them."""

import json
import re

CONSTANTS = """
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
"""
ROW = "memref<4xi32>"
GRID = "memref<2x3xi32>"
LAUNCH = ("gpu.launch blocks(%bx, %by, %bz) in (%gx = {}, %gy = %c1, %gz = %c1) "
          "threads(%tx, %ty, %tz) in (%sx = {}, %sy = %c1, %sz = %c1)")
TILED = "memref<6xi32, affine_map<(d) -> (d floordiv 3, d mod 3)>>"


def function(signature, body, before=""):
    ending = "" if re.search(r"(?<![.\w])return\b", body) else "return"
    return f"{before}\nfunc.func @f{signature} {{{CONSTANTS}{body}\n{ending}\n}}"


def on_row(body, before=""):
    return function(f"(%a: {ROW}, %b: {ROW}, %n: index, %x: i32)", body, before)


def computes(result, body, value):
    """The body's %r is the given constant, and not poison either."""
    text = function(f"() -> {result}", f"""{body}
        %k = arith.constant {value} : {result}
        return <<%k|%r>> : {result}""")
    return "refines", text


def compare_all(run, folder, texts, *options):
    for side in (1, 2):
        sides = [re.sub(r"<<(.*?)\|(.*?)>>", rf"\{side}", text, flags=re.S) for text in texts]
        (folder / f"{side}.mlir").write_text("\n// -----\n".join(sides))
    output = run("loopfuzz-case", "compare", folder / "1.mlir", folder / "2.mlir", *options)
    return [json.loads(line) for line in output.stdout.splitlines()]


def outcome(verdict):
    return verdict["symptom"] or verdict["result"]
