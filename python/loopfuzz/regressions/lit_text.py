"""Makes other people's text safe to stand in a lit test."""

import re
import shlex

from loopfuzz.console.terminal import printable

# Those of lit, of FileCheck and of a regression.
_DIRECTIVE = re.compile(
    r"(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE|COM|CHECK[-\w]*(?:\{\w*\})?"
    r"|OPEN|ON \d+|SIGNATURES|CAUSE|UPSTREAM|FIX):")
_STRING_OR_DIRECTIVE = re.compile(r'"(?:[^"\\\n]|\\.)*"|' + _DIRECTIVE.pattern)
# What else means something in a comment.
_MARKS = {"{-#": "{ -#", "-----": "- - -", "END.": "END .", "pipeline:": "pipeline :"}


def as_prose(text: str) -> str:
    """One line, with no directive in it."""
    return _DIRECTIVE.sub(r"\1 :", printable(text).replace("\r", "\\x0D").replace("\n", "\\x0A"))


def as_comment(text: str) -> str:
    for mark, defused in _MARKS.items():
        text = text.replace(mark, defused)
    return "".join(f"// {as_prose(line)}".rstrip() + "\n" for line in text.splitlines())


def as_ir(text: str) -> str:
    """The same IR, spelled so that no reader sees a directive in it, or a line that divides it."""
    def defuse(match: re.Match[str]) -> str:
        if match[0][0] != '"':
            return as_prose(match[0])
        string = printable(match[0], "\\").replace("// -----", "//\\20-----")
        return _DIRECTIVE.sub(r"\1\\3a", string)

    return _STRING_OR_DIRECTIVE.sub(defuse, text)


def as_argument(text: str) -> str:
    """One word of a RUN line."""
    return shlex.quote(text).replace("%", "%%")


def find_signature(output: str) -> str | None:
    """In what lit says of a test that runs `loopfuzz repro`."""
    found = re.search(r"^# \| signature: +(.*)$", output, re.M)
    return found[1] if found else None


def find_uncompared_kind(output: str) -> str | None:
    """The same, unless the test itself expects that verdict."""
    return next((kind for kind in re.findall(r"^# \| kind: +(unchecked|undefined)\b", output, re.M)
                 if not re.search(f"^# executed command: .* --expect[ =]{kind}", output, re.M)),
                None)
