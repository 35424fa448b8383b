"""The look of every chart. It imports matplotlib, so import it only where a chart is drawn.

with chart() as figure:
    figure.subplots().plot(rounds, gems)
files["energy.png"] = image(figure)
"""

import io
import re
import textwrap
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.ticker import Formatter, PercentFormatter, ScalarFormatter
from matplotlib.transforms import Bbox

from sim.report.formats.document import one_line
from sim.report.language import Language, language, localized

# Okabe and Ito's colours. Series also differ by line and marker, for readers without colour vision and for print.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
LINES = ("-", "--", "-.", ":") * 2
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
HATCHES = ("", "//", "xx", "--", "\\\\", "||", "++")  # lines only: dots make an SVG ten times as large
HEROES, OVERLORD = PALETTE[:2]
NEUTRAL = PALETTE[-1]
FAINT = "#555555"  # for captions
HEAT_MAP = "cividis"  # from dark to light, whatever the reader's colour vision
# For win rates, with the figures written on it: from the Overlord's colour to the heroes', and palest when even.
EITHER_SIDE = LinearSegmentedColormap.from_list("either side", ["#EC9145", "#FAFAFA", "#4A9FD0"])

_DPI, _MOST_PIXELS = 150, 1800  # across
_USUAL_FRAME = 1.0  # the inches of a chart's height that are meant for its title and caption

