"""What reading a report yields."""

from dataclasses import dataclass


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

    @property
    def placed_ir(self) -> str:
        """Blank lines in front make every message name the report's own line numbers."""
        return "\n" * (self.line - 1) + self.ir
