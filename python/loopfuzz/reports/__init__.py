"""Reads a case, a lit test or an issue report, and says what there is to run in it.

A report is untrusted: it is only ever matched as text. docs/reports.md has the forms.
"""

from loopfuzz.files import name_of
from loopfuzz.reports.candidate import Candidate
from loopfuzz.reports.older_syntax import update_syntax
from loopfuzz.reports.pairing import find_candidates
from loopfuzz.reports.source import read_passages

__all__ = ["Candidate", "read_report", "update_syntax"]


def read_report(source: str, pipeline: str | None = None,
                needs_pipeline: bool = True) -> list[Candidate]:
    """The candidates in a file, in standard input ("-") or in a GitHub issue, likeliest first.

    `pipeline` is the user's own, and overrides the report's. Raises UserError if the report is
    unreadable, or has no IR, or no pipeline where it needs one.
    """
    return find_candidates(name_of(source), read_passages(source), pipeline, needs_pipeline)
