"""Builds a program that counts the lines of the passes, and keeps it in the user's cache."""

import fcntl
import json
import os
import re
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from loopfuzz.builds.compilation import link_command, passes_command
from loopfuzz.console.status import status_line
from loopfuzz.coverage.profiles import PROFILE_FLAGS, run
from loopfuzz.errors import UserError
from loopfuzz.files import write_whole
from loopfuzz.tools import BUILD, CACHE, ROOT, cache_key, llvm_tool

# Each function gets a section, whose relocations then say what it can call.
_FLAGS = ["-std=c++17", "-O0", "-w", "-DNDEBUG", "-fno-exceptions", "-fno-pie",
          "-ffunction-sections", "-fdata-sections", "-Xclang", "-mno-constructor-aliases"]
_HEADERS = ["Dialect/Affine/IR/AffineOps", "Dialect/Arith/IR/Arith", "Dialect/Func/IR/FuncOps",
            "Dialect/MemRef/IR/MemRef", "Dialect/SCF/IR/SCF", "IR/IRMapping", "Pass/Pass"]
_ABI_FLAG = re.compile(r"--sysroot|-fno-rtti|-DEXPENSIVE_CHECKS|-D_GLIBCXX_USE")
_LINKS_MLIR = re.compile(r"/|-l|--sysroot|-Wl,(-rpath|--disable-new-dtags|--dynamic-linker)")
_RELOCATION = re.compile(r"^RELOCATION RECORDS FOR \[(.*)\]|^\w+ R_\w+ +([\w.$]+)", re.M)
_DRIVER = ROOT / "tools/coverage-replay/CoverageReplay.cpp"

# For each function or table of an object, the names that it refers to.
References = dict[str, list[str]]


def _read_references(built: Path) -> References:
    references: References = {}
    for section, name in _RELOCATION.findall(run([llvm_tool("llvm-objdump"), "-r", built])):
        if section:
            names = references.setdefault(section[max(section.find("_Z"), 0):], [])
        elif "_Z" in name:
            names.append(name[name.find("_Z"):])
    return references


class CoverageBuild:
    """The given sources with counters, in front of the packaged libraries."""

    def __init__(self, tree: Path, sources: Sequence[Path]) -> None:
        if not any(BUILD.glob("lib/*.a")) or not (BUILD / "compile_commands.json").exists():
            raise UserError("coverage needs loopfuzz's source and build folder: run ci/setup.sh in "
                            "a checkout, and use its build/bin/loopfuzz")
        compiler, *words = passes_command()
        includes = [after for word, after in zip(words, words[1:]) if word == "-isystem"]
        self.compiler = [compiler, *_FLAGS, *(f"-I{folder}" for folder in includes),
                         *filter(_ABI_FLAG.match, words)]
        link = link_command()[1:]
        # An older build may have left other libraries in the folder.
        self.harness = [BUILD / word for word in link if word.startswith("lib/libLoopfuzz")]
        self.libraries = list(filter(_LINKS_MLIR.match, link))
        packaged_at = max(os.stat(word).st_mtime for word in self.libraries if word[0] == "/")
        key = cache_key(self.compiler, _HEADERS, packaged_at)
        self.folder = CACHE.absolute() / f"coverage-{key}"
        self.prelude = self.folder / "prelude.h"
        self.profiled = self.folder / "profiled.txt"

        self.objects = {}
        for source in sources:
            headers = [] if source.is_relative_to(tree) else sorted(ROOT.glob("passes/*.[ht]*"))
            texts = [path.read_bytes() for path in [source, *headers]]
            self.objects[source] = self.folder / f"{source.stem}-{cache_key(source, texts)}.o"
        stamps = [(library, library.stat().st_mtime) for library in self.harness]
        key = cache_key(self.objects, stamps, _DRIVER.read_bytes())
        self.program = self.folder / f"replay-{key}"
        # It includes the libraries' headers, so it is compiled again whenever they are.
        self.objects[_DRIVER] = self.program.with_suffix(".o")

    def _compile(self, source: Path) -> None:
        built = self.objects[source]
        run([*self.compiler, f"-I{ROOT}", f"-I{BUILD}", "-include-pch", f"{self.prelude}.pch",
             *PROFILE_FLAGS, "-fcoverage-mapping", f"-fprofile-list={self.profiled}",
             "-c", source, "-o", built])
        write_whole(built.with_suffix(".json"), json.dumps(_read_references(built)))

    def _compile_missing(self, jobs: int) -> None:
        missing = [source for source, built in self.objects.items()
                   if not built.with_suffix(".json").exists()]
        if not Path(f"{self.prelude}.pch").exists():
            write_whole(self.profiled, "source:*.cpp=allow\ndefault:skip\n")
            write_whole(self.prelude, "".join(f"#include <mlir/{name}.h>\n" for name in _HEADERS))
            run([*self.compiler, "-fpch-instantiate-templates", "-x", "c++-header", self.prelude])
        with ThreadPoolExecutor(jobs) as pool, status_line(sys.stderr) as show:
            for done, _ in enumerate(pool.map(self._compile, missing), 1):
                show(f"compiling the passes with line counters, once: {done} of {len(missing)}")

    def build(self, jobs: int) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with open(self.folder / "lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if self.program.exists():
                return
            for earlier in self.folder.glob("replay-*"):
                earlier.unlink()
            self._compile_missing(jobs)
            run([self.compiler[0], *PROFILE_FLAGS, "-fuse-ld=lld", "-no-pie", "-Wl,--gc-sections",
                 *self.objects.values(), *self.harness, *self.libraries, "-o", self.program])

    def references(self) -> dict[Path, References]:
        return {source: json.loads(built.with_suffix(".json").read_text())
                for source, built in self.objects.items()}
