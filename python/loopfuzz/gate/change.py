"""A change to llvm-project, from a patch or from a changed tree, as the files' two texts."""

import difflib
import email
import filecmp
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from loopfuzz.errors import UserError
from loopfuzz.files import read_bounded, refuse_binary
from loopfuzz.tools import ROOT, describe_version, llvm_tool

# Paths are those that the programs' stacks show. This is the project's own passes/.
PASSES = "loopfuzz/passes/"
_MAX_PATCH_BYTES = 8 << 20
_NEEDS_NO_BUILD = re.compile(
    r"[^/]+/(test|unittests|docs|examples|benchmark)/.*|(mlir/)?utils/.*|.*\.(md|rst)"
    r"|(.*/)?(\.clang-format|\.clang-tidy|\.gitignore|LICENSE.TXT)")
# Without one, a mail holds its patch as it is.
_MIME_HEADER = re.compile(rb"^content-(type|transfer-encoding):", re.M | re.I)
_MAIL_START = re.compile(rb"^(?=From \S+ +\w{3} \w{3} )", re.M)
_FILE_START = re.compile(
    r"^diff --git (?P<git_old>\S+) (?P<git_new>.+)\n(?P<headers>(?:[a-zA-Z].*\n)*?)"
    r"(?:--- .*\n\+\+\+ .*\n(?=@@ )|(?=diff --git |[^a-zA-Z]|\Z))"
    r"|^--- (?P<old>[^\t\n]+).*\n\+\+\+ (?P<new>[^\t\n]+).*\n(?=@@ )", re.M)
_HUNK = re.compile(r"^(@@ -[\d,]+ \+\d+(?:,(\d+))? @@).*\n((?:[-+ \\].*\n)*)", re.M)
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

    edits: list[Edit]
    notes: list[str] = field(default_factory=list)


def _decode_mails(data: bytes) -> str:
    bodies = [part.get_payload(decode=True) for mail in _MAIL_START.split(data)
              for part in email.message_from_bytes(mail).walk()
              if not part.is_multipart() and part.get_content_type() != "text/html"
              ] if _MIME_HEADER.search(data) else [data]
    text = b"".join(body if body.endswith(b"\n") else body + b"\n"
                    for body in bodies if isinstance(body, bytes))
    return text.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")


def _path_in_tree(name: str) -> str:
    path = PurePosixPath(name.strip().strip('"'))
    has_prefix = path.parts[1:] and path.parts[0] not in ("mlir", "passes")
    parts = path.parts[1:] if has_prefix else path.parts
    if path.is_absolute() or ".." in parts or not parts or not name.isprintable():
        raise UserError(f"the patch names {name!r}, which is outside the tree: make it with "
                        "`git diff` in llvm-project")
    if parts[0] == "passes":
        return "/".join(("loopfuzz", *parts))
    inside_mlir = parts[0] in ("lib", "include", "test", "docs")
    return "/".join(("mlir", *parts) if inside_mlir else parts)


def _split_by_file(patch: str) -> Iterator[tuple[str, str]]:
    """Yields the path and the hunks of each file that goes into a build."""
    starts = list(_FILE_START.finditer(patch))
    if not starts:
        raise UserError("found no unified diff in the patch: make one with `git diff` or "
                        "`git format-patch`")
    for start, end in zip(starts, [*(later.start() for later in starts[1:]), len(patch)]):
        names = [start["git_old"] or start["old"], start["git_new"] or start["new"]]
        paths = [_path_in_tree(name) for name in names if name != "/dev/null"]
        if all(map(_NEEDS_NO_BUILD.fullmatch, paths)):
            continue
        if re.search(r"^(rename|copy|Binary|GIT binary)\b", start["headers"] or "", re.M):
            raise UserError(f"the patch renames, copies or replaces {paths[0]}, and the gate "
                            "cannot rebuild that: compare two tools with --opt and --base-opt")
        if patch.startswith("@@ ", start.end()):
            yield paths[-1], patch[start.end():end]
        elif not re.search(r"^(old|new file|deleted file) mode ", start["headers"], re.M):
            raise UserError(f"the patch names {paths[-1]} but has no hunk for it: it may be cut "
                            "short")


