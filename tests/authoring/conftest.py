import pytest

from sim.cli.main import main


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words, code=0):
        with pytest.raises(SystemExit) as stopped:
            main(words)
        output = capsys.readouterr()
        assert stopped.value.code == code, output.err
        return output

    return run
