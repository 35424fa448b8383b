"""Every rule id that the project cites is defined in docs/rule-index.md."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
INDEX = ROOT / "docs" / "rule-index.md"
ROWS = re.findall(r"^\| ([A-Z]+-[\w-]+) \|(.*)\|(.*)\|$", INDEX.read_text("utf-8"), re.MULTILINE)
IDS = [row[0] for row in ROWS]

# In prose only the known families are ids, or UTF-8 would be one. A test's marker holds nothing else.
FAMILIES = "|".join(sorted({each.split("-")[0] for each in IDS}))
IN_PROSE = re.compile(rf"(?<![\w-])(?:{FAMILIES})-(?:\d+|[a-z]+(?:-[a-z]+)*)\b")
MARKER = re.compile(r"mark\.rules\(([^)]*)\)")


def cited(text):
    marked = (name for names in MARKER.findall(text) for name in re.findall(r'"([^"]+)"', names))
    return {*IN_PROSE.findall(text), *marked}


def test_every_cited_id_is_in_the_index():
    folders = ("sim", "policies", "scenarios", "benchmarks", "tests", "docs")
    paths = [path for name in folders for path in (ROOT / name).rglob("*") if path.suffix in (".py", ".toml", ".md")]
    places = {name: path.name for path in paths if path != INDEX for name in cited(path.read_text("utf-8"))}
    assert len(places) > 300
    assert {name: place for name, place in places.items() if name not in IDS} == {}


def test_each_id_has_one_row_with_a_rule_and_a_source():
    assert len(set(IDS)) == len(IDS)
    assert [name for name, rule, source in ROWS if not (rule.strip() and source.strip())] == []
