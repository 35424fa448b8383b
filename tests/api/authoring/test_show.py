import json
import re

import pytest

import sim
from sim.api.authoring.catalog import KINDS
from sim.report.formats.result import Format
from sim.report.words import phrasebook
from sim.report.words.rules import Reader
from sim.scenario.language import effects, phrases, rules
from sim.scenario.language.changes import Change
from sim.scenario.load import load_scenario
from tests.scenario.playing import load
from tests.support.duel import AT_RANDOM, DUEL


@pytest.mark.parametrize("kind", KINDS)
def test_all_that_is_listed_can_be_shown(kind):
    listing = sim.list(kind)
    assert all(listing.render(format) for format in Format)
    for key, name in listing.table["id", "name"].rows()[:: 1 if kind in ("scenarios", "policies") else 3]:
        shown = sim.show(key, kind)
        assert str(shown).startswith(name)
        assert json.loads(shown.render("json"))["entries"][0]["kind"] == kind


def test_the_list_of_everything_names_each_kind(cli):
    assert {entry["kind"] for entry in json.loads(cli("list", "--format", "json").out)["entries"]} == set(KINDS)
    assert "battle-axe" in cli("list").out and "battle-axe" in cli("list", "--format", "csv").out


@pytest.mark.parametrize("words", [["battle-axe"], ["Battle", "Axe"], ["item", "hache", "de", "bataille"]])
def test_a_card_is_found_by_any_of_its_names(cli, words):
    assert re.search(r"battle-axe +3 +melee \+", cli("show", *words).out)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["show", "batle-axe"], 'Did you mean "battle-axe"'),
        (["show", "spell", "conan"], "boris-rage, borne-by-the-wind"),
        (["check", "careful.py"], "this is a policy"),
        (["show", "mine.toml"], "no such scenario or file"),
        (["show", "conan", "--variant", "x"], "only a scenario has variants"),
        (["list", "spels"], 'Did you mean "spells"'),
    ],
)
def test_an_unknown_name_gets_a_suggestion(cli, words, said):
    assert said in cli(*words, code=2).err


def test_the_sheet_has_what_is_needed_to_set_up_and_play():
    sheet = " ".join(str(sim.show("picts:four-heroes", settings=["rounds=9"])).split())
    for fact in (
        "The game lasts 9 rounds.",
        "The heroes win: Yselda and Zogar Sag's head carried off the board.",
        "Bêlit North gate, East gate or South gate 4 5 Ornamental Spear",
        "Reserve 11, Fatigue 4, recovery 7.",
        "River: 1 Blue hunters, 2 Zogar Sag,",
        "Chief hut front \u00d73, South hut",
        "Mitra's Halo (already cast)",
        "Event: bring 4 points of reinforcements to North gate, East gate and South gate.",
        "Zogar Sag's head: dropped on the death of Zogar Sag, encumbrance 2.",
    ):
        assert fact in sheet


def test_the_sheet_names_an_expansions_tile_and_the_reason_for_a_win():
    sheet = sim.show("curse-of-the-scorpion").render("markdown")
    assert "Scorpion Broodmother" in sheet and "scorpion-broodmother" not in sheet
    assert f"({load_scenario('curse-of-the-scorpion').model.victory.heroes.reason})" in sheet


def test_a_list_of_which_one_must_live_is_read_with_or():
    scenario = load_scenario("picts", settings=['victory.overlord={ alive = ["hyenas", "zogar-sag"] }'])
    assert Reader(scenario).say(scenario.model.victory.overlord) == "Hyenas or Zogar Sag still in play"


def test_a_rule_without_a_description_is_read_aloud():
    scenario = load("""
        [counters]
        alarm = 0
        [special.planks]
        when = { enters = "heroes", in = "gate" }
        if = { nobody = "actor", skill = "Insaisissable", counter = "alarm", at_most = { sum = [1, "round"] } }
        times = 2
        do = [{ increase = "alarm" }, { modify = "actor", movement = -1, cannot = "shoot", until = "end-of-turn" }]
    """)
    assert Reader(scenario).rule(scenario.model.special["planks"]) == (
        "on the arrival of the heroes in Gate, if the acting model is not with Evasive, Alarm is (1 + the number of "
        "the round) or less, 2 times in a game: raise Alarm by 1; change the acting model, until the end of the turn, "
        "movement -1, cannot attack at range"
    )


