"""The text of a patch file, which may hold mails, with Unix line ends."""

import email
import re
from collections.abc import Iterator
from email.message import Message

from loopfuzz.errors import UserError
from loopfuzz.files import refuse_binary

# Without one, a mail holds its patch as it is.
_MIME_HEADER = re.compile(rb"^content-(type|transfer-encoding):", re.M | re.I)
_MAIL_START = re.compile(rb"^(?=From \S+ +\w{3} \w{3} )", re.M)
# Files that were joined bring one each. No line of a hunk starts with one.
_BOM = re.compile(rb"^(?:\xef\xbb\xbf)+", re.M)


def _bodies(part: Message) -> Iterator[bytes]:
    if part.is_multipart():
        yield (part.preamble or "").encode("utf-8", "surrogateescape")
        for inner in part.get_payload():
            if (part.get_content_subtype(), inner.get_content_type()) != ("alternative",
                                                                          "text/html"):
                yield from _bodies(inner)
        yield (part.epilogue or "").encode("utf-8", "surrogateescape")
    elif part.get_content_maintype() != "image":
        body = part.get_payload(decode=True)
        if any("Base64" in type(defect).__name__ for defect in part.defects):
            raise UserError("a mail's base64 is damaged, or has other text after it: give each "
                            "patch as a mail of its own, or as plain text")
        refuse_binary("a part of the mail", body)
        # The headers of a series are gone, and this keeps its patches apart.
        yield b"From a mail\n" + body


def decode(data: bytes) -> str:
    data = _BOM.sub(b"", data)
    if _MIME_HEADER.search(data):
        data = b"".join(body.removesuffix(b"\n") + b"\n" for mail in _MAIL_START.split(data)
                        for body in _bodies(email.message_from_bytes(mail)))
    return _BOM.sub(b"", data).decode("utf-8", "surrogateescape").replace("\r\n", "\n")
