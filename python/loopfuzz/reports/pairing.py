"""Decides which programs of a report to run, and with which pipelines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby, islice

from loopfuzz import limits
from loopfuzz.errors import UserError
from loopfuzz.reports.candidate import Candidate, essence
from loopfuzz.reports.commands import Command, find_commands, find_mentions
from loopfuzz.reports.dumps import find_dumps
from loopfuzz.reports.named_passes import find_named_passes, names_in
from loopfuzz.reports.passage import Passage
from loopfuzz.reports.programs import Program, find_programs
from loopfuzz.reports.safety import check_ir, check_pipeline

MAX_CANDIDATES = 10_000
# These bound the work on a report that holds little else than commands, or than a log.
_MAX_COMMANDS = 1000
_MAX_LOOSE_PIECES = 100
_TRANSFORM_SCRIPT = re.compile(r'^[ \t]*+"?transform\.(?:named_)?sequence\b', re.M)
_EXAMPLE = "--pipeline 'affine-loop-tile{tile-size=4},canonicalize'"


def find_candidates(name: str, passages: list[Passage], pipeline: str | None,
                    needs_pipeline: bool) -> list[Candidate]:
    if pipeline is not None and not essence(pipeline):
        raise UserError(f"--pipeline names no pass; write it as in {_EXAMPLE}")
    report = _Report(passages)
    programs, notes = report.choose_programs()
    if not programs:
        raise UserError(f"{name} has no IR in {_extent(passages)}: "
                        "put the IR in a .mlir file, and give that with --pipeline")

    pairs = list(islice(report.pair(programs, pipeline, needs_pipeline), MAX_CANDIDATES + 1))
    if not pairs:
        gaps = "".join(f"\nAlso, {program.problem}" for program in programs[:3] if program.problem)
        raise UserError(f"{name} has IR at {programs[0].origin} but no pipeline: nothing in it "
                        f"names a pass to run. Give one, as in {_EXAMPLE}{gaps}")
    if len(pairs) > MAX_CANDIDATES or pipeline is None and len(report.commands) > _MAX_COMMANDS:
        raise UserError(f"{name} has more than the limit of {_MAX_COMMANDS} commands or "
                        f"{MAX_CANDIDATES} candidates: divide it, or give one --pipeline")

    pairs.sort(key=lambda pair: (pair[1].is_optional, pair[0]))
    candidates = [candidate for _, candidate in pairs]
    candidates[0] = replace(candidates[0], notes=(*candidates[0].notes, *notes))
    return candidates


def _extent(passages: list[Passage]) -> str:
    last = max((passage.numbers[-1] for passage in passages), default=0)
    return f"lines 1-{last}" if passages and not passages[0].label else "any of its parts"


def _distinct(commands: Iterable[Command]) -> list[Command]:
    first: dict[str, Command] = {}
    for command in commands:
        if command.passes or command.problem:
            first.setdefault(command.passes, command)
    return list(first.values())


class _Report:
    def __init__(self, passages: list[Passage]) -> None:
        self.passages = passages
        self.commands = list(islice(
            (command for passage in passages for command in find_commands(passage)),
            _MAX_COMMANDS + 1))
        self._borrowed: list[Command] | None = None
        self.dumps = {passage: find_dumps(passage) for passage in passages}
        # The header over each dump's first line, as a position in its passage's dumps.
        self.headers = {(passage, index): position for passage, dumps in self.dumps.items()
                        for position, dump in enumerate(dumps)
                        for index in range(dump.index, dump.body + 1)}

    def choose_programs(self) -> tuple[list[Program], list[str]]:
        """What may be an input, and notes on the IR that MLIR itself marks as printed."""
        found = [program for passage in self.passages
                 for program in find_programs(passage, self._is_split(passage))]
        whole = [program for program in found if not program.is_fragment] or found
        dumped = [program for program in whole if (program.passage, program.first) in self.headers]
        written = [program for program in whole if (program.passage, program.first)
                   not in self.headers]
        inputs = written[:1] + [program for program in written[1:] if not program.is_quoted]
        if all(program.problem for program in inputs):
            # The last pass of a log is the one that failed.
            feeding = [program for program in reversed(dumped) if self._next_pass(program)]
            inputs += feeding or ([] if inputs else dumped[:1])

        loose = (program for program in found if program.is_fragment and not program.is_quoted
                 and (program.passage, program.first) not in self.headers)
        distinct: dict[tuple[str, ...], Program] = {}
        for program in inputs + list(islice(loose, _MAX_LOOSE_PIECES)):
            passes = program.pipeline or self._next_pass(program) or ""
            distinct.setdefault((passes, *program.ir.split()), program)
        taken = set(inputs)
        outputs = [program.origin for program in whole if program not in taken]
        notes = [f"taken for output, and not run: {'; '.join(outputs[:5])}"] if outputs else []
        return list(distinct.values()), notes

    def _is_split(self, passage: Passage) -> bool:
        commands = [command for command in self.commands if command.passage is passage]
        return not commands or any("split-input-file" in c.switches for c in commands)

    def _next_pass(self, program: Program) -> str | None:
        """For a dump, the pass that ran on it."""
        position = self.headers.get((program.passage, program.first))
        if position is None:
            return None
        dumps = self.dumps[program.passage]
        position += not dumps[position].is_before
        return dumps[position].pipeline if position < len(dumps) else None

    def pair(self, programs: list[Program], pipeline: str | None,
             needs_pipeline: bool) -> Iterator[tuple[int, Candidate]]:
        """Each candidate, after the rank of its pipeline among its program's."""
        has_whole = not all(program.is_fragment for program in programs)
        for program in programs:
            commands = [Command(program.passage, program.first, pipeline)] if pipeline else (
                self._commands_for(program) or self._borrow_commands(programs))
            if not commands and not needs_pipeline:
                commands = [Command(program.passage, program.first, "")]
            others = [] if pipeline or program.pipeline else self._other_passes(program, commands)
            for rank, command in enumerate(commands + others):
                yield rank, self._to_candidate(
                    program, command, trusted=bool(pipeline),
                    is_optional=rank >= len(commands) or has_whole and program.is_fragment)

    def _borrow_commands(self, programs: list[Program]) -> list[Command]:
        """For a program with no pipeline, those of the report's other programs."""
        if self._borrowed is None:
            self._borrowed = _distinct(
                command for program in programs for command in self._commands_for(program))
        return self._borrowed

    def _other_passes(self, program: Program, commands: list[Command]) -> list[Command]:
        """A report may spell out the harmless command, and only name the pass that fails."""
        if not program.passage.is_prose:
            return []
        covered = names_in(",".join(command.pipeline for command in commands))
        return [command for command in self._named if not names_in(command.pipeline) <= covered]

    def _commands_for(self, program: Program) -> list[Command]:
        return next(filter(None, map(_distinct, self._sources(program))), [])

    def _sources(self, program: Program) -> Iterator[Iterable[Command]]:
        """Where a pipeline may come from, surest first. The first source that has one counts."""
        passage = program.passage
        yield [Command(passage, program.pipeline_index, program.pipeline)]

        near = [command for command in self.commands if command.passage is passage]
        comments = [command for command in near if command.is_comment]
        own = [command for command in comments if program.first <= command.index <= program.last]
        loose = [command for command in near + self.commands if not command.is_comment]
        dumped = Command(passage, max(program.first - 1, 0), self._next_pass(program) or "")
        yield [dumped, *(comments if passage.is_ir else own or comments), *loose]

        yield self._dump_pipelines
        if _TRANSFORM_SCRIPT.search(program.ir):
            yield [Command(passage, program.first, "transform-interpreter",
                           notes=("no command is given, but the IR holds a transform script",))]
        yield self.commands
        yield self._mentions + self._named

    @cached_property
    def _dump_pipelines(self) -> list[Command]:
        commands = []
        for passage, dumps in self.dumps.items():
            # A pass has a header for each function, and may have one before and one after.
            passes = [name for name, _ in groupby(dump.pipeline for dump in dumps)]
            if passes:
                commands.append(Command(passage, dumps[0].index, ",".join(passes), notes=(
                    "no command is given, so the passes are those of the IR Dump headers",)))
        return commands

    @cached_property
    def _mentions(self) -> list[Command]:
        found = (command for passage in self.passages for command in find_mentions(passage))
        note = "no command is given, so the passes are flags that the text mentions"
        return [replace(command, notes=(*command.notes, note))
                for command in islice(found, _MAX_COMMANDS) if not command.problem]

    @cached_property
    def _named(self) -> list[Command]:
        found = (command for passage in self.passages for command in find_named_passes(passage))
        return _distinct(islice(found, _MAX_COMMANDS))

    def _to_candidate(self, program: Program, command: Command, trusted: bool,
                      is_optional: bool) -> Candidate:
        unsafe = None if trusted else check_pipeline(command.pipeline, command.origin)
        too_long = (f"the pipeline is longer than the limit of {limits.PIPELINE_BYTES} bytes"
                    if len(command.pipeline.encode(errors="replace")) > limits.PIPELINE_BYTES
                    else None)
        return Candidate(
            ir=program.ir, line=program.passage.numbers[program.first], origin=program.origin,
            pipeline=command.pipeline, pipeline_origin="--pipeline" if trusted else command.origin,
            tool=command.tool, notes=command.notes, is_block=program.passage.is_prose,
            is_partial=program.is_fragment or bool(program.problem), is_optional=is_optional,
            problem=(program.problem or too_long or unsafe or command.problem
                     or check_ir(program.ir, program.origin)))
