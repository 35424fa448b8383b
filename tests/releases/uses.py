"""Running the lines of a release's `uses.toml`, and noting what each gives. It uses only what every release has."""

import inspect
import io
import json
import os
import re
import shutil
import tempfile
import tomllib
from collections import Counter
from collections.abc import Mapping
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import get_type_hints

import polars as pl

import sim
import sim.policy
from sim.cli.main import main
from tests.releases.outlines import EACH, keys_of, type_of, values_of
from tests.releases.surface import arguments_of

RANDOM = {"heroes": "random", "overlord": "random", "seed": 1, "jobs": 1}
FORMATS = ("table", "json", "csv", "markdown", "bbcode")

_ECHOED = ("scenario", "variant", "settings", "policies", "seed", "games", "game", "target", "tolerance", "side")


def uses_of(release):
    return tomllib.loads((release / "written" / "uses.toml").read_text("utf-8"))


@contextmanager
def among_files(release):
    """In a new folder that holds a copy of the release's files."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for path in [*release.glob("written/*.*"), *release.glob("made/*.*")]:
            shutil.copy(path, folder)
        yield


def command(line):
    """What a command printed. It must succeed."""
    words = line.replace("RANDOM", " ".join(f"--{name} {value}" for name, value in RANDOM.items())).split()
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()) as said:
        try:
            main(words)
        except SystemExit as stopped:
            assert stopped.code == 0, f"conan-sim {line}: {said.getvalue()}"
    return printed.getvalue()


def outcome(release, kind, line):
    with among_files(release):
        before = _files()
        return {"gives": KINDS[kind](line), "writes": dict.fromkeys(sorted(_files() - before))}


def _files():
    return {path.as_posix() for path in Path().rglob("*") if path.is_file() and path.stat().st_size}


def _exact(line):
    found = {"json": values_of(json.loads(command(f"{line} --format json")))}
    verb, file, *_ = line.split()
    if verb == "show":  # its JSON repeats the file; its sheet shows what was made of the file
        figures = Counter(re.findall(r"\d+[ROY]?", command(f"{line} --format markdown")))
        found["sheet"] = {figure: dict.fromkeys(map(str, range(1, n + 1))) for figure, n in sorted(figures.items())}
    if verb == "report":
        result = sim.load_result(file)
        assert result.chart().axes
        tables = {
            name: getattr(result, name) for name in ("table", "energy", "knobs", "levels") if hasattr(result, name)
        }
        tables |= getattr(result, "tables", {})
        found["tables"] = {name: values_of(table.to_dict(as_series=False)) for name, table in tables.items()}
        found["attributes"] = _attributes(result)
    return found


def _keyed(line):
    printed = json.loads(command(f"{line} --format json"))
    return {"keys": keys_of(printed), "echo": {key: printed[key] for key in _ECHOED if key in printed}}


def _plain(line):
    command(line)


def _python(line):
    return _outline(eval(line, {"sim": sim, "RANDOM": RANDOM}))


def _field(path):
    root, *names = path.split(".")
    frame = get_type_hints(sim.policy.top)["return"]
    kind = {"game": sim.policy.Game, "mind": sim.policy.Mind, "top(game)": frame}[root]
    for name in names:
        kind = get_type_hints(kind)[name]


def _outline(value):
    if isinstance(value, pl.DataFrame):
        return {"columns": dict.fromkeys(value.columns)}
    if isinstance(value, Mapping):
        return {key: _outline(each) for key, each in value.items()}
    if inspect.ismethod(value):
        return arguments_of(value)
    if type(value).__module__.startswith("sim.") and not isinstance(value, str):  # a Message is a text
        return _attributes(value)
    if isinstance(value, list | tuple):
        return {EACH: _outline(value[0]) if value else None}
    return "path" if isinstance(value, os.PathLike) else type_of(value)


def _attributes(result):
    found = {f"is a {name}": None for name in sim.__all__ if getattr(sim, name) in type(result).__mro__}
    for name in (name for name in dir(result) if not name.startswith("_")):
        try:
            found[name] = _outline(getattr(result, name))
        except sim.InputError:  # the rows of a run that kept none
            found[name] = None
    if hasattr(result, "render"):
        found["prints"] = {format: bool(result.render(format).strip()) for format in FORMATS}
    return found


KINDS = {"exact": _exact, "keyed": _keyed, "plain": _plain, "python": _python, "fields": _field}
