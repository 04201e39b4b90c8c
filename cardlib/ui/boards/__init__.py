"""Each game's table layout, in a folder named after the game."""

from importlib import import_module

from cardlib.registry import name_of_game
from cardlib.ui.boards.base import AnyBoard, Board

__all__ = ["Board", "board_for"]


def board_for(game: str) -> AnyBoard:
    board: AnyBoard = import_module(f"{__name__}.{name_of_game(game)}.board").Table()
    return board
