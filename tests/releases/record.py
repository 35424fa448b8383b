"""Fill a release's folder from the `sim` on the path. `pin.py` runs this with the release's own code."""

import json
import re
import shutil
import sys
from pathlib import Path

import sim
from tests.releases.surface import READERS
from tests.releases.uses import KINDS, among_files, command, outcome, uses_of


def record(release, checkout):
    assert Path(sim.__file__).resolve().is_relative_to(checkout), f"{sim.__file__} is not the release's"
    uses = uses_of(release)
    _make_files(release, uses["making"])
    names = {name: read() for name, read in READERS.items()}
    docs = "".join(path.read_text("utf-8") for path in checkout.glob("docs/*.md"))
    names["variables"] = sorted(set(re.findall(r"CONAN_SIM_[A-Z_]+", docs)))
    _write(release / "names.json", names)
    _write(
        release / "outcomes.json", {kind: {line: outcome(release, kind, line) for line in uses[kind]} for kind in KINDS}
    )
    used = {word for kind in ("exact", "keyed", "plain") for line in uses[kind] for word in line.split()}
    unused = {flag for flags in names["flags"].values() for flag in flags} - used - {"--format"}
    print("Pinned by name alone, as no line of uses.toml has them:", *sorted(unused))


def _make_files(release, lines):
    made = release / "made"
    shutil.rmtree(made, ignore_errors=True)
    made.mkdir()
    with among_files(release):
        given = set(Path().iterdir())
        for line in lines:
            command(line)
        for path in {*Path().glob("*.*"), *Path().glob("*/*.saved.json")} - given:
            # In the first release a saved balance names the scenario's folder, and this one is about to go.
            text = path.read_text("utf-8").replace(json.dumps(str(Path().resolve())), '"."')
            (made / path.name).write_text(text, encoding="utf-8")


def _write(path, parts):
    """A line for each entry: small, and a diff still says which one changed."""

    def text(value, depth):
        if not (depth and isinstance(value, dict)):
            return json.dumps(value, separators=(",", ":"))
        return "{\n" + ",\n".join(f"{json.dumps(key)}:{text(each, depth - 1)}" for key, each in value.items()) + "\n}"

    path.write_text(text(parts, 2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(*(Path(each).resolve() for each in sys.argv[1:]))
