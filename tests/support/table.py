"""A game on the table, played by name and with forced dice.

    table = Table('''
        heroes.conan = { items = ["battle-axe"] }
        units.ogre = { life = 5 }
    ''')
    table.do("conan melee ogre battle-axe 2", 1, 1, 2)
    assert table.life("ogre") == 1

The TOML states only what matters: `benchmarks/testbed/small.py` fills in the rest.

An action is written `[actor] verb [target] [item] [extra] [gems]`. The verb is an `Act`, and `-` skips a name.
"""

from benchmarks.testbed.small import small_scenario
from sim.engine.legal_actions import Legal
from sim.engine.machine import apply, is_legal, legal_actions, new_game, start
from sim.engine.queries.gems import life
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Place, Side, Skill, Zone
from sim.engine.state.events import Happening, Journal
from sim.engine.state.game import OVERLORD_PURSE, Decision, Reroll
from sim.engine.state.script import Aim, Choice
from sim.engine.state.stack import top
from sim.jit.bits import NONE

_TURNS = (Decision.STANCE, Decision.HERO_ACTION, Decision.TILE, Decision.UNIT_ACTION)
_REAL_CHOICES = (*_TURNS, Decision.SHED, Decision.CHOICE, Decision.REINFORCE, Decision.NOTHING)
_VERBS = {kind.name.lower().replace("_", "-"): kind for kind in Act}
_FIELDS = {  # what the names after the verb fill; by default a target, an item and an extra, all pieces
    **dict.fromkeys((Act.MOVE, Act.WRECK, Act.LEAP, Act.REINFORCE), "target:areas"),
    **dict.fromkeys((Act.ACTIVATE, Act.PATROL, Act.DREDGE), "target:tiles"),
    **dict.fromkeys((Act.PICK_UP, Act.DROP, Act.GUARD, Act.BODYGUARD), "item:pieces extra:pieces"),
    Act.THROW: "item:pieces target:areas extra:pieces",
}
_CHOICES = {Choice.PIECE: "pieces", Choice.AREA: "areas", Choice.OPTION: "options", Choice.TILE: "tiles"}


