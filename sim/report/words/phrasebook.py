"""The words for each key of the rule language. A placeholder is the name of a field, or `value` for the key's own."""

from sim.engine.state.codes import Space
from sim.report.language import _, pgettext
from sim.report.words.naming import space_name


def built_in_names() -> dict[str, str]:
    return {
        "heroes": _("the heroes"),
        "overlord": _("the Overlord"),
        "chance": _("chance"),
        "allies": _("the allies"),
        "units": _("the Overlord's models"),
        "minions": _("the minions"),
        "leaders": _("the lieutenants and monsters"),
        "models": _("models"),
        "things": _("things"),
        "chests": _("chests"),
        "doors": _("doors"),
        "weapons": _("weapons"),
        "friends": _("friends"),
        "enemies": _("enemies"),
        "anywhere": _("any area"),
        "edge": _("the edge of the board"),
        "exits": _("the exits"),
        "actor": _("the acting model"),
        "target": _("the target"),
        "item": _("the item"),
        "here": _("this area"),
        "from": _("the area left"),
        "amount": _("the amount"),
        "round": _("the number of the round"),
        "recovery": _("the Overlord's recovery"),
        "activations": _("the Overlord's activations"),
    }


def newer_names() -> dict[str, str]:
    """These give way to a scenario's own names."""
    return {"tile": _("that tile"), "tiles": _("the tiles in the River"), "neutral": _("neither side")}


def places_of_tiles() -> dict[str, str]:
    return {
        "river": _("in the River"),
        "aside": _("beside the River"),
        "dredged": _("dredged"),
        "up": _("face up"),
        "down": _("face down"),
        "first": _("the first"),
        "last": _("the last"),
    }


def spaces() -> dict[str, str]:
    """What a rule rolls for, or spends on."""
    words = {
        word: space_name(Space[word.upper()]) for word in ("melee", "ranged", "guard", "manipulation", "move", "reroll")
    }
    return words | {"movement": _("movement points")}


def manners() -> dict[str, str]:
    return {
        "melee": _("a melee attack"),
        "ranged": _("a ranged attack"),
        "area": _("an area attack"),
        "spell": _("a spell or a rule"),
        "fall": _("a fall"),
        "poison": _("poison"),
        "walking": _("its own movement"),
        "placed": _("being put there"),
    }


def dice_picked() -> dict[str, str]:
    return {"all": _("all the dice"), "best": _("the best die"), "worst": _("the worst die")}


def lasting_names() -> dict[str, str]:
    """They mean something only in a spell that lasts, so a scenario may have other uses for them."""
    return {
        "caster": _("the caster"),
        "aim": _("the spell's target"),
        "paid": _("the gems paid"),
        "site": _("the area where it was cast"),
    }


def key_values() -> dict[str, str]:
    """The values of the keys that take one of a few words."""
    return {
        "reserve": _("Reserve"),
        "spent": _("the spent gems"),
        "fatigue": _("Fatigue"),
        "wounds": _("Wounds"),
        "aside": _("the box"),
        "on-board": _("on the board"),
        "held": _("carried"),
        "stock": _("beside the board"),
        "deck": _("in the asset deck"),
        "hidden": _("hidden"),
        "dead": _("dead"),
        "fled": _("off the board"),
        "away": _("away for a while"),
        "any": _("in play or not"),
        "end-of-game": _("the end of the game"),
        "end-of-turn": _("the end of the turn"),
        "end-of-round": _("the end of the round"),
        "end-of-activation": _("the end of the activation"),
        "end-of-enemy-turn": _("the end of the enemy's turn"),
        "roused": _("the bearer turns Aggressive again or is activated"),
        "caster-acts": _("the caster next acts"),
        "end-of-overlord-turn": _("the end of the Overlord's turn"),
        "activated": _("it is activated"),
        "end-of-own-turn": _("the end of its side's turn"),
        "next-move": _("its next move in this turn"),
        "next-turn": _("this side's next turn"),
        "move": pgettext("verb", "move"),
        "attack": pgettext("verb", "attack"),
        "melee": _("attack in melee"),
        "shoot": _("attack at range"),
        "cast": _("cast spells"),
        "manipulate": _("manipulate"),
        "use-benefits": _("buy movement, Guard or rerolls"),
        "flee": _("leave the board"),
        "cross-doors": _("cross doors"),
        "be-targeted": _("be targeted"),
        "be-controlled": _("be controlled"),
        "be-hurt": _("be hurt"),
        "hinder": _("count for hindering"),
        "be-commanded": _("be commanded"),
        "be-activated": _("be activated"),
        "be-reinforced": _("come as a reinforcement"),
        "be-aggressive": _("be Aggressive"),
        "command": _("command allies"),
        "buy-movement": _("buy movement"),
        "buy-guard": _("buy a Guard"),
        "buy-rerolls": _("buy rerolls"),
        "pick-up": _("pick things up"),
        "drop": _("part with things"),
        "throw": _("throw things"),
        "jump-down": _("jump down"),
        "attack-friends": _("attack its own side"),
        "strike-adjacent": _("attack in melee into an adjacent area"),
        "open-doors": _("walk through locked doors, opening them"),
        "ignore-obstacles": _("pass doors and obstacles as if they were not there"),
        "be-shielded": _("be shielded by Sacrifice"),
        "be-attacked": _("be attacked in melee or at range"),
        "be-shot": _("be attacked at range"),
    }


