"""Which source files may count as a pass's, and where in them each pass starts."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.tools import ROOT

# Beside the passes' own files, these do their work. Interfaces, general analyses, the rewrite
# drivers and the shared part of the LLVM lowerings belong to no one pass.
_HELPERS = [
    "Conversion/SCFToGPU/*", "Dialect/Affine/Analysis/*", "Dialect/Affine/Utils/*",
    "Dialect/GPU/TransformOps/*", "Dialect/GPU/Utils/Utils", "Dialect/MemRef/Utils/*",
    "Dialect/SCF/Utils/*", "Transforms/Utils/CFGToSCF", "Transforms/Utils/Inlin*",
    "Transforms/Utils/LoopInvariantCodeMotionUtils", "Transforms/Utils/RegionUtils"]

# These passes run code that they do not name: its files, and how its functions are named there.
_DRIVERS = {
    "canonicalize": (["Dialect/Affine/IR/AffineOps", "Dialect/MemRef/IR/MemRefOps",
                      "Dialect/SCF/IR/SCF"],
                     r"^_ZN4mlir\w+Op(4fold|12canonicalize|27getCanonicalizationPatterns)E"),
    "test-scf-uplift-while-to-for": (["Dialect/SCF/Transforms/UpliftWhileToFor"],
                                     "populateUpliftWhileToForPatterns"),
    "transform-interpreter": (["Dialect/GPU/TransformOps/GPUTransformOps"],
                              r"Map\w*ForallTo(Blocks|Threads)10applyToOne")}


@dataclass(frozen=True)
class Start:
    files: list[Path]
    # Matches the mangled names of the pass's own functions.
    functions: str


def own_sources() -> list[Path]:
    return [path for path in sorted(ROOT.glob("passes/*.cpp")) if path.name != "Plugin.cpp"]


def helper_sources(tree: Path) -> list[Path]:
    return [path for pattern in _HELPERS for path in tree.glob(f"mlir/lib/{pattern}.cpp")]


def find_starts(tree: Path, passes: Collection[str]) -> dict[str, Start]:
    """Follows a pass's name to its TableGen record, and that to the class built on it."""
    names = {record: name
             for table in [*tree.glob("mlir/include/**/Passes.td"), *ROOT.glob("passes/*.td")]
             for record, name in re.findall(r'def\s+(\w+)\s*:\s*\w*Pass<\s*"([\w-]+)"',
                                            table.read_text(encoding="utf-8"))}
    starts = {name: Start([tree / f"mlir/lib/{file}.cpp" for file in files], functions)
              for name, (files, functions) in _DRIVERS.items()}
    for file in [*tree.glob("mlir/lib/**/*.cpp"), *own_sources()]:
        text = file.read_text(encoding="utf-8", errors="replace")
        if "GEN_PASS_DEF" in text:
            for record, name in re.findall(r"impl::\s*(\w+)Base<\s*(\w+)\s*>", text):
                starts.setdefault(names.get(record, ""),
                                  Start([file], rf"^_ZNK?\w*?{len(name)}{name}\d"))
    return {name: starts[name] for name in passes if name in starts}
