"""Where the bundled files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# A wheel carries these two inside the package; a checkout has them beside it.
_HOME = PACKAGE if (PACKAGE / "scenarios").is_dir() else PACKAGE.parent
SCENARIOS = _HOME / "scenarios"
SCHEMAS = SCENARIOS / "schema"
POLICIES = _HOME / "policies"
