"""What each skill does."""

from sim.report.language import _


def skill_effect(skill: str) -> str:
    return {
        "reach": _("Makes melee attacks into an adjacent area in sight on the same level, unless a flap is between."),
        "circular-strike": _("With a two-handed weapon, the power left after a kill passes to another enemy."),
        "ambidextrous": _("Adds the dice of two one-handed weapons to a melee attack."),
        "constriction": _("If one of its attack dice shows 2 or more, the target cannot leave, unless Evasive."),
        "precision-strike": _("Its melee attacks ignore 1 point of defense."),
        "attack-from-beyond": _("On dying, makes a last melee attack of 3 red dice."),
        "counterattack": _("After surviving a melee attack, may strike back with 1 red die."),
        "elite-shooter": _("Its ranged attacks ignore hindering and Protected."),
        "precision-shot": _("Its ranged attacks ignore 1 point of defense."),
        "bodyguard": _("May parry for a friend in its area."),
        "untouchable": _("Has 1 more armor against ranged attacks."),
        "sacrifice": _("May take an attack in place of a friend in its area, without a Guard."),
        "protected": _("Cannot be attacked while a friend without this skill is in its area, except by area attacks."),
        "alchemy": _("Does nothing by itself; a scenario's rules may ask for it."),
        "leadership": _("Commands allies, and spends gems for them."),
        "concentration": _("Its dice are never hindered."),
        "lock-picking": _("Adds 1 red die when picking a lock."),
        "fascination": _("Can be attacked only by models that it has attacked."),
        "horror": _("Enemies in its area have exertion limits of at most 2, except for Guard and rerolls."),
        "jinx": _("Enemies in its area cannot reroll."),
        "poison": _("Does nothing by itself; a scenario's rules may ask for it."),
        "support": _("Friends in its area get one free reroll in each roll."),
        "spell-caster": _("May cast the spells that the scenario gives it."),
        "blocking": _("Enemies cannot walk out of its area, unless Evasive."),
        "wall-wrecker": _("Breaks through a wooden wall or a door for 3 movement points. The opening stays."),
        "climb": _("Crosses borders that must be climbed."),
        "evasive": _("Its movement ignores hindering and Blocking."),
        "swimming": _("Enters water, and pays 1 more movement point to leave it."),
        "web-projection": _("May throw a web of 3 orange dice at range. Breaking free costs 4 movement points."),
        "leap": _("Leaps a gap if 1 red die reaches its difficulty, and softens some falls."),
        "feline-grace": _("Its movement is hindered by 1 less."),
        "intangible": _("Passes through walls and obstacles, and is never hindered."),
        "flying": _("Flies over terrain, and over walls outdoors. Its movement ignores hindering."),
    }[skill]
