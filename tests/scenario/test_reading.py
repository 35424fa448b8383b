"""Files as people save and spell them, and mistakes placed where they are."""

import subprocess
import sys
from pathlib import Path

import pytest

from sim.scenario.catalog import load_catalog
from sim.scenario.load import load_scenario, load_text
from sim.scenario.text.mistakes import ScenarioError
from sim.scenario.text.reading import MAX_BYTES, read_file
from tests.scenario.playing import BASE, line_of, mistakes

GATE = (Path(__file__).parent / "gate.toml").read_text(encoding="utf-8")
ACCENTED = GATE.replace("The gate", "Bêlit\u2019s gate")


def record(text):
    return bytes(load_text(text).record)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "gate.toml"
    path.write_bytes(ACCENTED.replace("\n", newline).encode(encoding))
    loaded = load_scenario(path)
    assert loaded.model.name == "Bêlit\u2019s gate"
    assert bytes(loaded.record) == record(GATE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["é", "Île", "ÉÀÈ", "PIÈGE À RATS", "L\u2019été", "« Cœur »", "½ ° §", "5 €"])
@pytest.mark.parametrize("end", ["", "\n"])  # bytes of an even number could also be UTF-16
def test_a_short_file_keeps_its_accents(tmp_path, encoding, name, end):
    text = f'format = 1\nextends = "picts"\nname = "{name}"{end}'
    (tmp_path / "short.toml").write_bytes(text.encode(encoding))
    assert read_file(tmp_path / "short.toml").text == text


@pytest.mark.parametrize(
    ("usual", "loose"),
    [
        ('"battle-axe"', '"Battle Axe"'),
        ('"battle-axe"', '"Hache de bataille"'),
        ('"leather-armor"', '"leather_armour"'),
        ('"precision-shot"', '"Tir précis"'),
        ('"precision-shot"', '"TIR PRECIS"'),
        ('"bossonian-guards"', '"Gardes Bossoniens"'),
        ("armor = 1", "Armour = 1"),
        ("[heroes.conan]", "[Heroes.CONAN]"),
        ("[units.captain]", "[units.Capitaine]"),
        ("time_out", "Time Out"),
        ("time_out", "time-out"),
        ('first = "heroes"', 'first = "Heroes"'),
        ('areas = ["tower"] }', 'areas = "Tower" }'),
    ],
)
def test_keys_and_names_are_loose(usual, loose):
    assert usual in GATE
    assert record(GATE.replace(usual, loose)) == record(GATE)


def test_a_key_may_have_accents_and_spaces_without_quotes():
    loaded = load_text(BASE + '[heroes.Bêlit]\narea = "road"\nitems = "Épée"\n[allies.Bêlit\'s Guards]\nareas = "road"')
    assert [label.id for label in loaded.names.units[2:4]] == ["belit", "belits-guards"]


def test_every_mistake_is_reported_at_once_with_its_line_and_a_suggestion():
    slips = {
        "armor = 1": ("armuor = 1", '"armor"'),
        '"leather-armor"': ('"lether-armor"', '"leather-armor"'),
        "rounds = 4": ('rounds = "4"', "Remove the quotes"),
        '["gate", "tower"], cost': ('["gate", "towr"], cost', '"tower"'),
        '"evasive"': ('"evasiv"', '"evasive"'),
        'dead = "captain"': ('dead = "captian"', '"captain"'),
    }
    text = GATE
    for right, (wrong, _) in slips.items():
        text = text.replace(right, wrong)
    text = text.replace("movement = 2", "movement = 2\narmor = 1")
    found = {mistake.line: mistake.suggestion for mistake in mistakes(text)}
    assert set(found) == {line_of(text, wrong) for wrong, _ in slips.values()}
    for wrong, hint in slips.values():
        assert hint in found[line_of(text, wrong)]


def test_a_refused_entry_causes_no_further_mistakes():
    (mistake,) = mistakes(GATE.replace("armor = 1", "armuor = 1"))
    assert (
        str(mistake)
        == f'scenario.toml, line {line_of(GATE, "armor = 1")}: units.ogre.armuor: unknown key. Did you mean "armor"?'
    )


@pytest.mark.parametrize(
    ("right", "wrong", "hint"),
    [
        ("life = 9", "hp = 9", 'Did you mean "life"?'),
        ("life = 9", "count = 2", "List an area once for each"),
        ('areas = ["tower"]', 'area = "tower"', 'Did you mean "areas"?'),
        ('"sword"', '"Lance de guerre"', "Lance d'ornement"),
        ('dead = "captain"', "fires = 2", '{ counter = "fires", at_least = 1 }'),
        ('dead = "captain"', 'who = "conan", nobody = "guards", in = "yard"', "all = ["),
        ('"setup"', '"end of turn"', '{ end_of_turn = "heroes" }'),
    ],
)
def test_a_natural_guess_gets_one_message_with_the_way_to_write_it(right, wrong, hint):
    text = BASE + 'heroes = { dead = "captain" }\n[special.rule]\nwhen = "setup"\ndo = { kill = "guards" }'
    (mistake,) = mistakes(text.replace(right, wrong))
    assert hint in mistake.suggestion


