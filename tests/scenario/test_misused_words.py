"""A word of the rule language that is given what it cannot act on is refused, with the remedy."""

import pytest

from benchmarks.testbed.small import small_scenario
from sim.scenario.text.mistakes import ScenarioError

STAGE = """
    counters = { n = 0, soot.in = "anywhere" }
    units.ogre.life = 3
    doors.gate.between = ["a", "b"]
    things = { coin = { area = "a", encumbrance = 0 }, rock.area = "b" }
    face_down.worth = { on = "coin", values = [1, 2] }
"""


def remedy(text):
    with pytest.raises(ScenarioError) as refusal:
        small_scenario(STAGE, text)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("flip = 'tile'", "choose_tile can name one"),
        ("flip = 'actor'", '{ of = "actor" }'),
        ("insert = { slot = 1 }, slot = [1, 2]", "Give one slot"),
        ("bar = 'ogre', by = 2", "by goes with tax"),
        ("modify = 'hero', side = 'overlord'", "side is only for units and allies"),
        ("modify = 'ogre', can = 'pick-up'", "picked_up_by"),
        ("modify = 'coin', melee_bonus = 1", "whoever carries"),
        ("modify = 'rock', difficulty = 1", "Give it a difficulty"),
        ("modify = 'ogre', can = 'be-shielded'", "only for things with life"),
        ("modify = 'hero', armor = 1, into = 'b'", "into cannot narrow armor"),
        ("modify = 'hero', can = 'move', into = 'b'", "Narrow the ban instead"),
        ("modify = 'hero', cannot = 'open-doors'", "not one of this key's values"),
        ("activate = 'ogre', cannot = 'hinder'", "end-of-activation"),
        ("turn_up = 'rock'", "[face_down.NAME]"),
        ("rule_out = 'ogre'", "[secrets]"),
        ("kill = { is = 'ogre', showing = 1 }", "[face_down.NAME]"),
        ("reroll = 'all'", "rolls"),
        ("strike = 'ogre', by = 'hero'", "roll_for"),
        ("strike = 'rock', by = 'ogre'", "Give it a life"),
        ("spend = 1, on = 'melee', of = 'ogre'", "for heroes"),
        ("roll_for = 'guard', by = 'rock', as = 'x'", "for models"),
        ("put = 'coin', between = ['a', 'b']", "no encumbrance"),
        ("put = 'rock', between = ['a', 'c']", "Name two that are adjacent"),
        ("set = 'n', to.exertion_limit = { who = 'hero', on = 'movement' }", 'write "move"'),
        ("set = 'n', to.max_encumbrance = 'ogre'", "for heroes"),
        ("breach = ['a', 'b']", "open ="),
        ("increase = 'soot'", "Add of"),
        ("put = 'ogre', in.towards = 'hero'", "one_step_from"),
        ("choose_number = 2, as = 'x', optional = true", "Remove optional"),
    ],
)
def test_a_step(step, said):
    assert said in remedy(f"actions.a = {{ price = 'free', do = {{ {step} }} }}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("actions.a = { price = 'free', if = { secret_value = 'coin', equals = 1 }, do.increase = 'n' }", "turn it up"),
        ("modifiers.m = { who = 'ogre', armor.secret_value = 'coin' }", "turn it up"),
        (
            "special.r = { when.enters = 'hero', if = { secret_value = 'coin', equals = 1 }, do.increase = 'n' }",
            "of a step",
        ),
        ("special.r = { when = 'setup', times = 1, per = 'item', do.increase = 'n' }", "no item to count by"),
        ("special.r = { when = 'setup', times = 1, per = ['turn', 'round'], do.increase = 'n' }", "one of each"),
        ("special.r = { when = { enters = 'hero', how = 'melee' }, do.increase = 'n' }", "does not go with enters"),
        ("special.r = { when.rolls = 'hero', do = { hurt = 'ogre', dice = '1R' } }", "cannot interrupt a roll"),
        ("special.r = { when.takes_stance = 'ogre', do.increase = 'n' }", "for heroes"),
        ("face_down.more = { on = 'coin', values = [1] }", "only one face-down value"),
        ("face_down.more = { on = ['rock', 'ogre'], values = [1] }", "once for each copy"),
        ("face_down.more.values = ['n']", "Choose another word"),
        ("heroes.hero.cannot = 'be-commanded'", "only for units and allies"),
        ("units.wolf = { life = 2, shares_life_with = 'ogre' }", "the same life"),
        ("units.wolf.shares_life_with = 'hero'", "rule on hit"),
        ("things.rock.attacked_by = 'ogre'", "Add life"),
        ("things.rock.picked_up_by = 'ogre'", "Give it an encumbrance"),
        ("things.coin.picked_up_by = { who = 'ogre', price = 'simple' }", "only heroes manipulate"),
    ],
)
def test_a_table(text, said):
    assert said in remedy(text)
