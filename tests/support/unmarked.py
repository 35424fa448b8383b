"""Finds, in source code, English that reaches a user without passing through the catalog.

It starts at each argument of an error, a mistake, a warning, a log or a help, and follows the file's own variables and
functions back to the literals that they hold.
"""

import ast
import re

MARKS = {"Message": 1, "_": 1, "ngettext": 2, "pgettext": 2}  # and how many literals each takes
# The calls that tell a user something, and the first argument that is told.
TELLERS = {
    **dict.fromkeys(("problem", "refusal", "tell", "log.info", "log.warning", "log.error", "warnings.warn"), 0),
    **dict.fromkeys(("refuse", "warn", "warning", "place", "check_count"), 1),
    **dict.fromkeys(("Mistake", "too_many", "refuse_beyond"), 2),
    **{"look_up": 3, "read_named": 4, "whole": 0, "checked": 0},
}
FOR_PROGRAMMERS = {"AssertionError", "AttributeError", "NotImplementedError", "TypeError", "ValueError", "TypingError"}
# Their arguments are searched for, or looked up, and never shown.
SILENT = {"startswith", "endswith", "search", "match", "fullmatch", "findall", "sub", "split", "get", "getattr"}
WORDS = re.compile(r"[A-Za-z]{2,}[,:;.]? +[A-Za-z{`'\"(\[\d-]|[}`] [a-z]{2,}|^a [a-z]")


def unmarked(source):
    """The line and the text of each."""
    tree = ast.parse(source)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    everywhere = [(name, value) for node in tree.body if not hasattr(node, "body") for name, value in bindings(node)]
    everywhere += [(each.name, node.value) for each in functions for node in ast.walk(each) if gives_a_value(node)]
    found = set()
    for scope in [*functions, *(node for node in tree.body if not hasattr(node, "body"))]:
        known = everywhere + [pair for node in ast.walk(scope) for pair in bindings(node)]
        for node in ast.walk(scope):
            for argument in told(node):
                found |= set(literals(argument, known, set()))
    return sorted(found)


def gives_a_value(node):
    return isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) and node.value


def bindings(node):
    if isinstance(node, ast.Assign):
        targets, value = node.targets, node.value
    elif isinstance(node, ast.AnnAssign | ast.AugAssign | ast.NamedExpr) and node.value:
        targets, value = [node.target], node.value
    elif isinstance(node, ast.For | ast.comprehension):
        targets, value = [node.target], node.iter
    else:
        return []
    return [(name.id, value) for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)]


def name_of(call):
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def told(node):
    if isinstance(node, ast.Raise) and node.exc:
        return [] if isinstance(node.exc, ast.Call) and name_of(node.exc) in FOR_PROGRAMMERS else [node.exc]
    if not isinstance(node, ast.Call):
        return []
    name = name_of(node)
    is_error = name.endswith("Error") and name not in FOR_PROGRAMMERS
    first = 0 if is_error else TELLERS.get(ast.unparse(node.func), TELLERS.get(name))
    if name in MARKS:
        return [each.value for each in node.keywords] if name == "Message" else []
    # A help is in the catalog only if it is one literal.
    helps = [each.value for each in node.keywords if each.arg == "help" and not isinstance(each.value, ast.Constant)]
    hints = [each.value for each in node.keywords if each.arg in ("cause", "hint", "suggestion")]
    return helps + hints + ([] if first is None else node.args[first:])


def literals(node, known, seen):
    if node in seen or isinstance(node, ast.Compare):
        return
    seen.add(node)
    name = name_of(node) if isinstance(node, ast.Call) else getattr(node, "id", None)
    if isinstance(node, ast.Call) and name in MARKS:
        if not all(isinstance(each, ast.Constant) for each in node.args[: MARKS[name]]):
            yield node.lineno, ast.unparse(node)  # the catalog cannot know its text
        return
    if isinstance(node, ast.Constant | ast.JoinedStr):
        parts = getattr(node, "values", [node])
        text = "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
        if WORDS.search(text) and not re.fullmatch(r"--\w+ {}", text):
            yield node.lineno, text
            return
    followed = [node.func] if isinstance(node, ast.Call) and name in SILENT else ast.iter_child_nodes(node)
    for each in [*followed, *(value for bound, value in known if bound == name)]:
        yield from literals(each, known, seen)
