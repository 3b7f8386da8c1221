"""A campaign's folder, and the summary that records all its runs."""

import fcntl
import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, NotRequired, TypedDict

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.campaign.claim import refuse_foreign_folder, renew_lit_config
from loopfuzz.campaign.damage import set_aside, sweep_partial_files
from loopfuzz.campaign.samples import Sample, sample_files, samples_in
from loopfuzz.cases.base import as_build, fails_on_built_in
from loopfuzz.cases.case_tool import Build
from loopfuzz.cases.outcome import FINDING_KINDS, Outcome
from loopfuzz.errors import UserError
from loopfuzz.files import write_whole
from loopfuzz.regressions.known import Known, Match, read_known
from loopfuzz.regressions.writing import name_for, render_test

FORMAT = 1
_HISTORY_POINTS = 128
# Some other program's summary.json may well have a "format".
_TELLING_KEYS = {"runs", "executions", "findings"}

Finding = TypedDict("Finding", {
    "kind": str, "pass": str, "signature": str, "known": bool, "input_defined": bool,
    "first_seen_seconds": float, "ops": int, "case": str, "test": str, "detail": str,
    "output": NotRequired[str], "introduced": NotRequired[bool], "mlir": NotRequired[str],
    "culprit": NotRequired[dict[str, object] | None], "fails_on_built_in": NotRequired[bool]})


@dataclass
class Summary:
    format: int = FORMAT
    opt: str | None = None
    # The name of the campaign's copy of its --patch.
    patch: str | None = None
    # Of the last run: the built-in MLIR, and the --base.
    mlir: str | None = None
    base: str | None = None
    runs: int = 0
    # Of each run. Release 0.2.0 recorded none.
    seeds: list[int] = field(default_factory=list)
    seconds: float = 0
    executions: int = 0
    cpu_seconds: float = 0
    restart_seconds: float = 0
    edges: int = 0
    targets: dict[str, dict[str, float]] = field(default_factory=dict)
    passes: dict[str, dict[str, int]] = field(default_factory=dict)
    # The passes that the last run to ask for them has not judged, with their counts in that run.
    unjudged: dict[str, dict[str, int]] = field(default_factory=dict)
    # For each of the interpreter's rules and each pass, the executions with an excused difference.
    excused: dict[str, dict[str, int]] = field(default_factory=dict)
    unconfirmed_samples: int = 0
    internal_errors: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    # Points of [seconds, executions, edges].
    history: list[list[float]] = field(default_factory=list)

    @staticmethod
    def read(folder: Path) -> "Summary":
        path = folder / "summary.json"
        try:
            stored: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
            if stored["format"] > FORMAT:
                raise UserError(f"{folder} was written by a later loopfuzz")
            if missing := _TELLING_KEYS - stored.keys():
                raise ValueError(f"it has no '{min(missing)}'")
            # Keys may be added within a format.
            return Summary(**{key: stored[key] for key in stored.keys() & vars(Summary())})
        except FileNotFoundError:
            raise UserError(
                f"{folder} is not a campaign's folder: it has no summary.json") from None
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(f"{path} is not a campaign's summary: {error}") from error

    def record_history(self) -> None:
        """The last point is always the present, and the older ones thin out."""
        points = self.history
        if len(points) > 1 and points[-1][0] - points[-2][0] < self.seconds / _HISTORY_POINTS:
            points.pop()
        points.append([round(self.seconds, 2), self.executions, self.edges])
        if len(points) > 2 * _HISTORY_POINTS:
            del points[1:-1:2]

    def _judges(self, counts: Mapping[str, int]) -> bool:
        # Until 0.2.0 there was no count of the judged.
        judged = counts.get("judged",
                            sum(counts.get(key, 0) for key in ("changed", *FINDING_KINDS)))
        # A built-in pass has surely run without a crash, but a tool may only echo its input.
        return judged > 0 or (not self.opt and "unchanged" in counts)

    def has_judged(self, name: str) -> bool:
        return name not in self.unjudged and self._judges(self.passes.get(name, {}))

    def ask_for(self, names: Iterable[str]) -> None:
        """What earlier runs judged says nothing of today's build."""
        self.unjudged.update({name: {} for name in names})

    def count_outcomes(self, passes: Mapping[str, Mapping[str, int]]) -> None:
        add_counts(self.passes, passes)
        add_counts(self.unjudged, {name: passes[name] for name in self.unjudged if name in passes})
        self.unjudged = {name: counts for name, counts in self.unjudged.items()
                         if not self._judges(counts)}

    @property
    def is_on_built_in(self) -> bool:
        return not self.opt and not self.patch

    def outcomes(self) -> Counter[str]:
        return sum((Counter(counts) for counts in self.passes.values()), Counter())


