"""Forms for any table of a scenario: labelled fields for a card or a piece, and sentences with blanks for a rule."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from sim.api.editing import sentences
from sim.api.editing.grammar import Model, Slot, slot_at, slots
from sim.api.editing.labels import label
from sim.api.editing.sentences import Clause, Sentence
from sim.api.editing.tables import KeyPath, Tables, as_list, as_names, as_table, find_key, folded, lengthened, value_at
from sim.api.editing.vocabulary import entry_name, offered, say
from sim.app.commands.fields import add_entry, enter, extend, put, reorder
from sim.app.commands.looking import ask
from sim.app.commands.registry import do
from sim.app.pages import controls
from sim.app.pages.controls import menu, remover
from sim.app.pages.parts import button, capital, dice, dropdown, icon_button, pressed, remark_line
from sim.app.visit import Visit
from sim.report.language import _

_MAY_REPEAT = ("items", "contents", "areas", "river")
_WIDE = ("condition", "steps", "trigger", "entries", "text", "table")
_OF_THE_CATALOG = ("box", "also_in", "copies", "source", "unconfirmed", "sheet", "tile", "spell")


class Forms:
    def __init__(self, visit: Visit) -> None:
        self._view, self._sketch = visit.view, visit.sketch
        self._untold = list(visit.opened.remarks)

    def remarks(self, path: KeyPath) -> Node:
        """Those at or inside a key that no control has shown yet. So call it after drawing what the key holds."""
        here = [each for each in self._untold if each.concerns(path)]
        self._untold = [each for each in self._untold if each not in here]
        return [remark_line(each) for each in here]

    def field(self, path: KeyPath, name: str | None = None, *, like: KeyPath = ()) -> Node:
        """One labelled key of the scenario. A short form is `like` the key that it stands for."""
        return self._field(slot_at(like or path), path, self._sketch.at(*path), name)

    def fields(self, path: KeyPath, first: Sequence[str] = (), but: Sequence[str] = (), more: str = "") -> Node:
        """The keys of `first` and those with a remark, and then all the others, folded away."""
        model, table = slot_at(path).model, lengthened(path, self._sketch.at(*path))
        known = {each.key: each for each in slots(model).values()} if model else {}
        keys = [key for key in dict.fromkeys([*first, *known]) if key in known and key not in (*but, *_OF_THE_CATALOG)]
        shown = [key for key in keys if key in first or self._untold_at((*path, key))]

        def drawn(keys: list[str]) -> Node:
            return h.div(".fields")[[self._field(known[key], (*path, key), value_at(table, (key,))) for key in keys]]

        rest = [key for key in keys if key not in shown]
        has_more = any(self._sketch.states((*path, key)) for key in rest if key not in ("name", "french", "color"))
        folded_away = h.details(".more", open=has_more, data_key=str(path))[h.summary[more or _("More")], drawn(rest)]
        return [drawn(shown), folded_away if rest else None]

    def control(self, slot: Slot, path: KeyPath, value: Any, name: str) -> Node:
        if slot.kind == "name" or (slot.shelf and slot.many != (slot.kind == "selector")):
            return self._names(slot, path, value, name)
        if slot.many:
            return self._several(slot, path, value, name)
        match slot.kind, value:
            case ("whole", int() | None) | ("number", int() | None):
                return self._number(slot, path, value, name)
            case "number", str():
                return self._number(slot, path, value, name)
            case "number", dict():
                return [self.sentence(sentences.measures(), path, value), self._number_menu(path, name)]
            case "flag", bool() | None:
                return controls.flag(slot, path, value, name)
            case "choice", str() | None:
                return controls.choice(slot, path, value, name)
            case "text", str() | None:
                return controls.text_field(path, value, name, is_long=True)
            case "dice", str() | None:
                return self._asker(dice(value) if value else None, path, "dice", "one", name, is_needed=slot.required)
            case "dice", dict() if slot.model:
                return self.sentence(sentences.plain(slot.model), path, value)
            case "condition", dict() | None:
                return self.condition(path, value or {}, name)
            case "trigger" | "price", _:
                return self._one_of(
                    sentences.triggers() if slot.kind == "trigger" else sentences.prices(), path, value, name
                )
            case "steps", _:
                return self.steps(path, value)
            case "table", _ if slot.model:
                return self._table(slot, slot.model, path, value, name)
            case "entries", dict() | None if slot.model:
                return self._options(slot.model, path, value or {})
        return None if slot.kind == "word" else controls.toml_field(path, value, name)

    def sentence(self, sentence: Sentence, path: KeyPath, table: Tables) -> Node:
        clauses = sentence.clauses(table)
        heads = [slots(sentence.model)[field] for field in sentence.heads]
        said = [self._clause(each, path, table, is_head=each.slot in heads) for each in clauses]
        strays = [[key, controls.toml_field((*path, key), table[key], key)] for key in sentence.strays(table)]
        additions = {wording: [slot.key, slot.blank()] for wording, slot in sentence.additions(table).items()}
        about = clauses[0].wording if clauses else ""
        more = menu("…", _("Add to: {name}").format(name=about), additions, do(extend, path))
        return h.span(".sentence")[said, strays, more]

    def condition(self, path: KeyPath, table: Tables, name: str) -> Node:
        grammar = sentences.conditions()
        if not table:
            return menu(_("Choose a condition"), name, grammar.openings, do(enter, path, "json"))
        join = next((word for word in ("all", "any") if find_key(table, word)), None)
        entries = as_list(value_at(table, (join,))) if join and len(table) == 1 else None
        if join is None or entries is None:
            return self.sentence(grammar, path, table)
        lines = []
        for at, entry in enumerate(entries):
            said = self.condition((*path, join, at), as_table(entry), name)
            others = entries[:at] + entries[at + 1 :]
            gone = remover(path, name, {join: others} if len(others) > 1 else next(iter(others), None))
            lines.append(h.li[h.div(".line")[said, gone], self.remarks((*path, join, at))])
        joins = {"all": _("all of these"), "any": _("any of these")}
        values = {json.dumps({word: entries}): text for word, text in joins.items()}
        how = dropdown(_("How the conditions join"), values, json.dumps({join: entries}), do(enter, path, "json"))
        openings = {wording: [None, table] for wording, table in grammar.openings.items()}
        more = menu(_("+ Condition"), _("Add a condition"), openings, do(extend, (*path, join)))
        return h.div(".block")[how, h.ul(".lines")[lines], more]

    def steps(self, path: KeyPath, value: Any) -> Node:
        lines = []
        for at, step in enumerate(as_list(value)):
            table, name = as_table(step), _("step {number}").format(number=at + 1)
            grammar = sentences.step_of(table)
            said = (
                self.sentence(grammar, (*path, at), table) if grammar else controls.toml_field((*path, at), step, name)
            )
            up = icon_button("up", _("Move up: {name}").format(name=name), do(reorder, path, at, at - 1))
            line = h.div(".line")[said, h.span(".remover")[up] if at else None, remover((*path, at), name)]
            lines.append(h.li[line, self.remarks((*path, at))])
        openings = {wording: [None, table] for wording, table in sentences.step_openings().items()}
        return h.div(".block")[h.ol(".lines")[lines], menu(_("+ Step"), _("Add a step"), openings, do(extend, path))]

    def _untold_at(self, path: KeyPath) -> bool:
        return any(each.concerns(path) for each in self._untold)

    def _field(self, slot: Slot, path: KeyPath, value: Any, name: str | None = None) -> Node:
        name = name or capital(label(slot.key))
        control = self.control(slot, path, value, name)
        is_removable = slot.kind in ("condition", "table", "price") and not slot.required and self._sketch.states(path)
        is_wide = slot.kind in _WIDE and value is not None and slot.kind != "table"
        held = h.div(".held")[control, remover(path, name) if is_removable and not slot.many else None]
        return h.div(class_=["field", {"wide": is_wide}])[h.span(".name")[name], held, self.remarks(path)]

    def _clause(self, clause: Clause, path: KeyPath, table: Tables, *, is_head: bool) -> Node:
        def blank(slot: Slot) -> Node:
            name = clause.wording if slot == clause.slot else f"{clause.wording} ({label(slot.key)})"
            return self.control(replace(slot, required=True), (*path, slot.key), value_at(table, (slot.key,)), name)

        parts = [part if isinstance(part, str) else blank(part) for part in clause.parts]
        is_fixed = is_head or clause.slot.required or len(table) == 1
        return h.span(".clause")[parts, None if is_fixed else remover((*path, clause.slot.key), clause.wording), " "]

    def _asker(
        self, shown: Node, path: KeyPath, shelf: str, how: str, name: str, *, is_needed: bool, has: bool = False
    ) -> Node:
        """The button that opens the choices for a blank."""
        is_open = bool(self._view.pick and folded(self._view.pick.path) == folded(path))
        kind = "blank" + " needed" * (is_needed and not has and shown is None)
        text = shown or ("+" if has else _("choose…"))
        said = _("Choose: {name}").format(name=name)
        return button(
            text, do(ask, path, shelf, how), kind, aria_label=said, title=said, aria_expanded=pressed(is_open)
        )

    def _names(self, slot: Slot, path: KeyPath, value: Any, name: str) -> Node:
        entries = as_list(value)
        if slot.shelf is None:
            if slot.many:
                return controls.toml_field(path, value, name)
            return controls.text_field(path, value, name)
        is_one = slot.kind == "name" and not slot.many
        chips: list[Node] = []
        for at, (entry, word) in enumerate(zip(entries, as_names(entries), strict=True)):
            is_last, text = len(entries) == 1, say(self._sketch, word)
            inside: Node = text
            if isinstance(entry, dict) and slot.model and slot.kind == "selector":
                text, inside = name, self.sentence(sentences.plain(slot.model), (*path, at), entry)
            elif slot.model and slot.kind == "table":
                others = [each for each in slots(slot.model).values() if each.key != "name"]
                inside = [text, [self._inline(each, (*path, at), as_table(entry), text) for each in others]]
            left: Any = "" if slot.required and not slot.many else [] if slot.many else None
            gone = remover(path, text, left) if is_last else remover((*path, at), text)
            chips.append(h.span(".chip", data_mark=self._area_id(word))[inside, gone])
        how = "one" if is_one else "list" if slot.many and slot.key in _MAY_REPEAT else "some"
        is_needed = slot.required or value == ""
        asker = self._asker(None, path, slot.shelf, how, name, is_needed=is_needed, has=bool(entries))
        return h.span(".chips")[chips, None if is_one and entries else asker]

    def _area_id(self, name: str) -> str | None:
        terrain = self._sketch.terrain
        return " ".join(terrain.ids[each] for each in terrain.picked(name)) or None if terrain else None

    def _several(self, slot: Slot, path: KeyPath, value: Any, name: str) -> Node:
        one, entries = replace(slot, many=False, required=True, default=None), as_list(value)
        lines = [
            h.div(".line")[
                self.control(one, (*path, at), entry, name),
                remover((*path, at), name) if len(entries) > slot.required else None,
            ]
            for at, entry in enumerate(entries)
        ]
        text = _("Add to: {name}").format(name=name)
        more = icon_button("plus", text, do(put, path, [*entries, one.blank()]))
        return h.div(".several")[lines, None if slot.kind == "trigger" and entries else more]

    def _number(self, slot: Slot, path: KeyPath, value: Any, name: str) -> Node:
        if isinstance(value, str):
            control: Node = h.span(".chip")[say(self._sketch, value)]
        else:
            control = controls.stepper(slot, path, value, name)
        return [control, self._number_menu(path, name) if slot.kind == "number" else None]

    def _number_menu(self, path: KeyPath, name: str) -> Node:
        counters = {
            text: key for names in offered(self._sketch, "counters", path).values() for key, text in names.items()
        }
        options = {_("a plain number"): 1} | counters | sentences.measures().openings
        return menu("=", _("Another kind of number: {name}").format(name=name), options, do(enter, path, "json"))

    def _one_of(self, grammar: Sentence, path: KeyPath, value: Any, name: str) -> Node:
        table = lengthened(path, value)
        text = _("Change") if table else _("choose…")
        other = menu(text, _("Choose: {name}").format(name=name), grammar.openings, do(enter, path, "json"))
        return [self.sentence(grammar, path, table) if table else None, other]

    def _table(self, slot: Slot, model: Model, path: KeyPath, value: Any, name: str) -> Node:
        if value is None:
            return icon_button("plus", _("Add: {name}").format(name=name), do(put, path, slot.blank()))
        table, inner = lengthened(path, value), list(slots(model).values())
        if len(inner) > 2:
            return self.sentence(sentences.plain(model), path, table)
        return h.span(".sentence")[[self._inline(each, path, table, name) for each in inner]]

    def _inline(self, slot: Slot, path: KeyPath, table: Tables, about: str) -> Node:
        name = f"{about}, {label(slot.key)}"
        return h.span(".clause.minor")[
            label(slot.key), " ", self.control(slot, (*path, slot.key), value_at(table, (slot.key,)), name)
        ]

    def _options(self, model: Model, path: KeyPath, entries: Tables) -> Node:
        lines = []
        for key, entry in entries.items():
            name = entry_name(self._sketch, *path, key)
            said = self.sentence(sentences.plain(model), (*path, key), as_table(entry))
            lines.append(h.li[h.div(".line")[h.b[name], remover((*path, key), name)], said])
        more = button(_("+ Choice"), do(add_entry, path, _("choice")), "blank")
        return h.div(".block")[h.ul(".lines")[lines], more]
