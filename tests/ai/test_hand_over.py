import pytest

from tests.support.seasoned import heroes_turn
from tests.support.table import Table


@pytest.mark.parametrize(("ban", "holder"), [("cast", "friend"), ("throw", "hero"), ("drop", "hero")])
def test_a_spare_weapon_is_thrown_to_a_friend_unless_a_rule_forbids_it(ban, holder):
    table = Table(f"""
        dice.orange = [2, 2, 2, 2, 2, 2]
        heroes.hero = {{ items = ["halberd", "battle-axe"], cannot = ["move", "attack"] }}
        heroes.friend = {{ area = "b", cannot = ["move"] }}
        units.ogre = {{ areas = ["b"], life = 30 }}
        victory.heroes.dead = "ogre"
        modifiers.rule = {{ who = "hero", cannot = "{ban}" }}
    """)
    assert heroes_turn(table).where("battle-axe") == holder
