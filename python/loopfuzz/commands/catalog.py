"""loopfuzz catalog: the passes that are fuzzed, and how this MLIR differs from their list."""

import json
import textwrap
from argparse import ArgumentParser, Namespace

from loopfuzz.builds.mlir import REFERENCE_VERSION
from loopfuzz.cases import case_tool, passes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the lists as one object")


def run(arguments: Namespace) -> int:
    targets, missing, new = (passes.by_target(case_tool.catalog()), case_tool.unavailable(),
                             passes.find_new())
    if arguments.json:
        print(json.dumps({"targets": targets, "missing": missing, "new": new}))
        return 0
    for heading, names in {**targets, "Missing from this MLIR": missing,
                           f"New since MLIR {REFERENCE_VERSION}, and not fuzzed": new}.items():
        print(textwrap.fill(f"{heading}: {', '.join(names) or 'none'}", 100, subsequent_indent="  ",
                            break_on_hyphens=False))
    return 0
