"""The main jobs as whole processes, with warnings as errors. TABLELOG_PYTHON names another
Python to run them on."""

import os
import subprocess
import sys

import orjson

from tests import postgres
from tests.service.http.serving import Server

address, cluster = postgres.address, postgres.cluster
PYTHON = os.environ.get("TABLELOG_PYTHON", sys.executable)
UNCLOSED = "import sys, tablelog; store = tablelog.Store(sys.argv[1]); print(len(store.ids()))"


def test_they_run_without_a_warning(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONWARNINGS", "error")
    monkeypatch.setenv("TABLELOG_STORE", address)

    def python(*arguments, status=0):
        ran = subprocess.run([PYTHON, *arguments], capture_output=True, text=True, timeout=120)
        assert ran.returncode == status, ran.stderr
        assert "Warning" not in ran.stderr
        assert "Traceback" not in ran.stderr
        return ran.stdout

    def tablelog(command, status=0):
        return python("-m", "tablelog", *command.split(), status=status)

    clean = "divinare-clean.tlog spyrium-clean.tlog"
    for command in (
        "demo -o .",
        f"import {clean}",
        "rebuild",
        "view spyrium-disputed.tlog -o view.html",
        "report divinare-disputed.tlog -o report.html",
        "review divinare-clean.tlog --seat Ben --from r4 --runs 10 --cores 2",
        "standings --scheme 5321 -o standings.xlsx",
        "backup copy.sqlite",
    ):
        tablelog(command)
    audits = map(orjson.loads, tablelog("audit --all --json").splitlines())
    assert [audit["verdict"] for audit in audits if "verdict" in audit] == ["legal"] * 2
    assert "illegal" in tablelog(f"audit {clean} spyrium-disputed.tlog", status=1)
    assert python("-c", UNCLOSED, address) == "2\n"
    monkeypatch.setattr(sys, "executable", PYTHON)
    with Server(address) as server:
        assert len(server.table().play(steps=5)) == 5
        assert "Warning" not in server.log
