"""Every language has every template, with its placeholders. `make catalogues` lists what is new."""

import ast
import re
from string import Formatter

import pytest

from tablelog.domain.languages import language_named
from tablelog.domain.messages import KEYWORDS
from tests import catalogues
from tests.catalogues import forms, has_its_placeholders

each_language = pytest.mark.parametrize(
    "path", sorted(catalogues.FOLDER.glob("*.po")), ids=lambda path: path.stem
)
_IN_SCRIPTS = re.compile(r"and|or|commas|sentences|capital|,?(\.\d[f%])?")


def messages(catalogue):
    return [message for message in catalogue if message.id]


def keys(catalogue):
    return {
        (message.context, forms(message.id), *sorted(path for path, _ in message.locations))
        for message in messages(catalogue)
    }


@each_language
def test_a_catalogue_has_just_the_templates_of_the_code(path):
    assert keys(catalogues.read(path)) ^ keys(catalogues.extracted()) == set()


@each_language
def test_every_template_is_translated_with_its_placeholders(path):
    catalogue = catalogues.read(path)
    assert [
        message.id
        for message in messages(catalogue)
        if message.fuzzy
        or not all(forms(message.string))
        or (message.pluralizable and len(message.string) != catalogue.num_plurals)
        or not has_its_placeholders(message.id, message.string)
    ] == []


@each_language
def test_what_is_compiled_is_the_catalogue(path):
    compiled = language_named(path.stem).catalogue
    for message in messages(catalogues.read(path)):
        if not message.pluralizable and not message.context:
            assert compiled.gettext(message.id) == message.string, "Run `make engine`."


@pytest.mark.parametrize(
    ("english", "translation", "fits"),
    [
        ("{a} pays {b}.", "{b} zahlt {a:capital}.", True),
        ("{a} pays {b}.", "{a} zahlt.", False),
        ("{a} pays.", "{a} zahlt {b}.", False),
        ("{names:and} win.", "{names} gewinnen.", False),
        ("{mean:.2f}", "{mean:.1f}", False),
        (("{count} card", "{count} cards"), ("eine Karte", "{count} Karten"), True),
        (("{count} card", "{count} cards"), ("{count} Karte", "Karten"), False),
        (("{a} has one", "{a} has {count}"), ("hat eine", "{a} hat {count}"), False),
    ],
)
def test_placeholders_are_compared_by_name_and_format(english, translation, fits):
    assert has_its_placeholders(english, translation) is fits


def test_a_new_language_begins_with_every_template_and_its_own_plurals(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    catalogues.main("pl")
    polish = catalogues.read(tmp_path / "pl.po")
    assert keys(polish) == keys(catalogues.extracted())
    assert polish["{count} card"].string == ("", "", "")


def test_no_text_is_both_a_plain_template_and_a_plural_or_has_two_plurals():
    """gettext knows a plural by its singular alone."""
    shapes = {}
    for path in catalogues.source_files():
        for context, text in catalogues.templates_in(path):
            shapes.setdefault((context, forms(text)[0]), set()).add(text)
    assert [each for each in shapes.values() if len(each) > 1] == []


def test_babel_misses_no_template_in_python():
    found = {text for message in catalogues.extracted() for text in forms(message.id)}
    for path in (path for path in catalogues.source_files() if path.suffix == ".py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in KEYWORDS:
                texts = call.args[-1:] if call.func.id == "in_context" else call.args
                for text in texts:
                    ways = [text.body, text.orelse] if isinstance(text, ast.IfExp) else [text]
                    for way in (way for way in ways if isinstance(way, ast.Constant)):
                        assert way.value in found, f"{path}:{call.lineno}"


def test_a_scripts_template_is_one_literal_with_formats_that_scripts_know():
    pieced = re.compile(r"""\b(t|tParts|plural)\(\s*(`|"(\\.|[^"\\])*"\s*\+|[^,()"']*\?)""")
    for path in (path for path in catalogues.source_files() if path.suffix == ".js"):
        assert not pieced.search(path.read_text("utf-8")), path
        for _, text in catalogues.templates_in(path):
            for _, name, spec, _ in Formatter().parse("".join(forms(text))):
                assert name is None or _IN_SCRIPTS.fullmatch(spec), (path, text)
