"""With no change to compare, the gate fails on whatever the regressions do not know."""

import sys
from dataclasses import replace

from loopfuzz.campaign.folder import Campaign
from loopfuzz.campaign.fuzzing import Plan
from loopfuzz.campaign.triage import SECONDS_PER_REDUCTION, triage
from loopfuzz.cases import case_tool, passes
from loopfuzz.cases.outcome import Outcome
from loopfuzz.console.status import say, status_line
from loopfuzz.gate.result import GateResult
from loopfuzz.gate.work import Work, fuzz_until
from loopfuzz.regressions.known import Regression
from loopfuzz.regressions.lit_runs import run_copies


def _run_regressions(work: Work, result: GateResult, campaign: Campaign) -> None:
    tests = [test.relative_to(work.regressions) for test in work.cases_in(work.regressions)]
    say(f"Running {len(tests)} regressions")
    if not tests:
        return
    for run in run_copies(work.regressions, tests, campaign.folder / "tests", work.jobs):
        if run.code in ("PASS", "UNSUPPORTED"):
            continue
        test = work.regressions / run.test
        outcome = case_tool.check(work.as_case(test).read_text(errors="replace"))
        if run.code in ("XFAIL", "XPASS"):
            for signature in Regression.read(test).open_signatures[:1]:
                result.add(result.fixed if run.code == "XPASS" else result.still_open,
                           replace(outcome, kind=signature.partition(":")[0], signature=signature),
                           regression=test)
        else:
            result.add(result.new, replace(
                outcome, kind=outcome.kind if outcome.is_finding else "failed-test",
                signature=f"{test.name} fails", detail=run.output), regression=test)


def _run_corpus(work: Work, result: GateResult, campaign: Campaign) -> None:
    entries = work.corpus_entries()
    say(f"Running {len(entries)} corpus entries")
    result.executions += len(entries)
    for outcome in case_tool.check_files(entries, quick=True):
        if outcome.is_finding and not campaign.find(outcome.signature):
            reduced = case_tool.reduce(outcome.case, seconds=SECONDS_PER_REDUCTION)
            if reduced.is_finding:
                campaign.add(reduced, 0)


def gate_own_tree(work: Work, result: GateResult) -> None:
    campaign = Campaign(work.scratch / "campaign", work.regressions)
    _run_regressions(work, result, campaign)
    _run_corpus(work, result, campaign)
    if work.seconds > 0:
        plan = Plan(passes.by_target(work.passes), work.seconds, work.jobs, work.seed, work.corpus)
        fuzz_until(campaign, plan, lambda: False)
        with status_line(sys.stderr) as show:
            triage(campaign, work.jobs, lambda: False,
                   lambda done, total: show(f"Reducing: {done} of {total}"))
    result.count_fuzzing(campaign.summary)
    for finding in campaign.summary.findings:
        outcome = Outcome.from_json(
            {**finding, "case": (campaign.folder / finding["case"]).read_text(encoding="utf-8")})
        if known := result.known.get(finding["signature"]):
            result.add(result.still_open, outcome, regression=known.path)
        else:
            result.add(result.new, outcome, is_open=True)
    if crashes := campaign.summary.internal_errors:
        result.notes.append(f"loopfuzz itself crashed in {len(crashes)} ways, which is no fault "
                            "of MLIR; `loopfuzz fuzz` keeps such cases.")
