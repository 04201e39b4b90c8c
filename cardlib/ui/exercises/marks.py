"""What the browser keeps about one task: that it is done, and how the tries at it went."""

from cardlib.reasons import Reason
from cardlib.storage.progress import (
    DONE,
    LONGEST_GIVEN,
    MARK,
    TRIED,
    Tried,
    damage_in,
    done_key,
    read_tried,
)
from cardlib.storage.record import OUTCOMES, Outcome
from cardlib.ui.panel import Panel


class Mark:
    def __init__(self, lesson: str, slug: str) -> None:
        self.key, self.done = done_key(lesson, slug), False
        self.tried_key = TRIED + self.key.removeprefix(DONE)
        self.keys = (self.key, self.tried_key)
        self.unreadable: Reason | None = None
        self.tried: Tried | None = None
        self._unreadable_keys: set[str] = set()
        self.new_go()

    def read(self, stored: dict[str, str]) -> None:
        damage = {key: damage_in(key, stored[key]) for key in self.keys if key in stored}
        self._unreadable_keys = {key for key in damage if damage[key]}
        why = next((each.reason for each in damage.values() if each), None)
        self.unreadable = why and Reason("ui.cannot_read_mark", why=why)
        sound = damage.keys() - self._unreadable_keys
        self.done = self.key in sound
        self.tried = read_tried(stored[self.tried_key]) if self.tried_key in sound else None

    @property
    def standing(self) -> str:
        """For `data-task`, which a lesson's progress bar and finish are made from."""
        if not self.done:
            return "open"
        return "shaky" if self.tried and self.tried.last != "right" else "done"

    def new_go(self) -> None:
        self._go: Outcome | None = None

    def note(self, panel: Panel, outcome: Outcome, given: str = "") -> None:
        """A go is as good as its worst moment. Until the task is done, it is all the first go."""
        so_far = self._go or (self.tried.last if self.tried and not self.done else "right")
        self._go = max(so_far, outcome, key=OUTCOMES.index)
        first = self.tried.first if self.tried else "right"
        slip = self.tried.given if self.tried else ""
        if outcome == "wrong" and not (slip or self.done):
            slip = given[:LONGEST_GIVEN]
        tried = Tried(first if self.done else self._go, self._go, slip)
        if tried != self.tried:
            self._store(panel, self.tried_key, tried.dumps())
        self.tried = tried

    def earn(self, panel: Panel) -> None:
        if not self.done:
            self._store(panel, self.key, MARK)
        self.done = True

    def _store(self, panel: Panel, key: str, text: str) -> None:
        """A value that could not be read is left as it was."""
        if key not in self._unreadable_keys:
            panel.store(key, text)
