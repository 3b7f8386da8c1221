"""The messages to and from the C++ programs. support/Messages.h is the other end."""

import json
from typing import Any

from loopfuzz.errors import UserError

# LOOPFUZZ_PROTOCOL, in cmake/ChosenMLIR.cmake.
_PROTOCOL = 1


def write_message(**fields: object) -> str:
    return json.dumps({**fields, "protocol": _PROTOCOL}) + "\n"


def read_message(line: str | bytes) -> dict[str, Any]:
    message: dict[str, Any] = json.loads(line)
    if "protocol" not in message or message.pop("protocol") != _PROTOCOL:
        raise UserError("the programs were built from another version of loopfuzz: run "
                        "ci/setup.sh again")
    return message
