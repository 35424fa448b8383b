import json

import pytest

import sim
from sim.scenario.files import bundled_boards, bundled_scenarios
from tests.scenario.playing import BASE, line_of

KILL = BASE + 'heroes = { dead = "captain" }\n'
IDOL = BASE + 'heroes = { carried_out = "idol" }\n[things.idol]\narea = "tower"\nencumbrance = 2\n'
DOOR = '[doors.door]\nbetween = ["yard", "tower"]\nkey = "key"\nwreckable = false\n'
EXITS = "exits=road"


def border(kind, number=3):
    return f"board.borders.{number}.kind={kind}"


@pytest.fixture
def check(tmp_path):
    def warnings(text, *settings, games=0):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return sim.check(tmp_path / "mine.toml", settings=settings, games=games, jobs=1).warnings

    return warnings


UNSEEN = "board.sight.yard=gate"
OGRE = ["units.captain.size=3", "units.captain.movement=1", "board.areas.gate.capacity=2"]

# The file, the settings that make it wrong, what is said, and the settings that mend it.
CASES = {
    "overloaded": (
        KILL,
        ["heroes.conan.items=battle-axe,empty-chest,empty-chest,empty-chest,sword"],
        "Conan is overloaded",
        ["heroes.conan.encumbrance.max=20"],
    ),
    "spell without Spell Caster": (
        KILL,
        ["units.captain.spells=boris-rage"],
        "Captain has spells but not Spell Caster",
        ["modifiers.gift={who=captain, gains=spell-caster}"],
    ),
    "Spell Caster lost to weight": (
        KILL,
        ["heroes.hadrathus.spells=boris-rage", "heroes.hadrathus.items=battle-axe,sword"],
        "loses Spell Caster from 5",
        ["heroes.hadrathus.items=sword"],
    ),
    "allies without Leadership": (
        KILL + '[allies.belits-guards]\nareas = "road"',
        [],
        "no hero has Leadership",
        ["heroes.belit={area=road}"],
    ),
    "unit on no tile": (
        KILL,
        ["overlord.river=captain,event"],
        "Guards is on no tile",
        ["event={do={insert=guards}}"],
    ),
    "unit that never comes": (
        KILL,
        ["units.guards.areas=[]", "units.guards.stock=2"],
        "nothing brings it in",
        ["event={reinforce={points=2, areas=yard}}"],
    ),
    "walled-in enemy": (KILL, [border("wall"), UNSEEN], "there is no way to Captain", [border("wooden-wall")]),
    "enemy in sight over a wall": (KILL, [border("wall"), UNSEEN], "no way to Captain", ["board.sight.yard=tower"]),
    "thing over water": (
        IDOL,
        [EXITS, "board.areas.gate.water=true", "heroes.conan.skills=leap"],
        "there is no way to Idol",
        ["heroes.hadrathus.spells=borne-by-the-wind"],
    ),
    "thing behind a wall": (IDOL, [EXITS, border("wall")], "no way to Idol", ["heroes.hadrathus.spells=teleportation"]),
    "key behind its door": (
        IDOL + DOOR + '[things.key]\narea = "tower"',
        [EXITS],
        "there is no way to Idol",
        ["things.key.area=gate"],
    ),
    "key carried behind its door": (
        IDOL + DOOR + '[things.key]\ndropped_by = "captain"',
        [EXITS],
        "there is no way to Idol",
        ["things.key.dropped_by=guards"],
    ),
    "no exit": (IDOL, [], "the board has no exit", [EXITS]),
    "exit out of reach": (
        BASE + 'heroes = { escaped = "conan" }',
        ["exits=tower", border("cliff")],
        "Conan can get to no exit",
        [border("climb")],
    ),
    "area out of reach": (
        BASE + 'heroes = { hold = "tower" }',
        [border("wall")],
        "there is no way to Tower",
        [border("flap")],
    ),
    "too heavy": (IDOL, [EXITS, "things.idol.encumbrance=13"], "Idol weighs 13", ["things.idol.encumbrance=12"]),
    "monster that fits nowhere": (
        KILL,
        [*OGRE, "board.areas.yard.capacity=2"],
        "Captain, of size 3, fits nowhere on its way to the heroes: there is no room for it in Yard",
        ["units.captain.movement=2"],
    ),
    "no victory": (BASE, [], "the heroes have no known way to win", ["victory.time_out=heroes"]),
    "counter that nothing changes": (
        BASE + 'heroes = { counter = "omens", at_least = 2 }\n[counters]\nomens = 0',
        [],
        'nothing changes the counter "omens"',
        ["actions.pray={in=yard, price=simple, do={increase=omens}}"],
    ),
    "no known way": (
        BASE + 'heroes = { counter = "omens", at_least = 2 }\n[counters]\nomens = 0',
        ["special.dusk={when=end_of_round, do={increase=omens}}"],
        "there is no known way to win by this",
        ["actions.pray={in=yard, price=simple, do={increase=omens}}"],
    ),
}


