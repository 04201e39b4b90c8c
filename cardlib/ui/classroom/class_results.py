"""Homework, from setting it to its results. The page's address says which screen is shown."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from cardlib.reasons import Refusal, Voice
from cardlib.storage import homework as links
from cardlib.storage.class_book import PUPIL, RESULTS, ClassBook, PupilCopy, read_book, read_copy
from cardlib.storage.homework import Homework, read_homework
from cardlib.storage.progress import CLASS, DONE, TRIED
from cardlib.storage.record import TOPIC
from cardlib.ui.classroom.homework_grid import QUESTION
from cardlib.ui.classroom.homework_list import PupilList
from cardlib.ui.classroom.homework_results import Results
from cardlib.ui.classroom.homework_setting import Setting
from cardlib.ui.classroom.homework_shelf import Shelf, subject_of
from cardlib.ui.exercises.exercise import Asking
from cardlib.ui.exercises.marks import Mark
from cardlib.ui.nodes import Node, button, h
from cardlib.ui.panel import ADDRESS, TODAY

T = TypeVar("T")
SET, BOOK = "set=", "results="


class ClassResults(Asking):
    """It asks a drill's or a test's questions itself, of a pupil or on the teacher's projector."""

    screen: Setting | PupilList | Results | None = None
    mark: Mark | None = None  # None on the projector, where an answer is nobody's

    def __init__(self, voice: Voice, voice_in: Callable[[str], Voice], folder: str | None) -> None:
        self.own_voice, self.shelf = voice, Shelf(voice, voice_in, folder)
        self.stored: dict[str, str] = {}
        self.page = self.fragment = ""
        self.at = self.number = 0
        super().__init__(voice, (ADDRESS, TODAY, *(f"{k}*" for k in (CLASS, DONE, TRIED, TOPIC))))

    def start(self, stored: dict[str, str]) -> None:
        self.stored_elsewhere(stored)

    def stored_elsewhere(self, stored: dict[str, str]) -> None:
        self.stored = dict(stored)
        self.memory.read(stored)
        address, _, fragment = stored.get(ADDRESS, "").partition("#")
        self.page, screen = address.partition("?")[0], self.screen
        if not screen or (address and fragment != self.fragment):
            self.fragment, self.question, self.screen = fragment, None, Setting(self)
            self._follow(fragment, self.screen)
        elif isinstance(screen, Results):
            screen.book = self._kept(screen.book.key, read_book) or ClassBook(screen.book.homework)
        elif self.mark and self.question:
            was_done = self.mark.done
            self.mark.read(stored)
            if self.mark.done and not was_done:
                self.work_on(self.at)

    def _follow(self, fragment: str, setting: Setting) -> None:
        if fragment.startswith(SET):
            setting.pick_all(fragment.removeprefix(SET))
        elif fragment.startswith(links.PREFIX):
            try:
                homework = read_homework(fragment)
            except Refusal as refusal:
                raise Refusal("homework.bad_link", why=refusal.reason) from None
            self.open_list(homework)
        elif fragment.startswith(BOOK):
            if not (book := self._kept(RESULTS + fragment.removeprefix(BOOK), read_book)):
                raise Refusal("homework.not_in_this_browser")
            self.screen = Results(self, book)
        elif fragment.startswith(QUESTION):
            homework, number = read_homework(fragment), fragment.partition("&")[0]
            places = {f"{QUESTION}{n}": place for n, place in enumerate(homework.places, 1)}
            if number in places:
                self._ask(homework, *places[number], None)

    def _kept(self, key: str, read: Callable[[str], T]) -> T | None:
        """What cannot be read is refused, so that nothing writes over it."""
        try:
            return read(self.stored[key]) if key in self.stored else None
        except Refusal as refusal:
            raise Refusal("homework.kept_unreadable", why=refusal.reason) from None

    def all_kept(self, prefix: str, read: Callable[[str], T]) -> list[T]:
        found = []
        for key in sorted(key for key in self.stored if key.startswith(prefix)):
            with suppress(Refusal):
                found.append(read(self.stored[key]))
        return found

    def store(self, key: str, text: str) -> None:
        self.stored[key] = text
        super().store(key, text)

    def forget(self, key: str) -> None:
        if self.stored.pop(key, None):
            self.send({"type": "remove", "keys": [key]})
        self.open_start()

    def _go_to(self, screen: Setting | PupilList | Results, fragment: str) -> None:
        self.screen, self.fragment, self.question = screen, fragment, None
        self.send({"type": "address", "fragment": fragment})
        self.send({"type": "arrive"})

    def open_start(self) -> None:
        self._go_to(Setting(self), "")

    def open_results(self, homework: Homework) -> None:
        if not (book := self._kept(RESULTS + homework.id, read_book)):
            book = ClassBook(homework)
            self.store(book.key, book.dumps())
        self._go_to(Results(self, book), BOOK + homework.id)

    def open_list(self, homework: Homework) -> None:
        copy = PupilCopy(homework)
        with suppress(Refusal):  # only the name is lost, and that is typed again
            kept = self._kept(PUPIL + homework.id, read_copy)
            copy = PupilCopy(homework, kept.name if kept else "")
            self.store(copy.key, copy.dumps())
        self._go_to(PupilList(self, copy), homework.fragment())

    def work_on(self, at: int) -> None:
        assert isinstance(self.screen, PupilList)
        self.question = None
        if (n := self.screen.next_in(at)) is not None:
            self._ask(self.screen.homework, at, n, self.screen.marks(at)[n])

    def _ask(self, homework: Homework, at: int, n: int, mark: Mark | None) -> None:
        if posed := self.shelf.posed(homework, at, n):
            self.part, self.at, self.number, self.mark = homework.parts[at], at, n, mark
            self.one_try = bool(mark) and self.part.kind == "test"
            question, self.board, self.voice = posed
            self.pose(question, subject_of(self.part.tasks[n]) if mark else None)

    def answered(self, right: bool, last: bool) -> None:
        if self.mark:
            self.mark.note(self, "right" if right else "wrong", self.given)
            if last if right else self.one_try:
                self.mark.earn(self)

    def _hint(self) -> None:
        super()._hint()
        if self.mark:
            self.mark.note(self, "hinted")

    def _question_box(self, question_of_pupil: bool) -> Node:
        voice, title = self.own_voice, h("span.kind", self.shelf.title(self.part))
        if not question_of_pupil:
            return self.box(
                "drill", title, ("ui.again", lambda: self.ask(self._posed)), data_homework=True
            )
        so_far = voice("ui.step_of", n=self.number + 1, of=len(self.part.tasks))
        back = button(
            voice("homework.to_list"), lambda: setattr(self, "question", None), "quiet", name="list"
        )
        heading = [title, h("span.count", so_far), back]
        return self.box(
            "test", heading, ("ui.go_on", lambda: self.work_on(self.at)), data_homework=True
        )

    def draw(self) -> Node:
        voice = self.own_voice
        if not self.screen:
            return h(".box.homework", h("p.waiting", voice("homework.opening")))
        if self.question:
            # The page's menu of packs is for Cruce, and a question here may be of any game.
            self.voice = self.shelf.in_chosen_pack(self.voice, self.board)
            return self._question_box(self.mark is not None)
        no_storage = h("p.wrong.no-storage", voice("ui.no_storage"))
        return h(".box.homework", no_storage, self.screen.draw(), key=type(self.screen).__name__)

    def __repr__(self) -> str:
        return "ClassResults()"
