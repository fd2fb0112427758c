"""Runs the examples in the manual. In a `console` block, each line below a command must be in
its output, where `...` stands for anything. An example that cannot run here is an `sh` block."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ ([^\n]*<<'END'\n.*?^END\n|[^\n]*\n)(.*?)(?=^\$ |\Z)", re.M | re.DOTALL)
_VERDICT_STATUSES = (0, 1, 4, 5)
WITH_EXAMPLES = [page for page in PAGES if _BLOCK.search(page.read_text("utf-8"))]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_they_show(page, tmp_path):
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))

    def run(*command):
        environment = {**os.environ, "PATH": path}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    for language, code in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            ran = run(sys.executable, "-c", code)
            assert ran.returncode == 0, ran.stderr
            assert all(shown in ran.stdout for shown in re.findall(r"print\(.*\)  # (.*)", code))
            continue
        for command, shown in _COMMAND.findall(code):
            ran = run("sh", "-c", command)
            allowed = (
                _VERDICT_STATUSES
                if re.search(" (audit|check) ", command) and " edition " not in command
                else (0,)
            )
            assert ran.returncode in allowed, (command, ran.stderr)
            printed = " ".join(ran.stdout.split())
            for line in shown.splitlines():
                pattern = ".*".join(map(re.escape, " ".join(line.split()).split("...")))
                assert re.search(pattern, printed), (line, ran.stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        other = page.parent / target if target else page
        assert other.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", other.read_text("utf-8")) if anchor else []
        slugs = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
        assert not anchor or anchor in slugs, (target, anchor)


def test_the_readme_lists_every_page():
    linked = set(re.findall(r"\]\((docs/[\w-]+\.md)\)", (ROOT / "README.md").read_text("utf-8")))
    assert linked == {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
