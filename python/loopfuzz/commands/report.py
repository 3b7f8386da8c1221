"""loopfuzz report: one HTML page for one or more campaigns."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from loopfuzz.builds import installation
from loopfuzz.campaign import judging
from loopfuzz.campaign.folder import Summary, is_finished, is_known, try_on_built_in
from loopfuzz.campaign.merging import distinct_findings
from loopfuzz.commands import options
from loopfuzz.coverage import pass_lines
from loopfuzz.errors import UserError
from loopfuzz.files import write_whole
from loopfuzz.output import ci_results
from loopfuzz.output.page import is_own_page, render_page
from loopfuzz.regressions.known import read_known


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR",
                        help="a campaign's folder; report.html goes into the first")
    parser.add_argument("--coverage", action="store_true",
                        help="show which lines of each pass the cases reach; the first time, this "
                             "compiles the passes for some minutes")
    options.add_jobs(parser)
    options.add_fail_on_new(parser)
    options.add_ci_results(parser)
    options.add_regressions(parser)


def run(arguments: Namespace) -> int:
    if arguments.coverage:
        installation.continue_in_full_build()
    options.note_if_missing("--regressions", arguments.regressions)
    folders = {folder.resolve(): folder for folder in arguments.folders}.values()
    summaries = {folder: Summary.read(folder) for folder in folders}
    page = arguments.folders[0] / "report.html"
    if os.path.lexists(page) and not is_own_page(page):
        raise UserError(f"{page} was not written by loopfuzz: move it, or name another campaign "
                        "first")
    known = read_known(arguments.regressions)
    for folder, summary in summaries.items():
        try_on_built_in(folder, summary)
    located = distinct_findings(summaries)
    findings = []
    for folder, finding in located:
        finding["known"] = is_known(finding, known)
        findings.append(finding.copy())
        findings[-1]["test"] = str(folder / finding["test"])
    unfinished = [folder for folder, part in summaries.items() if not is_finished(folder, part)]

    reach = None
    if arguments.coverage:
        reach = pass_lines.measure(pass_lines.cases_of(summaries),
                                   {name for part in summaries.values() for name in part.passes},
                                   arguments.jobs)
        print(f"{reach.cases:,} cases reach {reach.total.share:.1%} of the "
              f"{len(reach.total.counted):,} lines of {len(reach.passes)} passes")

    gaps = judging.find_gaps(list(summaries.values()))
    write_whole(page, render_page(page.parent, summaries, located, known, unfinished, reach))
    executions = sum(part.executions for part in summaries.values())
    ci_results.write_for_campaign(arguments.junit, arguments.markdown, executions, findings, gaps)
    new = sum(not finding["known"] for finding in findings)
    print(f"{len(findings)} findings, {new} of them new, in {page}")
    return judging.conclude(
        arguments.fail_on_new, new, gaps,
        f"cannot tell yet whether {unfinished[0]} has a new finding: finish it with "
        "`loopfuzz fuzz --time 0 --out` and that folder" if unfinished else "")
