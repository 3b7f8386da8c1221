"""Reads regressions, and what a folder of them knows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.cases import case_tool
from loopfuzz.regressions import lit_text

RIGHT_BEHAVIOUR = {
    "crash": "must transform this input or decline it, and not crash",
    "invalid-ir": "must leave IR that verifies, prints and parses back",
    "miscompile": "must keep what this input computes",
    "hang": "must end in time and memory that fit this input",
    "nondeterministic": "must give this input the same output every time",
    "missed-raise": "must raise these accesses, however their indices are spelled",
}
# A test without this line has the signatures of the first scheme.
CURRENT_SCHEME = "// SIGNATURES: 2"
_STATE = re.compile(r"^// ON (\d+): *(open|passes|hidden)(?: as (.*))?", re.M)
# The first pass, past the ops that nest it, in a reproducer, a comment or a RUN line.
_FIRST_PASS = re.compile(
    r"""(?:(?<![\w-])pipeline: |--(?:pass-)?pipeline[= ])['"]?(?:[\w.]+\()*(\w[\w-]*)""")
_renew = cache(case_tool.renew_signatures)


def _may_have_become(line: str, signature: str) -> bool:
    """Spares most regressions their renewal, which takes a reduction."""
    if line.startswith("crash: "):
        return line.startswith(f"{signature} in ")
    kind, _, rest = line.partition(": ")
    return signature.startswith((f"{kind}: {rest.partition(': ')[0]}: ", f"{kind}: canonicalize: "))


@dataclass(frozen=True)
class State:
    """What a test does on one version of MLIR: `open`, `passes`, or `hidden` if none can tell."""

    word: str
    # The signature that it has there, if no OPEN line lists that.
    signature: str = ""

    def __str__(self) -> str:
        return self.word + (f" as {lit_text.as_prose(self.signature)}" if self.signature else "")

    def as_line(self, version: int) -> str:
        return f"// ON {version}: {self}"


@dataclass(frozen=True)
class Regression:
    path: Path
    # Empty if the test names no pipeline.
    pass_name: str
    open_signatures: list[str]
    has_first_scheme: bool
    # What campaigns of an earlier loopfuzz call this fault.
    former_signatures: list[str]
    causes: list[str]
    upstream: list[str]
    fixes: list[str]
    # Whether its own case showed a miscompile, fixed or not.
    is_about_wrong_code: bool
    # By major version.
    states: dict[int, State]
    # Whether its RUN line has --opt, and whether it has --patch.
    needs_tool: bool
    needs_patch: bool

    @staticmethod
    def read(path: Path) -> "Regression":
        text = path.read_text(encoding="utf-8-sig", errors="replace")

        def values(keyword: str) -> list[str]:
            return [value.strip() for value in re.findall(f"^// {keyword}:(.*)", text, re.M)]

        # They are compared as they would be written today.
        signatures, former = (list(map(lit_text.as_prose, values(keyword)))
                              for keyword in ("OPEN", "WAS OPEN"))
        is_about_wrong_code = (RIGHT_BEHAVIOUR["miscompile"] in text
                               or "".join(signatures + former).startswith("miscompile:"))
        flags = re.findall(r" (--opt|--patch)[ =]", " ".join(values("RUN")))
        first_pass = _FIRST_PASS.search(text)
        return Regression(path, first_pass[1] if first_pass else "", signatures,
                          CURRENT_SCHEME not in map(str.rstrip, text.split("\n")),
                          former if signatures else [], values("CAUSE"), values("UPSTREAM"),
                          values("FIX"), is_about_wrong_code,
                          {int(version): State(word, signature.strip())
                           for version, word, signature in _STATE.findall(text)},
                          "--opt" in flags, "--patch" in flags)

    def state_on(self, version: int) -> State | None:
        """A version is like the nearest earlier one that is recorded. None if there is none."""
        if not self.states:
            return State("open")
        earlier = [recorded for recorded in self.states if recorded <= version]
        return self.states[max(earlier)] if earlier else None

    @property
    def needs_instrumentation(self) -> bool:
        """Without assertions and sanitizers, such a fault may do anything or nothing."""
        return "".join(self.open_signatures).startswith("crash:")

    @property
    def shows_on_built_in(self) -> bool:
        """Whether the built-in MLIR can witness that a case has this fault."""
        state = self.state_on(mlir_of().major)
        return (state is not None and state.word == "open"
                and (mlir_of().is_instrumented or not self.needs_instrumentation))

    def renew_signatures(self) -> list[str]:
        """The OPEN lines, and what they stand for today."""
        return _renew(self.path) if self.has_first_scheme else self.open_signatures

    def lists(self, signature: str) -> bool:
        signature = lit_text.as_prose(signature)
        return signature in self.open_signatures or (
            self.has_first_scheme
            and any(_may_have_become(line, signature) for line in self.open_signatures)
            and signature in self.renew_signatures())


@dataclass(frozen=True)
class Match:
    """A regression with a finding's signature. Unless the finding is known, it may be related."""

    regression: Regression
    is_known: bool

    def describe(self) -> str:
        regression = self.regression
        if not self.is_known:
            return f"new:       it may be related to {regression.path}, which has its signature"
        return "\n".join([f"known as:  {regression.path}",
                          *(f"cause:     {cause}" for cause in regression.causes),
                          *(f"upstream:  {issue}" for issue in regression.upstream),
                          *(f"fix:       {fix}" for fix in regression.fixes)])


class Known(Mapping[str, Regression]):
    """The regression of each signature that is recorded as open on this build's MLIR."""

    def __init__(self, regressions: Iterable[Regression] = ()) -> None:
        self._listed: dict[str, Regression] = {}
        self._of_first_scheme: list[Regression] = []
        self._of_tools: list[Regression] = []
        for regression in regressions:
            self.add(regression)

    def add(self, regression: Regression) -> None:
        state = regression.state_on(mlir_of().major)
        if not state or state.word == "passes":
            return
        if state.signature:
            self._listed.setdefault(state.signature, regression)
        for signature in regression.former_signatures + regression.open_signatures:
            self._listed[signature] = regression
        if regression.has_first_scheme:
            self._of_first_scheme.append(regression)
        if regression.needs_tool:
            self._of_tools.append(regression)

    def match(self, signature: str, *, fails_on_built_in: bool, is_on_tool: bool,
              is_introduced: bool = False) -> Match | None:
        """A case that passes where a regression's fault is present has another fault."""
        if not (regression := self.get(signature)):
            return None
        if fails_on_built_in:
            return Match(regression, not is_introduced)
        # The built-in MLIR cannot witness the fault of a tool, and such a fault excuses no patch.
        if is_on_tool:
            regression = next((test for test in self._of_tools if test.lists(signature)),
                              regression)
        needs_no_witness = is_on_tool if regression.needs_tool else not regression.shows_on_built_in
        return Match(regression, needs_no_witness and not is_introduced)

    def __getitem__(self, signature: str) -> Regression:
        if listed := self._listed.get(lit_text.as_prose(signature)):
            return listed
        for regression in self._of_first_scheme:
            if regression.lists(signature):
                return regression
        raise KeyError(signature)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)


def list_tests(folder: Path) -> list[Path]:
    """By name, so that the order is the same whether or not the folder is grouped by pass."""
    return sorted(folder.rglob("*.mlir"), key=lambda test: (test.name, test))


def read_known(folder: Path) -> Known:
    return Known(map(Regression.read, list_tests(folder)))
