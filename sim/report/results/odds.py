"""The words and tables for the odds of pots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sim.dice.constants import UNARMED_PENALTY
from sim.dice.pot import COLOURS, STANDARD_FACES, Faces
from sim.dice.question import Answer, Question
from sim.report.formats.document import Block, Cell, Heading, Note, Number, Paragraph, Percent, Table, bullets
from sim.report.language import _, ngettext

ADVICE_ROWS = 30


@dataclass(frozen=True)
class Section:
    """The rows of a grid that share one heading."""

    title: str
    answers: Sequence[Answer]


def label(question: Question) -> str:
    """The pot, with the rerolls that do not show in its spelling."""
    roll = question.roll
    parts = [str(roll.pot)]
    if roll.support:
        parts.append(_("Support"))
    if roll.rerolls:
        parts.append(ngettext("{count} reroll", "{count} rerolls", roll.rerolls).format(count=roll.rerolls))
    return ", ".join(parts)


def labels(answers: Sequence[Answer]) -> list[str]:
    """Names for pots side by side. Where their conditions differ they are numbered, for `conditions` to refer to."""
    names = [label(answer.question) for answer in answers]
    if len({tuple(_conditions(answer.question)) for answer in answers}) == 1:
        return names
    return [f"({number}) {name}" for number, name in enumerate(names, 1)]


def conditions(answers: Sequence[Answer]) -> list[str]:
    each = [_conditions(answer.question) for answer in answers]
    shared = [line for line in each[0] if all(line in lines for lines in each)]
    return shared + [f"({at}) {line}" for at, lines in enumerate(each, 1) for line in lines if line not in shared]


def target_name(question: Question) -> str:
    return _("k or fewer") if question.roll.lowest else _("k or more")


def describe_faces(faces: Faces, colours: Sequence[int]) -> list[str]:
    sentences = _("A yellow die shows {faces}."), _("An orange die shows {faces}."), _("A red die shows {faces}.")
    return [sentences[colour].format(faces=" ".join(map(str, faces[colour]))) for colour in colours]


def replaced_faces(faces: Faces) -> list[str]:
    return describe_faces(faces, [colour for colour in range(3) if faces[colour] != STANDARD_FACES[colour]])


def reading_note(answers: Sequence[Answer]) -> list[Note]:
    """Why the chances of k or more do not follow from one distribution, where they do not."""
    questions = [answer.question for answer in answers]
    rerolled = [question for question in questions if question.roll.second_chances and question.repeat == 1]
    if not rerolled:
        return []
    text = _(
        'Each "{target}" is your chance when you reroll with that very k in mind. You cannot play for every k at '
        "once, so these chances are not one distribution. The mean is with the best rerolls for the mean."
    )
    return [Note(text.format(target=target_name(rerolled[0])))]


def pot_document(answer: Answer, sampled: Sequence[int] | None, seed: int, fractions: bool) -> list[Block]:
    question = answer.question
    columns = [_("k"), target_name(question), _("exactly k")]
    rows: list[list[Cell]] = [
        [k, _chance(chance, fractions), _chance(exactly, fractions)]
        for k, (chance, exactly) in enumerate(zip(answer.chances, answer.exactly, strict=True))
    ]
    after: list[Block] = [*reading_note([answer]), *_exactly_note(answer)]
    if sampled is not None:
        rolls = sum(sampled)
        columns.append(_("sampled"))
        rows = [[*row, Percent(count / rolls)] for row, count in zip(rows, sampled, strict=True)]
        text = _('"Sampled" is "exactly k" as rolled. Rolls: {rolls}; seed: {seed}; mean: {mean}.')
        mean = Number(sum(k * count for k, count in enumerate(sampled)) / rolls, 3)
        after.append(Paragraph(text.format(rolls=rolls, seed=seed, mean=mean)))
    return [
        Heading(_("Odds of {pot}").format(pot=label(question))),
        *bullets(_conditions(question)),
        Paragraph(" ".join([_("Mean: {mean}.").format(mean=_mean(answer.mean, fractions)), *_need(answer, fractions)])),
        Table(columns, rows),
        *after,
        *_advice(answer, fractions),
    ]


def comparison_document(answers: Sequence[Answer], fractions: bool) -> list[Block]:
    rows: list[list[Cell]] = [[_("mean"), *(_mean(answer.mean, fractions) for answer in answers)]]
    rows += [[k, *(_chance(answer.chance(k), fractions) for answer in answers)] for k in targets(answers)]
    needs = [
        f"{name}: {' '.join(_need(answer, fractions))}"
        for name, answer in zip(labels(answers), answers, strict=True)
        if answer.question.need is not None
    ]
    return [
        Heading(_("Odds side by side")),
        *bullets(conditions(answers)),
        Table([target_name(answers[0].question), *labels(answers)], rows),
        *reading_note(answers),
        *bullets(needs),
    ]


def grid_document(title: str, notes: Sequence[str], sections: Sequence[Section], fractions: bool) -> list[Block]:
    blocks: list[Block] = [Heading(title), *bullets(notes)]
    for section in sections:
        ks = targets(section.answers)
        rows: list[list[Cell]] = [
            [label(answer.question), _mean(answer.mean, fractions)]
            + [_chance(answer.chance(k), fractions, 1) if k < len(answer.at_least) else None for k in ks]
            for answer in section.answers
        ]
        heads = [target_heading(section.answers[0].question, k) for k in ks]
        blocks.append(Table([_("pot"), _("mean"), *heads], rows, section.title))
    return [*blocks, *reading_note([answer for section in sections for answer in section.answers])]


def targets(answers: Sequence[Answer]) -> range:
    """The k worth a place in a table: 0 or more goes without saying."""
    lowest = answers[0].question.roll.lowest
    return range(0 if lowest else 1, max(2 - lowest, *(len(answer.at_least) for answer in answers)))


def target_heading(question: Question, k: int) -> str:
    return f"0..{k}" if question.roll.lowest else f"{k}+"


def _conditions(question: Question) -> list[str]:
    lines = replaced_faces(question.roll.faces)
    if question.hindering:
        lines.append(_("Hindering takes {count} off the total.").format(count=question.hindering))
    if question.unarmed:
        lines.append(_("Fighting unarmed takes {count} off the total.").format(count=UNARMED_PENALTY))
    if question.armor:
        lines.append(_("Armor takes {count} off the total.").format(count=question.armor))
    if question.vs is not None:
        lines.append(_("The defender then rolls {pot} and takes that off the total.").format(pot=question.vs))
    if question.repeat > 1:
        text = _("The result is the sum of {count} separate rolls, each played for its mean.")
        lines.append(text.format(count=question.repeat))
    if question.roll.lowest:
        lines.append(_("The roller wants the lowest result."))
    return lines


def _need(answer: Answer, fractions: bool) -> list[str]:
    question = answer.question
    if question.need is None:
        return []
    text = _("Chance of {k} or fewer: {chance}.") if question.roll.lowest else _("Chance of {k} or more: {chance}.")
    sentences = [text.format(k=question.need, chance=_chance(answer.chance(question.need), fractions))]
    if question.roll.rerolls:
        sentences.append(_("Gems spent on rerolls, on average: {gems}.").format(gems=_mean(answer.gems, fractions)))
    return sentences


def _exactly_note(answer: Answer) -> list[Note]:
    question = answer.question
    if not question.roll.second_chances or question.repeat > 1:
        return []
    if question.plays_for_need:
        return [Note(_('"Exactly k" is what comes up when you play for {need}.').format(need=question.need))]
    return [Note(_('"Exactly k" is what comes up when you play for the mean.'))]


def _advice(answer: Answer, fractions: bool) -> list[Block]:
    advice = answer.advice()
    if not advice:
        return []
    dice = _("a yellow {face}"), _("an orange {face}"), _("a red {face}")
    rows: list[list[Cell]] = [
        [
            spell_roll(roll.shown),
            _chance(roll.chance, fractions),
            dice[roll.colour].format(face=roll.face),
            _("1 gem") if roll.paid else _("free"),
            _chance(roll.worth, fractions),
        ]
        for roll in advice[:ADVICE_ROWS]
    ]
    columns = [_("first roll"), _("comes up"), _("reroll"), _("cost"), _("your chance then")]
    if len(advice) > ADVICE_ROWS:
        rest = _("These are the {shown} likeliest of the {count} rolls that call for a reroll; --format json has all.")
    else:
        rest = _("Keep any other roll: it is enough already, or no reroll can help.")
    return [
        Table(columns, rows, _("Which die to reroll first")),
        Note(rest.format(shown=ADVICE_ROWS, count=len(advice))),
    ]


def spell_roll(shown: Faces) -> str:
    """The faces on the table, strongest colour first: `R 0 2, Y 1`."""
    return ", ".join(" ".join([COLOURS[colour], *map(str, shown[colour])]) for colour in (2, 1, 0) if shown[colour])


def _chance(value: Fraction, fractions: bool, digits: int = 2) -> Cell:
    return value if fractions else Percent(value, digits)


def _mean(value: Fraction, fractions: bool) -> Cell:
    return value if fractions else Number(value)
