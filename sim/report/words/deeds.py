"""Deeds and lines of play, in words."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from sim.engine.state.codes import Ending, Role, Side
from sim.jit.bits import NONE
from sim.report.formats.document import Percent
from sim.report.language import _, contracted, ngettext
from sim.report.words.naming import called, ending_name, kind_name
from sim.report.words.rules import as_sentence, both
from sim.scenario.load import LoadedScenario
from sim.study.story.deeds import ANY, FIRST_ABILITY, LONG_STAY, OVERALL, Deed, Verb
from sim.study.story.lines import NEARLY_ALWAYS, Line, Step

_OF_PIECES = (Verb.KILLS, Verb.LOSES, Verb.FINDS, Verb.TAKES, Verb.CARRIES, Verb.OPENS, Verb.THROWS, Verb.HIDES)
_COUNTED = (Verb.KILLS, Verb.OPENS, Verb.USES, Verb.THROWS, Verb.WRECKS, Verb.CHOOSES, Verb.CARRIES, Verb.FINDS)


def piece_name(scenario: LoadedScenario, piece: int) -> str:
    """For all of its unit, or of its name."""
    unit = scenario.record.pieces[piece].unit
    return kind_name(scenario, piece) if unit == NONE else called(scenario.names.units[unit])


def clause(scenario: LoadedScenario, deed: Deed, done: bool = True) -> str:
    if deed.who == ANY:
        who, count = (_("the heroes"), 2) if deed.side == Side.HEROES else (_("the Overlord"), 1)
    else:
        record = scenario.record
        who, count = piece_name(scenario, deed.who), len(record.units[record.pieces[deed.who].unit].models)
    text = (_done(scenario, deed, count) if done else _undone(scenario, deed, count))[deed.verb]
    return text.format(who=who, what=_what(scenario, deed), detail=_detail(scenario, deed), turns=LONG_STAY)


def title(scenario: LoadedScenario, line: Line) -> str:
    """What is true of all its games."""
    return contracted(both(clause(scenario, *mark) for mark in line.marks)) if line.marks else _("any win")


def gist(scenario: LoadedScenario, line: Line) -> str:
    """The chief steps, as part of one sentence."""
    *steps, end = line.steps
    chief = [step for step in steps if step.chief]
    told = {step.deed.family for step in (*chief, *line.denied, end)}
    said = [_dated(scenario, step) for step in chief]
    marks = [mark for mark in line.marks if mark.deed.family not in told and (mark.done or mark.deed.who == ANY)]
    said += [clause(scenario, *mark) for mark in marks]
    said += [clause(scenario, step.deed, False) for step in line.denied if end.deed.side == Side.OVERLORD]
    is_plain = end.deed.side == Side.HEROES and end.deed.what >= Ending.OWN  # their last step says how it ends
    if not (is_plain and any(step.round == end.round and step.deed.verb not in OVERALL for step in chief)):
        ending = ending_name(scenario.names, end.deed.what)
        said.append(_("it ends in round {round} ({ending})").format(round=end.round, ending=ending))
    return contracted(_("; ").join(said))


def _dated(scenario: LoadedScenario, step: Step) -> str:
    if step.deed.verb in OVERALL or not step.round:
        return clause(scenario, step.deed)
    lasts = step.deed.verb == Verb.STAYS or (step.times > 1 and step.deed.verb in _COUNTED)
    text = _("{deed} from round {round} on") if lasts else _("{deed} in round {round}")
    return text.format(deed=clause(scenario, step.deed), round=step.round)


def account(scenario: LoadedScenario, line: Line) -> str:
    """Round by round, then what is said of the whole game, and how it ends."""
    *steps, end = line.steps
    said = []
    for played, same in groupby((step for step in steps if step.deed.verb not in OVERALL), lambda step: step.round):
        text = _("Round {round}: {deeds}.") if played else _("At the set-up: {deeds}.")
        said.append(text.format(round=played, deeds=_steps(scenario, line, list(same))))
    said += [as_sentence(_steps(scenario, line, [step])) for step in steps if step.deed.verb in OVERALL]
    said += [as_sentence(clause(scenario, step.deed, False) + _asides(line, step)) for step in line.denied]
    ending = ending_name(scenario.names, end.deed.what) + _asides(line, end)
    return " ".join([*said, _("The end, in round {round}: {ending}.").format(round=end.round, ending=ending)])


def _steps(scenario: LoadedScenario, line: Line, steps: Sequence[Step]) -> str:
    return contracted(_("; ").join(clause(scenario, step.deed) + _asides(line, step) for step in steps))


def _asides(line: Line, step: Step) -> str:
    asides = []
    if step.times > 1 and step.deed.verb in _COUNTED:
        asides.append(_("{count} times in all").format(count=step.times))
    if step.games < NEARLY_ALWAYS * line.games:
        asides.append(str(Percent(step.games / line.games, 0)))
    return f" ({_('; ').join(asides)})" if asides else ""


def _what(scenario: LoadedScenario, deed: Deed) -> str:
    names = scenario.names
    if deed.what == ANY:
        return ""
    if deed.verb == Verb.OPENS and names.pieces[deed.what].key[:1] == ("chests",):
        return _("a chest")
    if deed.verb in _OF_PIECES:
        return piece_name(scenario, deed.what)
    if deed.verb == Verb.ENDS:
        return ending_name(names, deed.what)
    labels = {Verb.USES: names.abilities, Verb.CHOOSES: names.options}
    labels |= dict.fromkeys((Verb.LEADS, Verb.DREDGES, Verb.FAVOURS), names.tiles)
    return called(labels.get(deed.verb, names.areas)[deed.what])


def _detail(scenario: LoadedScenario, deed: Deed) -> str:
    """With the space before it."""
    if deed.detail == ANY:
        return ""
    if deed.verb == Verb.KILLS:
        is_ability = deed.detail >= FIRST_ABILITY
        means = called(scenario.names.abilities[deed.detail - FIRST_ABILITY]) if is_ability else None
        return " " + _("with {means}").format(means=means or piece_name(scenario, deed.detail))
    texts = dict.fromkeys((Verb.CARRIES, Verb.LEAVES), _("by {area}"))
    texts |= {Verb.THROWS: _("at {area}"), Verb.WRECKS: _("to get into {area}")}
    return " " + texts.get(deed.verb, _("in {area}")).format(area=called(scenario.names.areas[deed.detail]))


def _is_smashed(scenario: LoadedScenario, deed: Deed) -> bool:
    return deed.verb == Verb.KILLS and scenario.record.pieces[deed.what].role == Role.THING


def _done(scenario: LoadedScenario, deed: Deed, count: int) -> dict[Verb, str]:
    return {
        Verb.ENDS: _("time runs out") if deed.what == Ending.TIME_OUT else _('the ending is "{what}"'),
        Verb.KILLS: ngettext("{who} destroys {what}{detail}", "{who} destroy {what}{detail}", count)
        if _is_smashed(scenario, deed)
        else ngettext("{who} kills {what}{detail}", "{who} kill {what}{detail}", count),
        Verb.LOSES: _("a fall or a rule kills {what}"),
        Verb.FINDS: ngettext("{who} finds {what}{detail}", "{who} find {what}{detail}", count),
        Verb.TAKES: ngettext("{who} takes {what}", "{who} take {what}", count),
        Verb.CARRIES: ngettext("{who} carries {what} out{detail}", "{who} carry {what} out{detail}", count),
        Verb.LEAVES: ngettext("{who} leaves the board{detail}", "{who} leave the board{detail}", count),
        Verb.OPENS: ngettext("{who} opens {what}{detail}", "{who} open {what}{detail}", count),
        Verb.USES: ngettext('{who} uses "{what}"', '{who} use "{what}"', count),
        Verb.THROWS: ngettext("{who} throws {what}{detail}", "{who} throw {what}{detail}", count),
        Verb.WRECKS: ngettext("{who} wrecks a wall or a door{detail}", "{who} wreck a wall or a door{detail}", count),
        Verb.CHOOSES: ngettext('{who} chooses "{what}"', '{who} choose "{what}"', count),
        Verb.HIDES: _("{what} is hidden{detail}"),
        Verb.ENTERS: ngettext("{who} enters {what}", "{who} enter {what}", count),
        Verb.STAYS: _("{who} stays in {what} for {turns} rounds or more"),
        Verb.RESTS: _("{who} starts Cautious"),
        Verb.LEADS: _("the first tile activated is {what}"),
        Verb.DREDGES: _("the Overlord dredges {what}"),
        Verb.FAVOURS: _("the tile activated most is {what}"),
        Verb.WOUNDS: ngettext("{who} deals the most damage", "{who} deal the most damage", count),
        Verb.MASSES: _("the Overlord's models end massed in {what}"),
    }


def _undone(scenario: LoadedScenario, deed: Deed, count: int) -> dict[Verb, str]:
    return {
        Verb.ENDS: _("the game ends before time runs out")
        if deed.what == Ending.TIME_OUT
        else _('the ending is not "{what}"'),
        Verb.KILLS: ngettext("{who} does not destroy {what}{detail}", "{who} do not destroy {what}{detail}", count)
        if _is_smashed(scenario, deed)
        else ngettext("{who} does not kill {what}{detail}", "{who} do not kill {what}{detail}", count),
        Verb.LOSES: _("no fall or rule kills {what}"),
        Verb.FINDS: ngettext("{who} does not find {what}{detail}", "{who} do not find {what}{detail}", count),
        Verb.TAKES: ngettext("{who} does not take {what}", "{who} do not take {what}", count),
        Verb.CARRIES: ngettext(
            "{who} does not carry {what} out{detail}", "{who} do not carry {what} out{detail}", count
        ),
        Verb.LEAVES: ngettext("{who} does not leave the board{detail}", "{who} do not leave the board{detail}", count),
        Verb.OPENS: ngettext("{who} does not open {what}{detail}", "{who} do not open {what}{detail}", count),
        Verb.USES: ngettext('{who} does not use "{what}"', '{who} do not use "{what}"', count),
        Verb.THROWS: ngettext("{who} does not throw {what}{detail}", "{who} do not throw {what}{detail}", count),
        Verb.WRECKS: ngettext(
            "{who} does not wreck a wall or a door{detail}", "{who} do not wreck a wall or a door{detail}", count
        ),
        Verb.CHOOSES: ngettext('{who} does not choose "{what}"', '{who} do not choose "{what}"', count),
        Verb.HIDES: _("{what} is not hidden{detail}"),
        Verb.ENTERS: ngettext("{who} does not enter {what}", "{who} do not enter {what}", count),
        Verb.STAYS: _("{who} does not stay in {what} for {turns} rounds"),
        Verb.RESTS: _("{who} does not start Cautious"),
        Verb.LEADS: _("the first tile activated is not {what}"),
        Verb.DREDGES: _("the Overlord does not dredge {what}"),
        Verb.FAVOURS: _("the tile activated most is not {what}"),
        Verb.WOUNDS: ngettext("{who} does not deal the most damage", "{who} do not deal the most damage", count),
        Verb.MASSES: _("the Overlord's models do not end massed in {what}"),
    }