def _apply(path: str, text: str | None, hunks: str) -> str | None:
    """`patch` is told the file, so no name in the hunks can lead it elsewhere."""
    # It would drop without a word the lines that were added to a hunk by hand.
    for header, length, body in _HUNK.findall(hunks):
        if "+" in re.findall(r"^[+ ]", body, re.M)[int(length or 1):]:
            raise UserError(f"the hunk {header} of {path} is longer than its header says: make "
                            "the patch again with `git diff`")
    with tempfile.TemporaryDirectory() as scratch:
        write_source(Path(scratch, "old"), text or "")
        write_source(Path(scratch, "hunks"), f"--- old\n+++ old\n{hunks}")
        result = subprocess.run(
            ["patch", "--unified", "--force", "--fuzz=0", "--output=new", "old", "hunks"],
            cwd=scratch, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True, errors="replace")
        if result.returncode != 0:
            cause = re.search(r"Hunk .* FAILED.*|\*\*\*\* .*", result.stdout)
            raise UserError(
                f"the patch does not apply to {path}: {cause[0] if cause else result.stdout}\n"
                f"Rebase it on MLIR {_built_version()}, or build loopfuzz against the tree that "
                "it is for (docs/building.md).")
        return read_source(Path(scratch, "new")) or None


def _built_version() -> str:
    version = re.search(r"version (\d+\.\d+\.\d+)", describe_version(llvm_tool("mlir-opt")))
    return version[1] if version else "of this build"


def read_patch_file(file: str) -> bytes:
    data = read_bounded(file, _MAX_PATCH_BYTES)
    refuse_binary(file, data)
    return data


def read_patch(file: str, source: Path) -> Change:
    texts: dict[str, str | None] = {}
    for path, hunks in _split_by_file(_decode_mails(read_patch_file(file))):
        if not path.startswith(("mlir/", PASSES)):
            raise UserError(f"{path} is outside MLIR, and the gate cannot rebuild it: compare two "
                            "tools with --opt and --base-opt")
        texts[path] = _apply(path, texts.get(path, read_source(on_disk(source, path))), hunks)
    edits = [Edit(path, read_source(on_disk(source, path)), text) for path, text in texts.items()]
    return Change([edit for edit in edits if edit.changes_code()])


def _built_files(tree: Path, projects: list[str]) -> set[str]:
    paths = (str(path.relative_to(tree)) for project in projects for folder in ("include", "lib")
             for path in (tree / project / folder).rglob("*") if path.is_file())
    return {path for path in paths if not _NEEDS_NO_BUILD.fullmatch(path)
            and not path.endswith((".orig", ".rej", ".swp", "~"))}


def read_tree(tree: Path, source: Path) -> Change:
    if not (tree / "mlir/lib/IR").is_dir():
        raise UserError(f"{tree} is not an llvm-project tree: it has no mlir/lib/IR")
    if tree.samefile(source):
        raise UserError(f"{tree} is the tree that loopfuzz was built from, so there is nothing to "
                        "compare it with: change a copy, or give --patch")
    version = ".".join(re.findall(r"set\(LLVM_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)",
                                  read_source(tree / "cmake/Modules/LLVMVersion.cmake") or ""))
    if version and version != _built_version():
        raise UserError(f"{tree} is version {version}, but the libraries are {_built_version()}: "
                        "give the change as --patch, or build loopfuzz against that version "
                        "(docs/building.md)")
    projects = [name for name in ("mlir", "llvm") if (tree / name).is_dir()]
    compared = [name for name in projects if (source / name).is_dir()]
    paths = sorted(_built_files(tree, compared) | _built_files(source, compared))
    _, differing, unpaired = filecmp.cmpfiles(source, tree, paths, shallow=False)
    edits = [Edit(path, read_source(source / path), read_source(tree / path))
             for path in differing + unpaired]
    return Change([edit for edit in edits if edit.changes_code()],
                  [f"{tree / name} was not compared: the build has only the source of MLIR."
                   for name in projects if name not in compared])