class Table:
    """`scenario` is TOML, or a loaded scenario. With `stances`, the heroes start Aggressive unless `cautious`."""

    def __init__(self, scenario="", *, stances=True, cautious=(), seed=1, index=0):
        self.scenario = small_scenario(scenario) if isinstance(scenario, str) else scenario
        self.names, self.journal, self._legal = self.scenario.names, Journal(), Legal()
        self.game = new_game(self.scenario.record, self.journal)
        self._since = self._forced = 0
        start(self.game, seed, index)
        if stances:
            self.take_stances(*cautious)

    def index(self, name, kind="pieces"):
        ids = [named.id for named in getattr(self.names, kind)]
        assert name == "-" or name in ids, f"{name} is not among {ids}"
        return NONE if name == "-" else ids.index(name)

    def action(self, text):
        words = text.split()
        actor = NONE if words[0] in _VERBS else self.index(words.pop(0))
        kind = _VERBS[words.pop(0)]
        if kind == Act.REROLL:  # "reroll 0 paid"
            return action(kind, NONE, int(words[0]), Reroll[words[1].upper()])
        if kind == Act.CHOOSE:
            return action(kind, NONE, int(words[0]) if words[0].isdigit() else self.index(words[0], self._choosing()))
        fields = {"amount": int(words.pop())} if words and words[-1].isdigit() else {}
        shape = _FIELDS.get(kind, "target:pieces item:pieces extra:pieces")
        if kind == Act.USE:  # "hero use boris-rage ogre"
            fields["item"] = self._ability(actor, words.pop(0))
            aim = self.game.scenario.abilities[fields["item"]].aim
            shape = f"target:{'areas' if aim == Aim.AREA else 'pieces'} extra:pieces"
        for word, (field, names) in zip(words, (part.split(":") for part in shape.split()), strict=False):
            fields[field] = self.index(word, names)
        return action(kind, actor, **fields)

    def _choosing(self):
        return _CHOICES[top(self.game).kind] if self.decision == Decision.CHOICE else "pieces"

    def _ability(self, actor, name):
        own = (index for index in self.game.pieces[actor].abilities if self.names.abilities[index].id == name)
        return next(own, self.index(name, "abilities"))

    def legal(self):
        legal_actions(self.game, self._legal)
        return self._legal.actions[: self._legal.count]

    def can(self, text):
        move = self.action(text)
        assert is_legal(self.game, move) == (move in self.legal()), f"listing and legality differ on: {text}"
        return is_legal(self.game, move)

    def force(self, *faces):
        """The next dice, in order. A pot is rolled from red to yellow."""
        secrets = self.game.secrets
        queue = [*reversed(faces), *secrets.forced[: secrets.forced_count]]
        secrets.forced_count, secrets.forced[: len(queue)] = len(queue), queue
        self._forced += len(faces)

    def do(self, text, *faces, until=None):
        """Play an action, then decline all that can be (rerolls, Guards, loot) up to the decision named by `until`.

        If any dice are forced, they must be exactly those that are rolled before play comes back to the turn.
        """
        if self.decision in _TURNS:
            self._since, self._forced = self.journal.count, self.game.secrets.forced_count
        self.force(*faces)
        assert self.can(text), f"illegal at {self.decision.name}: {text}"
        apply(self.game, self.action(text))
        while self.decision not in _REAL_CHOICES and self.decision.name.lower() != until:
            apply(self.game, self.legal()[0])  # PASS if it is allowed, else the first victim
        assert until in (None, self.decision.name.lower()), f"came to {self.decision.name}, not {until}"
        if self._forced and self.decision in (*_TURNS, Decision.NOTHING):
            rolled = len(self.events(Happening.DIE) + self.events(Happening.REROLLS))
            assert rolled == self._forced, f"{self._forced} dice were forced, and {self.pots} rolled"
        return self

    def take_stances(self, *cautious):
        while self.decision == Decision.STANCE:
            hero = self.names.pieces[top(self.game).actor].id
            self.do(f"{hero} {'cautious' if hero in cautious else 'aggressive'}")
        return self

    def end_turn(self):
        turn = self.game.turn
        while self.game.turn == turn and not self.game.over:
            assert apply(self.game, PASS), f"cannot pass at {self.decision.name}"
        return self

    def next_round(self, *cautious):
        """Pass until the heroes' next Action phase."""
        self.end_turn()
        if self.game.active == Side.OVERLORD:
            self.end_turn()
        return self.take_stances(*cautious)

    def activate(self, tile):
        """End the heroes' turn or the activation under way, and activate a tile."""
        if self.game.active == Side.HEROES:
            self.end_turn()
        if self.decision == Decision.UNIT_ACTION:
            self.do("pass")
        return self.do(f"activate {tile}")

    @property
    def decision(self):
        return Decision(self.game.decision)

    def events(self, kind):
        """Those since the last action that was chosen in a turn."""
        return [event for event in self.journal.events[self._since : self.journal.count] if event.kind == kind]

    @property
    def pots(self):
        """The pots rolled for the last action, such as "2R+1Y", without their arrows."""
        rolls = []
        for die in self.events(Happening.DIE):
            rolls += [[]] if die.target == 0 else []
            rolls[-1].append("YOR"[die.item])
        return ["+".join(f"{roll.count(colour)}{colour}" for colour in dict.fromkeys(roll)) for roll in rolls]

    @property
    def points(self):
        """The movement points that the last move cost."""
        return self.events(Happening.MOVES)[-1].amount

    def piece(self, name):
        return self.game.pieces[self.index(name)]

    def gems(self, name):
        """Reserve, spent, Fatigue and Wounds of a hero, or of "overlord"."""
        return tuple(self.game.purses[OVERLORD_PURSE if name == "overlord" else self.index(name)].gems[: Zone.ASIDE])

    def reserve(self, name):
        return self.gems(name)[Zone.RESERVE]

    def wounds(self, name):
        return self.gems(name)[Zone.WOUNDS]

    def life(self, name):
        return life(self.game, self.index(name))

    def where(self, name):
        """An area, a holder, or a place such as "dead"."""
        piece = self.piece(name)
        if piece.place == Place.HELD:
            return self.names.pieces[piece.holder].id
        return self.names.areas[piece.area].id if piece.place == Place.BOARD else Place(piece.place).name.lower()

    def has(self, name, skill):
        return bool(self.piece(name).skills & Skill[skill.upper().replace("-", "_")])

    def counter(self, name):
        return self.game.counters[self.index(name, "counters")]

    @property
    def river(self):
        """From the cheapest slot on. A dead tile is in brackets."""
        tiles = self.game.river[: self.game.river_length]
        return [("({})" if tile in self.game.dead_tiles else "{}").format(self.names.tiles[tile].id) for tile in tiles]

    @property
    def winner(self):
        return Side(self.game.winner).name.lower() if self.game.over else None
