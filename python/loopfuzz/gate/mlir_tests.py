"""MLIR's own tests of a pass, as cases. They hold the oddities that its authors had in mind."""

import io
import re
from collections.abc import Collection
from contextlib import redirect_stderr
from pathlib import Path

from loopfuzz.corpus import importing

_RUN = re.compile(r"// *(?:RUN|(?:RE)?DEFINE):.*")
_PASS = re.compile(r'def\s+(\w+)\s*:\s*\w*Pass<\s*"([\w-]+)"')
_WORD = re.compile(r"\w[\w-]*")
# Some passes have thousands of tests, and importing them takes time from fuzzing.
_MAX_BYTES = 300_000


def words_of_commands(test: str) -> list[str]:
    return _WORD.findall(" ".join(_RUN.findall(test)))


def passes_defined_in(source: Path, texts: Collection[str]) -> set[str]:
    """Also finds those that the catalog lacks, and so no case runs."""
    defined = set(re.findall(r"GEN_PASS_DEF_(\w+)", "".join(texts)))
    return {name for file in (source / "mlir/include").rglob("*Passes.td")
            for record, name in _PASS.findall(file.read_text(errors="replace"))
            if record.upper() in defined}


def import_tests(source: Path, passes: Collection[str], changed: Collection[str],
                 folder: Path) -> None:
    """Prefers the tests whose folders are named as those of the `changed` files are."""
    tests = source / "mlir/test"
    near = {name for path in changed for name in Path(path).parts}
    chosen, size = [], 0
    for test in sorted(tests.rglob("*.mlir"), key=lambda test: (
            -len(near.intersection(test.relative_to(tests).parts)), test)):
        text = test.read_text(errors="replace")
        named = words_of_commands(text)
        if size + len(text) <= _MAX_BYTES and any(name in passes for name in named):
            chosen.append(test)
            size += len(text)
    # Many of them are invalid on purpose, which is no news to the gate's user.
    with redirect_stderr(io.StringIO()):
        importing.add(chosen, folder)
