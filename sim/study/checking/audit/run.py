"""Going through every table that the author wrote, with the words that each rule knows."""

from __future__ import annotations

from collections.abc import Iterator

from sim.engine.state.codes import Place
from sim.jit.bits import EMPTY, Bits
from sim.messages import Message
from sim.scenario.compiler.scripts.conditions import is_overlord
from sim.scenario.language import effects
from sim.scenario.language.changes import Change
from sim.scenario.language.phrases import SUBJECTS, Condition
from sim.scenario.language.rules import TRIGGERS, Action, Aimed, Special, When
from sim.scenario.load import LoadedScenario
from sim.scenario.text.mistakes import KeyPath, Mistake
from sim.scenario.text.spelling import Index, fold
from sim.scenario.text.tables import Table, walk
from sim.study.checking.audit import sorts
from sim.study.checking.audit.keys import BORNE, IN_PLAY, Other, Pieces, taken_by
from sim.study.checking.audit.selectors import Range, Reader
from sim.study.checking.audit.sorts import Cast
from sim.study.checking.audit.tables import findings
from sim.study.checking.outlook import Outlook

_PARTS = (
    *("exits", "allies", "units", "event", "events", "doors", "things", "secrets", "face_down", "counters"),
    *("actions", "special", "modifiers", "victory", "plan"),
)
# The word by which a rule knows its trigger's subject, if that is not `actor`
_SUBJECT = dict.fromkeys(("attacked", "hit", "dies", "opened"), "target")
_SUBJECT |= dict.fromkeys(("taken", "dropped", "explodes"), "item")
_NEED_ENTRIES = (
    *("skill", "activated", "has_acted", "dredged", "used", "live_tiles", "count_tiles", "slot_of", "choose_tile"),
    *("each_tile", "insert", "withdraw", "replace", "flip", "tax", "bar", "release", "dredge", "activate_tile"),
)
_IN_COMBAT = ("armor", "armor_is", "melee", "ranged", "guard", "melee_bonus", "ranged_bonus", "guard_bonus")
_ENDED_BY_ACTING = ("end-of-activation", "end-of-enemy-turn", "roused")


def audit(scenario: LoadedScenario, outlook: Outlook) -> list[Mistake]:
    reader = Reader(scenario, Cast(scenario, outlook))
    for at, root in _roots(scenario):
        tables = [(path, table) for path, table in walk(root, at) if scenario.states(path)]
        _Rule(reader, tables).read()
    return reader.warnings


def _roots(scenario: LoadedScenario) -> Iterator[tuple[KeyPath, Table]]:
    for part in _PARTS:
        given = getattr(scenario.model, part)
        if isinstance(given, dict):
            yield from (((part, name), table) for name, table in given.items())
        elif given is not None:
            yield (part,), given
    yield from ((label.key, card) for label, card in scenario.cards.items())


