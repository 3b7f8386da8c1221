"""Which passes a command works on."""

import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

from loopfuzz import cases
from loopfuzz.errors import UserError
from loopfuzz.tools import BUILD, CUSTOM, IS_CUSTOM


def select(names: Sequence[str], targets: Collection[str] = ()) -> dict[str, str]:
    """The target of each pass. By default that is all, or all that another project added."""
    catalog = cases.catalog(names)
    if IS_CUSTOM and not names and not targets:
        if CUSTOM not in catalog.values():
            raise UserError(f"{BUILD} has no passes: call addPass in loopfuzz::setUpFuzzer")
        targets = [CUSTOM]
    return {name: target for name, target in catalog.items() if not targets or target in targets}


def find_refusals(tool: Path, names: Collection[str]) -> dict[str, str]:
    """Why the tool cannot run a pass, for each that it cannot."""
    with tempfile.TemporaryDirectory() as scratch:
        trials = [Path(scratch, f"{number}.mlir") for number in range(len(names))]
        for trial, name in zip(trials, names):
            trial.write_text(f"// pipeline: {name}\n")
        outcomes = list(cases.check_files(trials, tool=tool, quick=True))
    return {name: outcome.detail for name, outcome in zip(names, outcomes)
            if outcome.kind == "bad-input"}
