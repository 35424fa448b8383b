"""The cache of compiled code. A tiny entry stands in for the engine, and each run is a process of its own."""

import os
import subprocess
import sys
import time

import pytest

from sim.jit import cache
from sim.jit.sharing import shared

MAIN = """
import logging, sys
from sim.jit.compile import entry
from callee import damage

@entry
def attack(dice: int) -> int:
    return damage(dice)

logging.basicConfig(format="%(message)s", stream=sys.stdout)
logging.getLogger("sim").setLevel(logging.INFO)
print(attack(10))
"""
CALLEE = """
from sim.jit.compile import kernel
ARMOR = 1

@kernel
def damage(dice: int) -> int:
    return dice - ARMOR
"""
COMPILED = "Compiling attack"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "main.py").write_text(MAIN)
    (tmp_path / "callee.py").write_text(CALLEE)
    return tmp_path


def start(home, cache_in="cache"):
    environment = os.environ | {"CONAN_SIM_CACHE": str(home / cache_in)}
    command = [sys.executable, "-B", "main.py"]
    return subprocess.Popen(command, cwd=home, env=environment, stdout=subprocess.PIPE, text=True)


def said(process):
    lines = process.communicate()[0].splitlines()
    assert process.returncode == 0
    return lines


def test_what_a_second_process_compiles_is_found_in_the_cache(home, monkeypatch):
    (home / "blows.py").write_text(MAIN.partition("logging.basicConfig")[0])
    (home / "main.py").write_text(f"from blows import *\n{MAIN[MAIN.index('logging.basicConfig') :]}")
    monkeypatch.setenv("PYTHONPATH", str(home), prepend=os.pathsep)
    monkeypatch.setenv("CONAN_SIM_CACHE", str(home / "cache"))
    with shared(["blows:attack"]):
        for _ in range(600):
            if not any(home.glob("cache/*.compiled")):
                time.sleep(0.1)
    assert said(start(home)) == ["9"]


def test_two_runs_at_once_warm_the_cache_and_an_edit_of_a_callee_in_another_file_shows(home):
    assert [said(each)[-1] for each in [start(home), start(home)]] == ["9", "9"]
    assert len(list((home / "cache").iterdir())) == 1
    assert said(start(home)) == ["9"]
    for old, new, result in (("dice - ARMOR", "dice + ARMOR", "11"), ("ARMOR = 1", "ARMOR = 2", "8")):
        (home / "callee.py").write_text(CALLEE.replace(old, new))
        assert said(start(home)) == [COMPILED, result]


def test_with_no_writable_folder_it_runs_and_says_that_it_cannot_cache(home):
    (home / "locked").mkdir(0o555)
    # Root writes anywhere, but nobody can make a folder inside a file.
    compiled, warning, result = said(start(home, "main.py/x" if os.access(home / "locked", os.W_OK) else "locked/x"))
    assert (compiled, result) == (COMPILED, "9")
    assert warning.startswith("Cannot cache compiled code")


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"])
def test_a_damaged_file_is_passed_over_and_replaced(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("CONAN_SIM_CACHE", str(tmp_path))
    cache.store("key", b"machine code")
    (path,) = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cache.fetch("key") is None
    cache.store("key", b"machine code")
    assert cache.fetch("key") == b"machine code"


def test_entries_that_are_compiled_together_are_cached_before_their_first_call(home):
    defend = "@entry\ndef defend(dice: int) -> int:\n    return attack(dice) - 1\n"
    together = f"{defend}from sim.jit.compile import compile_together\ncompile_together(defend, attack)\nprint('ready')"
    (home / "main.py").write_text(MAIN.replace("print(attack(10))", f"{together}\nprint(defend(10))"))
    assert said(start(home)) == [COMPILED, "Compiling defend", "ready", "8"]
    assert said(start(home)) == ["ready", "8"]


def key_of(source, **constants):
    exec(source, names := {"__name__": "mine", **constants})
    return cache.Fingerprint(names["rule"]).key


@pytest.mark.parametrize("others", [0, 127, 128, 300])
def test_the_key_changes_with_a_global_however_many_are_read_before_it(others):
    source = f"def rule(): return [{''.join(f'N{n}, ' for n in range(others))}ARMOR]"
    assert key_of(source, ARMOR=1) == key_of(source, ARMOR=1, UNREAD=2) != key_of(source, ARMOR=2)


@pytest.mark.parametrize("prefix", ["", "b"])
def test_a_text_that_looks_like_an_address_counts_whole(prefix):
    assert key_of(f"def rule(): return {prefix}'hit at 0x1'") != key_of(f"def rule(): return {prefix}'hit at 0x2'")
