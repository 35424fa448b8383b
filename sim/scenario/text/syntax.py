"""TOML syntax errors, in words that a player can act on."""

from __future__ import annotations

import re
import tomllib

from sim.library_messages import recognised
from sim.messages import Message
from sim.scenario.text.mistakes import Mistake

_CURLY = "\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|#.*""")
_MOST_REPORTED = 10

# (pattern in the line, with its strings emptied; cause; suggestion). The first that matches is reported.
_SLIPS = (
    (
        f"[{_CURLY}]",
        Message("curly quotes, as a word processor types them"),
        Message('Use straight quotes: "like this".'),
    ),
    (
        "[\u00a0\u202f\u200b\ufeff]",
        Message("a non-breaking or invisible space, as a word processor or a web page leaves"),
        Message("Delete the spaces of this line and type them again."),
    ),
    (
        r"=\s*+-?\d++,\d",
        Message("a decimal comma"),
        Message("Write a whole number; a decimal one takes a point, as in 2.5."),
    ),
    ("[\u2013\u2014\u2212]", Message("a long dash, as a word processor types it"), Message("Use a plain hyphen: -")),
    (
        r"=\s*+(?i:yes|no|oui|non|vrai|faux)\b|=\s*+(True|TRUE|False|FALSE)\b",
        Message("not a TOML value"),
        Message("Write true or false."),
    ),
    (r"=\s*+$", Message("the value is missing"), Message("Write it after the = sign, on the same line.")),
    (r"^[^\"]*+(\"\"[^\"]*+)*+\"", Message("a quote is not closed"), Message('End the text with ".')),
    (r",\s*+}", Message("a comma before the closing }"), Message("Remove it.")),
    (
        r"=\s*+\[?\s*+(?!true\b|false\b)(\d*+[^\W\d])",
        Message("text without quotes"),
        Message('Put names and dice between straight quotes: area = "road", melee = "2R".'),
    ),
    (r"^\s*+[\w\"-]++\s*+:", Message("a colon after the key"), Message("Write key = value.")),
    (
        r"^\s*+```",
        Message("a Markdown fence, copied along with the text"),
        Message("Delete the lines that start with ```."),
    ),
    (r"^\s*+(//|;)", Message("this is not how a comment starts"), Message("Start it with #.")),
)
_MESSAGES = (
    ("Cannot overwrite|Duplicate inline", Message("this key is given twice"), Message("Keep one of the two.")),
    (
        "Cannot (declare|mutate|redefine)",
        Message("this table is already given above"),
        Message("Put all its keys in one place."),
    ),
    (
        "Unclosed array",
        Message("a list lacks a comma or its closing ]"),
        Message("Look at this line and at the one before."),
    ),
    ("Unescaped|Invalid hex", Message("a backslash inside quotes"), Message("Write a file's path with / instead.")),
)


def explain(error: tomllib.TOMLDecodeError, text: str, label: str) -> list[Mistake]:
    """tomllib stops at the first error. While the bad lines stand alone, blank them to find the next ones."""
    lines = text.split("\n")
    number = _line_of(error, lines)
    mistakes = [Mistake(label, number, *_cause(str(error), lines[number - 1]))]
    while len(mistakes) < _MOST_REPORTED and _stands_alone(lines[number - 1]):
        lines[number - 1] = ""
        try:
            tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as later:
            number = _line_of(later, lines)
            mistakes.append(Mistake(label, number, *_cause(str(later), lines[number - 1])))
        except (RecursionError, ValueError):
            break
        else:
            break
    return mistakes


def _line_of(error: tomllib.TOMLDecodeError, lines: list[str]) -> int:
    found = re.search(r"at line (\d+), column \d+\)$", str(error))
    return int(found[1]) if found else len("\n".join(lines).rstrip().split("\n"))


def _bare(line: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else '""', line[:2000])


def _stands_alone(line: str) -> bool:
    bare = _bare(line)
    balanced = bare.count("[") == bare.count("]") and bare.count("{") == bare.count("}")
    return balanced and bool(re.match(r'\s*+"".*=', bare)) and '"""' not in line


def _cause(message: str, line: str) -> tuple[str, str]:
    bare = _bare(line)
    for pattern, cause, suggestion in _SLIPS:
        if re.search(pattern, bare):
            return cause, suggestion
    if bare.count("{") > bare.count("}"):
        return Message("a { table } is not closed on its line"), Message(
            "Keep it on one line; only a [ list ] may run over several."
        )
    for pattern, cause, suggestion in _MESSAGES:
        if re.match(pattern, message):
            return cause, suggestion
    reason = recognised(re.sub(r" \(at [^()]*\)$", "", message)[:120])
    return Message("this is not valid TOML ({reason})", reason=reason), Message(
        "A line is a [table], a key = value or a # comment."
    )
