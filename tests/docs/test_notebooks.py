import ast
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

HOME = Path(__file__).parents[2] / "notebooks"
ANSWERS = {"balancing": "of the draft's games", "dice": "chance to kill a snake", "loadouts": "points of win rate"}
FRENCH = {"equilibrage": "balancing", "equipement": "loadouts"}


def test_every_notebook_is_tested():
    assert {path.stem for path in HOME.glob("*.ipynb")} == {*ANSWERS, *FRENCH}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_notebook_runs_to_its_answer_and_shows_its_charts(name, monkeypatch):
    monkeypatch.setenv("NOTEBOOK_BUDGET", '{"training_games": 100, "games": 40, "jobs": 1}')
    notebook = nbformat.read(HOME / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": HOME}}).execute()
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert ANSWERS[name] in "".join(output.get("text", "") for output in cells[-1].outputs)
    for cell in cells:
        if ".chart(" in cell.source:
            assert "image/png" in cell.outputs[-1].data


def code_without_sentences(name):
    cells = nbformat.read(HOME / f"{name}.ipynb", as_version=4).cells
    tree = ast.parse("\n".join(cell.source if cell.cell_type == "code" else "pass" for cell in cells))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and (node.value in ("en", "fr", "Budget:") or " " in str(node.value)):
            node.value = ""
    return ast.dump(tree)


@pytest.mark.parametrize(("french", "english"), FRENCH.items())
def test_a_french_notebook_has_the_code_of_the_english_one(french, english):
    assert code_without_sentences(french) == code_without_sentences(english)
