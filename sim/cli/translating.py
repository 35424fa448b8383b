"""Help and errors in the arguments, in the language that the arguments ask for."""

import inspect
import io
import re
from collections.abc import Sequence
from typing import Any

from typer._click.exceptions import ClickException
from typer.core import TyperCommand, TyperGroup

from sim.library_messages import recognised
from sim.messages import Language, _, language


def language_asked(words: Sequence[str]) -> Language:
    """It must be known before they are parsed. A language that does not exist is left for the parser to refuse."""
    asked = Language.ENGLISH
    for before, word in zip(["", *words], words, strict=False):
        if word == "--":
            break
        if before == "--lang" or word.startswith("--lang="):
            asked = next((each for each in Language if each == word.removeprefix("--lang=").lower()), asked)
    return asked


def usage_error(error: ClickException) -> str:
    shown = io.StringIO()
    error.show(shown)
    return _typers_lines(shown.getvalue().removesuffix("\n"))


def _typers_lines(text: str) -> str:
    if language() == Language.ENGLISH:
        return text
    return "\n".join(line if line.startswith(" ") else str(recognised(line)) for line in text.split("\n"))


def _paragraphs(text: str) -> str:
    """The examples are in no catalog, and so stay."""
    return "\n\n".join(map(_, inspect.cleandoc(text).split("\n\n")))


class _Translated:
    """Every `help` is written in English, and translated here as it is shown."""

    def get_help(self: Any, ctx: Any) -> str:
        for each in (self, *self.get_params(ctx), *getattr(self, "commands", {}).values()):
            each.help = each.help and _paragraphs(each.help)
        self.get_help_option(ctx).help = _("Show this message and exit.")
        notes = {"[default:": _("[default:"), "[required]": _("[required]")}
        text = re.sub("|".join(map(re.escape, notes)), lambda found: notes[found[0]], super().get_help(ctx))  # type: ignore[misc]
        return _typers_lines(text)


class Command(_Translated, TyperCommand):
    pass


class Group(_Translated, TyperGroup):
    pass
