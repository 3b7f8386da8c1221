"""One report on every MLIR at hand: in which version it starts to fail, and in which it stops."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.reproduction.attempts import Attempt
from loopfuzz.tools import BUILD, CACHE, ROOT, describe_version, has_assertions


def find_versions() -> dict[str, Path]:
    """Every mlir-opt-N on PATH, those in the cache, and the checkout's instrumented builds."""
    found = {f"mlir-opt-{folder.name.removeprefix('packages-')}": folder / "llvm/bin/mlir-opt"
             for folder in sorted(CACHE.glob("packages-*")) if folder.is_symlink()}
    found |= {path.name: path for folder in reversed(os.get_exec_path())
              for path in Path(folder).glob("mlir-opt-[0-9]*")
              if path.name.removeprefix("mlir-opt-").isdigit()}
    found |= {folder.name: folder / "bin" / "loopfuzz-opt" for folder in ROOT.glob("build*")
              if (folder / "mlir.json").exists() and mlir_of(folder).is_instrumented
              and folder.resolve() != BUILD.resolve()}
    usable = [(name, tool) for name, tool in found.items() if os.access(tool, os.X_OK)]
    return dict(sorted(usable, key=lambda entry: (_version_of(entry[1]), entry[0])))


def _version_of(tool: Path | None) -> tuple[int, ...]:
    said = describe_version(tool) if tool else f"version {mlir_of().version}"
    found = re.search(r"version (\d+)\.(\d+)", said)
    return tuple(map(int, found.groups())) if found else ()


def _is_checked(entry: Attempt) -> bool:
    return has_assertions(entry.tool) if entry.tool else mlir_of().is_instrumented


def describe_attempt(entry: Attempt) -> str:
    outcome = entry.outcome
    if not entry.ran:
        verb = "run" if outcome.lacks_pass or entry.candidate.problem else "parse"
        return f"cannot {verb} it: {entry.describe_problem().splitlines()[0]}"
    if outcome.is_finding:
        return f"fails: {outcome.signature or f'{outcome.kind} in {outcome.pass_name}'}"
    return f"not reproduced ({outcome.kind}{'' if _is_checked(entry) else '; no assertions'})"


@dataclass(frozen=True)
class History:
    """Versions are named as in "22" or "main"."""

    first_failing: str | None
    first_fixed: str | None
    # Those that passed, but could not have shown the fault.
    unsure: list[str]

    @staticmethod
    def of(tried: Mapping[str, Attempt]) -> "History":
        by_version: dict[tuple[int, ...], list[Attempt]] = {}
        for entry in tried.values():
            if version := _version_of(entry.tool):
                by_version.setdefault(version, []).append(entry)
        failures = [entry for entry in tried.values() if entry.outcome.is_finding]
        needs_checks = all(entry.outcome.kind == "crash" and _is_checked(entry)
                           for entry in failures)
        is_wrong_code = any(entry.outcome.kind == "miscompile" for entry in failures)

        def clears(entry: Attempt) -> bool:
            return entry.ran and (_is_checked(entry) or not needs_checks) and not (
                is_wrong_code and entry.outcome.kind in ("unchecked", "undefined"))

        first_failing, first_fixed, unsure = None, None, []
        for (major, minor), entries in sorted(by_version.items()):
            name = str(major) if minor else "main"
            if any(entry.outcome.is_finding for entry in entries):
                first_failing, first_fixed = first_failing or name, None
            elif not any(map(clears, entries)):
                unsure += [name] if failures else []
            elif first_failing:
                first_fixed = first_fixed or name
        return History(first_failing, first_fixed, unsure)

    def __str__(self) -> str:
        if not self.first_failing:
            return "No version fails."
        return (f"First version that fails: {self.first_failing}. First that is fixed: "
                f"{self.first_fixed or 'none'}."
                + (f" Cannot tell for {', '.join(self.unsure)}." if self.unsure else ""))
