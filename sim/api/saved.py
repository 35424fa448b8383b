"""Reading a saved result."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.api.assess import Assessment
from sim.api.balance import Balance
from sim.api.compare import Comparison
from sim.api.ladder import Ladder
from sim.api.run import Run
from sim.api.study_result import StudyResult
from sim.api.sweep import Sweep
from sim.api.train import Training
from sim.api.tune import Tuning
from sim.errors import InputError
from sim.messages import Message
from sim.scenario.load import load_tables
from sim.study import saved
from sim.study.checking.quick import as_results_say, quick_warnings
from sim.study.core import PathLike

_KINDS: list[type[StudyResult[Any]]] = [Run, Comparison, Sweep, Balance, Ladder, Tuning, Assessment, Training]


def load_result(path: PathLike) -> StudyResult[Any]:
    """The result in a `.saved.json` file, as `out` and `save` write. It plays no game and runs no policy."""
    file = Path(path).expanduser()
    data = saved.read(file)
    kind = next((each for each in _KINDS if each._kind == data.get("kind")), None)
    if kind is None:
        raise InputError(Message("{file} holds a kind of result that this conan-sim does not know", file=file))
    setup, findings = (
        saved.parsed(saved.Setup, data["setup"], file),
        saved.parsed(kind._findings_type, data.get("findings"), file),
    )
    setup = saved.with_translations(setup, data, file)
    if "warnings" not in data["setup"]:  # the first release saved none
        with suppress(InputError):
            found = quick_warnings(load_tables(setup.scenario, label=setup.source))
            setup = replace(setup, warnings=as_results_say(found))
    try:
        result = kind(setup, findings)
        result.document()
    except InputError:
        raise
    except (ArithmeticError, LookupError, TypeError, ValueError):
        raise InputError(Message("{file} is damaged: its figures do not fit together", file=file)) from None
    return result
