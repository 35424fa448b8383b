"""Finding every message: in the source, and in the bundled files."""

from __future__ import annotations

import ast
import io
import re
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from sim.ai.weights import WEIGHTS
from sim.batches.policies import bundled_policies, summary_of
from sim.messages import DATA
from sim.report.words.glossary import card_names
from sim.scenario.boards import load_board
from sim.scenario.catalog import load_catalog
from sim.scenario.files import BOARDS, bundled, bundled_scenarios
from sim.scenario.load import load_scenario

_PACKAGE = Path(__file__).parents[2]
_ARGUMENTS = {"_": 1, "ngettext": 2, "pgettext": 2, "Message": 1}
# The loader's words for the parts of a shorthand's rule, and the like. No bundled scenario need use them.
_LOADER_WORDS = (
    *("starting area", "poison", "weakness", "dropped", "hostage", "cloud", "hidden", "search", "Estimated"),
    *("The heroes' objective", "The Overlord's objective", "Rounds held", "Recovery", "Heroes", "heroes"),
    "Some leaps have no stated difficulty; 1 is used.",
)


def template() -> Catalog:
    catalog = Catalog()
    for path in sorted(_PACKAGE.rglob("*.py")):
        place = [(path.relative_to(_PACKAGE.parent).as_posix(), 0)]
        tree = ast.parse(path.read_bytes())
        for text in _help(tree) if _PACKAGE / "cli" in path.parents else ():
            catalog.add(text, locations=place)
        for function, texts in _calls(tree):
            context = texts.pop(0) if function == "pgettext" else None
            catalog.add(tuple(texts) if function == "ngettext" else texts[0], locations=place, context=context)
    for weight in WEIGHTS.values():
        catalog.add(weight.meaning, locations=[("sim/ai/weights.py", 0)])
    for text in (*_LOADER_WORDS, *_bundled_words()):
        if text and text not in card_names():
            catalog.add(text, context=DATA)
    return catalog


def updated(path: Path, messages: Catalog) -> list[object]:
    """Rewrite a catalog with these messages, and return those that it does not translate."""
    catalog = read_po(io.BytesIO(path.read_bytes()))
    catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalog:
        message.flags -= {"python-format", "python-brace-format"}  # Babel takes "95% interval" for a format
    written = io.BytesIO()
    write_po(written, catalog, width=120, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(written.getvalue().rstrip() + b"\n")
    return [message.id for message in catalog if message.id and not any(message.string or ())]


def _calls(tree: ast.AST) -> Iterator[tuple[str, list[str]]]:
    """Babel's own extractor does not look inside f-strings before Python 3.12."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        if count := _ARGUMENTS.get(function := ast.unparse(call.func)):
            texts = [str(argument.value) for argument in call.args[:count] if isinstance(argument, ast.Constant)]
            if len(texts) == count:
                yield function, texts


def _help(tree: ast.AST) -> Iterator[str]:
    """Each `help=`, and each paragraph of a command's docstring but its examples."""
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg == "help" and isinstance(node.value, ast.Constant):
            yield str(node.value.value)
        elif isinstance(node, ast.FunctionDef) and node.name in ("command", "_root"):
            yield from (text for text in (ast.get_docstring(node) or "").split("\n\n") if text and text[0] != "\b")


def _bundled_words() -> Iterator[str]:
    """What the files give in English alone."""
    catalog = load_catalog()
    for card in (
        card for shelf in (catalog.sheets, catalog.tiles, catalog.items, catalog.spells) for card in shelf.values()
    ):
        yield from (text for doubt in card.unconfirmed.items() for text in doubt)
    yield from (spell.needs.hint for spell in catalog.spells.values() if spell.needs)
    yield from (load_board(path).description or "" for path in bundled(BOARDS).values())
    for name in bundled_policies():
        yield from (summary_of(name).get(key, "") for key in ("description", "details"))
    for name in bundled_scenarios():
        for variant in (None, *load_scenario(name).variants):
            scenario = load_scenario(name, variant=variant)
            yield from (scenario.model.name, scenario.board.name)
            yield from (
                (text or "").strip().rstrip(".") for text in (scenario.model.estimated, scenario.board.estimated)
            )
            yield from (caveat for caveat in scenario.caveats if ": " not in caveat)
            labels = (label for kind in fields(scenario.names) for label in getattr(scenario.names, kind.name))
            yield from (re.sub(r" \d+$", "", label.name.partition(": ")[0]) for label in labels if not label.french)
