"""A frame as text."""

from __future__ import annotations

from collections import defaultdict

from sim.report.language import _
from sim.report.playing.frames import Cast, Frame, Purse


def when(cast: Cast, frame: Frame) -> str:
    if not frame.round:
        return _("Set-up")
    text = _("Round {round} of {rounds}") if cast.rounds else _("Round {round}")
    turn = _("Heroes' turn") if frame.side == "heroes" else _("Overlord's turn")
    return f"{text.format(round=frame.round, rounds=cast.rounds)} \u00b7 {turn}"


def state_name(purse: Purse) -> str:
    return {
        "aggressive": _("Aggressive"),
        "cautious": _("Cautious"),
        "dead": _("Dead"),
        "away": _("Off the board"),
        "overlord": _("Recovery {gems}").format(gems=purse.recovery),
    }[purse.state]


def piece_notes(cast: Cast, frame: Frame, piece: int) -> list[str]:
    """Its life, its value, what is laid on it and what it carries."""
    stand, figure = frame.stands[piece], cast.figures[piece]
    notes = [_("life {value}").format(value=stand.life)] * (figure.life > 1 and stand.life > 0)
    notes += [_("value {value}").format(value=stand.face)] * bool(stand.face) + [_("hidden")] * stand.is_faded
    carried = [cast.figures[at].name for at, each in frame.stands.items() if each.holder == piece]
    return [*notes, *map(str, (*stand.marks, *carried))]


def position_lines(cast: Cast, frame: Frame) -> list[str]:
    def line(subject: str, parts: list[str]) -> str:
        return _("{subject}: {text}").format(subject=subject, text=", ".join(parts))

    crowds, lines = defaultdict(list), [when(cast, frame), *map(str, frame.counters)]
    for piece, stand in frame.stands.items():
        name, notes = str(cast.figures[piece].name), ", ".join(piece_notes(cast, frame, piece))
        crowds[stand.area].append(f"{name} ({notes})" if notes else name)
        for area in () if stand.area else stand.suspects:
            crowds[area].append(f"{name}?")
    for area, text in frame.ground:
        crowds[area].append(str(text))
    lines += [line(name, crowds[area]) for area, name in cast.areas.items() if area in crowds]
    zones = _("Reserve"), _("Spent"), _("Fatigue"), _("Wounds")
    for at, purse in frame.purses.items():
        gems = [f"{zone} {count}" for zone, count in zip(zones, purse.gems, strict=True) if count or zone == zones[0]]
        owner = _("Overlord") if purse.state == "overlord" else cast.figures[at].name
        lines.append(line(owner, [state_name(purse), *gems]))
    tiles = [
        (_("{price} {tile} (dead)") if is_dead else _("{price} {tile}")).format(
            price="\u00d7" if price is None else price, tile=cast.tiles[tile][0]
        )
        for tile, price, is_dead in frame.river
    ]
    return [*lines, line(_("River"), tiles)]
