"""Finds the commands in a passage, and the pipeline that each one runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from loopfuzz.reports.candidate import essence
from loopfuzz.reports.flags import Arguments, read_arguments
from loopfuzz.reports.passage import FENCE, Passage
from loopfuzz.reports.syntax import starts_ir
from loopfuzz.reports.words import depth, has_open_quote, read_words, straighten

_TOOL = re.compile(
    r"""(?:(?<![\w.+-])(?P<name>\w[\w.+-]{0,60}?-opt(?:-\d+)?)(?:\.exe)?["']?
         | \$\{?\w{0,30}OPT\}?"?
         | \b(?P<own>loopfuzz)\ (?:repro|reduce)
         | //\ configuration: )(?=\s)""", re.X | re.A)
_PIPED_TOOL = re.compile(rf"""\s*+(?:tee\s[^|]*+\|\s*+)?(?:not\s+)?["']?(?:\S*[/\\])?
                              (?:{_TOOL.pattern})""", re.X | re.A)
_HINT = re.compile(r"-opt|OPT|loopfuzz|configuration:|RUN:|DEFINE:")
_MENTION = re.compile(r"(?:(?<![^\s(\"'])--|(?<=`)--?|(?<![^\s(])-(?=\w+-\w))[a-z]{3}")
# A comment's start, or the prompt with which a shell asks for the rest of a command.
_LEAD = re.compile(r"\s*+(?://++\s*+(?:(?:RUN|(?:RE)?DEFINE):)?|(?:More\?|d?quote>|#)(?=\s))?")
_DEFINITION = re.compile(r"\s*+//\s*+(?:RE)?DEFINE:\s*+(%\{[\w:-]++\})\s*+=")
_SUBSTITUTION = re.compile(r"%\{[\w:-]++\}")
_WRAPPED = re.compile(r"\s*+(?:--?[a-z]\w++[\w-]*+(?:=|\s*+$|\s++[-|\\%])|\|\s*+\S*-opt\s)")
_OPTIONS_GO_ON = re.compile(r"""[a-z][\w-]*+(?:=|$)|[\w-]*+["'](?!\w)""")
_MAX_EXPANSION = 1 << 16
_MAX_JOINED_LINES = 500
_MAX_QUOTED = 4000


@dataclass(frozen=True, eq=False)
class Command:
    passage: Passage
    # The index of its first line.
    index: int
    # Empty if the command runs no pass.
    pipeline: str
    tool: str | None = None
    switches: frozenset[str] = frozenset()
    notes: tuple[str, ...] = ()
    problem: str | None = None

    @property
    def origin(self) -> str:
        return self.passage.place(self.index)

    @cached_property
    def passes(self) -> str:
        return essence(self.pipeline)

    @cached_property
    def is_comment(self) -> bool:
        return self.passage.lines[self.index].lstrip().startswith("//")


def find_commands(passage: Passage) -> Iterator[Command]:
    # The stages that wrote each file, since a later command may go on from there.
    written: dict[str, list[Arguments]] = {}
    for index, text in _logical_lines(passage):
        position = 0
        while match := _TOOL.search(text, position):
            tool, stages = match["name"] or match["own"], []
            while match:
                words, ending, position = read_words(text, match.end())
                stages.append(read_arguments(words))
                match = _PIPED_TOOL.match(text + " ", position) if ending in ("|", "|&") else None
            earlier = [written[name] for name in stages[0].inputs if name in written]
            stages = earlier[0] + stages if earlier else stages
            if stages[-1].output and len(stages) < _MAX_JOINED_LINES:
                written[stages[-1].output] = stages
            yield _to_command(passage, index, tool, stages)


def find_mentions(passage: Passage) -> Iterator[Command]:
    """Flags that the prose names with no tool in front."""
    for index, line in enumerate([] if passage.is_ir else passage.lines):
        text, position = straighten(line), 0
        while match := _MENTION.search(text, position):
            words, _, position = read_words(text, match.start())
            yield _to_command(passage, index, None, [read_arguments(words)])


def _to_command(passage: Passage, index: int, tool: str | None,
                stages: list[Arguments]) -> Command:
    pipeline = " ".join(",".join(p for stage in stages for p in stage.passes if p).split())
    problem = next((stage.problem for stage in stages if stage.problem), None)
    if depth(pipeline):
        problem = "its brackets do not match, so it may be cut off"
    if problem:
        problem = f"the command at {passage.place(index)} is unusable: {problem}; give --pipeline"
    ignored = list(dict.fromkeys(flag for stage in stages for flag in stage.ignored))
    return Command(
        passage, index, pipeline, tool, frozenset().union(*(stage.switches for stage in stages)),
        (f"ignored flags: {' '.join(ignored[:20])}",) if ignored else (), problem)


def _logical_lines(passage: Passage) -> Iterator[tuple[int, str]]:
    """The lines that may hold a command, with continuations joined and lit's DEFINEs expanded."""
    lines, end = passage.lines, 0
    definitions: dict[str, str] = {}
    for index, line in enumerate(lines):
        if index < end or not _HINT.search(line):
            continue
        if passage.is_ir and not line.lstrip().startswith("//"):
            continue
        text, end = _join(lines, index)
        if definition := _DEFINITION.match(text):
            definitions[definition[1]] = text[definition.end():].strip()
        else:
            yield index, straighten(_expand(text, definitions))


def _continues(text: str) -> bool:
    """Whether it ends as sh, cmd or PowerShell continue a line. Code in prose has two backticks."""
    return text.endswith(("\\", "^")) or text.endswith("`") and text.count("`") % 2 == 1


def _join(lines: list[str], start: int) -> tuple[str, int]:
    text, end = lines[start].rstrip(), start + 1
    last = min(len(lines), start + _MAX_JOINED_LINES)
    while end < last and lines[end] != FENCE and not starts_ir(lines[end]):
        following = _LEAD.sub("", lines[end], count=1).strip()
        if _continues(text):
            # A shell puts nothing in the break, but a page may have lost the indentation.
            gap = "" if lines[end].startswith(following) and following[:1].isalnum() else " "
            text = text[:-1] + gap + following if following else text
        elif following and (text.endswith(" |") or _WRAPPED.match(following)
                            or depth(text.partition("pass-pipeline")[2]) > 0
                            or _OPTIONS_GO_ON.match(following) and len(text) < _MAX_QUOTED
                            and has_open_quote(text)):
            text = f"{text} {following}"
        else:
            break
        end += 1
    return text[:-1] if _continues(text) else text, end


def _expand(text: str, definitions: dict[str, str]) -> str:
    """lit substitutes the latest definition first, each once."""
    for name in reversed(definitions) if _SUBSTITUTION.search(text) else ():
        if text.count(name) * len(definitions[name]) + len(text) < _MAX_EXPANSION:
            text = text.replace(name, definitions[name])
    return text
