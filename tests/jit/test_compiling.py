"""What the compiler is taught about sets and branches."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from sim.jit import branches
from sim.jit.bits import EMPTY, NONE, WIDTH, Bits, only
from sim.jit.compile import entry
from sim.jit.records import Record


class Sets(Record):
    given: Bits
    walked: Bits
    found: Bits


@entry
def _copy_both_ways(sets: Sets) -> int:
    """A hash of the order in which the members come."""
    sets.walked, sets.found, order = EMPTY, EMPTY, 0
    for member in sets.given:
        sets.walked |= only(member)
        order = (order * 131 + member) % 1_000_003
    for number in range(NONE + 1):
        if number in sets.given:
            sets.found |= only(number % WIDTH)
            order += number >= WIDTH
    return order


@settings(derandomize=True, deadline=None)
@given(st.sets(st.integers(0, WIDTH - 1) | st.sampled_from([0, 63, 64, WIDTH - 1])))
def test_compiled_sets_agree_with_plain_ones_in_both_halves(members):
    sets = Sets()
    sets.given = Bits.of(members)
    order = _copy_both_ways(sets)
    assert sets.walked == sets.found == sets.given
    assert order == _copy_both_ways.py_func(sets)


def _sixes(dice: int) -> int:
    count = 0
    for die in range(dice):
        if die % 6 == 5:
            count += 1
    return count


def test_branches_are_counted_and_wrong_counts_change_no_result(tmp_path, monkeypatch):
    counters = {}
    with monkeypatch.context() as patch:
        patch.setenv("CONAN_SIM_CACHE", str(tmp_path / "counting"))
        patch.setattr(branches, "counters", counters)
        assert entry(_sixes)(60) == 10
    ((name, pairs),) = counters.items()
    assert [list(pair) for pair in pairs.values()] == [[0, 1], [1, 60], [50, 10]]
    monkeypatch.setenv("CONAN_SIM_CACHE", str(tmp_path / "misled"))
    monkeypatch.setattr(branches, "_recorded", lambda: {name: {key: [10**6, 0] for key in pairs}})
    assert entry(_sixes)(60) == 10


def test_the_counts_that_are_shipped_cover_the_engine_and_the_default_policy():
    counts = json.loads(branches.FILE.read_text("utf-8"))
    for name in ("sim.engine.machine.advance", "sim.ai.heuristic.rules_of_thumb.rules_of_thumb"):
        assert counts[name][branches.CALLS][1] > 100 * branches.SCALE
