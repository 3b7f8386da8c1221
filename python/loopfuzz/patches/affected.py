"""Which sources have to be compiled again for a change."""

import os
import re
from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.patches import dependencies
from loopfuzz.patches.change import PASSES, Edit, on_disk, read_source
from loopfuzz.patches.changed_functions import changed_functions
from loopfuzz.tools import ROOT

TWO_TOOLS = ("build mlir-opt with and without the change, and run "
             "`loopfuzz gate --opt NEW --base-opt OLD`")
PATTERNS = "mlir/lib/Dialect/Arith/IR/ArithCanonicalization.td"
_REBUILT = re.compile(rf"(mlir/lib/|{PASSES}).*\.(cpp|h)|mlir/include/.*\.h|{PATTERNS}")
# A source or a library in a list: loopfuzz compiles what changed, and links all of MLIR.
_CMAKE_ITEM = re.compile(r"^\s*(\w+\.cpp|MLIR[a-zA-Z0-9]+)?\s*$\n?", re.M)
_MAX_NAMED = 5
# That a changed header brings with it. Each takes some ten seconds.
_MAX_INCLUDERS = 40


def _name_some(paths: list[str]) -> str:
    more = f" and {len(paths) - _MAX_NAMED} more" if len(paths) > _MAX_NAMED else ""
    return ", ".join(paths[:_MAX_NAMED]) + more


def _only_lists_change(edit: Edit) -> bool:
    """To drop a source from its list is to remove it."""
    old, new = (set(re.findall(r"\w+\.cpp", text or "")) for text in (edit.old, edit.new))
    return (edit.path.endswith("/CMakeLists.txt") and old <= new
            and _CMAKE_ITEM.sub("", edit.old or "") == _CMAKE_ITEM.sub("", edit.new or ""))


class Sources:
    """The changed tree."""

    def __init__(self, edits: list[Edit], source: Path, instrumented: Path, compiler: list[str],
                 jobs: int) -> None:
        """`instrumented` is the cached build of `source`, and `compiler` has that build's flags."""
        self.edits = {edit.path: edit for edit in edits if not _only_lists_change(edit)}
        self.source, self.instrumented = source, instrumented
        self.compiler, self.jobs = compiler, jobs
        self.include_folders = [word[2:] for word in compiler if word.startswith("-I")]

    def text(self, path: str) -> str:
        return (self.edits[path].new if path in self.edits
                else read_source(on_disk(self.source, path))) or ""

    def files(self, folder: str, pattern: str) -> set[str]:
        root = on_disk(self.source, folder)
        return {os.path.join(folder, path.relative_to(root)) for path in root.rglob(pattern)}

    @cached_property
    def _own_dependencies(self) -> dependencies.Dependencies:
        return {f"loopfuzz/{os.path.relpath(source, ROOT)}": files
                for source, files in dependencies.of_own_program().items()}

    @cached_property
    def _mlir_dependencies(self) -> dependencies.Dependencies:
        path_of = {os.path.realpath(self.source / path): path
                   for path in self.files("mlir/lib", "*.cpp")}
        found = dependencies.of_instrumented(self.instrumented)
        found |= dependencies.of_unbuilt(path_of.keys() - found.keys(), self.compiler, self.jobs)
        return {path: found[source] for source, path in path_of.items()}

    def _copies_of(self, path: str) -> set[str]:
        """The compiler reads a public header where it is installed."""
        name = path.removeprefix("mlir/include/")
        installed = [Path(folder, name) for folder in self.include_folders if name != path]
        return {os.path.realpath(copy) for copy in (on_disk(self.source, path), *installed)}

    def _with_new_includers(self, header: str) -> list[str]:
        """The dependencies are those of the unchanged tree, but an edit may add an include."""
        paths = [header]
        for included in paths:
            name = os.path.basename(included)
            paths += [path for path, edit in self.edits.items() if path not in paths
                      and (edit.new or "").count(name) > (edit.old or "").count(name)]
        return paths

    def _files_that_name(self, functions: Collection[str], files: set[str]) -> set[str]:
        """Any use outside a comment counts, so a namesake only costs a needless compilation."""
        use = re.compile(rf"^(?![ \t]*//).*\b({'|'.join(functions)})\b", re.M)
        edited = {copy: edit.new for edit in self.edits.values()
                  for copy in self._copies_of(edit.path)}

        def names_one(file: str) -> bool:
            text = edited.get(file) or read_source(Path(file)) or ""
            return any(name in text for name in functions) and bool(use.search(text))

        return set(filter(names_one, files))

    def _affected_by_header(self, edit: Edit) -> set[str]:
        ways_in = {copy for path in self._with_new_includers(edit.path)
                   for copy in self._copies_of(path)}
        known = self._own_dependencies | (
            {} if edit.path.startswith(PASSES) else self._mlir_dependencies)
        includers = {source: files for source, files in known.items() if ways_in & files}
        if not edit.path.startswith("mlir/include/"):
            return set(includers)
        functions = changed_functions(self.source / edit.path, edit.old or "", edit.new or "",
                                      self.compiler[1:])
        if functions is None:
            return set(includers)
        # Templates and generated code call functions of headers that they do not include.
        users = self._files_that_name(
            functions, set().union(*includers.values()) - self._copies_of(edit.path))
        return {source for source, files in includers.items() if users & files}

    def _affected_by(self, edit: Edit) -> set[str]:
        if edit.path == PATTERNS:
            return {f"{os.path.dirname(PATTERNS)}/ArithOps.cpp"}
        return {edit.path} if edit.path.endswith(".cpp") else self._affected_by_header(edit)

    def affected(self) -> list[str]:
        """The sources to compile. Refuses a change that could be built only in part."""
        if shared := [path for path in self.edits if not _REBUILT.fullmatch(path)]:
            raise UserError(
                f"cannot test a change to {_name_some(shared)}: the packaged libraries were built "
                f"without it. To test it, {TWO_TOOLS}. If the tree is another version of MLIR, "
                "give the change alone as --patch.")
        if gone := [path for path, edit in self.edits.items() if edit.new is None]:
            raise UserError(f"cannot test the removal of {_name_some(gone)}: {TWO_TOOLS}")
        units = {path for edit in self.edits.values() for path in self._affected_by(edit)}
        if not units:
            raise UserError("no source uses what changes, so there is nothing to test")
        includers = sorted(path for path in units - set(self.edits) if not path.startswith(PASSES))
        if len(includers) > _MAX_INCLUDERS or not all(map(_REBUILT.fullmatch, includers)):
            headers = [path for path in self.edits if path.endswith(".h")]
            raise UserError(
                f"the change to {_name_some(headers)} affects {_name_some(includers)}. loopfuzz "
                f"rebuilds at most {_MAX_INCLUDERS} sources of the packaged libraries for a "
                f"header, and none of its own harness. To test it, {TWO_TOOLS}.")
        return sorted(units)
