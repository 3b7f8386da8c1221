"""loopfuzz recheck: records in each open regression what it does on this build's MLIR."""

import re
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from loopfuzz.builds.installation import writable
from loopfuzz.builds.mlir import REFERENCE_VERSION, mlir_of
from loopfuzz.campaign.claim import renew_lit_config
from loopfuzz.commands import options
from loopfuzz.errors import UserError
from loopfuzz.files import write_whole
from loopfuzz.regressions import lit_runs
from loopfuzz.regressions.known import Regression, State
from loopfuzz.regressions.lit_text import find_signature, find_uncompared_kind
from loopfuzz.regressions.writing import add_directives


def add_arguments(parser: ArgumentParser) -> None:
    options.add_regressions(parser)
    options.add_jobs(parser)


def _observe(test: Regression, result: lit_runs.Result, listed: set[str]) -> State:
    if signature := find_signature(result.output):
        if test.lists(signature):
            return State("open")
        # Another test's fault has got in the way.
        return State("hidden") if signature in listed else State("open", signature)
    if not result.passed or (test.is_about_wrong_code and find_uncompared_kind(result.output)):
        return State("hidden")
    if test.needs_instrumentation and not mlir_of().is_instrumented:
        # Unless the release before has the fix, or it is just what was found here, and has gone.
        was, before = test.state_on(mlir_of().major), test.state_on(mlir_of().major - 1)
        if State("passes") not in (was, before) and not (was and was.signature):
            return State("hidden")
    return State("passes")


def _record(test: Regression, state: State) -> None:
    states = {**(test.states or {REFERENCE_VERSION: State("open")}), mlir_of().major: state}
    text = re.sub(rb"\r?\n// ON \d+:[^\r\n]*", b"", test.path.read_bytes())
    write_whole(test.path, add_directives(
        text, [states[version].as_line(version) for version in sorted(states)]))


def run(arguments: Namespace) -> int:
    folder = writable(arguments.regressions)
    tests = {path.relative_to(folder): test for path in sorted(folder.rglob("*.mlir"))
             if (test := Regression.read(path)).open_signatures}
    if not tests:
        raise UserError(f"{folder} holds no open regression")
    with tempfile.TemporaryDirectory() as scratch:
        renew_lit_config(Path(scratch))
        results = lit_runs.run_copies(folder, list(tests), Path(scratch, "tests"), arguments.jobs,
                                      ["-Dplain"])
    tally: Counter[str] = Counter()
    major = mlir_of().major
    listed = {signature for test in tests.values() for signature in test.open_signatures}
    for result in results:
        test = tests[result.test]
        state, was = _observe(test, result, listed), test.state_on(major)
        tally[state.word] += 1
        if state != was:
            print(f"{test.path}: {was or 'not recorded'} -> {state}")
        if state != was or (major != REFERENCE_VERSION or test.states) and major not in test.states:
            _record(test, state)
    print(f"On {mlir_of()}: {tally['open']} open, {tally['passes']} pass, "
          f"{tally['hidden']} hidden")
    return 0
