"""Finds every template in the code, and brings the languages' catalogues up to date with them.

`python -m tests.catalogues [CODE]` is what `make catalogues` runs. CODE starts a new language.
"""

import ast
import io
import re
import sys
from contextlib import redirect_stderr
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from tablelog.domain.messages import KEYWORDS

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "domain/catalogues"
LAYERS = "domain", "projections", "replays", "service", "cli"
_IN_SCRIPTS = {"t": None, "tParts": None, "plural": (1, 2), "inContext": ((1, "c"), 2)}
_STRING = r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_CALL = re.compile(rf"\b({'|'.join(_IN_SCRIPTS)})\(\s*{_STRING}(?:,\s*{_STRING})?")
_COMMENT = re.compile(r"^\s*(//|/?\*).*", re.MULTILINE)


def _calls_in_script(file, *_, **__):
    """Babel's own extractor misses a call among the facts of another."""
    for name, *texts in _CALL.findall(_COMMENT.sub("", file.read().decode())):
        yield 0, name, tuple(ast.literal_eval(text) for text in texts if text), []


_EXTRACTORS = {
    ".py": ("python", KEYWORDS),
    ".html": ("jinja2.ext:babel_extract", {**KEYWORDS, "_": None}),
    ".js": (_calls_in_script, _IN_SCRIPTS),
}


def source_files():
    files = (path for layer in LAYERS for path in (ROOT / layer).rglob("*"))
    return sorted(path for path in files if path.suffix in _EXTRACTORS)


@cache
def templates_in(path):
    """Each as its context or None, and its text or its singular and plural."""
    method, keywords = _EXTRACTORS[path.suffix]
    with redirect_stderr(io.StringIO()):  # Babel warns of each empty message.
        found = extract_from_file(method, path, keywords, options={"silent": "false"})
    return [(context, text) for _, text, _, context in found]


@cache
def extracted():
    """A catalogue with no translations. Its places have no lines, which each edit would change."""
    catalogue = Catalog()
    for path in source_files():
        for context, text in templates_in(path):
            catalogue.add(
                text, locations=[(path.relative_to(ROOT).as_posix(), None)], context=context
            )
    return catalogue


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def _placeholders(text):
    """A translation may add `:capital`, or drop it, since it may begin with another word."""
    fields = (field for field in Formatter().parse(text) if field[1] is not None)
    return {(name, "" if spec == "capital" else spec) for _, name, spec, _ in fields}


def has_its_placeholders(english, translation):
    """A plural's form may spell out its count: "one card"."""
    needed = _placeholders(forms(english)[-1]) | _placeholders(forms(english)[0])
    optional = needed - _placeholders(forms(english)[0])
    if not isinstance(english, str):
        optional |= {field for field in needed if field[0] == "count"}
    first, *others = map(_placeholders, forms(translation))
    last_needs = _placeholders(forms(english)[-1])
    return needed - optional <= first <= needed and all(
        last_needs <= each <= needed for each in others
    )


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(catalogue, path):
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # Our formats are our own.
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def main(*new_codes):
    for code in new_codes:
        if not (FOLDER / f"{code}.po").exists():
            started = Catalog(code, project="tablelog", header_comment="#", fuzzy=False)
            write(started, FOLDER / f"{code}.po")
    for path in sorted(FOLDER.glob("*.po")):
        catalogue = read(path)
        catalogue.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue, path)
        missing = sum(not all(forms(message.string or "")) for message in catalogue)
        print(f"{path.name}: {missing} of {len(catalogue)} are not translated.")


if __name__ == "__main__":
    main(*sys.argv[1:])
