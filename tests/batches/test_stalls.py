"""A policy that loops for ever is named, and Ctrl-C ends the command. Each runs apart, as nothing else can end it."""

import re
import signal
import subprocess
import sys

import pytest

from tests.support.duel import DUEL, LOOPS, WAYWARD

IMPATIENT = """
import signal
from sim.batches import stalls
from sim.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
stalls._PATIENCE_SECONDS = 0.5
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize(
    "command",
    [
        ["run", "--heroes", WAYWARD, "--overlord", "random"],
        ["replay", "--heroes", WAYWARD, "--overlord", "random"],
        ["train", "--against", WAYWARD, "--side", "overlord", "--games", "100"],
    ],
    ids=lambda words: words[0],
)
def test_a_policy_that_loops_is_named_and_ctrl_c_ends_it(command, tmp_path):
    words = [sys.executable, "-c", IMPATIENT, *command, DUEL, "--set", LOOPS, "--seed", "1"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        try:
            said = next(line for line in process.stderr if "has not answered" in line)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
    assert re.search(r"wayward\.py: .* at the heroes' decision STANCE in round 2 of game \d+, seed \d+", said)
