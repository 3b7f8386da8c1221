"""Runs MLIR's own lit tests of some passes, with the change's edits to them."""

import json
import re
import shlex
import shutil
import subprocess
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.cases.case_tool import Build
from loopfuzz.cases.outcome import Outcome
from loopfuzz.console.status import say
from loopfuzz.errors import UserError
from loopfuzz.gate.build_pair import BuildPair
from loopfuzz.gate.mlir_tests import words_of_commands
from loopfuzz.gate.result import GateResult
from loopfuzz.gate.work import Work
from loopfuzz.patches.change import TESTS, Change, Edit, read_source, write_source
from loopfuzz.tools import BUILD, llvm_tool

_SECONDS_PER_COMMAND = 300
_MAX_DETAIL_LINES = 12
# MLIR's own configuration needs MLIR's own build.
_CONFIGURATION = """\
import lit.formats

config.name = "MLIR"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.test_exec_root = lit_config.params["output"]
config.available_features.update(["asserts", "system-linux"])
config.environment.update(
    PATH=lit_config.params["path"] + ":" + config.environment["PATH"],
    FILECHECK_OPTS="-enable-var-scope --allow-unused-prefixes=false",
    # The packaged libraries leave a pass's statistics unset, and the instrumented ones read them.
    ASAN_OPTIONS="max_malloc_fill_size=65536:malloc_fill_byte=0",
    LLVM_PROFILE_FILE=config.test_exec_root + "/%c%m.profraw")
"""
_NEEDS_RUNTIME = re.compile(rf"{TESTS}(Integration|Examples|mlir-runner)/")
# What lit and mlir-opt say of a program, pass, dialect or library that they do not have.
_LACK = re.compile(r"'[^'\n]*': command not found|Unknown command line argument '[^'\n]*'"
                   r"|'[^'\n]*' does not refer to a registered pass|Dialect `\w+' not found"
                   r"|custom op '(transform\.)?test[._][^'\n]*' is unknown"
                   r"|%(mlir_\w+|PYTHON|shlibext)")


@dataclass(frozen=True)
class _TestRun:
    code: str
    output: str

    @property
    def passes(self) -> bool:
        return self.code in ("PASS", "XFAIL")

    @property
    def lack(self) -> str:
        if self.code in ("UNSUPPORTED", "UNRESOLVED"):
            return f"lit calls it {self.code.lower()}"
        found = _LACK.search(self.output)
        return found[0] if found and not self.passes else ""

    @property
    def evidence(self) -> str:
        said = re.findall(r"^# \| ?(.*)", self.output, re.M) or self.output.splitlines()
        return "\n".join([f"lit: {self.code}", *said[:_MAX_DETAIL_LINES]])


