#!/usr/bin/python3
"""Checks that the C++ includes run one way between folders."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A file may include from its own folder, and from those before it. `*` stands for folders that
# know nothing of each other.
LAYERS = (
    "passes", "support", "versions", "ir", "interpreter", "catalog", "standalone",
    "harness/sandbox", "harness/outcome", "harness/oracles", "harness/runner", "harness/checker",
    "builds", "minimizer/reductions", "minimizer", "triage/signatures", "triage",
    "fuzzers/generator", "fuzzers/mutators", "fuzzers/engine", "culprits", "extension",
    "dialects", "dialects/*", "tools", "tools/*")


def _rank(folder: Path) -> int | None:
    names = (folder.as_posix(), (folder.parent / "*").as_posix())
    return next((LAYERS.index(name) for name in names if name in LAYERS), None)


def find_faults(root: Path) -> Iterator[str]:
    tops = sorted({layer.partition("/")[0] for layer in LAYERS})
    for path in sorted(path.relative_to(root) for top in tops for path in (root / top).rglob("*")
                       if path.suffix in (".cpp", ".h")):
        rank = _rank(path.parent)
        if rank is None:
            yield f"{path}: its folder has no place in LAYERS"
            continue
        for name in re.findall(r'^\s*#\s*include\s*["<](.*)[">]', (root / path).read_text(), re.M):
            header = next((folder / name for folder in (root / path.parent, root)
                           if (folder / name).is_file()), None)
            folder = header.resolve().relative_to(root).parent if header else path.parent
            other = _rank(folder)
            if folder != path.parent and (other is None or other >= rank):
                yield f"{path}: includes {name}, but {path.parent}/ may not use {folder}/"


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT)) or 0)
