"""The replay page: one HTML file that needs no network."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sim.batches.playthrough import Moment
from sim.engine.state.codes import Tag
from sim.engine.state.game import OVERLORD_PURSE
from sim.report.charts.boards.geometry import geometry
from sim.report.charts.boards.picture import board_picture
from sim.report.charts.boards.tokens import tile_colors, tokens
from sim.report.language import _, language
from sim.report.replay.curve import curve_data
from sim.report.replay.steps import purses, steps
from sim.report.words import provenance
from sim.report.words.glossary import translated
from sim.report.words.naming import called
from sim.report.words.narration import heading
from sim.scenario.load import LoadedScenario
from sim.study.saved import Setup
from sim.study.story.chances import Chance


def replay_page(
    setup: Setup,
    scenario: LoadedScenario,
    game: int,
    moments: Iterable[Moment],
    saved: dict[str, Any] | None = None,
    *,
    curve: Sequence[Chance] = (),
) -> str:
    """`moments` is the `playthrough` of game number `game`. A `saved` game brings its own pieces, tiles and steps."""
    shape, looks, names = geometry(scenario.board), tokens(scenario), scenario.names
    ground = board_picture(scenario.board, shape, titled=False, exits=list(scenario.record.tags[Tag.EXITS]))
    data = {
        "pieces": [asdict(token) | {"name": called(label)} for token, label in zip(looks, names.pieces, strict=True)],
        "tiles": [[called(label), color] for label, color in zip(names.tiles, tile_colors(scenario), strict=True)],
        "steps": list(steps(scenario, shape, moments)),
        "curve": curve_data(curve) if curve else None,
        "words": {
            "round": _("Round {round}"),
            "sides": [_("Heroes' turn"), _("Overlord's turn")],
            "setup": _("Set-up"),
            "play": _("Play"),
            "pause": _("Pause"),
            "zones": _zone_names(),
        },
    }
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    warnings = [note.text for note in provenance.warning_notes(setup.warnings)]
    return environment.get_template("page.html").render(
        title=heading(setup, game),
        lang=language(),
        words=_words(),
        data=data | (saved or {}),
        width=shape.width,
        height=round(ground.get_figheight() * 72),
        ground=b64encode(ground.unframed_svg()).decode(),
        purses=[_("Overlord") if purse == OVERLORD_PURSE else looks[purse].name for purse in purses(scenario)],
        tokens=list(dict.fromkeys(looks[piece] for piece in range(len(looks)) if not _is_kit(scenario, piece))),
        estimated=translated(scenario.model.estimated or ""),
        notes=[provenance.players(setup).text, *warnings, *provenance.caveats(setup)],
    )


def _is_kit(scenario: LoadedScenario, piece: int) -> bool:
    """Equipment seldom lies on the board, and would swamp the key."""
    return scenario.names.pieces[piece].key[0] != "things" and scenario.record.pieces[piece].card.portable


def _zone_names() -> list[str]:
    return [_("Reserve"), _("Spent"), _("Fatigue"), _("Wounds")]


def _words() -> dict[str, str]:
    return {
        "board": _("The board"),
        "zoom": _("Close up"),
        "earlier_turn": _("Previous turn"),
        "back": _("Previous step"),
        "next": _("Next step"),
        "later_turn": _("Next turn"),
        "step": _("Step"),
        "river": _("River"),
        "gems": _("Gems"),
        "key": _("Key"),
        "curve": _("The heroes' chance, turn by turn"),
        "curve_note": _(
            "The chance is for trained players on both sides from there on, and allows for the secrets. "
            "The turns that moved it most are numbered."
        ),
        "estimated": _("Estimated set-up"),
        "help": _(
            "The arrow keys step, with Shift by a whole turn. A number beside a model is its life. "
            "What is hidden from one side is faded. A ringed die was rerolled."
        ),
        "no_script": _("This page needs JavaScript. Open it in a web browser."),
    }
