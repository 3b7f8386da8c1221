"""The lit format of regressions.

lit's own XFAIL would accept any failure. Here a test with `// OPEN:` lines is XFAIL only if it
fails with one of their signatures, XPASS once it passes, and FAIL otherwise.
"""

import os
import re
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test

from loopfuzz.regressions import Regression
from loopfuzz.tools import BUILD


class RegressionFormat(lit.formats.ShTest):  # type: ignore[misc]
    def execute(self, test: Any, lit_config: Any) -> Any:
        result = super().execute(test, lit_config)
        regression = Regression.read(Path(test.getSourcePath()))
        if regression.open_signatures and result.code is lit.Test.PASS:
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
