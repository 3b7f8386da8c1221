"""Makes other people's text safe to stand in a lit test."""

import re
import shlex

_DIRECTIVE = re.compile(
    r"(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE|OPEN|UPSTREAM|FIX|COM"
    r"|CHECK[-\w]*(?:\{\w*\})?):")
_STRING_OR_DIRECTIVE = re.compile(r'"(?:[^"\\\n]|\\.)*"|' + _DIRECTIVE.pattern)


def as_prose(text: str) -> str:
    return _DIRECTIVE.sub(r"\1 :", text)


def as_comment(text: str) -> str:
    lines = as_prose(text).replace("{-#", "{ -#").replace("-----", "- - -").splitlines()
    return "".join(f"// {line}".rstrip() + "\n" for line in lines)


def as_ir(text: str) -> str:
    """The same IR, spelled so that neither lit nor FileCheck sees a directive in it."""
    def defuse(match: re.Match[str]) -> str:
        return _DIRECTIVE.sub(r"\1\\3A", match[0]) if match[0][0] == '"' else as_prose(match[0])

    return _STRING_OR_DIRECTIVE.sub(defuse, text)


def as_argument(text: str) -> str:
    """One word of a RUN line."""
    return shlex.quote(text).replace("%", "%%")
