"""The lit format of regressions.

lit's own XFAIL would accept any failure. Here a test with `// OPEN:` lines is XFAIL only if it
fails with one of their signatures, XPASS once it passes, and FAIL otherwise. A test for wrong
code passes only if the code was compared. `// ON` lines say on which versions of MLIR it is open.

Users' campaigns and folders of regressions import this module by name, so it must not move.
"""

import copy
import os
import re
import tempfile
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.regressions.known import Regression, State
from loopfuzz.regressions.lit_text import find_signature, find_uncompared_kind
from loopfuzz.tools import BUILD, CACHE

# lit pastes a path into commands, and into the replacement of a regular expression, as it is.
_BREAKS_LIT = re.compile(r'["\\%\n\r\udc80-\udcff]')


def _judge(regression: Regression, passed: bool, output: str) -> tuple[Any, str]:
    """The result of a test whose commands have run, and a remark on it."""
    mlir, signature = mlir_of(), find_signature(output)
    state = regression.state_on(mlir.major) if regression.open_signatures else State("passes")
    if not state or state.word == "hidden" or (
            state.word == "open" and regression.needs_instrumentation and not mlir.is_instrumented):
        return (lit.Test.XFAIL, "") if signature else (
            lit.Test.UNSUPPORTED, f"Nothing tells whether the fault is in {mlir}.")
    if passed and regression.is_about_wrong_code and (kind := find_uncompared_kind(output)):
        return lit.Test.FAIL, (f"This is a test for wrong code, but the verdict is '{kind}': "
                               "nothing shows that the code is right.")
    if state.word == "passes":
        return lit.Test.PASS if passed else lit.Test.FAIL, ""
    if passed:
        return lit.Test.XPASS, ("The fault is fixed: remove the test's OPEN lines, or let "
                                "`loopfuzz recheck` record that for this version.")
    is_expected = signature and (signature == state.signature or regression.lists(signature))
    return lit.Test.XFAIL if is_expected else lit.Test.FAIL, ""


class RegressionFormat(lit.formats.ShTest):  # type: ignore[misc]
    def _run_commands(self, test: Any, lit_config: Any) -> Any:
        if not _BREAKS_LIT.search(test.getSourcePath() + test.getExecPath()):
            return super().execute(test, lit_config)
        with tempfile.TemporaryDirectory() as scratch:
            link = os.path.join(scratch, "test.mlir")
            os.symlink(test.getSourcePath(), link)
            stand_in = copy.copy(test)
            stand_in.getSourcePath = stand_in.getExecPath = lambda: link
            return super().execute(stand_in, lit_config)

    def execute(self, test: Any, lit_config: Any) -> Any:
        result = self._run_commands(test, lit_config)
        if result.code in (lit.Test.PASS, lit.Test.FAIL) and "plain" not in lit_config.params:
            result.code, remark = _judge(Regression.read(Path(test.getSourcePath())),
                                         result.code is lit.Test.PASS, result.output)
            result.output += f"\n{remark}\n" if remark else ""
        return result


def configure(config: Any, name: str) -> None:
    # Debian's lit, unlike LLVM's, would let a stale OPEN line stay and hide the fault's return.
    # But main gets fixes every day, and they must not turn a suite red.
    lit.Test.XPASS.isFailure = not mlir_of().is_main
    config.name = name
    config.suffixes = [".mlir"]
    config.test_format = RegressionFormat()
    # lit does not quote a test's path, which may hold spaces.
    config.substitutions.append((r"%s\b", '"%s"'))
    # A test with --patch finds its build there.
    config.environment["LOOPFUZZ_CACHE"] = str(CACHE.absolute())
    config.environment["PATH"] = os.pathsep.join(
        [str(BUILD / "bin"), str(BUILD / "llvm-bin"), config.environment["PATH"]])
