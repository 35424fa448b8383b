"""The catalog's cards, and the names that an author's own keep."""

from string import Template

import pytest

import sim
from sim.dice.notation import parse_pot
from sim.scenario.boxes import boxes_of, models_held
from sim.scenario.catalog import load_catalog
from sim.scenario.load import load_text
from tests.scenario.playing import BASE, load, mistakes

CATALOG = load_catalog()
SHELVES = (CATALOG.sheets, CATALOG.tiles, CATALOG.items, CATALOG.spells)
UNIT = '[units.{}]\nareas = ["gate"]\n'
OWN_TILE = 'movement = 1\narmor = 0\nmelee = "1R"\n'


def carried(scenario):
    return {label.id: card for label, card in scenario.cards.items()}


def causes(scenario):
    return " ".join(warning.cause for warning in scenario.warnings)


def test_every_card_has_a_box_a_source_and_known_skills():
    for shelf in SHELVES:
        for card_id, card in shelf.items():
            assert boxes_of(shelf.stated[card_id]) and card.source, card_id
            assert all(skill.name in CATALOG.skills for skill in getattr(card, "skills", ())), card_id


def test_every_sheet_and_tile_has_a_model_in_some_box():
    for shelf in (CATALOG.sheets, CATALOG.tiles):
        lacking = {key for key, card in shelf.items() if not models_held(card.model or key) and card.box != "Corinthia"}
        assert lacking <= {"thalis", "zenobia-download"}
    totals = {box: sum(CATALOG.boxes[box].models.values()) for box in ("core", "king", "stretch-goals", "conqueror")}
    assert totals == {"core": 74, "king": 32, "stretch-goals": 84, "conqueror": 60}


@pytest.mark.parametrize("name", ["ghouls-armor-2", "Ghouls (armor 2)", "goules (armure 2)"])
def test_a_tile_is_found_by_its_id_or_either_name(name):
    unit = load(UNIT.format("pack") + f'tile = "{name}"').model.units["pack"]
    assert (unit.tile, unit.armor, unit.melee) == ("ghouls-armor-2", 2, parse_pot("2Y"))


@pytest.mark.parametrize(
    ("name", "candidates"),
    [
        ("Pirates (2)", ["pirates", "pirates-untouchable"]),
        ("khitan", ["khitan-guards", "khitan-acolytes", "khitan-acolytes-jinx"]),
        ("revenants", ["vanir-zombies", "aesir-zombies"]),
    ],
)
def test_a_name_that_could_mean_several_cards_lists_them(name, candidates):
    (mistake,) = mistakes(BASE + UNIT.format("pack") + f'tile = "{name}"')
    assert all(f'"{each}"' in mistake.suggestion for each in candidates)


@pytest.mark.parametrize("name", ["ghouls", "goules"])
@pytest.mark.parametrize("text", [UNIT + OWN_TILE, "[tiles.{0}]\n" + OWN_TILE + UNIT.replace("{}", "{0}")])
def test_a_whole_tile_takes_nothing_from_an_expansions(text, name):
    scenario = load(text.format(name))
    unit = scenario.model.units[name]
    assert (unit.skills, unit.reinforcement, unit.tags, unit.french, scenario.warnings) == ([], None, [], None, ())


def test_a_whole_sheet_or_spell_takes_nothing_from_an_expansions():
    scenario = load("""
        [heroes.thak]
        area = "gate"
        gems = 5
        melee = { die = "Y", limit = 1 }
        ranged = { die = "Y", limit = 1 }
        guard = "Y"
        manipulation = { die = "Y", limit = 1 }
        move = { base = 1, limit = 1 }
        encumbrance = { max = 3 }
        spells = "blaze"
        [spells.blaze]
        cost = 1
        do = { heal = "actor", by = 1 }
    """)
    thak, blaze = scenario.model.heroes["thak"], carried(scenario)["blaze"]
    assert (thak.skills, thak.size, thak.encumbrance.slowed_at) == ([], 1, [])
    assert (blaze.limit, blaze.target_area) == (None, None)


