"""Settings that add, take away or count models."""

import tomllib

import pytest

from sim.scenario.files import BOARDS
from sim.scenario.load import load_scenario
from sim.scenario.settings import without_folders
from sim.scenario.text.mistakes import ScenarioError
from tests.support.duel import DUEL

ALLY = 'allies.guards={tile="belits-guards", areas=[pit, ledge]}'


@pytest.mark.parametrize(
    ("given", "plain"),
    [
        (["overlord.recovery+=2"], "overlord.recovery=5"),
        (["overlord.recovery -= 2"], "overlord.recovery=1"),
        (["overlord.recovery \u2212= 2"], "overlord.recovery=1"),
        (["rounds=7", "rounds+=1", "rounds+=1"], "rounds=9"),
        (["overlord.fatigue+=2"], "overlord.fatigue=2"),  # from its default
        (["heroes.conan.melee.limit-=1"], "heroes.conan.melee.limit=4"),  # from his sheet
        (["items.sword.encumbrance+=1"], "items.sword.encumbrance=3"),  # from the catalog
        (["board.areas.pit.capacity+=1"], "board.areas.pit.capacity=13"),
        (["weights.heroes.rest=0.1", "weights.heroes.rest+=0.2"], "weights.heroes.rest=0.3"),
        (["heroes.conan.items+=shield,kris", "heroes.conan.items-=Sword"], "heroes.conan.items=[shield, kris]"),
        (["river-=rats", "river+=rats"], "overlord.river=[ogre, event, rats]"),
        (["units.rats.models=4"], "units.rats.areas=[pit, pit, pit, pit]"),
        (["units.rats.models-=1"], "units.rats.areas=[pit]"),
        ([ALLY, "allies.guards.models=3"], ALLY.replace("ledge", "ledge, ledge")),
    ],
)
def test_it_gives_the_scenario_of_the_plain_setting(given, plain):
    loaded = load_scenario(DUEL, settings=given)
    assert loaded.model == load_scenario(DUEL, settings=[plain]).model != load_scenario(DUEL).model
    assert load_scenario(DUEL, settings=loaded.settings).model == loaded.model


def test_it_starts_from_the_variant_and_from_a_bundled_board():
    assert load_scenario(DUEL, variant="long", settings=["rounds+=1"]).model.rounds == 5
    (wider,) = load_scenario("picts", settings=["board.areas.east-gate.capacity+=1"]).settings
    board = tomllib.loads((BOARDS / "pict-village.toml").read_text("utf-8"))
    assert wider == f"board.areas.east-gate.capacity={board['areas']['east-gate']['capacity'] + 1}"


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        *((f"rounds{sign}=2", "not a key and a value") for sign in ("*", "/", ">", "!", ":", "++")),
        ("rounds+=many", "expected a number"),
        ("rounds+=99", r"--set rounds\+=99: .*40"),
        ("overlord.recovrey+=1", 'Did you mean "recovery"'),
        ("weights.heroes.rest+=1", "no value to start from"),
        ("units.ogre.melee+=1R", "only numbers and lists"),
        ("heroes.conan.items-=axe", "the list has no"),
        ("units.rats.models-=2", "1 or more"),
        ("units.rat.models=2", 'Did you mean "rats"'),
    ],
)
def test_what_cannot_be_worked_out_is_refused(setting, said):
    with pytest.raises(ScenarioError, match=said):
        load_scenario(DUEL, settings=[setting])


@pytest.mark.parametrize(
    ("setting", "shown"),
    [
        (r"board=C:\Users\Zoé Dupont\l'auberge\inn.toml", "board=inn.toml"),
        ('catalog = ["/home/zoe/a.toml", ~/b.toml]', 'catalog = ["a.toml", b.toml]'),
        ("name=Either/or", "name=Either/or"),
    ],
)
def test_a_setting_is_shown_without_its_folders(setting, shown):
    assert without_folders(setting) == shown
