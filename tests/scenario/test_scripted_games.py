"""Either side can win each published scenario, from its real set-up."""

import pytest

from tests.scenario.scripted import Script

TIME = "Time ran out"
# scenario, winner, reason: the errands
GAMES = {
    ("unmasked-pirate", "heroes", "Gitara is dead and the heroes are away"): [
        "amra-the-lion walk guardroom-south, pick-up sword, run gitara, kill blue-guards-1 1, kill blue-guards-2 1, "
        "kill captain 2, run gate, flee",
        "ngora walk guardroom-south, pick-up ornamental-spear, run gitara, wait 6, "
        "kill captain, kill gitara, run gate, flee",
        "zelata walk gallery-corner, flee",
        "savage-belit walk gallery-corner, flee",
    ],
    ("unmasked-pirate", "overlord", TIME): [],
    ("mad-shaman", "heroes", "Zogar Sag dead"): ["ngora walk zogar-sag, kill zogar-sag"],
    ("mad-shaman", "overlord", "The village collapses"): [
        "zogar-sag " + ", ".join(f"walk pillar-{n}, use fell-a-pillar pillar-{n}" for n in (1, 2, 4, 6, 5))
    ],
    ("key-of-kuthchemes", "heroes", "The Spellbook is in the street"): [
        "conan walk red-chest, pick-up red-chest, run street-east"
    ],
    ("key-of-kuthchemes", "overlord", TIME): [],
    ("approached-by-the-vandal", "heroes", "Thaug is dead"): [
        f"{hero} carry keg-{n} north-starboard-4, use throw-a-keg keg-{n}"
        for n, hero in enumerate(("amra-the-lion", "zelata", "savage-belit", "ngora"), 1)
    ],
    ("approached-by-the-vandal", "overlord", TIME): [],
    ("crawling-shadow", "heroes", "Thog dead"): ["conan walk thog, kill thog", "shevatas walk thog, kill thog"],
    ("crawling-shadow", "overlord", "Thog reaches its full power"): [
        "thog run orange-guards-1, use devour orange-guards-1, kill valeria, kill shevatas"
    ],
    ("explosive-enigma", "heroes", "The three orbs are in place"): [
        "overlord choose 1, choose 2",
        "ngora carry red-orb first-receptacle, use place-an-orb red-orb",
        "amra-the-lion carry green-orb second-receptacle, use place-an-orb green-orb",
        "savage-belit carry blue-orb third-receptacle, use place-an-orb blue-orb",
    ],
    ("explosive-enigma", "overlord", TIME): [],
    ("treasure-of-tranicos", "heroes", TIME): [],
    ("treasure-of-tranicos", "overlord", "The gold is gone"): [
        "red-pirates-1 carry gold-bag-11 out",
        "red-pirates-2 carry gold-bag-12 out",
        "red-pirates-4 carry gold-bag-10 out",
        "orange-pirates-1 carry gold-bag-1 out",
        "orange-pirates-2 carry gold-bag-3 out",
    ],
    ("resurrected-horde", "heroes", "Yazdigerd dead"): [
        "shevatas use search-the-corpses 1",
        "niord use search-the-corpses 1",
        "conan use search-the-corpses 1, kill yazdigerd",
    ],
    ("resurrected-horde", "overlord", TIME): [],
    ("smoke-screen", "heroes", "Shuang Mian's head carried out"): [
        "conan run hall-west, pick-up battle-axe, run library-north, walk shuang-mian, kill green-honor-guards-2 1, "
        "kill shuang-mian, pick-up head, run pond, flee",
        "shentu run dungeon, open portcullis 1",
    ],
    ("smoke-screen", "overlord", "All heroes dead"): [],
    ("white-witch", "heroes", "Swamp Demon dead"): [
        "zelata " + ", ".join(["use lead-the-pack giant-wolves-1"] * 5),
        "heroes " + ", ".join(["choose giant-wolves-2"] * 5),
        "giant-wolves-2 kill swamp-demon",
        "giant-wolves-1 kill swamp-demon",
    ],
    ("white-witch", "overlord", TIME): [],
    ("riddle-of-diplomacy", "heroes", "Captive carried out"): [
        "conan walk weaponsmith, melee weaponsmith conans-sword 4",
        "baal-pteor walk weaponsmith, wait 3, kill weaponsmith, pick-up captive, run street-east, flee",
    ],
    ("riddle-of-diplomacy", "overlord", "Weaponsmith dead"): ["conan kill weaponsmith"],
}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game[0]}-{game[1]}")
def test_a_side_can_win(game):
    scenario, *ending = game
    assert Script(scenario).play(*GAMES[game]).finish() == tuple(ending)
