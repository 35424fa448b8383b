"""The look of every chart. It imports matplotlib, so import it only where a chart is drawn.

with chart() as figure:
    figure.subplots().plot(rounds, gems)
files["energy.png"] = image(figure)
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

# Okabe and Ito's colours. Series also differ by line and marker, for readers without colour vision and for print.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
LINES = ("-", "--", "-.", ":") * 2
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
HATCHES = ("", "//", "..", "xx", "\\\\", "--", "oo", "++")
HEROES, OVERLORD = PALETTE[:2]
NEUTRAL = PALETTE[-1]
HEAT_MAP = "cividis"  # from dark to light, whatever the reader's colour vision

_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.prop_cycle": cycler(color=PALETTE) + cycler(linestyle=LINES) + cycler(marker=MARKERS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "font.size": 10,
    "grid.color": "#E4E4E4",
    "image.cmap": HEAT_MAP,
    "legend.frameon": False,
    "lines.markersize": 4,
    "savefig.dpi": 150,
    "svg.hashsalt": "conan-sim",  # the same chart gives the same file
    "text.parse_math": False,  # a `$` in a name stays a `$`
    "text.usetex": False,
}
_UNDATED: dict[str, dict[str, Any]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


@contextmanager
def chart(width: float = 8, height: float = 4.5) -> Iterator[Figure]:
    """A new figure of this size in inches, unknown to pyplot. The style holds inside the block alone."""
    with matplotlib.rc_context(_STYLE):
        yield Figure(figsize=(width, height), layout="constrained")


def image(figure: Figure, kind: Literal["png", "svg", "pdf"] = "png") -> bytes:
    out = io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # the chart shows a box in its place
        figure.savefig(out, format=kind, metadata=_UNDATED[kind])
    return out.getvalue()
