"""Refuses what would let a report read or write a path, or run a program.

Pipelines nest inside options, under any quoting, so these look at all of the text and do not parse.
"""

import re

from loopfuzz.reports.passage import printable
from loopfuzz.reports.syntax import unescape

# Passes that touch files or start a toolchain even with no options.
_PASSES = re.compile(
    r"(?<![\w-])(?:snapshot-op-locations|transform-preload-library|gpu-module-to-binary"
    r"|gpu-lower-to-\w+-pipeline|test-lower-to-nvvm|(?:test-)?gpu-to-(?:cubin|hsaco)"
    r"|test-(?:vulkan|spirv-cpu)-runner-pipeline)(?![\w-])")
_OPTION = re.compile(r"""(?<![\w-])([\w-]++)["'}\s]*+=""")
# Words in the name of an option, so that those of other releases and tools are covered too.
_OPTION_WORDS = frozenset(
    "cmd command dir directory file filename files lib libs opts path paths plugin toolkit".split())
# `l` lists libraries to link; a `gpu-triple` makes the sparsifier run the GPU toolchain.
_OPTIONS = ("l", "gpu-triple")


def check_pipeline(pipeline: str, origin: str) -> str | None:
    """Why a pipeline that a report gave must not run."""
    if not pipeline.isprintable():
        return f"the pipeline at {origin} holds control characters; give --pipeline"
    if culprit := _find_culprit(pipeline):
        return (f"the pipeline at {origin} uses {culprit}, which can reach files or run programs, "
                "and a report may not do that; if you trust it, give it with --pipeline")
    return None


def check_ir(ir: str, origin: str) -> str | None:
    """A transform script can run any pass, so it is held to the rules for pipelines."""
    text = unescape(ir) if "\\" in ir else ir
    if "apply_registered_pass" in text and (culprit := _find_culprit(text)):
        return (f"the transform script at {origin} may apply {culprit}, which can reach files or "
                "run programs; take it out of the IR, and if you trust it, give it with --pipeline")
    return None


def _find_culprit(text: str) -> str | None:
    if match := _PASSES.search(text):
        return f"the pass '{printable(match[0])}'"
    for match in _OPTION.finditer(text):
        name, is_value = match[1], text[match.start() - 1:match.start()] == "%"
        if not is_value and (name in _OPTIONS or _OPTION_WORDS & set(re.split("[-_]", name))):
            return f"the option '{printable(name)}'"
    return None
