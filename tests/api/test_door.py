"""Whatever is passed to a public function, it is read as it was meant or refused by name."""

import inspect
import pickle
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import sim
from tests.releases.surface import arguments_of
from tests.support.duel import BRAWL, DUEL, figures

FUNCTIONS = [name for name in sorted(dir(sim)) if inspect.isfunction(getattr(sim, name))]
NONSENSE = [object(), [[object()]], {1: object()}, b"\xff", 1j, int, "a\0"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_nonsense_in_any_argument_is_refused_by_its_name(name):
    function = getattr(sim, name)
    arguments = arguments_of(function)
    needed = {each: "x" for each, ways in arguments.items() if "optional" not in ways and each != "*"}
    for value in NONSENSE:
        for argument in arguments.keys() - {"*"}:
            with pytest.raises(sim.InputError, match=f"^{argument} (must be|cannot hold)"):
                function(**needed | {argument: value})
        if "*" in arguments:
            with pytest.raises(sim.InputError, match=r"must be|cannot hold"):
                function(*needed.values(), value)
    with pytest.raises(sim.InputError, match=f"{name} has no argument called gmaes"):
        function(**needed, gmaes=3)
    assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: sim.odds(["2R", "3O"]), r"pot must be a text, not \['2R', '3O'\]"),
        (lambda: sim.odds(None), "pot must be a text, not None"),
        (lambda: sim.odds("2R", rerolls=1.5), "rerolls must be a whole number, not 1.5"),
        (lambda: sim.odds("2R", faces={"red": 3}), "faces must be a dict of lists"),
        (lambda: sim.run(DUEL, games=True), "games must be a whole number, not True"),
        (lambda: sim.run(DUEL, settings={"rounds": None}), "not a key and a value"),
        (lambda: sim.run(DUEL, 100), "too many positional arguments"),
        (lambda: sim.assess(), "missing a required argument: 'scenario'"),
        (lambda: sim.odds("2R").save(None), "folder must be a text or a path"),
    ],
)
def test_a_call_with_no_natural_reading_says_what_was_expected(call, said):
    with pytest.raises(sim.InputError, match=said):
        call()


@pytest.mark.parametrize(
    "asked",
    [
        {"settings": {"rounds": 2, "heroes.conan.items": ["kris"]}},
        {"settings": {"rounds": np.int64(2), "heroes": {"conan": {"items": ("kris",)}}}},
        {"settings": pl.Series(["rounds=2", "heroes.conan.items=[kris]"])},
        {"settings": (each for each in ["rounds=2", "heroes.conan.items=[kris]"])},
    ],
)
def test_settings_may_be_a_dict_or_any_list(asked):
    stated = sim.show(Path(DUEL), **asked).to_dict()["entries"][0]["stated"]
    assert (stated["rounds"], stated["heroes"]["conan"]["items"]) == (2, ["kris"])


def test_the_natural_reading_gives_the_same_result():
    plain = sim.sweep(DUEL, "rounds=2..3", games=10, **BRAWL | {"seed": 2**63 + 1})
    loose = sim.sweep(DUEL, ["rounds=2..3"], games=1e1, settings=None, **BRAWL | {"seed": np.uint64(2**63 + 1)})
    assert figures(loose) == figures(plain)
    assert sim.odds("2R", rerolls="1", support="no", armor=None).mean == sim.odds("2R", rerolls=1).mean
    assert [str(pot.mean) for pot in sim.odds_side_by_side(["2R", "3O"]).pots] == ["3", "3"]
