"""A skill or a spell that `seasoned` never used would be reported as worthless."""

import pytest

from benchmarks.positions import load_positions, play
from sim.engine.state.codes import Side
from sim.scenario.catalog import load_catalog

POSITIONS = load_positions()
CLEAR_GAIN = 0.2  # with 300 games a side, at least five standard errors


@pytest.mark.parametrize("position", POSITIONS, ids=str)
def test_seasoned_uses_it_and_wins_more_often(position):
    before, after = play(position, changed=False), play(position, changed=True)
    assert after.wins > before.wins + CLEAR_GAIN, position.idea
    assert position.sign is None or after.used > 0.5


def test_every_skill_and_spell_has_a_position():
    catalog = load_catalog()
    assert (len(catalog.skills), len(catalog.spells.originals)) == (33, 16)
    shown = {side: {position.name for position in POSITIONS if position.side == side} for side in Side}
    assert set(catalog.skills) <= shown[Side.HEROES] | shown[Side.OVERLORD]
    assert set(catalog.spells.originals) <= shown[Side.HEROES]
    assert set(catalog.spells.originals) - shown[Side.OVERLORD] == {"gift-of-life"}  # which only heroes can have
