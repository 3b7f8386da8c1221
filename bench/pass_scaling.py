#!/usr/bin/python3
"""Measures how the fixed passes scale, on the shapes that could make them quadratic.

Every input has about 100,000 ops, in functions of 1,000, 10,000 or 100,000. A linear pass
takes the same time on all three. The figure is the CPU time of stock mlir-opt with the
plugin, less that of a run with no pass.
"""

import argparse
import resource
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
SIZES = (1_000, 10_000, 100_000)
TYPE = "memref<?x?xindex>"
THREADS = "{mapping = [#gpu.thread<x>]}"
LAUNCH = ("gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) "
          "threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1)")


@dataclass
class Shape:
    """A function body: `head`, then copies of a piece of `ops` ops, then `tail`."""

    pass_name: str
    name: str
    ops: int
    piece: Callable[[int], str]
    head: str = ""
    tail: str = ""

    def make_module(self, size: int) -> str:
        count = size // self.ops
        body = "\n".join([self.head, *map(self.piece, range(count)),
                          self.tail.replace("LAST", str(count))])
        return "".join(
            f"func.func @f{number}(%m0: {TYPE}, %n: index, %w0: i32) {{\n"
            "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n"
            f"{body}\nreturn\n}}\n" for number in range(SIZES[-1] // size))


def store(row: str, column: str) -> str:
    return f"memref.store %n, %m0[{row}, {column}] : {TYPE}"


def thread_forall(_: int) -> str:
    return f"scf.forall (%t) in (%n) {{ {store('%t', '%t')} }} {THREADS}"


NEST = "affine.for %i = 0 to %n { affine.for %j = 0 to 8 {"
SCF_LOOP = "scf.for %i0 = %c0 to %n step %c1 {"
SHAPES = [
    Shape("affine-cfg", "many loops", 3, lambda k: f"{SCF_LOOP} {store('%i0', '%n')} }}"),
    Shape("affine-cfg", "chain of indices", 2,
          lambda k: f"%i{k + 1} = arith.addi %i{k}, {('%n', '%i0', '%c1')[k % 3]} : index\n"
          + store(f"%i{k + 1}", "%n"), SCF_LOOP, "}"),
    Shape("affine-cfg", "chain to hoist", 3,
          lambda k: f"%w{k + 1} = arith.xori %w{k}, %w0 : i32\n"
          f"%s{k} = arith.index_cast %w{k + 1} : i32 to index\n" + store("%i0", f"%s{k}"),
          SCF_LOOP, "}"),
    Shape("convert-affine-to-gpu-launch", "many nests", 5,
          lambda k: f"{NEST} affine.store %n, %m0[%i, %j] : {TYPE} }} }}"),
    Shape("convert-affine-to-gpu-launch", "one body", 1,
          lambda k: f"affine.store %n, %m0[%i, %j * 100000 + {k}] : {TYPE}", NEST, "} }"),
    Shape("convert-affine-to-gpu-launch", "one reduction", 1,
          lambda k: f"%a{k + 1} = arith.addi %a{k}, %w0 : i32",
          "affine.for %i = 0 to %n {\n"
          "%r = affine.for %j = 0 to 8 iter_args(%a0 = %w0) -> i32 {",
          "affine.yield %aLAST : i32 } }"),
    Shape("fold-memref-dim", "chain of views", 3,
          lambda k: f"%m{k + 1} = memref.cast %m{k} : {TYPE} to {TYPE}\n"
          f"%d{k} = memref.dim %m{k + 1}, %c1 : {TYPE}\n" + store(f"%d{k}", "%n")),
    Shape("gpu-map-forall", "many launches", 3, thread_forall),
    Shape("gpu-map-forall", "siblings, new launch", 4,
          lambda k: thread_forall(k) + "\n" + store("%b", "%b"),
          "scf.forall (%b) in (%n) {", "} {mapping = [#gpu.block<x>]}"),
    Shape("gpu-map-forall", "siblings in a launch", 3, thread_forall,
          LAUNCH + " {", "gpu.terminator }"),
]


def measure_seconds(path: Path, passes: str, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            [BUILD / "llvm-bin/mlir-opt", f"--load-pass-plugin={BUILD}/lib/LoopfuzzPasses.so",
             "--mlir-disable-threading", "--verify-each=false", "--mlir-print-assume-verified",
             f"--pass-pipeline=builtin.module({passes})", path],
            stdout=subprocess.DEVNULL, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the least of")
    parser.add_argument("--pass", dest="only", choices=sorted({s.pass_name for s in SHAPES}))
    options = parser.parse_args()

    print("| pass | shape | " + " | ".join(f"µs/op at {size:,}" for size in SIZES) + " |")
    print("|---" * (2 + len(SIZES)) + "|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input.mlir"
        for shape in SHAPES:
            if options.only not in (None, shape.pass_name):
                continue
            cells = [f"`{shape.pass_name}`", shape.name]
            for size in SIZES:
                path.write_text(shape.make_module(size))
                seconds = (measure_seconds(path, f"func.func({shape.pass_name})", options.repeats)
                           - measure_seconds(path, "", options.repeats))
                cells.append(f"{seconds * 1e6 / SIZES[-1]:.1f}")
            print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
