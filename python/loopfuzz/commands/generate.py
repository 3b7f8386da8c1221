"""loopfuzz generate: writes new cases."""

import subprocess
from argparse import ArgumentParser, Namespace
from pathlib import Path

from loopfuzz import options
from loopfuzz.tools import built


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", type=options.target, metavar="TARGET")
    options.add_passes(parser)
    parser.add_argument("--count", type=options.natural, default=100, metavar="N")
    parser.add_argument("--seed", type=options.natural, default=0, metavar="N")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")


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
