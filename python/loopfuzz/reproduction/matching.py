"""Whether a reproduced finding is one of the regressions."""

from loopfuzz.cases.base import fails_on_built_in
from loopfuzz.cases.case_tool import Build
from loopfuzz.cases.outcome import Outcome
from loopfuzz.regressions.known import Known


def describe_match(finding: Outcome, build: Build, known: Known) -> list[str]:
    """`build` is the one that the user asked for. There is no line if no regression fits."""
    if not finding.signature or finding.signature not in known:
        return []
    fails = build.is_built_in or fails_on_built_in(finding.case, finding.kind)
    match = known.match(finding.signature, fails_on_built_in=fails, is_on_tool=bool(build.tool),
                        is_introduced=bool(finding.introduced))
    assert match
    return [*["built-in:  the case does not fail there"] * (not fails), match.describe()]
