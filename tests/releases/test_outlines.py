"""The comparison that the tests of releases stand on."""

import pytest

from tests.releases.outlines import broken, keys_of, values_of

OLD = {"games": 3, "rate": 0.5, "pairs": [{"heroes": "novice", "gain": None}, {"heroes": "expert", "gain": 0.1}]}


def test_new_keys_new_rows_and_other_figures_keep_the_promise_of_the_keys():
    pairs = [{"heroes": name, "gain": 1, "seconds": 2} for name in ("trained", "expert", "novice")]
    assert broken(keys_of(OLD), keys_of({"games": 9, "rate": 1, "settled": True, "pairs": pairs})) == []


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"rate": "half"}, "/rate was 'number', and is 'text'"),
        ({"rate": None}, "/rate was 'number', and is None"),
        ({"pairs": [{"heroes": "novice"}, {"heroes": "expert"}]}, "/pairs/[each]/gain is gone"),
        ({"pairs": OLD["pairs"][1:]}, "/pairs/[rows]/novice is gone"),
    ],
)
def test_a_lost_key_row_or_type_breaks_it(change, said):
    assert broken(keys_of(OLD), keys_of(OLD | change)) == [said]


def test_values_are_held_but_for_rounding_and_wording():
    old = values_of({"at_least": [1.0, 1 / 3], "note": "Two dice."})
    assert broken(old, values_of({"at_least": [1, 1 / 3 + 1e-12], "note": "A pair of dice."})) == []
    for at_least in ([1.0, 0.334], [1.0], [1.0, 1 / 3, 0.0]):
        assert len(broken(old, values_of({"at_least": at_least, "note": "Two dice."}))) == 1
