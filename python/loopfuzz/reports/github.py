"""Fetches an issue or a pull request, with its comments, through GitHub's REST API."""

import json
import os
import re
import time
from email.message import Message
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from loopfuzz.errors import UserError
from loopfuzz.reports.passage import printable

_PUBLIC_API = "https://api.github.com"
_ISSUE_URL = re.compile(
    r"(?:https?://)?(?P<host>[^/]+)/(?P<repository>\w[\w.-]*/(?!\.\.?/)[\w.-]+)"
    r"/(?P<kind>issues|pull)/(?P<number>\d+)(?:[/?#].*)?", re.I | re.A)
_MAX_PAGES = 50
_ATTEMPTS = 3
_LONGEST_WAIT_SECONDS = 60
_TIMEOUT_SECONDS = 30
_ADVICE = {
    401: "check GITHUB_TOKEN",
    403: "check what GITHUB_TOKEN may read",
    404: "check the URL; a private repository needs GITHUB_TOKEN",
    410: "the issue was deleted, or the repository has no issues",
}


def fetch_issue(url: str, max_bytes: int) -> list[tuple[str, str]]:
    """The title, the body, each comment and each review, with their labels."""
    root = (os.environ.get("GITHUB_API_URL") or _PUBLIC_API).rstrip("/")
    match = _ISSUE_URL.fullmatch(url)
    if not match:
        raise UserError(f"{url} is not a GitHub issue (https://github.com/OWNER/REPO/issues/N): "
                        "save the page and give the file")
    if root == _PUBLIC_API and match["host"].lower() not in ("github.com", "www.github.com"):
        raise UserError(f"{url} is not on github.com: set GITHUB_API_URL to its server's API")

    api = _Api(root, max_bytes)
    repository, number = f"{root}/repos/{match['repository']}", match["number"]
    issue, _ = api.get(f"{repository}/issues/{number}")
    texts = [("title", _text(issue, "title")), ("issue", _text(issue, "body"))]
    lists = {"comment": f"issues/{number}/comments"} if issue.get("comments", 1) else {}
    if issue.get("pull_request") or match["kind"].lower() == "pull":
        lists |= {"review comment": f"pulls/{number}/comments", "review": f"pulls/{number}/reviews"}
    for label, path in lists.items():
        items = enumerate(api.get_all(f"{repository}/{path}?per_page=100"), 1)
        texts += [(f"{label} {place}", _text(item, "body")) for place, item in items]
    return texts


def _text(item: Any, key: str) -> str:
    if not isinstance(item, dict):
        raise UserError("the API's answer is not an issue or a comment: check GITHUB_API_URL")
    # JSON can spell halves of characters, which no file or pipe would take.
    return str(item.get(key) or "").encode(errors="replace").decode()


class _Api(HTTPRedirectHandler):
    """Sends the token with each request to the configured origin, and with no other."""

    def __init__(self, root: str, max_bytes: int) -> None:
        self.root = root
        self.max_bytes = max_bytes
        self.bytes_read = 0
        self.token = os.environ.get("GITHUB_TOKEN", "").strip()
        if not re.match(r"https?://", root):
            raise UserError(f"GITHUB_API_URL must start with https:// or http://, not be {root}")
        if not re.fullmatch(r"[!-~]*", self.token):
            raise UserError("GITHUB_TOKEN holds characters that no token has")

    def is_own(self, url: str) -> bool:
        return urlsplit(url.lower())[:2] == urlsplit(self.root.lower())[:2]

    def http_request(self, request: Request) -> Request:
        """urllib calls this before each request, those after a redirect too."""
        if self.token and self.is_own(request.full_url):
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        return request

    https_request = http_request

    def get(self, url: str, attempts: int = _ATTEMPTS) -> tuple[Any, Message]:
        try:
            request = Request(url, headers={
                "Accept": "application/vnd.github+json", "User-Agent": "loopfuzz",
                "X-GitHub-Api-Version": "2022-11-28"})
            with build_opener(self).open(request, timeout=_TIMEOUT_SECONDS) as response:
                body = response.read(self.max_bytes - self.bytes_read + 1)
            self.bytes_read += len(body)
            if self.bytes_read > self.max_bytes:
                raise UserError(f"the issue is larger than the limit of {self.max_bytes >> 20} MiB")
            return json.loads(body), response.headers
        except HTTPError as error:
            wait = _seconds_to_wait(error)
            if wait is None or wait > _LONGEST_WAIT_SECONDS or attempts == 1:
                raise UserError(self._explain(url, error, wait)) from error
            time.sleep(wait)
            return self.get(url, attempts - 1)
        except (json.JSONDecodeError, UnicodeDecodeError) as error:
            raise UserError(f"{printable(url, 200)} did not answer with JSON: "
                            "check GITHUB_API_URL") from error
        except (OSError, HTTPException, ValueError) as error:
            cause = printable(str(getattr(error, "reason", error)))
            raise UserError(f"cannot fetch {printable(url, 200)}: {cause}") from error

    def get_all(self, url: str) -> list[Any]:
        items: list[Any] = []
        for _ in range(_MAX_PAGES):
            page, headers = self.get(url)
            items += page if isinstance(page, list) else [None]
            following = re.search(r'<([^<>]*)>\s*;\s*rel="next"', headers.get("Link", ""))
            if not following:
                return items
            url = urljoin(url, following[1])
            if not self.is_own(url):
                raise UserError(f"the next page of comments is outside {self.root}: "
                                f"{printable(url)}")
        raise UserError(f"the issue has more than {_MAX_PAGES} pages of comments: "
                        "save the one with the IR and give the file")

    def _explain(self, url: str, error: HTTPError, wait: float | None) -> str:
        try:
            said = printable(str(json.loads(error.read(1 << 16))["message"]), 200)
        except (ValueError, LookupError, TypeError, OSError, HTTPException):
            said = printable(str(error.reason))
        advice = _ADVICE.get(error.code, "try again later")
        limited = wait is not None or error.code == 429 or "rate limit" in said.lower()
        if limited and error.code in (403, 429):
            # GitHub asks for a minute's pause where it names none.
            advice = f"rate limit reached, try again in {wait or 60:.0f} s"
            advice += "" if self.token else ", or set GITHUB_TOKEN for a higher limit"
        return f"{printable(url, 200)} answered {error.code} ({said}): {advice}"


def _seconds_to_wait(error: HTTPError) -> float | None:
    """When the request is worth repeating, if ever."""
    if error.code not in (403, 429, 502, 503, 504):
        return None
    after, reset = (error.headers.get(key, "") for key in ("Retry-After", "X-RateLimit-Reset"))
    if after.isdecimal():
        return float(after)
    if error.headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return max(float(reset) - time.time(), 0) + 1
    return 1 if error.code >= 500 else None
