import csv
import errno
import html
import io
import re
from fractions import Fraction
from pathlib import Path

import matplotlib
import pytest
from markdown_it import MarkdownIt

from sim import InputError
from sim.report.charts.style import chart, image
from sim.report.formats.document import Bullets, Code, Heading, Number, Paragraph, Percent, Table
from sim.report.formats.files import file_stem, write_files
from sim.report.formats.markup import to_bbcode, to_csv, to_html, to_markdown
from sim.report.formats.terminal import to_text

NAMES = ["<b>Bêlit</b> &amp; co", "a|b *c* _d_ `e` ~~f~~", "[url=x]y[/url] [z](w)", "# one", "1. two", "- $3$ \\"]


def everywhere(text):
    return [Heading(text), Paragraph(text), Bullets([text]), Table([text], [[text]], text)]


def text_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


@pytest.mark.parametrize("name", NAMES)
def test_text_stays_text_in_markdown_html_and_the_terminal(name):
    document = everywhere(name)
    assert text_of(MarkdownIt().enable(["table", "strikethrough"]).render(to_markdown(document))).count(name) == 6
    assert text_of(to_html(document)).count(name) == 6
    assert to_text(document, 80).count(name) == 6


def test_text_opens_no_tag_in_bbcode():
    output = to_bbcode([*everywhere("[url=x]y[/url]"), Code("[/code]")])
    assert "[url" not in output and "[/url" not in output
    assert output.count("[/code]") == 1


def test_code_cannot_close_its_own_fence():
    assert text_of(MarkdownIt().render(to_markdown([Code("```\n*a*")]))).strip() == "```\n*a*"


def test_the_terminal_gets_no_escape_sequences():
    assert "\x1b" not in to_text([*everywhere("\x1b[31mred"), Code("\x1b[2J")])


def test_csv_has_full_figures_and_no_formulas():
    table = Table(["name", "rate", "change", "exact"], [["=1+1", Percent(0.123456), Number(-0.5), Fraction(1, 3)]], "T")
    rows = list(csv.reader(io.StringIO(to_csv([Paragraph("left out"), table]))))
    assert rows == [["name", "rate", "change", "exact"], ["'=1+1", "0.123456", "-0.5", "1/3"]]


def test_several_tables_in_csv_come_under_their_titles():
    assert to_csv([Table(["a"], [[1]], "A"), Table(["b"], [[2]], "B")]) == "A\na\n1\n\nB\nb\n2\n"


def test_only_the_impossible_reads_0_and_only_the_certain_100():
    shown = [str(Percent(value)) for value in (0, 1e-9, 0.5, 1 - 1e-9, 1)]
    assert shown == ["0.00%", "<0.01%", "50.00%", ">99.99%", "100.00%"]
    assert str(Percent(-1e-9, 1, signed=True)) == "+0.0%"


def test_a_narrow_terminal_wraps_words_and_cuts_nothing():
    lines = to_text([Table(["name", "rate"], [["the giant snake of the temple", Percent(0.5)]])], 20).splitlines()
    assert max(map(len, lines)) <= 20
    assert sorted(" ".join(lines[2:]).split()) == ["50.00%", "giant", "of", "snake", "temple", "the", "the"]


def test_a_dollar_in_a_chart_is_no_formula_and_the_style_does_not_leak():
    before = dict(matplotlib.rcParams)
    with chart() as figure:
        figure.subplots().bar([r"$\nonsense$", "b"], [1, 2])
    assert image(figure, "svg") == image(figure, "svg")
    assert dict(matplotlib.rcParams) == before


def test_files_go_into_a_new_folder(tmp_path):
    paths = write_files(tmp_path / "a" / "b", {"x.csv": "Bêlit", "y.png": b"\0"})
    assert [path.read_bytes() for path in paths] == ["Bêlit".encode("utf-8-sig"), b"\0"]
    assert sorted(paths[0].parent.iterdir()) == paths


def test_a_full_disk_leaves_the_earlier_files_whole(tmp_path, monkeypatch):
    write_files(tmp_path, {"a.txt": "old", "b.txt": "old"})
    write_bytes = Path.write_bytes

    def fill_up(path, data):
        write_bytes(path, data)
        if "b.txt" in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(InputError, match=r"b\.txt: No space left"):
        write_files(tmp_path, {"a.txt": "new", "b.txt": "new"})
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.txt": "old", "b.txt": "old"}


def test_a_file_is_not_taken_for_a_folder(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(InputError, match="not a folder"):
        write_files(tmp_path / "notes", {"a.txt": ""})
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_name_gives_a_file_name_that_windows_takes():
    assert [file_stem(name) for name in ("../Bêlit: 2?", "NUL", "..")] == ["belit-2", "nul-file", "unnamed"]