def test_bundled_boards_and_scenarios_answer_to_their_french_names():
    assert load_scenario("Dans les griffes des Pictes").model.name == "In the Clutches of the Picts"
    assert record('extends = "picts"\nheroes.conan.area = "porte nord"') == record('extends = "picts"')
    inn = 'extends = "trapped-like-rats"\nboard = "{}"'
    assert record(inn.format("AUBERGE")) == record(inn.format("inn"))


def test_an_unknown_board_does_not_hide_the_other_mistakes():
    found = mistakes('extends = "picts"\nboard = "pict-vilage"\nronds = 3\nheroes.conan.fatigue = -1')
    assert [mistake.line for mistake in found] == [2, 3, 4]


def test_lines_are_right_inside_long_lists_and_repeated_tables():
    text = (
        BASE
        + '[special.trap]\ndescription = """\n[not.a.table]\nwhen = 1\n"""\nwhen = "setup"\n'
        + '[[special.trap.do]]\nkill = "captain"\n[[special.trap.do]]\nkill = [  # ] "\n  "guards",\n  "gards",\n]\n'
    )
    (mistake,) = mistakes(text)
    assert (mistake.line, mistake.key) == (line_of(text, '"gards"'), "special.trap.do.2.kill.2")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('"The gate"', "\u201cThe gate\u201d", "curly quotes"),
        ('"The gate"', "« The gate »", "curly quotes"),
        ("recovery = 3", "recovery = 3,5", "decimal comma"),
        ("capacity = 5", "capacity = 5,5", "decimal comma"),
        ("recovery = 3", "recovery\u00a0= 3", "non-breaking"),
        ('melee = "2R"', "melee = 2R", "without quotes"),
        ('"The gate"', '"The gate', "not closed"),
        ("recovery = 3", "recovery = 2.5", "whole number"),
        ("recovery = 3", "recovery = true", "whole number"),
        ("recovery = 3", "recovery = -3", "0 or more"),
        ("recovery = 3", "Reserve = 3", "twice"),
        ("recovery = 3", "reserve = 3", "twice"),
        ('melee = "2R"', 'melee = "2X"', "expected a colour"),
        ('first = "heroes"', 'first = "heros"', "not one of"),
        ('{ dead = "captain" }', '{\n dead = "captain" }', "not closed on its line"),
        ("format = 1", "format = 2\nnovelty = 1", "newer format"),
    ],
)
def test_a_slip_is_named_at_its_line(right, wrong, cause):
    text = GATE.replace(right, wrong)
    assert any(cause in mistake.cause and mistake.line == line_of(text, wrong) for mistake in mistakes(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * (MAX_BYTES + 1), "larger than"),
        ("a = " + "[" * 5000 + "]" * 5000, "nested"),
        ("a = " + "{ a = " * 30 + "1" + " }" * 30, "nested"),
        ("a" + ".a" * 50_000 + " = 1", "nested"),
        ("a = " + "9" * 5000, "digits"),
        ("", "missing"),
        ("".join(f"k{number} = 1\n" for number in range(501)), "more than 500 keys"),
        ("".join(f"[variants.v{number}]\n" for number in range(51)), "at most 50 variants"),
    ],
    ids=range(8),
)
def test_an_outsized_or_empty_file_is_refused(text, cause):
    assert cause in mistakes(text)[0].cause


@pytest.mark.parametrize("data", [b"PK\x03\x04word/document.xml", bytes(range(256)), bytes(64)])
def test_a_file_that_is_not_text_is_refused(tmp_path, data):
    (tmp_path / "gate.toml").write_bytes(data)
    with pytest.raises(ScenarioError, match="Save it as plain text"):
        load_scenario(tmp_path / "gate.toml")


def test_checking_stops_after_a_few_hundred_mistakes():
    assert len(mistakes(BASE.replace('["sword"]', str([f"zz{number}" for number in range(40_000)])))) == 201


def test_a_misspelt_scenario_gets_a_suggestion():
    with pytest.raises(ScenarioError, match='Did you mean "picts"'):
        load_scenario("pict:four-heroes")


def test_the_catalog_holds_every_card_under_its_french_name_too():
    catalog = load_catalog()
    assert [len(cards) for cards in (catalog.sheets, catalog.tiles, catalog.items)] == [60, 155, 106]
    assert len(catalog.skills) == 33
    for cards in (catalog.sheets, catalog.tiles, catalog.items, catalog.spells, catalog.skills):
        assert all(cards[card.french] is card for card in cards.values() if card.french)
        assert all(cards[card.name] is card for card in cards.values())


def test_loading_does_not_import_numba():
    code = (
        "import sys; from sim.scenario.load import load_scenario; load_scenario('picts'); print('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
