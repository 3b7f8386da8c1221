"""MLIR's own tests of a pass, as cases. They hold the oddities that its authors had in mind."""

import io
import re
from collections.abc import Collection
from contextlib import redirect_stderr
from pathlib import Path

from loopfuzz import importing

_RUN = re.compile(r"^// *RUN:.*", re.M)
_WORD = re.compile(r"\w[\w-]*")
# Some passes have thousands of tests, and importing them takes time from fuzzing.
_MAX_BYTES = 300_000


def import_tests(source: Path, passes: Collection[str], changed: Collection[str],
                 folder: Path) -> None:
    """Prefers the tests whose folders are named as those of the `changed` files are."""
    tests = source / "mlir/test"
    near = {name for path in changed for name in Path(path).parts}
    chosen, size = [], 0
    for test in sorted(tests.rglob("*.mlir"), key=lambda test: (
            -len(near.intersection(test.relative_to(tests).parts)), test)):
        text = test.read_text(errors="replace")
        named = _WORD.findall(" ".join(_RUN.findall(text)))
        if size + len(text) <= _MAX_BYTES and any(name in passes for name in named):
            chosen.append(test)
            size += len(text)
    # Many of them are invalid on purpose, which is no news to the gate's user.
    with redirect_stderr(io.StringIO()):
        importing.add(chosen, folder)
