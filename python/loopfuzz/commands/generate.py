"""loopfuzz generate: writes new cases."""

import subprocess
from argparse import Namespace

from loopfuzz.tools import built


def run(arguments: Namespace) -> int:
    failed = subprocess.run(
        [built("loopfuzz-case"), "generate", f"--count={arguments.count}",
         f"--seed={arguments.seed}", f"--out={arguments.out}",
         *(f"--pass={name}" for name in arguments.passes),
         *([arguments.target] if arguments.target else [])]).returncode
    if failed:
        return 2
    print(f"Wrote {arguments.count} cases to {arguments.out}")
    return 0
