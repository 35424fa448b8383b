"""The released environment variables. They are read on import, so each run is a process, with a tiny entry."""

import json
import os
import subprocess
import sys

import pytest

from tests.releases.pin import ROOT, releases

PROGRAM = """
from typing import Annotated

from sim.jit.compile import entry, kernel
from sim.jit.records import Array, Record


class Row(Record):
    slots: Annotated[Array[int], 2]
    beyond: int


@kernel
def slot(row: Row, index: int) -> int:
    return row.slots[index]


@entry
def read(row: Row, index: int) -> int:
    return slot(row, index)


print("plain" if hasattr(slot, "dispatcher") else "deferred")
try:
    print(read(Row(beyond=7), 2))
except IndexError:
    print("refused")
"""
PRINTS = {"CONAN_SIM_BOUNDS_CHECKS": ["deferred", "refused"], "CONAN_SIM_PLAIN_NJIT": ["plain", "7"]}


def printed(folder, **variables):
    (folder / "program.py").write_text(PROGRAM)
    others = {name: value for name, value in os.environ.items() if not name.startswith("CONAN_SIM_")}
    environment = others | {"PYTHONPATH": str(ROOT), "CONAN_SIM_CACHE": str(folder / "cache")} | variables
    done = subprocess.run([sys.executable, "program.py"], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_each_released_variable_has_its_test_here():
    released = {
        name for release in releases() for name in json.loads((release / "names.json").read_bytes())["variables"]
    }
    assert released == {"CONAN_SIM_CACHE", *PRINTS}


def test_compiled_code_goes_to_the_folder_of_conan_sim_cache_and_the_switches_are_off_by_default(tmp_path):
    assert printed(tmp_path) == ["deferred", "7"]
    assert list((tmp_path / "cache").iterdir())


@pytest.mark.parametrize("variable", PRINTS)
def test_a_switch_has_its_effect(tmp_path, variable):
    assert printed(tmp_path, **{variable: "1"}) == PRINTS[variable]
