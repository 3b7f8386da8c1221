"""The changed lines: for the fuzzer to aim at, and afterwards which of them ran."""

import os
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.coverage.profiles import count_lines, merge
from loopfuzz.errors import UserError
from loopfuzz.patches.rebuild import Rebuild


@dataclass(frozen=True)
class Reached:
    """The changed lines that hold code, each as `FILE:LINE`."""

    reached: list[str]
    missed: list[str]
    # A changed constant or macro has no line that runs: then this is all that can be told.
    file_ran: bool

    @property
    def is_tested(self) -> bool:
        return bool(self.reached) or (self.file_ran and not self.missed)


class ChangedLines:
    def __init__(self, rebuild: Rebuild, scratch: Path) -> None:
        self.program = rebuild.programs / "loopfuzz-case"
        self.lines = {path: edit.changed_lines() for path, edit in rebuild.edits.items()}
        self.sources = {*rebuild.units, *self.lines}
        self.profiles = scratch / "profiles"
        self.profiles.mkdir()
        # Each process of the changed build counts in a mapped file, which outlives any crash.
        os.environ["LLVM_PROFILE_FILE"] = str(self.profiles / "%c%p.profraw")
        self.lines_file = scratch / "changed-lines.txt"
        self.lines_file.write_text("".join(f"{path}:{line}\n" for path in self.sources
                                           for line in {0, *self.lines.get(path, ())}))

    def _counts(self) -> dict[tuple[str, int], int]:
        merged = merge(self.profiles)
        try:
            counts = count_lines(self.program, merged)
        except UserError:
            # llvm-cov fails if the rebuilt sources hold no code.
            return {}
        return {(path, line): count for (file, line), count in counts.items()
                if (path := os.path.normpath(file)) in self.sources}

    def measure(self) -> Reached:
        counts = self._counts() if any(self.profiles.iterdir()) else {}
        ran = {f"{path}:{line}": count > 0 for (path, line), count in sorted(counts.items())
               if line in self.lines.get(path, ())}
        return Reached([place for place in ran if ran[place]],
                       [place for place in ran if not ran[place]], any(counts.values()))
