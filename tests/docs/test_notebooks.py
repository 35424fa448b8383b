from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

HOME = Path(__file__).parents[2] / "notebooks"
ANSWERS = {"balancing": "of the draft's games", "dice": "chance to kill a snake", "loadouts": "points of win rate"}


def test_every_notebook_is_tested():
    assert {path.stem for path in HOME.glob("*.ipynb")} == set(ANSWERS)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_notebook_runs_to_its_answer_and_shows_its_charts(name, monkeypatch):
    monkeypatch.setenv("NOTEBOOK_GAMES", "40")
    notebook = nbformat.read(HOME / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": HOME}}).execute()
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert ANSWERS[name] in "".join(output.get("text", "") for output in cells[-1].outputs)
    for cell in cells:
        if ".chart(" in cell.source:
            assert "image/png" in cell.outputs[-1].data
