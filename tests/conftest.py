"""The whole suite runs compiled code with bounds checks. They must be asked for before `sim` is imported."""

import os

import pytest

os.environ["CONAN_SIM_BOUNDS_CHECKS"] = "1"
os.environ["COLUMNS"] = "120"  # text is wrapped to the terminal
pytest.register_assert_rewrite("tests.support")


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives what it printed."""
    from sim.cli.main import main

    monkeypatch.chdir(tmp_path)

    def run(*words, code=0):
        with pytest.raises(SystemExit) as stopped:
            main(words)
        output = capsys.readouterr()
        assert stopped.value.code == code, output.err
        return output

    return run
