"""What reading a report yields."""

import re
from dataclasses import dataclass

_NESTING = re.compile(r"(?:builtin\.module|func\.func)\(|[)\s]")


def essence(pipeline: str) -> str:
    """Equal for two spellings of one pipeline, and empty if it runs nothing."""
    return _NESTING.sub("", pipeline).strip(",")


@dataclass(frozen=True)
class Candidate:
    """One program of a report with one pipeline."""

    ir: str
    # The line of the report on which the IR starts.
    line: int
    origin: str
    # In --pass-pipeline syntax, on one line; all nesting is optional.
    pipeline: str
    pipeline_origin: str
    # The base name of the tool in the report's command. It is for messages, never to be run.
    tool: str | None = None
    notes: tuple[str, ...] = ()
    # Why this candidate must not be run, and what would mend it.
    problem: str | None = None
    # It stands among prose, so it may show an output.
    is_block: bool = False
    # Its IR is cut off or abridged, or is loose ops with no function around them.
    is_partial: bool = False
    # The report may not mean it to be run, so it is no error if it cannot be.
    is_optional: bool = False

    @property
    def passes(self) -> str:
        return essence(self.pipeline)

    @property
    def placed_ir(self) -> str:
        """Blank lines in front make every message name the report's own line numbers."""
        return "\n" * (self.line - 1) + self.ir