_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.prop_cycle": cycler(color=PALETTE) + cycler(linestyle=LINES) + cycler(marker=MARKERS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "font.size": 10,
    "grid.color": "#E4E4E4",
    "hatch.linewidth": 0.6,
    "image.cmap": HEAT_MAP,
    "legend.frameon": False,
    "lines.markersize": 4,
    "savefig.dpi": _DPI,
    "svg.hashsalt": "conan-sim",  # the same chart gives the same file
    "text.parse_math": False,  # a `$` in a name stays a `$`
    "text.usetex": False,
}
_CLIP = re.compile(rb'<clipPath id="(\w+)">(.*?)</clipPath>', re.DOTALL)
_UNDATED: dict[str, dict[str, Any]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


# A page has the browser set the letters: the picture is a tenth of the size, and no alphabet is missing.
_ON_A_PAGE: dict[Any, Any] = {"svg.fonttype": "none", "font.sans-serif": ["DejaVu Sans", "Verdana"]}


@contextmanager
def _styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # the chart shows a box in its place
        yield


class Chart(Figure):
    """A figure that shows itself in a notebook, and that a page can show without its frame."""

    subject = ""
    sentences: Sequence[str] = ()  # how to read it
    _framing: Sequence[Text] = ()
    _inside: Bbox | None = None  # in inches
    _keyed: Axes | None = None

    def key_from(self, axes: Axes) -> None:
        """Have `frame` put the legend of these axes above all the panels."""
        self._keyed = axes

    @_styled()
    def frame(
        self, sentences: Sequence[str], title: str = "", subject: str = "", credit: str = "", paper: float = 0
    ) -> None:
        """Put a title and a subject above the axes, and a caption and a credit below.

        The figure grows for long texts, unless it is a sheet of paper: `paper` is then its margin in inches.
        """
        width, height = self.get_size_inches()
        to_scale = not isinstance(self.get_layout_engine(), ConstrainedLayoutEngine)  # a board
        zoom, margin = max(1, width / 8) if to_scale else 1, paper or 0.1
        room = (width - 2 * margin) / zoom
        above = [(line, 12.5 * zoom, "bold") for line in _wrapped(title, int(room * 9), 2)]
        above += [(line, 11 * zoom, "normal") for line in _wrapped(subject, int(room * 11.5), 2)]
        below = _wrapped(" ".join(sentences), int(room * 16), 16) + _wrapped(credit, int(room * 16), 3)
        line, key = 0.24 * zoom, 0.3 if self._keyed else 0
        top, bottom = margin + line * len(above), margin + 0.135 * zoom * len(below) + 0.05
        height += top + bottom if to_scale else 0 if paper else max(0, top + bottom - _USUAL_FRAME)
        self.set_figheight(height)
        side, inside = margin / width, 1 - (bottom + top + key) / height
        if to_scale:
            self.axes[0].set_position((0, bottom / height, 1, inside))
        else:
            self.set_layout_engine("constrained", rect=(side, bottom / height, 1 - 2 * side, inside))
        if self._keyed:
            handles, names = self._keyed.get_legend_handles_labels()
            self.legend(handles, names, ncols=len(names), loc="upper center", bbox_to_anchor=(0.5, 1 - top / height))
        texts = [
            self.text(side, 1 - (margin + line * at) / height, text, va="top", size=size, weight=weight)
            for at, (text, size, weight) in enumerate(above)
        ]
        caption = self.text(side, margin / height, "\n".join(below), va="bottom", size=8 * zoom, color=FAINT)
        self.subject, self.sentences, self._framing = subject, sentences, [*texts, caption]
        self._inside = Bbox([[0, bottom], [width, height - top]])

    def settle(self) -> None:
        """Lay it out once and for all, which halves the work of each saving."""
        if isinstance(engine := self.get_layout_engine(), ConstrainedLayoutEngine):
            with _styled():
                engine.execute(self)
        with matplotlib.rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
            self.set_layout_engine(None)

    def drop_halos(self) -> None:
        """A halo turns each letter into two outlines, which are slow to draw and large in SVG."""
        for text in (text for axes in self.axes for text in axes.texts):
            text.set_path_effects([])

    def unframed_svg(self) -> bytes:
        """For a page, which has the frame's words in its own. The chart is left without its frame."""
        for text in self._framing:
            text.set_visible(False)
        self.drop_halos()
        return _saved(self, "svg", _ON_A_PAGE, bbox_inches=self._inside)

    def _repr_png_(self) -> bytes:
        return _saved(self, "png", {"savefig.dpi": min(100, 800 / self.get_figwidth())})


@contextmanager
def chart(width: float = 8, height: float = 4.5) -> Iterator[Chart]:
    """A new figure of this size in inches, unknown to pyplot. The style holds inside the block alone."""
    with _styled():
        figure = Chart(figsize=(width, height), layout="constrained")
        yield figure
    if language() != Language.ENGLISH:
        for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
            if isinstance(ticks := axis.get_major_formatter(), ScalarFormatter | PercentFormatter):
                axis.set_major_formatter(_LocalTicks(ticks))


class _LocalTicks(Formatter):
    def __init__(self, english: Formatter) -> None:
        self._english = english

    def __call__(self, value: float, position: int | None = None) -> str:
        return localized(self._english(value, position))

    def set_locs(self, locs: list[float]) -> None:
        self._english.set_locs(locs)


def image(figure: Figure, kind: Literal["png", "svg", "pdf"] = "png") -> bytes:
    return _saved(figure, kind, {"savefig.dpi": min(_DPI, _MOST_PIXELS / figure.get_figwidth())})


def _saved(figure: Figure, kind: str, style: dict[Any, Any], **options: Any) -> bytes:
    out = io.BytesIO()
    with _styled(), matplotlib.rc_context(style):
        figure.savefig(out, format=kind, metadata=_UNDATED[kind], **options)
    return _with_steady_ids(out.getvalue()) if kind == "svg" else out.getvalue()


def _with_steady_ids(svg: bytes) -> bytes:
    """A clip's id is a hash of its unrounded box, whose last bit the layout's solver leaves to chance."""
    for name, shape in _CLIP.findall(svg):
        steady = b"p%08x" % zlib.crc32(shape)
        svg = svg.replace(b'id="%s"' % name, b'id="%s"' % steady).replace(b"url(#%s)" % name, b"url(#%s)" % steady)
    return svg


def _wrapped(text: str, width: int, most: int) -> list[str]:
    return textwrap.wrap(one_line(text), width, max_lines=most, placeholder="\u2026")
