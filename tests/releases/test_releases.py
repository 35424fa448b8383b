"""All that a release offered still works. A failure here is a broken promise: mend the code, not the stored data."""

import json
import re
import tomllib

import pytest

import sim
from sim.batches.match import Match
from sim.batches.policies import SIDE_KEYS, find_policy
from sim.folders import PACKAGE, POLICIES
from sim.policy import Decision
from sim.scenario.load import load_scenario
from tests.releases.outlines import broken
from tests.releases.pin import releases
from tests.releases.surface import READERS
from tests.releases.uses import KINDS, among_files, outcome, uses_of

RELEASES = releases()
LINES = [(release, kind, line) for release in RELEASES for kind in KINDS for line in uses_of(release)[kind]]

for_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def stored(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def test_the_first_release_is_pinned_with_a_saved_result_of_each_kind():
    kinds = {json.loads(path.read_bytes())["kind"] for path in RELEASES[0].glob("made/*.saved.json")}
    assert kinds == {"run", "ladder", "compare", "sweep", "balance", "tune"}
    assert len(stored(RELEASES[0], "names")["weights"]) == 31


@for_each_release
@pytest.mark.parametrize("part", READERS)
def test_every_name_still_exists(release, part):
    assert broken(stored(release, "names")[part], READERS[part]()) == []


def test_no_policy_meets_a_decision_that_the_first_release_did_not_have():
    """A policy may well raise on one. Ask a new question through an old decision, as CHOICE does for rules."""
    assert list(Decision.__members__) == list(stored(RELEASES[0], "names")["names_in_policy"]["Decision"])


@pytest.mark.parametrize(("release", "kind", "line"), LINES, ids=lambda each: getattr(each, "name", each))
def test_every_use_still_gives_what_it_gave(release, kind, line):
    assert broken(stored(release, "outcomes")[kind][line], outcome(release, kind, line)) == []


@for_each_release
@pytest.mark.parametrize("file", ["made/weights.toml", "written/lowest.toml", "written/highest.toml"])
def test_every_weight_of_a_file_reaches_the_mind_of_its_side(release, file):
    stated = tomllib.loads((release / file).read_text("utf-8"))
    scenario = load_scenario(release / "written" / "scenario.toml")
    sides = {side: stated[key] for side, key in SIDE_KEYS.items() if key in stated}
    assert sides
    for side, weights in sides.items():
        players = (find_policy(release / file if each == side else "random", each) for each in SIDE_KEYS)
        mind = Match(scenario, *players).mind(side)
        assert {name: getattr(mind.weights, name) for name in weights} == pytest.approx(weights)


@for_each_release
def test_every_weight_is_still_read_by_a_bundled_policy(release):
    source = "".join(path.read_text("utf-8") for path in [*PACKAGE.glob("ai/**/*.py"), *POLICIES.glob("*.py")])
    assert set(stored(release, "names")["weights"]) - set(re.findall(r"\bweights\.(\w+)", source)) == set()


@pytest.mark.parametrize(
    ("release", "name"),
    [(release, name) for release in RELEASES for name in stored(release, "names")["policies"]],
    ids=lambda each: getattr(each, "name", each),
)
def test_every_policy_and_style_still_plays_its_sides(release, name):
    short = ["rounds=1", "weights.heroes.playouts=1", "weights.overlord.playouts=1"]
    sides = stored(release, "names")["policies"][name]
    with among_files(release):
        players = {key: name if key in sides else "random" for key in SIDE_KEYS.values()}
        result = sim.run("scenario.toml", games=1, seed=1, jobs=1, settings=short, **players)
    assert result.hero_wins + result.overlord_wins == 1
    assert [key for key, played in result.to_dict()["policies"].items() if played["name"] == name] == list(sides)
