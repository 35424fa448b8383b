"""TOML syntax errors, in words that a player can act on."""

from __future__ import annotations

import re
import tomllib

from sim.scenario.text.mistakes import Mistake

_CURLY = "\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|#.*""")
_MOST_REPORTED = 10

# (pattern in the line, with its strings emptied; cause; suggestion). The first that matches is reported.
_SLIPS = (
    (f"[{_CURLY}]", "curly quotes, as a word processor types them", 'Use straight quotes: "like this".'),
    (
        "[\u00a0\u202f\u200b\ufeff]",
        "a non-breaking or invisible space, as a word processor or a web page leaves",
        "Delete the spaces of this line and type them again.",
    ),
    (r"=\s*+-?\d++,\d", "a decimal comma", "Write a whole number; a decimal one takes a point, as in 2.5."),
    ("[\u2013\u2014\u2212]", "a long dash, as a word processor types it", "Use a plain hyphen: -"),
    (
        r"=\s*+(?i:yes|no|oui|non|vrai|faux)\b|=\s*+(True|TRUE|False|FALSE)\b",
        "not a TOML value",
        "Write true or false.",
    ),
    (r"=\s*+$", "the value is missing", "Write it after the = sign, on the same line."),
    (r"^[^\"]*+(\"\"[^\"]*+)*+\"", "a quote is not closed", 'End the text with ".'),
    (r",\s*+}", "a comma before the closing }", "Remove it."),
    (
        r"=\s*+\[?\s*+(?!true\b|false\b)(\d*+[^\W\d])",
        "text without quotes",
        'Put names and dice between straight quotes: area = "road", melee = "2R".',
    ),
    (r"^\s*+[\w\"-]++\s*+:", "a colon after the key", "Write key = value."),
    (r"^\s*+```", "a Markdown fence, copied along with the text", "Delete the lines that start with ```."),
    (r"^\s*+(//|;)", "this is not how a comment starts", "Start it with #."),
)
_MESSAGES = (
    ("Cannot overwrite|Duplicate inline", "this key is given twice", "Keep one of the two."),
    ("Cannot (declare|mutate|redefine)", "this table is already given above", "Put all its keys in one place."),
    ("Unclosed array", "a list lacks a comma or its closing ]", "Look at this line and at the one before."),
    ("Unescaped|Invalid hex", "a backslash inside quotes", "Write a file's path with / instead."),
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
        return "a { table } is not closed on its line", "Keep it on one line; only a [ list ] may run over several."
    for pattern, cause, suggestion in _MESSAGES:
        if re.match(pattern, message):
            return cause, suggestion
    reason = re.sub(r" \(at [^()]*\)$", "", message)[:120]
    return f"this is not valid TOML ({reason})", "A line is a [table], a key = value or a # comment."
