"""Sharing a first compile with a second process. It takes the entries from the other end, into the cache."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pkgutil import resolve_name

from sim.folders import PACKAGE
from sim.jit import cache


@contextmanager
def shared(names: Sequence[str]) -> Iterator[None]:
    """Each name is `module:entry`, in the order in which this process will compile them."""
    with ExitStack() as held:
        with suppress(OSError):  # this process can do it all
            second = subprocess.Popen(
                [sys.executable, "-m", __name__, *reversed(names)],
                cwd=PACKAGE.parent,
                env=os.environ | {"CONAN_SIM_CACHE": str(cache.folder().resolve())},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            held.enter_context(second)
            held.callback(second.kill)
        yield


if __name__ == "__main__":
    for name in sys.argv[1:]:
        resolve_name(name).stored()