def tests() -> dict[str, str]:
    return {
        "is_": _("one of {value}"),
        "also": _("one of {value}"),
        "in_": _("in {value}"),
        "adjacent_to": _("next to {value}"),
        "in_sight_of": _("in sight of {value}"),
        "within": "{value}",
        "with_room_for": _("with room for {value}"),
        "one_step_from": _("one step from {value}"),
        "unstable": _("with unstable ground"),
        "not unstable": _("with stable ground"),
        "state": "{value}",
        "holding": _("carrying {value}"),
        "held_by": _("carried by {value}"),
        "friend_of": _("on the side of {value}"),
        "enemy_of": _("hostile to {value}"),
        "targetable_by": _("open to the spells of {value}"),
        "can_trade_with": _("able to swap places with {value}"),
        "skill": _("with {value}"),
        "affected_by": _("under {value}"),
        "cautious": _("Cautious"),
        "not cautious": _("not Cautious"),
        "unseen": _("unseen"),
        "not unseen": _("not unseen"),
        "weighs_at_most": _("of encumbrance {value} or less"),
        "side": _("on the side of {value}"),
        "having": "{value}",
        "face_down": _("face down"),
        "not face_down": _("face up"),
        "showing": _("showing {value}"),
        "fell_in": _("fallen in {value}"),
        "where_fell": _("where {value} fell"),
        "towards": _("towards {value}"),
        "landing": "{value}",
        "nearest_to": _("nearest to {value}"),
        "except_": _("other than {value}"),
    }


def tile_tests() -> dict[str, str]:
    return {
        "of": _("of {value}"),
        "state": "{value}",
        "face": "{value}",
        "slot": _("in slot {value}"),
        "except_": _("other than {value}"),
        "end": "{value}",
    }


def bounds() -> dict[str, str]:
    return {"at_least": _("whose {counter} is {value} or more"), "at_most": _("whose {counter} is {value} or less")}


def quantities() -> dict[str, str]:
    return {
        "counter": "{value}",
        "of": _("of {value}"),
        "count": _("the number of {value}"),
        "count_areas": _("the number of areas among {value}"),
        "live_tiles": _("the number of live tiles of {value}"),
        "life": _("the life of {value}"),
        "reserve": _("the Reserve of {value}"),
        "fatigue": _("the Fatigue of {value}"),
        "wounds": _("the Wounds of {value}"),
        "encumbrance": _("the encumbrance of {value}"),
        "reinforcement_cost": _("the reinforcement cost of {value}"),
        "distance": _("the distance between {value}"),
        "least": _("the least of {value}"),
        "greatest": _("the greatest of {value}"),
        "count_tiles": _("the number of tiles among {value}"),
        "slot_of": _("the slot of {value}"),
        "can_spend": _("what can still be spent by {value}"),
        "move_cost": _("the cost of a step, for {value}"),
        "hindering": _("the hindering of {value}"),
        "room": _("the free places in {value}"),
        "exertion_limit": _("the exertion limit of {value}"),
        "max_encumbrance": _("the most that {value} can carry"),
        "value": _("the face-up value of {value}"),
        "secret_value": _("the value of {value}"),
    }


def comparisons() -> dict[str, str]:
    return {
        "at_least": _("{quantity} is {value} or more"),
        "at_most": _("{quantity} is {value} or less"),
        "equals": _("{quantity} is {value}"),
    }


def subjects(*, single: bool) -> dict[str, str]:
    return {
        "who": _("{value} is {tests}") if single else _("one of {value} is {tests}"),
        "where": _("an area among {value} is {tests}"),
        "every": _("each of {value} is {tests}"),
        "nobody": _("{value} is not {tests}") if single else _("none of {value} is {tests}"),
    }


def facts() -> dict[str, str]:
    return {
        "dead": _("{value} dead or destroyed"),
        "alive": _("{value} still in play"),
        "opened": _("{value} open"),
        "found": _("{value} found"),
        "carried_out": _("{value} carried off the board"),
        "fled": _("{value} off the board by an exit"),
        "escaped": _("all survivors among {value} off the board by an exit"),
        "hold": _("{value} held with no enemy there"),
        "by": _("by {value}"),
        "for_rounds": _("at the end of {value} rounds in a row"),
        "round": _("it is round {value}"),
        "from_round": _("it is round {value} or later"),
        "turn": _("it is the turn of {value}"),
        "not_": _("not ({value})"),
    }


