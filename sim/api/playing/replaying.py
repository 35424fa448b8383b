"""A saved game as a replay. It is told from its frames, so it stays as it was played, whatever the rules become."""

from __future__ import annotations

from pathlib import Path

from sim.api.playing.saved import SUFFIX, read_game
from sim.api.playing.session import Session
from sim.api.replay import Replay
from sim.batches.policies import Policy
from sim.batches.sitting import Sitting
from sim.messages import Message
from sim.report.playing.frames import SIDE_NAMES, seen_by
from sim.report.words.narration import Level, Line
from sim.scenario.load import load_tables
from sim.study.saved import Setup


class SavedReplay(Replay):
    """Until the game is over, it keeps the secrets from whoever plays it."""

    def __init__(self, path: Path) -> None:
        self._saved = saved = read_game(path)
        heading, end, person = saved.heading, saved.heading.outcome, Policy(Message("a person"), "")
        viewer = None if end or heading.side == "both" else heading.side
        self._frames = [seen_by(frame, viewer) for frame in saved.frames]
        self._lines = [Line(Level[line.level.upper()], str(line.text)) for each in self._frames for line in each.lines]
        heroes, overlord = (
            person if heading.side in (each, "both") else Policy(heading.opponent, "") for each in SIDE_NAMES
        )
        self._setup = Setup(
            *(saved.version, heading.title, heading.source, None, [], heroes, overlord),
            *(saved.seed, 1, [], saved.scenario | {"french": None}, False, 0.0, 0),
        )
        self.seed, self.game, self._planned, self.round = saved.seed, saved.game, None, saved.frames[-1].round
        self.winner, self.ending = (end and end.winner) or "nobody", end.ending if end else ""
        self.caveats, self.warnings, self.files = [], [], []
        self._stem = path.name.removesuffix(SUFFIX).removesuffix(".json")

    def page(self) -> str:
        from sim.report.playing.page import page_data
        from sim.report.replay.page import replay_page

        scenario = load_tables(self._saved.scenario, label=self._saved.heading.source)
        return replay_page(self._setup, scenario, self.game, (), page_data(scenario, self._saved.cast, self._frames))

    def _name(self) -> str:
        return self._stem

    def _sitting(self) -> Sitting:
        return Session.resumed(self._saved).sitting
