"""FileCheck lines that expect a piece of IR, whatever its values are called."""

import re
import textwrap

from loopfuzz.regressions import lit_text

_VALUE = r"%[\w$.-]+"
# A value, a string, or what FileCheck would take for the start of a pattern.
_SPECIAL = re.compile(_VALUE + r'|"(?:[^"\\]|\\.)*"|\[\[+|\{\{+')
_PLAIN_STRING = re.compile(r'"[\w .-]*"')
_SYMBOL = re.compile(r"(func\.func (?:\w+ )?@[\w$.]+\()(.*)")
_MAX_WIDTH = 80


def without_module(ir: str) -> str:
    """mlir-opt adds a plain module by itself, and MLIR's tests leave it out."""
    # Some ops print a space at their end, which `git diff --check` refuses.
    ir = re.sub(r" +\n", "\n", ir.strip())
    body = re.fullmatch(r"module \{\n(.*)\n\}", ir, re.S)
    is_implied = body and not re.match(r"\s*module\b", body[1])
    return (textwrap.dedent(body[1]) if body and is_implied else ir) + "\n"


class _Captures:
    """Sibling regions reuse names, so a name is captured anew once its region has ended."""

    def __init__(self) -> None:
        self._indent_of: dict[str, int] = {}

    def _replace(self, text: str, indent: int) -> str:
        def replace(match: re.Match[str]) -> str:
            word = match[0]
            if word[0] == '"':
                return word if _PLAIN_STRING.fullmatch(word) else '"{{.*}}"'
            if word[0] != "%":
                return "{{" + ("\\" + word[0]) * len(word) + "}}"
            name = re.sub(r"\W", "_", word[1:].replace("-", "m")).upper()
            name = name if name[0].isalpha() else f"V{name}"
            if word in self._indent_of:
                return f"%[[{name}]]"
            self._indent_of[word] = indent
            return f"%[[{name}:.*]]"

        return _SPECIAL.sub(replace, text)

    def as_pattern(self, line: str) -> str:
        code = line.lstrip()
        # A block's label stands to the left of its ops.
        indent = len(line) - len(code) + code.startswith("^")
        self._indent_of = {name: depth for name, depth in self._indent_of.items()
                           if depth <= indent + code.startswith("^")}
        results = re.match(rf"(?:{_VALUE}(?::\d+)?(?:, | = ))*", code)
        end = results.end() if results else 0
        # Any other new name on an op's line is an argument of its region.
        return (line.removesuffix(code) + self._replace(code[:end], indent)
                + self._replace(code[end:], indent + 1))


def expect_ir(ir: str) -> str:
    """`ir` is printed with `--mlir-print-local-scope`, so it has no aliases."""
    captures, checks = _Captures(), list[tuple[str, str]]()
    for line in filter(str.strip, without_module(ir).split("\n")):
        pattern = captures.as_pattern(line)
        if function := _SYMBOL.match(pattern.lstrip()):
            # A label cannot capture.
            checks.append(("CHECK-LABEL", function[1]))
            rest = re.split(r"(?<=,) (?=%)", function[2])
            checks += [("CHECK-SAME", f"    {part}")
                       for part in (rest if len(function[2]) > _MAX_WIDTH else [function[2]])]
        else:
            checks.append(("CHECK-NEXT" if checks else "CHECK", pattern))
    return "".join(f"// {directive + ':':12} {lit_text.as_prose(pattern)}\n"
                   for directive, pattern in checks)
