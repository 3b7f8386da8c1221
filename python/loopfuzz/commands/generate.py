"""loopfuzz generate: writes new cases."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from loopfuzz.cases import case_tool
from loopfuzz.commands import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", type=options.target, metavar="TARGET",
                        help=f"one of {', '.join(options.TARGETS)} (default: all)")
    options.add_passes(parser)
    parser.add_argument("--count", type=options.natural, default=100, metavar="N",
                        help="how many cases (default: %(default)s)")
    parser.add_argument("--seed", type=options.natural, default=0, metavar="N",
                        help="the same seed gives the same cases (default: %(default)s)")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR",
                        help="where to write them")


def run(arguments: Namespace) -> int:
    case_tool.generate(arguments.out, [
        f"--count={arguments.count}", f"--seed={arguments.seed}",
        *(f"--pass={name}" for name in arguments.passes), *filter(None, [arguments.target])])
    print(f"Wrote {arguments.count} cases to {arguments.out}")
    return 0
