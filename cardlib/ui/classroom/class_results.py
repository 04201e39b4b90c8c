"""Homework, from setting it to its results. The page's address says which screen is shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from cardlib.reasons import Reason, Refusal, Voice
from cardlib.storage import links
from cardlib.storage.class_book import TEACHER, ClassBook, PupilCopy
from cardlib.storage.formats import DONE, PUPIL, RESULTS, TOPIC, TRIED
from cardlib.storage.homework import MOST_PARTS, Homework, read_homework
from cardlib.storage.marks import Mark
from cardlib.storage.record import Outcome
from cardlib.storage.store import ADDRESS, TODAY
from cardlib.teaching.course.outline import HOME, is_home
from cardlib.teaching.questions.run import Run
from cardlib.ui.classroom.homework_grid import QUESTION
from cardlib.ui.classroom.homework_list import PupilList
from cardlib.ui.classroom.homework_results import Results
from cardlib.ui.classroom.homework_setting import Setting
from cardlib.ui.classroom.homework_shelf import Shelf, question_in, subjects_in
from cardlib.ui.exercises.running import Running
from cardlib.ui.nodes import Node, button, h
from cardlib.ui.panel import Place

SET, BOOK = "set=", "results="


class ClassResults(Running):
    """It asks a drill's or a test's questions itself, of a pupil or on the teacher's projector."""

    screen: Setting | PupilList | Results | None = None  # none while it asks whose class that is

    def __init__(self, voice: Voice, folder: str | None) -> None:
        nearest = next((each for each in (".", "..") if is_home(Path(each, HOME))), ".")
        self.own_voice, self.shelf = voice, Shelf(voice, self.voice_in, folder or nearest)
        self.fragment = ""
        kinds = (RESULTS, PUPIL, DONE, TRIED, TOPIC)
        super().__init__(voice, (ADDRESS, TODAY, *(f"{kind.key}*" for kind in kinds)))

    @property
    def page(self) -> str:
        return self.store.page.partition("?")[0]

    @property
    def knows_pupil(self) -> bool:
        return self.knows_who and self.store.learner is not None

    def start(self) -> None:
        if not self.carried.startswith("{"):
            return self._follow(self.carried or self.store.fragment)
        self._follow("")
        return self.load(self.carried)

    def stored_elsewhere(self) -> None:
        screen = self.screen
        if self.page and self.store.fragment != self.fragment:
            self.knows_who = False  # another link may be another person's
            self._follow(self.store.fragment)
        elif isinstance(screen, Results):
            emptied = replace(screen.book, hand_ins=(), joined={})
            screen.book = self._book(screen.book.homework.id) or emptied
        elif self.question and self.task and self.task.done and not self.verdict:
            self.go_on()

    def _follow(self, fragment: str) -> None:
        self.fragment, self.question, self.who.carried = self.store.fragment, None, ""
        self.screen = Setting(self)
        if fragment.startswith(SET):
            self.screen.pick_all(fragment.removeprefix(SET))
        elif fragment.startswith(TEACHER):
            self.open_start()  # which takes the secret out of the address, even if it is damaged
            self.take_in(ClassBook.from_link(fragment))
        elif fragment.startswith(links.HOMEWORK):
            try:
                homework = read_homework(fragment)
            except Refusal as refusal:
                raise Refusal("homework.bad_link", why=refusal.reason) from None
            self._show_list(homework)
        elif fragment.startswith(BOOK):
            if not (book := self._book(fragment.removeprefix(BOOK))):
                raise Refusal("homework.not_in_this_browser")
            self.screen = Results(self, book)
        elif fragment.startswith(QUESTION):
            homework, number = read_homework(fragment), fragment.partition("&")[0]
            places = {f"{QUESTION}{n}": place for n, place in enumerate(homework.places, 1)}
            if number in places and (posed := self.shelf.posed(homework, *places[number])):
                # On the projector an answer is nobody's.
                self.part, self.task, self.one_try = homework.parts[places[number][0]], None, False
                self.board, self.voice = posed.board, posed.voice
                self.pose(posed.question, None)

    def _book(self, homework: str) -> ClassBook | None:
        """What cannot be read is refused, so that nothing writes over it."""
        if why := self.store.damage(RESULTS.key + homework):
            raise Refusal("homework.kept_unreadable", why=why)
        return self.store.get(RESULTS, homework)

    def forget(self, homework: Homework) -> None:
        self.store.remove([RESULTS.key + homework.id])
        self.open_start()

    def _go_to(self, screen: Setting | PupilList | Results, fragment: str) -> None:
        self.screen, self.fragment, self.question = screen, fragment, None
        self.send({"type": "address", "fragment": fragment})
        self.scroll_into_view()

    def open_start(self) -> None:
        self._go_to(Setting(self), "")

    def change(self, book: ClassBook, change: Callable[[ClassBook], ClassBook]) -> ClassBook:
        """The change is made to what is kept now, which another tab may have added to."""
        id = book.homework.id
        self._book(id)
        self.store.update(RESULTS, id, lambda kept: change(kept or book))
        return self._book(id) or book

    def take_in(self, book: ClassBook) -> None:
        """Where learners have names, it asks first, or the last pupil here would get the class."""
        if self.store.learner and not self.knows_who:
            self.screen, self.who.carried = None, RESULTS.dumps(book)
        else:
            self.open_results(book)

    def open_results(self, book: ClassBook) -> None:
        """What it holds is added to what is kept."""
        book = self.change(
            ClassBook(book.homework, secret=book.secret), lambda b: b.with_copy(book)
        )
        self._go_to(Results(self, book), BOOK + book.homework.id)

    def load(self, file: bytes | str) -> None:
        try:
            book = RESULTS.loads(file)
        except Refusal as refusal:
            raise Refusal("homework.not_a_class", why=refusal.reason) from None
        self.take_in(book)
        if book.hand_ins and isinstance(self.screen, Results):
            self.screen.news.append(Reason("homework.loaded", pupils=self.screen.book.pupils))

    def open_list(self, homework: Homework) -> None:
        self.knows_who = False
        self._show_list(homework)

    def _show_list(self, homework: Homework) -> None:
        self.who.carried = homework.fragment()  # a notebook has no address to keep it in
        self._go_to(PupilList(self, homework), homework.fragment())
        kept = self.store.get(PUPIL, homework.id)
        if self.knows_pupil and (not kept or kept.homework != homework):
            self.store.put(PUPIL, homework.id, PupilCopy(homework))

    def place(self) -> Place:
        return super().place() | ({"part": self._at} if self.question and self.task else {})

    def return_to(self, place: Place) -> None:
        screen, at = self.screen, place.get("part", MOST_PARTS)
        if isinstance(screen, PupilList) and self.knows_pupil and at < len(screen.homework.parts):
            part = screen.homework.parts[at]
            if part.kind != "lesson" and self.shelf.has(part):
                self.work_on(screen.homework, at, screen.marks(at))
        super().return_to(place)

    def work_on(self, homework: Homework, at: int, marks: list[Mark]) -> None:
        self.part, self.marks, self._at = homework.parts[at], marks, at
        self.one_try = self.part.kind == "test"
        self.take_up(Run(subjects_in(self.part), lambda _, n: question_in(homework, at, n)))

    def go_on(self) -> None:
        """A task's mark says whether it is done, in this tab or another."""
        self.run.marks = "d" * [*(mark.done for mark in self.marks), False].index(False)
        super().go_on()
        self.task = self.marks[self.run.at] if self.question else None

    def judged(self, outcome: Outcome) -> None:
        """The marks keep the place."""

    def _question_box(self) -> Node:
        voice, title = self.own_voice, h("span.kind", self.shelf.title(self.part))
        box = partial(self.box, data_homework=True)
        if not self.task:
            return box("drill", title, ("ui.again", lambda: self.ask(self._posed)))
        to_list = partial(setattr, self, "question", None)
        back = button(voice("homework.to_list"), to_list, "quiet", name="list")
        return box("test", [title, self.so_far(), back], ("ui.go_on", self.go_on))

    def placeholder(self) -> Node:
        return h(".box.homework", h("p.waiting", self.voice("homework.opening")))

    def draw(self) -> Node:
        if self.question:
            return self._question_box()
        no_storage = h("p.wrong.no-storage", self.own_voice("ui.no_storage"))
        body = self.screen.draw() if self.screen else self.who.ask()
        return h(".box.homework", no_storage, body, key=type(self.screen).__name__)
