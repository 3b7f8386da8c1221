"""Issues come through a mock of GitHub's REST API on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from loopfuzz.errors import UserError
from loopfuzz.reports import read_report

URL = "https://github.com/o/r/issues/7#issuecomment-1"
BODY = "```mlir\r\nfunc.func @f() {\r\n  return\r\n}\r\n```"
ISSUE = (200, {}, {"title": "Fault", "body": BODY, "comments": 0})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers["Authorization"]))
        status, headers, body = self.server.answers.pop(0)
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def servers(monkeypatch):
    """The API, and another origin."""
    pair = [HTTPServer(("127.0.0.1", 0), Handler) for _ in range(2)]
    for server in pair:
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("GITHUB_API_URL", pair[0].url)
    monkeypatch.setenv("GITHUB_TOKEN", "made-up")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield pair
    for server in pair:
        server.shutdown()
        server.server_close()


def test_comments_are_paged(servers):
    api, _ = servers
    api.answers = [
        (200, {}, {"title": "Fault", "body": None, "comments": 2}),
        (200, {"Link": f'<{api.url}/more>; rel="next"'}, [{"body": "`mlir-opt --cse`"}]),
        (200, {}, [{"body": BODY}])]
    [found] = read_report(URL)
    assert (found.origin, found.pipeline) == ("comment 2, lines 2-4", "cse")
    assert api.seen == [(path, "Bearer made-up") for path in (
        "/repos/o/r/issues/7", "/repos/o/r/issues/7/comments?per_page=100", "/more")]


@pytest.mark.parametrize("url", [URL, "https://github.com/o/r/pull/7/files#r1"])
def test_a_pull_requests_reviews_are_read(servers, url):
    api, _ = servers
    api.answers = [
        (200, {}, {"title": "Fix", "body": None, "comments": 0, "pull_request": {"url": "x"}}),
        (200, {"Link": f'<{api.url}/more>; rel="next"'}, [{"body": "Nit."}]),
        (200, {}, [{"body": BODY}]),
        (200, {}, [{"body": ""}, {"body": "`mlir-opt --cse` still fails"}])]
    [found] = read_report(url)
    assert (found.origin, found.pipeline, found.pipeline_origin) == (
        "review comment 2, lines 2-4", "cse", "review 2, line 1")
    assert [path for path, _ in api.seen[1:]] == [
        "/repos/o/r/pulls/7/comments?per_page=100", "/more",
        "/repos/o/r/pulls/7/reviews?per_page=100"]


def test_only_the_api_gets_the_token(servers):
    api, other = servers
    api.answers = [(301, {"Location": "/moved"}, {}), (302, {"Location": other.url + "/x"}, {})]
    other.answers = [ISSUE]
    assert len(read_report(URL, "cse")) == 1
    assert (api.seen[1], other.seen) == (("/moved", "Bearer made-up"), [("/x", None)])


def test_a_page_elsewhere_is_refused(servers):
    api, other = servers
    api.answers = [(200, {}, {"comments": 1}), (200, {"Link": f'<{other.url}>; rel="next"'}, [])]
    with pytest.raises(UserError, match="outside"):
        read_report(URL)
    assert other.seen == []


def test_a_short_rate_limit_is_waited_out(servers):
    servers[0].answers = [(429, {"Retry-After": "0"}, {}), ISSUE]
    assert len(read_report(URL, "cse")) == 1


@pytest.mark.parametrize("answer, message", [
    ((401, {}, {"message": "Bad credentials"}), "Bad credentials.*GITHUB_TOKEN"),
    ((404, {}, {}), "private"), ((410, {}, {}), "deleted"), ((500, {}, b"x"), "500"),
    ((403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 9999)}, {}),
     "rate limit"),
    ((200, {}, b"<html>"), "JSON"), ((200, {}, []), "not an issue"),
    ((200, {}, b'{"body": "\xff"}'), "JSON"),
])
def test_errors(servers, answer, message):
    servers[0].answers = [answer]
    with pytest.raises(UserError, match=message):
        read_report(URL)