def test_every_key_of_the_rule_language_has_words():
    books = {name: getattr(phrasebook, name)() for name in ("tests", "quantities", "comparisons", "facts", "changes")}
    condition_keys = {*books["tests"], *books["quantities"], *books["comparisons"], *books["facts"], *phrases.SUBJECTS}
    assert phrases.Condition.model_fields.keys() - condition_keys == {
        "all",
        "any",
        "sum",
        "difference",
        "product",
        "quotient",
        "reason",
    }
    assert rules.When.model_fields.keys() == phrasebook.triggers().keys()
    assert Change.model_fields.keys() <= books["changes"].keys()
    details = {key.removeprefix("not ") for key in phrasebook.step_details() | books["changes"]}
    for step, verbs in effects.VERBS.items():
        forms = {form: text for form, text in phrasebook.verbs().items() if form.split()[0] in verbs}
        assert forms.keys() >= set(verbs)
        placed = {word for text in forms.values() for word in re.findall(r"{(\w+)}", text)}
        assert step.model_fields.keys() - {*verbs, *placed, *details} <= {"if_", "reason", "name", "wants_little"}


def test_a_picture_of_a_set_up_has_the_areas_the_models_and_the_river():
    texts = [text.get_text() for text in sim.show("tutorial").chart().axes[0].texts]
    assert {"The Toll Bridge", "Road", "Bridge", "Ford", "Yard", "Tower", "open border", "Event"} <= set(texts)
    assert texts.count("Gu") == 4 + 1  # and one in the key


def test_a_board_without_positions_is_drawn_with_its_areas_apart():
    places = [text.get_position() for text in sim.show(DUEL).chart().axes[0].texts if text.get_text().startswith("[")]
    assert len(set(places)) == len(places) > load_scenario(DUEL).record.area_count - 1


def test_show_writes_a_page_and_pictures_in_which_text_stays_text(cli, tmp_path):
    cli("show", "tutorial", "--set", "name=<b>$x$</b>", "--out", "sheet")
    assert sorted(path.name for path in (tmp_path / "sheet").iterdir()) == [
        f"tutorial.{end}" for end in ("html", "png", "svg")
    ]
    page = (tmp_path / "sheet" / "tutorial.html").read_text("utf-8")
    assert "<b>$x" not in page and "&lt;b&gt;" in page and "<img" in page


@pytest.mark.parametrize("format", Format)
def test_an_estimate_is_marked_in_every_result(cli, format):
    played = ["--heroes", "random", "--overlord", "random", "--seed", "1"]
    study = [*played, "--games", "2", "--jobs", "1"]
    for words in (
        ["show"],
        ["check", "--games", "0"],
        ["replay", *played],
        ["run", *study],
        ["sweep", "overlord.recovery=3,4", *study],
        ["compare", "overlord.recovery=3", *study],
    ):
        output = cli(words[0], "tutorial", *words[1:], "--set", "estimated=the bridge is a guess", "--format", format)
        assert "Estimated: the bridge is a guess" in " ".join((output.out + output.err).split()), words


def test_a_boards_estimate_ends_in_one_full_stop(tmp_path):
    (tmp_path / "cave.toml").write_text('format = 1\nestimated = "All of it."\n[areas.mouth]\n')
    assert str(sim.show(tmp_path / "cave.toml")).endswith("Estimated: All of it.")


def test_an_estimate_is_marked_on_the_pictures():
    energy = sim.run("tutorial", games=2, jobs=1, settings=["estimated=all of it"], **AT_RANDOM).chart()
    assert "Estimated: all of it." in " ".join(" ".join(text.get_text() for text in energy.texts).split())
    chart = sim.show("tutorial", settings=["estimated=all of it"]).chart()
    assert "The Toll Bridge (estimated set-up)" in [text.get_text() for text in chart.axes[0].texts]


def test_the_typical_games_of_a_run_replay_as_a_win_and_a_loss():
    options = AT_RANDOM | {"settings": ["victory.heroes={who=conan, in=bridge}", "rounds=1"]}
    result = sim.run("tutorial", games=60, jobs=1, **options)
    games = (result.typical_win, result.typical_loss)
    assert [sim.replay("tutorial", game=game, **options).winner for game in games] == ["heroes", "overlord"]
    assert all(f"game {game}" in " ".join(str(result).split()) for game in games)
