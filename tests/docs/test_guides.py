"""The tutorial and the page on commands, followed step by step as a reader would."""

import re
import shlex
from pathlib import Path

import pytest

import sim
from sim.cli.main import COMMANDS
from sim.folders import SCENARIOS
from tests.support.duel import AT_RANDOM, DUEL

DOCS = SCENARIOS.parent / "docs"
FEW_GAMES = ["--games", "6", "--jobs", "1"]


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def type_in(cli, commands, code=0):
    for line in commands.splitlines():
        program, *words = shlex.split(line)
        assert program == "conan-sim"
        budget = [*FEW_GAMES, "--training-games", "100"] * ("--effort" in words)
        output = cli(*words, *(budget or FEW_GAMES * (words[0] in ("check", "run", "sweep"))), code=code)
    return " ".join((output.out + output.err).split())


@pytest.mark.parametrize(("page", "name"), [("tutorial.md", "ambush.toml"), ("tutoriel.md", "embuscade.toml")])
def test_the_tutorial_leads_from_nothing_to_a_verdict(cli, page, name):
    file, steps = Path(name), blocks(page)
    for (kind, text), (_, following) in zip(steps, [*steps[1:], ("", "")], strict=True):
        if kind == "sh":
            printed = type_in(cli, text, code=2 if following.startswith(("Error", "Erreur")) else 0)
        elif kind == "text":
            assert " ".join(text.split()) in printed
        elif kind == "toml":
            file.write_text(f"{file.read_text('utf-8')}\n{text}", "utf-8")
        else:
            for old, new in re.findall(r"^-(.*)\n\+(.*)", text, re.MULTILINE):
                assert file.read_text("utf-8").count(old) == 1
                file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    pages = re.findall(r"`(\S+\.html)`", (DOCS / page).read_text("utf-8"))
    assert pages and all(Path(each).exists() for each in pages)
    assert sim.check(file, games=0).warnings == []


def test_the_examples_of_commands_run(cli):
    for kind, text in blocks("commands.md"):
        if kind == "sh":
            assert type_in(cli, text)
        elif kind == "python":
            exec(text, {})
    assert Path("results/replay-7.html").exists() and Path("sheet/inn.png").exists()


def test_the_examples_of_policies_play(cli):
    (_, in_a_scenario), (_, weights), (_, policy), _ = [block for block in blocks("policies.md") if block[0] != "sh"]
    Path("looters.toml").write_text(f'format = 1\nextends = "tutorial"\n{in_a_scenario}', "utf-8")
    Path("cautious.toml").write_text(weights, "utf-8")
    Path("thrifty.py").write_text(policy, "utf-8")

    def buys_rerolls(overlord):
        games = (
            sim.replay("looters.toml", heroes="cautious.toml", overlord=overlord, seed=1, game=n) for n in range(10)
        )
        return any(re.search(r"The Overlord spends 1 gem: Reroll", game.render("table")) for game in games)

    assert buys_rerolls("seasoned") and not buys_rerolls("thrifty.py")


def test_the_policy_that_searches_plays_far_better_than_its_rollouts(tmp_path):
    searching = tmp_path / "searching.py"
    searching.write_text(blocks("policies.md")[-1][1], "utf-8")
    searched, at_random = (
        sim.run(DUEL, settings=["units.ogre.life=6"], games=60, jobs=1, **AT_RANDOM | {"heroes": heroes}).hero_win_rate
        for heroes in (str(searching), "random")
    )
    assert searched > at_random + 0.3


def test_the_commands_of_the_readme_run(cli):
    asked = re.findall(r"`(conan-sim [^`]+)`", (DOCS.parent / "README.md").read_text("utf-8"))
    assert len(asked) >= 7
    for line in asked:
        words = shlex.split(line)[1:]
        if "--ladder" not in words and "--out" not in words:  # slow, and played by their own tests
            assert any(cli(*words, *FEW_GAMES * (words[0] not in ("new", "odds"))))


def test_every_link_of_the_docs_leads_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
        for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
                assert heading in anchors, f"{page.name}: {path}#{heading}"


def test_every_command_is_on_the_page_and_in_python():
    page = (DOCS / "commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"`{name}`" not in page] == []
    assert [name for name in COMMANDS if not callable(getattr(sim, name, None))] == ["app", "report"]
