"""The lit format of regressions.

lit's own XFAIL would accept any failure. Here a test with `// OPEN:` lines is XFAIL only if it
fails with one of their signatures, XPASS once it passes, and FAIL otherwise. A test for wrong
code passes only if the code was compared.
"""

import copy
import os
import re
import tempfile
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test

from loopfuzz.regressions import Regression
from loopfuzz.tools import BUILD

# lit pastes a path into commands, and into the replacement of a regular expression, as it is.
_BREAKS_LIT = re.compile(r'["\\%\n\r\udc80-\udcff]')


def _find_uncompared_verdict(output: str) -> str | None:
    """Unless the test itself expects that verdict."""
    return next((kind for kind in re.findall(r"^# \| kind: +(unchecked|undefined)\b", output, re.M)
                 if not re.search(f"^# executed command: .* --expect[ =]{kind}", output, re.M)),
                None)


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
        regression = Regression.read(Path(test.getSourcePath()))
        verdict = regression.is_about_wrong_code and _find_uncompared_verdict(result.output)
        if verdict and result.code is lit.Test.PASS:
            result.code = lit.Test.FAIL
            result.output += (f"\nThis is a test for wrong code, but the verdict is '{verdict}': "
                              "nothing shows that the code is right.\n")
        elif regression.open_signatures and result.code is lit.Test.PASS:
            result.code = lit.Test.XPASS
            result.output += "\nThe fault is fixed: remove the test's OPEN lines.\n"
        elif regression.open_signatures and result.code is lit.Test.FAIL:
            seen = re.search(r"^# \| signature: +(.*)$", result.output, re.M)
            if seen and regression.is_open_as(seen[1]):
                result.code = lit.Test.XFAIL
        return result


def configure(config: Any, name: str) -> None:
    # Debian's lit, unlike LLVM's, would let a stale OPEN line stay and hide the fault's return.
    lit.Test.XPASS.isFailure = True
    config.name = name
    config.suffixes = [".mlir"]
    config.test_format = RegressionFormat()
    # lit does not quote a test's path, which may hold spaces.
    config.substitutions.append((r"%s\b", '"%s"'))
    config.environment["PATH"] = os.pathsep.join(
        [str(BUILD / "bin"), str(BUILD / "llvm-bin"), config.environment["PATH"]])
