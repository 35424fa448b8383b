"""Add the source's new messages to each catalog, drop those that have gone, and list what is left to translate."""

from sim.report.language import CATALOGS, Language
from sim.report.locale.extraction import template, updated

for language in (each for each in Language if each != Language.ENGLISH):
    path = CATALOGS / f"{language}.po"
    waiting = updated(path, template())
    print(f"{path}: {len(waiting)} to translate", *(f"  {message!r}" for message in waiting), sep="\n")
