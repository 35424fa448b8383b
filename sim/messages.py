"""The reader's language, and the two ways to say something in it.

Both take whole sentences, with named placeholders. `_("{hero} wins.").format(hero=name)` translates at once, so call it
when a result is rendered, never at import. `Message("{hero} is dead", hero=name)` translates when it is shown, so it
serves for errors, warnings and logs, which are made in one place and read in another.
"""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from numbers import Integral
from pathlib import Path
from typing import Self

from sim.errors import InputError

CATALOGS = Path(__file__).parent / "report" / "locale"
DATA = "data"
PLACEHOLDER = re.compile(r"\{(\w+)(:,)?\}")

_PO_ENTRY = re.compile(r'^(?:msgctxt (".*")\n)?msgid (".*")\n(?:msgid_plural .*\n)?((?:msgstr.*\n)+)', re.MULTILINE)
_FRENCH_FIGURES = str.maketrans({",": "\u00a0", ".": ",", "%": "\u00a0%"})


class Language(StrEnum):
    ENGLISH = "en"
    FRENCH = "fr"


_language = Language.ENGLISH


def set_language(lang: str) -> None:
    """From now on results, reports, errors and warnings are in English (`"en"`) or in French (`"fr"`)."""
    global _language
    if lang not in list(Language):
        known = ", ".join(Language)
        raise InputError(Message("unknown language {lang}: choose from {known}", lang=repr(lang), known=known))
    _language = Language(lang)


def language() -> Language:
    return _language


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    before = _language
    set_language(lang)
    try:
        yield
    finally:
        set_language(before)


@functools.cache
def catalog(lang: Language) -> dict[tuple[str, str], list[str]]:
    """The translated forms, by context and English. Babel would take longer to read them than `--help` may take."""
    if lang == Language.ENGLISH:
        return {}
    text = (CATALOGS / f"{lang}.po").read_text("utf-8").replace('"\n"', "")
    return {
        (json.loads(context or '""'), json.loads(english)): list(map(json.loads, re.findall('".*"', forms)))
        for context, english, forms in _PO_ENTRY.findall(text)
        if english != '""'
    }


def _translated(lang: Language, message: str, context: str = "", form: int = 0) -> str:
    forms = catalog(lang).get((context, message))
    return forms[min(form, len(forms) - 1)] if forms else ""


def _(message: str) -> str:
    return _translated(_language, message) or message


def ngettext(singular: str, plural: str, count: int) -> str:
    """French has the singular for 0 too."""
    return _translated(_language, singular, form=int(count > 1)) or (singular if count == 1 else plural)


def pgettext(context: str, message: str) -> str:
    """For a word that another language tells apart by its context."""
    return _translated(_language, message, context) or message


def localized(text: str, lang: Language | None = None) -> str:
    """A figure such as `10,000` or `52.5%`, as the language writes it."""
    return text.translate(_FRENCH_FIGURES) if (lang or _language) == Language.FRENCH else text


def grouped(count: int) -> str:
    return localized(f"{count:,}")


class Multilingual(str):
    """A text that is English to `==`, JSON and digests, and in the reader's language to `str`, `print` and `format`.

    The methods of `str` give plain English: use `joined` and `rewritten` in their place.
    """

    def in_language(self, lang: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.in_language(_language)


class Message(Multilingual):
    """`{name}` takes a value as it is, and `{name:,}` groups its digits. Any other brace is only a brace."""

    _template: str
    _values: dict[str, str | int]

    def __new__(cls, template: str, /, **values: object) -> Self:
        kept = {name: _kept(value) for name, value in values.items()}
        self = super().__new__(cls, _filled(template, kept, Language.ENGLISH))
        self._template, self._values = template, kept
        return self

    def with_values(self, **values: object) -> Message:
        return Message(self._template, **(self._values | values))

    def in_language(self, lang: Language) -> str:
        return _filled(_translated(lang, self._template) or self._template, self._values, lang)


class Translations(Multilingual):
    """A text that is already written out in each language, as in a saved result."""

    _texts: dict[str, str]

    @classmethod
    def of(cls, texts: Mapping[str, str]) -> Self:
        self = cls(texts[Language.ENGLISH])
        self._texts = dict(texts)
        return self

    def in_language(self, lang: Language) -> str:
        return self._texts.get(lang, self._texts[Language.ENGLISH])


def _kept(value: object) -> str | int:
    if isinstance(value, Multilingual):
        return value
    return int(value) if isinstance(value, Integral) and str(value).isdecimal() else str(value)


def _filled(template: str, values: Mapping[str, str | int], lang: Language) -> str:
    def value(found: re.Match[str]) -> str:
        given = values.get(found[1], found[0])
        if isinstance(given, int):
            return localized(f"{given:,}", lang) if found[2] else str(given)
        return _said(given, lang)

    return PLACEHOLDER.sub(value, template)


def _said(text: str, lang: Language) -> str:
    return text.in_language(lang) if isinstance(text, Multilingual) else text


def in_each_language(text: str) -> dict[str, str]:
    """Plain data, from which `Translations.of` makes the text again."""
    return {lang.value: _said(text, lang) for lang in Language}


def joined(separator: str, parts: Iterable[str]) -> str:
    texts = list(parts)
    return Translations.of(
        {lang: _said(separator, lang).join(_said(text, lang) for text in texts) for lang in Language}
    )


def rewritten(text: str, change: Callable[[str], str]) -> str:
    """With this change in every language. One that leaves the English alone is taken to leave all alone."""
    if change(_said(text, Language.ENGLISH)) == text:
        return text
    return Translations.of({lang: change(said) for lang, said in in_each_language(text).items()})


def from_bundled_file(text: str) -> str:
    """Such texts are in the catalog, under the context `data`. A user's own is not, and stays as it is."""
    return Translations.of({lang: _translated(lang, text, DATA) or text for lang in Language})


def either(words: Iterable[str]) -> str:
    return functools.reduce(lambda one, other: Message("{one} or {other}", one=one, other=other), words)


def both(words: Iterable[str]) -> str:
    return functools.reduce(lambda one, other: Message("{one} and {other}", one=one, other=other), words)