@pytest.mark.parametrize(
    ("table", "asked", "card_id"),
    [
        ("[items.axe]", "axe", "axe"),
        ("[items.hache]", "hache", "hache"),
        ('[items.mine]\nname = "Axe"', "axe", "mine"),
        ('[items.mine]\nfrench = "Hache"', "hache", "mine"),
        ("[items.baton-de-shaman]", "baton-de-shaman", "baton-de-shaman"),
    ],
)
def test_an_authors_item_keeps_its_names(table, asked, card_id):
    scenario = load(f'{table}\nencumbrance = 4\nmelee = "1R"', f"heroes.conan.items={asked}")
    item = carried(scenario)[card_id]
    assert (item.melee, item.ranged, item.box, scenario.warnings) == (parse_pot("1R"), None, None, ())


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ('[items.axe]\nitem = "axe"\nencumbrance = 1', []),
        ('[items.hache]\nitem = "hache"\nencumbrance = 1', []),
        ("", ["items.axe.encumbrance=1"]),
        ("", ["items.Hache.encumbrance=1"]),
    ],
)
def test_an_expansions_item_can_be_changed(text, settings):
    scenario = load(text, "heroes.conan.items=axe,hache", *settings)
    ((card_id, axe),) = carried(scenario).items()
    assert (card_id, axe.encumbrance, axe.melee, scenario.warnings) == ("axe", 1, parse_pot("2Y"), ())


def test_settings_never_turn_an_expansions_tile_into_homebrew():
    unit = load(UNIT.format("ghouls"), "units.ghouls.movement=1", "units.ghouls.armor=0").model.units["ghouls"]
    assert (unit.movement, unit.armor, unit.melee) == (1, 0, parse_pot("2Y"))


def test_a_thing_is_an_expansions_item_only_if_it_says_so():
    own = load('[things.axe]\narea = "gate"\nlife = 2')
    assert "axe" not in carried(own) and not own.warnings
    card = load('[things.axe]\narea = "gate"\nitem = "axe"')
    assert carried(card)["axe"].thrown and card.names.pieces[-1].french == "Hache" and not card.warnings


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('[things.hache]\narea = "gate"', 'item = "axe"'),
        ("[items.axe]\nencumbrance = 1", 'item = "axe"'),
        ('[items.axe]\nmelee = "2R"', 'item = "axe"'),
        (UNIT.format("ghouls") + "movement = 2\narmor = 3", 'tile = "ghouls"'),
    ],
)
def test_what_looks_like_a_change_to_an_expansions_card_draws_a_warning(text, remedy):
    (warning,) = load(text).warnings
    assert remedy in warning.suggestion


def test_tags_counters_areas_and_modifiers_keep_names_that_cards_now_have():
    rules = """
        [counters]
        $counter = 1
        [modifiers.mine]
        name = "$modifier"
        who = "conan"
        armor = 1
        [things.idol]
        area = "$area"
        tags = "$tag"
        [special.rule]
        when = "setup"
        if = { who = "conan", affected_by = "$modifier" }
        do = [{ put = "$tag", in = "$area" }, { increase = "$counter" }]
    """
    text = Template(BASE.replace("tower", "$area") + rules)
    taken = load_text(text.substitute(area="dragon", counter="torch", modifier="Blaze", tag="ring"))
    free = load_text(text.substitute(area="attic", counter="alarm", modifier="Aura", tag="loot"))
    assert bytes(taken.record) == bytes(free.record)


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("heroes.hadrathus.spells=energy-drain", "Energy Drain is the Overlord's alone"),
        ("units.captain.spells=gift-of-life", "Gift of Life is the heroes' alone"),
    ],
)
def test_the_other_sides_spell_draws_a_warning(setting, said):
    assert said in causes(load("", setting))


def test_a_spell_can_be_given_to_the_other_side_on_purpose():
    assert not load('[spells.energy-drain]\nside = "heroes"', "heroes.hadrathus.spells=energy-drain").warnings


def test_show_gives_first_what_a_name_always_meant(cli, tmp_path):
    assert [entry["kind"] for entry in sim.show("thak").to_dict()["entries"]] == ["tiles", "heroes"]
    assert "pirates-untouchable" in cli("show", "tile", "pirates").out
    (tmp_path / "dragon.toml").write_text(BASE, "utf-8")
    assert (sim.show("dragon").kind, sim.show("dragon", "tile").kind) == ("scenarios", "tiles")
