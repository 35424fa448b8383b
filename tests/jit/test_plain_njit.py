"""The fallback for an untested numba. `benchmarks/soak.py --plain-njit` tries it on a whole game."""

import os
import subprocess
import sys

# A little of all that the engine uses: records, sets, codes, defaults, scratch room, and an entry called by address.
PROGRAM = """
from typing import Annotated

from sim.jit.bits import Bits, only
from sim.jit.compile import entry, kernel
from sim.jit.records import Array, Code, Record, copy_into, scratch

class Armor(Code):
    LEATHER = 1

class Band(Record):
    alive: Bits
    life: Annotated[Array[int], 100]

@kernel
def wound(band: Band, model: int, power: int, armor: int = 0) -> None:
    band.life[model] -= power - armor
    if band.life[model] <= 0:
        band.alive -= only(model)

@entry
def survivors(band: Band) -> int:
    return len(band.alive)

@entry
def blast(band: Band, power: int) -> int:
    copy = scratch(Band)
    copy_into(copy, band)
    for model in band.alive:
        wound(copy, model, power, Armor.LEATHER)
    wound(copy, 99, 1)
    return survivors(copy)

band = Band()
band.alive = Bits.of([0, 70, 99])
band.life[0], band.life[70], band.life[99] = 1, 3, 5
print([blast(band, power) for power in range(1, 6)], len(wound.dispatcher.signatures) > 0)
"""


def test_kernels_run_as_plain_njit_functions_and_again_from_the_cache(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    environment = os.environ | {"CONAN_SIM_PLAIN_NJIT": "1", "CONAN_SIM_CACHE": str(tmp_path / "cache")}
    for compiled_by_njit in (True, False):
        said = subprocess.check_output([sys.executable, "program.py"], cwd=tmp_path, env=environment, text=True)
        assert said.strip() == f"[3, 2, 2, 1, 0] {compiled_by_njit}"
