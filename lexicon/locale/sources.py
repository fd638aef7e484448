"""Finds the messages in Python and in templates."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.utils.translation.template import templatize

# What the leading arguments of each function are.
_FUNCTIONS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop", "message"], ("code",)),
    **dict.fromkeys(["ngettext", "ngettext_lazy", "counted"], ("code", "plural")),
    **dict.fromkeys(["pgettext", "pgettext_lazy", "in_context"], ("context", "code")),
    **dict.fromkeys(["npgettext", "npgettext_lazy"], ("context", "code", "plural")),
}
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL = re.compile(rf"(?<![a-z])(_|n?p?gettext)\(({_STRING}(?:, {_STRING})*)")


class Id(NamedTuple):
    code: str
    context: str = ""
    plural: str = ""


def messages_under(root: Path) -> dict[Id, list[str]]:
    """Each message of a checkout, with the files that have it."""
    found: dict[Id, list[str]] = {}
    code = (path for path in root.glob("lexicon/**/*.py") if "migrations" not in path.parts)
    for path in sorted([*code, *root.glob("templates/**/*.*")]):
        read = in_python if path.suffix == ".py" else in_template
        for one in dict.fromkeys(read(path.read_text(encoding="utf-8"))):
            found.setdefault(one, []).append(path.relative_to(root).as_posix())
    return found


def in_python(source: str) -> Iterator[Id]:
    if not any(word in source for word in ("gettext", "lexicon.messages", "def message(")):
        return
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            roles = _FUNCTIONS.get(getattr(node.func, "id", getattr(node.func, "attr", "")), ())
            given = [one.value for one in node.args[: len(roles)] if isinstance(one, ast.Constant)]
            if roles and len(given) == len(roles):
                yield Id(**dict(zip(roles, map(str, given), strict=True)))
            elif roles and any(isinstance(one, ast.JoinedStr) for one in node.args[: len(roles)]):
                raise ValueError(f"An f-string cannot be translated: {ast.unparse(node)}")


def in_template(source: str) -> Iterator[Id]:
    # Django blanks out all but the marked text, which it leaves as calls.
    for function, arguments in _CALL.findall(templatize(source)):
        yield Id(**dict(zip(_FUNCTIONS[function], ast.literal_eval(f"[{arguments}]"), strict=False)))
