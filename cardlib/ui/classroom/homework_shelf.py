"""What this site can set as homework, and the names and questions behind a homework's parts."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import quote

from cardlib.chance import Chance
from cardlib.reasons import Refusal, Voice, member, of_game
from cardlib.registry import game_names
from cardlib.storage.class_book import PutToClass
from cardlib.storage.formats import DONE
from cardlib.storage.homework import MOST_TASKS, Homework, Part
from cardlib.storage.marks import done_key
from cardlib.storage.record import Subject
from cardlib.teaching.course.manifest import COURSES
from cardlib.teaching.course.outline import Page, Section, outline
from cardlib.teaching.course.tasks import Task, syllabus, topics_for
from cardlib.teaching.questions.question import (
    LEVELS,
    AnyQuestion,
    fingerprint,
    in_turn,
    pose,
    topics_of,
)
from cardlib.ui.classroom.lesson_questions import exercise_in
from cardlib.ui.exercises.for_class import checked
from cardlib.ui.exercises.posed import Posed
from cardlib.ui.exercises.topics import topic_name

IN_A_DRILL, IN_A_TEST = 6, 15
DRILL, TEST = "drill:", "test:"
# These are slow to deal, and have too many positions to need a check for repeats.
_UNCHECKED = ("cruce/best-card", "cruce/give")


class Offer(NamedTuple):
    """`pick` is how a `#set=` address names it."""

    pick: str
    part: Part


def subject_of(task: str) -> Subject | None:
    game, _, topic = task.partition("/")
    return Subject(game, topic) if game in game_names() and topic in topics_of(game) else None


@lru_cache(maxsize=MOST_TASKS)
def _seeded(homework: str, at: int, tasks: tuple[str, ...]) -> AnyQuestion:
    """The last of `tasks`, which is the same for the whole class and repeats none before it."""
    game, _, topic = tasks[-1].partition("/")
    alike = [n for n, task in enumerate(tasks[:-1]) if task == tasks[-1] and task not in _UNCHECKED]
    earlier = [fingerprint(_seeded(homework, at, tasks[: n + 1])) for n in alike]
    chance, level = Chance(0, "homework", homework, at, len(tasks)), len(tasks) - 1
    return pose(topics_of(game)[topic], chance, LEVELS[level % len(LEVELS)], earlier)


def question_in(homework: Homework, at: int, n: int) -> AnyQuestion:
    return _seeded(homework.id, at, homework.parts[at].tasks[: n + 1])


def subjects_in(part: Part) -> list[Subject]:
    return [subject for task in part.tasks if (subject := subject_of(task))]


def _lesson(page: Page) -> Part:
    lesson = page.lesson_id
    names = (task.key.removeprefix(DONE.key).removeprefix(f"{lesson}#") for task in page.tasks)
    return Part("lesson", page.name, tuple(names), lesson)


def for_homework(part: Part, homework: str) -> Part:
    """Each homework's test has its own choice of topics."""
    if part.kind != "test":
        return part
    return part._replace(tasks=tuple(map("/".join, topics_for(part.source, homework, IN_A_TEST))))


class Shelf:
    def __init__(self, voice: Voice, voice_in: Callable[[str], Voice], folder: str | None) -> None:
        """With no `folder` it has no lessons, as on a room's server."""
        self.voice, self.voice_in, self.folder = voice, voice_in, folder

    @cached_property
    def _sections(self) -> list[Section]:
        found = outline(self.folder, self.voice.lang) if self.folder else ()
        return [each for each in found if each.is_course]

    @cached_property
    def _pages(self) -> dict[str, Page]:
        return {page.name: page for section in self._sections for page in section.pages}

    @cached_property
    def offers(self) -> list[tuple[str, list[Offer]]]:
        """By course. Drills and tests need no lesson, so a teacher's own site has them too."""
        own, ours = [], {course: list[Offer]() for course in COURSES}
        for section in self._sections:
            pages = (p for p in section.pages if any(task.kind != "test" for task in p.tasks))
            lessons = [Offer(page.name, _lesson(page)) for page in pages if not page.is_lab]
            if section.ours:
                ours[section.ours] += lessons
            else:
                own.append((section.title, lessons))
        for course, offers in ours.items():
            if topics := ["/".join(subject) for subject in syllabus(course.folder)]:
                offers += [Offer(DRILL + t, Part("drill", t, (t,) * IN_A_DRILL)) for t in topics]
                test = for_homework(Part("test", course.folder, ()), "")
                offers.append(Offer(TEST + course.folder, test))
        titled = [(self.voice(member("course", c.folder)), offers) for c, offers in ours.items()]
        return [(title, offers) for title, offers in (*own, *titled) if offers]

    def has(self, part: Part) -> bool:
        if part.kind == "lesson":
            return part.source in self._pages
        sources = part.tasks if part.kind == "drill" else [course.folder for course in COURSES]
        return part.source in sources and all(map(subject_of, set(part.tasks)))

    def short_title(self, part: Part) -> str:
        """Without its kind or its game."""
        if not self.has(part):
            return part.source
        if part.kind == "lesson":
            return self._pages[part.source].title
        if subject := subject_of(part.source):
            return topic_name(subject, self.voice)
        return self.voice("practice.test_of", course=self.voice(member("course", part.source)))

    def title(self, part: Part) -> str:
        if part.kind == "drill" and (subject := subject_of(part.source)):
            game = self.voice(of_game(subject.game, "title"))
            return self.voice("homework.drill_of", game=game, topic=self.short_title(part))
        return self.short_title(part)

    def task(self, homework: Homework, at: int, n: int) -> Task | None:
        """None unless it is in a lesson that is here, and still has it."""
        part, key = homework.parts[at], done_key(*homework.mark_of(at, n))
        tasks = self._tasks.get(part.source, {}) if part.kind == "lesson" else {}
        return tasks.get(key)

    @cached_property
    def _tasks(self) -> dict[str, dict[str, Task]]:
        return {name: {t.key: t for t in page.tasks} for name, page in self._pages.items()}

    def task_name(self, homework: Homework, at: int, n: int) -> str:
        part = homework.parts[at]
        if part.kind == "lesson":
            return task.heading if (task := self.task(homework, at, n)) else part.tasks[n]
        if part.kind == "test" and (subject := subject_of(part.tasks[n])):
            return topic_name(subject, self.voice)
        return self.voice("homework.question", n=n + 1)

    def href(self, part: Part, number: int, query: str = "") -> str:
        return f"{quote(f'{self.folder}/{self._pages[part.source].path}')}{query}#part-{number}"

    def _posed(self, game: str, question: AnyQuestion) -> Posed:
        return Posed(game, question, self.voice_in(game))

    def posed_live(self, put: PutToClass | None) -> Posed | None:
        """None unless it was kept, and can still be read."""
        with suppress(Refusal, IndexError):
            if put and (asked := checked(put.asked)).question:
                question = in_turn(asked.question)[put.step]
                return self._posed(asked.game, replace(question, then=None))
        return None

    def posed(self, homework: Homework, at: int, n: int) -> Posed | None:
        part = homework.parts[at]
        if part.kind == "lesson":
            task = self.task(homework, at, n)
            if not task or task.kind == "check":
                return None
            found = exercise_in(self._pages[part.source].file, task.key)
            return self._posed(found.board.game, found.first) if found else None
        if not self.has(part):
            return None
        return self._posed(part.tasks[n].partition("/")[0], question_in(homework, at, n))
