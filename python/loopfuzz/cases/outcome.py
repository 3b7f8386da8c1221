"""What happens when a case is run."""

from dataclasses import dataclass, field
from typing import Any

from loopfuzz.cases.culprit import Culprit

# The most serious first: wrong code gives no sign of itself.
FINDING_KINDS = ("miscompile", "crash", "invalid-ir", "hang", "nondeterministic", "missed-raise")
# From best to worst, as for the passes of a pipeline.
HARMLESS_KINDS = ("clean", "undefined", "unchecked", "declined")


def ir_of(case: str) -> str:
    """A case without the reproducer at its end."""
    return case.rsplit("{-#", 1)[0].rstrip() + "\n"


@dataclass(frozen=True)
class Outcome:
    """What a case does. `case` holds the blamed pass and the IR just before it."""

    kind: str
    pass_name: str = ""
    signature: str | None = None
    culprit: Culprit | None = None
    symptom: str = ""
    detail: str = ""
    # Of `bad-input`: other, pipeline-syntax, unknown-pass, pass-options or pass-setup.
    problem: str = "other"
    input_defined: bool = False
    pipeline: str = ""
    case: str = ""
    output: str = ""
    ops: int = 0
    # For each pass that ran: `pass`, `kind`, and `why` if it was not compared.
    passes: list[dict[str, str]] = field(default_factory=list)
    # The passes that an earlier one kept from running.
    unreached: list[str] = field(default_factory=list)
    # The passes outside the instrumented set, and the kind that stock mlir-opt gave if it ran.
    uninstrumented: dict[str, str | None] = field(default_factory=dict)
    only_on_stock: bool = False
    # Of a finding, with a base: whether its case passes there, and what it does there.
    introduced: bool | None = None
    on_base: str = ""

    @property
    def is_finding(self) -> bool:
        return self.kind in FINDING_KINDS

    @property
    def lacks_pass(self) -> bool:
        """Whether it is the pipeline that cannot be run, and not the IR that cannot be read."""
        return self.problem in ("unknown-pass", "pass-options", "pass-setup")

    @staticmethod
    def from_json(line: dict[str, Any]) -> "Outcome":
        line = {**line, "pass_name": line["pass"],
                "culprit": Culprit.from_json(line.get("culprit"))}
        return Outcome(**{key: line[key] for key in Outcome.__dataclass_fields__ if key in line})
