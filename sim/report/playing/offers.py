"""Each legal action in the rulebook's words, with what a menu needs to sort it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, assert_never

from sim.batches.sitting import legal_in
from sim.batches.walks import Walk, walks
from sim.engine.queries.gems import reserve, tired
from sim.engine.queries.stats import card_of, is_hero, unit_of
from sim.engine.rules.abilities import price_of
from sim.engine.rules.manipulation import is_key
from sim.engine.rules.river import DREDGING_PRICE, slot_of, tile_price
from sim.engine.rules.turns import recovery
from sim.engine.state.actions import Act, actor_of, amount_of, extra_of, item_of, kind_of, target_of
from sim.engine.state.codes import Zone
from sim.engine.state.game import Decision, Game, Reroll, Task
from sim.engine.state.script import Aim, Choice, Price
from sim.engine.state.stack import top
from sim.jit.bits import NONE
from sim.report.language import _, ngettext
from sim.report.playing.table import face_name
from sim.report.words.naming import called, kind_name
from sim.scenario.load import LoadedScenario

Target = tuple[Literal["piece", "area", "tile", "die", "value"], int]

ACTING = (Decision.HERO_ACTION, Decision.UNIT_ACTION)


@dataclass(frozen=True)
class Offer:
    moves: tuple[int, ...]  # one action, or the steps of a walk
    deed: str  # "Attack Hyena 2"
    group: str = ""  # "Attack"; by default the deed
    target: Target | None = None
    way: str = ""  # "Melee Attack with Battle Axe"
    gems: int = 0
    note: str = ""
    is_direct: bool = False  # a click on its target means this
    ability: int | None = None
    walk: Walk | None = None

    @property
    def kind(self) -> Act:
        return Act(kind_of(self.moves[0]))

    @property
    def actor(self) -> int | None:
        return None if actor_of(self.moves[0]) == NONE else actor_of(self.moves[0])


def gems_text(gems: int) -> str:
    return ngettext("{count} gem", "{count} gems", gems).format(count=gems)


class Offers:
    """For one position, which must hold no secret of the other side's."""

    def __init__(self, scenario: LoadedScenario, game: Game) -> None:
        self._scenario, self._names, self._game = scenario, scenario.names, game

    def all(self) -> list[Offer]:
        """Walks stand in for the steps, and passing comes last."""
        legal = legal_in(self._game)
        walkers = dict.fromkeys(actor_of(move) for move in legal if kind_of(move) == Act.MOVE)
        found = [
            self._walk(walk, is_best=not rank)
            for model in walkers
            for ways in walks(self._game, model).values()
            for rank, walk in enumerate(ways)
        ]
        found += [self.of(move) for move in legal if kind_of(move) != Act.MOVE]
        return sorted(found, key=lambda offer: offer.kind == Act.PASS)

    def text(self, offer: Offer) -> str:
        """It makes sense alone."""
        details = [each for each in (offer.way, offer.note, offer.gems and gems_text(offer.gems)) if each]
        text = f"{offer.deed} ({', '.join(details)})" if details else offer.deed
        if offer.kind == Act.CHOOSE:
            return _("{subject}: {text}").format(subject=offer.group, text=text)
        if offer.actor is None or offer.kind == Act.REINFORCE:
            return text
        return _("{subject}: {text}").format(subject=self._piece(offer.actor), text=text)

    def name(self, target: Target) -> str:
        kind, number = target
        if kind in ("die", "value"):
            return str(number + (kind == "die"))
        return called({"piece": self._names.pieces, "area": self._names.areas, "tile": self._names.tiles}[kind][number])

    def of(self, move: int) -> Offer:
        offer = self._worded(move)
        words = {"target": self.name(offer.target) if offer.target else ""}
        if offer.kind not in (Act.USE, Act.REROLL) and item_of(move) != NONE:
            words["item"] = self._piece(item_of(move))
        if offer.ability is not None:
            words["ability"] = called(self._names.abilities[offer.ability])
        if offer.kind == Act.REINFORCE:
            words["model"] = kind_name(self._scenario, actor_of(move))
        if offer.kind == Act.CHOOSE:
            words["target"] = self._choice(target_of(move))
        deed = offer.deed.format_map(words)
        return replace(offer, deed=deed, group=offer.group.format_map(words) or deed)

    def _walk(self, walk: Walk, *, is_best: bool) -> Offer:
        note = _("movement {points}").format(points=walk.points)
        note = _("{movement}, with a fall").format(movement=note) if walk.falls else note
        way = "" if is_best else _("straight across")
        offer = self.of(walk.moves[-1])
        return replace(offer, moves=walk.moves, way=way, gems=walk.gems, note=note, is_direct=is_best, walk=walk)

    def _worded(self, move: int) -> Offer:
        """Its deed and its group still have their placeholders."""
        game, moves, kind = self._game, (move,), Act(kind_of(move))
        actor, target, item, gems, extra = (read(move) for read in (actor_of, target_of, item_of, amount_of, extra_of))
        piece: Target = ("piece", target)
        area: Target = ("area", target)
        tile: Target = ("tile", target)
        thing: Target = ("piece", item)
        match kind:
            case Act.PASS:
                return Offer(moves, self._passing())
            case Act.AGGRESSIVE | Act.CAUTIOUS:
                return self._stance(move)
            case Act.MOVE:
                return Offer(moves, _("Move to {target}"), _("Move"), area)
            case Act.WRECK:
                return Offer(moves, _("Break through to {target}"), _("Wreck a wall"), area)
            case Act.LEAP:
                return Offer(moves, _("Leap to {target}"), _("Leap a gap"), area)
            case Act.FLEE:
                return Offer(moves, _("Flee the board"))
            case Act.BREAK_WEB:
                return Offer(moves, _("Break free of the web"))
            case Act.MELEE | Act.PRECISION_STRIKE | Act.RANGED | Act.WEB:
                return Offer(moves, _("Attack {target}"), _("Attack"), piece, self._blow(move), gems, is_direct=True)
            case Act.PICK_UP:
                price = int(game.decision != Decision.LOOT)
                if (holder := game.pieces[item].holder) != NONE:
                    return Offer(moves, _("Take {item}"), _("Take from a friend"), thing, "", 1, self._piece(holder))
                return Offer(moves, _("Take {item}"), "", thing, gems=price, is_direct=game.decision in ACTING)
            case Act.GIVE:
                return Offer(moves, _("Give to {target}"), "", piece, self._piece(item), 1)
            case Act.DROP:
                note = _("it explodes") if card_of(game, item).blast and top(game).task != Task.SHED else ""
                return Offer(moves, _("Drop {item}"), _("Drop an item"), thing, note=note)
            case Act.OPEN:
                way = self._with(item) if item == NONE or not is_key(game, actor, target, item) else self._piece(item)
                return Offer(moves, _("Open {target}"), "", piece, way, gems, is_direct=True)
            case Act.THROW:
                way = ", ".join(filter(None, (self._piece(item), self._with(extra))))
                return Offer(moves, _("Throw at {target}"), _("Throw an item"), area, way, gems)
            case Act.USE:
                return self._use(move)
            case Act.COMMAND:
                return Offer(moves, _("Command {target}"), "", piece, gems=1, is_direct=True)
            case Act.HIDE:
                return Offer(moves, _("Add gems to the stealth roll") if actor in game.unseen else _("Hide"), gems=gems)
            case Act.CLEAR_BODY:
                return Offer(moves, _("Hide a body"), gems=1)
            case Act.ACTIVATE | Act.PATROL:
                price = tile_price(game, slot_of(game, target))
                if kind == Act.PATROL:
                    return Offer(moves, _("Send {target} on patrol"), _("Patrol"), tile, gems=price, is_direct=True)
                note = _("face down: it only goes to the end of the River") if target in game.dead_tiles else ""
                return Offer(moves, _("Activate {target}"), _("Activate a tile"), tile, "", price, note, True)
            case Act.DREDGE:
                deed, note = _("Dredge {target}"), _("the gems are lost for good")
                return Offer(moves, deed, _("Dredge the River"), tile, "", DREDGING_PRICE, note, True)
            case Act.SEARCH:
                return Offer(moves, _("Search the area"))
            case Act.REROLL:
                way = (_("free reroll"), _("with Support"), "")[item]
                deed, is_paid = _("Reroll die {target}"), item == Reroll.PAID
                return Offer(moves, deed, _("Reroll"), ("die", target), way, int(is_paid), is_direct=True)
            case Act.GUARD | Act.BODYGUARD:
                way = _("parry with {item}").format(item=self._piece(item)) if item != NONE else _("dodge") * bool(gems)
                armor = _("in {item}").format(item=self._piece(extra)) if extra != NONE else ""
                deed = _("Guard") if kind == Act.GUARD else _("Guard a friend")
                return Offer(moves, deed, way=", ".join(filter(None, (way, armor))), gems=gems)
            case Act.SACRIFICE:
                return Offer(moves, _("Take the blow"), target=("piece", actor), is_direct=True)
            case Act.COUNTERATTACK:
                return Offer(moves, _("Counterattack"))
            case Act.REINFORCE:
                note = _("cost {points}").format(points=unit_of(game, actor).reinforcement_cost)
                return Offer(moves, _("Bring {model} to {target}"), "{model}", area, note=note)
            case Act.CHOOSE:
                kinds: dict[int, Target] = {Choice.PIECE: piece, Choice.AREA: area, Choice.TILE: tile}
                chosen = piece if game.decision == Decision.VICTIM else kinds.get(top(game).kind, ("value", target))
                return Offer(moves, "{target}", _("Choose"), chosen, is_direct=True)
            case _:
                assert_never(kind)

    def _passing(self) -> str:
        words: dict[int, str] = {
            Decision.HERO_ACTION: _("End the heroes' turn"),
            Decision.TILE: _("End the Overlord's turn"),
            Decision.UNIT_ACTION: _("End the activation"),
            Decision.REROLL: _("Keep the roll"),
            Decision.GUARD: _("No Guard"),
            Decision.LOOT: _("Leave it"),
            Decision.REINFORCE: _("No more reinforcements"),
            Decision.SNEAK: _("No more gems"),
        }
        if self._game.passing != NONE and self._game.decision in ACTING:
            return _("Step aside")
        return words.get(self._game.decision) or _("Decline")

    def _stance(self, move: int) -> Offer:
        game, hero, is_cautious = self._game, actor_of(move), kind_of(move) == Act.CAUTIOUS
        gems = min(recovery(game, hero, is_cautious), tired(game, hero) - game.purses[hero].gems[Zone.SPENT])
        note = _("can only Guard and reroll; Reserve {before} \u2192 {after}")
        note = note if is_cautious else _("can act; Reserve {before} \u2192 {after}")
        note = note.format(before=reserve(game, hero), after=reserve(game, hero) + gems)
        return Offer((move,), _("Cautious") if is_cautious else _("Aggressive"), note=note)

    def _blow(self, move: int) -> str:
        kind, weapons = kind_of(move), [each for each in (item_of(move), extra_of(move)) if each != NONE]
        blows: dict[int, str] = {
            Act.MELEE: _("Melee Attack"),
            Act.PRECISION_STRIKE: _("Precision Strike"),
            Act.RANGED: _("Ranged Attack"),
            Act.WEB: _("Web Projection"),
        }
        is_unarmed = kind != Act.WEB and item_of(move) == NONE and is_hero(self._game, actor_of(move))
        is_thrown = kind == Act.RANGED and bool(weapons) and card_of(self._game, weapons[0]).thrown
        notes = [_("unarmed")] * is_unarmed + [_("thrown")] * is_thrown
        return ", ".join([blows[kind], *map(self._piece, weapons), *notes])

    def _use(self, move: int) -> Offer:
        game, actor, index, target = self._game, actor_of(move), item_of(move), target_of(move)
        ability, price = game.scenario.abilities[index], price_of(game, actor, index, target)
        group = _("Cast {ability}") if ability.spell else "{ability}"
        if self._names.abilities[index].key[:1] != ("actions",) and not ability.spell:
            group = _("Use {ability}")
        prices: dict[int, int] = {Price.GEMS: price, Price.SIMPLE: 1, Price.ATTACK: int(is_hero(game, actor))}
        notes: dict[int, str] = {Price.MOVEMENT: _("movement {points}"), Price.COMPLEX: _("difficulty {points}")}
        gems, note = amount_of(move) + prices.get(ability.price, 0), notes.get(ability.price, "").format(points=price)
        offer = Offer((move,), group, group, None, self._with(extra_of(move)), gems, note, ability=index)
        if ability.aim == Aim.NOTHING:
            return offer
        aimed: Target = ("area", target) if ability.aim == Aim.AREA else ("piece", target)
        return replace(offer, deed=f"{group} \u2192 {{target}}", target=aimed)

    def _choice(self, chosen: int) -> str:
        kind = Choice.PIECE if self._game.decision == Decision.VICTIM else top(self._game).kind
        if kind in (Choice.NUMBER, Choice.FACE):
            return str(chosen) if kind == Choice.NUMBER else face_name(self._scenario, chosen)
        names = self._names
        lists = {Choice.PIECE: names.pieces, Choice.AREA: names.areas, Choice.TILE: names.tiles}
        return called(lists.get(Choice(kind), names.options)[chosen])

    def _with(self, tool: int) -> str:
        return "" if tool == NONE else _("with {item}").format(item=self._piece(tool))

    def _piece(self, piece: int) -> str:
        return called(self._names.pieces[piece])
