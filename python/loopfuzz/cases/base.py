"""The build that `--base` names, on which a finding's case has to pass to count as introduced."""

from pathlib import Path

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.cases.case_tool import Build
from loopfuzz.errors import UserError
from loopfuzz.tools import has_assertions


def as_build(base: Path) -> Build:
    if not base.exists():
        raise UserError(f"the base {base} is gone: give another --base")
    if not base.is_dir():
        return Build(tool=base)
    if not (base / "mlir.json").exists() or mlir_of(base).protocol != mlir_of().protocol:
        raise UserError(f"{base} was built from another version of loopfuzz: build it again, or "
                        f"give {base / 'bin' / 'loopfuzz-opt'} as the base")
    return Build(programs=base / "bin")


def describe_blind_spot(base: Path, tool: Path | None) -> str | None:
    """`tool` runs the passes on this side, in place of the built-in ones."""
    if (not (mlir_of(base).is_instrumented if base.is_dir() else has_assertions(base))
            and (has_assertions(tool) if tool else mlir_of().is_instrumented)):
        return (f"{base} has no assertions or sanitizers, so an old fault that only they show "
                "counts as introduced.")
    return None