def triggers() -> dict[str, str]:
    return {
        "setup": _("before the first turn"),
        "start_of_round": _("at the start of each round"),
        "end_of_round": _("at the end of each round"),
        "start_of_turn": _("at the start of the turn of {value}"),
        "end_of_turn": _("at the end of the turn of {value}"),
        "activated": _("on activating {value}"),
        "has_acted": _("after the activation of {value}"),
        "dredged": _("on the dredging of {value}"),
        "reinforced": _("on the return of {value} as a reinforcement"),
        "takes_stance": _("after the stance of {value}"),
        "rolls": _("after a roll by {value} and its free rerolls"),
        "enters": _("on the arrival of {value}"),
        "placed": _("on the appearance of {value}"),
        "attacked": _("after an attack on {value}"),
        "hit": _("before damage to {value}"),
        "dies": _("on the death or destruction of {value}"),
        "taken": _("on the taking of {value}"),
        "dropped": _("on the dropping of {value}"),
        "opened": _("on the opening of {value}"),
        "used": _("on the use of {value}"),
        "explodes": _("on the explosion of {value}"),
        "wrecks": _("on the wrecking of a wall by {value}"),
        "fails_leap": _("on a failed leap by {value}"),
        "flees": _("on the flight of {value}"),
        "becomes_true": _("as soon as {value}"),
        "by": _("by {value}"),
        "with_": _("with {value}"),
        "in_": _("in {value}"),
        "from_": _("from {value}"),
        "how": _("through {value}"),
    }


def verbs() -> dict[str, str]:
    return {
        "win": _("victory goes to {value}"),
        "set": _("set {value} to {to}"),
        "increase": _("raise {value} by {by}"),
        "decrease": _("lower {value} by {by}"),
        "tag": _("mark as {value}"),
        "untag": _("no longer mark as {value}"),
        "put": _("put {value} in {in_}"),
        "put between": _("put {value} between {between}"),
        "give": _("give {value} to {to}"),
        "kill": _("kill {value}"),
        "discard": _("discard {value}"),
        "open": _("open {value}"),
        "remove": _("set {value} beside the board"),
        "flee": _("take {value} off the board as if by an exit"),
        "hide": _("hide {value} among {among}, as picked by {by}"),
        "search": _("search {in_} for {value}"),
        "reveal": _("reveal the hiding place of {value}"),
        "reinforce": _("bring {value} points of reinforcements to {in_}"),
        "attack": _("attack {value}"),
        "hurt": _("hurt {value}, with no defense"),
        "poison": _("poison {value}"),
        "fall": _("make {value} fall"),
        "heal": _("heal {value} by {by}"),
        "gems": _("move gems of {of} from {from_} to {to}, up to {value}"),
        "activate": _("activate {value}"),
        "insert": _("put the tile of {value} into the River"),
        "withdraw": _("take the tile of {value} out of the River"),
        "replace": _("replace the tile of {value} with that of {with_}"),
        "swap": _("swap the tiles of {value}"),
        "flip": _("turn {value} {face}"),
        "tax": _("raise the price of {value} by {by}"),
        "bar": _("forbid the activation of {value}"),
        "release": _("end the taxes and bars on {value}"),
        "dredge": _("dredge {value}"),
        "activate_tile": _("activate {value} at no cost"),
        "deal": _("deal {value} face down"),
        "turn_up": _("turn up {value}"),
        "peek": _("show {value} to {by} alone"),
        "guess": _("turn up {value} if the guess is right"),
        "rule_out": _("rule out one possibility for {value}, as picked by {by}"),
        "roll_for": _("{by} rolls for {value}, with no weapon"),
        "reroll": _("reroll {value}"),
        "spend": _("{of} spends up to {value} on {on}"),
        "strike": _("{by} attacks {value}"),
        "breach": _("open the wall between {value}"),
        "choose_tile": _("pick a tile among {value}"),
        "each_tile": _("for each tile among {value}: ({do})"),
        "modify": _("change {value}"),
        "lift": _("end {value} for {from_}"),
        "cancel": _("the damage becomes {leaving}"),
        "coat": _("coat {value} with a poison of {dice}"),
        "vanish": _("take {value} off the board for a while"),
        "exchange": _("{value} swap places"),
        "unlock": _("open {value} with no roll"),
        "lend_sight": _("lend {to} sight of the area of {value}, for one shot, throw or spell"),
        "stabilize": _("make the ground of {value} stable"),
        "destabilize": _("make the ground of {value} unstable"),
        "split": _("share out an attack of {value} among {among}"),
        "roll": _("roll {value}"),
        "choose": _("pick one of {value}"),
        "choose_area": _("pick an area among {value}"),
        "choose_number": _("pick a number from 0 to {value}"),
        "choices": _("pick one: {value}"),
        "each": _("for each of {value}: ({do})"),
        "each_area": _("for each area among {value}: ({do})"),
        "repeat": _("repeat {value} times: ({do})"),
        "then": "({value})",
    }


