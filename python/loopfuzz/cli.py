"""The command line. Each subcommand's module is imported only when it runs, to start fast."""

import argparse
import importlib
import os
import re
import shutil
import sys
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.tools import CORPUS, REGRESSIONS

TARGETS = ("conversion", "raising", "folding", "gpu-mapping", "loops")
_SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


def _duration(text: str) -> float:
    part = r"(\d+(?:\.\d+)?)([smhd]|$)"
    if not re.fullmatch(f"(?:{part})+", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a time such as 90s, 10m or 1h30m")
    return sum(float(number) * _SECONDS_IN[unit] for number, unit in re.findall(part, text))


def _natural(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 0 up")
    return int(text)


def _positive(text: str) -> int:
    if _natural(text) == 0:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _target(text: str) -> str:
    if text not in TARGETS:
        raise argparse.ArgumentTypeError(f"'{text}' is not one of {', '.join(TARGETS)}")
    return text


def _program(text: str) -> Path:
    path = shutil.which(text) or shutil.which(f"./{text}")
    if not path:
        raise argparse.ArgumentTypeError(f"'{text}' is not an executable program")
    return Path(path).absolute()


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="loopfuzz", description="Finds crashes and wrong code in MLIR's passes.",
        epilog="Exit codes: 0 nothing wrong, 1 a finding, 2 the command could not do its job.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    fuzz = command("fuzz", "run a campaign, and reduce what it finds to lit tests")
    repro = command("repro", "say what a case, a .mlir file or an issue report does")
    reduce = command("reduce", "reduce a case, a .mlir file or an issue report to a lit test")
    generate = command("generate", "write new cases as *.mlir")
    promote = command("promote", "make regressions of findings, so that campaigns know them")
    corpus = command("corpus", "look after the seed corpus").add_subparsers(
        required=True, metavar="ACTION").add_parser("add", help="add .mlir files and folders")

    fuzz.add_argument("targets", nargs="*", type=_target, metavar="TARGET",
                      help=f"any of {', '.join(TARGETS)} (default: all)")
    fuzz.add_argument("--time", type=_duration, default="10m",
                      help="how long to fuzz; reduction follows (default: %(default)s)")
    fuzz.add_argument("--jobs", type=_positive, default=len(os.sched_getaffinity(0)), metavar="N",
                      help="cores to use (default: all)")
    fuzz.add_argument("--seed", type=_natural, metavar="N", help="default: a random one")
    fuzz.add_argument("--out", type=Path, default="campaign", metavar="DIR",
                      help="the campaign's folder; an old one is resumed (default: %(default)s)")
    fuzz.add_argument("--empty-corpus", action="store_true", help="do without the seed corpus")
    fuzz.add_argument("--fail-on-new", action="store_true",
                      help="exit with 1 if a finding is not among the regressions")

    for reader in repro, reduce:
        reader.add_argument("file", metavar="FILE",
                            help="a path, - for standard input, or a GitHub issue's URL")
        reader.add_argument("--pipeline", metavar="P", help="the passes, in place of the file's")
    repro.add_argument("--json", action="store_true", help="print the verdict as one object")
    repro.add_argument("--all-versions", action="store_true",
                       help="also try every installed mlir-opt-N")
    repro.add_argument("--emit-runner", type=Path, metavar="OUT.mlir",
                       help="write a program that shows the result on stock mlir-runner")
    repro.add_argument("--expect", metavar="KIND", help="exit with 0 for this kind, else with 1")

    interest = reduce.add_mutually_exclusive_group()
    for runner in fuzz, repro, interest:
        runner.add_argument("--opt", type=_program, metavar="TOOL",
                            help="a program like mlir-opt, in place of the built-in passes")
    interest.add_argument("--test", type=_program, metavar="SCRIPT",
                          help="keep what makes this script exit with 0")
    reduce.add_argument("-o", "--output", type=Path, metavar="TEST.mlir",
                        help="default: standard output")
    reduce.add_argument("--upstream", action="store_true",
                        help="write a test for MLIR's own suite, and the text of an issue")

    generate.add_argument("target", nargs="?", type=_target, metavar="TARGET")
    generate.add_argument("--count", type=_natural, default=100, metavar="N")
    generate.add_argument("--seed", type=_natural, default=0, metavar="N")
    generate.add_argument("--out", type=Path, required=True, metavar="DIR")
    for chooser in fuzz, generate:
        chooser.add_argument("--pass", dest="passes", action="append", default=[], metavar="NAME",
                             help="only this pass; may be given more than once")

    promote.add_argument("sources", nargs="+", type=Path, metavar="SOURCE",
                         help="a finding's test, or a campaign's folder for all its new findings")
    naming = promote.add_mutually_exclusive_group()
    naming.add_argument("--name", help="the regression's name (default: the test's)")
    naming.add_argument("--same-as", type=Path, metavar="REGRESSION",
                        help="add the signatures to this regression, whose root cause they share")
    corpus.add_argument("sources", nargs="+", type=Path, metavar="SOURCE")

    for user in fuzz, repro, reduce, promote:
        user.add_argument("--regressions", type=Path, default=REGRESSIONS, metavar="DIR",
                          help="the known findings (default: the project's)")
    for user in fuzz, corpus:
        user.add_argument("--corpus", type=Path, default=CORPUS, metavar="DIR",
                          help="the seed corpus (default: the project's)")
    return parser


def main() -> int:
    arguments = _make_parser().parse_args()
    try:
        exit_code: int = importlib.import_module(
            f"loopfuzz.commands.{arguments.command}").run(arguments)
        return exit_code
    except UserError as error:
        print(f"loopfuzz: {error}", file=sys.stderr)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"loopfuzz: {place}{error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("loopfuzz: interrupted", file=sys.stderr)
    return 2
