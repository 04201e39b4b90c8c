"""The gettext catalogues in locale/, read straight from their .po files so that nothing is built.

A message's id is a code such as `cruce.must_follow`; the part before the dot names its file.
"""

import json
from collections.abc import Callable
from functools import cache
from gettext import c2py
from pathlib import Path

LOCALE = Path(__file__).parent / "locale"


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir()))


@cache
def messages(lang: str, domain: str) -> dict[str, list[str]]:
    """Each code's text, as a list because a plural has several forms."""
    if lang not in languages():
        raise ValueError(f"There is no language {lang!r}. Choose from {', '.join(languages())}.")
    fields: list[list[str]] = []
    for line in (LOCALE / lang / "LC_MESSAGES" / f"{domain}.po").read_text("utf-8").splitlines():
        if line.startswith("msg"):
            keyword, quoted = line.split(" ", 1)
            fields.append([keyword, json.loads(quoted)])
        elif line.startswith('"'):
            fields[-1][1] += json.loads(line)
    found: dict[str, list[str]] = {}
    for keyword, text in fields:
        if keyword == "msgid":
            forms = found[text] = []
        elif keyword.startswith("msgstr"):
            forms.append(text)
    return found


@cache
def _plural_rule(lang: str) -> Callable[[int], int]:
    header = messages(lang, "core")[""][0]
    return c2py(header.split("plural=")[1].split(";")[0])


def has(lang: str, code: str) -> bool:
    return code in messages(lang, code.partition(".")[0])


def lookup(lang: str, code: str, count: int = 1) -> str:
    forms = messages(lang, code.partition(".")[0])[code]
    return forms[_plural_rule(lang)(abs(count))] if len(forms) > 1 else forms[0]