class _Suite:
    """A copy of the tests, which may be edited."""

    def __init__(self, folder: Path, work: Work) -> None:
        self.root, self.jobs = work.scratch / "lit", work.jobs
        shutil.copytree(folder, self.root / TESTS, copy_function=shutil.copyfile,
                        ignore=shutil.ignore_patterns("lit.*cfg*"))
        (self.root / TESTS / "lit.cfg.py").write_text(_CONFIGURATION)

    def write(self, path: str, text: str | None) -> None:
        if text is None:
            (self.root / path).unlink(missing_ok=True)
        elif not Path(path).match("lit.*cfg*"):
            write_source(self.root / path, text)

    def run(self, tests: Collection[str], build: Build) -> dict[str, _TestRun]:
        if not tests:
            return {}
        # The program takes its job from its name.
        driver, wrapper = self.root / "loopfuzz-opt", self.root / "bin" / "mlir-opt"
        driver.unlink(missing_ok=True)
        driver.symlink_to(build.case_tool)
        write_source(wrapper, f"#!/bin/sh\nexec timeout {_SECONDS_PER_COMMAND} "
                              f'{shlex.quote(str(build.tool or driver))} "$@"\n')
        wrapper.chmod(0o700)
        report = self.root / "report.json"
        report.unlink(missing_ok=True)
        lit = subprocess.run(
            [llvm_tool("lit"), f"-j{self.jobs}", "-o", report, f"-Doutput={self.root / 'output'}",
             f"-Dpath={wrapper.parent}:{BUILD / 'llvm-bin'}", *tests],
            cwd=self.root, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
        if not report.exists():
            raise UserError(f"lit could not run MLIR's tests: {lit.stderr}")
        runs = {TESTS + test["name"].partition(" :: ")[2]:
                _TestRun(test["code"], test["output"].replace(f"{self.root}/", ""))
                for test in json.loads(report.read_text())["tests"]}
        return {test: runs.get(test, _TestRun("UNRESOLVED", "")) for test in tests}


def _choose(folder: Path, edits: dict[str, Edit], passes: Collection[str]) -> dict[str, str]:
    """The tests of the passes and those that the change edits, each with a pass that it runs."""
    texts = {f"{TESTS}{test.relative_to(folder)}": read_source(test)
             for test in folder.rglob("*.mlir")} if passes else {}
    texts.update({path: edit.new for path, edit in edits.items()})
    named = {path: next((word for word in words_of_commands(text) if word in passes), "")
             for path, text in sorted(texts.items()) if text is not None}
    return {path: name for path, name in named.items() if name or path in edits}


def _find_other_causes(failing: dict[str, _TestRun], edits: dict[str, Edit], suite: _Suite,
                       unchanged: Build) -> dict[str, str]:
    """Why the change is not to blame, for each failing test where that is so."""
    before = suite.run(failing, unchanged)
    # One run could pass by luck.
    before.update(suite.run([path for path in before if before[path].passes], unchanged))
    reasons = {path: run.lack for path, run in before.items() if run.lack and failing[path].lack}
    # An edited test rightly fails without the change, so its old text has to tell if it can run.
    updated = [path for path in failing.keys() - reasons.keys()
               if path in edits and edits[path].old is not None and not before[path].passes]
    for path in updated:
        suite.write(path, edits[path].old)
    before.update(suite.run(updated, unchanged))
    for path in updated:
        suite.write(path, edits[path].new)
    return {path: "it fails without the change too" for path, run in before.items()
            if not run.passes and (path not in edits or path in updated)} | reasons


def run_lit_tests(folder: Path, change: Change, passes: Collection[str], builds: BuildPair,
                  work: Work, result: GateResult) -> None:
    """`folder` is the mlir/test that `change` edits."""
    edits = {edit.path: edit for edit in change.tests}
    if deleted := [path for path, edit in edits.items() if edit.new is None]:
        result.notes.append(f"The change deletes {', '.join(deleted)}.")
    chosen, not_run = _choose(folder, edits, passes), result.tests_not_run
    tests = [path for path in chosen if path.endswith(".mlir") and not _NEEDS_RUNTIME.match(path)]
    if tests:
        say(f"Running {len(tests)} of MLIR's lit tests")
        suite = _Suite(folder, work)
        for edit in edits.values():
            suite.write(edit.path, edit.new)
        after = suite.run(tests, builds.changed)
        failing = {path: run for path, run in after.items() if not run.passes}
        not_run.update({path: "it is marked XFAIL" for path, run in after.items()
                        if run.code == "XFAIL"})
        result.tests_passed = sum(run.code == "PASS" for run in after.values())
        not_run.update(_find_other_causes(failing, edits, suite, builds.unchanged))
        for path, run in suite.run(sorted(failing.keys() - not_run), builds.changed).items():
            if run.passes:
                not_run[path] = "it fails only now and then"
            elif path in change.unapplied_tests:
                result.untested = (f"the change breaks {path} as it stands, and the patch's edit "
                                   "of that test does not apply: rebase the patch")
            else:
                result.add(result.new, Outcome("failed-test", chosen[path], f"{path} fails",
                                               detail=run.evidence),
                           regression=result.keep(path, read_source(suite.root / path) or ""))
    not_run.update(dict.fromkeys(sorted(change.unapplied_tests),
                                 "the patch's edit of it does not apply"))
    not_run.update({path: "it needs MLIR's own build" for path in chosen if path not in tests})
