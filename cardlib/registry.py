"""Finds a game by name, lazily. Every folder of cardlib with a rules.py is a game."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from cardlib.reasons import Refusal, quoted


@cache
def game_names() -> tuple[str, ...]:
    return tuple(sorted(file.parent.name for file in Path(__file__).parent.glob("*/rules.py")))


def find_game(name: object, part: str = "") -> ModuleType:
    """A game's package, or one of its modules such as "drills"."""
    if name not in game_names():
        raise Refusal("core.no_such_game", name=quoted(name), games=game_names())
    return import_module(f"cardlib.{name}.{part}".rstrip("."))
