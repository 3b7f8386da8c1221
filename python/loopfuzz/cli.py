"""The command line. Each subcommand's module is imported only when it runs, to start fast."""

import argparse
import importlib
import json
import os
import sys
import traceback
from contextlib import suppress
from subprocess import CalledProcessError

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.console import terminal
from loopfuzz.errors import UserError
from loopfuzz.tools import BUILD, ROOT

_COMMANDS = {
    "fuzz": "run a campaign, and reduce what it finds to lit tests",
    "repro": "say what a case, a .mlir file or an issue report does",
    "reduce": "reduce a case, a .mlir file or an issue report to a lit test",
    "compare": "say whether one file computes what another does",
    "gate": "tell whether a change makes MLIR worse",
    "catalog": "list the passes that are fuzzed, and those that this MLIR lacks or adds",
    "generate": "write new cases as *.mlir",
    "promote": "make regressions of findings, so that campaigns know them",
    "recheck": "record in each regression whether it is open on this MLIR",
    "report": "write one HTML page about one or more campaigns",
    "corpus": "look after a corpus",
}


def _hand_over(fuzzer: str, arguments: list[str]) -> None:
    """A fuzzer's folder has a `loopfuzz` command of its own, which runs its programs."""
    command = os.path.join(fuzzer, "bin", "loopfuzz")
    if not os.path.exists(command):
        raise UserError(f"{fuzzer} is not a fuzzer: give the folder that loopfuzz_add_fuzzer made, "
                        "which has the fuzzer's name")
    os.execv(command, [command, *arguments])


def _parse(version: str) -> argparse.Namespace:
    choice = argparse.ArgumentParser(prog="loopfuzz", add_help=False, allow_abbrev=False)
    choice.add_argument("--fuzzer", metavar="DIR",
                        help="work on another project's passes, as built by loopfuzz_add_fuzzer")
    chosen, rest = choice.parse_known_args()
    if chosen.fuzzer is not None:
        _hand_over(chosen.fuzzer, rest)
    if rest == ["--where"]:
        # A campaign's lit suite asks this of whichever loopfuzz it finds.
        print(json.dumps({"build": str(BUILD), "python": str(ROOT / "python")}))
        sys.exit(0)

    parser = argparse.ArgumentParser(
        prog="loopfuzz", description="Finds crashes and wrong code in MLIR's passes.",
        epilog="Exit codes: 0 nothing wrong, 1 a finding, 2 the command could not do its job.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version} ({mlir_of()})")
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")
    completing = "_ARGCOMPLETE" in os.environ
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, parents=[choice])
        if completing or sys.argv[1:2] == [name]:
            module = importlib.import_module(f"loopfuzz.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    if completing:
        importlib.import_module("argcomplete").autocomplete(parser)
    arguments = parser.parse_args()
    if arguments.fuzzer is not None:
        parser.error("--fuzzer cannot be abbreviated")
    return arguments


def _run(version: str) -> int:
    try:
        arguments = _parse(version)
        exit_code: int = arguments.run(arguments)
        sys.stdout.flush()
        return exit_code
    except UserError as error:
        cause = str(error)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        cause = f"{place}{error.strerror or error}"
    except CalledProcessError as error:
        cause = f"{error.cmd[0]} ended with status {error.returncode}"
    except KeyboardInterrupt:
        cause = "interrupted"
    except Exception:
        # Python would exit with 1, which means a finding.
        cause = f"internal error, which is no fault of MLIR:\n{traceback.format_exc().rstrip()}"
    with suppress(OSError):
        print(f"loopfuzz: {cause}", file=sys.stderr)
    return 2


def main(version: str = "") -> int:
    with terminal.guarded():
        return _run(version)
