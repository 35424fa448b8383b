"""Results get posted and parsed: they name no folder, their CSV is UTF-8, and their codes are in no language."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from tests.support.duel import BRAWLER, DUEL

pytestmark = pytest.mark.usefixtures("undrawn")

FOLDER = "Zoe Dupont"
PLAY = "--heroes HOME/mine.py --overlord HOME/mine.py --seed 1"
COMMANDS = {
    "run": f"run HOME/duel.toml --set catalog=HOME/cards.toml --games 5 {PLAY}",
    "compare": f"compare HOME/duel.toml HOME/duel.toml HOME/other/duel.toml catalog=HOME/cards.toml --games 5 {PLAY}",
    "price": f"compare HOME/duel.toml --price --games 2 {PLAY}",
    "loadouts": f"compare HOME/duel.toml --hero conan --pool sword,shield --cards 1 --games 2 {PLAY}",
    "sweep": f"sweep HOME/duel.toml catalog=HOME/cards.toml,HOME/other/cards.toml --games 5 {PLAY}",
    "balance": f"balance HOME/duel.toml --knob units.ogre.life --level HOME/mine.py --games 20 {PLAY}",
    "tune": f"tune HOME/duel.toml heroes --no-write --generations 1 --trial-games 1 --games 2 {PLAY}",
    "ladder": f"run HOME/duel.toml --ladder --expert-games 0 --games 2 {PLAY}",
    "replay": f"replay HOME/duel.toml {PLAY}",
    "check": "check HOME/duel.toml --games 0",
    "show": "show HOME/duel.toml",
    "list": "list",
    "odds": "odds 2R 1Y~ --need 2",
    "turns": "odds --hero conan --target thak --weapon sword --turns 2",
    "guard": "odds --hero conan --attacker thak --gems 1",
}
SENTENCES = {"changes", "text"}  # the keys that hold words for people


@pytest.fixture
def home(tmp_path):
    home = tmp_path / FOLDER
    for folder in (home, home / "other"):
        folder.mkdir()
        (folder / "cards.toml").write_text("format = 1\nitems.anvil = { encumbrance = 20 }")
        text = f"catalog = '{folder / 'cards.toml'}'\n" + Path(DUEL).read_text().replace('"sword"', '"sword", "anvil"')
        (folder / "duel.toml").write_text(text)
    return home


def codes(value):
    if isinstance(value, dict):
        return {key: codes(each) for key, each in value.items() if key not in {*SENTENCES, "timing"}}
    return list(map(codes, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("name", COMMANDS)
def test_no_output_names_a_folder_and_json_is_the_same_in_french(cli, home, name):
    words = [word.replace("HOME/mine.py", BRAWLER).replace("HOME", str(home)) for word in COMMANDS[name].split()]
    english, french = (cli(*words, "--format", "json", "--lang", lang).out for lang in ("en", "fr"))
    assert codes(json.loads(french)) == codes(json.loads(english))
    told = cli(*words, *["--out", "out"] * ("--seed" in words)).out
    for text in (english, told, *(path.read_bytes().decode("latin-1") for path in Path().glob("out/**/*.*"))):
        assert FOLDER not in text
        assert str(Path(BRAWLER).parent) not in text


def test_a_saved_balance_still_writes_its_fix_with_the_comments(home, monkeypatch):
    monkeypatch.chdir(home)
    asked = {"heroes": BRAWLER, "overlord": BRAWLER, "seed": 1, "games": 100, "tolerance": 15, "levels": []}
    sim.balance(home / "duel.toml", knobs=["units.ogre.life=1..14"], settings=["rounds+=1"], out="out", **asked)
    text = sim.load_result("out/balance.saved.json").write("even.toml").read_text()
    assert "rounds = 4  # few" in text
    assert FOLDER not in text


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_csv_is_utf_8_whatever_the_pipe(encoding):
    words = [sys.executable, "-m", "sim", "odds", "--grid", "--up-to", "1", "--format", "csv", "--lang", "fr"]
    printed = subprocess.run(words, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert "Dés jaunes" in printed.stdout.decode("utf-8")
