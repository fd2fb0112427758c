"""A private member of eventsourcing may change in any release, so the store relies on none."""

import ast
import inspect
from pathlib import Path

from eventsourcing import application, domain, persistence, utils

import tablelog

ROOT = Path(tablelog.__file__).parent
LIBRARY = [
    Path(inspect.getfile(module)) for module in (application, domain, persistence, utils)
] + [Path(inspect.getfile(domain)).with_name(name) for name in ("sqlite.py", "postgres.py")]


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def names_in(tree):
    """Each name that is defined as a function or a class, imported, or used as an attribute."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.alias):
            yield node.name
        elif isinstance(node, ast.Attribute):
            yield node.attr


def library_privates():
    trees = (ast.parse(path.read_text("utf-8")) for path in LIBRARY)
    return {name for tree in trees for name in names_in(tree) if is_private(name)}


def our_modules():
    """Those that import the library."""
    for layer in ("domain", "projections", "replays", "service", "cli"):
        for path in (ROOT / layer).rglob("*.py"):
            text = path.read_text("utf-8")
            if "from eventsourcing" in text or "import eventsourcing" in text:
                yield path, ast.parse(text)


def names_that_may_be_the_librarys(tree):
    """A class without a base has only its own members, so what it says of `self` is left out."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and not node.bases:
            for used in ast.walk(node):
                if isinstance(used, ast.Attribute) and ast.unparse(used.value) != "self":
                    yield used.attr
        else:
            yield from names_in(node)


def test_no_private_member_is_called_or_overridden():
    privates = library_privates()
    assert {"_create", "_record", "_insert_events", "_max_tracking_id"} <= privates
    found = {
        path.name: used
        for path, tree in our_modules()
        if (used := privates.intersection(names_that_may_be_the_librarys(tree)))
    }
    assert found == {}


def test_no_class_is_made_at_run_time():
    for path, tree in our_modules():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "type":
                assert len(node.args) == 1, path
