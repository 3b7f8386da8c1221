"""The code of MLIR that a finding is blamed on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Culprit:
    # A pattern, a folder or a function.
    name: str
    file: str | None
    line: int | None
    # `stack`, `rewrite` or `coverage`.
    evidence: str
    # How it was found, and how sure that is.
    explanation: str
    # The IR around the one guilty rewrite, if there is one.
    before: str = ""
    after: str = ""

    @staticmethod
    def from_json(fields: Mapping[str, Any] | None) -> "Culprit | None":
        if not fields:
            return None
        return Culprit(**{key: fields[key] for key in fields.keys() & Culprit.__annotations__})

    def as_json(self) -> dict[str, object]:
        """For users' scripts, and so without the IR."""
        return {key: value for key, value in vars(self).items() if key not in ("before", "after")}

    @property
    def is_guess(self) -> bool:
        return self.evidence == "coverage"

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.file and self.line else self.file or ""

    def __str__(self) -> str:
        return "probably " * self.is_guess + self.name + (f" at {self.place}" if self.place else "")

    def describe(self) -> str:
        return f"culprit:   {self}\n           {self.explanation}"
