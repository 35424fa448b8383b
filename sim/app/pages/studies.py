"""The Studies tab: balance, a sweep of one number, and a hero's loadouts."""

from __future__ import annotations

import htpy as h
from htpy import Node

from sim.api.editing.findings import Option, Options
from sim.api.editing.numbers import numbers
from sim.api.editing.tables import as_names
from sim.api.editing.vocabulary import say
from sim.app.commands import studying
from sim.app.commands.looking import choose, choose_json
from sim.app.commands.registry import do
from sim.app.pages import catalog, figures, parts, reports
from sim.app.pages.controls import menu
from sim.app.pages.parts import button, empty, icon_button, percent, setting, span
from sim.app.visit import Visit
from sim.report.language import _, grouped


def studies(visit: Visit) -> Node:
    if not visit.opened.is_playable:
        return reports.unplayable()
    kinds = {"balance": _("Balance it"), "sweep": _("Vary a number"), "loadouts": _("Compare loadouts")}
    kind = visit.view.text("study") if visit.view.text("study") in kinds else "balance"
    advice, fields, order = {"balance": _balance, "sweep": _sweep, "loadouts": _loadouts}[kind](visit)
    job = visit.desk.workshop.long_job(kind, visit.sketch.fingerprint)
    games = setting(
        _("Games for each option"), "games", {each: grouped(each) for each in studying.GAMES}, studying.games_of(visit)
    )
    efforts = {
        "": _("Seasoned: fast, and rough"),
        "quick": _("Trained: quick"),
        "normal": _("Trained: normal"),
        "thorough": _("Trained: thorough"),
    }
    effort = studying.effort_of(visit)
    players = setting(_("Players"), "study-effort", efforts, effort)
    slow = h.p(".faint")[_("The players learn each option. At normal effort, allow about a quarter of an hour.")]
    start = button(
        _("Start the study"), order or "", "big primary", "scales", disabled=not order or bool(job and job.is_pending)
    )
    form = h.div(".study-form.stack")[h.p[advice], fields, players, slow if effort else games, start]
    if job and job.is_pending:
        outcome: Node = figures.long_job(visit, job, kind, visit.sketch.fingerprint)
    else:
        outcome = [figures.failure(job) if job and job.state == "failed" else None, _outcome(visit, kind)]
    return h.div(".document")[
        h.div(".row.bar")[parts.switch(_("Studies"), "study", kinds, kind)],
        h.div(".study", data_key=kind)[form, h.section(".study-outcome", aria_label=_("Results"))[outcome]],
    ]


def _balance(visit: Visit) -> tuple[str, Node, str | None]:
    target = visit.view.number("target", 50, 5, 95)
    field = setting(
        _("The heroes should win"), "target", {each: percent(each / 100) for each in range(20, 85, 5)}, target
    )
    return (
        _("Look for the smallest changes that bring the scenario to a win rate."),
        field,
        do(studying.balance, target),
    )


def _sweep(visit: Visit) -> tuple[str, Node, str | None]:
    view, known = visit.view, numbers(visit.sketch)
    key = view.text("number") if view.text("number") in known else next(iter(known), "")
    present = known[key][1] if known else 0
    least = 0 if key.endswith(("fatigue", "armor", "reserve")) else 1
    low, high = view.number(f"low {key}", max(least, present - 2)), view.number(f"high {key}", present + 2)
    reach = parts.numbers(max(least, present - 10), present + 10)
    fields = [
        setting(_("Number"), "number", {each: f"{name} ({value})" for each, (name, value) in known.items()}, key),
        h.div(".row")[setting(_("From"), f"low {key}", reach, low), setting(_("To"), f"high {key}", reach, high)],
    ]
    return _("See what one number does to the win rate."), fields, do(studying.sweep, key, low, high) if key else None


def _loadouts(visit: Visit) -> tuple[str, Node, str | None]:
    view, sketch = visit.view, visit.sketch
    heroes = {piece.id: piece for piece in sketch.pieces if piece.table == "heroes"}
    hero = heroes.get(view.text("hero")) or next(iter(heroes.values()))
    key, own = f"pool {hero.id}", as_names(hero["items"])
    pool = as_names(view.form.get(key, own))
    cards = view.number(f"cards {hero.id}", max(1, len(own)), 1, 6)
    chips = [
        h.span(".chip")[
            say(sketch, item),
            icon_button(
                "close", _("Remove: {name}").format(name=say(sketch, item)), do(choose, key, pool[:at] + pool[at + 1 :])
            ),
        ]
        for at, item in enumerate(pool)
    ]
    items = {card.name: [*pool, card.id] for card in catalog.matching(visit, "items", "") if card.id not in pool}
    fields = [
        setting(_("Hero"), "hero", {each: piece.name for each, piece in heroes.items()}, hero.id),
        h.div(".setting")[
            h.span[_("Items to choose from")],
            h.div(".chips")[chips, menu(_("+ Item"), _("Add an item"), items, do(choose_json, key))],
        ],
        setting(_("Cards carried"), f"cards {hero.id}", parts.numbers(1, 6), cards),
    ]
    order = do(studying.compare, hero.id, pool, cards) if len(pool) > cards else None
    return _("Add a few items. Every loadout that the hero can make of them is played."), fields, order


def _outcome(visit: Visit, kind: str) -> Node:
    results, history = visit.desk.results, visit.opened.history
    found = results.options(visit.sketch.fingerprint, kind)
    if found and visit.view.text("study-report") == kind:
        key, job = reports.page_job(visit, "report", kind)
        shown = (
            reports.framed(key, _("Full report"))
            if job.state == "done"
            else figures.pending(visit, job, _("Drawing it. This takes a few seconds."))
        )
        return [h.div(".row")[button(_("Back to the results"), do(choose, "study-report", ""), symbol="back")], shown]
    if found:
        return [
            _table(found, is_current=True),
            h.div(".row")[button(_("Full report"), do(choose, "study-report", kind), symbol="scroll")],
        ]
    if history and (earlier := history.log.studied.get(kind)) and (found := results.options(earlier, kind)):
        return [h.p(".tag")[_("The scenario has changed since this study.")], _table(found, is_current=False)]
    return empty(
        "scales", _("No study yet"), _("Start the study. Each option that it finds can be applied with one click.")
    )


def _table(found: Options, *, is_current: bool) -> Node:
    def row(option: Option) -> Node:
        name = _("Apply: {name}").format(name=option.name)
        use = (
            button(_("Apply"), do(studying.apply, option.settings), aria_label=name)
            if option.settings and is_current
            else None
        )
        return h.tr(class_={"base": not option.settings})[
            h.th(scope="row")[
                str(option.name), [" ", h.span(".tag.unsettled")[_("not settled")]] if option.has_doubts else None
            ],
            h.td[h.b[percent(option.rate)]],
            h.td(".bar")[figures.gauge(option.rate, option.interval)],
            h.td(".faint")[span(*option.interval)],
            h.td[use],
        ]

    head = h.thead[h.tr[h.th[_("Option")], h.th(colspan="2")[_("Heroes win")], h.th[_("95% interval")], h.td]]
    note = (
        _("Each option was learned from {seeds} seeds, and played {games} times. The intervals include both.")
        if found.seeds
        else _("These are rough figures, of {games} games each. Assess the scenario after you apply one.")
    ).format(games=grouped(found.games), seeds=found.seeds)
    return [
        h.p(".tag")[_("stopped early")] if found.is_stopped else None,
        h.p(".summary")[str(found.summary)],
        h.table(".options")[head, h.tbody[[row(each) for each in found.options]]],
        h.p(".faint")[note],
    ]
