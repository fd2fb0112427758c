"""Compiles the engines with mypyc. Where that fails for want of a compiler, they run plain."""

import shutil
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

# mypyc names a module by its path, and the links in tablelog/ do not survive every checkout.
STAGE = Path("build/engines")


def staged_sources() -> list[str]:
    shutil.rmtree(STAGE, ignore_errors=True)
    staged = []
    for source in sorted(Path("domain").glob("**/engine/[!_]*.py")):
        copy = STAGE / "tablelog" / source
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, copy)
        for package in copy.relative_to(STAGE).parents[:-1]:
            (STAGE / package / "__init__.py").touch()
        staged.append(str(copy))
    return staged


extensions = mypycify(
    ["--config-file=", f"--cache-dir={STAGE}/cache", *staged_sources()],
    group_name="tablelog.domain.engine.engines",
    debug_level="0",
)
for extension in extensions:
    extension.optional = True
setup(ext_modules=extensions)
