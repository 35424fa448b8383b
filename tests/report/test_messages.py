"""Errors, warnings, progress and help follow the language."""

import json
import logging
import pickle
import re
import tomllib
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import sim
from sim.api.editing.findings import mistakes_of
from sim.cli.main import COMMANDS
from sim.cli.progress import progress
from sim.jit import cache
from sim.messages import CATALOGS, Language, Message, catalog, speaking
from sim.study import saved
from tests.support.duel import AT_RANDOM, DUEL
from tests.support.unmarked import unmarked

PACKAGE = Path(sim.__file__).parent
ENGLISH = re.compile(r"(?<![-\w])(?:the|and|of|is|with|not|this|by|default|required|Error|Try|Show)(?![-\w])")
NOT_MESSAGES = {"Conan scenarios", "check {}", "run tutorial --heroes {}"}  # a folder, and commands to type
IDLE = "units.shade={ tile = 'hyenas', stock = 1 }"


def plain(text):
    return " ".join(text.split())


def test_every_message_is_marked_for_translation():
    files = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "jit" not in path.parents]  # tested below
    found = [(path.name, *each) for path in files for each in unmarked(path.read_text("utf-8"))]
    assert len(files) > 300
    assert not [each for each in found if each[-1] not in NOT_MESSAGES], "write these as Message(...)"


@pytest.mark.parametrize(
    "code",
    [
        "raise InputError(@)",
        "error = PolicyError(@)",
        "raise problem(Message('it is bad'), @)",
        "build.refuse(at, @)",
        "cause = @ if odd else ''\n    build.warn(at, cause)",
        "return Mistake(file, 1, @)",
        "log.info(@)",
        "raise InputError(Message('{what} is bad', what=@))",
        "for cause in causes():\n        scenario.warning(at, cause)\ndef causes():\n    yield @",
        "raise InputError(CAUSES[kind])\nCAUSES = {1: @}",
        "Option(help=prefix + @)",
    ],
)
def test_an_unmarked_message_is_found(code):
    source = f"def function():\n    {code}"
    assert [text for _, text in unmarked(source.replace("@", "f'no such {name}'"))] == ["no such {}"]
    assert not unmarked(source.replace("@", "Message('no such {name}', name=name)"))


def test_a_mark_on_a_text_that_is_not_a_literal_is_found():
    assert unmarked("def function():\n    raise InputError(Message(f'no such {name}'))")


def test_the_catalog_is_read_as_babel_reads_it():
    with (CATALOGS / "fr.po").open("rb") as file:
        entries = [each for each in read_po(file) if each.id]
    assert catalog(Language.FRENCH) == {
        (each.context or "", each.id[0] if each.pluralizable else each.id): (
            list(each.string) if each.pluralizable else [each.string]
        )
        for each in entries
    }


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_no_english_left(cli, command):
    assert ENGLISH.search(cli(*command.split(), "--help").out)
    french = cli(*command.split(), "--help", "--lang", "fr").out
    assert plain(french).startswith("Usage : conan-sim") and not ENGLISH.findall(french)


@pytest.mark.parametrize(
    ("words", "french"),
    [
        ("--lang fr", "Erreur : Il manque la commande."),
        ("--lang fr rnu", "La commande 'rnu' n'existe pas. Vouliez-vous dire 'run'"),
        ("--lang=FR run", "Il manque l'argument 'SCENARIO'."),
        ("run picts --gmes 3 --lang fr", "L'option --gmes n'existe pas (options possibles : --"),
        ("run --lang fr picts --games", "L'option '--games' demande une valeur."),
        ("run picts --games dix --lang fr", "Valeur incorrecte pour '--games' : 'dix' n'est pas un nombre entier."),
        ("run picts --precision 0,5 --lang fr", "'0,5' n'est pas un nombre"),
        ("run picts --format xml --lang fr", "'xml' ne fait pas partie de 'table'"),
        ("run picts encore --lang fr", "Arguments en trop (encore)"),
        ("app --port 99999 --lang fr", "99999 n'est pas dans l'intervalle"),
        ("run picts --games 0 --lang fr", "games doit être un nombre entier de 1 à"),
        ("run pcits --lang fr", 'ce scénario ou ce fichier n\'existe pas. Vouliez-vous dire "picts" ?'),
        ("odds 2X --lang fr", "impossible de lire les dés au caractère 2 : il faut une couleur"),
        ("report absent.json --lang fr", "impossible de lire absent.json : ce fichier ou ce dossier n'existe pas"),
        ("new nulle/part --lang fr", "le dossier nulle n'existe pas"),
    ],
)
def test_an_error_in_the_arguments_is_french_wherever_the_option_stands(cli, words, french):
    said = plain(cli(*words.split(), code=2).err)
    assert french in said and not ENGLISH.findall(said)


