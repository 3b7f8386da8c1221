"""Takes HTML, Markdown and quoting off a report, and keeps its line numbers.

Reports paste raw IR into HTML and fences into `<pre>`. A conforming parser takes `<f32>` for a tag
and loses it, so only what is surely markup is removed here.
"""

import re

from loopfuzz.reports.passage import FENCE, Passage
from loopfuzz.reports.patches import split_patches
from loopfuzz.reports.syntax import starts_ir

# Breaks a line in two without moving later line numbers. No text holds one once newlines are read.
_BREAK = "\r"
_EDGE = f"{_BREAK}{FENCE}{_BREAK}"

_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]|\x1b\\[[0-9;]*[mK]")
_FIRST_CODE = re.compile(r"(?>(?:\s++|//.*+)*)(.*)")
_PIPELINE_HEADER = re.compile(r"\s*//\s*pipeline:")
_NOT_IR = re.compile(r"^[ \t]*+(?:```|~~~|(?:\$ )?[\w./~-]*-opt )", re.M)

_TAG = re.compile(r"</?([a-zA-Z][a-zA-Z0-9-]*+)(?:\s[^<>]*+)?/?>")
_HIDDEN = re.compile(r"<(script|style)[ >].*?(?:</\1>|\Z)", re.S | re.I)
_CODE_BLOCK = re.compile(r"(<pre\b[^<>]*+>\s*+)<code\b[^<>]*+>|</code>(?=\s*+</pre>)", re.I)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});")
_UNPAIRED_TAGS = {"br", "hr", "img", "meta", "link", "wbr"}
_TAG_TEXT = {"pre": _EDGE, "details": _EDGE, "code": "`", "tt": "`"} | dict.fromkeys(
    "blockquote br div h1 h2 h3 h4 hr li p summary td th title tr".split(), _BREAK)

_FENCE = re.compile(r"(?:```++|(?<![^\s>])~~~++)(?:[ \t]*+[\w+-]*+[ \t]*+(?=[\r\n]|\Z))?")
_INLINE_IR = re.compile(r"`((?:func|module|builtin\.module)\b[^`{]*+\{[^`]*+)`")
_QUOTE = re.compile(r"(?>(?:[ \t]*+>)+) ?")
_CLOSING_ANGLE = re.compile(r"\s*+>++\s*+(?:$|[:,)}\]{]|->)")


def to_passages(label: str, text: str, named_mlir: bool) -> list[Passage]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii() or "\x1b" in text:
        text = _INVISIBLE.sub("", _WIDE_SPACE.sub(" ", text))
    if _is_ir_file(text, named_mlir):
        lines = text.split("\n")
        return [Passage(label, lines, range(1, len(lines) + 1), is_ir=True)]

    text = _INLINE_IR.sub(rf"{_EDGE}\1{_EDGE}", _FENCE.sub(_EDGE, _strip_html(text)))
    lines, numbers = [], []
    for number, line in enumerate(text.split("\n"), 1):
        pieces = [piece for piece in line.split(_BREAK) if piece.strip()] or [""]
        lines += pieces if _BREAK in line else [line]
        numbers += [number] * len(pieces)
    return split_patches(Passage(label, _unquote(lines), numbers))


def _is_ir_file(text: str, named_mlir: bool) -> bool:
    """A case or an MLIR file goes to the parser whole, so that no faulty line is passed over."""
    if not (named_mlir or _PIPELINE_HEADER.match(text) or text.rstrip().endswith("#-}")):
        return False
    first = _FIRST_CODE.match(text)
    has_header = named_mlir and text.lstrip().startswith("//")
    return bool(first and (has_header or starts_ir(first[1]))) and not _NOT_IR.search(text)


def _strip_html(text: str) -> str:
    tags = {name.lower() for name in re.findall(r"</([\w-]+)>", text)} | _UNPAIRED_TAGS

    def newlines(match: re.Match[str]) -> str:
        return "\n" * match[0].count("\n")

    def replace_tag(match: re.Match[str]) -> str:
        name = match[1].lower()
        return _TAG_TEXT.get(name, "") + newlines(match) if name in tags else match[0]

    def replace_entity(match: re.Match[str]) -> str:
        from html import unescape
        return re.sub(r"\s", " ", unescape(match[0]))

    if "script" in tags or "style" in tags:
        text = _HIDDEN.sub(newlines, text)
    return _ENTITY.sub(replace_entity, _TAG.sub(replace_tag, _CODE_BLOCK.sub(r"\1", text)))


def _unquote(lines: list[str]) -> list[str]:
    quotes = [_QUOTE.match(line) for line in lines]
    result = []
    for index, (line, quote) in enumerate(zip(lines, quotes)):
        # A lone `>` among unquoted lines closes an attribute that spans lines.
        if quote and not (_CLOSING_ANGLE.match(line) and index and not quotes[index - 1]
                          and not any(quotes[index + 1:index + 2])
                          and lines[index + 1:index + 2] != [FENCE]):
            line = line[quote.end():]
        result.append(line)
    return result
