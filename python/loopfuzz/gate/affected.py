"""Which sources a change reaches. From the text, as packaged libraries record no includes."""

import os
import re
import subprocess
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.gate.change import PASSES, Edit, on_disk, read_source
from loopfuzz.gate.declarations import changed_functions

TWO_TOOLS = ("build mlir-opt with and without the change, and run "
             "`loopfuzz gate --opt NEW --base-opt OLD`")
PATTERNS = "mlir/lib/Dialect/Arith/IR/ArithCanonicalization.td"
_REBUILT = re.compile(rf"(mlir/lib/|{PASSES}).*\.(cpp|h)|mlir/include/.*\.h|{PATTERNS}")
# A source or a library in a list: the gate compiles what changed, and links all of MLIR.
_CMAKE_ITEM = re.compile(r"^\s*(\w+\.cpp|MLIR[a-zA-Z0-9]+)?\s*$\n?", re.M)
_FOLDERS = ("mlir/include", "mlir/lib", PASSES, "loopfuzz/harness", "loopfuzz/fuzzers",
            "loopfuzz/minimizer", "loopfuzz/tools")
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
    """The changed tree. `installed` are the folders of headers that the build reads."""

    def __init__(self, edits: list[Edit], source: Path, installed: list[str]) -> None:
        self.edits = {edit.path: edit for edit in edits if not _only_lists_change(edit)}
        self.source, self.installed = source, installed

    def text(self, path: str) -> str:
        return (self.edits[path].new if path in self.edits
                else read_source(on_disk(self.source, path))) or ""

    def files(self, folder: str, pattern: str) -> set[str]:
        root = on_disk(self.source, folder)
        return {os.path.join(folder, path.relative_to(root)) for path in root.rglob(pattern)}

    @cached_property
    def _includers(self) -> dict[str, set[str]]:
        includers = defaultdict(set)
        for path in set(self.edits).union(*(self.files(folder, pattern) for folder in _FOLDERS
                                            for pattern in ("*.h", "*.cpp"))):
            for name in re.findall(r'#\s*include ["<](.*?)[">]', self.text(path)):
                for folder in os.path.dirname(path), "mlir/include", "loopfuzz":
                    includers[os.path.normpath(f"{folder}/{name}")].add(path)
        return includers

    def _with_includers(self, header: str) -> set[str]:
        paths = {header}
        while more := {includer for path in paths for includer in self._includers[path]} - paths:
            paths |= more
        return paths

    def _installed_headers_name(self, names: str, header: str) -> bool:
        """Generated code and templates call functions of headers that they do not include."""
        found = subprocess.run(["grep", "-RlP", rf"^(?!\s*//).*{names}", *self.installed],
                               capture_output=True, text=True).stdout.splitlines()
        return any(not path.endswith(header.removeprefix("mlir/include")) for path in found)

    def _affected_by(self, edit: Edit) -> set[str]:
        if edit.path == PATTERNS:
            return {f"{os.path.dirname(PATTERNS)}/ArithOps.cpp"}
        if edit.path.endswith(".cpp"):
            return {edit.path}
        includers = self._with_includers(edit.path)
        functions = changed_functions(edit.old or "", edit.new or "")
        if functions is None or not edit.path.startswith("mlir/include/"):
            return includers
        if not functions:
            return set()
        names = rf"\b({'|'.join(functions)})\b"
        users = {path for path in includers - {edit.path} if re.search(names, self.text(path))}
        if (any(path.endswith(".h") for path in users)
                or self._installed_headers_name(names, edit.path)):
            return includers
        return users

    def affected(self) -> list[str]:
        """The sources to compile. Refuses a change that could be built only in part."""
        if shared := [path for path in self.edits if not _REBUILT.fullmatch(path)]:
            raise UserError(
                f"cannot test a change to {_name_some(shared)}: the packaged libraries were built "
                f"without it. To test it, {TWO_TOOLS}. If the tree is another version of MLIR, "
                "give the change alone as --patch.")
        if gone := [path for path, edit in self.edits.items() if edit.new is None]:
            raise UserError(f"cannot test the removal of {_name_some(gone)}: {TWO_TOOLS}")
        units = {path for edit in self.edits.values() for path in self._affected_by(edit)
                 if path.endswith(".cpp")}
        if not units:
            raise UserError("no source uses what changes, so there is nothing to test")
        includers = sorted(path for path in units - set(self.edits) if not path.startswith(PASSES))
        if len(includers) > _MAX_INCLUDERS or not all(map(_REBUILT.fullmatch, includers)):
            headers = [path for path in self.edits if path.endswith(".h")]
            raise UserError(
                f"the change to {_name_some(headers)} affects {_name_some(includers)}. The gate "
                f"rebuilds at most {_MAX_INCLUDERS} sources of the packaged libraries for a "
                f"header, and none of its own harness. To test it, {TWO_TOOLS}.")
        return sorted(units)
