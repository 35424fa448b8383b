"""The reference's table of limits. `python -m sim.scenario.limits` writes it again, in a checkout."""

import re

from sim.engine.state import limits
from sim.engine.state.script import Slot
from sim.folders import SCENARIOS
from sim.scenario.assembly import MAX_FILES, MAX_VARIANTS
from sim.scenario.compiler.build import ROOM
from sim.scenario.models.terrain import MAX_BOARDS
from sim.scenario.text.reading import MAX_BYTES, MAX_KEYS, MAX_NESTING
from sim.scenario.text.tables import MAX_NAME, MAX_TEXT

PAGE = SCENARIOS.parent / "docs" / "scenarios.md"

_LIMITS = [
    (MAX_BYTES // 1000, "kB in a file"),
    (MAX_NESTING, "levels of tables and lists"),
    (MAX_KEYS, "keys in one table"),
    (MAX_FILES, "files that one extends, each through the next"),
    (MAX_VARIANTS, "variants"),
    (MAX_NAME, "characters in a name"),
    (MAX_TEXT, "characters in a description"),
    (limits.MAX_HEROES, "heroes"),
    (MAX_BOARDS, "boards laid together"),
    (limits.MAX_BORDERS // 2 - 1, "borders"),
    (limits.MAX_LINE - 1, "areas that a line goes through"),
    *ROOM.values(),
    (limits.MAX_GEMS, "gems of a hero or of the Overlord"),
    (limits.MAX_ROUNDS, "rounds"),
    (limits.MAX_LIFE, "life"),
    (limits.MAX_CARD_DICE, "dice on a card or in a rule"),
    (limits.MAX_DICE, "dice in one roll; a game that asks for more stops, and names the rules"),
    (limits.MAX_VICTORIES, "ways to win"),
    (limits.MAX_DEALS, "tables of face_down"),
    (limits.MAX_STEPS, "steps in all the rules"),
    (limits.MAX_INSTRUCTIONS, "terms in all the conditions and selectors"),
    (limits.MAX_OPERANDS, "levels in one condition"),
    (limits.MAX_SLOTS - Slot.OWN, "named results and loops at once in a rule"),
]


def with_table(page: str) -> str:
    table = "".join(f"| {what} | {most:,} |\n" for most, what in _LIMITS)
    return re.sub(r"(?m)(?<=\| what \| at most \|\n\|---\|---\|\n)(^\|.*\n)+", lambda _: table, page)


if __name__ == "__main__":
    PAGE.write_text(with_table(PAGE.read_text("utf-8")), encoding="utf-8")
