"""The limits on input, from the table that the C++ programs compile in."""

import re

from loopfuzz.tools import ROOT

_TABLE = dict(re.findall(r"^LIMIT\((\w+), (\d+)\)", (ROOT / "support/Limits.def").read_text(),
                         re.MULTILINE))

FILE_BYTES = int(_TABLE["fileBytes"])
ENTRY_BYTES = int(_TABLE["entryBytes"])
NESTING = int(_TABLE["nesting"])
# Only here: a pipeline is an argument of a program, and Linux allows one 128 KiB.
PIPELINE_BYTES = 100_000
