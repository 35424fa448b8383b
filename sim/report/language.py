"""The language of results, through gettext.

Wrap whole sentences, with named placeholders: `_("{hero} wins.").format(hero=name)`. Call these when a result is
rendered, never at import, so that the language can be chosen after the modules have loaded.
"""

import functools
import gettext
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

from sim.errors import InputError

CATALOGS = Path(__file__).with_name("locale")


class Language(StrEnum):
    ENGLISH = "en"
    FRENCH = "fr"


_language = Language.ENGLISH


def set_language(lang: str) -> None:
    """From now on results, charts and reports are in English (`"en"`) or in French (`"fr"`)."""
    global _language
    if lang not in list(Language):
        raise InputError(f"unknown language {lang!r}: choose from {', '.join(Language)}")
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
def _translations(lang: Language) -> gettext.NullTranslations:
    """Compiled on first use, so that no binary catalog can fall behind its source."""
    if lang == Language.ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO((CATALOGS / f"{lang}.po").read_bytes())))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str) -> str:
    return _translations(_language).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(_language).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word that another language tells apart by its context."""
    return _translations(_language).pgettext(context, message)


_FRENCH_FIGURES = str.maketrans({",": "\u00a0", ".": ",", "%": "\u00a0%"})
_FRENCH_CONTRACTIONS = {
    "de les": "des",
    "de le": "du",
    "de un": "d'un",
    "de une": "d'une",
    "à les": "aux",
    "à le": "au",
}


def localized(text: str) -> str:
    """A figure such as `10,000` or `52.5%`, as the language writes it."""
    return text.translate(_FRENCH_FIGURES) if _language == Language.FRENCH else text


def contracted(text: str) -> str:
    """For a sentence that is put together from phrases: French makes "des" of "de les"."""
    if _language != Language.FRENCH:
        return text
    return re.sub(rf"\b({'|'.join(_FRENCH_CONTRACTIONS)})\b", lambda found: _FRENCH_CONTRACTIONS[found[0]], text)


def grouped(count: int) -> str:
    return localized(f"{count:,}")
