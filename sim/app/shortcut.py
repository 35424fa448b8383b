"""A shortcut on the desktop, which starts the app on its folder."""

from __future__ import annotations

import re
import shlex
import sys
from pathlib import Path

from platformdirs import user_desktop_path

from sim.app.store import records

_ICON = Path(__file__).with_name("static") / "icon.svg"


def shortcut(folder: Path, platform: str = sys.platform) -> tuple[str, str]:
    """Its file's name, and its text."""
    words = [sys.executable, "-m", "sim", "app", "--folder", str(folder)]
    if platform == "win32":
        line = " ".join(f'"{word}"'.replace("%", "%%") for word in words)
        return "Conan-sim.cmd", f"@echo off\r\nchcp 65001 >nul\r\ntitle Conan-sim\r\n{line} || pause\r\n"
    if platform == "darwin":
        return "Conan-sim.command", f"#!/bin/sh\nexec {shlex.join(words)}\n"
    escaped = (re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\").replace("%", "%%") for word in words)
    line = " ".join(f'"{word}"' for word in escaped)
    entry = ["[Desktop Entry]", "Type=Application", "Name=Conan-sim", f"Exec={line}", f"Icon={_ICON}", "Terminal=true"]
    return "conan-sim.desktop", "\n".join([*entry, ""])


def add_shortcut(folder: Path) -> Path:
    name, text = shortcut(folder)
    path = user_desktop_path() / name
    records.write(path, text)
    path.chmod(0o755)
    return path
