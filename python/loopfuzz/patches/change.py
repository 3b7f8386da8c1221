"""A change to llvm-project as the files' two texts, and how a changed tree gives one."""

import difflib
import filecmp
import re
from dataclasses import dataclass, field
from pathlib import Path

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.errors import UserError
from loopfuzz.tools import ROOT

# Paths are those that the programs' stacks show. This is the project's own passes/.
PASSES = "loopfuzz/passes/"
TESTS = "mlir/test/"
NEEDS_NO_BUILD = re.compile(
    r"[^/]+/(test|unittests|docs|examples|benchmark)/.*|(mlir/)?utils/.*|.*\.(md|rst)"
    r"|(.*/)?(\.clang-format|\.clang-tidy|\.gitignore|LICENSE.TXT)")
# What goes into a build, and the tests.
_COMPARED = ("include", "lib", "tools", "cmake", "CMakeLists.txt", "test")
_PIECE = re.compile(
    r"""(?P<blank>(?:[ \t\r]|//[^\n]*|/\*.*?\*/)+)|(?:u8|[uUL])?R"(?P<end>\w*)\(.*?\)(?P=end)"|"""
    r"""\d[\w.']*|\w+|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\[\{.*?\}\]|.""", re.S)


def on_disk(source: Path, path: str) -> Path:
    project, _, inside = path.partition("/")
    return ROOT / inside if project == "loopfuzz" else source / path


def read_source(path: Path) -> str | None:
    return path.read_text(encoding="utf-8", errors="surrogateescape") if path.is_file() else None


def write_source(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="surrogateescape")


def without_comments(text: str) -> str:
    """Of C++ or TableGen. Line breaks stay, since the preprocessor reads them."""
    code = _PIECE.sub(lambda piece: " " if piece["blank"] else piece[0].replace("\n", "\n\0")
                      if len(piece[0]) > 1 else piece[0], text.replace("\\\n", ""))
    return re.sub(r" *\n[ \n]*", "\n", code).strip()


@dataclass(frozen=True)
class Edit:
    """A text is None where the file does not exist."""

    path: str
    old: str | None
    new: str | None

    def changes_code(self) -> bool:
        if self.old is None or self.new is None or not self.path.endswith((".cpp", ".h", ".td")):
            return self.old != self.new
        return without_comments(self.old) != without_comments(self.new)

    def changed_lines(self) -> set[int]:
        """In the new text. The lines on either side stand for those that were removed."""
        matcher = difflib.SequenceMatcher(None, (self.old or "").split("\n"),
                                          (self.new or "").split("\n"), autojunk=False)
        return {line for tag, _, _, start, end in matcher.get_opcodes() if tag != "equal"
                for line in (range(start + 1, end + 1) or (start, start + 1)) if line > 0}


@dataclass
class Change:
    """`edits` holds only the files whose code changes."""

    edits: list[Edit] = field(default_factory=list)
    tests: list[Edit] = field(default_factory=list)
    # The tests whose hunks do not apply, as when they are for another version.
    unapplied_tests: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    @staticmethod
    def of(edits: list[Edit]) -> "Change":
        return Change(
            [edit for edit in edits if not NEEDS_NO_BUILD.fullmatch(edit.path)
             and edit.changes_code()],
            [edit for edit in edits if edit.path.startswith(TESTS) and edit.old != edit.new])


def _compare(source: Path, tree: Path, path: str) -> list[Edit]:
    """`path` is a file or a folder."""
    old, changed = source / path, tree / path
    files = {file.relative_to(root) for root in (old, changed) for file in root.rglob("*")
             if file.is_file() and not file.name.endswith((".orig", ".rej", ".swp", "~", ".pyc"))}
    _, differing, unpaired = filecmp.cmpfiles(old, changed, map(str, files), shallow=False)
    return [Edit(str(Path(path, file)), read_source(old / file), read_source(changed / file))
            for file in ["", *sorted(differing + unpaired)]]


def read_tree(tree: Path, source: Path) -> Change:
    if not (tree / "mlir/lib/IR").is_dir():
        raise UserError(f"{tree} is not an llvm-project tree: it has no mlir/lib/IR")
    if tree.samefile(source):
        raise UserError(f"{tree} is the tree that loopfuzz was built from, so there is nothing to "
                        "compare it with: change a copy, or give --patch")
    version = ".".join(re.findall(r"set\(LLVM_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)",
                                  read_source(tree / "cmake/Modules/LLVMVersion.cmake") or ""))
    if version and version != (built := re.sub(r"[a-z-].*", "", mlir_of().version)):
        raise UserError(f"{tree} is version {version}, but the libraries are {built}: "
                        "give the change as --patch, or build loopfuzz against that version "
                        "(docs/building.md)")
    projects = [name for name in ("mlir", "llvm") if (tree / name).is_dir()]
    compared = [name for name in projects if (source / name).is_dir()]
    change = Change.of([edit for name in compared for part in _COMPARED
                        if (part != "test" or name == "mlir")
                        and (part in ("include", "lib") or (tree / name / part).exists())
                        for edit in _compare(source, tree, f"{name}/{part}")])
    change.notes += [f"{tree / name} was not compared: the build has only the source of MLIR."
                     for name in projects if name not in compared]
    return change