class _Rule:
    """A rule, a card, or any other entry of the file."""

    def __init__(self, reader: Reader, tables: list[tuple[KeyPath, Table]]) -> None:
        self.reader, self.tables, self.record = reader, tables, reader.cast.record
        self.brought = Bits.of(piece for _, table in tables for piece in self._brought_by(table))
        self.has_actor = True

    def read(self) -> None:
        reader, models = self.reader, Range(self.record.models)
        reader.words = {}
        for position, (at, table) in enumerate(self.tables):
            if not position or isinstance(table, Special) or at[-3:] == ("lasts", "then", 0):
                self._meet_occasion(at)
            if isinstance(table, Special):
                self._meet_triggers(at, table)
            picked = self._read_selectors(at, table)
            self._check_lists(at, table)
            for key, cause, remedy in findings(table, reader, at):
                reader.warn((*at, key) if key else at, cause, remedy)
            if isinstance(table, Condition):
                self._check_subject(at, table, picked)
            if isinstance(table, Change):
                self._check_bearers(at, table, picked.get("modify") or picked.get("who") or models)
            self._name_results(table, picked)
            self._check_use(at, table, self.tables[position + 1 :])

    def _read_selectors(self, at: KeyPath, table: Table) -> dict[str, Range]:
        picked = {}
        for field in table.stated(*type(table).model_fields):
            wanted, given, key = taken_by(type(table), field), getattr(table, field), table.spelling(field)
            if wanted is Other.KEEPERS:
                wanted = Other.AREAS if self._counts_areas(table) else Pieces()
            if wanted is Other.AREAS:
                self.reader.areas((*at, key), key, given)
            elif isinstance(wanted, Pieces) and not is_overlord(given):
                picked[field] = self.reader.pieces((*at, key), key, given, wanted)
                if isinstance(table, Action) and field == "who":
                    self.reader.words["actor"] = Range(picked[field].pieces)
        return picked

    def _counts_areas(self, table: Table) -> bool:
        name = getattr(table, effects.verb_of(table) if isinstance(table, effects.Tally) else "counter")
        counter = Index(self.reader.scenario.model.counters).get(name)
        return counter is not None and counter.in_ is not None

    def _check_lists(self, at: KeyPath, table: Table) -> None:
        for field in table.stated(*type(table).model_fields):
            wanted, key = taken_by(type(table), field), table.spelling(field)
            needed = field in _NEED_ENTRIES or wanted not in (None, Other.OPTIONAL)
            bodiless = (field == "do" and isinstance(table, effects.Each)) or field == "then"
            if getattr(table, field) == [] and (needed or (bodiless and not getattr(table, "else_", None))):
                self.reader.warn(
                    (*at, key),
                    Message("{key} does nothing with an empty list", key=key),
                    Message("Fill it, or remove the key."),
                )

    def _meet_occasion(self, at: KeyPath) -> None:
        words, models = self.reader.words, Range(self.record.models)
        words |= {"actor": models, "target": Range(self.reader.cast.everything), "item": Range(self.record.things)}
        words |= dict.fromkeys(("here", "from", "tile"))
        if "lasts" in at:
            words |= {"caster": models, "aim": None, "site": None}

    def _meet_triggers(self, at: KeyPath, special: Special) -> None:
        """With one trigger, the rule knows what its subject is, and where."""
        reader = self.reader
        keys = [when.stated(*TRIGGERS)[0] for when in special.when]
        self.has_actor = "lasts" in at or all(taken_by(When, key) is not None or key == "used" for key in keys)
        if special.subject == "actor" and not self.has_actor:
            reader.warn(
                (*at, "per"), Message("there is no actor to count by here"), Message("Count per game, round or turn.")
            )
        if "placed" in keys:
            reader.words["actor"] = Range(reader.cast.everything)
        if len(keys) == 1 and isinstance(wanted := taken_by(When, keys[0]), Pieces):
            subject = reader.pieces((*at, "when", 0, keys[0]), keys[0], getattr(special.when[0], keys[0]), wanted)
            reader.words[_SUBJECT.get(keys[0], "actor")] = self._lasting(subject)

    def _name_results(self, table: Table, picked: dict[str, Range]) -> None:
        words = self.reader.words
        if isinstance(table, Aimed):
            words["target"] = self._lasting(picked["target"]) if "target" in picked else None
        if name := getattr(table, "as_", None):
            chosen = picked.get("choose") or picked.get("each")
            words[fold(name)] = chosen and self._lasting(chosen)

    def _lasting(self, found: Range) -> Range:
        """What is in play may go anywhere, but what is not stays where it is unless a step moves it."""
        brought = found.pieces & self.brought - (self.record.heroes if found.places == {Place.DEAD} else EMPTY)
        return Range(found.pieces) if brought or found.places & (IN_PLAY | {Place.HIDDEN}) else found

    def _brought_by(self, table: Table) -> Bits:
        """The most that a step could bring into play."""
        if not isinstance(table, effects.Put | effects.Give):
            return EMPTY
        given = getattr(table, effects.verb_of(table))
        return (isinstance(given, str) and self.reader.vocabulary.pieces_of(given)) or self.reader.cast.everything

    def _check_subject(self, at: KeyPath, condition: Condition, picked: dict[str, Range]) -> None:
        for key in condition.stated(*SUBJECTS):
            if key == "where":
                areas = self.reader.areas((*at, key), key, getattr(condition, key))
                self.reader.areas_passing(at, condition, areas)
            elif key in picked:
                self.reader.passing(at, condition, picked[key])

    def _check_bearers(self, at: KeyPath, change: Change, bearers: Range) -> None:
        reader, bearers = self.reader, Range(bearers.pieces)
        for field in change.stated(*BORNE):
            reader.narrowed((*at, field), field, bearers, Pieces(BORNE[field]))
        for field in ("cannot", "can"):
            for deed in getattr(change, field):
                sort = sorts.MODELS if deed == "melee" else BORNE.get(deed, sorts.ANYTHING)
                reader.narrowed((*at, field), deed, bearers, Pieces(sort))
        if change.with_ is not None and change.stated(*_IN_COMBAT):
            reader.pieces((*at, "with"), "with", change.with_, Pieces(sorts.ARMS))
        if not isinstance(change, effects.Modify):
            return
        if change.until in _ENDED_BY_ACTING:
            reader.narrowed((*at, "until"), f'until = "{change.until}"', bearers, Pieces(sorts.MODELS))
        if change.delayed:
            reader.narrowed((*at, "delayed"), "delayed", bearers, Pieces(sorts.MODELS))
        if change.until == "caster-acts" and not (self.has_actor and at[0] not in ("event", "events")):
            cause = Message("this rule has no actor, so the change would never end")
            reader.warn((*at, "until"), cause, Message('Write until = "end-of-round", or end it with lift.'))

    def _check_use(self, at: KeyPath, table: Table, later: list[tuple[KeyPath, Table]]) -> None:
        if isinstance(table, effects.Roll | effects.Choose) and fold(table.as_) not in _words(later):
            cause = Message('no later step uses "{name}", so this changes nothing', name=table.as_)
            self.reader.warn((*at, "as"), cause, Message("Name it in a step of the same list, or in that step's if."))
        price = getattr(table, "price", None)
        counts = getattr(table, "or_more", False) or (price and price.stated("complex"))
        if isinstance(table, Aimed) and not counts and "amount" in _words(list(walk(table.do))):
            cause = Message("amount is always 0 here: it counts the successes of a complex manipulation")
            self.reader.warn((*at, "do"), cause, Message("Write a number, or roll dice and name the result with as."))


def _words(tables: list[tuple[KeyPath, Table]]) -> set[str]:
    """All the names that these tables mention."""
    values = (value for _, table in tables for field, value in vars(table).items() if field != "as_")
    return {fold(word) for value in values for word in _strings(value)}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, list):
        yield from (word for each in value for word in _strings(each))
    elif isinstance(value, str):
        yield value