@pytest.mark.parametrize(("text", "wrong", "said", "mended"), CASES.values(), ids=CASES)
def test_what_is_surely_wrong_is_warned_of_until_it_is_mended(check, text, wrong, said, mended):
    (warning,) = check(text, *wrong)
    assert said in warning.cause and warning.suggestion
    assert check(text, *wrong, *mended) == []


def test_a_trial_finds_the_rule_that_never_fires_and_gives_its_line(check):
    text = KILL + (
        '[special.often]\nwhen = ["setup", { dies = "conan" }]\ndo = { increase = "recovery" }\n'
        '[special.never]\nwhen = { enters = "heroes" }\nif = { reserve = "conan", equals = 99 }\n'
        'do = { increase = "recovery" }\n'
        '[actions.never]\nprice = "simple"\nif = { reserve = "conan", equals = 99 }\ndo = { kill = "guards" }\n'
    )
    rule, action = check(text, games=20)
    assert (rule.line, rule.cause) == (
        line_of(text, "[special.never]"),
        'the rule "Never" never fired in 20 trial games',
    )
    assert (action.line, action.key) == (line_of(text, "[actions.never]"), "actions.never")


def test_a_victory_that_comes_by_itself_needs_no_known_way(check):
    assert check(BASE + "heroes = { round = 2 }", games=4) == []


def test_a_game_that_is_won_at_the_start_is_warned_of(check):
    (warning,) = check(BASE + 'heroes = { hold = "road" }', games=4)
    assert "over before its first turn" in warning.cause


def test_a_rule_that_loops_is_a_mistake_with_its_name(check):
    text = KILL + '[special.echo]\nwhen = { hit = "conan" }\ndo = { hurt = "conan", damage = 1 }\n'
    text += '[special.first]\nwhen = "setup"\ndo = { hurt = "conan", damage = 1 }\n'
    with pytest.raises(sim.InputError, match=f'line {line_of(text, "[special.echo]")}.*the rule "Echo"'):
        check(text, games=2)


def test_the_mistakes_of_every_variant_come_at_once(cli, tmp_path):
    text = KILL.replace("life = 9", "lief = 9") + '[variants.a]\nheroes.conan.area = "raod"\n[variants.b]\nrounds = 0\n'
    (tmp_path / "mine.toml").write_text(text)
    said = cli("check", "mine", code=2).err.splitlines()
    assert [
        f"mine.toml, line {line_of(text, slip)}:" in line
        for slip, line in zip(("lief", "raod", "rounds = 0"), said, strict=True)
    ] == [True] * 3


def test_a_warning_names_its_variant(cli, tmp_path):
    text = KILL + '[variants.odd]\noverlord.river = ["captain"]\n'
    (tmp_path / "mine.toml").write_text(text)
    (warning,) = json.loads(cli("check", "mine.toml", "--games", "0", "--format", "json").out)["warnings"]
    assert warning["cause"].startswith("in the variant odd, Guards is on no tile")


def test_a_run_gives_the_warnings_on_the_roster_too(cli):
    settings = ["--set", "heroes.conan.spells=teleportation", "--heroes", "random", "--overlord", "random"]
    assert "not Spell Caster" in cli("replay", "tutorial", *settings).err


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_has_no_warning_on_paper(name):
    warnings = sim.check(name, games=0).warnings
    if name == "treasure-chest":  # `seasoned` cannot steer a thing that only an action moves, and must say so
        assert len(warnings) == 1
        assert "there is no known way to win by this" in str(warnings[0])
    else:
        assert warnings == []


def test_boards_and_catalogs_are_checked_too(cli, tmp_path):
    for board in bundled_boards():
        assert "no mistakes" in cli("check", board).out
    (tmp_path / "board.toml").write_text('format = 1\nareas = { road = {} }\nsight = { raod = "road" }')
    assert 'board.toml, line 3: sight.raod: there is no area called "raod"' in cli("check", "board.toml", code=2).err
    (tmp_path / "cards.toml").write_text('format = 1\n[items.sling]\nranged = "1Y"\n')
    assert "no mistakes" in cli("check", "cards.toml").out
    (tmp_path / "cards.toml").write_text('format = 1\n[items.sling]\nrange = "1Y"\n')
    assert "cards.toml, line 3" in cli("check", "cards.toml", code=2).err


def test_check_tells_the_goals_that_were_derived():
    assert "- Take Key, if it helps." in str(sim.check("demon-at-the-inn", games=0))
