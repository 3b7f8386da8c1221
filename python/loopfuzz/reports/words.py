"""Splits a command into words, as people write commands and not as a shell would insist.

Commands run into prose, lose their quotes in crash logs, and gain curly ones in editors.
"""

import re

from loopfuzz.reports.flags import FLAG

_FLAG_AHEAD = r"\s--?[a-zA-Z]"
# A quote that is left open must not pair with the one that opens a later flag's value.
_QUOTED = "|".join(
    rf"{quote}(?:(?!{_FLAG_AHEAD}){inner})*{quote}|{quote}{inner}*(?<!=){quote}(?!\w)"
    for quote, inner in [('"', r'(?:[^"\\`]|\\.)'), ("'", "[^'`]")])
# One that is left open ends before the next flag, file or operator.
_LEFT_OPEN = rf"""(?<=[=\s])["'](?:(?!{_FLAG_AHEAD}|\s(?:[|>%]|2>|&&|\S*\.mlir\b))[^`])*"""
_TOKEN = re.compile(rf"""(?P<operator>\|\||\|&?|&&?|;|`|\d?>&\d|\d?>>?|<<?|\#(?=\s))
                         | (?:{_QUOTED}|(?P<open>{_LEFT_OPEN})|\\\S|[^\s|&;<>`\\])+""", re.X)
_QUOTING = re.compile(rf"{_QUOTED}|\\[^\w\s]")
_PLAIN_WORD = re.compile(r"\(?[^\W\d][\w']*+[,.:!?)]*+")
_TYPOGRAPHY = str.maketrans("“”„‘’‑−", "\"\"\"''--")


def straighten(text: str) -> str:
    """Undoes what editors do to quotes and dashes."""
    return re.sub(r"(?<![^\s`])[–—]-?(?=[a-z])", "--", text.translate(_TYPOGRAPHY))


def depth(text: str) -> int:
    """How many brackets of a pipeline are left open."""
    return text.count("(") + text.count("{") - text.count(")") - text.count("}")


def has_open_quote(text: str) -> bool:
    return any(token["open"] and token.end() == len(text) for token in _TOKEN.finditer(text))


def read_words(text: str, position: int) -> tuple[list[str], str, int]:
    """The arguments that start at `position`, the operator that ends them, and where that ends.

    A redirection of the output reads as `-o`.
    """
    words: list[str] = []
    pieces: list[str] = []
    unclosed = plain = 0
    ending = ""
    for token in _TOKEN.finditer(text, position):
        operator = token["operator"]
        if operator and not (unclosed and operator != "`"):
            position = token.end()
            if operator[-1] in "|&;`#":
                ending = operator
                break
            words += ["-o"] if operator in (">", "1>") else []
            continue
        plain = plain + 1 if not unclosed and _PLAIN_WORD.fullmatch(token[0]) else 0
        if plain == 2 and words[-2:-1] != ["-o"]:
            break
        position = token.end()
        closer = token["open"][0] if token["open"] else ""
        pieces.append(_QUOTING.sub(_unquote, token[0].rstrip() + closer))
        if unclosed or words[-1:] != ["-o"] and (pieces[0].startswith("-") or "." in pieces[0]):
            unclosed += depth(pieces[-1])
        if unclosed > 0:
            continue
        word, pieces = " ".join(pieces), []
        # Punctuation of the sentence around the command.
        bare = word.rstrip(".,:!?。，") if word.strip(".") else word
        bare = bare[:unclosed] if unclosed and bare.endswith(")") else bare
        bare = bare[:-1] if bare[-1:] in ("'", '"') and bare.count(bare[-1]) == 1 else bare
        words.append(bare)
        unclosed = 0
        if bare != word and FLAG.fullmatch(bare) and not word.endswith(","):
            break
    return words + [" ".join(pieces)] * bool(pieces), ending, position


def _unquote(match: re.Match[str]) -> str:
    text = match[0]
    if text[0] == "\\":
        return text[1]
    return re.sub(r'\\(["\\$])', r"\1", text[1:-1]) if text[0] == '"' else text[1:-1]
