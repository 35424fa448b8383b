"""A report as one HTML page that needs no other file. Importing this loads matplotlib."""

from __future__ import annotations

import base64
import html
from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sim.report.charts.style import Chart, image
from sim.report.formats.document import Block, Bullets, Details, Document, Heading, Paragraph, Percent, Table, one_line
from sim.report.formats.markup import to_html
from sim.report.language import _, language
from sim.study.ladder import EVEN

_PIXELS_AN_INCH = 110


@dataclass(frozen=True)
class Picture:
    name: str  # of its files
    chart: Chart
    folded: bool = False  # under the chart's subject
    titled: bool = True  # unless a heading has just given its subject


@dataclass(frozen=True)
class Inset:
    """Another page, folded away under a title."""

    title: str
    page: str


@dataclass(frozen=True)
class Range:
    """A win rate within its range, on a scale from the Overlord's side to the heroes'."""

    low: float
    rate: float
    high: float


@dataclass(frozen=True)
class Fold(Heading):
    """A section that is folded away under its heading."""

    level: int = 2


Part = Block | Picture | Inset | Range


def illustrated(document: Document, pictures: Sequence[Picture]) -> list[Part]:
    """A document with its first picture before its first table, and the others before its last section."""
    headings = [at for at, block in enumerate(document) if isinstance(block, Heading)]
    first = next(at for at, block in enumerate(document) if isinstance(block, Table | Details))
    last = max(headings[-1], first)
    return [*document[:first], *pictures[:1], *document[first:last], *pictures[1:], *document[last:]]


def page_files(stem: str, parts: Sequence[Part]) -> dict[str, str | bytes]:
    """The page, and each of its pictures as PNG and as SVG."""
    files: dict[str, str | bytes] = {}
    for picture in (part for part in parts if isinstance(part, Picture)):
        picture.chart.settle()
        files[f"{picture.name}.png"] = image(picture.chart, "png")
        files[f"{picture.name}.svg"] = image(picture.chart, "svg")
    return {f"{stem}.html": to_page(parts)} | files


def to_page(parts: Sequence[Part]) -> str:
    """The first part is the title, and the first plain paragraph the verdict."""
    said = {part.text for part in parts if isinstance(part, Paragraph)}
    said |= {item for part in parts if isinstance(part, Bullets) for item in part.items}
    verdict = next(part for part in parts if type(part) is Paragraph)
    title, *headings = (part for part in parts if isinstance(part, Heading))
    sections = [heading for heading in headings if heading.level == 2]

    def written(part: Part) -> str:
        match part:
            case Paragraph(text) if part is verdict:
                return f'<p class="verdict">{html.escape(text)}</p>'
            case Fold(text):
                closing = "</details>" * (part is not sections[0])
                return f'{closing}<details class="section"><summary><h2>{html.escape(text)}</h2></summary>'
            case Range():
                return _range(part)
            case Heading(text, level):
                anchor = f' id="section-{sections.index(part) + 1}"' if part in sections else ""
                return f"<h{level}{anchor}>{html.escape(text)}</h{level}>"
            case Picture():
                return _picture(part, said)
            case Inset(name, page):
                frame = f'<iframe sandbox="allow-scripts" title="{html.escape(name)}" srcdoc="{html.escape(page)}">'
                return f'<details class="inset"><summary>{html.escape(name)}</summary>{frame}</iframe></details>'
            case _:
                return to_html([part])

    opening = parts.index(sections[0]) if sections else len(parts)
    is_folded = any(isinstance(section, Fold) for section in sections)  # all of them, or none
    templates = Environment(loader=PackageLoader("sim.report.pages"), autoescape=True, undefined=StrictUndefined)
    return templates.get_template("report.html").render(
        lang=language(),
        title=one_line(title.text),
        verdict=verdict.text,
        contents=_("Contents"),
        sections=[] if is_folded else [section.text for section in sections],
        opening=Markup("\n".join(map(written, parts[:opening]))),
        body=Markup("\n".join(map(written, parts[opening:])) + "</details>" * is_folded),
    )


def _range(span: Range) -> str:
    low, rate, high = (html.escape(str(Percent(share, 0))) for share in (span.low, span.rate, span.high))
    said = html.escape(_("{low} to {high}").format(low=low, high=high))
    marks = (
        f'<i class="even" style="left:{EVEN[0]:.1%};width:{EVEN[1] - EVEN[0]:.1%}"></i>'
        f'<i class="span" style="left:{span.low:.1%};width:{span.high - span.low:.1%}"></i>'
        f'<i class="rate" style="left:{span.rate:.1%}"><b>{rate}</b></i>'
    )
    ends = "".join(
        f"<span>{html.escape(end)}</span>" for end in (_("the Overlord wins"), _("even"), _("the heroes win"))
    )
    return f'<div class="range" role="img" aria-label="{said}"><div>{marks}</div><p>{ends}</p></div>'


def _picture(picture: Picture, said: set[str]) -> str:
    """The page sets the subject and the caption itself, less what it says elsewhere."""
    chart = picture.chart
    width, subject = round(_PIXELS_AN_INCH * chart.get_figwidth()), html.escape(chart.subject)
    source = f"data:image/svg+xml;base64,{base64.b64encode(chart.unframed_svg()).decode()}"
    tag = f'<img src="{source}" alt="{subject or html.escape(" ".join(chart.sentences))}" style="max-width:{width}px">'
    caption = html.escape(" ".join(sentence for sentence in chart.sentences if sentence not in said))
    inside = f"{tag}<figcaption>{caption}</figcaption>"
    if picture.folded:
        return f"<details><summary>{subject}</summary><figure>{inside}</figure></details>"
    return f"<figure>{f'<h3>{subject}</h3>' if subject and picture.titled else ''}{inside}</figure>"