def pending_shards(folder: Path, summary: Summary) -> Path:
    """Named after the next run, so that the one save which counts the run also marks it merged."""
    return folder / "shards" / f"run-{summary.runs + 1}"


def is_finished(folder: Path, summary: Summary) -> bool:
    """Whether the summary holds all that the campaign has found."""
    return not sample_files(folder) and not pending_shards(folder, summary).exists()


def add_counts(total: dict[str, dict[str, Any]], more: Mapping[str, Mapping[str, float]]) -> None:
    for name, counts in more.items():
        sums = total.setdefault(name, {})
        for key, count in counts.items():
            sums[key] = sums.get(key, 0) + count


def try_on_built_in(folder: Path, summary: Summary) -> None:
    """For the findings of a tool or a patch whose cases have not been tried on this MLIR yet."""
    for finding in [] if summary.is_on_built_in else summary.findings:
        is_tried = "fails_on_built_in" in finding and summary.mlir == str(mlir_of())
        if not is_tried and (path := folder / finding["case"]).exists():
            case = path.read_text(encoding="utf-8", errors="replace")
            finding["fails_on_built_in"] = fails_on_built_in(case, finding["kind"])


def passes_on_built_in(finding: Finding) -> bool:
    return not finding.get("fails_on_built_in", True)


def match_of(finding: Finding, known: Known) -> Match | None:
    return known.match(finding["signature"], fails_on_built_in=not passes_on_built_in(finding),
                       is_on_tool="mlir" not in finding,
                       is_introduced=finding.get("introduced", False))


def is_known(finding: Finding, known: Known) -> bool:
    match = match_of(finding, known)
    return match is not None and match.is_known


def preference(finding: Finding) -> tuple[bool, bool, bool, int]:
    """Of two findings with one signature, the one for which this is greater is kept."""
    return (finding.get("introduced", False), passes_on_built_in(finding),
            finding["input_defined"], -finding["ops"])


def importance(finding: Finding) -> tuple[object, ...]:
    return (not finding.get("introduced"), not finding["input_defined"],
            not passes_on_built_in(finding),
            FINDING_KINDS.index(finding["kind"]), finding["pass"], finding["signature"])


def lock(folder: Path, refusal: str) -> BinaryIO:
    """The folder is locked until the file is closed."""
    # NFS locks only a file that is open for writing.
    file = (folder / ".lock").open("ab")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        raise UserError(refusal) from None
    return file


