"""Finds a game by name, lazily. Every folder of cardlib with a rules.py is a game."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Protocol, cast

from cardlib.cards import Cards
from cardlib.dealing import Hands
from cardlib.game import AnyState, replay
from cardlib.match import AnyMatch
from cardlib.options import BaseRules
from cardlib.parsing import CardsLike
from cardlib.reasons import Refusal, quoted


class Game(Protocol):
    """What every game's package exports."""

    Rules: type[BaseRules]
    Match: type[AnyMatch]

    def parse_cards(self, cards: CardsLike) -> Cards: ...

    def deal(
        self,
        rules: BaseRules | None = None,
        seed: int | None = None,
        hands: Hands = None,
        stock: CardsLike = "",
        dealer: int | None = None,
    ) -> AnyState: ...


@cache
def game_names() -> tuple[str, ...]:
    rules = Path(__file__).parent.glob("*/rules.py*")  # a built site has only the bytecode
    return tuple(sorted({file.parent.name for file in rules}))


def name_of_game(game: object) -> str:
    """A game is given as its package, or by its name."""
    name = game.__name__.removeprefix("cardlib.") if isinstance(game, ModuleType) else game
    if name not in game_names():
        raise Refusal("core.no_such_game", name=quoted(name), games=game_names())
    return str(name)


def find_part(game: object, part: str) -> ModuleType:
    """One of a game's modules, such as "drills"."""
    return import_module(f"cardlib.{name_of_game(game)}.{part}".rstrip("."))


def find_game(name: object) -> Game:
    return cast(Game, find_part(name, ""))


def history(state: AnyState, most: int | None = None) -> list[AnyState]:
    """Every state of a deal up to this one, or only those of its first `most` moves."""
    setup = state.setup
    dealt = find_game(state.rules.game).deal(state.rules, setup.seed, **setup.as_data())
    return replay(dealt.at(state.standing), state.moves[:most])
