"""The `cardlib` command and the site that it serves."""

import pkgutil
from importlib import import_module

import cardlib
from cardlib import catalogue

# `mimetypes` would ask the Windows registry, where any program may have called a script plain text.
TEXT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class CannotStart(Exception):
    """Something that the user can put right. It is shown without a traceback."""


def load_cardlib(*but: str) -> None:
    """Every catalogue, and every module whose name starts with none of these."""
    for module in pkgutil.walk_packages(cardlib.__path__, "cardlib."):
        if not module.name.startswith(but):
            import_module(module.name)
    for file in catalogue.LOCALE.glob("*/LC_MESSAGES/*.po"):
        catalogue.messages(file.parents[1].name, file.stem)
