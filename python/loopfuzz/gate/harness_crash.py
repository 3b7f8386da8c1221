"""Reduces a case on which the changed MLIR crashes outside any pass, as a verifier can.

The changed build's minimizer would crash on it too. So the unchanged one edits, and asks a script.
"""

import json
import shlex
import time
from contextlib import suppress
from pathlib import Path

from loopfuzz.cases import case_tool
from loopfuzz.cases.case_tool import Build
from loopfuzz.cases.outcome import Outcome
from loopfuzz.errors import UserError
from loopfuzz.gate.build_pair import BuildPair


def reduce_harness_crash(failure: Outcome, changed: Build, unchanged: Build, scratch: Path,
                         seconds: int) -> Outcome:
    """Returns `failure` itself if no smaller case is confirmed."""
    script, candidate = scratch / "crashes.sh", scratch / "candidate.mlir"
    check = shlex.join([str(changed.case_tool), "check", f"--opt={changed.tool or ''}", "--quick"])
    symptom = f'"symptom":{json.dumps(failure.symptom, ensure_ascii=False)}'
    script.write_text(f'#!/bin/sh\n[ "$(date +%s)" -lt {int(time.time()) + seconds} ] &&\n'
                      f'{check} "$1" | grep -qF {shlex.quote(symptom)}\n', encoding="utf-8")
    script.chmod(0o700)
    steps: list[str] = []
    # The unchanged verifier may refuse the case, and then there is nothing to edit.
    with suppress(UserError):
        case_tool.reduce_by_script(failure.case, None, script, candidate,
                                   lambda case, ops: steps.append(case))
    if not steps:
        return failure
    candidate.write_text(steps[-1], encoding="utf-8")
    [pair] = BuildPair(changed, unchanged).check([candidate])
    confirmed = pair.change == "worse" and pair.own.symptom == failure.symptom
    return pair.own if confirmed else failure
