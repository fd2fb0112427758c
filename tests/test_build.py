"""setup.py, on an engine of two small modules. `.ci/` installs the real ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tablelog.domain.engine.compiled import is_compiled

ROOT = Path(__file__).parent.parent


@pytest.fixture
def build(tmp_path, write):
    """Builds in place, and gives what was said and the names of the compiled modules."""
    pytest.importorskip("mypyc")
    pytest.importorskip("setuptools")
    shutil.copy(ROOT / "setup.py", tmp_path)
    write("[options]\npackages =\n", "setup.cfg")
    write("ONE = 1\n", "domain/engine/one.py")
    write("TWO = 2\n", "domain/game/engine/two.py")

    def run(status=0, **variables):
        command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        environment = {**os.environ, "MYPYC_OPT_LEVEL": "0", "PYTHONPATH": "", **variables}
        ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert ran.returncode == status, ran.stderr
        compiled = (tmp_path / "domain").rglob("*.so")
        return ran.stdout + ran.stderr, {path.name.split(".")[0] for path in compiled}

    return run


@pytest.mark.skipif(os.name != "posix", reason="CC names the compiler only there")
def test_with_no_compiler_it_succeeds_and_leaves_no_older_build(build, write):
    write("", "domain/engine/one.cpython-311-x86_64-linux-gnu.so")
    said, compiled = build(CC="/no/compiler")
    assert ("run plain" in said, compiled) == (True, set())


@pytest.mark.skipif(os.name != "posix" or not is_compiled(), reason="it needs a compiler")
def test_it_compiles_only_after_a_change_and_leaves_nothing_stale(build, write, tmp_path):
    assert build()[1] == {"one", "two", "engines__mypyc"}
    (tmp_path / "domain/engine/one.py").touch()
    assert "Compiling" not in build()[0]
    (tmp_path / "domain/game/engine/two.py").rename(tmp_path / "domain/engine/three.py")
    assert build()[1] == {"one", "three", "engines__mypyc"}
    write("ONE: str = 1\n", "domain/engine/one.py")
    assert build(status=1)[1] == set()


def test_the_version_says_which_engine_runs(cli):
    said = cli("--version").out
    assert ("compiled engine" if is_compiled() else "plain engine") in said
    assert ("C compiler" in said) != is_compiled()
