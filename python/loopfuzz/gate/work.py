"""What a run of the gate is to do, whichever builds it does it on."""

import random
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.campaign.folder import Campaign
from loopfuzz.campaign.fuzzing import Plan, fuzz
from loopfuzz.console.status import status_line


@dataclass(frozen=True)
class Work:
    # The target of each pass to gate.
    passes: dict[str, str]
    # Whether the user chose them, so that cases of other passes are left out.
    narrowed: bool
    regressions: Path
    corpus: Path
    seconds: float
    jobs: int
    seed: int
    scratch: Path
    # The passes that may lose most of what they transform.
    allowed_losses: list[str]

    def cases_in(self, folder: Path) -> list[Path]:
        # libFuzzer gives the entries that it writes no suffix.
        files = sorted(path for path in folder.rglob("*")
                       if path.suffix in (".mlir", "") and path.is_file())
        return [path for path in files if not self.narrowed or self.passes.keys() & re.findall(
            r"[\w-]+", path.read_text(errors="replace"))]

    def corpus_entries(self) -> list[Path]:
        entries = self.cases_in(self.corpus)
        random.Random(self.seed).shuffle(entries)
        return entries

    def as_case(self, regression: Path) -> Path:
        """A regression may name its pipeline only in a RUN line."""
        text = regression.read_text(encoding="utf-8-sig", errors="replace")
        named = re.search(r"^// RUN:.*--(?:pass-)?pipeline[= ](?:'(.*?)'|\"(.*?)\"|(\S+))", text,
                          re.M)
        if not named:
            return regression
        case = self.scratch / "cases" / regression.relative_to(self.regressions)
        case.parent.mkdir(parents=True, exist_ok=True)
        case.write_text(f"// pipeline: {''.join(named.groups(''))}\n{text}", encoding="utf-8")
        return case


def fuzz_until(campaign: Campaign, plan: Plan, is_done: Callable[[], bool]) -> None:
    with status_line(sys.stderr) as show:
        fuzz(campaign, plan, is_done, lambda elapsed: show(
            f"Fuzzing: {elapsed:.0f}/{plan.seconds:.0f} s, "
            f"{campaign.summary.executions:,} executions"))
