"""The options and the kinds of value that several subcommands share."""

import os
import random
import re
import shutil
from argparse import ArgumentParser, ArgumentTypeError, _ActionsContainer
from pathlib import Path

from loopfuzz.console.status import say
from loopfuzz.console.terminal import UNPRINTABLE
from loopfuzz.tools import CORPUS, CUSTOM, IS_CUSTOM, REGRESSIONS

TARGETS = ("conversion", "raising", "folding", "gpu-mapping", "loops", *[CUSTOM] * IS_CUSTOM)
_SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


def duration(text: str) -> float:
    part = r"(\d+(?:\.\d+)?)([smhd]|$)"
    if not re.fullmatch(f"(?:{part})+", text):
        raise ArgumentTypeError(f"'{text}' is not a time such as 90s, 10m or 1h30m")
    return sum(float(number) * _SECONDS_IN[unit] for number, unit in re.findall(part, text))


def natural(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"'{text}' is not a whole number from 0 up")
    return int(text)


def positive(text: str) -> int:
    if natural(text) == 0:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


def target(text: str) -> str:
    if text not in TARGETS:
        raise ArgumentTypeError(f"'{text}' is not one of {', '.join(TARGETS)}")
    return text


def program(text: str) -> Path:
    path = shutil.which(text) or shutil.which(f"./{text}")
    if not path:
        raise ArgumentTypeError(f"'{text}' is not an executable program")
    absolute = Path(path).absolute()
    if re.search(f"\n|{UNPRINTABLE.pattern}", str(absolute)):
        raise ArgumentTypeError(f"a lit test could not name '{absolute}': give a link to it whose "
                                "path is one line of UTF-8 text")
    return absolute


def add_report(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE",
                        help="a path, - for standard input, or a GitHub issue's URL")
    parser.add_argument("--pipeline", metavar="P",
                        help="the passes, in place of the file's, such as 'cse,canonicalize'")


def add_opt(parser: _ActionsContainer) -> None:
    parser.add_argument("--opt", type=program, metavar="TOOL",
                        help="a program like mlir-opt, in place of the built-in passes")


def add_patch(parser: _ActionsContainer, purpose: str = "run the passes with this patch") -> None:
    parser.add_argument("--patch", metavar="FILE",
                        help=f"{purpose}: a diff of llvm-project, or - for standard input")


def _folder_or_program(text: str) -> Path:
    folder = Path(text).absolute()
    if not folder.is_dir():
        return program(text)
    if (folder / "bin" / "loopfuzz-case").exists():
        return folder
    if (folder / "bin" / "mlir-opt").exists():
        return program(str(folder / "bin" / "mlir-opt"))
    raise ArgumentTypeError(f"the folder '{text}' has neither bin/loopfuzz-case nor bin/mlir-opt")


def add_base(parser: ArgumentParser) -> None:
    parser.add_argument("--base", type=_folder_or_program, metavar="BUILD",
                        help="another build folder of loopfuzz, or a program like mlir-opt; a "
                             "finding whose case passes there is marked as introduced")


def add_ci_results(parser: ArgumentParser) -> None:
    parser.add_argument("--junit", type=Path, metavar="FILE",
                        help="write the findings as JUnit XML")
    parser.add_argument("--markdown", type=Path, metavar="FILE",
                        help="write the findings as Markdown, for a CI job's summary")


def add_passes(parser: ArgumentParser) -> None:
    parser.add_argument("--pass", dest="passes", action="append", default=[], metavar="NAME",
                        help="only this pass; may be given more than once")


def count_cores() -> int:
    return len(os.sched_getaffinity(0))


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=positive, default=count_cores(), metavar="N",
                        help="cores to use (default: all)")


def add_jobs_and_seed(parser: ArgumentParser) -> None:
    add_jobs(parser)
    parser.add_argument("--seed", type=natural, default=random.randrange(2**31), metavar="N",
                        help="the seed of the fuzzing (default: a random one)")


def add_time(parser: ArgumentParser, default: str) -> None:
    parser.add_argument("--time", type=duration, default=default,
                        help="how long to fuzz, such as 90s or 1h30m; reduction comes on top "
                             "(default: %(default)s)")


def add_fail_on_new(parser: ArgumentParser) -> None:
    parser.add_argument("--fail-on-new", action="store_true",
                        help="exit with 1 if a finding is not among the regressions, else with 2 "
                             "if a pass was never judged")


def add_regressions(parser: ArgumentParser) -> None:
    parser.add_argument("--regressions", type=Path, default=REGRESSIONS, metavar="DIR",
                        help="the known findings (default: the project's)")


def add_corpus(parser: ArgumentParser) -> None:
    parser.add_argument("--corpus", type=Path, default=CORPUS, metavar="DIR",
                        help="the seed corpus (default: the project's)")


def note_if_missing(flag: str, folder: Path) -> None:
    """Such a folder counts as empty, which a new project needs and a typing error would hide."""
    if not folder.is_dir():
        say(f"{flag} {folder} is not a folder, so it counts as empty")
