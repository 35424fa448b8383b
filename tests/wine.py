"""The main commands on Windows' Python under Wine, as a user runs them: `python tests/wine.py FOLDER`.

It is no part of CI, since it downloads 1 GB and compiles everything again. It needs micromamba and Debian's packages
wine, wine64 and gcc-mingw-w64-x86-64-win32. FOLDER keeps the downloads and the compiled code for the next time.
"""

import argparse
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.12"
HOME = "Mes scénarios d'été"
SCENARIO = "L'épée à l'aube.toml"
OUT = "résultats du soir"
PATIENCE = 3600  # seconds, for a command that compiles

# Wine 8 lacks this library, which everything written in Rust asks for its random numbers.
PRNG = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
"""


def do(*words, **options):
    subprocess.run(list(map(str, words)), check=True, **options)


def install(python):
    """Windows' Python, and this checkout as its wheel installs it."""
    if not python.exists():
        do("micromamba", "create", "-yq", "-p", python, "-c", "conda-forge", "--platform", "win-64", f"python={PYTHON}")
    (python / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # `platform` does without it, and Wine's fails
    dll = python / "bcryptprimitives.dll"
    do("x86_64-w64-mingw32-gcc", "-shared", "-o", dll, "-x", "c", "-", "-ladvapi32", input=PRNG.encode())
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    windows = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:", "--no-compile"]
    with tempfile.TemporaryDirectory() as folder:
        do(*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        for_windows = ["colorama", "tzdata"]  # pip judges the dependencies' conditions by the system that it runs on
        target = ["--upgrade", "--target", python / "Lib" / "site-packages"]
        do(*pip, "install", *target, *windows, *Path(folder).iterdir(), *for_windows)


class Windows:
    def __init__(self, folder):
        self.python, self.home = folder / "python" / "python.exe", folder / HOME
        self.environment = {
            **{name: os.environ[name] for name in ("PATH", "HOME")},
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b",
            "CONAN_SIM_CACHE": windows_path(folder / "Données de Zoé"),
        }
        shutil.rmtree(self.home, ignore_errors=True)
        self.home.mkdir()

    def __enter__(self):
        """Wine's own services start apart, or they would hold a command's pipes open after its end."""
        (self.home.parent / "prefix").mkdir(exist_ok=True)
        for words in (["wineserver", "--persistent"], ["wineboot"]):
            do(*words, env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return self

    def __exit__(self, *_):
        do("wineserver", "--kill", env=self.environment)

    @contextmanager
    def started(self, *arguments):
        """Python under Wine, which needs pipes for all three streams."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(["wine", self.python, *arguments], cwd=self.home, env=self.environment, **pipes) as it:
            try:
                yield it
            finally:
                it.kill()

    def run(self, *words, code=0):
        """What a command prints on stdout, as bytes, and on stderr."""
        with self.started("-m", "sim", *words) as process:
            return ended(process, code)

    def json(self, *words):
        return json.loads(self.run(*words, "--format", "json")[0])

    def files(self):
        return {path: path.read_bytes() for path in (self.home / OUT).rglob("*") if path.is_file()}


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def ended(process, code, seconds=PATIENCE):
    out, err = process.communicate(timeout=seconds)
    said = err.decode("cp1252", "replace")
    assert process.returncode == code, f"exit status {process.returncode}\n{said}"
    assert "Traceback" not in said, said
    return out, said


def first_line(stream, pattern):
    return next(found for line in stream if (found := re.search(pattern, line.decode("cp1252", "replace"))))


def odds(windows):
    assert windows.json("odds", "RRY*")["mean"] == 4
    assert "Dés jaunes" in windows.run("odds", "--grid", "--format", "csv", "--lang", "fr")[0].decode("utf-8")
    fight = ["--hero", "hadrathus", "--weapon", "dague", "--target", "zogar-sag", "--life", "5", "--armor", "3"]
    assert round(windows.json("odds", *fight, "--gems", "0", "--turns", "8")["kill"], 4) == 0.9694
    windows.run("odds", "--sheet", "--out", OUT)
    assert (windows.home / OUT / "sheet.pdf").read_bytes().startswith(b"%PDF")


def check_list_and_show(windows):
    windows.run("check", windows_path(windows.home / SCENARIO), "--games", "0")
    windows.run("list", "spells", "--lang", "fr")
    windows.run("show", SCENARIO, "--out", OUT)
    assert "no such scenario" in windows.run("run", "épée.toml", code=2)[1]


def the_same_games_as_on_linux(windows):
    words = ["run", "picts", "--games", "200", "--seed", "1", "--format", "json"]
    here = subprocess.run([sys.executable, "-m", "sim", *words], cwd=ROOT, check=True, capture_output=True).stdout
    assert json.loads(windows.run(*words)[0]) | {"timing": None} == json.loads(here) | {"timing": None}


def reports_name_no_folder(windows):
    played = [windows_path(windows.home / SCENARIO), "--seed", "1", "--out", OUT, "--lang", "fr"]
    windows.run("run", *played, "--games", "50")
    windows.run("sweep", *played, "rounds+=-1..1", "--games", "20")
    windows.run("compare", *played, "overlord.recovery+=2", "--games", "20")
    windows.run("balance", *played, "--knob", "rounds", "--level", "seasoned", "--games", "40")
    windows.run("replay", *played)
    assert windows.json("report", f"{OUT}\\run.saved.json")["games"] == 50
    assert not [path for path, content in windows.files().items() if b"Mes sc" in content]


def tune_and_notepads_weights(windows):
    brief = ["--generations", "1", "--trial-games", "2", "--games", "10"]
    windows.run("tune", SCENARIO, "heroes", *brief, "--write", "réglés.toml")
    tuned = windows.home / "réglés.toml"
    tuned.rename(tuned.with_suffix(".toml.txt"))
    assert windows.json("run", SCENARIO, "--heroes", "réglés.toml", "--games", "5")["policies"]["heroes"]["weights"]


def a_file_that_is_open_is_not_replaced_nor_any_other(windows):
    for name, first, change in [
        ("run.csv", ["run", SCENARIO, "--games", "7", "--out", OUT], "--set=rounds+=1"),
        ("sheet.pdf", ["odds", "--sheet", "--out", OUT], "--fractions"),
    ]:
        windows.run(*first)
        words = [*first, change]
        before = windows.files()
        with windows.started("-c", f"file = open({f'{OUT}/{name}'!r}); print('open', flush=True); input()") as viewer:
            first_line(viewer.stdout, "open")
            assert name in windows.run(*words, code=2)[1]
            viewer.communicate(b"\n")
        assert windows.files().items() >= before.items()
        windows.run(*words)
        assert not windows.files().items() >= before.items()


def ctrl_c_gives_a_partial_result_and_the_same_command_goes_on(windows):
    words = ["-m", "sim", "run", SCENARIO, "--games", "100000000", "--out", "arrêté", "--format", "json"]
    for sign in (r"of 100,000,000 games", "Going on from"):
        with windows.started(*words) as process:
            first_line(process.stderr, sign)
            time.sleep(2)
            process.send_signal(signal.SIGINT)  # which Wine hands on as Ctrl-C
            assert json.loads(ended(process, 130, 120)[0])["partial"]


def a_policy_that_loops_is_named_and_ctrl_c_ends_it(windows):
    (windows.home / "têtu.py").write_text(
        "def decide(game, mind):\n    while game.round < 99:\n        pass\n    return 0\n"
    )
    with windows.started("-m", "sim", "run", SCENARIO, "--heroes", "têtu.py") as process:
        first_line(process.stderr, r"têtu\.py: the policy has not answered")
        process.send_signal(signal.SIGINT)
        ended(process, 130, 120)


def assess(windows):
    shutil.copy(ROOT / "tests" / "support" / "duel.toml", windows.home / "duel à deux.toml")
    brief = ["--effort", "quick", "--training-games", "200", "--games", "100"]
    assert len(windows.json("assess", "duel à deux.toml", *brief, "--out", OUT)["bracket"]) == 2


def app(windows):
    with windows.started("-m", "sim", "app", "--no-browser", "--folder", ".") as process:
        address = first_line(process.stdout, r"http://\S+")[0]
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
        assert "aube" in browser.open(address, timeout=120).read().decode()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=120)[1].decode("cp1252", "replace")


CHECKS = [
    odds,
    check_list_and_show,
    the_same_games_as_on_linux,
    reports_name_no_folder,
    tune_and_notepads_weights,
    a_file_that_is_open_is_not_replaced_nor_any_other,
    ctrl_c_gives_a_partial_result_and_the_same_command_goes_on,
    a_policy_that_loops_is_named_and_ctrl_c_ends_it,
    assess,
    app,
]


def passes(check, windows):
    try:
        check(windows)
    except Exception:  # the other checks are still worth their wait
        print(f"FAILED {check.__name__}\n{traceback.format_exc()}", flush=True)
        return False
    print(f"passed {check.__name__}", flush=True)
    return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=[check.__name__ for check in CHECKS], metavar="CHECK")
    asked = parser.parse_args()
    checks = [check for check in CHECKS if not asked.only or check.__name__ in asked.only]
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it, and so would its children
    install(asked.folder.resolve() / "python")
    with Windows(asked.folder.resolve()) as machine:
        machine.run("new", SCENARIO, "--copy", "tutorial")
        sys.exit(not min([passes(check, machine) for check in checks]))
