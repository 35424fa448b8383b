"""What the benchmarks share: choosing parts, timing a command, and printing Markdown row by row."""

import argparse
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Mapping

from joblib import cpu_count

Part = Callable[[argparse.Namespace], None]

# As for a user, Python's own compiled files are kept between runs.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def measure(parser: argparse.ArgumentParser, parts: Mapping[str, Part]) -> None:
    """Run the parts named on the command line, or all."""
    parser.add_argument("parts", nargs="*", metavar="PART", help="all by default")
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "parts:\n" + "\n".join(f"  {name:12}{part.__doc__}" for name, part in parts.items())
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in parts]:
        parser.error(f"there is no part {unknown[0]}: choose from {', '.join(parts)}")
    print(f"{platform.platform()}, {cpu_count()} cores, Python {platform.python_version()}")
    for name in options.parts or parts:
        print(f"\n{parts[name].__doc__}\n", flush=True)
        parts[name](options)


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*columns: str) -> None:
    row(*columns)
    row(*["---"] * len(columns))


def command(*words: object) -> list[str]:
    return [sys.executable, "-m", "sim", *map(str, words)]


def timed(*words: object, **environment: str) -> tuple[float, subprocess.CompletedProcess[str]]:
    """The seconds that a command of conan-sim takes from start to exit, and what it printed."""
    began = time.perf_counter()
    ended = subprocess.run(command(*words), env=ENVIRONMENT | environment, capture_output=True, text=True, check=False)
    if ended.returncode:
        sys.exit(ended.stderr)
    return time.perf_counter() - began, ended
