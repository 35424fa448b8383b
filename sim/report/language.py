"""The language of results, through gettext.

Wrap whole sentences, with named placeholders: `_("{hero} wins.").format(hero=name)`. Call these when a result is
rendered, never at import, so that the language can be chosen after the modules have loaded.
"""

import gettext

_translations = gettext.NullTranslations()


def _(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)
