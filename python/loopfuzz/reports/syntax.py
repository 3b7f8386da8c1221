"""As much of MLIR's syntax as it takes to tell IR from prose, and whole IR from a cut-off piece."""

import re

from loopfuzz import limits

# Python before 3.11.5 mismatches possessive groups, so only single characters repeat possessively.
STRING = r'"(?>(?:[^"\\\n]++|\\.)*)"'
_STRING_OR_COMMENT = re.compile(rf"{STRING}?|//.*")
_ESCAPE = re.compile(rb"\\([0-9a-fA-F]{2}|.)")

_OP = r"[a-z_]\w*+(?:\.\w++)+"
_ALIAS = re.compile(r"\s*+(?:[#!][\w.$-]++\s*+=|\{-#)")
_CONTAINER = re.compile(
    rf"""\s*+(?: (?:builtin\.)?module\s*+(?:\{{|attributes\s*+(?:\{{|$)|@\S++\s*+(?:\{{|attr|$))
               | (?:func|{_OP})\s++(?:(?:[a-z_]++|{STRING})\s++){{0,4}}
                 @(?:[\w$.-]++|{STRING})\s*+(?:[(:{{<=]|[a-z_]++\s*+[({{<:]|[A-Z]\w++\ [A-Z]|$)
               | "(?:[\w.]*(?:module|func))"\s*+\( )""", re.X)
_OPERATION = re.compile(
    rf"""\s*+(?: %[\w$.:-]++(?:\s*+,\s*+%[\w$.:-]++)*\s*+=\s*+["a-z_]
               | "[\w.]++"\s*+\(
               | {_OP}(?:\s++%[\w$.#-]++\s*+(?:[=,:\[({{]|$)|\s*+\(%|\s.*\{{\s*+$|\s*+\{{) )""",
    re.X)
_BRACKET = re.compile(r"[][(){}]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def code_of(text: str) -> str:
    """IR without its comments, and with its strings emptied."""
    return _STRING_OR_COMMENT.sub(lambda match: '""' if match[0][0] == '"' else "", text)


def unescape(text: str) -> str:
    """Decodes the escapes of MLIR's string literals."""
    def decode(match: re.Match[bytes]) -> bytes:
        if len(match[1]) == 2:
            return bytes.fromhex(match[1].decode())
        return {b"n": b"\n", b"t": b"\t"}.get(match[1], match[1])
    return _ESCAPE.sub(decode, text.encode()).decode(errors="replace")


def starts_container(line: str) -> bool:
    """Whether a module, a function or another symbol starts on this line."""
    return bool(_CONTAINER.match(line))


def starts_operation(line: str) -> bool:
    return starts_container(line) or bool(_OPERATION.match(line))


def starts_ir(line: str) -> bool:
    return starts_operation(line) or bool(_ALIAS.match(line))


class TooDeep(Exception):
    """The C++ reader would say the same, but a limit on memory may keep it from starting."""

    def __init__(self, index: int) -> None:
        super().__init__(f"the IR is nested deeper than the limit of {limits.NESTING} levels")
        self.index = index


class Brackets:
    """Follows the brackets of IR, line by line."""

    def __init__(self) -> None:
        self.open: list[tuple[str, int]] = []
        self._mismatched: tuple[str, int] | None = None

    def read(self, code: str, index: int) -> None:
        for bracket in _BRACKET.findall(code):
            if bracket in _CLOSERS:
                self.open.append((bracket, index))
                if len(self.open) > limits.NESTING:
                    raise TooDeep(index)
                continue
            while self.open and _CLOSERS[(opener := self.open.pop())[0]] != bracket:
                self._mismatched = self._mismatched or opener

    def unclosed(self) -> tuple[str, int] | None:
        """The bracket that best shows where text is missing, with the index of its line."""
        return self._mismatched or (self.open[-1] if self.open else None)


def follow_brackets(code: str, first: int) -> Brackets:
    """`first` is the index of the code's first line."""
    brackets = Brackets()
    for index, line in enumerate(code.split("\n"), first):
        brackets.read(line, index)
    return brackets