@pytest.mark.parametrize(
    ("line", "french"),
    [
        ("rounds = 2,5", "virgule décimale. Écrivez un nombre entier"),
        ("[heroes", "ce n'est pas du TOML correct (il manque ']' à la fin du nom de la table)"),
        ('rounds = "6"', 'rounds : il faut un nombre entier, et non "6". Retirez les guillemets.'),
        ("runds = 6", 'runds : clé inconnue. Vouliez-vous dire "rounds" ?'),
        ("overlord.recovery = -1", "overlord.recovery : doit valoir au moins 0."),
        ('items.axe.melee = "2X"', 'items.axe.melee : "2X" : impossible de lire les dés'),
        ('heroes.conan.area = "{name} %s area"', "heroes.conan.area : zone introuvable : « {name} %s area »."),
        ('heroes.conan.area = "unknown key"', "heroes.conan.area : zone introuvable : « unknown key »."),
    ],
)
def test_a_mistake_in_a_file_is_french_and_the_authors_words_are_left_alone(cli, line, french):
    Path("a.toml").write_text(f'extends = "tutorial"\n{line}\n', "utf-8")
    assert f"Erreur : a.toml, ligne 2 : {french}" in plain(cli("check", "a.toml", "--lang", "fr", code=2).err)


def test_a_policys_fault_is_french(cli):
    Path("a.py").write_text("def decide(game, mind)\n", "utf-8")
    said = cli("run", DUEL, "--heroes", "a.py", "--games", "1", "--lang", "fr", code=2).err
    assert "a.py, ligne 1 : il manque ':'" in plain(said)


def test_a_warning_is_french_but_not_in_json(cli):
    words = ["check", "tutorial", "--set", IDLE, "--games", "0"]
    assert "n'est sur aucune tuile, et n'agira donc jamais" in plain(cli(*words, "--lang", "fr").out)
    english, french = (cli(*words, "--format", "json", "--lang", lang).out for lang in Language)
    assert english == french and "is on no tile" in french


def test_a_saved_warning_is_in_the_language_of_whoever_reads_it(tmp_path, caplog):
    with speaking("fr"):
        run = sim.run(DUEL, settings=[IDLE], games=1, jobs=1, **AT_RANDOM)
    assert "n'est sur aucune tuile" in caplog.text
    file = tmp_path / "run.saved.json"
    file.write_text(saved.dumps("run", run._setup, run._findings), "utf-8")
    result = sim.load_result(file)
    assert "is on no tile" in plain(str(result))
    with speaking("fr"):
        assert "n'est sur aucune tuile" in plain(str(result))
        earlier = {key: value for key, value in json.loads(file.read_bytes()).items() if key != "translations"}
        file.write_text(json.dumps(earlier))
        assert "is on no tile" in plain(str(sim.load_result(file)))


def test_an_error_from_another_process_is_in_the_readers_language():
    for call, english, french in [
        (lambda: sim.odds("2R", armor=-1), "must be a whole number", "doit être un nombre entier"),
        (lambda: sim.show("tutorial", settings="runds=1"), "nknown key", "lé inconnue"),
    ]:
        with pytest.raises(sim.InputError) as caught:
            call()
        error = pickle.loads(pickle.dumps(caught.value))
        (remark,) = mistakes_of(error)
        assert english in str(error) and english in str(remark.text)
        with speaking("fr"):
            assert french in str(error) and french in str(remark.text)


def test_progress_is_french(capsys, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "file" / "cache")
    with speaking("fr"), progress():
        logging.getLogger("sim.study").info(Message("Going on from {before:,} games played earlier.", before=12_000))
        cache.store("key", b"")
    said = plain(capsys.readouterr().err)
    assert "Reprise après 12 000 parties déjà jouées." in said and "Impossible de garder le code compilé" in said


@pytest.mark.parametrize("kind", ["boards", "policies"])
def test_what_is_bundled_is_described_in_french(cli, kind):
    assert not ENGLISH.findall(cli("list", kind, "--lang", "fr").out)


def test_a_new_scenario_is_the_same_game_with_french_comments(cli):
    files = {}
    for lang in Language:
        Path(lang).mkdir()
        cli("new", f"{lang}/a.toml", "--lang", lang)
        files[lang] = Path(lang, "a.toml").read_text("utf-8")
    english, french = (tomllib.loads(text) | {"description": ""} for text in files.values())
    assert english == french and ENGLISH.search(files["en"]) and not re.search(r"\bthe\b", files["fr"])
