"""Turns the arguments of one mlir-opt into passes."""

import re
from dataclasses import dataclass, field

from loopfuzz.reports.passage import printable

# mlir-opt's flags that are not passes, of this and earlier releases. Any other flag counts as a
# pass, so that one that is unknown is reported and never passed over.
_TAKES_VALUE = re.compile(
    r"o|debug-only|debug-counter|load-(?:pass|dialect)-plugin|irdl-file|(?:log|profile)-actions-to"
    r"|log-mlir-actions-filter|emit-bytecode-version|output-split-marker|remarks?-(?:format|policy"
    r"|output-file|filter[\w-]*)|(?:mlir-)?(?:print-ir-(?:after|before|tree-dir)"
    r"|pass-pipeline-crash-reproducer|generate-reproducer|[\w-]+-if-larger)")
_NOT_A_PASS = re.compile(
    r"mlir-[\w-]+|debug|h|help(?:-\w+)*|version|color|stats|time-passes"
    r"|allow-unregistered-dialects?|verify-(?:diagnostics|each|roundtrip|region-info)"
    r"|split-input-file|run-reproducer"
    r"|no-implicit-module|emit-bytecode|elide-resource-data-from-bytecode|dump-pass-pipeline"
    r"|show-dialects|list-passes|print-ir-[\w-]+|print-(?:op-generic|debuginfo|all-options|options)"
    r"|pass-(?:timing|statistics)(?:-display)?|pass-pipeline-local-reproducer|disable-threading"
    r"|disable-pass-threading|disable-symbolication|json")
# Every lit test has these, and they change nothing that loopfuzz does.
_UNREMARKABLE = ("split-input-file", "verify-diagnostics", "run-reproducer", "allow-unregistered")
_PIPELINE_FLAGS = ("pass-pipeline", "p", "pipeline")

FLAG = re.compile(r"--?([a-zA-Z][\w.-]*+)(?:=(.*)|(\{.*\}))?", re.S | re.A)
_OPTION = re.compile(r"[a-zA-Z][\w-]*+=")
_HIDES_FLAGS = re.compile(
    r"@.|(?:%\{|%(?=\w++%)|\$[{(]?(?>(?:env:)?))(?!\w*(?:file|in|src|test|mlir|ir))[a-z_]", re.I)


@dataclass
class Arguments:
    passes: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    output: str | None = None
    ignored: list[str] = field(default_factory=list)
    switches: set[str] = field(default_factory=set)
    problem: str | None = None


def read_arguments(words: list[str]) -> Arguments:
    result = Arguments()
    # PowerShell's `--%` only stops its own parsing.
    rest = [word for word in reversed(words) if word != "--%"]
    while rest:
        word = rest.pop()
        flag = FLAG.fullmatch(word)
        if not flag:
            if _HIDES_FLAGS.match(word) or re.match(r"--?[^\s-]", word):
                result.problem = f"cannot tell which passes '{printable(word)}' stands for"
            result.inputs.append(word)
            continue
        name, value = flag[1], flag[2] if flag[3] is None else flag[3]
        takes_value = name in _PIPELINE_FLAGS or _TAKES_VALUE.fullmatch(name)
        if takes_value and value is None:
            value = rest.pop() if rest and not FLAG.fullmatch(rest[-1]) else ""
        if name in _PIPELINE_FLAGS:
            result.passes.append(value.strip("\"' "))
        elif takes_value or _NOT_A_PASS.fullmatch(name):
            result.switches.add(name)
            result.output = value if name == "o" else result.output
            if not name.startswith(_UNREMARKABLE):
                result.ignored.append(printable(word.partition("=")[0]))
        else:
            # A crash log prints the arguments without the quotes that held options together.
            options = [value or ""]
            while rest and _OPTION.match(rest[-1]):
                options.append(rest.pop())
            text = " ".join(options).strip()
            if text.startswith("{") and text.endswith("}"):
                text = text[1:-1]
            result.passes.append(f"{name}{{{text}}}" if text else name)
    return result
