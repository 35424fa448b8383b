"""What the engine has no room or no meaning for is refused on loading, and nothing but a message comes out."""

import random

import pytest

from sim.engine.state import limits
from sim.folders import SCENARIOS
from sim.scenario.load import load_text
from sim.scenario.text.mistakes import ScenarioError
from tests.scenario.playing import BASE, Play, load, mistakes


def repeated(template):
    return lambda count: "".join(template.replace("N", str(number)) + "\n" for number in range(count))


@pytest.mark.parametrize(
    ("more", "room"),
    [
        (repeated("[things.tN]"), limits.MAX_PIECES - 6),
        (repeated('[heroes.hN]\nsheet = "conan"\narea = "gate"'), limits.MAX_HEROES - 2),
        (repeated('[units.uN]\ntile = "thak"\nstock = 1'), limits.MAX_UNITS - 4),
        (repeated("[counters.cN]"), limits.MAX_COUNTERS - 3),
        (repeated('[counters.cN]\nof = "conan"'), limits.MAX_TOKENS),
        (repeated('[special.rN]\nwhen = "setup"\ndo = []'), limits.MAX_RULES),
        (repeated('[special.rN]\nwhen = "setup"\ndo = { tag = "tN", who = "conan" }'), limits.MAX_TAGS - 1),
        (repeated('[actions.aN]\nprice = "free"\ndo = []'), limits.MAX_ABILITIES),
        (repeated('[modifiers.mN]\nwho = "conan"\nmelee = "8R"'), limits.MAX_MODIFIERS),
        (repeated("[[victory.heroes.any]]\nround = 3"), limits.MAX_VICTORIES),
        (lambda count: '[special.r]\nwhen = "setup"\n' + repeated('[[special.r.do]]\nroll = "R"\nas = "nN"')(count), 6),
    ],
)
def test_a_scenario_at_a_limit_plays_and_one_more_is_refused(more, room):
    assert Play(load(more(room))).at_random(5).game.round >= 1
    assert "at most" in mistakes(BASE + more(room + 1))[0].cause


def test_the_areas_and_the_tiles_are_limited():
    areas = [f"board.areas.a{number}={{}}" for number in range(limits.MAX_AREAS - 3)]
    assert load("", *areas[:-1]).record.area_count == limits.MAX_AREAS
    assert "at most" in mistakes(BASE, *areas)[0].cause
    assert "at most" in mistakes(BASE, "overlord.river=" + ",".join(["event"] * (limits.MAX_TILES + 1)))[0].cause


def rule(when, do):
    return f"[special.r]\nwhen = {when}\ndo = {do}\n"


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (rule('"setup"', '{ kill = "actor" }'), 'no "actor"'),
        (rule('"setup"', '{ kill = "gate" }'), "not a model or a thing"),
        (rule('"setup"', '{ kil = "captain" }'), "not something that a rule can do"),
        (rule('"setup"', '{ kill = "captain", win = "heroes" }'), "different steps"),
        (rule('"setup"', "{ cancel = true }"), "no hit to cancel"),
        (rule('"setup"', '{ choose = "guards", as = "one" }'), "who chooses"),
        (rule('"setup"', '{ activate = "conan" }'), "only units and allies"),
        (rule('"setup"', '{ give = "captain", to = "conan" }'), "for things"),
        (rule('"setup"', '{ increase = "alarm" }'), "no counter"),
        (rule('"setup"', '{ modify = "conan" }'), "changes nothing"),
        (
            rule('"setup"', '[{ if = { round = 1 }, then = { roll = "R", as = "n" } }, { heal = "conan", by = "n" }]'),
            "no counter",
        ),
        (rule('{ dies = "captain", from = "gate" }', "[]"), "does not go with"),
        (rule('{ becomes_true = { count = "guards" } }', "[]"), "half a comparison"),
        ('[units.heroes]\ntile = "thak"\nstock = 1', "word of the rule language"),
        ('[things.idol]\ntags = "heroes"', "word of the rule language"),
        ("[things.captain]", "already called"),
        ("[units.thak]", "has no model"),
        ('[units.thack]\nareas = "gate"', "no tile called"),
        ("[units.hyenas]\nareas = [" + '"yard", ' * 11 + "]", "does not fit"),
        ('[heroes.belit]\narea = "road"\nfatigue = 10', "only 9 gems"),
        ('[doors.d]\nbetween = ["road", "tower"]', "no passage"),
        ('[doors.d]\nbetween = ["road", "gate"]\nkey = "key"', "no such key"),
        ('[actions.a]\nwho = "guards"\nprice = "simple"\ndo = []', "only heroes manipulate"),
        ('[plan]\nheroes = [{ kill = "captain", who = "guards" }]', "its own models"),
    ],
)
def test_what_could_not_be_played_is_refused(more, cause):
    (mistake,) = mistakes(BASE + more)
    assert cause in mistake.cause
    assert mistake.line > BASE.count("\n")


def test_mangled_text_gives_a_message_with_a_line_or_loads():
    chance = random.Random(2)
    original = (SCENARIOS / "tutorial.toml").read_text(encoding="utf-8")
    refused = 0
    for _ in range(300):
        at = chance.randrange(len(original))
        text = (
            original[:at]
            + chance.choice([*"\"'[]{},.=#\n\\\0é\u201c ", '"""', "[["])
            + original[at + chance.randrange(3) :]
        )
        try:
            load_text(text)
        except ScenarioError as error:
            assert all(1 <= mistake.line <= text.count("\n") + 1 for mistake in error.mistakes)
            refused += 1
    assert refused > 100
