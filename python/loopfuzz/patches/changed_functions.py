"""Tells whether a header's change is confined to functions that are called by their names.

Such a change moves no field and no virtual function, so only code that names them is affected.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.patches.change import without_comments
from loopfuzz.patches.libclang import list_declarations

# The language itself calls these.
_CALLED_WITHOUT_NAME = {"begin", "end", "get", "operator"}
# In a template, the compiler cannot tell yet what overrides. And a macro outlives its function.
_NEVER_CONFINED = {"override", "final", "define", "undef"}
_NAME = re.compile(rb"[a-z]\w*(?=\s*\()")
_SEMICOLON = re.compile(rb"\s*;")
_INCLUDE = re.compile(r'^#\s*include .*\.h[">]$', re.M)


@dataclass(frozen=True)
class _Function:
    scope: int
    name: str
    code: str


def _code(text: bytes) -> str:
    return without_comments(text.decode(errors="surrogateescape"))


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))


def _split(header: Path, source: str, flags: Sequence[str]) -> tuple[set[_Function], str]:
    """The functions, and all other code but for includes and forward declarations."""
    text = source.encode(errors="surrogateescape")
    functions, rest, position = set(), [], 0
    declarations = sorted(list_declarations(header, text, flags), key=lambda each: each.start)
    starts = Counter(each.start for each in declarations)
    for each in declarations:
        semicolon = _SEMICOLON.match(text, each.end)
        is_whole = semicolon or text.endswith(b"}", 0, each.end)
        # It may share its text with another declaration, as in `int a, b();`.
        if starts[each.start] > 1 or each.start < position or not is_whole:
            continue
        code, found = _code(text[each.start:each.end]), _NAME.match(text, each.name_start)
        name = found[0].decode() if found and each.start < each.name_start else ""
        if (each.is_ordinary_function and name and name not in _CALLED_WITHOUT_NAME
                and not _NEVER_CONFINED & _words(code)):
            functions.add(_Function(each.scope, name, code))
        elif not (each.is_forward_declaration and code.startswith(("class ", "struct "))):
            continue
        rest.append(text[position:each.start])
        position = semicolon.end() if semicolon else each.end
    code = _INCLUDE.sub("", _code(b"\n".join([*rest, text[position:]])))
    return functions, without_comments(code)


def changed_functions(header: Path, old: str, new: str, flags: Sequence[str]) -> set[str] | None:
    """With the header's own functions that call them. None if anything else changes."""
    (before, old_rest), (after, rest) = _split(header, old, flags), _split(header, new, flags)
    names = {function.name for function in before ^ after}
    while callers := {function.name for function in after if names & _words(function.code)} - names:
        names |= callers
    return names if rest == old_rest and not names & _words(rest) else None
