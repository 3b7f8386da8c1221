"""Carries IR and pipelines of earlier releases forward, where the change is mechanical."""

import re
from dataclasses import replace

from loopfuzz.reports.candidate import Candidate
from loopfuzz.reports.older_forms import FORMS, OPTION_FORMS, Form
from loopfuzz.reports.renames import OPS, PASSES, PIPELINE_WORDS
from loopfuzz.reports.syntax import STRING

# A name where an op can stand. Comments and other strings match too, so that they are skipped.
_OP_NAME = (rf'//.*|"(?P<generic>[\w.]++)"(?=\()|{STRING}?'
            r'|(?:^[ \t]*+|(?<![\w$.])%[\w$.:]++ = |\{ )(?P<custom>[a-z][\w.]*+)(?! *+[=,}])')


def update_syntax(candidate: Candidate) -> Candidate:
    """The candidate in today's syntax, line for line; an equal one if there is nothing to do."""
    changes: dict[str, None] = {}

    def rename_op(match: re.Match[str]) -> str:
        old = match["generic"] or match["custom"] or ""
        # A generic op with no dialect is some test's own, except for the old function op.
        is_foreign = match["generic"] and "." not in old and old != "func"
        new = None if is_foreign else OPS.get(old) or OPS.get(old.removeprefix("std."))
        if not new:
            return match[0]
        changes[f"{old} to {new}"] = None
        before, _, after = match[0].rpartition(old)
        return before + new + after

    def rename_pass(match: re.Match[str]) -> str:
        old = match[0]
        new = PASSES.get(old) or PIPELINE_WORDS.get(old)
        changes.update({f"{old} to {new}": None} if new else {})
        return new or old

    def rewrite(text: str, forms: list[Form]) -> str:
        for change, pattern, replacement in forms:
            before, text = text, re.sub(pattern, replacement, text, flags=re.M)
            changes.update({change: None} if text != before else {})
        return text

    ir = re.sub(_OP_NAME, rename_op, candidate.ir, flags=re.M)
    pipeline = re.sub(r"(?<![\w.=-])(?!module=)[\w.-]++", rename_pass, candidate.pipeline)
    ir, pipeline = rewrite(ir, FORMS), rewrite(pipeline, OPTION_FORMS)
    if not changes:
        return candidate
    note = f"carried forward from older syntax: {', '.join(changes)}"
    return replace(candidate, ir=ir, pipeline=pipeline, notes=(*candidate.notes, note))
