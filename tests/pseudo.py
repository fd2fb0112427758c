"""A pseudo-language: each template in Greek letters. A Latin word has bypassed the catalogue."""

import re
import runpy
from string import ascii_letters

from babel.messages.catalog import Catalog

from tests import catalogues

CODE = "el"
_GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϚΧΥΖ")
_PLACEHOLDER = re.compile(r"(\{[^{}]*\})")


def in_greek(text):
    parts = _PLACEHOLDER.split(text)
    return "".join(part if at % 2 else part.translate(_GREEK) for at, part in enumerate(parts))


def compile_into(folder, templates):
    """As a third language is added: one more file, compiled as `setup.py` does."""
    catalogue = Catalog(CODE, fuzzy=False)
    for message in list(templates)[1:]:
        greek = tuple(map(in_greek, catalogues.forms(message.id)))
        text = greek if message.pluralizable else greek[0]
        catalogue.add(message.id, text, message.locations, context=message.context)
    catalogues.write(catalogue, folder / f"{CODE}.po")
    runpy.run_path(str(catalogues.ROOT / "setup.py"))["compile_catalogue"](folder / f"{CODE}.po")


# References, gaps and slots, seats, receipts, ids of rules, options, files and addresses.
_NOTATION = re.compile(
    r"\br\d+(\.\w+)*|\b[a-cp]\d\b|\b[0-9a-f]{4,}(-[0-9a-f]{4,})*\b|\b[a-z]+/[a-z-]+|(?<!\S)--?[a-z-]+"
    r"|\S*\.(tlog|toml|html|csv|xlsx|json|sqlite|db)\b\S*|https?://\S+|`[^`]*`"
)
_NAMES = {"tablelog", "Divinare", "divinare", "Spyrium", "UTC", "CSV", "Excel", "JSON"}
_NAMES |= {"Ada", "Ben", "Cleo", "Dev", "Eve"}


def bypassing(text, *own_words):
    """The Latin words that are neither notation, nor a name, nor among the user's `own_words`."""
    for words in sorted(own_words, key=len, reverse=True):
        text = text.replace(words, " ")
    found = re.findall("[A-Za-z]{3,}", _NOTATION.sub(" ", text))
    return sorted(set(found) - _NAMES)