def step_details() -> dict[str, str]:
    return {
        "of": _("of {value}"),
        "who": "{value}",
        "where": "{value}",
        "count": _("at most {value}"),
        "at_most": _("at most {value}"),
        "per_area": _("at most {value} in an area"),
        "where_fallen": _("each where it fell"),
        "value": _("the guess being {value}"),
        "plus": _("plus {value}"),
        "counting": _("counting the dice that show {value} or more"),
        "optional": _("or none"),
        "moves": _("which then goes to the end of the River"),
        "by": _("by {value}"),
        "as_": _('called "{value}"'),
        "not overflow": _("only where there is room"),
        "dice": "{value}",
        "damage": _("{value} damage"),
        "area": _("an area attack"),
        "give_to": _("handing them to {value}"),
        "slot": _("in slot {value}"),
        "until": _("until {value}"),
        "delayed": _("from its next activation on"),
        "else_": _("otherwise {value}"),
    }


def activation_details() -> dict[str, str]:
    return {"movement": _("base movement {value}")}


def changes() -> dict[str, str]:
    return {
        "movement": _("movement {value}"),
        "movement_is": _("base movement {value}"),
        "bought_movement": _("at most {value} of movement bought"),
        "armor": _("armor {value}"),
        "armor_is": _("armor {value}"),
        "recovery": _("recovery {value}"),
        "cautious_recovery": _("recovery {value} when Cautious"),
        "aggressive_recovery": _("recovery {value} when Aggressive"),
        "unarmed_penalty_is": _("unarmed penalty {value}"),
        "skills_lost_later": _("skills lost at encumbrance {value}"),
        "move_cost": _("{value} more for each border"),
        "spell_tax": _("{value} more for each spell"),
        "melee": _("melee +{value}"),
        "ranged": _("ranged +{value}"),
        "guard": _("Guard +{value}"),
        "manipulation": _("manipulation +{value}"),
        "stealth": _("stealth +{value}"),
        "perception": _("perception +{value}"),
        "melee_is": _("melee {value}"),
        "ranged_is": _("ranged {value}"),
        "melee_bonus": _("melee successes {value}"),
        "ranged_bonus": _("ranged successes {value}"),
        "guard_bonus": _("Guard successes {value}"),
        "manipulation_bonus": _("manipulation successes {value}"),
        "range": _("range {value}"),
        "leap_difficulty": _("difficulty of leaps {value}"),
        "difficulty": _("difficulty {value}"),
        "encumbrance": _("encumbrance {value}"),
        "reinforcement_cost": _("reinforcement cost +{value}"),
        "spell_gems": _("spells are paid first from {value}"),
        "side": _("on the side of {value}"),
        "other_attacks": _("other attacks +{value}"),
        "upgrade": _("dice up one color for {value}"),
        "move_limit": _("Move limit {value}"),
        "melee_limit": _("melee limit {value}"),
        "ranged_limit": _("ranged limit {value}"),
        "manipulation_limit": _("manipulation limit {value}"),
        "passes_walls": _("passes walls and obstacles on the level"),
        "leads": _("commands {value}"),
        "gains": _("gains {value}"),
        "loses": _("loses {value}"),
        "cannot": _("cannot {value}"),
        "can": _("can {value}"),
        "with_": _("with {value}"),
        "against": _("against {value}"),
        "how": _("against {value}"),
        "allies": _("for {value}"),
        "from_": _("from {value}"),
        "into": _("into {value}"),
        "over": _("over {value}"),
        "while_": _("while {value}"),
    }


def prices() -> dict[str, str]:
    return {
        "free": _("free"),
        "simple": _("a simple manipulation"),
        "attack": _("an attack"),
        "complex": _("a complex manipulation of difficulty {value}"),
        "gems": _("gems: {value}"),
        "movement": _("movement points: {value}"),
    }


def uses() -> dict[str, str]:
    """What comes before the steps of an action, a spell, an item's use or a special rule."""
    return {
        "in_": _("in {value}"),
        "price": "{value}",
        "extra_cost": _("at an extra cost of {value}"),
        "target": _("aimed at {value}"),
        "target_area": _("aimed at an area among {value}"),
        "if_": _("if {value}"),
        "single_use": _("then discarded"),
    }
