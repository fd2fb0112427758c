"""What tablelog says to people, as values: a whole sentence's template, and its facts by name.

The English template stands in the code, where Babel finds it by the names in `KEYWORDS`. A front
end calls `translated` when it shows a message. Until then it reads as its English text, which is
what scripts and JSON are promised.

A fact is a number, a user's text, another message, or a list of these. In a template,
`{names:and}`, `:or`, `:commas`, `:semicolons`, `:sentences` and `:lines` join a list, and
`{place:ordinal}` gives "2nd".
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from gettext import NullTranslations
from string import Formatter
from typing import Any, Self

KEYWORDS = {"Message": None, "template": None, "plural": (1, 2)}
ENGLISH = NullTranslations()
_OWN_FORMAT = re.compile(r"\{(\w+):([a-z]{2,})\}")


class Message(str):
    """Never join, cut or search one: the result is plain text, which cannot be translated."""

    __slots__ = ("facts", "plural_template", "template")
    template: str
    plural_template: str | None  # chosen by the fact `count`
    facts: Mapping[str, Any]

    def __new__(cls, template: str, plural_template: str | None = None, /, **facts: Any) -> Self:
        chosen = template if not plural_template or abs(facts["count"]) == 1 else plural_template
        message = str.__new__(cls, _english(chosen)(facts))
        message.template, message.plural_template, message.facts = template, plural_template, facts
        return message

    def translated(self, language: NullTranslations) -> str:
        return _filled(self.template, self.plural_template, self.facts, language)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.template, self.plural_template, **self.facts), ()


def plural(one: str, many: str, /, *, count: int, **facts: Any) -> Message:
    return Message(one, many, count=count, **facts)


def template(text: str) -> str:
    """Marks a template in a table, which `Message` fills later."""
    return text


def joined(sentences: Iterable[Message | None]) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    return Message(_JOINED, parts=[sentence for sentence in sentences if sentence])


def shortened(items: Sequence[str], most: int) -> list[str]:
    """The first few, and then how many more there are."""
    shown = list(items[:most])
    if more := len(items) - len(shown):
        shown.append(plural("{count:,} more", "{count:,} more", count=more))
    return shown


_JOINED = "{parts:sentences}"  # not marked, since it has nothing to translate


def _filled(
    one: str, many: str | None, facts: Mapping[str, Any], language: NullTranslations
) -> str:
    if not one:
        return ""  # gettext keeps a catalogue's header under the empty template
    if many is None:
        text = language.gettext(one)
    else:
        text = language.ngettext(one, many, abs(facts["count"]))
    return _Filler(language).vformat(text, (), facts)


@lru_cache(maxsize=4096)
def _english(text: str) -> Callable[[Mapping[str, Any]], str]:
    """Fills a template as `_filled` does in English, several times sooner."""
    own = _OWN_FORMAT.findall(text)
    if not own:
        return text.format_map
    plain, write = _OWN_FORMAT.sub(r"{\1/\2}", text), _Filler(ENGLISH).format_field
    return lambda facts: plain.format_map(
        {**facts, **{f"{name}/{spec}": write(facts[name], spec) for name, spec in own}}
    )


class _Filler(Formatter):
    def __init__(self, language: NullTranslations) -> None:
        self._language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in ("and", "or"):
            return self._text(_listed(list(value), format_spec))
        if format_spec == "sentences":
            return " ".join(map(self._text, value))
        if format_spec == "lines":
            return "\n".join(map(self._text, value))
        if format_spec == "commas":
            return ", ".join(map(self._text, value))
        if format_spec == "semicolons":
            return "; ".join(map(self._text, value))
        if format_spec == "ordinal":
            return self._text(_ordinal(value))
        if isinstance(value, Message):
            value = self._text(value)
        return format(value, format_spec)

    def _text(self, fact: object) -> str:
        if isinstance(fact, Message) and self._language is not ENGLISH:
            return fact.translated(self._language)
        return str(fact)


def _listed(items: list[object], conjunction: str) -> object:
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
