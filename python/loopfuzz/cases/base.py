"""The other builds on which a finding's case is tried: the `--base`, and the built-in MLIR."""

from pathlib import Path

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.cases import case_tool
from loopfuzz.cases.case_tool import Build
from loopfuzz.errors import UserError
from loopfuzz.tools import has_assertions

# An output that varies may be the same for a few runs by chance.
_TRIES_IF_NONDETERMINISTIC = 5


def as_build(base: Path) -> Build:
    if not base.exists():
        raise UserError(f"the base {base} is gone: give another --base")
    if not base.is_dir():
        return Build(tool=base)
    if not (base / "mlir.json").exists() or mlir_of(base).protocol != mlir_of().protocol:
        raise UserError(f"{base} was built from another version of loopfuzz: build it again, or "
                        f"give {base / 'bin' / 'loopfuzz-opt'} as the base")
    return Build(programs=base / "bin")


def fails_on_built_in(case: str, kind: str) -> bool:
    """In any way: what an assertion stops here may be wrong code in a tool without assertions."""
    tries = _TRIES_IF_NONDETERMINISTIC if kind == "nondeterministic" else 1
    return any(case_tool.check(case).is_finding for _ in range(tries))


def describe_blind_spot(base: Path, tool: Path | None) -> str | None:
    """`tool` runs the passes on this side, in place of the built-in ones."""
    if (not (mlir_of(base).is_instrumented if base.is_dir() else has_assertions(base))
            and (has_assertions(tool) if tool else mlir_of().is_instrumented)):
        return (f"{base} has no assertions or sanitizers, so an old fault that only they show "
                "counts as introduced.")
    return None
