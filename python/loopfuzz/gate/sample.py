"""Counts what each pass transforms in both builds, on cases that the unchanged one generates.

Fuzzing would not do for that: it follows the change, and its amount depends on --time.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count

from loopfuzz.cases import case_tool
from loopfuzz.gate.build_pair import BuildPair, Reach, Step
from loopfuzz.gate.work import Work

# A pass that has lost more than half gets through this many unnoticed once in 256 times.
_MIN_TRANSFORMED = 8
# The passes that run the change share this many, so that narrow effects show too.
_NEAR_CHANGE_TOTAL, _NEAR_CHANGE_EACH = 400, 32
# Once a loss shows, the count goes on until it is this many standard deviations from a half.
_DEVIATIONS, _MAX_TRANSFORMED = 4, 300
# For a pass that rarely acts, and for one that has not acted at all.
_MAX_CASES, _MAX_IDLE_CASES = 1500, 250


@dataclass
class PassCount:
    """The steps of one pass."""

    steps: list[Step] = field(default_factory=list)

    @property
    def transformed(self) -> list[Step]:
        return [step for step in self.steps if step.transformed_before]

    @property
    def right(self) -> list[Step]:
        """Where the interpreter can judge little of a pass's output, the rest counts too."""
        compared = [step for step in self.transformed if step.before == "clean"]
        return compared if 4 * len(compared) >= len(self.transformed) else self.transformed

    @property
    def lost(self) -> list[Step]:
        return [step for step in self.right if step.effect == "lost"]

    @property
    def is_mostly_lost(self) -> bool:
        return 2 * len(self.lost) > len(self.right)

    def is_enough(self, least: int = _MIN_TRANSFORMED) -> bool:
        right, lost = len(self.right), len(self.lost)
        is_clear = not lost or abs(2 * lost - right) >= _DEVIATIONS * math.sqrt(right)
        return right >= _MAX_TRANSFORMED or (is_clear and (right >= least or self.is_mostly_lost))


def take_sample(work: Work, builds: BuildPair, passes: Collection[str],
                differing: Collection[str]) -> dict[str, PassCount]:
    """`differing` are the passes whose outputs have been seen to differ already."""
    counts = {name: PassCount() for name in passes}
    wanted, made, size = list(passes), 0, _MIN_TRANSFORMED
    for number in count():
        if not wanted:
            break
        folder = work.scratch / "sample" / str(number)
        case_tool.generate(folder, [f"--count={size * len(wanted)}", f"--seed={work.seed + number}",
                                    *(f"--pass={name}" for name in wanted)], builds.unchanged)
        for step in builds.compare_outputs(sorted(folder.glob("*.mlir")), work.jobs):
            if step.pass_name in counts:
                counts[step.pass_name].steps.append(step)
        near = [name for name in passes if name in differing or any(
            step.reach >= Reach.CHANGED_LINE or step.effect != "none"
            for step in counts[name].steps)]
        share = max(_MIN_TRANSFORMED,
                    min(_NEAR_CHANGE_EACH, _NEAR_CHANGE_TOTAL // max(len(near), 1)))
        made += size
        wanted = [name for name in wanted
                  if not counts[name].is_enough(share if name in near else _MIN_TRANSFORMED)
                  and made < (_MAX_CASES if counts[name].transformed else _MAX_IDLE_CASES)]
        size = max(_MIN_TRANSFORMED, made // 2)
    return counts
