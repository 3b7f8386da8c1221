"""The command line. Each subcommand's module is imported only when it runs, to start fast."""

import argparse
import importlib
import sys

from loopfuzz.errors import UserError

_COMMANDS = {
    "fuzz": "run a campaign, and reduce what it finds to lit tests",
    "repro": "say what a case, a .mlir file or an issue report does",
    "reduce": "reduce a case, a .mlir file or an issue report to a lit test",
    "gate": "tell whether a change makes MLIR worse",
    "generate": "write new cases as *.mlir",
    "promote": "make regressions of findings, so that campaigns know them",
    "report": "write one HTML page about one or more campaigns",
    "corpus": "look after a corpus",
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="loopfuzz", description="Finds crashes and wrong code in MLIR's passes.",
        epilog="Exit codes: 0 nothing wrong, 1 a finding, 2 the command could not do its job.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if sys.argv[1:2] == [name]:
            module = importlib.import_module(f"loopfuzz.commands.{name}")
            module.add_arguments(command)
    arguments = parser.parse_args()
    try:
        exit_code: int = module.run(arguments)
        return exit_code
    except UserError as error:
        print(f"loopfuzz: {error}", file=sys.stderr)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"loopfuzz: {place}{error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("loopfuzz: interrupted", file=sys.stderr)
    return 2
