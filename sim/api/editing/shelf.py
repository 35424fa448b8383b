"""The bundled files, and a scenario with nothing in it yet."""

from __future__ import annotations

import json
import tomllib
from functools import cache
from pathlib import Path

from sim.api.editing.cards import Card, card_of
from sim.folders import SCENARIOS
from sim.scenario.files import BOARDS, bundled
from sim.scenario.text.mistakes import printable
from sim.scenario.text.reading import FORMAT

_BLANK = """\
format = {format}
name = {title}
board = {board}
first = "heroes"
rounds = 8

[overlord]
reserve = 10
fatigue = 3
recovery = 5
river = []

[victory]
time_out = "overlord"
"""


@cache
def bundled_scenarios() -> dict[str, Path]:
    return dict(bundled(SCENARIOS))


@cache
def bundled_boards() -> list[str]:
    return list(bundled(BOARDS))


def board_names() -> dict[str, str]:
    """Those of the core box come first."""
    return {card.id: card.name for card in sorted(map(_board_card, bundled_boards()), key=lambda card: card.rank)}


@cache
def _board_card(board: str) -> Card:
    """From the top of its file: reading every board whole would take a second."""
    top = bundled(BOARDS)[board].read_text("utf-8").partition("\ndescription")[0]
    return card_of("boards", board, tomllib.loads(top))


def blank_scenario(title: str, board: str) -> str:
    quoted = (json.dumps(printable(text), ensure_ascii=False) for text in (title, board))
    return _BLANK.format(format=FORMAT, title=next(quoted), board=next(quoted))
