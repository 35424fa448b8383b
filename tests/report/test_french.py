import base64
import json
import re
from html import unescape

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

import sim
from sim.cli.main import main
from sim.report.formats.document import Number, Percent
from sim.report.language import CATALOGS, grouped, speaking
from sim.report.locale.extraction import template
from sim.report.pages.page import to_page
from sim.report.words.glossary import translated
from sim.scenario.names import Named
from tests.support.duel import AT_RANDOM, DUEL, flags

ENGLISH = re.compile(r"\b(?:the|and|of|is|with|wins?|games?|gems?|heroes|round|gate|hut|hunters|axe)\b", re.IGNORECASE)


@pytest.fixture(scope="module")
def catalog():
    with (CATALOGS / "fr.po").open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{\w+(?:[:!][^{}]*)?\}", text))


def cli(capsys, *words):
    with pytest.raises(SystemExit) as stopped:
        main(words)
    assert stopped.value.code == 0
    return capsys.readouterr().out


def untranslated(wanted, catalog):
    found = [(each.id, catalog.get(forms(each.id)[0], each.context)) for each in wanted if each.id]
    return [english for english, ours in found if not ours or ours.fuzzy or not all(forms(ours.string))]


def with_other_placeholders(catalog):
    pairs = (pair for each in catalog if each.id for pair in zip(forms(each.id), forms(each.string), strict=True))
    return [english for english, french in pairs if placeholders(french) != placeholders(english)]


def test_every_message_is_translated(catalog):
    wanted = template()
    assert len(wanted) > 2000
    assert not untranslated(wanted, catalog), "run `python -m sim.report.locale`, then fill in sim/report/locale/fr.po"


def test_a_translation_has_the_placeholders_of_its_message(catalog):
    assert not with_other_placeholders(catalog)


def test_a_missing_or_wrong_translation_is_found():
    wanted, french = Catalog(), Catalog()
    for english, said in {"absent": None, "empty": "", "{hero} wins": "{héros} gagne", "good": "bon"}.items():
        wanted.add(english)
        if said is not None:
            french.add(english, said)
    assert untranslated(wanted, french) == ["absent", "empty"]
    assert with_other_placeholders(french) == ["{hero} wins"]


@pytest.mark.parametrize(
    "words",
    [
        ["run", "picts", "--games", "5", *flags(AT_RANDOM)],
        ["replay", "picts", *flags(AT_RANDOM)],
        [
            "compare",
            "picts",
            "--hero",
            "conan",
            "--pool",
            "battle-axe,sword",
            "--cards",
            "1",
            "--games",
            "2",
            *flags(AT_RANDOM),
        ],
        ["odds", "--hero", "conan", "--weapon", "battle-axe", "--target", "giant-snake", "--gems", "2"],
    ],
)
def test_a_result_in_french_has_no_english_left(capsys, words):
    assert ENGLISH.search(cli(capsys, *words))
    assert not ENGLISH.findall(cli(capsys, *words, "--lang", "fr"))


def test_a_saved_result_gives_its_report_charts_and_replays_in_french(reported):
    with speaking("fr"):
        page = to_page(sim.load_result(reported[1] / "run.saved.json")._report())
    assert '<html lang="fr">' in page and "Gêne" in page and "Rivière" in page
    pictures = [base64.b64decode(data).decode() for data in re.findall('base64,([^"&]+)', page)]
    drawn = " ".join(text for picture in pictures for text in re.findall("<text[^>]*>([^<]*)", picture))
    written = re.sub("<style>.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL)
    assert "victoire des héros" in drawn and "20\u00a0%" in drawn
    assert not ENGLISH.findall(unescape(written + drawn))


@pytest.mark.parametrize(
    ("name", "french"),
    [
        ("valeria", "Non confirmé : corps-à-corps (la flèche de la fiche"),
        ("valeria", "- Riposte: Après avoir survécu"),
        ("battle-axe", "Hache de bataille ====="),
        ("inn", "Estimé : les frontières, les noms"),
    ],
)
def test_what_is_shown_uses_the_french_that_there_is(name, french):
    with speaking("fr"):
        assert french in " ".join(str(sim.show(name)).split())


def test_a_policys_weights_are_explained_in_french():
    with speaking("fr"):
        meanings = sim.show("seasoned").table[:, -1]
    assert not set(meanings) & set(sim.show("seasoned").table["meaning"])


def test_json_is_the_same_in_any_language(capsys):
    words = ["run", DUEL, "--games", "5", *flags(AT_RANDOM), "--format", "json"]
    english, french = (json.loads(cli(capsys, *words, "--lang", lang)) | {"timing": None} for lang in ("en", "fr"))
    assert english == french


def test_figures_are_written_the_french_way():
    with speaking("fr"):
        shown = [str(Number(-1.5)), str(Percent(0.525, 1)), str(Percent(1e-9, 1)), grouped(10_000)]
    assert shown == ["-1,50", "52,5\u00a0%", "<0,1\u00a0%", "10\u00a0000"]


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("Ogre and Giant Snake dead", "Mort de Ogre et Serpent Géant"),
        ("Conan: +Chain Mail", "Conan\u00a0: +Cotte de Mailles"),
        ("Blue hunters 2", "Chasseurs bleus 2"),
        ("The ogre is dead", "The ogre is dead"),
        ("Sword and sorcery", "Sword and sorcery"),
    ],
)
def test_the_loaders_phrases_are_translated_and_a_users_own_are_left_alone(english, french):
    with speaking("fr"):
        assert translated(english, [Named("ogre", "Ogre")]) == french


def test_an_unknown_language_is_refused():
    with pytest.raises(sim.InputError, match="choose from en, fr"):
        sim.set_language("de")
