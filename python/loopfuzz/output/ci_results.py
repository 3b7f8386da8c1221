"""Findings in the formats that CI services read: JUnit XML, and Markdown for a job's summary."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from loopfuzz.campaign.folder import Finding
from loopfuzz.files import write_whole

# These keep a summary well under the 1 MiB that GitHub shows.
_MAX_LISTED = 100
_MAX_DETAIL = 1500

_NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def _write(path: Path, name: str, **values: object) -> None:
    # Jinja is slow to import, and most runs ask for neither file.
    from loopfuzz.output.rendering import template

    write_whole(path, _NOT_IN_XML.sub("\ufffd", template(name).render(values)))


def write_junit(path: Path, findings: Sequence[Finding], gaps: Sequence[str] = ()) -> None:
    """A new finding is a failure, a known one is skipped, and what was not tested is an error."""
    _write(path, "junit.xml", findings=findings, gaps=gaps)


def write_markdown(path: Path, title: str, findings_by_heading: Mapping[str, Sequence[Finding]],
                   gaps: Sequence[str] = ()) -> None:
    """The title and the headings are Markdown. Only new findings show their evidence."""
    _write(path, "summary.md", title=title, sections=findings_by_heading, gaps=gaps,
           max_listed=_MAX_LISTED, max_detail=_MAX_DETAIL)


def write_for_campaign(junit: Path | None, markdown: Path | None, executions: int,
                       findings: Sequence[Finding], gaps: Sequence[str]) -> None:
    if junit:
        write_junit(junit, findings, gaps)
    introduced = [finding for finding in findings if finding.get("introduced")]
    if markdown:
        write_markdown(markdown, f"loopfuzz: {executions:,} executions", {
            **({"Introduced findings": introduced} if introduced else {}),
            "New findings": [finding for finding in findings
                             if not finding["known"] and not finding.get("introduced")],
            "Known findings": [finding for finding in findings if finding["known"]]}, gaps)