class Campaign:
    """Holds the folder's lock for as long as it lives."""

    def __init__(self, folder: Path, known_in: Path) -> None:
        self.folder = folder
        # The patched build, if the campaign has a patch.
        self.programs: Path | None = None
        self._saved = ""
        self.samples_folder = folder / "samples"
        self.known = read_known(known_in)
        if os.path.lexists(folder / "summary.json"):
            # A folder that is refused stays as it was, without even a lock.
            Summary.read(folder)
        else:
            refuse_foreign_folder(folder)
        self.samples_folder.mkdir(parents=True, exist_ok=True)
        self._lock = lock(folder, f"another campaign is running in {folder}: wait for it, or give "
                                  "this one another --out")
        self.summary = Summary.read(folder) if (folder / "summary.json").exists() else Summary()
        try_on_built_in(folder, self.summary)
        sweep_partial_files(folder)
        renew_lit_config(folder)

    @property
    def tool(self) -> Path | None:
        return Path(self.summary.opt) if self.summary.opt else None

    @property
    def base(self) -> Build | None:
        return as_build(Path(self.summary.base)) if self.summary.base else None

    @property
    def build(self) -> Build:
        return Build(self.programs, self.tool)

    @property
    def other_build(self) -> Build | None:
        """Failures that it lacks are sampled and reduced apart, so that no old fault hides them."""
        return self.base or (None if self.summary.is_on_built_in else Build())

    def set_base(self, base: Path | None) -> None:
        """A folder can hold another build than it did, so even the same base is asked again."""
        self.summary.base = str(base) if base else None
        for finding in self.summary.findings:
            finding.pop("introduced", None)

    @property
    def shards_folder(self) -> Path:
        return pending_shards(self.folder, self.summary)

    def samples(self) -> list[Sample]:
        return samples_in(self.folder)

    def find(self, signature: str | None) -> Finding | None:
        return next((f for f in self.summary.findings if f["signature"] == signature), None)

    def _render_test(self, finding: Finding, case: str) -> str:
        needs_patch = self.summary.patch and passes_on_built_in(finding)
        return render_test(Outcome.from_json({**finding, "case": case}), self.tool,
                           f"../{self.summary.patch}" if needs_patch else None)

    def add(self, reduced: Outcome, seconds: float) -> None:
        assert reduced.signature
        name = name_for(reduced)
        finding: Finding = {
            "kind": reduced.kind, "pass": reduced.pass_name, "signature": reduced.signature,
            "known": False, "input_defined": reduced.input_defined, "first_seen_seconds": seconds,
            "ops": reduced.ops, "case": f"findings/{name}.mlir", "test": f"tests/{name}.mlir",
            "detail": reduced.detail, "output": reduced.output}
        if not self.tool:
            finding["mlir"] = str(mlir_of())
        if reduced.introduced is not None and self.summary.base:
            finding["introduced"] = reduced.introduced
        if not self.summary.is_on_built_in:
            finding["fails_on_built_in"] = fails_on_built_in(reduced.case, reduced.kind)
        self.keep(finding, reduced.case, self._render_test(finding, reduced.case))

    def _is_edited(self, finding: Finding) -> bool:
        """Whether its files are no longer as they were written, say for a CAUSE line."""
        paths = [self.folder / finding["case"], self.folder / finding["test"]]
        if not all(path.exists() for path in paths):
            return any(path.exists() for path in paths)
        case, test = (path.read_bytes().decode(errors="replace") for path in paths)
        return test != self._render_test(finding, case)

    def keep(self, finding: Finding, case: str, test: str) -> None:
        """Records a finding, or improves the one that has its signature."""
        earlier = self.find(finding["signature"])
        if earlier:
            earlier["first_seen_seconds"] = finding["first_seen_seconds"] = min(
                earlier["first_seen_seconds"], finding["first_seen_seconds"])
            if preference(earlier) >= preference(finding) or self._is_edited(earlier):
                return
            self.summary.findings.remove(earlier)
        replaced = {earlier["case"], earlier["test"]} if earlier else set()
        for name, text in (finding["case"], case), (finding["test"], test):
            path = self.folder / name
            if name not in replaced and path.exists() and path.read_bytes() != text.encode():
                set_aside(path, self.folder, "a finding needs its name")
            write_whole(path, text)
            replaced.discard(name)
        self.summary.findings.append(finding)
        if replaced:
            self.save()
            for name in replaced:
                (self.folder / name).unlink(missing_ok=True)

    def save(self) -> None:
        for finding in self.summary.findings:
            finding["known"] = is_known(finding, self.known)
        self.summary.findings.sort(key=importance)
        # Most samples change nothing, and JSON with indents is many times slower to make.
        if (state := json.dumps(vars(self.summary))) != self._saved:
            text = json.dumps(vars(self.summary), indent=1) + "\n"
            write_whole(self.folder / "summary.json", text)
            self._saved = state
