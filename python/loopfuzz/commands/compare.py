"""loopfuzz compare: says whether one file refines another."""

import json
import sys
import tempfile
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from loopfuzz.cases.case_tool import as_flags, run_tool
from loopfuzz.cases.outcome import HARMLESS_KINDS
from loopfuzz.errors import UserError
from loopfuzz.files import name_of
from loopfuzz.reports.programs import Program, find_programs
from loopfuzz.reports.source import read_passages

_KINDS = {"refines": "clean", "differs": "miscompile"}
_BEST_TO_WORST = (*HARMLESS_KINDS, "miscompile")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("before", metavar="BEFORE", help="a program, or - for standard input")
    parser.add_argument("after", metavar="AFTER", help="what it was rewritten to")
    parser.add_argument("--pipeline", metavar="P",
                        help="the passes that did it, whose preconditions then apply")
    parser.add_argument("--json", action="store_true", help="print the verdict as one object")


def _read_programs(source: str) -> list[Program]:
    found = [program for passage in read_passages(source)
             for program in find_programs(passage, split=True)]
    programs = [program for program in found if not program.is_fragment] or found
    if not programs:
        raise UserError(f"{name_of(source)} has no IR")
    for program in programs:
        if program.problem:
            raise UserError(f"{name_of(source)}: {program.problem}")
    return programs


def _compare(before: Program, after: Program, pipeline: str | None) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, program in ("BEFORE", before), ("AFTER", after):
            # Blank lines in front make every message name the file's own line numbers.
            Path(scratch, name).write_text(
                "\n" * (program.passage.numbers[program.first] - 1) + program.ir, encoding="utf-8")
        lines = run_tool(["compare", *as_flags(pipeline or before.pipeline), "BEFORE", "AFTER"],
                         cwd=Path(scratch))
        return [{"kind": _KINDS.get(line["result"], line["result"]),
                 "symptom": line["symptom"] or None, "detail": line["detail"]} for line in lines]


def run(arguments: Namespace) -> int:
    if arguments.before == arguments.after == "-":
        raise UserError("only one of the two files can be standard input")
    before, after = _read_programs(arguments.before), _read_programs(arguments.after)
    if len(before) != len(after):
        raise UserError(f"{name_of(arguments.before)} and {name_of(arguments.after)} hold "
                        f"different numbers of programs: {len(before)} and {len(after)}")
    parts = [part for old, new in zip(before, after)
             for part in _compare(old, new, arguments.pipeline)]
    worst = max(parts, key=lambda part: _BEST_TO_WORST.index(part["kind"]))

    text_stream = sys.stderr if arguments.json else sys.stdout
    for number, part in enumerate(parts, 1):
        if len(parts) > 1:
            print(f"Part {number} of {len(parts)}", file=text_stream)
        print(f"kind:      {part['kind']}", file=text_stream)
        if part["kind"] == "miscompile":
            print(f"symptom:   {part['symptom']}", file=text_stream)
        if part["detail"]:
            print(textwrap.indent(part["detail"], "    "), file=text_stream)
    if len(parts) > 1:
        print(f"Verdict: {worst['kind']} (part {parts.index(worst) + 1})", file=text_stream)
    if arguments.json:
        print(json.dumps({**worst, **({"parts": parts} if len(parts) > 1 else {})}))
    return int(worst["kind"] == "miscompile")
