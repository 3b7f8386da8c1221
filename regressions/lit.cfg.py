import sys
from pathlib import Path

root = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(root / "python"))

from loopfuzz.lit_suite import configure  # noqa: E402
from loopfuzz.tools import BUILD  # noqa: E402

configure(config, "regressions")  # noqa: F821
config.test_exec_root = str(BUILD / "regressions-output")  # noqa: F821
