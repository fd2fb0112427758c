"""Compiles the engines with mypyc: all their modules, or none, and then the same source runs plain.
It also compiles the catalogues of the languages.

An install never fails for want of a compiler. `python setup.py build_ext --inplace`, which `make`
runs, brings a checkout's compiled files up to date, and does fail on a fault in the source.
"""

import filecmp
import json
import os
import shutil
import sys
import sysconfig
from contextlib import chdir
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

LIBRARY = "tablelog.domain.engine.engines"  # holds the code of every module
# Has the latest build for this kind of Python, in a folder that is named by its `fingerprint`.
BUILDS = Path("build/compiled", f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}")
OPTIMISATION = os.environ.get("MYPYC_OPT_LEVEL", "3")
# A fused multiply-add rounds otherwise than Python does, so a seed would give other games. And a
# newer compiler's warnings about mypyc's C are no reason to run plain.
UNIX_FLAGS = ["-ffp-contract=off", "-Wno-error"]
if sys.platform == "linux":
    UNIX_FLAGS.append("-fno-semantic-interposition")  # so that small functions are inlined


def engine_sources() -> list[Path]:
    found = Path("domain").glob("**/engine/[!.]*.py")
    return sorted(path for path in found if path.name != "__init__.py")


def compiled_files(folder: Path) -> list[Path]:
    return [path for pattern in ("*.so", "*.pyd") for path in folder.glob(f"domain/**/{pattern}")]


def fingerprint() -> str:
    """Of all that the compiled files are made from."""
    tools = version("mypy"), version("librt"), sysconfig.get_config_var("EXT_SUFFIX"), OPTIMISATION
    files = [(str(path), path.read_bytes()) for path in (Path("setup.py"), *engine_sources())]
    return sha256(repr((tools, files)).encode()).hexdigest()[:16]


def run_compiler(extensions: list[Extension], into: str) -> None:
    command = build_ext(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp, command.parallel = into, "objects", os.cpu_count()
    command.ensure_finalized()
    command.run()


def can_compile() -> bool:
    """Whether there is a C compiler, and Python's headers."""
    with TemporaryDirectory() as scratch, chdir(scratch):
        Path("probe.c").write_text(
            "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n"
        )
        try:
            run_compiler([Extension("probe", ["probe.c"])], ".")
        except (CCompilerError, ExecError, PlatformError, OSError):
            return False
    return True


def compile_engines(into: Path) -> None:
    """The folder comes into being only once every module is compiled."""
    from mypyc.build import mypycify

    with TemporaryDirectory() as scratch:
        # mypyc names a module by its path, and not every checkout has the links in tablelog/.
        staged = [Path("tablelog", source) for source in engine_sources()]
        for source, copy in zip(engine_sources(), staged, strict=True):
            (scratch / copy.parent).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, scratch / copy)
            for package in copy.parents[:-1]:
                (scratch / package / "__init__.py").touch()
        with chdir(scratch):
            extensions = mypycify(
                ["--config-file=", *map(str, staged)],
                group_name=LIBRARY,
                opt_level=OPTIMISATION,
                debug_level="0",
            )
            for extension in extensions:
                if "-Werror" in extension.extra_compile_args:
                    extension.extra_compile_args = [*extension.extra_compile_args, *UNIX_FLAGS]
            run_compiler(extensions, "compiled")
        shutil.rmtree(into.parent, ignore_errors=True)
        shutil.copytree(Path(scratch, "compiled/tablelog"), into.with_suffix(".part"))
        into.with_suffix(".part").rename(into)


def mirror(build: Path, package: Path) -> None:
    """Leaves in the package exactly the build's compiled files: none, if there is no such build."""
    wanted = {package / path.relative_to(build): path for path in compiled_files(build)}
    for path in compiled_files(package):
        if path not in wanted or not filecmp.cmp(path, wanted[path], shallow=False):
            path.unlink()  # Writing over it would crash a program that has it loaded.
    for path, built in wanted.items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(built, path)


class BuildEngines(build_ext):
    @property
    def destination(self) -> Path:
        """Where `domain/` lies."""
        return Path() if self.inplace else Path(self.build_lib, "tablelog")

    def run(self) -> None:
        build = BUILDS / fingerprint()
        try:
            if not build.exists():
                self.compile(build)
        finally:
            mirror(build, self.destination)

    def compile(self, build: Path) -> None:
        if not can_compile():
            self.warn("there is no C compiler, or Python's headers are missing: engines run plain")
            return
        print("Compiling the engines.", flush=True)
        try:
            compile_engines(build)
        except (Exception, SystemExit) as error:  # mypyc exits on an error
            if self.inplace and not self.editable_mode:
                raise
            self.warn(f"the engines could not be compiled, and run plain: {error!r}")

    def get_outputs(self) -> list[str]:
        built = (path.relative_to(self.destination) for path in compiled_files(self.destination))
        return [str(Path(self.build_lib, "tablelog", path)) for path in built]

    def get_output_mapping(self) -> dict[str, str]:
        if not self.inplace:
            return {}
        return dict(
            zip(self.get_outputs(), map(str, compiled_files(self.destination)), strict=True)
        )


def compile_catalogue(source: Path) -> None:
    """Leaves beside it a file for gettext, and one with each script's part, by its path."""
    with source.open("rb") as file:
        catalogue = read_po(file)
    with source.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    scripts: dict[str, dict[str, object]] = {}
    for message in catalogue:
        key = message.id[0] if message.pluralizable else message.id
        key = f"{message.context}\x04{key}" if message.context else key
        for path, _ in message.locations:
            if path.endswith(".js") and any(message.string) and not message.fuzzy:
                scripts.setdefault(path, {})[key] = message.string
    source.with_suffix(".json").write_text(json.dumps(scripts))


if __name__ == "__main__":
    for source in Path("domain/catalogues").glob("*.po"):
        compile_catalogue(source)
    # The empty extension makes setuptools run `BuildEngines`, and tag the wheel with its platform.
    setup(ext_modules=[Extension(LIBRARY, [])], cmdclass={"build_ext": BuildEngines})
