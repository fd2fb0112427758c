import json
import re
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

from tablelog.service.http import limits
from tests.service.http import serving
from tests.service.http.serving import OFFICIAL, bearer

server = serving.server


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"\xff\xfe{", 400),
        (b"[" * 50_000, 400),
        (b'{"step": "\\ud800"}', 400),
        (b'{"\\ud800": 1}', 400),
        (b'{"step": "Ada: dance"}', 400),
        (b'{"step": "Ada: pass\\nBen: pass"}', 400),
        (b'{"step": "Ada: pass", "version": ' + b"9" * 5_000 + b"}", 400),
        (json.dumps({"step": "Ada: pass", "by": "x" * 101}).encode(), 413),
        (b" " * 65_537, 413),
        ([b" " * 40_000] * 2, 413),  # in chunks, with no length stated
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_a_problem_document(server, body, status):
    headers = bearer(OFFICIAL) | {"Content-Type": "application/json"}
    url = f"{server.url}{server.table('spyrium').path}/steps"
    answer = server.client.post(url, content=body, headers=headers)
    assert (answer.status_code, answer.json()["status"]) == (status, status)
    assert answer.headers["content-type"] == "application/problem+json"


def test_headers_without_end_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as connection:
        connection.settimeout(serving.PATIENCE)
        connection.sendall(b"GET /healthz HTTP/1.1\r\nX: ".ljust(limits.HEADER_BYTES + 1, b"x"))
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_a_seats_newest_stream_replaces_its_oldest_and_others_keep_theirs(server):
    table = server.table()
    with ExitStack() as streams:
        opened = []
        for seat in ["Ben"] + ["Ada"] * 11:
            opened.append(streams.enter_context(table.stream(seat)))
            next(opened[-1])
        assert [event["version"] for event in opened[1]] == [2, 3, 4, 5]  # and then it ends
        table.play(steps=1)
        assert all(any(event["version"] == 6 for event in opened[n]) for n in (0, 2, -1))


def test_a_stream_cannot_resume_from_an_event_that_never_was(server):
    headers = bearer(OFFICIAL) | {"Last-Event-ID": "6"}
    url = f"{server.url}{server.table().path}/stream"
    assert server.client.get(url, headers=headers).status_code == 409


def test_an_allowance_holds_five_seconds_and_refills(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    allowances = limits.Allowances(100)
    assert sum(allowances.take("Ada", 1) for _ in range(600)) == 500
    now[0] += 0.5
    assert sum(allowances.take("Ada", 1) for _ in range(600)) == 50


def test_the_openapi_document_and_the_manual_name_the_same_routes(server):
    paths = server.get("/openapi.json").json()["paths"]
    manual = (Path(__file__).parents[3] / "docs" / "http.md").read_text()
    named = set(re.findall(r"^\| `([A-Z]+) (/\S*)`", manual, re.MULTILINE))
    served = {(method.upper(), path) for path, methods in paths.items() for method in methods}
    assert named == served | {("GET", "/openapi.json")}
    refusals = [
        list(response["content"])
        for methods in paths.values()
        for operation in methods.values()
        for status, response in operation["responses"].items()
        if status >= "400"
    ]
    assert refusals == [["application/problem+json"]] * len(refusals)
    assert server.get("/docs").status_code == 404
