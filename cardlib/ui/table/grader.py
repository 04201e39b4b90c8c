"""Grades the deals that wait, a small piece at a time, in any widget that has a quiet moment."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from cardlib.reasons import Refusal
from cardlib.storage.formats import MISTAKE
from cardlib.storage.played import UNGRADED, Figures, Grades, Whole
from cardlib.storage.shelf import Shelf
from cardlib.storage.store import TODAY, Store
from cardlib.teaching.coach.review import is_coached
from cardlib.teaching.table.finished import Kept
from cardlib.ui.nodes import work_for
from cardlib.ui.table.mistakes import keep_mistake

PIECE = 0.02  # seconds, after which no further decision is begun
# Milliseconds of stillness before a piece. The likelier a touch is, the longer.
WHILE_BOTS_MOVE, AT_REST, WHILE_THINKING = 50, 1200, 10_000


class Grader:
    def __init__(self, store: Store, games: Iterable[str]) -> None:
        self.store, self.shelves = store, [Shelf(store, game) for game in games]
        keys = (key for s in self.shelves for key in (*s.reads, f"{MISTAKE.key}{s.game}#*"))
        self.reads = (TODAY, *keys)
        self._unreadable: set[str] = set()  # they are left as they are
        self._name = ""
        self._work: Iterator[None] = iter(())

    @property
    def waiting(self) -> dict[str, Shelf]:
        names = ((name, shelf) for shelf in self.shelves for name in shelf.ungraded())
        return {name: shelf for name, shelf in names if name not in self._unreadable}

    def _grading(self, shelf: Shelf, whole: Whole | None) -> Iterator[None]:
        if whole:
            deal, kept = Figures.read(whole.figures), Kept.opened(whole, shelf.game)
            grades = next((d.grades for d in shelf.latest if d[:3] == deal[:3]), None)
            if not grades and is_coached(shelf.game):
                grades = yield from kept.grading(deal.against, partial(keep_mistake, self.store))
            shelf.add(deal._replace(grades=grades or Grades()), whole)

    def work(self) -> bool:
        """Does one piece, and says whether that finished a deal."""
        if not (waiting := self.waiting):
            return False
        if self._name not in waiting:  # or another tab has graded it
            self._name = max(waiting)
            self._work = self._grading(waiting[self._name], self.store.get(UNGRADED, self._name))
        with suppress(Refusal):
            if not work_for(PIECE, self._work):
                return False
        self._unreadable |= {self._name} & self.waiting.keys()
        self._name = ""
        return True
