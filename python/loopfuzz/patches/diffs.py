"""Splits a patch into its files. Any line that may be part of a change is read, or refused."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from loopfuzz.errors import UserError

_AGAIN = "make the patch again with `git diff` or `git format-patch`"
_GIT = "diff --git "
_GIT_HEADER = re.compile(r"((?:old|new|new file|deleted file) mode|(?:rename|copy) (?:from|to)"
                         r"|(?:dis)?similarity index|index|Binary files|GIT binary) (.*)")
_HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@")
# Of a unified diff that is indented, quoted or damaged, and of the other kinds of diff.
_TRACE_OF_DIFF = re.compile(
    r"@@+ -\d+.* \+\d+.* @@|diff --(git \S+ \S|cc |combined )|^(\+\+\+ |\*{15}$|Only in .*: "
    r"|(Binary f|F)iles .* differ$|File .* is a .* while file |\d+(,\d+)?[acd]\d+(,\d+)?$"
    r"|Submodule \S+ \w+\.\.|Cannot display: )")
# After one of these, a line that starts with + or - is prose again.
_START_OF_PROSE = re.compile(r"-- ?$|From |commit [0-9a-f]{7}")


@dataclass
class FileDiff:
    """A name is None on the side where the file does not exist."""

    old: str | None
    new: str | None
    hunks: str = ""
    # The values of Git's extended headers, such as "rename from".
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def is_binary(self) -> bool:
        return "Binary files" in self.headers or "GIT binary" in self.headers


def _name(text: str) -> str | None:
    name = text.partition("\t")[0].strip()
    if quoted := re.fullmatch(r'"((?:[^"\\]|\\[abtnvfr"\\]|\\[0-3][0-7]{2})*)"', name):
        name = os.fsdecode(codecs.escape_decode(os.fsencode(quoted[1]))[0])
    return None if name == "/dev/null" else name


class _Reader:
    def __init__(self, patch: str) -> None:
        self.lines = patch.removesuffix("\n").split("\n")[::-1]

    def peek(self, ahead: int = 0) -> str:
        return self.lines[-1 - ahead] if ahead < len(self.lines) else ""

    def is_at_names(self) -> bool:
        return self.peek().startswith("--- ") and self.peek(1).startswith("+++ ")

    def read_hunk(self, header: re.Match[str], name: str | None) -> str:
        old, new = (int(count or 1) for count in header.groups())
        lines = [self.lines.pop()]
        while old > 0 or new > 0 or self.peek().startswith("\\"):
            # Mailers and editors strip the space of an empty line of context, and drop a last one.
            is_cut = not self.lines and (old != new or old > 3)
            line = (self.lines.pop() if self.lines else "") or " "
            old, new = old - (line[0] in " -"), new - (line[0] in " +")
            if is_cut or line[0] not in " +-\\" or min(old, new) < 0:
                raise UserError(f"the hunk {header[0]} of {name} is cut short, or not what its "
                                f"header says: {_AGAIN}")
            lines.append(line)
        return "".join(f"{line}\n" for line in lines)

    def read_file(self) -> FileDiff:
        git = self.lines.pop().removeprefix(_GIT) if self.peek().startswith(_GIT) else ""
        headers = {}
        while git and (header := _GIT_HEADER.fullmatch(self.peek())):
            headers[header[1]] = header[2]
            self.lines.pop()
        if self.is_at_names():
            old, new = (self.lines.pop()[4:] for _ in range(2))
            if git and not all(name.partition("\t")[0].strip() in git
                               for name in (old, new) if _name(name)):
                raise UserError(f"the lines after {_GIT + git!r} name another file: {_AGAIN}")
        elif moved := next((way for way in ("rename", "copy") if f"{way} to" in headers), None):
            old, new = headers.get(f"{moved} from", ""), headers[f"{moved} to"]
        else:
            # Both names are one path then, which may hold spaces.
            words = git.split(" ")
            old, new = " ".join(words[:len(words) // 2]), " ".join(words[len(words) // 2:])
        diff = FileDiff(None if "new file mode" in headers else _name(old),
                        None if "deleted file mode" in headers else _name(new), headers=headers)
        while hunk := _HUNK.match(self.peek()):
            diff.hunks += self.read_hunk(hunk, diff.new or diff.old)
        # With a mode or a new name alone, Git writes no index; for an empty file, this one.
        is_whole = diff.hunks or diff.is_binary or (headers and (
            diff.new is None or re.search(r"^$|\.\.e69de29", headers.get("index", ""))))
        if not is_whole or not (diff.old or diff.new):
            raise UserError(f"the patch names {diff.new or diff.old} but has no hunk for it: it "
                            "may be cut short")
        return diff


def split_by_file(patch: str) -> Iterator[FileDiff]:
    reader, last, is_after_hunk = _Reader(patch), None, False
    while reader.lines:
        if reader.peek().startswith(_GIT) or reader.is_at_names():
            yield (last := reader.read_file())
            is_after_hunk = bool(last.hunks)
            continue
        line = reader.lines.pop()
        is_after_hunk = is_after_hunk and not _START_OF_PROSE.match(line)
        if _TRACE_OF_DIFF.search(line):
            raise UserError(f"loopfuzz reads only unified diffs, and cannot place the line "
                            f"{line[:100]!r}: {_AGAIN}")
        if last and is_after_hunk and re.match(r"\+|-(?!--)", line):
            raise UserError(f"the last hunk of {last.new or last.old} is longer than its header "
                            f"says, for {line[:100]!r} follows it: {_AGAIN}")
    if not last:
        raise UserError("found no unified diff in the patch: make one with `git diff` or "
                        "`git format-patch`")
