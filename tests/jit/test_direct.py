"""Kernels that are lowered from their syntax trees mean what they do in Python."""

import importlib.util
import logging

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.jit import internals

SOURCE = """
from math import sqrt
from typing import Annotated

from sim.jit.bits import EMPTY, Bits, only
from sim.jit.compile import entry, kernel
from sim.jit.records import Array, Code, Record, clear, scratch

STEPS = (3, 5, 8)


class Kind(Code):
    ODD = 1


class Tally(Record):
    calls: int
    at: Annotated[Array[int], 4]


@kernel
def counted(tally: Tally, number: int) -> int:
    tally.calls += 1
    return number


@kernel
def both(a: int, b: int = 7, scale: float = 1.0) -> tuple[int, float]:
    return a - b, scale * b


@kernel
def arithmetic(a: int, b: int) -> float:
    whole, part = both(a, scale=0.5)
    signs = a // 3 + a % 3 + (a >> 1) + (~b ^ a & b | 1) - -a + (a > b) + (not a) + STEPS[b % 3] * STEPS[0]
    return whole + part + signs + min(a, b, 2.5) + max(a, b) + sqrt(abs(a)) + a / 4 + int(b / 3) + b**2


@kernel
def short_circuits(a: int, b: int) -> float:
    tally = scratch(Tally)
    clear(tally)
    found = (counted(tally, a) or counted(tally, b)) + 10 * (counted(tally, a) and counted(tally, b) / 2)
    found += 100 * (-3 < counted(tally, a) <= counted(tally, b) < counted(tally, 9))
    if not (a % 2 == Kind.ODD and counted(tally, b) > 0) or b in (1, 2) or a not in STEPS:
        found += 1000 if a > 0 else 0.25
    tally.at[counted(tally, a & 3)] += 2
    return found + 10_000 * tally.calls + tally.at[1]


@kernel
def loops(a: int, b: int) -> float:
    total, members = 0, EMPTY
    for number in range(b, a, -1):
        total, b = total + number / 2, b + 1  # a whole number grows real, and the bound was read once
        members |= only(number * 9 % 128)
    for member in members or only(127):
        if member % 3 == 0:
            continue
        for _ in range(member % 5):
            a, b = b, a
        if member > 100:
            break
        total += member * a
    while True:
        a -= 4
        if a < 0:
            return total + a


@kernel
def beyond_it(a: int, b: int) -> float:
    total = 0.0
    for step in STEPS:
        total += a * step + b
    return total


@kernel
def fourth(tally: Tally, index: int) -> int:
    return tally.at[index]


@kernel
def faulty(a: int, b: int) -> float:
    return fourth(scratch(Tally), a)
""" + "".join(
    f"\n\n@entry\ndef call_{name}(a: int, b: int) -> float:\n    return {name}(a, b)\n"
    for name in ("arithmetic", "short_circuits", "loops", "beyond_it", "faulty")
)

pytestmark = pytest.mark.skipif(not internals.DEFERRED, reason="kernels are plain njit functions")


@pytest.fixture
def kernels(tmp_path, monkeypatch, caplog):
    """As a module of the package, with an empty cache."""
    caplog.set_level(logging.DEBUG, internals.log.name)
    monkeypatch.setenv("CONAN_SIM_CACHE", str(tmp_path))
    (file := tmp_path / "kernels.py").write_text(SOURCE)
    spec = importlib.util.spec_from_file_location(f"sim.{tmp_path.name}", file)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def left_to_numba(caplog):
    return [record.args[0] for record in caplog.records if record.name == internals.log.name]


@pytest.mark.parametrize("name", ["arithmetic", "short_circuits", "loops", "beyond_it"])
def test_a_kernel_agrees_with_python(kernels, caplog, name):
    @settings(derandomize=True, deadline=None)
    @given(st.integers(-12, 12), st.integers(-12, 12))
    def agrees(a, b):
        assert getattr(kernels, f"call_{name}")(a, b) == pytest.approx(getattr(kernels, name)(a, b))

    agrees()
    assert left_to_numba(caplog) == [name] * (name == "beyond_it")


def test_an_exception_passes_up_through_kernels(kernels):
    with pytest.raises(IndexError, match="fourth"):
        kernels.call_faulty(4, 0)


def test_a_file_that_is_edited_after_its_import_does_not_change_what_is_compiled(kernels, caplog, tmp_path):
    (tmp_path / "kernels.py").write_text(SOURCE.replace("a // 3", "a // 4"))
    assert kernels.call_arithmetic(12, 1) == pytest.approx(kernels.arithmetic(12, 1))
    assert left_to_numba(caplog) == ["arithmetic"]
