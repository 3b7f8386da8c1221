"""What a pass, or one rewrite of it, did to the IR."""

import difflib
import textwrap

from loopfuzz.cases import case_tool
from loopfuzz.cases.outcome import Outcome, ir_of

_MAX_LINES_IN_TERMINAL = 60


def diff_lines(before: str, after: str, context: int, limit: int) -> list[str]:
    """A unified diff without the files' names. Empty if there is no `after`."""
    if not after.strip():
        return []
    lines = list(difflib.unified_diff(before.strip().splitlines(), after.strip().splitlines(),
                                      n=context, lineterm=""))[2:]
    left_out = len(lines) - limit
    return lines[:limit] + ([f" ({left_out} more lines)"] if left_out > 0 else [])


def describe_change(finding: Outcome) -> str:
    """Empty if the pass left no IR, or left it as it was."""
    if (culprit := finding.culprit) and culprit.after:
        step, before, after = f"the rewrite by {culprit.name}", culprit.before, culprit.after
    elif finding.output:
        # The user's own spelling would differ in every line. Invalid IR cannot be printed again.
        printed = case_tool.normalize([finding.case, finding.output])
        step, before, after = (finding.pass_name, printed[finding.case] or ir_of(finding.case),
                               printed[finding.output] or finding.output)
    else:
        return ""
    if not (lines := diff_lines(before, after, context=3, limit=_MAX_LINES_IN_TERMINAL)):
        return ""
    return "diff:\n" + textwrap.indent(
        "\n".join([f"--- before {step}", f"+++ after {step}", *lines]), "    ")
