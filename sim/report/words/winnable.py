"""Whether a side can win, in words that claim no more than was found."""

from __future__ import annotations

from sim.report.language import _
from sim.report.words.rules import Reader
from sim.scenario.language.phrases import Condition
from sim.scenario.load import LoadedScenario
from sim.study.winnable import Win


def win_sentence(scenario: LoadedScenario, side: str, win: Win) -> str:
    texts = {
        ("heroes", "sometimes"): _("The heroes can win against an Overlord who resists."),
        ("overlord", "sometimes"): _("The Overlord can win against heroes who resist."),
        ("heroes", "if_allowed"): _("The heroes were found to win only if the Overlord lets them."),
        ("overlord", "if_allowed"): _("The Overlord was found to win only if the heroes let him."),
        ("heroes", "not_found"): _("No win was found for the heroes, even unopposed."),
        ("overlord", "not_found"): _("No win was found for the Overlord, even unopposed."),
    }
    said = [texts[side, win.verdict]]
    if win.verdict == "sometimes" and win.planned:
        said.append(_("It took a search with kind dice: no game that was simply played ended so."))
    if not win.found:
        said += unmet_sentences(scenario, side, win)
        said.append(_("The search is no proof that there is none."))
    return " ".join(said)


def unmet_sentences(scenario: LoadedScenario, side: str, win: Win) -> list[str]:
    if win.unmet:
        clauses = "; ".join(Reader(scenario).say(Condition.model_validate(clause)) for clause in win.unmet)
        return [_("Never met: {conditions}.").format(conditions=clauses)]
    stated = getattr(scenario.model.victory, side) is not None
    return [_("Each part of the victory condition was met, but never all together.")] * stated
