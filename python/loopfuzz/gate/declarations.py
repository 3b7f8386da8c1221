"""Tells whether a header's change is confined to functions that are called by their names.

Such a change moves no field and no virtual function, so code that never names them is spared.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from loopfuzz.gate.change import without_comments

_TOKEN = re.compile(r"""^#.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|->|\S""", re.M)
_AFTER_PARAMETERS = {";", "{", "const", "noexcept", "&", "->"}
_SPECIAL_FUNCTION = {"virtual", "override", "final", "constexpr", "friend", "operator", "~", "auto"}
# The language itself calls these.
_UNNAMED_CALLS = {"begin", "end", "get"}
_INERT = re.compile(r"#\s*include .*\.h[\">]|(class|struct) \w+ ;")


@dataclass(frozen=True)
class _Declaration:
    scope: tuple[str, ...]
    tokens: tuple[str, ...]
    # Empty unless it is a function that is called by name.
    name: str


def _split_at_parameters(tokens: list[str]) -> tuple[list[str], list[str]] | None:
    """What stands before and after the parameters, if the tokens declare a function."""
    angles = parentheses = 0
    start = None
    for position, token in enumerate(tokens):
        if start is None:
            angles += (token == "<") - (token == ">")
            if token == "=" and not angles:
                return None
            if token != "(" or angles:
                continue
            start = position
        parentheses += (token == "(") - (token == ")")
        if not parentheses:
            return tokens[:start], tokens[position + 1:]
    return None


def _plain_name(before: list[str], after: list[str], scope: list[str]) -> str:
    """Not that of a macro, which has no result type, nor of a constructor."""
    is_plain = (len(before) > 1 and re.fullmatch(r"[a-z]\w*", before[-1])
                and before[-1] not in {*_UNNAMED_CALLS, *" ".join(scope[-1:]).split()}
                and after and after[0] in _AFTER_PARAMETERS
                and not _SPECIAL_FUNCTION & {*before, *after})
    return before[-1] if is_plain else ""


def _declarations(text: str) -> Iterator[_Declaration]:
    scope: list[str] = []
    head: list[str] = []
    tokens = iter(_TOKEN.findall(without_comments(text)))
    for token in tokens:
        head.append(token)
        is_label = token == ":" and head[0] in ("public", "protected", "private")
        if head.count("(") > head.count(")") or not (token[0] in ";{}#" or is_label):
            continue
        parts = _split_at_parameters(head)
        depth = int(token == "{" and parts is not None)
        while depth and (inner := next(tokens, "")):
            head.append(inner)
            depth += (inner == "{") - (inner == "}")
        yield _Declaration(tuple(scope), tuple(head), _plain_name(*parts, scope) if parts else "")
        if token == "{" and not parts:
            scope.append(" ".join(head))
        elif token == "}":
            del scope[-1:]
        head = []
    yield _Declaration(tuple(scope), tuple(head), "")


def changed_functions(old: str, new: str) -> set[str] | None:
    """With the header's own functions that call them. None if anything else changes."""
    before, after = list(_declarations(old)), list(_declarations(new))

    def others(declarations: list[_Declaration]) -> list[_Declaration]:
        return [each for each in declarations
                if not each.name and not _INERT.fullmatch(" ".join(each.tokens))]

    if others(before) != others(after):
        return None
    names = {each.name for each in set(before) ^ set(after) if each.name}
    while callers := {each.name for each in after if names.intersection(each.tokens)} - names:
        if "" in callers:
            return None
        names |= callers
    return names
