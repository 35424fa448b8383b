"""The control for each kind of value that a key can take. Each has its path, its value and a name to be known by."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from sim.api.editing.grammar import Slot
from sim.api.editing.sentences import choice_names
from sim.api.editing.tables import KeyPath, as_int, fold
from sim.app.commands.fields import enter, put, shift
from sim.app.commands.registry import do
from sim.app.edits.writing import written
from sim.app.pages.parts import dropdown, icon_button
from sim.report.language import _


def stepper(slot: Slot, path: KeyPath, value: Any, name: str) -> Node:
    shown = slot.default if value is None else value
    start = None if slot.default is None and not slot.required else as_int(shown, slot.low)

    def step(symbol: str, text: str, by: int) -> Node:
        order = do(shift, path, start, slot.low, slot.high, by)
        return icon_button(symbol, text.format(name=name), order, tabindex="-1")

    field = h.input(
        type="number",
        aria_label=name,
        value=str(shown) if type(shown) is int else "",
        min=str(slot.low),
        max=str(slot.high),
        placeholder="\u2013",
        data_input=do(enter, path, "whole"),
    )
    return h.span(".stepper")[step("minus", _("Less: {name}"), -1), field, step("plus", _("More: {name}"), 1)]


def text_field(path: KeyPath, value: Any, name: str, *, is_long: bool = False) -> Node:
    text, order = "" if value is None else str(value), do(enter, path, "text")
    if is_long:
        return h.textarea(aria_label=name, rows="2", data_input=order)["\n", text]
    return h.input(type="text", aria_label=name, value=text, data_input=order)


def toml_field(path: KeyPath, value: Any, name: str) -> Node:
    """For what no other control covers."""
    text = "" if value is None else written(value)
    return h.input(".code", type="text", aria_label=name, value=text, data_change=do(enter, path, "toml"))


def flag(slot: Slot, path: KeyPath, value: Any, name: str) -> Node:
    is_on = bool(slot.default if value is None else value)
    return h.input(type="checkbox", aria_label=name, checked=is_on, data_change=do(put, path))


def choice(slot: Slot, path: KeyPath, value: Any, name: str) -> Node:
    options = choice_names(slot)
    wanted = fold(str(slot.default if value is None else value))
    chosen = next((each for each in options if fold(each) == wanted), "")
    may_be_blank = not chosen or (slot.default is None and not slot.required)
    return dropdown(name, ({"": "\u2013"} if may_be_blank else {}) | options, chosen, do(enter, path, "text"))


def menu(text: str, name: str, options: Mapping[str, Any], order: str) -> Node:
    """A button that unfolds. Each option is its wording, and a value that is sent as JSON."""
    if not options:
        return None
    listed = _options(json.dumps(options))
    first = h.option(value="", selected=True, hidden=True)[text]
    return h.select(
        class_=["menu", {"small": len(text) < 2}],
        aria_label=name,
        title=name,
        style=f"--letters: {len(text)}",
        data_same=str(hash((order, text, name, listed))),
        data_change=order,
    )[first, listed]


@lru_cache(maxsize=256)
def _options(options: str) -> Markup:
    return Markup("").join(h.option(value=json.dumps(value))[wording] for wording, value in json.loads(options).items())


def remover(path: KeyPath, name: str, leaving: Any = None) -> Node:
    text = _("Remove: {name}").format(name=name)
    return h.span(".remover")[icon_button("close", text, do(put, path, leaving))]
