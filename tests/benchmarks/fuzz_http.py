"""Runs schemathesis against a server of its own: python -m tests.benchmarks.fuzz_http"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.service.http.serving import OFFICIAL, UNLIMITED, Server

# The other checks expect every well-formed request to succeed, but rules refuse many.
CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"


def main():
    with TemporaryDirectory() as folder, Server(Path(folder, "games.sqlite"), *UNLIMITED) as server:
        table = server.table()
        Path(folder, "schemathesis.toml").write_text(f'[parameters]\nid = "{table.id}"\n')
        for token in (table.seats["Ada"], OFFICIAL):
            command = [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                *(f"{server.url}/openapi.json", "--checks", CHECKS),
                *("--header", f"Authorization: Bearer {token}"),
                *("--phases", "examples,coverage,fuzzing", "--exclude-path-regex", "/stream$"),
            ]
            subprocess.run(command, cwd=folder, check=True)


if __name__ == "__main__":
    main()
