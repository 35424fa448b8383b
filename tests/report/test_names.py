"""Names from a scenario stay text, in every output."""

import base64
import csv
import re
from html import unescape
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import sim
from sim.report.language import speaking
from tests.support.hostile import NAMES, PLAY

BBCODE = {"b", "u", "table", "tr", "td", "list", "*", "code"}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(text)

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def sources(self):
        return [attributes["src"] for _tag, attributes in self.tags if "src" in attributes]


@pytest.fixture(scope="module", params=["run", "compare", "sweep", "balance"])
def saved(request, hostile, reported, tmp_path_factory):
    if request.param == "run":
        return reported
    folder, trap = tmp_path_factory.mktemp(request.param), NAMES["Foe"]
    options = PLAY | {"games": 40, "out": folder}
    studies = {
        "compare": lambda: sim.compare(hostile, hero="conan", pool="blade,kris", cards=1, **options),
        "sweep": lambda: sim.sweep(hostile, f"units.ogre.name=['{trap}', 'Ogre']", "rounds=2..3", **options),
        "balance": lambda: sim.balance(hostile, knobs=["units.ogre.life"], levels=(), target=90, **options),
    }
    return studies[request.param](), folder


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_in_the_terminal_a_forum_and_a_notebook(saved, lang):
    result, title = saved[0], NAMES["Title"]
    with speaking(lang):
        assert title in result.render("table")
        for page in map(Page, (MarkdownIt().enable("table").render(result.render("markdown")), result._repr_html_())):
            assert title in page.text
            assert not page.sources() and not {"em", "a", "script"} & {tag for tag, _attributes in page.tags}
        post = result.render("bbcode")
    assert title.replace("[b]", "[ b]") in post
    assert set(re.findall(r"\[/?([a-zA-Z*][^] ]*)", post)) <= BBCODE and post.count("[b]") == post.count("[/b]")


def test_in_the_page_and_its_pictures(saved):
    (path,) = saved[1].glob("*.html")
    page = Page(path.read_text(encoding="utf-8"))
    assert NAMES["Title"] in page.text and "script" not in dict(page.tags)
    drawn = ""
    for source in page.sources():
        kind, _comma, data = source.partition(",")
        assert kind == "data:image/svg+xml;base64"
        picture = ElementTree.fromstring(base64.b64decode(data))
        assert picture.find(".//{*}img") is None
        drawn += "".join(picture.itertext())
    assert r"[b]$\no$" in unescape(drawn)  # TeX would have refused it


def test_in_file_names_svg_and_csv(saved):
    files = [path for path in saved[1].rglob("*") if path.is_file()]
    assert {".svg", ".csv"} < {path.suffix for path in files}
    for path in files:
        assert re.fullmatch(r"[a-z_.-]+", path.name)
        if path.suffix == ".svg":
            assert ElementTree.parse(path).find(".//{*}img") is None
        if path.suffix == ".csv":
            cells = [cell for row in csv.reader(path.read_text(encoding="utf-8-sig").splitlines()) for cell in row]
            assert not [cell for cell in cells if re.match(r"[=+@]|-(?![\d.e-]+$)", cell)]
