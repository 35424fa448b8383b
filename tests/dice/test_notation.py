import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import InputError
from sim.dice.notation import parse_pot, replace_faces
from sim.dice.pot import STANDARD_FACES, Pot

SEEDED = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("2R+1Y~", "2R+1Y~"),
        (" 2r + y~ ", "2R+1Y~"),
        ("RRY*", "2R+1Y~"),
        ("2 red 1 yellow", "2R+1Y"),
        ("2 rouges 1 jaune", "2R+1Y"),
        ("2 dés rouges et 1 dé jaune ~", "2R+1Y~"),
        ("2 Red dice, 3 oranges and 1 yellow die", "2R+3O+1Y"),
        ("1J", "1Y"),
        ("Y R~ O R", "1R+1R~+1O+1Y"),
        ("2R1O", "2R+1O"),
        ("OR", "1R+1O"),
        ("0", "0"),
    ],
)
def test_pots_are_read_as_people_type_them(typed, canonical):
    assert str(parse_pot(typed)) == canonical


def test_each_die_of_a_term_brings_its_arrow():
    assert parse_pot("2R~+1R+1Y") == Pot(dice=(1, 0, 3), arrows=(0, 0, 2))


def test_pots_add_and_multiply():
    assert parse_pot("O~") * 2 + parse_pot("R") == 1 * parse_pot("R+2O~")


@pytest.mark.parametrize(
    ("typed", "place"),
    [("", 0), ("2R+", 3), ("2R+1B", 4), ("2R~~", 3), ("2 bleus", 2), ("2R or 1Y", 3), ("2R+3", 4), ("-1R", 0),
     ("1.5R", 1), ("R+99Y", 2), ("2 or", 2), ("3ro", 1), ("2R or", 3), ("9" * 5000 + "R", 0)],
    ids=lambda value: str(value)[:10],
)  # fmt: skip
def test_a_mistake_is_pointed_at(typed, place):
    with pytest.raises(InputError) as error:
        parse_pot(typed)
    assert str(error.value).splitlines()[-2:] == [f"  {typed}", f"  {' ' * place}^"]


def test_a_zero_for_an_orange_is_explained():
    with pytest.raises(InputError, match="letter O"):
        parse_pot("20")


@SEEDED
@given(st.text("RYOJryo0123 +,~*edé\n²İ", max_size=12))
def test_any_text_is_refused_or_survives_its_canonical_spelling(text):
    try:
        pot = parse_pot(text)
    except InputError:
        return
    assert parse_pot(str(pot)) == pot


def test_faces_replace_one_colour():
    assert replace_faces({"rouge": [3, 0, 1, 1, 2, 9]}) == (*STANDARD_FACES[:2], (0, 1, 1, 2, 3, 9))


@pytest.mark.parametrize(
    "changes",
    [
        {"R": [1] * 5},
        {"R": [10] * 6},
        {"R": [-1] * 6},
        {"R": [0.5] * 6},
        {"B": [1] * 6},
        {"R": [1] * 6, "red": [2] * 6},
    ],
)
def test_a_die_has_six_faces_from_0_to_9(changes):
    with pytest.raises(InputError):
        replace_faces(changes)
