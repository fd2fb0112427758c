"""What tablelog says to people, as values: a whole sentence's template, and its facts by name.

The English template stands in the code, where Babel finds it by the names in `KEYWORDS`. A message
reads as its English text, which is what records and scripts are promised, until a front end shows
it in its reader's language (`languages.py`).

A fact is a number, a user's text, another message, or a list of these. In a template,
`{names:and}`, `:or`, `:commas`, `:semicolons`, `:sentences` and `:lines` join a list,
`{place:ordinal}` gives "2nd", `:capital` begins with a capital, `:clause` drops a full stop, and
`:date` and `:time` write a `date` and a `datetime`. Python's own formats, such as `{mean:.2f}`,
follow the language too.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from gettext import NullTranslations
from numbers import Number
from string import Formatter
from typing import Any, Self

KEYWORDS = {"Message": None, "template": None, "plural": (1, 2), "in_context": ((1, "c"), 2)}
AFTER_CONTEXT = "\x04"  # as in a compiled catalogue
_OWN_FORMAT = re.compile(r"\{(\w+):([a-z]{2,})\}")
_SEPARATORS = {"sentences": " ", "lines": "\n", "commas": ", ", "semicolons": "; "}


class Language:
    """Fills templates in a catalogue's words. It writes numbers and dates the English way."""

    def __init__(self, code: str, catalogue: NullTranslations) -> None:
        self.code, self.catalogue = code, catalogue

    def template(self, one: str, many: str | None = None, count: float = 1) -> str:
        if not one:
            return ""  # gettext keeps a catalogue's header under the empty template
        if many is None:
            return self.catalogue.gettext(one).rpartition(AFTER_CONTEXT)[2]
        return self.catalogue.ngettext(one, many, 2 if count % 1 else abs(int(count)))

    def filled(self, text: str, facts: Mapping[str, Any]) -> str:
        parts = []
        for words, name, format_spec, _ in _parsed(text):
            parts.append(words)
            if name is not None:
                parts.append(self.written(facts[name], format_spec or ""))
        return "".join(parts)

    def number(self, english: str) -> str:
        return english

    def date(self, day: Any) -> str:
        return f"{day:%Y-%m-%d}"

    def time(self, time: Any) -> str:
        return f"{time.day} {time:%b %Y, %H:%M %Z}"

    def written(self, value: Any, format_spec: str) -> str:
        if not format_spec and isinstance(value, str | int):  # as most facts are
            return self._text(value)
        if format_spec in _SEPARATORS:
            return _SEPARATORS[format_spec].join(map(self._text, value))
        match format_spec:
            case "and" | "or":
                return self._text(_with_conjunction(list(value), format_spec))
            case "ordinal":
                return self._text(_ordinal(value))
            case "capital":
                text = self._text(value)
                return text[:1].upper() + text[1:]
            case "clause":
                return self._text(value).removesuffix(".")
            case "date":
                return self.date(value)
            case "time":
                return self.time(value)
        if isinstance(value, Number):
            return self.number(format(value, format_spec))
        return format(self._text(value) if isinstance(value, Message) else value, format_spec)

    def _text(self, fact: object) -> str:
        return fact.translated(self) if isinstance(fact, Message) else str(fact)


class _English(Language):
    def __reduce__(self) -> str:
        return "ENGLISH"


ENGLISH: Language = _English("en", NullTranslations())


class Message(str):
    """Never join, cut or search one: the result is plain text, which cannot be translated."""

    __slots__ = ("_latest", "facts", "plural_template", "template")
    _latest: tuple[Language, str]  # A card's label is translated for every page after every move.
    template: str
    plural_template: str | None  # chosen by the fact `count`
    facts: Mapping[str, Any]

    def __new__(cls, template: str, plural_template: str | None = None, /, **facts: Any) -> Self:
        chosen = template if not plural_template or abs(facts["count"]) == 1 else plural_template
        message = str.__new__(cls, _english(chosen)(facts))
        message.template, message.plural_template, message.facts = template, plural_template, facts
        return message

    def translated(self, language: Language) -> str:
        if language is ENGLISH:
            return str(self)
        latest = getattr(self, "_latest", None)
        if latest is None or latest[0] is not language:
            count = self.facts.get("count", 1)
            text = language.template(self.template, self.plural_template, count)
            latest = self._latest = language, language.filled(text, self.facts)
        return latest[1]

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.template, self.plural_template, **self.facts), ()


def plural(one: str, many: str, /, *, count: int, **facts: Any) -> Message:
    return Message(one, many, count=count, **facts)


def template(text: str) -> str:
    """Marks a template in a table, which `Message` fills later."""
    return text


def in_context(context: str, text: str) -> str:
    """Marks a template whose English has two meanings: `Message(in_context("verb", "Place"))`."""
    return context + AFTER_CONTEXT + text


def number(value: object, format_spec: str = "") -> Message:
    """A figure that stands alone, as in a table."""
    return Message(_NUMBER.format(format_spec), value=value)


def capitalised(text: str) -> Message:
    return Message(_CAPITALISED, text=text)


def listed(items: Iterable[object], joining: str = "and") -> Message:
    """A list that stands alone. `joining` is one of the formats of a list."""
    return Message(_LISTED.format(joining), items=list(items))


def joined(sentences: Iterable[Message | None]) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    return Message(_JOINED, parts=[sentence for sentence in sentences if sentence])


def shortened(items: Sequence[str], most: int) -> list[str]:
    """The first few, and then how many more there are."""
    shown = list(items[:most])
    if more := len(items) - len(shown):
        shown.append(plural("{count:,} more", "{count:,} more", count=more))
    return shown


# Not marked, since they have nothing to translate.
_JOINED, _CAPITALISED = "{parts:sentences}", "{text:capital}"
_NUMBER, _LISTED = "{{value:{}}}", "{{items:{}}}"


@lru_cache(maxsize=4096)
def _parsed(text: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(text))


@lru_cache(maxsize=4096)
def _english(text: str) -> Callable[[Mapping[str, Any]], str]:
    """Fills a template as `ENGLISH` does, several times sooner."""
    text = ENGLISH.template(text)
    own = _OWN_FORMAT.findall(text)
    if not own:
        return text.format_map
    plain, write = _OWN_FORMAT.sub(r"{\1/\2}", text), ENGLISH.written
    return lambda facts: plain.format_map(
        {**facts, **{f"{name}/{spec}": write(facts[name], spec) for name, spec in own}}
    )


def _with_conjunction(items: list[object], conjunction: str) -> object:
    if not items:
        return Message("nothing")
    *most, last = items
    if not most:
        return last
    if conjunction == "and":
        return Message("{most:commas} and {last}", most=most, last=last)
    return Message("{most:commas} or {last}", most=most, last=last)


def _ordinal(place: int) -> Message:
    last_digit = 0 if 10 < place % 100 < 14 else place % 10
    if last_digit == 1:
        return Message("{place}st", place=place)
    if last_digit == 2:
        return Message("{place}nd", place=place)
    if last_digit == 3:
        return Message("{place}rd", place=place)
    return Message("{place}th", place=place)
