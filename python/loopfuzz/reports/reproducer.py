"""Takes the pipeline out of a case."""

import re

from loopfuzz.reports.syntax import STRING, unescape

_METADATA = re.compile(rf'{STRING}?|//.*|(\{{-#(?:{STRING}|[^"#]++|#(?!-\}}))*(?:#-\}})?)')
_REPRODUCER = re.compile(rf'mlir_reproducer"?\s*+:\s*+\{{((?:{STRING}|[^"{{}}]++)*)\}}(\s*+,)?')
_PIPELINE = re.compile(rf"\bpipeline\s*+:\s*+({STRING})")
_EMPTY_METADATA = re.compile(r"\{-#\s*+external_resources\s*+:\s*+\{\s*+\}\s*+#-\}")
_COMMENT = re.compile(r"(?:\s++|//(?![ \t]*+pipeline:).*+)*//[ \t]*+pipeline:(.*)")


def take_pipeline(ir: str) -> tuple[str, str, int]:
    """The IR without its reproducer resource, its pipeline if any, and the offset in lines of that.

    A resource wins over a leading `// pipeline:` comment. One that is cut off stays in the IR.
    """
    found = [(match[1], match.start(1)) for match in [_COMMENT.match(ir)] if match]

    def strip(match: re.Match[str]) -> str:
        section = match[1]
        resource = _REPRODUCER.search(section) if section and section.endswith("#-}") else None
        if not resource:
            return match[0]
        if value := _PIPELINE.search(section, *resource.span(1)):
            found.append((unescape(value[1][1:-1]), match.start() + value.start()))
        before = section[:resource.start()].removesuffix('"')
        if not resource[2]:
            before = before.rstrip().removesuffix(",")
        rest = before + section[resource.end():]
        rest = "" if _EMPTY_METADATA.fullmatch(rest) else rest
        return rest + "\n" * (section.count("\n") - rest.count("\n"))

    stripped = _METADATA.sub(strip, ir).rstrip() + "\n" if "mlir_reproducer" in ir else ir
    pipeline, offset = found[-1] if found else ("", 0)
    return stripped, " ".join(pipeline.split()), ir.count("\n", 0, offset)
