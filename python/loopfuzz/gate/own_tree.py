"""With no change to compare, the gate fails on whatever the regressions do not know."""

import sys
from dataclasses import replace

from loopfuzz.campaign.folder import Campaign
from loopfuzz.campaign.fuzzing import Plan
from loopfuzz.campaign.triage import SECONDS_PER_REDUCTION, triage
from loopfuzz.cases import case_tool, passes
from loopfuzz.cases.outcome import Outcome
from loopfuzz.console.status import say, status_line
from loopfuzz.gate.verdict import Verdict
from loopfuzz.gate.work import Work, fuzz_until
from loopfuzz.regressions.known import Regression
from loopfuzz.regressions.lit_runs import run_copies


def _run_regressions(work: Work, verdict: Verdict, campaign: Campaign) -> None:
    tests = [test.relative_to(work.regressions) for test in work.cases_in(work.regressions)]
    say(f"Running {len(tests)} regressions")
    if not tests:
        return
    for result in run_copies(work.regressions, tests, campaign.folder / "tests", work.jobs):
        if result.code in ("PASS", "UNSUPPORTED"):
            continue
        test = work.regressions / result.test
        outcome = case_tool.check(work.as_case(test).read_text(errors="replace"))
        if result.code in ("XFAIL", "XPASS"):
            for signature in Regression.read(test).open_signatures[:1]:
                verdict.add(verdict.fixed if result.code == "XPASS" else verdict.still_open,
                            replace(outcome, kind=signature.partition(":")[0], signature=signature),
                            regression=test)
        else:
            verdict.add(verdict.new, replace(
                outcome, kind=outcome.kind if outcome.is_finding else "failed-test",
                signature=f"{test.name} fails", detail=result.output), regression=test)


def _run_corpus(work: Work, verdict: Verdict, campaign: Campaign) -> None:
    entries = work.corpus_entries()
    say(f"Running {len(entries)} corpus entries")
    verdict.executions += len(entries)
    for outcome in case_tool.check_files(entries, quick=True):
        if outcome.is_finding and not campaign.find(outcome.signature):
            reduced = case_tool.reduce(outcome.case, seconds=SECONDS_PER_REDUCTION)
            if reduced.is_finding:
                campaign.add(reduced, 0)


def gate_own_tree(work: Work, verdict: Verdict) -> None:
    campaign = Campaign(work.scratch / "campaign", work.regressions)
    _run_regressions(work, verdict, campaign)
    _run_corpus(work, verdict, campaign)
    if work.seconds > 0:
        plan = Plan(passes.by_target(work.passes), work.seconds, work.jobs, work.seed, work.corpus)
        fuzz_until(campaign, plan, lambda: False)
        with status_line(sys.stderr) as show:
            triage(campaign, work.jobs, lambda: False,
                   lambda done, total: show(f"Reducing: {done} of {total}"))
    verdict.count_fuzzing(campaign.summary)
    for finding in campaign.summary.findings:
        outcome = Outcome.from_json(
            {**finding, "case": (campaign.folder / finding["case"]).read_text(encoding="utf-8")})
        if known := verdict.known.get(finding["signature"]):
            verdict.add(verdict.still_open, outcome, regression=known.path)
        else:
            verdict.add(verdict.new, outcome, is_open=True)
    if crashes := campaign.summary.internal_errors:
        verdict.notes.append(f"loopfuzz itself crashed in {len(crashes)} ways, which is no fault "
                             "of MLIR; `loopfuzz fuzz` keeps such cases.")
