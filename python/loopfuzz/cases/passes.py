"""Which passes a command works on."""

import difflib
import re
import subprocess
import tempfile
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from loopfuzz.builds.mlir import REFERENCE_OPT, REFERENCE_VERSION, mlir_of
from loopfuzz.cases import case_tool
from loopfuzz.errors import UserError
from loopfuzz.tools import BUILD, CUSTOM, IS_CUSTOM, built


def select(names: Sequence[str], targets: Collection[str] = ()) -> dict[str, str]:
    """The target of each pass. By default that is all, or all that another project added."""
    catalog = case_tool.catalog()
    for name in names:
        if name not in catalog:
            if name in case_tool.unavailable():
                raise UserError(f"MLIR {mlir_of().version} has no pass '{name}'")
            alike = difflib.get_close_matches(name, catalog)
            raise UserError(f"the catalog has no pass '{name}'; "
                            + (f"did you mean {' or '.join(alike)}?" if alike else
                               f"it has {', '.join(catalog)}"))
    if IS_CUSTOM and not names and not targets:
        if CUSTOM not in catalog.values():
            raise UserError(f"{BUILD} has no passes: call addPass in loopfuzz::setUpFuzzer")
        targets = [CUSTOM]
    selected = {name: target for name, target in catalog.items()
                if (not names or name in names) and (not targets or target in targets)}
    if names and not selected:
        raise UserError(f"these targets leave no pass to fuzz: {names[0]} is in the target "
                        f"{catalog[names[0]]}")
    return selected


def by_target(targets: Mapping[str, str]) -> dict[str, list[str]]:
    passes_of: dict[str, list[str]] = {}
    for name, target in targets.items():
        passes_of.setdefault(target, []).append(name)
    return passes_of


def list_passes(tool: Path) -> dict[str, set[str]]:
    """Each pass of a tool, with its options."""
    said = subprocess.run([tool, "--help"], stdin=subprocess.DEVNULL, capture_output=True,
                          errors="replace").stdout
    return {name: set(re.findall(r"^ {8}--([\w-]+)", details, re.M))
            for name, details in re.findall(r"^ {6}--([\w-]+)(.*(?:\n(?! {6}--).+)*)", said, re.M)}


def find_new() -> list[str]:
    """The passes that are newer than the catalog, and the new options of its own passes."""
    if mlir_of().major == REFERENCE_VERSION:
        return []
    old, catalog = list_passes(REFERENCE_OPT), case_tool.catalog()
    new = []
    for name, keys in list_passes(built("loopfuzz-opt")).items():
        if name in catalog and name in old:
            new += [f"{name}{{{key}}}" for key in sorted(keys - old[name])]
        elif name not in catalog and name not in old:
            new.append(name)
    return new


def find_refusals(tool: Path, names: Collection[str]) -> dict[str, str]:
    """Why the tool cannot run a pass, for each that it cannot."""
    with tempfile.TemporaryDirectory() as scratch:
        probes = [Path(scratch, f"{number}.mlir") for number in range(len(names))]
        for probe, name in zip(probes, names):
            probe.write_text(f"// pipeline: {name}\n")
        outcomes = list(case_tool.check_files(probes, build=case_tool.Build(tool=tool), quick=True))
    return {name: outcome.detail for name, outcome in zip(names, outcomes)
            if outcome.kind == "bad-input"}
