"""Every format that a browser keeps: its name, its key, its check, and how two of it merge."""

from dataclasses import replace
from typing import Any, TypeVar

from cardlib.storage.class_book import ClassBook, PupilCopy
from cardlib.storage.format import Format
from cardlib.storage.played import DEAL, FIGURES, HELP, UNGRADED
from cardlib.storage.record import (
    Answers,
    Bookmark,
    Learner,
    Pack,
    Round,
    Samples,
    Sitting,
    Solved,
    Sound,
    Tried,
)
from cardlib.storage.saves import GAME as GAME
from cardlib.storage.saves import SCREEN
from cardlib.storage.sheets import Sheet

T = TypeVar("T")


def _ours(here: T, other: T) -> T:
    return here


def _further(here: Sitting, other: Sitting) -> Sitting:
    return max(here, other, key=lambda sitting: len(sitting.marks))


DONE = Format[bool]("done", "done:", lambda data: True, lambda done: {}, _ours)
TRIED = Format[Tried]("tried", "tried:", Tried, merge=Tried.merged)
PLACE = Format[Bookmark]("place", "place", Bookmark, merge=_ours)
TOPIC = Format("topic", "topic:", Answers, Answers.written, Answers.merged)
TEST = Format("test", "test:", Sitting.read, Sitting.written, _further)
MISTAKE = replace(GAME, key="mistake:", merge=_ours)
PUZZLES = Format("puzzles", "puzzles:", Solved, merge=Solved.merged)
ROUND = Format[Round]("run", "run:", Round, merge=_ours)
LEARNER = Format[Learner]("learner", "learner:", Learner)
PACK = Format("pack", "pack", Pack)
SOUND = Format("sound", "sound", Sound)
SHEET = Format("score-sheet", "score-sheet", Sheet.read, Sheet.written)
SAMPLES = Format("class-samples", "class-samples", Samples)
RESULTS = Format[ClassBook](
    "class", "class:results:", ClassBook.read, ClassBook.written, ClassBook.with_copy, 2
)
PUPIL = Format[PupilCopy]("pupil", "class:pupil:", PupilCopy.read, PupilCopy.written, _ours)

Formats = tuple[Format[Any], ...]
GAMES_PLAYED: Formats = (FIGURES, DEAL, UNGRADED, HELP)
# What "Start again" erases.
PROGRESS: Formats = (
    DONE,
    TRIED,
    PLACE,
    TOPIC,
    TEST,
    MISTAKE,
    PUZZLES,
    ROUND,
    GAME,
    SCREEN,
    *GAMES_PLAYED,
)
KEPT: Formats = (*PROGRESS, PACK, SOUND, SHEET, SAMPLES, RESULTS, PUPIL, LEARNER)


def format_of(key: str) -> Format[Any] | None:
    """None for a kind that we do not know, which is left alone."""
    return next((each for each in KEPT if key.startswith(each.key)), None)
