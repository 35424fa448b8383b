"""Damaged files give a clear message or a game that plays. For longer: `python -m tests.scenario.test_fuzz 5000`."""

import copy
import os
import random
import re
import sys
import tomllib
from collections import Counter

os.environ["CONAN_SIM_BOUNDS_CHECKS"] = "1"  # as conftest does, for the longer run

import pytest

from sim.batches.match import Match
from sim.batches.playthrough import playthrough
from sim.batches.policies import find_policy
from sim.dice.notation import parse_pot
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.folders import SCENARIOS
from sim.report.formats.markup import to_html
from sim.report.words.narration import Narrator
from sim.report.words.sheet import scenario_sheet
from sim.scenario.files import bundled
from sim.scenario.load import load_scenario, load_tables
from sim.scenario.text.mistakes import ScenarioError
from sim.study.checking.objectives import Objectives
from sim.study.checking.quick import quick_warnings
from tests.docs.test_scenario_reference import EXAMPLES

TEXTS = [path.read_text("utf-8") for path in bundled(SCENARIOS).values()]
TEXTS += [text if text.startswith("format") else f'extends = "tutorial"\n{text}' for text in EXAMPLES]
ODD_VALUES = [0, 1, -1, 2, 40, 41, 99, 255, 256, 10**6, 2**63, 0.5, float("nan"), True, False, "", " ", "8R~", "0R"]
ODD_VALUES += [
    [],
    {},
    [[]],
    [{}],
    "{0}",
    "<b>\x1b",
    "é" * 81,
    "heroes",
    "units",
    "things",
    "anywhere",
    "actor",
    "event",
]
ODD_VALUES += [10**30, "\ud800", "here", "9R"]
ODD_BYTES = [bytes([byte]) for byte in b"\0\r\n\t\"'[]{}=,.#\\-09\x81\xe9\xff"] + ["\u201c".encode(), b'"""', b"1e999"]


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


DONORS = [(key, node[key]) for text in TEXTS for node, key in places(tomllib.loads(text))]


def reshaped(chance):
    """Still TOML, with a few keys or values changed: often for one of the same type, so that the file may load."""
    tables = tomllib.loads(chance.choice(TEXTS))
    for _ in range(chance.randint(1, 2)):
        spots = list(places(tables))
        node, key = chance.choice(spots)
        kind = type(node[key])
        match chance.randrange(6):
            case 0:
                del node[key]
            case 1:
                node[key] = copy.deepcopy(chance.choice(ODD_VALUES))
            case 2:
                node[key] = copy.deepcopy(chance.choice([v for v in ODD_VALUES if type(v) is kind]))
            case 3 if isinstance(node, dict):
                siblings = [each for each, at in spots if isinstance(each, dict) and at == key]
                donor = chance.choice(
                    [(k, v) for k, v in DONORS if isinstance(k, str)] + [*chance.choice(siblings).items()]
                )
                node[donor[0]] = copy.deepcopy(donor[1])
            case _:
                node[key] = copy.deepcopy(chance.choice([n[k] for n, k in spots if type(n[k]) is kind]))
    return tables


def scratched(chance):
    data = bytearray(chance.choice(TEXTS).encode(chance.choice(["utf-8", "utf-8", "cp1252", "utf-16"])))
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data))
        data[at : at + chance.choice([0, 1, 1, 30])] = chance.choice(ODD_BYTES)
    return bytes(data)


def try_out(load, seed):
    """With bounds checks on, so a bad index in the kernel raises."""
    try:
        scenario = load()
    except ScenarioError as refusal:
        assert refusal.mistakes
        assert not re.search(r"[\x00-\x09\x0b-\x1f]|pydantic|Input should|Value error", str(refusal)), refusal
        return "refused"
    to_html(scenario_sheet(scenario))
    for warning in [*quick_warnings(scenario), *Objectives(scenario).warnings()]:
        assert warning.cause
    for name in ("random", "seasoned"):
        match = Match(scenario, find_policy(name, Side.HEROES), find_policy(name, Side.OVERLORD))
        narrator = Narrator(scenario)
        assert [line for moment in playthrough(match, seed, 0) for line in narrator.tell(moment)]
    return "played"


def reshape_and_try(seed):
    return try_out(lambda: load_tables(reshaped(random.Random(seed))), seed)


def scratch_and_try(seed, path):
    path.write_bytes(scratched(random.Random(seed)))
    return try_out(lambda: load_scenario(path), seed)


def test_a_file_with_wrong_keys_and_values_is_refused_clearly_or_plays():
    outcomes = Counter(map(reshape_and_try, range(100)))
    assert outcomes["refused"] > 10 and outcomes["played"] > 10


def test_a_file_with_wrong_bytes_is_refused_clearly_or_plays(tmp_path):
    outcomes = Counter(scratch_and_try(seed, tmp_path / "file.toml") for seed in range(60))
    assert outcomes["refused"] > 10 and outcomes["played"] > 0


@pytest.mark.parametrize("alphabet", ["RYO12~+ ", "RJrouge jaune0123456789xX,;*~+-()\u00d7\u00a0\u0663\u00b2\0\n"])
def test_any_pot_is_refused_clearly_or_reads_back(alphabet):
    chance, outcomes = random.Random(1), Counter()
    for _ in range(3000):
        text = "".join(chance.choices(alphabet, k=chance.choice([1, 2, 3, 5, 9, 5000])))
        try:
            pot = parse_pot(text)
        except InputError as refusal:
            assert 0 < len(str(refusal).splitlines()[0]) < 200  # the lines below it point at the mistake
            outcomes["refused"] += 1
        else:
            assert parse_pot(str(pot)) == pot
            outcomes["read"] += 1
    assert min(outcomes["refused"], outcomes["read"]) > 30


if __name__ == "__main__":
    import tempfile
    import traceback
    from pathlib import Path

    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for number in range(int(sys.argv[1])):
            try:
                tally[reshape_and_try(number) if number % 4 else scratch_and_try(number, Path(folder, "a.toml"))] += 1
            except Exception:
                tally["FAILED"] += 1
                print(f"seed {number}", traceback.format_exc(-3), flush=True)
    print(dict(tally))
